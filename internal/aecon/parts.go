package aecon

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/value"
)

// tryParts offers p the Strings in values, with and without each of a prefix, a suffix and dittos.
func (e *encoder) tryParts(p *plan, c column, values []value.Value) {
	var texts []string
	for _, v := range values {
		if v.IsString() {
			texts = append(texts, v.Str())
		}
	}
	for _, c.prefix = range slices.Compact([]string{"", commonPrefix(texts)}) {
		rests := each(texts, func(s string) string { return s[len(c.prefix):] })
		for _, c.suffix = range slices.Compact([]string{"", commonSuffix(rests)}) {
			middles := each(rests, func(s string) string { return s[:len(s)-len(c.suffix)] })
			if c.ditto = false; c.isPartial() {
				e.tryTexts(p, c, values, middles)
			}
			if short, ok := dittos(middles); ok {
				c.ditto = true
				e.tryTexts(p, c, values, short)
			}
		}
	}
}

// tryTexts offers p one of texts for each row that has a value.
func (e *encoder) tryTexts(p *plan, c column, values []value.Value, texts []string) {
	e.try(p, c, spellAll(values, func(value.Value) string {
		cell := inCell.spell(texts[0])
		texts = texts[1:]
		return cell
	}))
}

func commonPrefix(texts []string) string {
	prefix := texts[0]
	for _, s := range texts {
		n := 0
		for n < len(prefix) && n < len(s) && prefix[n] == s[n] {
			n++
		}
		prefix = prefix[:n]
	}
	return prefix[:cleanCut(texts, len(prefix), func(_ string, n int) int { return n })]
}

func commonSuffix(texts []string) string {
	suffix := texts[0]
	for _, s := range texts {
		n := 0
		for n < len(suffix) && n < len(s) && suffix[len(suffix)-1-n] == s[len(s)-1-n] {
			n++
		}
		suffix = suffix[len(suffix)-n:]
	}
	return suffix[len(suffix)-cleanCut(texts, len(suffix), func(s string, n int) int { return len(s) - n }):]
}

// cleanCut shortens an affix of n bytes until it splits no word or number, which would be hard to read and
// save little. A very long word may be split, but never a character. offset says where a String is cut.
func cleanCut(texts []string, n int, offset func(s string, n int) int) int {
	const longWord = 12
	splits := func(n int, inside func(s string, i int) bool) bool {
		return slices.ContainsFunc(texts, func(s string) bool {
			i := offset(s, n)
			return 0 < i && i < len(s) && inside(s, i)
		})
	}
	for _, inside := range []func(string, int) bool{insideWord, insideRune} {
		for shorter := n; shorter >= max(0, n-longWord); shorter-- {
			if !splits(shorter, inside) {
				return shorter
			}
		}
	}
	return 0
}

func insideRune(s string, i int) bool { return !utf8.RuneStart(s[i]) }

func insideWord(s string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	after, _ := utf8.DecodeRuneInString(s[i:])
	c := classOf(before)
	return insideRune(s, i) || c == classOf(after) && (c == letter || c == digit)
}

// dittos replaces the folder or the date that a text shares with the one above. It fails if there is
// none to replace, or if a text looks like a ditto already.
func dittos(texts []string) (short []string, ok bool) {
	if slices.ContainsFunc(texts, func(s string) bool { return strings.HasPrefix(s, dittoMark) }) {
		return nil, false
	}
	short = slices.Clone(texts)
	for row := 1; row < len(texts); row++ {
		above, shared := texts[row-1], 0
		for i := range len(dittoStops) {
			if stop := strings.LastIndexByte(above, dittoStops[i]); stop > shared && strings.HasPrefix(texts[row], above[:stop+1]) {
				shared = stop
			}
		}
		if cost(above[:shared]) > 2*token {
			short[row], ok = dittoMark+texts[row][shared:], true
		}
	}
	return short, ok
}

// expandDitto undoes [dittos] for one cell. It fails if above lacks the character that follows the mark.
func expandDitto(text, above string) (string, bool) {
	rest, marked := strings.CutPrefix(text, dittoMark)
	if !marked {
		return text, true
	}
	if rest == "" {
		return "", false
	}
	stop := strings.LastIndexByte(above, rest[0])
	return above[:max(stop, 0)] + rest, stop >= 0
}
