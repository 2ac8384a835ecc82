package utility

import (
	"fmt"
	"strings"
	"testing"
)

func TestFlagsFollowGNU(t *testing.T) {
	u := &Utility{Name: "u", Flags: "n|number number-all k|key= i|in-place[=] r|R|recursive|recurse"}
	for line, want := range map[string]string{
		"-nR a":              "n r [a]",
		"a -k 1 - -k2":       "k=1 k=2 [a -]",
		"-nk -- -- -n":       "n k=-- [-n]",
		"-i a -i.bak":        "i i=.bak [a]",
		"--key= --ke x --in": "k= k=x i []",
		"--number --rec":     "n r []",
		"--num":              "option '--num' is ambiguous; possibilities: '--number' '--number-all'",
		"-nx":                "invalid option -- 'x'",
		"--x=1":              "unrecognized option '--x=1'",
		"-k":                 "option requires an argument -- 'k'",
		"--ke":               "option '--key' requires an argument",
		"--number=1":         "option '--number' doesn't allow an argument",
		"a --help":           "--help",
	} {
		if got := parsed(u, line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	u.InOrder = true
	if got, want := parsed(u, "-n a -r"), "n [a -r]"; got != want {
		t.Errorf("in order: got %q, want %q", got, want)
	}
}

func parsed(u *Utility, line string) string {
	c, err := u.Parse(strings.Fields(u.Name + " " + line))
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, f := range c.Flags {
		if f.HasValue {
			f.Name += "=" + f.Value
		}
		words = append(words, f.Name)
	}
	return strings.Join(append(words, fmt.Sprint(c.Operands)), " ")
}
