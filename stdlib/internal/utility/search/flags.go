package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// The statuses of both programs.
const (
	statusNothing = 1
	statusTrouble = 2
)

// commonFlags are those that mean the same to both.
const commonFlags = "e|regexp= f|file= F|fixed-strings i|ignore-case v|invert-match w|word-regexp x|line-regexp " +
	"c|count l|files-with-matches o|only-matching m|max-count= n|line-number b|byte-offset H|with-filename " +
	"A|after-context= B|before-context= C|context= a|text line-buffered "

// paths gives the operands that are not the pattern.
func paths(c *utility.Call) []string {
	if c.Has("e", "f", "files") || len(c.Operands) == 0 {
		return c.Operands
	}
	return c.Operands[1:]
}

func touches(c *utility.Call, recurses bool) []utility.Target {
	names := paths(c)
	if len(names) == 0 && recurses {
		names = []string{"."}
	}
	return utility.Targets(effect.ReadLocal, append(c.Values("f"), names...)...)
}

// patterns gives every pattern, each on a line of its own. There may be none.
func patterns(c *utility.Call) (all []string, err error) {
	all = c.Values("e")
	for _, name := range c.Values("f") {
		text, err := c.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		} else if len(text) > 0 {
			all = append(all, strings.TrimSuffix(string(text), "\n"))
		}
	}
	return append(all, c.Operands[:len(c.Operands)-len(paths(c))]...), nil
}

func count(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return min(n, math.MaxInt32), err == nil || errors.Is(err, strconv.ErrRange)
}

// newSearcher reads the common flags.
func newSearcher(c *utility.Call) (*searcher, error) {
	s := &searcher{Call: c, separator: '\n', invert: c.Has("v"), most: -1}
	s.numbers, s.offsets, s.onlyMatches, s.nulAfterName = c.Has("n"), c.Has("b"), c.Has("o"), c.Has("null")
	if c.Has("m") {
		var ok bool
		if s.most, ok = count(c.Value("m")); !ok {
			return nil, errors.New("invalid max count")
		}
	}
	for _, f := range c.Flags {
		if n, ok := count(f.Value); f.Is("A", "B", "C") && (!ok || n < 0) {
			return nil, fmt.Errorf("%s: invalid context length argument", f.Value)
		}
	}
	switch {
	case c.Has("q"):
		s.report = silence
	case c.Last("l", "files-without-match") == "l":
		s.report = nameIfAny
	case c.Has("files-without-match"):
		s.report = nameIfNone
	case c.Has("c"):
		s.report = lineCount
	case c.Has("A", "B", "C"):
		s.after, _ = count(cmp.Or(c.Value("A"), c.Value("C"), "0"))
		s.before, _ = count(cmp.Or(c.Value("B"), c.Value("C"), "0"))
		s.groupSeparator = new("--")
	}
	return s, nil
}

func wantsColour(c *utility.Call) (bool, error) {
	switch when := c.Value("color"); when {
	case "always", "yes", "force", "ansi":
		return true, nil
	case "never", "no", "none":
		return false, nil
	case "", "auto", "tty", "if-tty":
		return c.Has("color") && c.IsTerminal(host.Stdout) && c.Env("TERM") != "dumb", nil
	default:
		return false, utility.Usage("invalid argument %s for '--color'", c.QuoteValue(when))
	}
}

// complain reports a file that cannot be searched. The search goes on, unless it returns an error.
func (s *searcher) complain(name string, err error) error {
	switch {
	case err == nil || utility.Ends(err) || errors.Is(err, errFound):
		return err
	case s.Stdout.Flush() != nil:
		return s.Stdout.Flush()
	case s.Has("no-messages"):
		s.Status = statusTrouble
	default:
		s.Fail("%s: %v", name, err)
	}
	return nil
}

// finish sets the status.
func (s *searcher) finish(err error) error {
	switch {
	case errors.Is(err, errFound):
		s.Status, err = 0, nil
	case s.Status == 0 && !s.found:
		s.Status = statusNothing
	}
	return err
}
