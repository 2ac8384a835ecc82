package tomlvalue

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// Encode writes a Record as a document.
func Encode(v value.Value, meter value.Meter) (string, error) {
	if !v.IsRecord() {
		return "", diag.New(diag.BadValue, "a TOML document must be a Record, not %s", value.Describe(v)).
			WithHint("put it in one: {items: x}")
	}
	e := encoder{out: value.Buffer{Meter: meter}}
	e.table(v.Record())
	return e.out.String(), e.err
}

// An encoder writes nothing after its first error.
type encoder struct {
	out  value.Buffer
	path []string // the keys down to the value at hand, spelt as TOML
	err  error
}

func (e *encoder) write(pieces ...string) {
	for _, piece := range pieces {
		if e.err == nil {
			_, e.err = e.out.WriteString(piece)
		}
	}
}

// enter adds a key to the path, and reports whether to go on.
func (e *encoder) enter(key string) bool {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if key == "" || strings.TrimLeft(key, bare) != "" {
		key = e.quote(key)
	}
	if e.path = append(e.path, key); len(e.path) > value.MaxDepth {
		e.err = value.TooDeep()
	}
	return e.err == nil
}

func (e *encoder) leave() { e.path = e.path[:len(e.path)-1] }

func (e *encoder) refuse(what string) *diag.Error {
	err := diag.New(diag.BadValue, "TOML cannot hold %s, at %s", what, strings.Join(e.path, "."))
	if e.err == nil {
		e.err = err
	}
	return err
}

// firstSection gives the index from which a table's fields all get headers. No plain
// key can follow a header, so to keep the order, the tables before one are written inline.
func firstSection(r *value.Record) int {
	for i, v := range slices.Backward(r.Values()) {
		isTables := v.IsArray() && len(v.Items()) > 0 &&
			!slices.ContainsFunc(v.Items(), func(item value.Value) bool { return !item.IsRecord() })
		if !v.IsRecord() && !isTables {
			return i + 1
		}
	}
	return 0
}

func (e *encoder) table(r *value.Record) {
	sections := firstSection(r)
	for i, v := range r.Values() {
		switch {
		case !e.enter(r.Keys()[i]):
		case i < sections:
			e.write(e.path[len(e.path)-1], " = ")
			e.inline(v, len(e.path))
			e.write("\n")
		case v.IsRecord():
			if v.Record().Len() == 0 || firstSection(v.Record()) > 0 {
				e.header("[", "]")
			}
			e.table(v.Record())
		default:
			for _, item := range v.Items() {
				e.header("[[", "]]")
				e.table(item.Record())
			}
		}
		if e.leave(); e.err != nil {
			return
		}
	}
}

func (e *encoder) header(opener, closer string) {
	if e.out.Len() > 0 {
		e.write("\n")
	}
	e.write(opener, strings.Join(e.path, "."), closer, "\n")
}

func (e *encoder) inline(v value.Value, depth int) {
	if depth > value.MaxDepth {
		e.err = value.TooDeep()
	}
	if e.err != nil {
		return
	}
	switch v.Kind() {
	case value.BoolKind, value.IntKind, value.FloatKind:
		e.write(v.String())
	case value.StringKind:
		e.write(e.quote(v.Str()))
	case value.ArrayKind:
		e.write("[")
		for i, item := range v.Items() {
			e.comma(i)
			e.inline(item, depth+1)
		}
		e.write("]")
	case value.RecordKind:
		e.write("{")
		for i, field := range v.Record().Values() {
			if e.comma(i); e.enter(v.Record().Keys()[i]) {
				e.write(e.path[len(e.path)-1], " = ")
				e.inline(field, depth+1)
			}
			e.leave()
		}
		e.write("}")
	case value.NullKind:
		e.refuse("null").Hint = "leave it out, or give it a value with ??"
	default:
		_ = e.refuse(value.Describe(v))
	}
}

func (e *encoder) comma(member int) {
	if member > 0 {
		e.write(", ")
	}
}

// quote spells a basic string, which is a JSON string but for the character DEL.
func (e *encoder) quote(text string) string {
	if !utf8.ValidString(text) {
		e.refuse("a String that is not UTF-8").Hint = "encode bytes as base64 first"
	}
	if e.err != nil {
		return ""
	}
	var quoted []byte
	quoted, e.err = jsonvalue.Append(nil, value.String(text), jsonvalue.Options{}, e.out.Meter)
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}
