package vm

import (
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// rangeStart turns the arguments of range into the next number, how many are left, and the step.
func (t *thread) rangeStart(decl *builtin.Decl, r []value.Value, count int) error {
	for i := count; i < 3; i++ {
		r[i] = value.Null()
	}
	from, to, step := r[0], r[1], r[2]
	if to.IsNull() {
		from, to = value.Int(0), from
	}
	if step.IsNull() {
		step = value.Int(1)
	}
	if !from.IsInt() || !to.IsInt() || !step.IsInt() || step.Int() == 0 {
		if _, err := t.callBuiltin(decl, r, count); err != nil {
			return err // in the builtin's own words
		}
		return diag.New(diag.BadArg, "range takes Ints, and a step that is not 0")
	}
	// Unsigned, since the distance between two Ints need not fit one.
	var left uint64
	switch a, b, stride := from.Int(), to.Int(), step.Int(); {
	case stride > 0 && a < b:
		left = (uint64(b-a)-1)/uint64(stride) + 1
	case stride < 0 && a > b:
		left = (uint64(a-b)-1)/uint64(-stride) + 1
	}
	r[0], r[1], r[2] = from, value.Int(int64(left)), step
	return nil
}

// iterStart leaves what to go through in r[0], and in r[1] how far it has got.
// For a Stream, that is where its iterator is among the holds.
func (t *thread) iterStart(r []value.Value) error {
	var iterator *value.Iterator
	r[1] = value.Int(0)
	switch r[0].Kind() {
	case value.ArrayKind, value.StringKind:
	case value.RecordKind:
		r[0] = value.Strings(r[0].Record().Keys())
	case value.StreamKind:
		iterator, r[1] = r[0].Iterate(), value.Int(len(t.holds))
	default:
		err := diag.New(diag.BadArg, "cannot loop over %s", value.Describe(r[0]))
		if r[0].IsInt() {
			return err.WithHint("to count, write for i in range(n)")
		}
		return err
	}
	t.hold(r[0], iterator)
	return nil
}

// iterNext goes through Strings and Streams; Arrays never come here.
func (t *thread) iterNext(in *op.Instruction, r []value.Value) (bool, error) {
	items, position := r[in.A], int(r[in.A+1].Int())
	if items.IsString() {
		rest := items.Str()[position:]
		_, size := utf8.DecodeRuneInString(rest)
		r[in.B], r[in.A+1] = value.String(rest[:size]), value.Int(position+size)
		return size > 0, nil
	}
	item, more, err := t.holds[position].iterator.Next()
	t.registers()[in.B] = item
	return more, err
}
