package ast

// A Pattern takes a value apart. Beside the types below, an *Ident binds a name
// (or nothing, if it is _), and *Null, *Bool, *Int, *Float and *String match themselves.
type Pattern interface {
	Node
	pattern()
}

type (
	// ArrayPattern is `[first, ...rest]`. At most one item, anywhere, is a *RestPattern.
	ArrayPattern struct {
		Range
		Items []Pattern
	}

	// RecordPattern is `{name, size: 0, ...others}`. Fields that it does not name are allowed.
	RecordPattern struct {
		Range
		Fields []*FieldPattern
		Rest   *RestPattern // may be nil
	}

	// RestPattern is `...Name`, or a bare `...`.
	RestPattern struct {
		Range
		Name *Ident // may be nil
	}

	// OrPattern is `a | b`.
	OrPattern struct {
		Range
		Choices []Pattern
	}
)

// A FieldPattern is `Key: Value`. For the shorthand {name}, Value is an *Ident with the range of Key.
type FieldPattern struct {
	Range
	Key   *String
	Value Pattern
}

func (*Ident) pattern()         {}
func (*Null) pattern()          {}
func (*Bool) pattern()          {}
func (*Int) pattern()           {}
func (*Float) pattern()         {}
func (*String) pattern()        {}
func (*ArrayPattern) pattern()  {}
func (*RecordPattern) pattern() {}
func (*RestPattern) pattern()   {}
func (*OrPattern) pattern()     {}
