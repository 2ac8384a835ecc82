package value

import "strings"

// A Kind is a sort of value.
type Kind uint8

// The kinds. Programs never see those after OpaqueKind.
const (
	NullKind Kind = iota
	BoolKind
	IntKind
	FloatKind
	StringKind
	ArrayKind
	RecordKind
	FunctionKind
	OpaqueKind

	StreamKind // an Array whose items have yet to be made
	TextKind   // a String whose bytes have yet to be made
	CellKind
	UnsetKind
)

var kindNames = [...]string{
	"Null", "Bool", "Int", "Float", "String", "Array", "Record", "Function", "Opaque",
	"Array", "String", "Cell", "Unset",
}

func (k Kind) String() string { return kindNames[k] }

// Kinds is a set of kinds.
type Kinds uint16

// Sets with names of their own.
const (
	Numbers Kinds = 1<<IntKind | 1<<FloatKind
	AnyKind Kinds = 1<<StreamKind - 1
	Lazy    Kinds = 1<<StreamKind | 1<<TextKind
)

// Has reports whether k is in the set.
func (s Kinds) Has(k Kind) bool { return s&(1<<k) != 0 }

// TypeNames lists the names that [KindsNamed] knows.
func TypeNames() []string { return append([]string{"Any", "Number"}, kindNames[:OpaqueKind]...) }

// KindsNamed gives the kinds that a type name such as Int, Number or Any stands for.
func KindsNamed(name string) (Kinds, bool) {
	switch name {
	case "Any":
		return AnyKind, true
	case "Number":
		return Numbers, true
	}
	for kind := range OpaqueKind {
		if kind.String() == name {
			return 1 << kind, true
		}
	}
	return 0, false
}

// String spells the set as a type, such as "Int | Null".
func (s Kinds) String() string {
	if s&AnyKind == AnyKind {
		return "Any"
	}
	var names []string
	for kind := BoolKind; kind <= OpaqueKind; kind++ {
		switch {
		case s&Numbers == Numbers && Numbers.Has(kind):
			if kind == IntKind {
				names = append(names, "Number")
			}
		case s.Has(kind):
			names = append(names, kind.String())
		}
	}
	if s.Has(NullKind) {
		names = append(names, NullKind.String())
	}
	return strings.Join(names, " | ")
}

// TypeName is the name of v's type as a program sees it.
func (v Value) TypeName() string {
	if v.is(OpaqueKind) {
		return v.Opaque().TypeName()
	}
	return v.Kind().String()
}
