package builtins

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func zshStrftime(c *shell.Invocation) error {
	given, err := takeOptionsInZsh(c, "nqrs:")
	if err = cmp.Or(err, countArguments(c, 1, 3)); err != nil {
		return err
	}
	convert := formatMoment
	if given.has('r') {
		convert = parseMoment
	}
	text, err := convert(c)
	switch {
	case err != nil && given.has('q'):
		return shell.Status(1)
	case err != nil:
		return err
	case given.has('s'):
		return assignNamed(c, given['s'], text)
	case given.has('n'):
		return c.Print(text)
	}
	return c.Print(text + "\n")
}

// assignNamed sets a variable, or an element such as seen[key].
func assignNamed(c *shell.Invocation, reference, text string) error {
	ref, err := c.Locate(reference)
	if err != nil {
		return err
	}
	return ref.Set(text)
}

func formatMoment(c *shell.Invocation) (string, error) {
	var parts [2]int64 // seconds and nanoseconds
	for i, arg := range c.Args[1:] {
		n, ok := decimal(cmp.Or(arg, "0"))
		if !ok {
			return "", shell.Faultf("%s: invalid decimal number", arg)
		}
		parts[i] = int64(n)
	}
	moment := time.Unix(parts[0], parts[1])
	if len(c.Args) == 1 {
		moment = c.Now()
	}
	return shell.ZshStrftime(c.Args[0], c.LocalTime(moment)), nil
}

// parseMoment reads a local time. As in Zsh, an offset in the text is matched but has no effect.
func parseMoment(c *shell.Invocation) (string, error) {
	if err := countArguments(c, 2, 2); err != nil {
		return "", err
	}
	if _, isNumber := decimal(c.Args[1]); isNumber && c.Args[0] == "%s" {
		return c.Args[1], nil
	}
	unpadded := strings.NewReplacer("%%", "%%", "%d", "%-d", "%m", "%-m") // the zeros are optional
	t, err := strftime.Parse(c.Args[0], c.Args[1])
	if err != nil {
		t, err = strftime.Parse(unpadded.Replace(c.Args[0]), c.Args[1])
	}
	if err != nil {
		return "", shell.Faultf("format not matched")
	}
	local := time.Date(cmp.Or(t.Year(), 1900), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, c.LocalTime(t).Location())
	return strconv.FormatInt(local.Unix(), 10), nil
}
