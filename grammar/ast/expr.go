package ast

// An Expr is an expression.
type Expr interface {
	Node
	expr()
}

// Names and literals.
type (
	// Ident is a name.
	Ident struct {
		Range
		Name string
	}

	// Null is `null`.
	Null struct{ Range }

	// Bool is `true` or `false`.
	Bool struct {
		Range
		Value bool
	}

	// Int is an integer. It is negative only in a pattern, and as -9223372036854775808.
	Int struct {
		Range
		Value int64
	}

	// Float is a finite floating-point number. It is negative only in a pattern.
	Float struct {
		Range
		Value float64
	}

	// String is a raw string, or a quoted one without interpolation. Escapes are decoded.
	String struct {
		Range
		Value string
	}

	// Template is a quoted string with interpolation.
	Template struct {
		Range
		Parts []TemplatePart
	}

	// Array is `[a, ...b]`.
	Array struct {
		Range
		Items []Expr // may hold a *Spread
	}

	// Record is `{a: 1, "b c": 2, [k]: 3, d, ...e}`.
	Record struct {
		Range
		Entries []*Entry
	}

	// Spread is `...X`, in an Array, a Record or the arguments of a Call.
	Spread struct {
		Range
		X Expr
	}

	// Func is a lambda, or the parameters and body of a FuncDecl.
	Func struct {
		Range
		Params []*Param
		Result *Type // may be nil
		Body   Expr  // a *Block, or what follows =>
	}
)

// A TemplatePart is decoded text or, where X is not nil, `${X}`.
type TemplatePart struct {
	Range
	Text string
	X    Expr
}

// An Entry is one field of a Record.
type Entry struct {
	Range
	Key      Expr // a *String for a name or plain string; nil when Value is a *Spread
	Computed bool // the key is in brackets
	Value    Expr // for the shorthand {d}, an *Ident with the range of Key
}

// A Param is `Name: Type = Default` or `...Name`.
type Param struct {
	Range
	Name    *Ident
	Type    *Type // may be nil
	Default Expr  // may be nil
	Rest    bool
}

// Operations.
type (
	// Unary is `-X`, `!X` or `not X`.
	Unary struct {
		Range
		Op Op
		X  Expr
	}

	// Binary is `X Op Y`.
	Binary struct {
		Range
		X       Expr
		Op      Op
		OpRange Range
		Y       Expr
	}

	// Call is `Fn(Args)`.
	Call struct {
		Range
		Fn   Expr
		Args []Expr // may hold a *Spread
	}

	// Field is `X.Name` or `X?.Name`. Name may be a keyword.
	Field struct {
		Range
		X        Expr
		Optional bool
		Name     *Ident
	}

	// Row is the nothing before a leading dot: `.size` is a Field whose X is a Row. Its range is empty.
	Row struct{ Range }

	// Index is `X[Key]`.
	Index struct {
		Range
		X, Key Expr
	}

	// Slice is `X[From:To]`. Either bound may be nil.
	Slice struct {
		Range
		X, From, To Expr
	}

	// Pipe is `X | Stage`. Stage is a dotted name (an *Ident, or a *Field of a dotted
	// name), a *Call of one, a path from a *Row, a *Func or a *Command.
	Pipe struct {
		Range
		X, Stage Expr
	}

	// Assign is `Target = Value`, or `Target Op= Value`. It stands only as a statement
	// or after =>. Target is an *Ident, or a path of *Field and *Index from one. In the dialect
	// of PowerShell, the path may start at a *Call.
	Assign struct {
		Range
		Target Expr
		Op     Op // NoOp for a plain =
		Value  Expr
	}
)

// Control flow.
type (
	// Block is `{ … }`. It stands only where the syntax asks for one, and after =>.
	Block struct {
		Range
		Stmts []Stmt
	}

	// If is `if Cond { … } else …`.
	If struct {
		Range
		Cond Expr
		Then *Block
		Else Expr // nil, a *Block or an *If
	}

	// Match is `match Subject { Arms }`.
	Match struct {
		Range
		Subject Expr
		Arms    []*Arm
	}

	// Try is `try { … } catch Error { … } finally { … }`. It has a Catch, a Finally or both.
	Try struct {
		Range
		Body    *Block
		Error   *Ident // may be nil
		Catch   *Block
		Finally *Block
	}

	// Return is `return X`. X may be nil.
	Return struct {
		Range
		X Expr
	}

	// Throw is `throw X`.
	Throw struct {
		Range
		X Expr
	}

	// Branch is `break Label` or `continue Label`.
	Branch struct {
		Range
		Continue bool
		Label    *Ident // may be nil
	}
)

// An Arm is `Pattern if Guard => Body`.
type Arm struct {
	Range
	Pattern Pattern
	Guard   Expr // may be nil
	Body    Expr
}

func (*Ident) expr()    {}
func (*Null) expr()     {}
func (*Bool) expr()     {}
func (*Int) expr()      {}
func (*Float) expr()    {}
func (*String) expr()   {}
func (*Template) expr() {}
func (*Array) expr()    {}
func (*Record) expr()   {}
func (*Spread) expr()   {}
func (*Func) expr()     {}
func (*Unary) expr()    {}
func (*Binary) expr()   {}
func (*Call) expr()     {}
func (*Field) expr()    {}
func (*Row) expr()      {}
func (*Index) expr()    {}
func (*Slice) expr()    {}
func (*Pipe) expr()     {}
func (*Assign) expr()   {}
func (*Block) expr()    {}
func (*If) expr()       {}
func (*Match) expr()    {}
func (*Try) expr()      {}
func (*Return) expr()   {}
func (*Throw) expr()    {}
func (*Branch) expr()   {}
func (*Command) expr()  {}
