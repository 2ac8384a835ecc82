package ast

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

type (
	// ExprStmt is an expression that stands alone.
	ExprStmt struct {
		Range
		X Expr
	}

	// Let is `pub let mut Pattern: Type = Value`.
	Let struct {
		Range
		Pub, Mut bool
		Pattern  Pattern
		Type     *Type // may be nil
		Value    Expr
	}

	// FuncDecl is `pub fn Name(…) { … }`.
	FuncDecl struct {
		Range
		Pub  bool
		Name *Ident
		Func *Func
	}

	// For is `Label: for Pattern in Items { … }`.
	For struct {
		Range
		Label   *Ident // may be nil
		Pattern Pattern
		Items   Expr
		Body    *Block
	}

	// While is `Label: while Cond { … }`.
	While struct {
		Range
		Label *Ident // may be nil
		Cond  Expr
		Body  *Block
	}

	// Remark is a comment, or if Text is empty a blank line, in a tree that a program built.
	// It does nothing. The parser makes none: it puts comments in the File.
	Remark struct {
		Range
		Text     string // with its #
		Trailing bool   // it ends the line of the statement before it
	}

	// Import is `import "Path"`, `import "Path" as Alias` or `import {Names} from "Path"`.
	Import struct {
		Range
		Path      string
		PathRange Range
		Alias     *Ident        // may be nil
		Names     []*ImportName // nil unless the third form is used
	}
)

// ImportName is `Name` or `Name as Alias`.
type ImportName struct {
	Range
	Name  *Ident
	Alias *Ident // may be nil
}

func (*ExprStmt) stmt() {}
func (*Let) stmt()      {}
func (*FuncDecl) stmt() {}
func (*For) stmt()      {}
func (*While) stmt()    {}
func (*Remark) stmt()   {}
func (*Import) stmt()   {}

// Last returns the statement that gives the block its value: the last that is no Remark, or nil.
func (b *Block) Last() Stmt {
	for i := len(b.Stmts) - 1; i >= 0; i-- {
		if _, remark := b.Stmts[i].(*Remark); !remark {
			return b.Stmts[i]
		}
	}
	return nil
}
