package builtin

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// A Type is a type in a signature:
//
//	Null Bool Int Float Number String Array Record Function Any
//	T                     any type, and the same one throughout the signature
//	Array<String>         an Array of those
//	Stream<T>             an Array that may be made or read one item at a time
//	Text                  a String that may be made or read piece by piece
//	{a: Int, b?: String}  a Record with no other fields; end with ", ..." to allow others
//	"asc"                 just that String
//	fn(T, T) -> Bool      a Function; put a result with | in parentheses
//	Job                   any other name is an opaque type
//	Int | Null            either
//
// Arguments are checked against all of this, except the items of a Stream and the
// parameters and result of a Function.
type Type struct {
	Kinds value.Kinds // every kind that a value of the type can have
	Text  string      // as it was written

	Choices  []*Type // of a union; the fields below are then empty
	Variable string
	Item     *Type   // of an Array or a Stream, if given
	Fields   []Param // of a Record, if given
	Open     bool    // the Record may have other fields
	Literal  *string
	Params   []*Type // of a Function, if Result is not nil
	Result   *Type
	Opaque   string

	detailed bool // a value of the right kind may still not fit
}

func (t *Type) String() string { return t.Text }

// NamesFunction reports whether the type allows a Function by name, and not just as it allows anything.
func (t *Type) NamesFunction() bool {
	return t.Kinds == 1<<value.FunctionKind || slices.ContainsFunc(t.Choices, (*Type).NamesFunction)
}

// Plain spells the type for a message. No program ever holds a Stream or Text, so it speaks of what they become.
func (t *Type) Plain() string {
	switch {
	case t.Choices != nil:
		var choices []string
		for _, choice := range t.Choices {
			if plain := choice.Plain(); !slices.Contains(choices, plain) {
				choices = append(choices, plain)
			}
		}
		return strings.Join(choices, " | ")
	case t.Item != nil && t.Item.Kinds&value.AnyKind != value.AnyKind:
		return "Array<" + t.Item.Plain() + ">"
	case t.Literal != nil, t.Opaque != "", t.Fields != nil:
		return t.Text
	}
	return t.Kinds.String()
}
