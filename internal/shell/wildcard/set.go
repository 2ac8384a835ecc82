package wildcard

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// strayByte plus a byte stands for that byte where it is no character.
const strayByte = unicode.MaxRune + 1

// first gives the first character of a text that is not empty, and its size.
func (f Flags) first(s string) (rune, int) {
	if s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	if r, size := utf8.DecodeRuneInString(s); size > 1 && f&Bytes == 0 {
		return r, size
	}
	return strayByte + rune(s[0]), 1
}

// last is like first, from the other end.
func (f Flags) last(s string) (rune, int) {
	size := 1
	if f&Bytes == 0 {
		_, size = utf8.DecodeLastRuneInString(s)
	}
	return f.first(s[len(s)-size:])
}

func (f Flags) fold(r rune) rune {
	if f&FoldCase != 0 {
		return unicode.ToLower(r)
	}
	return r
}

// A set is a bracket expression.
type set struct {
	negated bool
	ranges  [][2]rune
	classes []string
}

// parseSet reads what follows an opening bracket. It gives nil if that is never closed.
func parseSet(s string, flags Flags) (*set, string) {
	result := &set{negated: s != "" && (s[0] == '!' || s[0] == '^')}
	if result.negated {
		s = s[1:]
	}
	for start := len(s); s != ""; {
		if s[0] == ']' && len(s) < start {
			return result, s[1:]
		}
		if name, rest, ok := enclosed(s, "[:", ":]"); ok {
			result.classes, s = append(result.classes, strings.ReplaceAll(name, `\`, "")), rest
			continue
		}
		var low rune
		low, s = member(s, flags)
		high := low
		if len(s) > 1 && s[0] == '-' && s[1] != ']' {
			high, s = member(s[1:], flags)
		}
		if low >= 0 {
			result.ranges = append(result.ranges, [2]rune{flags.fold(low), flags.fold(high)})
		}
	}
	return nil, ""
}

// member reads one character of a set. It gives -1 for a collating element of several.
func member(s string, flags Flags) (r rune, rest string) {
	name, rest, ok := enclosed(s, "[.", ".]")
	if !ok {
		name, rest, ok = enclosed(s, "[=", "=]")
	}
	if ok && name != "" {
		if r, size := flags.first(name); size == len(name) {
			return r, rest
		}
		return -1, rest
	}
	if s[0] == '\\' && len(s) > 1 {
		s = s[1:]
	}
	r, size := flags.first(s)
	return r, s[size:]
}

func enclosed(s, open, closing string) (inside, rest string, ok bool) {
	if s, ok = strings.CutPrefix(s, open); !ok {
		return "", "", false
	}
	return strings.Cut(s, closing)
}

func (s *set) has(r rune, flags Flags) bool {
	folded := flags.fold(r)
	for _, span := range s.ranges {
		if span[0] <= folded && folded <= span[1] {
			return !s.negated
		}
	}
	return slices.ContainsFunc(s.classes, func(name string) bool { return inClass(name, r) }) != s.negated
}

// inClass follows the GNU C library, where only ASCII has digits and a space that does not break is punctuation.
func inClass(name string, r rune) bool {
	switch name {
	case "alnum":
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Nl, unicode.Other_Alphabetic)
	case "alpha":
		return inClass("alnum", r) && !inClass("digit", r)
	case "ascii":
		return r <= unicode.MaxASCII
	case "blank":
		return r == '\t' || inClass("space", r) && unicode.Is(unicode.Zs, r)
	case "cntrl":
		return unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
	case "digit":
		return '0' <= r && r <= '9'
	case "graph":
		return inClass("print", r) && !inClass("space", r)
	case "lower":
		return unicode.IsLower(r)
	case "print":
		return unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Co)
	case "punct":
		return inClass("graph", r) && !inClass("alnum", r)
	case "space":
		return unicode.IsSpace(r) && r != '\u0085' && r != '\u00a0' && r != '\u2007' && r != '\u202f'
	case "upper":
		return unicode.IsUpper(r)
	case "word":
		return r == '_' || inClass("alnum", r)
	case "xdigit":
		return inClass("digit", r) || 'a' <= r|0x20 && r|0x20 <= 'f'
	}
	return inZshClass(name, r)
}
