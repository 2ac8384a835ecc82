package stdlib

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

//go:generate go test -run TestUtilityReference -update

var update = flag.Bool("update", false, "rewrite docs/utility-flags.md")

const referenceHeader = `<!-- Generated from the declarations of utilities by "make generate". Do not edit. -->

# The utilities' flags

Each has its usual meaning, and any other is an error. [Utilities](utilities.md) lists the known differences.
The last column says whether ish's own may [stand in](utilities.md#outside-the-sandbox) for the system's program.

| Utility | Flags | Effects | Stands in |
|---|---|---|---|
`

func TestUtilityReference(t *testing.T) {
	const path = "../docs/utility-flags.md"
	var want strings.Builder
	want.WriteString(referenceHeader)
	for _, name := range UtilityNames() {
		u := utilities()[name]
		flags, standsIn := "", "no"
		if u.Raw {
			flags = "a grammar of its own"
		} else if spellings := u.Spellings(); spellings != nil {
			flags = "`" + strings.Join(spellings, "` `") + "`"
		}
		if u.Exact != nil {
			standsIn = "yes"
		}
		fmt.Fprintf(&want, "| `%s` | %s | %s | %s |\n", name, flags, u.Effects, standsIn)
	}
	if *update {
		if err := os.WriteFile(path, []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if diff := cmp.Diff(want.String(), string(got)); err != nil || diff != "" {
		t.Errorf("%s is out of date; run `make generate`: %v\n%s", path, err, diff)
	}
}

func TestUtilitiesAreWellDeclared(t *testing.T) {
	for name, u := range utilities() {
		if u.Effects == 0 || u.Run == nil {
			t.Errorf("%s needs its effects, and a function to run", name)
		}
		seen := map[string]bool{}
		for _, flag := range strings.FieldsFunc(u.Flags, func(r rune) bool { return strings.ContainsRune(" \t\n|[=]", r) }) {
			if seen[flag] {
				t.Errorf("%s declares the flag %s twice", name, flag)
			}
			seen[flag] = true
		}
	}
}
