package ps

import (
	"cmp"
	"strings"
)

// Operate applies any binary operator, named in lower case and without its dash: "+", "ceq", "replace".
func Operate(c *Context, op string, left, right Value) (Value, error) {
	switch op {
	case "+", "-", "*", "/", "%":
		return Arithmetic(c, op[0], left, right)
	case "band", "bor", "bxor":
		return bitwise(c, op, left, right)
	case "shl", "shr":
		return shift(c, op == "shl", left, right)
	case "and":
		return Truth(left) && Truth(right), nil
	case "or":
		return Truth(left) || Truth(right), nil
	case "xor":
		return Truth(left) != Truth(right), nil
	case "..":
		return Range(c, left, right)
	case "is", "isnot", "as":
		return typeOperator(c, op, left, right)
	case "join":
		separator, err := Text(c, right)
		if err != nil {
			return nil, err
		}
		if _, isList := left.(Enumerable); !isList {
			return Text(c, left)
		}
		return joinWith(c, Items(left), separator, listedText)
	}
	name, matchCase := withoutCase(op)
	switch name {
	case "eq", "ne", "lt", "le", "gt", "ge":
		return Filter(c, left, func(item Value) (bool, error) { return holds(c, name, item, right, matchCase) })
	case "contains", "notcontains":
		found, err := contains(c, left, right, matchCase)
		return found == (name == "contains"), err
	case "in", "notin":
		found, err := contains(c, right, left, matchCase)
		return found == (name == "in"), err
	}
	return textOperator(c, name, matchCase, left, right)
}

// withoutCase takes the c or the i off an operator's name.
func withoutCase(op string) (name string, matchCase bool) {
	if op == "contains" || op == "in" {
		return op, false
	}
	if name, ok := strings.CutPrefix(op, "c"); ok {
		return name, true
	}
	return strings.TrimPrefix(op, "i"), false
}

// Filter applies a comparison: it gives the items of a collection that pass, and for any other value whether it does.
func Filter(c *Context, v Value, passes func(item Value) (bool, error)) (Value, error) {
	list, ok := v.(Enumerable)
	if !ok {
		return passes(v)
	}
	passed := NewArray()
	return passed, list.Each(func(item Value) error {
		ok, err := passes(item)
		if err != nil {
			return err
		}
		if ok {
			passed.Items = append(passed.Items, item)
		}
		return c.step(1)
	})
}

func holds(c *Context, op string, a, b Value, matchCase bool) (bool, error) {
	if op == "eq" || op == "ne" {
		equal, err := Equal(c, a, b, matchCase)
		return equal == (op == "eq"), err
	}
	order, err := Compare(c, a, b, matchCase)
	if isNaN(a) || isNaN(b) {
		return false, err
	}
	return order < 0 && op[0] == 'l' || order > 0 && op[0] == 'g' || order == 0 && op[1] == 'e', err
}

func contains(c *Context, list, v Value, matchCase bool) (bool, error) {
	items := Items(OrNull(list))
	for _, item := range items {
		if equal, err := Equal(c, item, v, matchCase); equal || err != nil {
			return equal, err
		}
	}
	return false, c.step(len(items))
}

func typeOperator(c *Context, op string, v, right Value) (Value, error) {
	t, err := toType(c, right)
	if err != nil {
		return nil, err
	}
	if op != "as" {
		is := !IsNull(v) && TypeOf(v).Is(t) || t == PSObjectType && TypeOf(v) == CustomObjectType
		return is == (op == "is"), nil
	}
	converted, err := Convert(c, v, t)
	if err != nil {
		return nil, UnlessCatchable(err)
	}
	return converted, nil
}

// Range is the .. operator.
func Range(c *Context, from, to Value) (Value, error) {
	span, err := SpanOf(c, from, to)
	if err != nil {
		return nil, err
	}
	count := max(span.Last-span.First, span.First-span.Last) + 1
	if err := c.reserve(count, 2*valueSize); err != nil {
		return nil, err
	}
	items := make([]Value, 0, count)
	err = span.Each(Collector(c, &items))
	return NewArray(items...), err
}

// A Span is a range whose items have yet to be made.
type Span struct {
	First, Last int
	letters     bool
}

// SpanOf converts the ends of a range.
func SpanOf(c *Context, from, to Value) (span Span, err error) {
	if a, ok := letterIn(from); ok {
		if b, ok := letterIn(to); ok {
			return Span{int(a), int(b), true}, nil
		}
	}
	if span.First, err = ToInt(c, from); err == nil {
		span.Last, err = ToInt(c, to)
	}
	return span, err
}

// Step is 1 or -1.
func (s Span) Step() int { return cmp.Or(cmp.Compare(s.Last, s.First), 1) }

// Each implements [Enumerable].
func (s Span) Each(f func(Value) error) error {
	for n := s.First; ; n += s.Step() {
		var item Value = n
		if s.letters {
			item = Char(n)
		}
		if err := f(item); err != nil || n == s.Last {
			return err
		}
	}
}

func letterIn(v Value) (Char, bool) {
	if text, ok := v.(string); ok && (text < "0" || text > "9") {
		v, _ = toChar(text) // a longer text is no letter
	}
	letter, ok := v.(Char)
	return letter, ok
}
