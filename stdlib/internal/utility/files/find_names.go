package files

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/shell/wildcard"
)

func (f *finder) byPattern(word, value string) (test, error) {
	pattern := compilePatterns(f.Call, []string{value}, choose(word[1] == 'i', wildcard.FoldCase, 0))[0]
	switch strings.TrimPrefix(word[1:], "i") {
	case "name":
		return func(n *node) bool { return pattern.Match(baseOf(n.path)) }, nil
	case "lname":
		return func(n *node) bool { return n.kind == fs.ModeSymlink && pattern.Match(f.linkTarget(n)) }, nil
	}
	return func(n *node) bool { return pattern.Match(n.path) }, nil
}

func (f *finder) linkTarget(n *node) string {
	if n.kind != fs.ModeSymlink {
		return ""
	}
	target, err := f.Host.Readlink(n.path)
	f.check(f.trouble(err, n.path, false))
	return target
}

func (f *finder) byRegex(word, value string) (test, error) {
	options := ere.Options{Syntax: ere.Basic, FoldCase: word == "-iregex", Bytes: !f.IsUTF8(), Whole: true}
	switch kind := f.regexType; {
	case kind == "emacs" || kind == "findutils-default":
		value = emacsToBasic(value)
	case kind == "posix-extended" || strings.HasSuffix(kind, "egrep") || strings.HasSuffix(kind, "awk"):
		options.Syntax = ere.Extended
	}
	expression, err := ere.Compile(value, options)
	if err != nil {
		return nil, fmt.Errorf("failed to compile regular expression '%s': %w", value, err)
	}
	m := expression.Matcher(f.Budget)
	return func(n *node) bool { return m.Match(n.path) }, nil
}

// emacsToBasic respells an expression in which + and ? repeat, and braces never do.
func emacsToBasic(expression string) string {
	var basic strings.Builder
	respell := strings.NewReplacer(`\\`, `\\`, `\+`, "+", `\?`, "?", `\{`, "{", `\}`, "}", "+", `\+`, "?", `\?`)
	for {
		start := strings.IndexByte(expression, '[')
		inside := strings.TrimPrefix(strings.TrimPrefix(expression[start+1:], "^"), "]")
		_, rest, closed := strings.Cut(inside, "]")
		if start < 0 || !closed {
			return basic.String() + respell.Replace(expression)
		}
		if strings.HasSuffix(expression[:start], `\`) {
			rest = expression[start+1:]
		}
		basic.WriteString(respell.Replace(expression[:start]) + expression[start:len(expression)-len(rest)])
		expression = rest
	}
}
