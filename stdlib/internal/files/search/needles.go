package search

import (
	"bytes"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxNeedles = 8

// needles are texts, one of which is in every match of a pattern.
type needles struct {
	texts [][]byte // nil if none are known
	fold  bool     // they are in lower case, and are to be sought in text that is
}

// needlesOf also reports whether any text that holds a needle matches.
func needlesOf(expr string) (n needles, suffice bool) {
	re, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return n, false
	}
	n = required(re)
	if n.fold {
		for i, text := range n.texts {
			n.texts[i], _ = foldASCII(nil, text)
		}
	}
	isLiteral := func(re *syntax.Regexp) bool { return re.Op == syntax.OpLiteral }
	onlyLiterals := isLiteral(re) ||
		re.Op == syntax.OpAlternate && !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !isLiteral(sub) })
	return n, onlyLiterals && n.texts != nil && !n.fold
}

func required(re *syntax.Regexp) (n needles) {
	switch re.Op {
	case syntax.OpLiteral:
		return literalNeedle(string(re.Rune), re.Flags&syntax.FoldCase != 0)
	case syntax.OpCapture, syntax.OpPlus:
		return required(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return required(re.Sub[0])
		}
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if other := required(sub); other.shortest() > n.shortest() {
				n = other
			}
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			other := required(sub)
			if other.texts == nil || len(n.texts)+len(other.texts) > maxNeedles {
				return needles{}
			}
			n = needles{append(n.texts, other.texts...), n.fold || other.fold}
		}
	}
	return n
}

func literalNeedle(text string, fold bool) needles {
	if strings.ContainsRune(text, utf8.RuneError) { // it also matches any byte that is not UTF-8
		return needles{}
	}
	if fold { // only ASCII is folded, so the longest run of that has to do
		runs := strings.FieldsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
		if len(runs) == 0 {
			return needles{}
		}
		text = slices.MaxFunc(runs, func(a, b string) int { return len(a) - len(b) })
	}
	return needles{[][]byte{[]byte(text)}, fold}
}

func (n needles) shortest() int {
	if n.texts == nil {
		return 0
	}
	return len(slices.MinFunc(n.texts, func(a, b []byte) int { return len(a) - len(b) }))
}

// next gives the offset of the first needle at or after start, or len(haystack).
// found remembers where each needle is, so that no part of haystack is searched twice.
func (n needles) next(haystack []byte, start int, found *[maxNeedles]int) int {
	first := len(haystack)
	for i, text := range n.texts {
		if found[i] < start || start == 0 {
			found[i] = len(haystack)
			if at := bytes.Index(haystack[start:], text); at >= 0 {
				found[i] = start + at
			}
		}
		first = min(first, found[i])
	}
	return first
}

// foldASCII copies text to buffer with its ASCII letters in lower case. That is complete
// unless text has the Kelvin sign or the long s, which fold to ASCII letters too.
func foldASCII(buffer, text []byte) (folded []byte, complete bool) {
	folded = slices.Grow(buffer[:0], len(text))[:len(text)]
	for i, b := range text {
		var shift byte
		if b-'A' <= 'Z'-'A' {
			shift = 'a' - 'A'
		}
		folded[i] = b + shift
	}
	return folded, !bytes.Contains(text, []byte("\u212a")) && !bytes.Contains(text, []byte("\u017f"))
}
