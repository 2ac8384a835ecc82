package dotnet

import (
	"fmt"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A signature names a method and the types of its parameters, as in "IndexOf(string, int?, StringComparison?)".
//
// It stands for a family of overloads. A parameter with ? may be left out, even if later ones are not;
// the types of the arguments tell which. A last one with ... takes the remaining arguments, or one array of them.
type signature struct {
	name, list  string
	least, most int

	once   sync.Once
	params []parameter
}

type parameter struct {
	of             *ps.Type
	optional, rest bool
}

func newSignature(text string) *signature {
	name, list, _ := strings.Cut(text[:len(text)-1], "(")
	s := &signature{name: name, list: list}
	if list != "" {
		s.most = strings.Count(list, ",") + 1
	}
	s.least = s.most - strings.Count(list, "?")
	if strings.HasSuffix(list, "...") {
		s.least, s.most = s.least-1, -1
	}
	return s
}

// parameters finds the types on first use, by when all are registered.
func (s *signature) parameters() []parameter {
	s.once.Do(func() {
		for text := range strings.FieldsFuncSeq(s.list, func(r rune) bool { return r == ',' }) {
			of, err := ps.FindType(nil, strings.TrimRight(text, "?."))
			if err != nil {
				panic(fmt.Sprintf("dotnet: bad signature %s(%s): %v", s.name, s.list, err))
			}
			s.params = append(s.params, parameter{of, strings.HasSuffix(text, "?"), strings.HasSuffix(text, "...")})
		}
	})
	return s.params
}

// bind converts the arguments, and puts each at the position of its parameter.
func (s *signature) bind(c *ps.Context, given []ps.Value) (arguments, error) {
	params := s.parameters()
	bound, spare := make(arguments, len(params)), len(given)-s.least
	for i, p := range params {
		var v ps.Value
		switch {
		case p.rest && len(given) == 1 && !ps.IsNull(given[0]):
			v = given[0]
		case p.rest && len(given) == 1 && p.of.IsValueType():
			v = ps.NewArray()
		case p.rest:
			v = ps.NewArray(given...)
		case p.optional && (spare == 0 || len(given) < len(params)-i && !suits(given[0], p.of)):
			bound[i] = ps.Void
			continue
		default:
			v, given = given[0], given[1:]
		}
		if p.optional {
			spare--
		}
		to := p.of
		if p.rest {
			to, given = ps.ArrayOf(to), nil
		}
		var err error
		if bound[i], err = convertArgument(c, ps.OrNull(v), to); err != nil {
			return nil, err
		}
	}
	if len(given) > 0 {
		return nil, ps.NoOverload(s.name, len(params))
	}
	return bound, nil
}

func convertArgument(c *ps.Context, v ps.Value, to *ps.Type) (ps.Value, error) {
	switch {
	case v != nil && ps.TypeOf(v) == to:
		return v, nil
	case v == nil && to != ps.ObjectType && to != ps.StringType && to != formatProviderType && !to.IsValueType():
		return nil, ps.Fail("System.ArgumentNullException", "Value cannot be null.")
	case to == ps.RefType && ps.TypeOf(v) != to:
		return nil, ps.Fail(automation+"MethodException", "Argument should be a System.Management.Automation.PSReference. Use [ref].")
	}
	return ps.Convert(c, v, to)
}

// suits reports whether an argument was meant for an optional parameter, and not for one after it.
func suits(v ps.Value, t *ps.Type) bool {
	text, isText := v.(string)
	switch {
	case t == ps.ObjectType || ps.TypeOf(v).Is(t) && !ps.IsNull(v):
		return true
	case t.Base == ps.EnumType:
		return isText || ps.IsNumber(v)
	case ps.IsNull(v):
		return t == formatProviderType || t == ps.StringType
	case t == ps.StringType:
		return ps.TypeOf(v) == ps.CharType
	case !ps.IsNumber(ps.Default(t)):
		return false
	case isText:
		_, isNumber := ps.ParseNumber(text)
		return isNumber
	}
	return ps.IsNumber(v)
}

// arguments have the types of their parameters. One that was left out is [ps.Void], and reads as a zero value.
type arguments []ps.Value

func argument[T any](a arguments, i int) T {
	v, _ := a[i].(T)
	return v
}

func (a arguments) has(i int) bool       { return a[i] != ps.Void }
func (a arguments) text(i int) string    { return argument[string](a, i) }
func (a arguments) int(i int) int        { return argument[int](a, i) }
func (a arguments) double(i int) float64 { return argument[float64](a, i) }
func (a arguments) bool(i int) bool      { return argument[bool](a, i) }
func (a arguments) enum(i int) int       { return int(argument[ps.Enum](a, i).Number) }
func (a arguments) bytes(i int) []byte   { return sliceOf[byte](a[i]) }

func (a arguments) intOr(i, otherwise int) int {
	if a.has(i) {
		return a.int(i)
	}
	return otherwise
}

// span reads an optional start and count, which must be within a length.
func (a arguments) span(i, length int) (from, to int, err error) {
	from = a.int(i)
	to = from + a.intOr(i+1, length-from)
	if from < 0 || to < from || to > length {
		return 0, 0, ps.Fail("System.ArgumentException",
			"Offset and length were out of bounds for the array or count is greater than the number of elements from index to the end of the source collection.")
	}
	return from, to, nil
}

// byteRange reads a first byte[] that an optional start and count follow.
func (a arguments) byteRange() ([]byte, error) {
	items := ps.Items(a[0])
	from, to, err := a.span(1, len(items))
	return sliceOf[byte](ps.NewArray(items[from:to]...)), err
}

// sliceOf gives the items of an array that has been converted to their type.
func sliceOf[T any](v ps.Value) []T {
	items := ps.Items(v)
	slice := make([]T, len(items))
	for i := range items {
		slice[i] = argument[T](items, i)
	}
	return slice
}

// BytesOf is [byte[]]v.
func BytesOf(c *ps.Context, v ps.Value) ([]byte, error) {
	array, err := ps.Convert(c, v, ps.ArrayOf(ps.ByteType))
	if array == nil || err != nil {
		return nil, err
	}
	return sliceOf[byte](array), nil
}

// newBytes makes a byte[], within the budget.
func newBytes(c *ps.Context, data []byte) (ps.Value, error) {
	if err := reserveItems(c, len(data)); err != nil {
		return nil, err
	}
	return ps.Bytes(data), nil
}

func reserveItems(c *ps.Context, count int) error {
	return c.Budget.Reserve(value.Product(int64(count), 16))
}
