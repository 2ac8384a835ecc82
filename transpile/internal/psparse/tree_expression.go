package psparse

// An Expr is an expression, or an argument of a command.
type Expr interface {
	Stmt
	expr()
}

// A Quoting is how a string was written.
type Quoting uint8

// The ways to write a string.
const (
	Bare   Quoting = iota // an argument, a key or a member's name that does not start with a quote
	Quoted                // '…' or "…"
	Here                  // @'…'@ or @"…"@
)

// A Decimal is a number with the suffix d, as plain digits with its scale kept: "-1.50".
type Decimal string

// The expressions. A field that may be nil says so.
type (
	// A Number has its sign, suffix and multiplier applied. Value is an int (Int32), int64,
	// float64, Decimal, int8, uint8, int16, uint16, uint32, uint64 or *big.Int.
	Number struct {
		Span
		Value any
		Text  string // as written, which is how a program gets it
	}
	// A String has nothing to expand. Its escapes are resolved.
	String struct {
		Span
		Value   string
		Quoting Quoting
	}
	// An Expandable has parts that are each a String, a Variable or a SubExpr.
	Expandable struct {
		Span
		Parts   []Expr
		Quoting Quoting
	}
	// A Variable is $Scope:Name, or @Name if Splat. Scope, which may be a drive, is in lower case or empty.
	// $true, $false, $null, $_, $? and $$ are variables.
	Variable struct {
		Span
		Scope, Name string
		Splat       bool
	}
	// A Parameter is the argument -Name, or -Name:Value. The argument `--` is a bare String.
	Parameter struct {
		Span
		Name  string
		Value Expr // or nil
	}
	// A Verbatim is the argument --% with the Text that follows it.
	Verbatim struct {
		Span
		Text string
	}
	// An Array is a, b or the unary form ,a.
	Array struct {
		Span
		Items []Expr
	}
	// A Hash is @{ … }.
	Hash struct {
		Span
		Entries []Entry
	}
	// A Paren is ( … ).
	Paren struct {
		Span
		Body Stmt
	}
	// A SubExpr is $( … ), or @( … ) if AsArray.
	SubExpr struct {
		Span
		Body    *Block
		AsArray bool
	}
	// A ScriptBlock is { … }, whose Span has the braces, or the body of a file or
	// function. Statements outside named blocks are in End, or in Process for a
	// filter. A block that is absent is nil.
	ScriptBlock struct {
		Span
		Attributes                               []*Attribute // before param
		Params                                   []*Param
		HasParams, HasNamedBlocks                bool
		DynamicParam, Begin, Process, End, Clean *Block
	}
	// A TypeLiteral is [Type] as a value.
	TypeLiteral struct {
		Span
		Type *TypeName
	}
	// A Cast is [Type]Operand.
	Cast struct {
		Span
		Type    *TypeName
		Operand Expr
	}
	// An Attributed is [Attribute(…)]Operand.
	Attributed struct {
		Span
		Attribute *Attribute
		Operand   Expr
	}
	// A Unary has an Op of + - ++ -- not bnot split or join. ! is not; -isplit and -csplit are split.
	Unary struct {
		Span
		Op      string
		Operand Expr
		Postfix bool
	}
	// A Binary has an Op of + - * / % .. ??, or a name without its dash: "and", "f",
	// "cmatch". The prefix i is dropped, so -ieq is "eq".
	Binary struct {
		Span
		Op          string
		Left, Right Expr
	}
	// A Ternary is Cond ? Then : Else.
	Ternary struct {
		Span
		Cond, Then, Else Expr
	}
	// A Member is Target.Name, Target::Name if Static, or Target?.Name if Optional.
	// A plain name is a bare String.
	Member struct {
		Span
		Target, Name     Expr
		Static, Optional bool
	}
	// A Call is Method[TypeArgs](Args). In .Where{ … } the block is the one argument.
	Call struct {
		Span
		Method   *Member
		TypeArgs []*TypeName
		Args     []Expr
	}
	// An Index is Target[Key], or Target?[Key] if Optional.
	Index struct {
		Span
		Target, Key Expr
		Optional    bool
	}
)

// An Entry is Key = Value in a Hash.
type Entry struct {
	Span
	Key   Expr
	Value Stmt
}

func (*Number) stmt()      {}
func (*String) stmt()      {}
func (*Expandable) stmt()  {}
func (*Variable) stmt()    {}
func (*Parameter) stmt()   {}
func (*Verbatim) stmt()    {}
func (*Array) stmt()       {}
func (*Hash) stmt()        {}
func (*Paren) stmt()       {}
func (*SubExpr) stmt()     {}
func (*ScriptBlock) stmt() {}
func (*TypeLiteral) stmt() {}
func (*Cast) stmt()        {}
func (*Attributed) stmt()  {}
func (*Unary) stmt()       {}
func (*Binary) stmt()      {}
func (*Ternary) stmt()     {}
func (*Member) stmt()      {}
func (*Call) stmt()        {}
func (*Index) stmt()       {}

func (*Number) expr()      {}
func (*String) expr()      {}
func (*Expandable) expr()  {}
func (*Variable) expr()    {}
func (*Parameter) expr()   {}
func (*Verbatim) expr()    {}
func (*Array) expr()       {}
func (*Hash) expr()        {}
func (*Paren) expr()       {}
func (*SubExpr) expr()     {}
func (*ScriptBlock) expr() {}
func (*TypeLiteral) expr() {}
func (*Cast) expr()        {}
func (*Attributed) expr()  {}
func (*Unary) expr()       {}
func (*Binary) expr()      {}
func (*Ternary) expr()     {}
func (*Member) expr()      {}
func (*Call) expr()        {}
func (*Index) expr()       {}
