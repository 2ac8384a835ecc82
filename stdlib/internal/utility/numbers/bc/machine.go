package bc

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

const (
	maxSetting = math.MaxInt32
	maxIndex   = 1<<24 - 1
	maxDepth   = 200_000 // of calls, each weighed by how deeply its function nests
)

var errHalt = errors.New("halt")

// A symbol is all that a name stands for. Scope is dynamic: a call saves and restores what it hides.
type symbol struct {
	name     string
	value    number
	elements map[int]number
	function *function
}

func (s *symbol) place() (number, func(number)) { return s.value, func(n number) { s.value = n } }

func (s *symbol) array() map[int]number {
	if s.elements == nil {
		s.elements = map[int]number{}
	}
	return s.elements
}

type local struct {
	symbol            *symbol
	isArray, isShared bool
}

// exchange swaps what the name stands for with what is kept in other.
func (l local) exchange(other *symbol) {
	if l.isArray {
		l.symbol.elements, other.elements = other.elements, l.symbol.elements
	} else {
		l.symbol.value, other.value = other.value, l.symbol.value
	}
}

type function struct {
	name              string
	parameters, autos []local
	body              statement
	isVoid            bool
	depth             int
}

// A machine is the state of a running program.
type machine struct {
	calculator
	console
	symbols               map[string]*symbol
	last                  symbol
	inputBase, outputBase int
	callBase              int // ibase when the running function was called, or 0
	running               string
	depth                 int
	result                number
}

func (m *machine) symbol(name string) *symbol {
	s := m.symbols[name]
	if s == nil {
		s = &symbol{name: name, value: whole(0)}
		m.symbols[name] = s
	}
	return s
}

func (m *machine) constantBase() int {
	if m.callBase != 0 {
		return m.callBase
	}
	return m.inputBase
}

func (m *machine) sequence(list []statement) statement {
	return func() flow {
		for _, s := range list {
			if m.err != nil {
				return returning
			}
			if how := s(); how != onward {
				return how
			}
		}
		return onward
	}
}

// apply works out a binary operator. The empty one, of a plain assignment, gives its right side.
func (m *machine) apply(a number, operator string, right func() number) number {
	switch {
	case operator == "||" && a.sign() != 0:
		return whole(1)
	case operator == "&&" && a.sign() == 0:
		return a
	}
	switch b := right(); operator {
	case "":
		return b
	case "||", "&&":
		return truth(b.sign() != 0)
	case "+":
		return m.add(a, b)
	case "-":
		return m.subtract(a, b)
	case "*":
		return m.multiply(a, b)
	case "/":
		return m.divide(a, b)
	case "%":
		return m.remainder(a, b)
	case "^":
		return m.raise(a, b)
	case "!=":
		return truth(m.subtract(a, b).sign() != 0)
	default:
		order := m.subtract(a, b).sign()
		return truth(order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>' || order == 0 && len(operator) == 2)
	}
}

func (m *machine) raise(a, b number) number {
	if b.scale != 0 {
		m.warn("non-zero scale in exponent")
	}
	exponent := b.integer()
	if max(exponent, -exponent) == maxSetting {
		return m.fail(fault("exponent too large in raise"))
	}
	return m.power(a, exponent)
}

func (m *machine) increment(operator string, at place, givesNew bool) expression {
	one := func() number { return whole(1) }
	return expression{value: func() number {
		old, set := at()
		n := m.apply(old, operator[:1], one)
		if m.err == nil {
			set(n)
		}
		if givesNew {
			return n
		}
		return old
	}}
}

func (m *machine) scalePlace() place { return m.setting(&m.scale, 0, maxSetting, "negative scale", "") }

func (m *machine) setting(variable *int, lowest, highest int, tooLow, tooHigh string) place {
	set := func(n number) {
		switch *variable = min(max(n.integer(), lowest), highest); {
		case n.integer() < lowest:
			m.warn(fmt.Sprintf("%s, set to %d", tooLow, lowest))
		case n.integer() > highest:
			m.warn(fmt.Sprintf("%s, set to %d", tooHigh, highest))
		}
	}
	return func() (number, func(number)) { return whole(*variable), set }
}

func (m *machine) element(s *symbol, index func() number) place {
	return func() (number, func(number)) {
		i := index().integer()
		if i < 0 || i > maxIndex {
			m.fail(fault("Array " + s.name + " subscript out of bounds."))
		}
		n, ok := s.elements[i]
		if !ok {
			n = whole(0)
		}
		return n, func(n number) { s.array()[i] = n }
	}
}

func (m *machine) call(s *symbol, args []expression) number {
	f := s.function
	switch {
	case f == nil:
		return m.fail(fault("Function " + s.name + " not defined."))
	case len(args) != len(f.parameters):
		return m.fail(fault("Parameter number mismatch"))
	case m.depth > maxDepth:
		return m.fail(m.budget.TooDeep())
	}
	locals := slices.Concat(f.parameters, f.autos)
	frame := make([]symbol, len(locals))
	for i, l := range locals {
		if frame[i].value = whole(0); i < len(args) {
			m.pass(args[i], l, &frame[i])
		}
	}
	if !m.afford(len(locals)) {
		return whole(0)
	}
	for i, l := range locals {
		l.exchange(&frame[i])
	}
	result := m.enter(f)
	for i, l := range slices.Backward(locals) {
		l.exchange(&frame[i])
	}
	return result
}

func (m *machine) pass(arg expression, parameter local, to *symbol) {
	const bytesPerElement = 48
	switch {
	case parameter.isArray != (arg.array != nil):
		m.fail(fault("Parameter type mismatch, parameter " + parameter.symbol.name + "."))
	case !parameter.isArray:
		to.value = arg.value()
	case parameter.isShared:
		to.elements = arg.array.array()
	default:
		if m.fail(m.budget.Reserve(bytesPerElement * len(arg.array.elements))); m.err == nil {
			to.elements = maps.Clone(arg.array.elements)
		}
	}
}

func (m *machine) enter(f *function) number {
	caller, base := m.running, m.callBase
	m.running, m.callBase = f.name, m.inputBase
	m.depth += 1 + f.depth
	how := f.body()
	m.depth -= 1 + f.depth
	if m.callBase = base; m.err != nil { // the error is reported in the name of f
		return whole(0)
	}
	if m.running = caller; how != returning {
		return whole(0)
	}
	return m.result
}
