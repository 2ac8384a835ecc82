package cmdlet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
)

type jsonWriter struct {
	c                      *ps.Context
	maxDepth               int
	compress, enumsAsText  bool
	escapesHTML, onlyASCII bool

	out       []byte
	charged   int
	truncated bool // something lay deeper than maxDepth
}

func (w *jsonWriter) value(v ps.Value, depth int) error {
	if err := cmp.Or(w.c.Budget.Step(1), w.c.Budget.Reserve(len(w.out)-w.charged)); err != nil {
		return err
	}
	if w.charged = len(w.out); w.scalar(v) {
		return nil
	}
	if depth > w.maxDepth {
		text, err := ps.Text(w.c, v)
		w.truncated = true
		w.quote(text)
		return err
	}
	if _, isList := v.(ps.Enumerable); isList {
		items := ps.Items(v)
		return w.block("[]", len(items), depth, func(i int) error { return w.value(items[i], depth+1) })
	}
	names, values, err := fieldsOf(w.c, v)
	if err != nil {
		return err
	}
	return w.block("{}", len(names), depth, func(i int) error {
		name, ok := names[i].(string)
		if !ok {
			return ps.Fail("System.InvalidOperationException",
				"The type '%s' is not supported for serialization or deserialization of a dictionary. Keys must be strings.", ps.TypeOf(v).Name)
		}
		w.quote(name)
		if w.out = append(w.out, ':'); !w.compress {
			w.out = append(w.out, ' ')
		}
		return w.value(values[i], depth+1)
	})
}

// fieldsOf gives the entries of a dictionary, or the properties of anything else. One that fails is $null.
func fieldsOf(c *ps.Context, v ps.Value) (names, values []ps.Value, err error) {
	if table, ok := v.(*ps.Table); ok {
		for key, item := range table.All() {
			names, values = append(names, key), append(values, item)
		}
		return names, values, nil
	}
	listed := ps.PropertyNames(v)
	if o, ok := v.(*ps.Object); ok && o.Of != nil { // a class's hidden properties are written too
		listed = append(o.Names(), slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return slices.Contains(o.Names(), name) })...)
	}
	for _, name := range listed {
		item, _, err := ps.Lookup(c, v, name)
		if err != nil && ps.RecordOf(err) == nil {
			return nil, nil, err
		}
		names, values = append(names, name), append(values, item)
	}
	return names, values, nil
}

func (w *jsonWriter) block(brackets string, count, depth int, item func(int) error) error {
	w.out = append(w.out, brackets[0])
	for i := range count {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		w.newLine(depth + 1)
		if err := item(i); err != nil {
			return err
		}
	}
	if count > 0 {
		w.newLine(depth)
	}
	w.out = append(w.out, brackets[1])
	return nil
}

func (w *jsonWriter) newLine(depth int) {
	if !w.compress {
		w.out = append(append(w.out, '\n'), strings.Repeat("  ", depth)...)
	}
}

// scalar writes v if it has no parts.
func (w *jsonWriter) scalar(v ps.Value) bool {
	switch v := ps.OrNull(v).(type) {
	case nil:
		w.out = append(w.out, "null"...)
	case string:
		w.quote(v)
	case bool, int, int64:
		w.out = fmt.Append(w.out, v)
	case ps.Enum:
		if w.enumsAsText {
			return w.scalar(v.String())
		}
		return w.scalar(v.Number)
	case dotnet.DateTime:
		text, _ := v.Format("yyyy-MM-ddTHH:mm:ss.FFFFFFFK") // a custom format never fails
		w.quote(text)
	case *dotnet.URI:
		written, _ := ps.Get(w.c, v, "OriginalString") // every Uri has one
		return w.scalar(written)
	default:
		return w.otherScalar(v)
	}
	return true
}

func (w *jsonWriter) otherScalar(v ps.Value) bool {
	if n, ok := v.(ps.BigInt); ok {
		w.out = append(w.out, n.String()...)
		return true
	}
	t := ps.TypeOf(v)
	if !ps.IsNumber(v) && t != ps.CharType && t.Name != "System.Guid" {
		return false
	}
	text, _ := ps.ToString(nil, v) // without a Context nothing fails
	n, err := ps.ToDouble(nil, v)
	switch {
	case err != nil || t == ps.CharType || math.IsNaN(n) || math.IsInf(n, 0):
		w.quote(strings.Replace(text, "∞", "Infinity", 1))
	case ps.HasFraction(v) && math.Abs(n) < math.MaxInt64 && !strings.ContainsAny(text, ".E"):
		w.out = append(w.out, text+".0"...)
	default:
		w.out = append(w.out, text...)
	}
	return true
}

func (w *jsonWriter) quote(text string) {
	w.out = append(w.out, '"')
	for _, r := range text {
		switch i := strings.IndexRune("\b\t\n\f\r\\\"", r); {
		case w.escapesHTML && strings.ContainsRune(`<>&'"`, r), i < 0 && r < ' ', w.onlyASCII && r > 0x7f, r == 0x85, r == 0x2028, r == 0x2029:
			for _, unit := range ps.Units(string(r)) {
				w.out = fmt.Appendf(w.out, `\u%04x`, unit)
			}
		case i >= 0:
			w.out = append(w.out, '\\', `btnfr\"`[i])
		default:
			w.out = append(w.out, string(r)...)
		}
	}
	w.out = append(w.out, '"')
}
