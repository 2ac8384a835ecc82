package system

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func teeUtility() *utility.Utility {
	return &utility.Utility{
		Name: "tee", Effects: effect.ReadLocal | effect.WriteLocal, Flags: "a|append", Run: runTee,
		Exact: func(c *utility.Call) bool {
			return !slices.ContainsFunc(c.Operands, func(name string) bool { return strings.HasPrefix(name, "/proc/") || name == "/dev/tty" })
		},
		Touches: func(c *utility.Call) []utility.Target { return utility.Targets(effect.WriteLocal, c.Operands...) },
	}
}

// A tee goes on with the other files when one fails.
type tee struct {
	call  *utility.Call
	files []*host.File
}

func runTee(c *utility.Call) error {
	t, open := &tee{call: c}, c.Host.Create
	if c.Has("a") {
		open = c.Host.Append
	}
	for _, name := range c.Operands {
		f, err := open(name)
		if err != nil {
			c.Fail("%s: %v", c.QuoteIfNeeded(name), err)
			continue
		}
		defer f.Close()
		t.files = append(t.files, f)
	}
	_, err := io.Copy(t, c.Stdin)
	return err
}

func (t *tee) Write(p []byte) (int, error) {
	c := t.call
	_, err := c.Stdout.Write(p)
	err = cmp.Or(err, c.Stdout.Flush())
	t.files = slices.DeleteFunc(t.files, func(f *host.File) bool {
		_, err := f.Write(p)
		if err != nil {
			c.Fail("%s: %v", c.QuoteIfNeeded(f.Name()), err)
		}
		return err != nil
	})
	return len(p), err
}

func yesUtility() *utility.Utility {
	return &utility.Utility{Name: "yes", Effects: effect.Pure, Run: runYes, Exact: utility.Always}
}

func runYes(c *utility.Call) (err error) {
	line := "y\n"
	if len(c.Operands) > 0 {
		line = strings.Join(c.Operands, " ") + "\n"
	}
	for block := strings.Repeat(line, 1+8192/len(line)); err == nil; {
		_, err = c.Stdout.WriteString(block)
	}
	return err
}
