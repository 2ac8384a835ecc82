package awk

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// An array maps subscripts to values. As in gawk, it keeps integers apart unless its first subscript was not one.
type array struct {
	self value.Value
	size int

	run     []value.Value // of the integers from first on, and unset where one was deleted
	first   int
	numbers map[int]*value.Value // of the other integers

	texts    map[string]*entry
	added    int // how many texts ever were
	onlyText bool
}

type entry struct {
	value value.Value
	rank  int // in the order of adding
}

// A key is a subscript, as one array files it.
type key struct {
	text     string
	number   int
	isNumber bool
}

func newArray() *array {
	a := new(array)
	a.self = value.OpaqueValue(a)
	return a
}

func (*array) TypeName() string { return "AwkArray" }
func (a *array) String() string { return fmt.Sprintf("awk array of %d", a.size) }

func asArray(v value.Value) *array {
	if v.Kind() != value.OpaqueKind {
		return nil
	}
	a, _ := v.Opaque().(*array)
	return a
}

func (p *process) array(v value.Value) *array {
	a := asArray(v)
	if a == nil {
		p.failf(diag.BadArg, "attempt to use a scalar as an array")
		return newArray()
	}
	return a
}

func (p *process) keyOf(a *array, v value.Value) key {
	if a.onlyText && a.size > 0 {
		return key{text: p.text(v)}
	}
	if v.IsNumber() {
		if n := v.Number(); math.Abs(n) <= math.MaxInt32 && n == float64(int(n)) {
			return key{number: int(n), isNumber: true}
		}
	}
	text := p.text(v)
	if digits := strings.TrimPrefix(text, "-"); text == "0" || digits != "" && digits[0] != '0' && isShortInteger(digits) {
		if n, err := strconv.Atoi(text); err == nil && max(n, -n) <= math.MaxInt32 {
			return key{number: n, isNumber: true}
		}
	}
	return key{text: text}
}

func isShortInteger(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 || i == len("2147483647") {
			return false
		}
	}
	return true
}

func (a *array) inRun(k key) bool { return k.isNumber && uint(k.number-a.first) < uint(len(a.run)) }

// find gives where an element is kept, or nil. That is good until the array next changes.
func (a *array) find(k key) *value.Value {
	switch {
	case a.inRun(k):
		if place := &a.run[k.number-a.first]; !place.IsUnset() {
			return place
		}
	case k.isNumber:
		return a.numbers[k.number]
	default:
		if e := a.texts[k.text]; e != nil {
			return &e.value
		}
	}
	return nil
}

func (a *array) get(k key) (v value.Value, found bool) {
	if place := a.find(k); place != nil {
		return *place, true
	}
	return value.Null(), false
}

// entrySize is roughly what a new element takes.
const entrySize = 64

// slot is find, but adds an element that is missing.
func (p *process) slot(a *array, subscript value.Value) *value.Value {
	k := p.keyOf(a, subscript)
	if place := a.find(k); place != nil {
		return place
	}
	if a.size == 0 {
		a.onlyText, a.first, a.run, a.added = !k.isNumber, k.number, a.run[:0], 0
	}
	switch {
	case a.inRun(k):
		a.run[k.number-a.first] = value.Null()
	case k.isNumber && k.number == a.first+len(a.run):
		if len(a.run) == cap(a.run) && !p.reserve(2*value.Size*len(a.run)) {
			return new(value.Value)
		}
		a.run = append(a.run, value.Null())
	case !p.reserve(entrySize + len(k.text)):
		return new(value.Value)
	case k.isNumber:
		if a.numbers == nil {
			a.numbers = map[int]*value.Value{}
		}
		a.numbers[k.number] = new(value.Value)
	default:
		if a.added++; a.texts == nil {
			a.texts = map[string]*entry{}
		}
		a.texts[strings.Clone(k.text)] = &entry{rank: a.added} // a field would keep its whole record alive
	}
	a.size++
	return a.find(k)
}

