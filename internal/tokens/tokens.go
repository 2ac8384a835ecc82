// Package tokens measures text as a language model pays for it, in tokens of cl100k_base.
package tokens

import (
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

// cl100k takes milliseconds to build. Naming no other codec keeps their vocabularies out of the binary.
var cl100k = sync.OnceValue(codec.NewCl100kBase)

// Count gives the number of tokens in text. What looks like a special token is plain text.
func Count(text string) int {
	n, _ := cl100k().Count(text) // it fails only on a time-out, and has none
	return n
}
