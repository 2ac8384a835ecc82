package check

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// A Type is an upper bound: every value that an expression can have fits it. So what
// fails for the whole Type is certain to fail. Types never change once they are made.
type Type struct {
	kinds value.Kinds // none, where no value ever arrives

	item   *Type   // of an Array; nil if unknown
	fields []Field // of a Record
	closed bool    // the Record has no other fields
	fixed  bool    // a builtin declares the fields, so no test of one can mean that there are others
	opaque string  // the name of an opaque type
	fn     *function

	// tested is set once the program has asked what the value is, or what it holds.
	// It may then use the value only where that is right, so nothing is certain.
	tested bool
	size   int // how many types are inside it
}

// A Field is one that a Record may have.
type Field struct {
	Name string
	Type *Type
}

// maxTypeSize keeps each step of inference to a constant cost, however large the literals.
const maxTypeSize = 256

// Sets of one kind.
const (
	nulls     value.Kinds = 1 << value.NullKind
	bools     value.Kinds = 1 << value.BoolKind
	ints      value.Kinds = 1 << value.IntKind
	floats    value.Kinds = 1 << value.FloatKind
	texts     value.Kinds = 1 << value.StringKind
	arrays    value.Kinds = 1 << value.ArrayKind
	records   value.Kinds = 1 << value.RecordKind
	functions value.Kinds = 1 << value.FunctionKind
	opaques   value.Kinds = 1 << value.OpaqueKind
)

// detailed are the kinds of which a Type can say more.
const detailed = arrays | records | functions | opaques

var (
	never      = &Type{}
	anything   = &Type{kinds: value.AnyKind}
	nullType   = &Type{kinds: nulls}
	boolType   = &Type{kinds: bools}
	intType    = &Type{kinds: ints}
	floatType  = &Type{kinds: floats}
	stringType = &Type{kinds: texts}
)

func ofKinds(kinds value.Kinds) *Type {
	for _, t := range [...]*Type{anything, intType, stringType, boolType, floatType, nullType, never} {
		if t.kinds == kinds {
			return t
		}
	}
	return &Type{kinds: kinds}
}

func arrayOf(item *Type) *Type { return (&Type{kinds: arrays, item: item}).bounded() }

func recordOf(fields []Field, closed bool) *Type {
	return (&Type{kinds: records, fields: fields, closed: closed}).bounded()
}

// bounded finishes a new type, forgetting what is inside it if that is too much.
func (t *Type) bounded() *Type {
	t.size = 0
	if t.item != nil {
		t.size = t.item.size + 1
	}
	if t.fn != nil {
		t.size += t.fn.result.size + 1
	}
	for _, field := range t.fields {
		t.size += field.Type.size + 1
	}
	if t.size > maxTypeSize {
		return ofKinds(t.kinds)
	}
	return t
}

// may reports whether a value of the type can have one of the kinds.
func (t *Type) may(kinds value.Kinds) bool { return t.kinds&kinds != 0 }

// cannot reports whether it is certain that the value has none of the kinds.
func (t *Type) cannot(kinds value.Kinds) bool { return t.kinds != 0 && !t.tested && !t.may(kinds) }

// is reports whether there is a value, and it has one of the kinds.
func (t *Type) is(kinds value.Kinds) bool { return t.kinds != 0 && t.kinds&^kinds == 0 }

// only narrows the type to the kinds.
func (t *Type) only(kinds value.Kinds) *Type {
	kinds &= t.kinds
	if kinds == t.kinds {
		return t
	}
	if kinds&detailed == 0 {
		return ofKinds(kinds).testedIf(t.tested)
	}
	narrow := *t
	narrow.kinds = kinds
	return &narrow
}

func (t *Type) testedIf(tested bool) *Type {
	if !tested || t.tested || t == anything {
		return t
	}
	marked := *t
	marked.tested = true
	return &marked
}

// items gives the type of an Array's items.
func (t *Type) items() *Type {
	switch {
	case !t.may(arrays):
		return never
	case t.item == nil:
		return anything
	}
	return t.item.testedIf(t.tested)
}

