// Package awkparse reads the language of POSIX awk, with gawk's common extensions.
package awkparse

import "github.com/ish-lang/ish/internal/diag"

// A Program is a whole source.
type Program struct {
	Rules     []*Rule
	Functions []*Function
	Warnings  []*diag.Error
}

// A Rule is a pattern and its action.
type Rule struct {
	diag.Range
	Special        string // BEGIN, END, BEGINFILE or ENDFILE; empty in a rule for records
	Pattern, Until Expr   // either may be nil
	Action         Stmt
}

// A Function is one that the program defines.
type Function struct {
	diag.Range
	Name   string
	Params []string
	Body   Stmt
}

// An Expr is an expression.
type Expr interface{ Span() diag.Range }

// The expressions.
type (
	// Number is a numeric literal.
	Number struct {
		diag.Range
		Value float64
	}

	// String is a literal, with its escapes decoded.
	String struct {
		diag.Range
		Value string
	}

	// Regex is what stands between slashes.
	Regex struct {
		diag.Range
		Text string
	}

	// Variable is a name.
	Variable struct {
		diag.Range
		Name string
	}

	// Field is `$Index`.
	Field struct {
		diag.Range
		Index Expr
	}

	// Element is `Array[Keys]`. Array is a *Variable or another *Element.
	Element struct {
		diag.Range
		Array Expr
		Keys  []Expr
	}

	// In is `(Keys) in Array`.
	In Element

	// Group is `(Items)`. Only the arguments of print have more than one.
	Group struct {
		diag.Range
		Items []Expr
	}

	// Unary is `Op X`, for !, - and +.
	Unary struct {
		diag.Range
		Op string
		X  Expr
	}

	// Binary is `X Op Y`.
	Binary struct {
		diag.Range
		Op   string
		X, Y Expr
	}

	// Concat is two or more expressions side by side.
	Concat struct {
		diag.Range
		Parts []Expr
	}

	// Choice is `Cond ? Then : Else`.
	Choice struct {
		diag.Range
		Cond, Then, Else Expr
	}

	// Assign is `Target Op= Value`. Increments add or subtract 1.
	Assign struct {
		diag.Range
		Op            string // empty for a plain =
		Target, Value Expr
		Postfix       bool // its value is the number that Target had before
	}

	// Call calls a builtin or a Function.
	Call struct {
		diag.Range
		Name string
		Args []Expr
	}

	// Getline is `Command | getline Target < File`. Each part may be nil.
	Getline struct {
		diag.Range
		Command, Target, File Expr
	}
)

// A Stmt is a statement, or an Expr that stands as one.
type Stmt interface{ Span() diag.Range }

// The statements.
type (
	// Block is `{ Stmts }`.
	Block struct {
		diag.Range
		Stmts []Stmt
	}

	// Print is `print Args Redirect To`, or printf.
	Print struct {
		diag.Range
		Formatted bool
		Args      []Expr
		Redirect  string // empty, >, >> or |
		To        Expr
	}

	// If may have no Else.
	If struct {
		diag.Range
		Cond       Expr
		Then, Else Stmt
	}

	// Loop is for, while or do. All but Body may be nil.
	Loop struct {
		diag.Range
		Init, Post Stmt
		Cond       Expr
		BodyFirst  bool
		Body       Stmt
	}

	// ForIn is `for (Key in Array) Body`.
	ForIn struct {
		diag.Range
		Key   *Variable
		Array Expr
		Body  Stmt
	}

	// Switch is gawk's.
	Switch struct {
		diag.Range
		Subject Expr
		Cases   []Case
	}

	// Delete removes an *Element, or all that a *Variable holds.
	Delete struct {
		diag.Range
		Target Expr
	}

	// Jump is break, continue, next, nextfile, exit or return. Value may be nil.
	Jump struct {
		diag.Range
		Word  string
		Value Expr
	}
)

// A Case is one label of a Switch, and what follows it. The default has no Value.
type Case struct {
	Value Expr
	Body  *Block
}

// IsPlace reports whether an expression can be assigned to.
func IsPlace(x Expr) bool {
	switch x.(type) {
	case *Variable, *Field, *Element:
		return true
	}
	return false
}
