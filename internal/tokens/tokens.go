// Package tokens measures text as a language model pays for it, in tokens of cl100k_base.
package tokens

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/ish-lang/ish/internal/host"
)

const (
	// chunkSize is about how much is counted between two chances to stop.
	chunkSize = 64 << 10
	// workPerByte is the memory that the codec needs for each byte of one long word.
	workPerByte = 48
)

// cl100k takes milliseconds to build. Naming no other codec keeps their vocabularies out of the binary.
var cl100k = sync.OnceValue(codec.NewCl100kBase)

// Count gives the number of tokens in text. What looks like a special token is plain text.
func Count(text string) int {
	n, _ := cl100k().Count(text) // it fails only on a time-out, and has none
	return n
}

// CountWithin is [Count] for text of any length, and stops when the budget does.
func CountWithin(text string, budget *host.Budget) (int, error) {
	total := 0
	for text != "" {
		end := breakAfter(text, chunkSize)
		if err := budget.Reserve(end * workPerByte); err != nil {
			return 0, err
		}
		if err := budget.Step(1); err != nil {
			return 0, err
		}
		total, text = total+Count(text[:end]), text[end:]
	}
	return total, nil
}

// breakAfter finds an offset past from that no token spans: the end of a word, a number or the text.
func breakAfter(text string, from int) int {
	for from < len(text) && !utf8.RuneStart(text[from]) {
		from++
	}
	if from >= len(text) {
		return len(text)
	}
	var last rune
	for i, r := range text[from:] {
		if unicode.IsLetter(last) && !unicode.IsLetter(r) || unicode.IsNumber(last) && !unicode.IsNumber(r) {
			return from + i
		}
		last = r
	}
	return len(text)
}
