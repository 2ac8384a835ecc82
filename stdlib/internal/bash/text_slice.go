package bash

import (
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func length(p *shell.Proc, args []value.Value) (value.Value, error) {
	return value.Int(characters(args[0].Str(), p.CountsBytes())), nil
}

// asciiPrefix counts the leading bytes that are characters in every locale, or nearly all of them.
func asciiPrefix(s string) (n int) {
	for len(s) >= 8 && s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7] < utf8.RuneSelf {
		s, n = s[8:], n+8
	}
	return n
}

func characters(text string, bytes bool) int64 {
	if bytes {
		return int64(len(text))
	}
	n := asciiPrefix(text)
	return int64(n + utf8.RuneCountInString(text[n:]))
}

// advance gives the size of the first n characters, or of all if there are fewer.
func advance(text string, n int64, bytes bool) int {
	at := int(min(n, int64(len(text))))
	if bytes {
		return at
	}
	at = asciiPrefix(text[:at])
	for n -= int64(at); n > 0 && at < len(text); n-- {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}

func substring(p *shell.Proc, text string, offset int64, length value.Value) (string, error) {
	bytes := p.CountsBytes()
	if offset < 0 {
		if offset += characters(text, bytes); offset < 0 {
			return "", nil
		}
	}
	rest := text[advance(text, offset, bytes):]
	if !length.IsInt() || rest == "" && offset > characters(text, bytes) {
		return rest, nil
	}
	n := length.Int()
	if n < 0 {
		if n += characters(rest, bytes); n < 0 {
			return "", negativeLength(length)
		}
	}
	return rest[:advance(rest, n, bytes)], nil
}

func negativeLength(length value.Value) error {
	return shell.Faultf("%d: substring expression < 0", length.Int())
}

func slice(p *shell.Proc, args []value.Value) (value.Value, error) {
	name, offset, length := args[0].Str(), args[1].Int(), args[2]
	if name == "@" || name == "*" {
		items, inRange := fromOne(p.Params, &offset)
		if offset == 0 {
			items = append([]string{p.Name}, items...)
		}
		return firstOf(items, inRange, length)
	}
	ref, err := p.Whole(name)
	if err != nil {
		return value.Null(), err
	}
	switch v := ref.Variable(); {
	case v.Is(shell.Associative):
		items, _ := fromOne(v.Values(), &offset)
		return firstOf(items, len(items) > 0, length)
	case v.Is(shell.Indexed), !v.IsSet():
		items := v.ValuesFrom(offset)
		return firstOf(items, len(items) > 0, length)
	default:
		text, _ := v.Text()
		text, err = substring(p, text, offset, length)
		return value.ArrayOf(value.String(text)), err
	}
}

// fromOne gives the items from an offset on, where the first is 1. It resolves an offset that counts from the end.
func fromOne(items []string, offset *int64) (rest []string, inRange bool) {
	end := int64(len(items)) + 1
	if *offset < 0 {
		*offset += end
	}
	if *offset < 0 || *offset > end {
		return nil, false
	}
	return items[max(*offset-1, 0):], true
}

// firstOf takes some items. As in Bash, the length is not checked if the offset was out of range.
func firstOf(items []string, inRange bool, length value.Value) (value.Value, error) {
	if inRange && length.IsInt() {
		if length.Int() < 0 {
			return value.Null(), negativeLength(length)
		}
		items = items[:min(length.Int(), int64(len(items)))]
	}
	return value.Strings(items), nil
}
