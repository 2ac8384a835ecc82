// Package brace expands braces as Zsh does, in a word whose substitutions have been made or are left as holes.
package brace

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Part is some of a word.
type Part struct {
	Text   string
	Syntax bool // its braces and commas are not data
	Tag    int  // the caller's own; text that a range makes has none
}

// ErrTooMany says that a word would give more words than it may.
var ErrTooMany = errors.New("these braces expand to too many words")

// Options say how to expand.
type Options struct {
	Classes bool // BRACE_CCL: {a-cx} is a set of characters
	Most    int  // words
}

// Expand gives the words that one stands for.
func Expand(word []Part, options Options) (words [][]Part, err error) {
	for pending := [][]Part{tokens(word)}; len(pending) > 0; {
		word, pending = pending[len(pending)-1], pending[:len(pending)-1]
		left, right, choices, err := first(word, options)
		if err != nil || len(words)+len(pending)+len(choices) > options.Most {
			return nil, ErrTooMany
		}
		if choices == nil {
			words = append(words, word)
		}
		for _, choice := range slices.Backward(choices) {
			pending = append(pending, slices.Concat(word[:left], choice, word[right+1:]))
		}
	}
	return words, nil
}

// tokens gives each brace and comma a part of its own.
func tokens(word []Part) (out []Part) {
	for _, part := range word {
		for part.Syntax && len(part.Text) > 1 {
			at := strings.IndexAny(part.Text, "{,}")
			if at < 0 {
				break
			}
			at = max(at, 1)
			out, part.Text = append(out, Part{part.Text[:at], true, part.Tag}), part.Text[at:]
		}
		out = append(out, part)
	}
	return out
}

func (p Part) is(token string) bool { return p.Syntax && p.Text == token }

// first finds the first braces that expand, and what they stand for.
func first(word []Part, options Options) (left, right int, choices [][]Part, err error) {
	for left = range word {
		if !word[left].is("{") {
			continue
		}
		if choices, right = alternatives(word, left); len(choices) > 1 {
			return left, right, choices, nil
		}
		if len(choices) == 0 {
			continue
		}
		var inside strings.Builder
		for _, part := range choices[0] {
			inside.WriteString(part.Text)
		}
		texts, err := Range(inside.String(), options.Most)
		if texts == nil && options.Classes {
			texts = class(inside.String())
		}
		if choices = nil; texts != nil || err != nil {
			for _, text := range texts {
				choices = append(choices, []Part{{Text: text}})
			}
			return left, right, choices, err
		}
	}
	return 0, 0, nil, nil
}

// alternatives gives what the commas part after an opening brace, and where that is closed. If it is not, there are none.
func alternatives(word []Part, left int) (choices [][]Part, right int) {
	depth, start := 0, left+1
	for right = start; right < len(word); right++ {
		switch part := word[right]; {
		case part.is("{"):
			depth++
		case part.is("}") && depth == 0:
			return append(choices, word[start:right]), right
		case part.is("}"):
			depth--
		case part.is(",") && depth == 0:
			choices, start = append(choices, word[start:right]), right+1
		}
	}
	return nil, 0
}

// Range gives what 1..10, 01..10..3 or a..e stands for, or nil if the text is not such a thing.
func Range(text string, most int) ([]string, error) {
	ends := strings.Split(text, "..")
	if from, size := utf8.DecodeRuneInString(text); strings.HasPrefix(text[size:], "..") && utf8.RuneCountInString(text[size+2:]) == 1 {
		to, _ := utf8.DecodeLastRuneInString(text)
		return sequence(int64(from), int64(to), 1, most, func(n int64) string { return string(rune(n)) })
	}
	if len(ends) < 2 || len(ends) > 3 {
		return nil, nil
	}
	numbers, width := [...]int64{0, 0, 1}, 0
	for i, end := range ends {
		var err error
		if end == "" && strings.Trim(text, ".") != "" && strings.Trim(text, ".0123456789") == "" { // Zsh only drops the braces
			return []string{text}, nil
		}
		if numbers[i], err = strconv.ParseInt(end, 10, 64); err != nil || end[0] == '+' {
			return nil, nil //nolint:nilerr // it is plain text
		}
		if digits := strings.TrimPrefix(end, "-"); digits[0] == '0' && len(end) > 1 {
			width = max(width, len(end))
		}
	}
	if numbers[2] == 0 {
		return []string{text}, nil
	}
	return sequence(numbers[0], numbers[1], numbers[2], most, func(n int64) string {
		if width == 0 {
			return strconv.FormatInt(n, 10)
		}
		return fmt.Sprintf("%0*d", width, n)
	})
}

// sequence counts up or down. A negative step gives the same items in reverse.
func sequence(from, to, step int64, most int, show func(int64) string) ([]string, error) {
	stride := max(step, -step)
	steps := uint64(max(from, to)-min(from, to)) / uint64(stride)
	if steps >= uint64(most) {
		return nil, ErrTooMany
	}
	if to < from {
		stride = -stride
	}
	texts := make([]string, steps+1)
	for i := range texts {
		texts[i] = show(from + int64(i)*stride)
	}
	if step < 0 {
		slices.Reverse(texts)
	}
	return texts, nil
}

// class gives the bytes of a set, in order.
func class(set string) (texts []string) {
	var has [256]bool
	for i := 0; i < len(set); i++ {
		has[set[i]] = true
		if i+2 < len(set) && set[i+1] == '-' && set[i] <= set[i+2] {
			for c := set[i]; c < set[i+2]; c++ {
				has[c] = true
			}
			i++
		}
	}
	for c, in := range has {
		if in {
			texts = append(texts, string([]byte{byte(c)}))
		}
	}
	return texts
}
