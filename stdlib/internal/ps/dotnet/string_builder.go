package dotnet

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var builderType = &ps.Type{Name: "System.Text.StringBuilder"}

// A builder is a StringBuilder.
type builder struct {
	ps.Extended
	units    []uint16
	capacity int
}

func (*builder) Type() *ps.Type   { return builderType }
func (b *builder) String() string { return ps.FromUnits(b.units) }

func (b *builder) position(c *ps.Context, key ps.Value) (int, error) {
	at, err := ps.ToInt(c, key)
	if err == nil && (at < 0 || at >= len(b.units)) {
		err = outsideArray()
	}
	return at, err
}

func (b *builder) Index(c *ps.Context, key ps.Value) (ps.Value, error) {
	at, err := b.position(c, key)
	if err != nil {
		return nil, err
	}
	return ps.Char(b.units[at]), nil
}

func (b *builder) SetIndex(c *ps.Context, key, v ps.Value) error {
	at, err := b.position(c, key)
	char, convertErr := ps.Convert(c, v, ps.CharType)
	if err = cmp.Or(err, convertErr); err == nil {
		b.units[at] = uint16(char.(ps.Char))
	}
	return err
}

// insert takes the error of making the text, so that a call can be its arguments.
func (b *builder) insert(c *ps.Context, at int, text string, err error) (ps.Value, error) {
	if err = cmp.Or(err, c.Budget.Reserve(4*len(text))); err != nil {
		return nil, err
	}
	if at < 0 || at > len(b.units) {
		return nil, outOfRange("index", "Index was out of range. Must be non-negative and less than or equal to the size of the collection.")
	}
	b.units = slices.Insert(b.units, at, ps.Units(text)...)
	return b, nil
}

// appended gives the text that Append and Insert take from a value.
func appended(c *ps.Context, v ps.Value) (string, error) {
	if ps.TypeOf(v) == ps.ArrayOf(ps.CharType) {
		return charText(v), nil
	}
	return ps.ToString(c, v)
}

func defineStringBuilder() {
	t := builderType
	ps.Register(t)
	constructor(t, "new(string?, int?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		return &builder{units: ps.Units(a.text(0)), capacity: a.intOr(1, 16)}, nil
	})
	property(t, "Capacity", func(b *builder) int { return max(b.capacity, len(b.units)) })
	fixed(t, "MaxCapacity", 1<<31-1)
	property(t, "Length", func(b *builder) int { return len(b.units) }).Set = func(c *ps.Context, self, v ps.Value) error {
		b := self.(*builder)
		length, err := ps.ToInt(c, v)
		if length < 0 {
			return negative("value", length)
		}
		if err = cmp.Or(err, c.Budget.Reserve(2*max(0, length-len(b.units)))); err == nil {
			b.units = append(b.units, make([]uint16, max(0, length-len(b.units)))...)[:length]
		}
		return err
	}
	adds := func(signature string, text func(c *ps.Context, a arguments) (string, error)) {
		method(t, signature, func(c *ps.Context, b *builder, a arguments) (ps.Value, error) {
			more, err := text(c, a)
			return b.insert(c, len(b.units), more, err)
		})
	}
	adds("Append(object)", func(c *ps.Context, a arguments) (string, error) { return appended(c, a[0]) })
	adds("Append(char, int)", func(c *ps.Context, a arguments) (string, error) { return repeated(c, charText(a[0]), a.int(1)) })
	adds("Append(string, int, int)", func(c *ps.Context, a arguments) (string, error) {
		from, to, err := a.span(1, ps.Length(c, a.text(0)))
		return ps.Slice(c, a.text(0), from, to), err
	})
	adds("AppendLine(string?)", func(_ *ps.Context, a arguments) (string, error) { return a.text(0) + "\n", nil })
	adds("AppendFormat(object, object...)", func(c *ps.Context, a arguments) (string, error) {
		return formatText(c, slices.Concat(a[:1], ps.Items(a[1])))
	})
	adds("AppendJoin(string, object...)", func(c *ps.Context, a arguments) (string, error) { return ps.Join(c, ps.Items(a[1]), a.text(0)) })
	method(t, "Insert(int, object)", func(c *ps.Context, b *builder, a arguments) (ps.Value, error) {
		text, err := appended(c, a[1])
		return b.insert(c, a.int(0), text, err)
	})
	method(t, "Remove(int, int)", func(_ *ps.Context, b *builder, a arguments) (ps.Value, error) {
		from, to, err := a.span(0, len(b.units))
		b.units = slices.Delete(b.units, from, to)
		return b, err
	})
	method(t, "Replace(string, string)", func(c *ps.Context, b *builder, a arguments) (ps.Value, error) {
		text, err := replaceText(c, b.String(), a.text(0), a.text(1), byOrdinal)
		if err == nil {
			b.units = ps.Units(text)
		}
		return b, err
	})
	query(t, "Clear()", func(b *builder, _ arguments) *builder {
		b.units = b.units[:0]
		return b
	})
	method(t, "Chars(int)", func(c *ps.Context, b *builder, a arguments) (ps.Value, error) { return b.Index(c, a[0]) })
	method(t, "ToString(int, int)", func(_ *ps.Context, b *builder, a arguments) (ps.Value, error) {
		from, to, err := a.span(0, len(b.units))
		return ps.FromUnits(b.units[from:to]), err
	})
}
