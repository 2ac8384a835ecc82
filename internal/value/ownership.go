package value

// Arrays and Records are frozen when made, and anything may share a frozen one.
// The first write through a variable copies the container, and marks the copy as
// owned; later writes through that variable change it in place. So there are no
// reference counts, and code that never writes never pays. Three rules keep it sound:
//
//  1. Whatever keeps a value freezes it: a container, a cell, a variable that is
//     written to. The constructors in this package do so.
//  2. All that a frozen container holds is frozen.
//  3. Anything else (an argument, a temporary, a let) only borrows. Where the owner
//     could write while a borrow lasts, the compiler pins the value, and a write
//     to a pinned container copies it.

// A header starts every Array, Record and Function.
type header struct {
	holds int32 // frozen, owned, or owned plus one for each pin
}

const (
	frozen = 0
	owned  = 1
)

// held returns the header of a value that is not frozen, and otherwise nil.
func (v Value) held() *header {
	if Kind(v.word>>kindShift)-ArrayKind > FunctionKind-ArrayKind || v.IsNumber() || (*header)(v.ptr).holds == frozen {
		return nil
	}
	return (*header)(v.ptr)
}

// IsFrozen reports whether v may be shared as it is.
func (v Value) IsFrozen() bool { return v.held() == nil }

// Freeze makes v safe to keep, and to share between goroutines.
func (v Value) Freeze() {
	if !v.IsFrozen() {
		v.freeze()
	}
}

// freeze recurses no deeper than the longest path that an assignment spells out.
func (v Value) freeze() {
	(*header)(v.ptr).holds = frozen
	switch v.Kind() {
	case ArrayKind:
		freezeAll(v.Items())
	case RecordKind:
		freezeAll(v.Record().Values())
	default:
		freezeAll(v.Function().Captures)
	}
}

func freezeAll(values []Value) {
	for _, v := range values {
		if !v.IsFrozen() {
			v.freeze()
		}
	}
}

// Pin keeps v from changing until [Value.Unpin]. A pin that is never released costs one needless copy.
func (v Value) Pin() {
	if h := v.held(); h != nil {
		if v.IsFunction() {
			v.freeze() // its captures are what is borrowed
			return
		}
		h.holds++
	}
}

// Unpin releases a [Value.Pin].
func (v Value) Unpin() {
	if h := v.held(); h != nil && h.holds > owned {
		h.holds--
	}
}

// IsOwned reports whether v is a container that may be changed in place.
func (v Value) IsOwned() bool {
	h := v.held()
	return h != nil && h.holds == owned
}

// Own returns v if it may be changed in place, and otherwise a copy that may.
// Values other than Arrays and Records are returned as they are.
func (v Value) Own(meter Meter) (Value, error) {
	switch {
	case v.IsOwned():
		return v, nil
	case v.IsArray():
		return v.array().ownedCopy(meter)
	case v.IsRecord():
		return v.Record().ownedCopy(meter)
	}
	return v, nil
}