// field gives the type of a Record's field, which is never if it has no such field.
func (t *Type) field(name string) *Type {
	if !t.may(records) {
		return never
	}
	if i := indexOf(t.fields, name); i >= 0 {
		return t.fields[i].Type.testedIf(t.tested)
	}
	if t.closed {
		return never
	}
	return anything
}

// lacks reports whether the type is of Records that cannot have the field.
func (t *Type) lacks(name string) bool {
	return t.may(records) && t.closed && indexOf(t.fields, name) < 0
}

func indexOf(fields []Field, name string) int {
	return slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
}

// union gives a type that both a and b fit.
func union(a, b *Type) *Type {
	switch {
	case a == b, b.kinds == 0, a == anything:
		return a
	case a.kinds == 0, b == anything:
		return b
	}
	if kinds := a.kinds | b.kinds; kinds&detailed == 0 {
		return ofKinds(kinds).testedIf(a.tested || b.tested)
	}
	u := &Type{kinds: a.kinds | b.kinds, tested: a.tested || b.tested}
	if u.may(arrays) {
		u.item = union(a.items(), b.items())
	}
	if u.may(records) {
		u.fields, u.closed = unionOfFields(a, b), (a.closed || !a.may(records)) && (b.closed || !b.may(records))
		u.fixed = (a.fixed || !a.may(records)) && (b.fixed || !b.may(records))
	}
	switch {
	case !b.may(functions | opaques):
		u.fn, u.opaque = a.fn, a.opaque
	case !a.may(functions | opaques):
		u.fn, u.opaque = b.fn, b.opaque
	}
	return u.bounded()
}

func unionOfFields(a, b *Type) []Field {
	var fields []Field
	for _, f := range a.Fields() {
		fields = append(fields, Field{f.Name, union(f.Type, b.field(f.Name))})
	}
	for _, f := range b.Fields() {
		if indexOf(a.Fields(), f.Name) < 0 {
			fields = append(fields, Field{f.Name, union(f.Type, a.field(f.Name))})
		}
	}
	return fields
}

// Fields lists the fields that are known, if the value may be a Record. Do not change the result.
func (t *Type) Fields() []Field {
	if !t.may(records) {
		return nil
	}
	return t.fields
}

// Item gives the type of the items, if the value may be an Array, and else nil.
func (t *Type) Item() *Type {
	if !t.may(arrays) {
		return nil
	}
	return t.items()
}

// String spells the type as signatures do, such as "Array<{name: String}> | Null".
func (t *Type) String() string {
	if t.kinds == 0 {
		return "Never"
	}
	if t.kinds|nulls == value.AnyKind {
		return "Any"
	}
	var choices []string
	for _, kinds := range [...]value.Kinds{bools | value.Numbers | texts, arrays, records, functions, opaques, nulls} {
		if t.may(kinds) {
			choices = append(choices, t.spell(t.kinds&kinds))
		}
	}
	return strings.Join(choices, " | ")
}

func (t *Type) spell(kinds value.Kinds) string {
	switch {
	case kinds == arrays && t.items().kinds != 0 && t.items().kinds != value.AnyKind:
		return "Array<" + t.item.String() + ">"
	case kinds == records && (t.closed || len(t.fields) > 0):
		var fields []string
		for _, field := range t.fields {
			fields = append(fields, value.Key(field.Name)+": "+field.Type.String())
		}
		if !t.closed {
			fields = append(fields, "...")
		}
		return "{" + strings.Join(fields, ", ") + "}"
	case kinds == functions && t.fn != nil:
		return t.fn.String()
	case kinds == opaques && t.opaque != "":
		return t.opaque
	}
	return kinds.String()
}

// brief spells the type for a message, where a long one would hide the point.
func (t *Type) brief() string {
	const longest = 40
	if text := t.String(); len(text) <= longest {
		return text
	}
	if t.is(arrays) {
		return "Array<" + t.items().kinds.String() + ">"
	}
	return t.kinds.String()
}
