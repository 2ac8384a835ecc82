// Package ast is the syntax tree of ish.
//
// The parser and the transpilers build it; the compiler and the formatter read
// it. Parentheses leave no node: the shape of the tree says what they said.
package ast

import "github.com/ish-lang/ish/internal/diag"

// A Range is a span of bytes in the source.
type Range = diag.Range

// A Source is a named text.
type Source = diag.Source

// A Node is any part of the tree.
type Node interface{ Span() Range }

// A File is one parsed source.
type File struct {
	Range
	Source   *Source
	Dialect  *Dialect // nil in plain ish
	Body     *Block
	Comments []Comment // all of them in source order, a #! line included
}

// A Comment runs to the end of its line. Text includes the # or // but not the line end.
type Comment struct {
	Range
	Text string
}

// Dialect is the line `dialect "bash"` that may open a file.
type Dialect struct {
	Range
	Name string
}

// A Type is a written type: one name, or several joined by |.
type Type struct {
	Range
	Names []*Ident
}
