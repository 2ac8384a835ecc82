package builtins

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// compilePerl reads as much of Perl's syntax as Go has, which lacks look-around and back-references.
func compilePerl(pattern string) (*regexp.Regexp, error) {
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil, shell.Faultf("%v", err)
	}
	return re, nil
}

func pcreCompile(c *shell.Invocation) error {
	given, err := takeOptionsInZsh(c, "aims")
	if err = cmp.Or(err, countArguments(c, 1, 1)); err != nil {
		return err
	}
	pattern := c.Args[0]
	if given.has('a') {
		pattern = `\A(?:` + pattern + ")"
	}
	for _, letter := range []byte("ims") {
		if given.has(letter) {
			pattern = "(?" + string(letter) + ")" + pattern
		}
	}
	c.PerlPattern, err = compilePerl(pattern)
	return err
}

func pcreMatch(c *shell.Invocation) error {
	given, err := takeOptionsInZsh(c, "a:v:n:b")
	if err = cmp.Or(err, countArguments(c, 1, 1)); err != nil {
		return err
	}
	if c.PerlPattern == nil {
		return shell.Faultf("no pattern has been compiled")
	}
	from, _ := decimal(given['n']) // Zsh takes anything else for 0
	if from < 0 || from > len(c.Args[0]) {
		return shell.Status(1)
	}
	text := c.Args[0][from:]
	span := c.PerlPattern.FindStringIndex(text)
	if span == nil {
		return shell.Status(1)
	}
	if given.has('b') {
		err = c.Set("ZPCRE_OP", fmt.Sprint(from+span[0], from+span[1]))
	}
	found := c.PerlPattern.FindStringSubmatch(text)
	return cmp.Or(err, c.Set(cmp.Or(given['v'], "MATCH"), found[0]), c.SetValues(cmp.Or(given['a'], "match"), found[1:]...))
}

// regexpReplace is regexp-replace name regexp replacement. The replacement is expanded for each match.
func regexpReplace(c *shell.Invocation) error {
	if err := countArguments(c, 2, 3); err != nil {
		return err
	}
	matcher, err := compileForReplacing(c, c.Args[1])
	if err != nil {
		return err
	}
	ref, err := c.Locate(c.Args[0])
	if err != nil {
		return err
	}
	text, _ := ref.Lookup()
	var out strings.Builder
	replaced := false
	err = c.AsFunction([]string{"MATCH", "match"}, func() error {
		// Each search takes what is left as a text of its own, so ^ matches again.
		for span := matcher.Groups(text, 0); span != nil; span = matcher.Groups(text, 0) {
			replacement, err := expandForMatch(c, append(c.Args, "")[2], text, span)
			if err != nil {
				return err
			}
			out.WriteString(text[:span[0]] + replacement)
			if text, replaced = text[span[1]:], true; span[0] == span[1] {
				_, size := utf8.DecodeRuneInString(text)
				out.WriteString(text[:size])
				text = text[size:]
			}
			if text == "" {
				break
			}
		}
		return matcher.Err()
	})
	if err != nil || !replaced {
		return cmp.Or(err, statusOf(false))
	}
	return ref.Set(out.String() + text)
}

func compileForReplacing(c *shell.Invocation, pattern string) (*ere.Matcher, error) {
	options := ere.Options{FoldCase: !c.ZshOptionIsOn("casematch")}
	if c.ZshOptionIsOn("rematchpcre") {
		options = ere.Options{Syntax: ere.Perl}
	}
	re, err := ere.Compile(pattern, options)
	if err != nil {
		return nil, shell.Faultf("failed to compile regex: %v", err)
	}
	return re.Matcher(c.Host.Budget()), nil
}

func expandForMatch(c *shell.Invocation, template, text string, spans []int) (string, error) {
	parts := ere.Texts(text, spans)
	if err := cmp.Or(c.Set("MATCH", parts[0]), c.SetValues("match", parts[1:]...)); err != nil {
		return "", err
	}
	return c.Expand(template, builtin.Document)
}
