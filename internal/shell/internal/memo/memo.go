// Package memo keeps what was compiled from short texts.
package memo

import (
	"strings"
	"sync"
)

const (
	maxEntries = 512
	maxText    = 2048
)

// A Table is a bounded cache, safe for concurrent use. Its zero value is empty.
type Table[O comparable, V any] struct {
	mu      sync.Mutex
	entries map[key[O]]V
}

type key[O comparable] struct {
	text    string
	options O
}

// Get gives what compile gives for the text and the options, and calls it only if it has to.
func (t *Table[O, V]) Get(text string, options O, compile func(string, O) V) V {
	if len(text) > maxText {
		return compile(text, options)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	v, ok := t.entries[key[O]{text, options}]
	if !ok {
		if t.entries == nil || len(t.entries) == maxEntries {
			t.entries = map[key[O]]V{}
		}
		text = strings.Clone(text) // it may be a small part of something large
		v = compile(text, options)
		t.entries[key[O]{text, options}] = v
	}
	return v
}
