package policy

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
)

const maxFile = 1 << 20

// A kind is the type of a node, as messages put it.
type kind string

const (
	nothing kind = "nothing"
	text    kind = "a string"
	number  kind = "a number"
	boolean kind = "true or false"
	list    kind = "a list"
	mapping kind = "keys and values"
)

// A node is a value in a YAML or TOML file. A nil node is a key that was left out.
type node struct {
	kind  kind
	text  string
	items []*node // of a mapping: key, value, key, value
	at    diag.Range
}

// A reader takes values out of nodes and keeps the first error, so that callers check once, at the end.
type reader struct {
	source *diag.Source
	err    *diag.Error
	cursor cursor
}

// A cursor is a place in the source. All three count from 0.
type cursor struct{ offset, line, column int }

func newReader(source *diag.Source) *reader {
	if clean, ok := strings.CutPrefix(source.Text, "\ufeff"); ok {
		source = &diag.Source{Name: source.Name, Text: clean}
	}
	r := &reader{source: source}
	if len(source.Text) > maxFile {
		r.err = invalid("%s is larger than %d MiB", source.Name, maxFile>>20)
	} else if !utf8.ValidString(source.Text) {
		r.err = invalid("%s is not UTF-8", source.Name).WithHint("save it as UTF-8")
	}
	return r
}

func invalid(format string, args ...any) *diag.Error { return diag.New(diag.BadValue, format, args...) }

func unknown(what, name string, known []string) *diag.Error {
	err := invalid("unknown %s %q", what, name).Suggest(name, known)
	if len(err.DidYouMean) == 0 && len(known) > 0 {
		return err.WithHint("write one of %s", strings.Join(known, ", "))
	}
	return err
}

func (r *reader) fail(n *node, err *diag.Error) {
	if r.err == nil && err != nil {
		r.err = err.At(r.source, n.at)
	}
}

func (r *reader) result() error {
	if r.err != nil {
		return r.err
	}
	return nil
}

// place gives an empty node at a line and column, which count from 1.
func (r *reader) place(line, column int) *node {
	// Nodes come in order, so going on from the last one keeps a whole file linear.
	c := &r.cursor
	if line <= c.line || line == c.line+1 && column <= c.column {
		*c = cursor{}
	}
	for c.offset < len(r.source.Text) && (c.line+1 < line || c.line+1 == line && c.column+1 < column) {
		char, size := utf8.DecodeRuneInString(r.source.Text[c.offset:])
		c.offset, c.column = c.offset+size, c.column+1
		if char == '\n' {
			c.line, c.column = c.line+1, 0
		}
	}
	return &node{kind: nothing, at: diag.Range{Start: c.offset, End: c.offset}}
}

// is reports whether n is there with the given kind. To be there with another is an error.
func (r *reader) is(n *node, want kind) bool {
	if n == nil || r.err != nil {
		return false
	}
	if n.kind != want {
		err := invalid("expected %s, found %s", want, n.kind)
		if want == text && (n.kind == number || n.kind == boolean || n.text != "") {
			err.WithHint("put %s in quotes", n.text)
		}
		r.fail(n, err)
	}
	return n.kind == want
}

// items gives the items of a list. A key with nothing after it is an empty one.
func (r *reader) items(n *node) []*node {
	if n == nil || n.kind == nothing || !r.is(n, list) {
		return nil
	}
	return n.items
}

// pairs yields the keys and values of a mapping.
func (r *reader) pairs(n *node) iter.Seq2[*node, *node] {
	return func(yield func(key, value *node) bool) {
		if n == nil || n.kind == nothing || !r.is(n, mapping) {
			return
		}
		seen := map[string]*node{}
		for pair := range slices.Chunk(n.items, 2) {
			key := pair[0]
			if first := seen[key.text]; first != nil {
				line, _ := r.source.Position(first.at.Start)
				r.fail(key, invalid("the key %q is given twice", key.text).WithHint("merge it with the one on line %d", line))
			}
			if seen[key.text] = key; !r.isText(key) || !yield(key, pair[1]) {
				return
			}
		}
	}
}

// fields gives the values of a mapping that may have only the known keys.
func (r *reader) fields(n *node, known ...string) map[string]*node {
	values := map[string]*node{}
	for key, value := range r.pairs(n) {
		if !slices.Contains(known, key.text) {
			r.fail(key, unknown("key", key.text, known))
		}
		values[key.text] = value
	}
	return values
}

func (r *reader) isText(n *node) bool {
	if r.is(n, text) && strings.TrimSpace(n.text) == "" {
		r.fail(n, invalid("the string is empty"))
	}
	return n != nil && r.err == nil
}

func (r *reader) flag(n *node) bool { return r.is(n, boolean) && strings.EqualFold(n.text, "true") }

// count reads a whole number of units.
func (r *reader) count(n *node, unit int64) int64 {
	if !r.is(n, number) {
		return 0
	}
	count, err := strconv.ParseUint(n.text, 10, 32)
	if err != nil {
		r.fail(n, invalid("expected a whole number from 0 to %d, found %s", uint32(1<<32-1), n.text))
	}
	return int64(count) * unit
}

// version checks the version, if one is given, before any key that a later version might have added.
func (r *reader) version(root *node, known ...string) {
	for key, value := range r.pairs(root) {
		if key.text == "version" && !slices.Contains(known, value.text) {
			r.fail(value, invalid("unknown version %q", value.text).WithHint("this ish reads version %s; a later one needs a newer ish", known[0]))
		}
	}
}

// one parses a string.
func one[T any](r *reader, n *node, parse func(string) (T, *diag.Error)) (parsed T) {
	if r.isText(n) {
		var err *diag.Error
		parsed, err = parse(n.text)
		r.fail(n, err)
	}
	return parsed
}

// each parses a string, or a list of different ones.
func each[T any](r *reader, n *node, parse func(string) (T, *diag.Error)) (parsed []T) {
	seen := map[string]bool{}
	for _, item := range n.spread() {
		if parsed = append(parsed, one(r, item, parse)); seen[item.text] {
			r.fail(item, invalid("%q is listed twice", item.text))
		}
		seen[item.text] = true
	}
	return parsed
}

// spread gives the items of a list, or else n itself if it is anything.
func (n *node) spread() []*node {
	switch {
	case n == nil || n.kind == nothing && n.text == "":
		return nil
	case n.kind == list:
		return n.items
	}
	return []*node{n}
}

// quoted shows a string or a list of them.
func (n *node) quoted() string {
	var texts []string
	for _, item := range n.spread() {
		texts = append(texts, strconv.Quote(item.text))
	}
	return strings.Join(texts, " or ")
}
