// Package tokens measures text as a language model pays for it, in tokens of cl100k_base.
//
// Only the vocabulary is the library's. Its own splitter drops DEL, cuts "\n \n" in the
// wrong place, and takes quadratic time over lines of blanks.
package tokens

import (
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/ish-lang/ish/internal/host"
)

// stride is how many bytes or merges pass between two chances to stop.
const stride = 64 << 10

// vocabulary gives each token its rank. Naming no other codec keeps theirs out of the binary.
var vocabulary = sync.OnceValue(func() map[string]uint32 {
	const size = 100_256
	source, ranks := codec.NewCl100kBase(), make(map[string]uint32, size)
	for rank := range uint32(size) {
		token, _ := source.Decode([]uint{uint(rank)}) // it has every rank below size
		ranks[token] = rank
	}
	return ranks
})

// Count gives the number of tokens in text. What looks like a special token is plain text.
func Count(text string) int {
	n, _ := count(text, func(int) error { return nil })
	return n
}

// CountWithin is [Count], but stops when the budget does.
func CountWithin(text string, budget *host.Budget) (int, error) {
	return count(text, func(bytes int) error {
		if err := budget.Reserve(bytes); err != nil {
			return err
		}
		return budget.Step(1)
	})
}

// count calls charge now and then, with the memory that it is about to take.
func count(text string, charge func(bytes int) error) (total int, err error) {
	m := merger{ranks: vocabulary(), charge: charge}
	for uncharged := stride; text != ""; {
		piece := text[:pieceLength(text)]
		if uncharged += len(piece); uncharged >= stride {
			if uncharged, err = 0, charge(len(piece)*workPerByte); err != nil {
				return 0, err
			}
		}
		n, err := m.count(piece)
		if err != nil {
			return 0, err
		}
		total, text = total+n, text[len(piece):]
	}
	return total, nil
}
