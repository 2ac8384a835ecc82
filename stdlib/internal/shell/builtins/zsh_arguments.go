package builtins

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// plus marks, in options, a letter that followed a plus sign.
const plus = 0x80

func (o options) hasAny(letters string) bool { return slices.ContainsFunc([]byte(letters), o.has) }

func (o options) hasAnyPlus(letters string) bool {
	return slices.ContainsFunc([]byte(letters), func(letter byte) bool { return o.has(letter | plus) })
}

// takeOptionsInZsh is takeOptions where a lone dash ends the options, and a negative number is an operand.
// A % follows a letter that may take a number. If letters begin with +, so may options. If they begin
// with ?, a word that is not made of known options is an operand.
func takeOptionsInZsh(c *shell.Invocation, letters string) (given options, err error) {
	letters, takesPlus := strings.CutPrefix(letters, "+")
	letters, lenient := strings.CutPrefix(letters, "?")
	for len(c.Args) > 0 {
		word := c.Args[0]
		if word == "" || word[0] != '-' && (word[0] != '+' || !takesPlus) || cnumber.CountDigits(word[1:], 10) > 0 ||
			lenient && word != "--" && (word == "-" || strings.Trim(word[1:], letters) != "") {
			break
		}
		var sign byte
		if c.Args = c.Args[1:]; word[0] == '+' {
			sign = plus
		}
		cluster := strings.TrimPrefix(word[1:], "-")
		if cluster == "" && sign == 0 {
			break
		}
		if given == nil {
			given = options{}
		}
		if cluster == "" {
			given['+'] = ""
			break
		}
		for cluster != "" {
			letter := cluster[0]
			_, after, known := strings.Cut(letters, cluster[:1])
			if !known || letter == ':' || letter == '%' {
				return nil, shell.Faultf("bad option: %c%c", word[0], letter)
			}
			delete(given, letter|sign^plus)
			if given[letter|sign], cluster, known = optionArgument(c, after, cluster[1:]); !known {
				return nil, shell.Faultf("argument expected: -%c", letter)
			}
		}
		if c.Command == "print" && given.has('R') && !given.has('f') { // the rest is for BSD's echo
			break
		}
	}
	return given, nil
}

// optionArgument takes what the first character of kind asks for, from the rest of a cluster or else from c.Args.
func optionArgument(c *shell.Invocation, kind, cluster string) (argument, rest string, ok bool) {
	required, numeric := strings.HasPrefix(kind, ":"), strings.HasPrefix(kind, "%")
	switch {
	case cluster != "" && (required || numeric && cnumber.CountDigits(cluster, 10) > 0):
		return cluster, "", true
	case cluster == "" && len(c.Args) > 0 && (required || numeric && cnumber.CountDigits(c.Args[0], 10) > 0):
		argument, c.Args = c.Args[0], c.Args[1:]
		return argument, "", true
	}
	return "", cluster, !required
}

// matching gives the names that a pattern matches.
func matching(c *shell.Invocation, pattern string, names []string) ([]string, error) {
	compiled, err := c.ZshPattern(pattern)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !compiled.Match(name) }), nil
}

// expandPatterns puts for each argument the names that it matches, if -m was given.
func expandPatterns(c *shell.Invocation, given options, names func() []string) error {
	if !given.has('m') && !given.has('m'|plus) {
		return nil
	}
	var all []string
	for _, pattern := range c.Args {
		found, err := matching(c, pattern, names())
		if err != nil {
			return err
		}
		all = append(all, found...)
	}
	c.Args = all
	return nil
}

func tooFew() error  { return shell.Faultf("not enough arguments") }
func tooMany() error { return shell.Faultf("too many arguments") }

// printLines prints a line for each item.
func printLines(c *shell.Invocation, lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	return c.Print(strings.Join(lines, "\n") + "\n")
}