func (a *array) delete(k key) {
	switch {
	case a.find(k) == nil:
		return
	case a.inRun(k):
		a.run[k.number-a.first] = value.Unset()
		for len(a.run) > 0 && a.run[0].IsUnset() { // so that a queue stays short
			a.run, a.first = a.run[1:], a.first+1
		}
	case k.isNumber:
		delete(a.numbers, k.number)
	default:
		delete(a.texts, k.text)
	}
	a.size--
}

// fill makes the values the only elements, numbered from 1. It keeps the slice.
func (a *array) fill(values []value.Value) {
	*a = array{self: a.self, size: len(values), run: values, first: 1}
}

// emptied clears an array, and gives the room that it had for a new run.
func (a *array) emptied() []value.Value {
	clear(a.run)
	a.fill(a.run[:0])
	return a.run
}

func arrayMembers() []*builtin.Decl {
	const made = "let a = awk.array()\n"
	const filled = made + "awk.set(a, \"k\", 2.0)\n"
	element := func(use func(p *process, place *value.Value, args []value.Value)) method {
		return func(p *process, args []value.Value) value.Value {
			place := p.slot(p.array(args[0]), args[1])
			use(p, place, args)
			return *place
		}
	}
	return []*builtin.Decl{
		pure("array() -> AwkArray", func(*process, []value.Value) value.Value { return newArray().self },
			"Makes an empty array, which whatever holds it shares.", "awk.length(awk.array())  #=> 0.0"),
		hot("get(array: Any, key: Any) -> Any", func(p *process, args []value.Value) value.Value { return *p.slot(p.array(args[0]), args[1]) },
			"Gives an element, and adds it if it is missing.", filled+`awk.get(a, "k")  #=> 2.0`),
		hot("set(array: Any, key: Any, new: Any) -> Any", element(func(p *process, place *value.Value, args []value.Value) {
			p.scalar(*place)
			*place = p.scalar(args[2])
		}), "Sets an element, and gives the value.", made+`awk.set(a, "k", 2.0)  #=> 2.0`),
		hot("add(array: Any, key: Any, amount: Any) -> Float", element(func(p *process, place *value.Value, args []value.Value) {
			*place = value.Float(p.number(*place) + p.number(args[2]))
		}), "Adds to an element, and gives the sum.", filled+`awk.add(a, "k", 1.0)  #=> 3.0`),
		pure("subarray(array: Any, key: Any) -> Any", element(func(_ *process, place *value.Value, _ []value.Value) {
			if place.IsNull() {
				*place = newArray().self
			}
		}), "Gives an element, and makes it an array if it has no value.", made+`awk.isarray(awk.subarray(a, "k"))  #=> 1.0`),
		hot("has(array: Any, key: Any) -> Bool", func(p *process, args []value.Value) value.Value {
			a := p.array(args[0])
			return value.Bool(a.find(p.keyOf(a, args[1])) != nil)
		}, "Reports whether an array has an element.", filled+`awk.has(a, "k")  #=> true`),
		hot("delete(array: Any, key: Any) -> Null", func(p *process, args []value.Value) value.Value {
			a := p.array(args[0])
			a.delete(p.keyOf(a, args[1]))
			return value.Null()
		}, "Removes an element.", filled+`awk.delete(a, "k")`),
		pure("clear(array: Any) -> Null", func(p *process, args []value.Value) value.Value {
			p.array(args[0]).fill(nil)
			return value.Null()
		}, "Removes every element.", filled+"awk.clear(a)"),
		hot("key(...parts: Any) -> String", func(p *process, args []value.Value) value.Value {
			return value.String(p.finish(p.appendJoined(p.scratch[:0], args, p.subsep, p.convfmt)))
		}, "Joins subscripts with SUBSEP.", `len(awk.key("a", "b"))  #=> 3`),
		pure("isarray(x: Any) -> Float", func(_ *process, args []value.Value) value.Value { return oneIf(asArray(args[0]) != nil) },
			"Gives 1 for an array, and otherwise 0.", `awk.isarray("a")  #=> 0.0`),
	}
}
