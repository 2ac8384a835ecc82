package value

import (
	"cmp"
	"math"
	"strings"
	"unsafe"

	"github.com/ish-lang/ish/internal/diag"
)

// MaxDepth is how deeply data may nest and still be ordered, printed, encoded or decoded.
const MaxDepth = 10_000

// TooDeep makes the error for data nested past [MaxDepth].
func TooDeep() *diag.Error {
	return diag.New(diag.BadValue, "the value is nested more than %d deep", MaxDepth)
}

// Equal is ==. An Int equals the same Float, and the order of a Record's keys does not matter.
func Equal(a, b Value) bool {
	if a.IsString() {
		return b.IsString() && a.Str() == b.Str()
	}
	var e equality
	for e.equal(a, b, 0) {
		if len(e.postponed) == 0 {
			return true
		}
		last := len(e.postponed) - 1
		a, b, e.postponed = e.postponed[last][0], e.postponed[last][1], e.postponed[:last]
	}
	return false
}

type equality struct {
	postponed [][2]Value // what lies too deep to recurse into, so that == never fails
	steps     int
	// Shared parts can make a small value very long to walk, so costly pairs are compared only once.
	settled map[[2]unsafe.Pointer]bool
}

const costlySteps = 1024

func (e *equality) equal(a, b Value, depth int) bool {
	e.steps++
	switch {
	case a.ptr == b.ptr && a.word == b.word:
		return true
	case a.IsNumber():
		return b.IsNumber() && compareNumbers(a, b) == 0
	case a.Kind() != b.Kind():
		return false
	}
	switch a.Kind() {
	case StringKind:
		return a.Str() == b.Str()
	case ArrayKind, RecordKind:
		return e.equalContainers(a, b, depth+1)
	case FunctionKind:
		f, g := a.Function(), b.Function()
		return f.Code == g.Code && len(f.Captures) == 0
	default:
		return false
	}
}

func (e *equality) equalContainers(a, b Value, depth int) (same bool) {
	pair, before := [2]unsafe.Pointer{a.ptr, b.ptr}, e.steps
	switch {
	case e.settled != nil && e.settled[pair]:
		return true
	case depth > MaxDepth:
		e.postponed = append(e.postponed, [2]Value{a, b})
		return true
	case a.IsArray():
		same = e.equalItems(a.Items(), b.Items(), depth)
	default:
		same = e.equalRecords(a.Record(), b.Record(), depth)
	}
	if same && e.steps-before > costlySteps {
		if e.settled == nil {
			e.settled = map[[2]unsafe.Pointer]bool{}
		}
		e.settled[pair] = true
	}
	return same
}

func (e *equality) equalItems(a, b []Value, depth int) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if !e.equal(a[i], b[i], depth) {
			return false
		}
	}
	return true
}

func (e *equality) equalRecords(a, b *Record, depth int) bool {
	if a.shape == b.shape || a.Len() != b.Len() {
		return e.equalItems(a.Values(), b.Values(), depth)
	}
	for slot, key := range a.shape.keys {
		if other, ok := b.Get(key); !ok || !e.equal(*a.at(slot), other, depth) {
			return false
		}
	}
	return true
}

// Compare orders two numbers, two Strings (by bytes), two Bools, or two Arrays (item by item).
func Compare(a, b Value) (int, error) { return compare(a, b, 0) }

func compare(a, b Value, depth int) (int, error) {
	switch {
	case a.IsNumber() && b.IsNumber():
		return compareNumbers(a, b), nil
	case a.IsString() && b.IsString():
		return strings.Compare(a.Str(), b.Str()), nil
	case a.is(BoolKind) && b.is(BoolKind):
		return cmp.Compare(a.word, b.word), nil
	case !a.IsArray() || !b.IsArray():
		return 0, withOperandHint(diag.New(diag.BadArg, "cannot order %s and %s", Describe(a), Describe(b)), a, b)
	case depth == MaxDepth:
		return 0, TooDeep()
	case depth%8 == 7 && Equal(a, b): // which is quick on shared parts
		return 0, nil
	}
	xs, ys := a.Items(), b.Items()
	for i := range min(len(xs), len(ys)) {
		if order, err := compare(xs[i], ys[i], depth+1); order != 0 || err != nil {
			return order, err
		}
	}
	return cmp.Compare(len(xs), len(ys)), nil
}

// compareNumbers is exact even where an Int has no Float of the same value.
func compareNumbers(a, b Value) int {
	switch {
	case a.IsInt() && b.IsInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.Number() != b.Number() || a.IsFloat() && b.IsFloat():
		return cmp.Compare(a.Number(), b.Number())
	case a.IsFloat():
		return -compareNumbers(b, a)
	case b.Float() >= math.MaxInt64:
		return -1
	}
	return cmp.Compare(a.Int(), int64(b.Float()))
}

// Contains is `item in whole`: an element of an Array, a key of a Record or a part of a String.
func Contains(whole, item Value) (bool, error) {
	switch {
	case whole.IsArray():
		for _, element := range whole.Items() {
			if Equal(item, element) {
				return true, nil
			}
		}
		return false, nil
	case whole.IsRecord() && item.IsString():
		_, ok := whole.Record().Get(item.Str())
		return ok, nil
	case whole.IsString() && item.IsString():
		return strings.Contains(whole.Str(), item.Str()), nil
	}
	return false, diag.New(diag.BadArg, "cannot look for %s in %s", Describe(item), Describe(whole))
}
