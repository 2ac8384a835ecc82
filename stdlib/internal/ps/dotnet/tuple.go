package dotnet

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const maxTuple = 7

var (
	tupleType      = &ps.Type{Name: "System.Tuple"}
	valueTupleType = &ps.Type{Name: "System.ValueTuple"}
)

// A tuple is held by value, so that equal ones are the same key.
type tuple struct {
	of    *ps.Type
	items [maxTuple]ps.Value
}

// newTuple takes the types of the items from the items themselves, unless they are given.
func newTuple(kind *ps.Type, types []*ps.Type, items ...ps.Value) tuple {
	for _, item := range items[len(types):] {
		types = append(types, ps.TypeOf(item))
	}
	t := tuple{of: ps.Instance(kind, types...)}
	copy(t.items[:], items)
	return t
}

func (t tuple) Type() *ps.Type    { return t.of }
func (t tuple) parts() []ps.Value { return t.items[:len(t.of.Args)] }

func (t tuple) String() string { return "(" + partsText(t.parts()...) + ")" }

// partsText spells what is in a tuple or a pair. It runs no script and opens no object, so that cycles end.
func partsText(parts ...ps.Value) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i], _ = ps.ToString(nil, part) // without a Context nothing fails
	}
	return strings.Join(texts, ", ")
}

func (t tuple) Compare(other ps.Value) int {
	for i, item := range t.parts() {
		if order := ps.Order(nil, item, other.(tuple).items[i], true); order != 0 {
			return order
		}
	}
	return 0
}

func (t tuple) Names() (names []string) {
	for i := range t.parts() {
		names = append(names, "Item"+strconv.Itoa(i+1))
	}
	return names
}

func (t tuple) Get(name string) (ps.Value, bool) {
	for i, own := range t.Names() {
		if strings.EqualFold(own, name) {
			return t.items[i], true
		}
	}
	return nil, false
}

func (tuple) Set(*ps.Context, string, ps.Value) (bool, error) { return false, nil }

func (t tuple) Index(c *ps.Context, key ps.Value) (ps.Value, error) {
	return ps.Index(c, ps.NewArray(t.parts()...), key)
}

func (tuple) SetIndex(*ps.Context, ps.Value, ps.Value) error { return readOnlyCollection() }

func readOnlyCollection() error {
	return ps.Fail("System.NotSupportedException", "Collection is read-only.")
}

// isTooNested reports whether there are more tuples within tuples than there is room for.
func isTooNested(items []ps.Value, room *int) bool {
	for _, item := range items {
		if inner, ok := item.(tuple); ok {
			if *room--; *room < 0 || isTooNested(inner.parts(), room) {
				return true
			}
		}
	}
	return false
}

func defineTuples() {
	for _, kind := range []*ps.Type{tupleType, valueTupleType} {
		ps.Register(kind)
		kind.New = func(c *ps.Context, t *ps.Type, args []ps.Value) (v ps.Value, err error) {
			if len(args) == 0 || len(args) > maxTuple || len(t.Args) > 0 && len(t.Args) != len(args) {
				return nil, ps.NoOverload("new", len(args))
			}
			const limit = 100
			if isTooNested(args, new(limit)) {
				return nil, ps.Unsupported("a tuple that holds more than %d others", limit)
			}
			items := append([]ps.Value(nil), args...)
			for i, of := range t.Args {
				if items[i], err = ps.Convert(c, items[i], of); err != nil {
					return nil, err
				}
			}
			return newTuple(kind, t.Args, items...), nil
		}
		kind.StaticMethod("Create", 1, maxTuple, func(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) { return kind.New(c, kind, args) })
		property(kind, "Length", func(t tuple) int { return len(t.parts()) })
	}
}
