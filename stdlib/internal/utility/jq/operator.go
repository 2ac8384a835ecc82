package jq

import (
	"math"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	ish "github.com/ish-lang/ish/internal/value"
)

func (m *machine) operator(op gojq.Operator, left, right filter) filter {
	switch op {
	case gojq.OpPipe:
		return pipe(left, right)
	case gojq.OpComma:
		return func(f *frame, in item, emit sink) error {
			if err := left(f, in, emit); err != nil {
				return err
			}
			return right(f, in, emit)
		}
	case gojq.OpAnd:
		return choose(left, choose(right, constant(true), constant(false)), constant(false))
	case gojq.OpOr:
		return choose(left, constant(true), choose(right, constant(true), constant(false)))
	case gojq.OpAlt:
		return alternative(left, right)
	case gojq.OpModify:
		return m.modify(left, right)
	case gojq.OpAssign, gojq.OpUpdateAdd, gojq.OpUpdateSub, gojq.OpUpdateMul, gojq.OpUpdateDiv, gojq.OpUpdateMod, gojq.OpUpdateAlt:
		return func(f *frame, in item, emit sink) error {
			return right.each(f, in.value, func(operand value) error {
				return m.modify(left, func(_ *frame, old item, emit sink) error {
					v, err := m.compute(op, old.value, operand)
					if err != nil {
						return err
					}
					return emit(item{value: v})
				})(f, in, emit)
			})
		}
	}
	return func(f *frame, in item, emit sink) error {
		return right(f, item{value: in.value}, func(b item) error {
			return left(f, item{value: in.value}, func(a item) error {
				v, err := m.compute(op, a.value, b.value)
				if m.err != nil {
					return m.err
				} else if err != nil {
					return err
				}
				return emit(in.made(v))
			})
		})
	}
}

func (m *machine) compute(op gojq.Operator, a, b value) (value, error) {
	switch op {
	case gojq.OpAdd, gojq.OpUpdateAdd:
		return m.add(a, b)
	case gojq.OpSub, gojq.OpUpdateSub:
		return m.subtract(a, b)
	case gojq.OpMul, gojq.OpUpdateMul:
		return m.multiply(a, b)
	case gojq.OpDiv, gojq.OpUpdateDiv:
		return m.divide(a, b)
	case gojq.OpMod, gojq.OpUpdateMod:
		return remainder(a, b)
	case gojq.OpEq, gojq.OpNe:
		return m.equal(a, b) == (op == gojq.OpEq), nil
	case gojq.OpLt, gojq.OpGe:
		return m.compare(a, b) < 0 == (op == gojq.OpLt), nil
	case gojq.OpGt, gojq.OpLe:
		return m.compare(a, b) > 0 == (op == gojq.OpGt), nil
	}
	if op == gojq.OpUpdateAlt && isTrue(a) {
		return a, nil
	}
	return b, nil
}

func both[T any](a, b value) (x, y T, ok bool) {
	if x, ok = a.(T); ok {
		y, ok = b.(T)
	}
	return x, y, ok
}

func (m *machine) add(a, b value) (value, error) {
	if x, y, ok := both[float64](a, b); ok {
		return x + y, nil
	} else if x, y, ok := both[string](a, b); ok && m.reserve(len(x)+len(y)) {
		return x + y, nil
	} else if x, y, ok := both[array](a, b); ok && m.reserve(valueSize*(len(x)+len(y))) {
		return slices.Concat(x, y), nil
	} else if x, y, ok := both[*object](a, b); ok {
		return m.merge(x, y, false), nil
	} else if a == nil {
		return b, nil
	} else if b == nil {
		return a, nil
	}
	return nil, wrongTypes(a, b, "cannot be added")
}

func (m *machine) merge(a, b *object, deep bool) *object {
	if !m.enter() {
		return a
	}
	defer m.leave()
	m.work += len(b.values)
	copied := false
	for i, key := range b.keys() {
		v := b.values[i]
		if x, y, ok := both[*object](a.get(key), v); ok && deep {
			v = m.merge(x, y, true)
		}
		if copied {
			a.put(key, v)
		} else {
			a, copied = m.with(a, key, v), a.find(key) >= 0
		}
	}
	return a
}

func (m *machine) subtract(a, b value) (value, error) {
	if x, y, ok := both[float64](a, b); ok {
		return x - y, nil
	} else if x, y, ok := both[array](a, b); ok {
		unwanted := slices.SortedFunc(slices.Values(y), m.compare)
		return slices.DeleteFunc(slices.Clone(x), func(v value) bool {
			_, found := slices.BinarySearchFunc(unwanted, v, m.compare)
			return found
		}), nil
	}
	return nil, wrongTypes(a, b, "cannot be subtracted")
}

func (m *machine) multiply(a, b value) (value, error) {
	if x, y, ok := both[float64](a, b); ok {
		return x * y, nil
	} else if x, y, ok := both[*object](a, b); ok {
		return m.merge(x, y, true), nil
	}
	for _, pair := range [...][2]value{{a, b}, {b, a}} {
		text, isText := pair[0].(string)
		if times, ok := pair[1].(float64); ok && isText {
			n := max(whole(times), 1)
			if times <= 0 || !m.reserve(ish.Product(int64(n), int64(len(text)))) {
				return nil, nil
			}
			return strings.Repeat(text, n), nil
		}
	}
	return nil, wrongTypes(a, b, "cannot be multiplied")
}

func (m *machine) divide(a, b value) (value, error) {
	if x, y, ok := both[float64](a, b); ok && y != 0 {
		return x / y, nil
	} else if ok {
		return nil, wrongTypes(a, b, "cannot be divided because the divisor is zero")
	} else if _, _, ok := both[string](a, b); ok {
		return split(m, a, array{b})
	}
	return nil, wrongTypes(a, b, "cannot be divided")
}

func remainder(a, b value) (value, error) {
	x, y, ok := both[float64](a, b)
	if !ok {
		return nil, wrongTypes(a, b, "cannot be divided (remainder)")
	} else if whole(y) == 0 {
		return nil, wrongTypes(a, b, "cannot be divided (remainder) because the divisor is zero")
	} else if r := math.Mod(math.Trunc(x), math.Trunc(y)); r != 0 {
		return r, nil
	}
	return 0.0, nil // and never -0
}

func negate(_ *machine, v value, _ array) (value, error) {
	if n, ok := v.(float64); ok {
		return -n, nil
	}
	return nil, wrongType(v, "cannot be negated")
}
