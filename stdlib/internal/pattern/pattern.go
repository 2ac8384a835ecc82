// Package pattern compiles the regular expressions that scripts pass to builtins.
package pattern

import (
	"errors"
	"maps"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync/atomic"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// The cache starts afresh when it reaches either bound.
const (
	maxCached      = 256
	maxCachedBytes = 256 << 10
)

// A cache never changes once it is shared, so a hit takes no lock.
type cache struct {
	compiled map[string]*regexp.Regexp
	bytes    int
}

var recent atomic.Pointer[cache]

// Compile returns the compiled form of expr, which callers share and must not change.
func Compile(expr string) (*regexp.Regexp, error) {
	old := recent.Load()
	if old != nil {
		if re := old.compiled[expr]; re != nil {
			return re, nil
		}
	}
	expr = strings.Clone(expr) // it may be a small part of a large text
	re, err := regexp.Compile(expr)
	if err != nil {
		return nil, explain(expr, err)
	}
	next := &cache{map[string]*regexp.Regexp{expr: re}, len(expr)}
	if old != nil && len(old.compiled) < maxCached && old.bytes < maxCachedBytes {
		maps.Copy(next.compiled, old.compiled)
		next.bytes += old.bytes
	}
	recent.Store(next) // losing a race only costs compiling again
	return re, nil
}

// CompileMultiline is [Compile] with ^ and $ matching at each line.
func CompileMultiline(expr string) (*regexp.Regexp, error) {
	if _, err := Compile(expr); err != nil { // so that an error shows it as it was written
		return nil, err
	}
	return Compile("(?m)" + expr)
}

func explain(expr string, err error) error {
	problem, hint := err.Error(), "to match text as it is, pass it through regex_escape"
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		problem = fault.Code.String()
		at := fault.Expr
		switch {
		case startsWithAny(at, "(?=", "(?!", "(?<=", "(?<!"):
			problem = "look-ahead and look-behind are not supported"
			hint = `match the context too and capture the part you want: 'id=(\d+)' for '(?<=id=)\d+'`
		case startsWithAny(at, `\k`, `\g`) || at == "(?P" || len(at) == 2 && at[0] == '\\' && '1' <= at[1] && at[1] <= '9':
			problem = "back-references are not supported"
			hint = "capture both parts, and compare the groups of the match"
		case at == `\Z`:
			problem, hint = `\Z is not supported`, `write \z or $ for the end of the text`
		case at == `\u`:
			problem, hint = `\u is not supported`, `write a code point as \x{e9}`
		case fault.Code == syntax.ErrMissingRepeatArgument && strings.HasPrefix(expr, "*"):
			hint = `this is not a glob: write '.*\.go$' for *.go`
		case at != expr:
			problem += " " + value.String(at).String()
		}
	}
	return diag.New(diag.BadArg, "bad regular expression %s: %s", value.String(expr), problem).WithHint("%s", hint)
}

func startsWithAny(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
