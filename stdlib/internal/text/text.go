// Package text holds the builtins for Strings and regular expressions.
package text

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Text",
	Summary: "Positions and widths count code points. A byte that is not UTF-8 counts as one, and passes through unchanged. " +
		"Regular expressions have Go's syntax, with flags such as (?i) and (?m) at the front; write them in single quotes.",
	Builtins: slices.Concat(splitting, editing, casing, layout, formatting, matching, substituting, cutting, shell, numbering),
}

// characters yields each code point of s, and each byte that is not part of one.
func characters(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			char := firstCharacter(s)
			if !yield(char) {
				return
			}
			s = s[len(char):]
		}
	}
}

func firstCharacter(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size]
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// scalarText gives a String, number, Bool or null as print would show it.
func scalarText(v value.Value) (text string, ok bool) {
	switch v.Kind() {
	case value.StringKind:
		return v.Str(), true
	case value.IntKind:
		return strconv.FormatInt(v.Int(), 10), true
	case value.FloatKind, value.BoolKind, value.NullKind:
		return v.String(), true
	default:
		return "", false
	}
}

func write(out *value.Buffer, pieces ...string) error {
	for _, piece := range pieces {
		if _, err := out.WriteString(piece); err != nil {
			return err
		}
	}
	return nil
}

// natural reads an Int argument that must not be negative.
func natural(v value.Value, name string) (int, error) {
	if v.Int() < 0 {
		return 0, diag.New(diag.BadArg, "%s must not be negative, but is %d", name, v.Int())
	}
	return int(min(v.Int(), math.MaxInt)), nil
}
