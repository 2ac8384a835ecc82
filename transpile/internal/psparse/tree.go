package psparse

import "github.com/ish-lang/ish/internal/diag"

// A Node is any part of the tree. Names in it keep the case that they were
// written in; operators and keywords are in lower case.
type Node interface{ Range() diag.Range }

// A Span is where a node stands in the source.
type Span diag.Range

// Range gives the span as a range of bytes.
func (s Span) Range() diag.Range { return diag.Range(s) }

// A Stmt is a statement. Every [Expr] is one, whose value is output.
//
// A pipeline of one element with no redirection is that element: an [Expr] or
// a [Command].
type Stmt interface {
	Node
	stmt()
}

// A Script is a whole file.
type Script struct {
	Body     *ScriptBlock
	Using    []*Using
	Requires []*Command // #Requires lines, with the name "requires"
	Comments []Comment  // in order
}

// A Comment is # … without its line break, or <# … #>. Text has the marks.
type Comment struct {
	Span
	Text string
}

// A Using is `using Kind Name`: namespace, module or assembly.
type Using struct {
	Span
	Kind string
	Name Expr // a String, or a Hash that describes a module
}

// A Block is a list of statements, which has no scope of its own. Traps stay where they were written.
type Block struct {
	Span
	Stmts []Stmt
}

// A Param is a parameter of a script block, function or method.
type Param struct {
	Span
	Name       string
	Attributes []*Attribute // with its types, in order
	Default    Expr         // or nil
}

// A TypeName is what stands between the brackets of a type.
type TypeName struct {
	Span
	Name string // without blanks or an assembly: "int[]", "Dictionary[string,List[int]]"
}

// An Attribute is [Type(arguments)] or, if IsType, the constraint [Type].
type Attribute struct {
	Span
	Type   *TypeName
	IsType bool
	Args   []Expr
	Named  []NamedArg
}

// A NamedArg is Name = Value in an attribute. Value is nil if it was left out, which means $true.
type NamedArg struct {
	Span
	Name  string
	Value Expr
}

// The statements. A field that may be nil says so.
type (
	// A Pipeline has several elements, or redirections. Only the first may be an expression.
	Pipeline struct {
		Span
		Elements []Element
	}
	// A Command is a name and its arguments. Op is "", "&" or ".". Without Op,
	// Name is a bare String.
	Command struct {
		Span
		Op   string
		Name Expr
		Args []Expr // Parameter, Verbatim and splatted Variable occur only here
	}
	// A Chain is Left && Right or Left || Right, grouped from the left.
	Chain struct {
		Span
		Op          string
		Left, Right Stmt
	}
	// A Background is Body &.
	Background struct {
		Span
		Body Stmt
	}
	// An Assign has an Op of = += -= *= /= %= or ??=. Target is a Variable, Member,
	// Index or Array, or a Cast, Attributed or Paren around one.
	Assign struct {
		Span
		Op     string
		Target Expr
		Value  Stmt
	}
	// An If has a clause for `if` and for each `elseif`.
	If struct {
		Span
		Clauses []Clause
		Else    *Block // or nil
	}
	// A While is also do … while, and do … until.
	While struct {
		Span
		Label     string
		Cond      Stmt
		Body      *Block
		Do, Until bool
	}
	// A For may have nil for any of Init, Cond and Step.
	For struct {
		Span
		Label            string
		Init, Cond, Step Stmt
		Body             *Block
	}
	// A ForEach is foreach (Variable in Items).
	ForEach struct {
		Span
		Label    string
		Variable *Variable
		Items    Stmt
		Body     *Block
	}
	// A Switch reads the file that Subject names, if File is set. The Cond of each clause is an Expr.
	Switch struct {
		Span
		Label                                string
		Regex, Wildcard, CaseSensitive, File bool
		Subject                              Stmt
		Clauses                              []Clause
		Default                              *Block // or nil
	}
	// A Try has catches, a Finally, or both.
	Try struct {
		Span
		Body    *Block
		Catches []*Catch
		Finally *Block
	}
	// A Trap has a nil Type if it takes any error.
	Trap struct {
		Span
		Type *TypeName
		Body *Block
	}
	// A Jump is break, continue, return, exit or throw. Value, which may be nil, is the label of the first two.
	Jump struct {
		Span
		Keyword string
		Value   Stmt
	}
	// A Function has its parameters in Body, wherever they were written. Name may have a scope: "global:f".
	Function struct {
		Span
		Name   string
		Filter bool
		Body   *ScriptBlock
	}
	// A Data is a data section, which is assigned to Variable unless that is "".
	Data struct {
		Span
		Variable string
		Body     *Block
	}
	// A Class lists its base class and its interfaces in Bases.
	Class struct {
		Span
		Name       string
		Attributes []*Attribute
		Bases      []*TypeName
		Properties []*Property
		Methods    []*Method
	}
	// An Enum has a nil Base unless it names its underlying type.
	Enum struct {
		Span
		Name       string
		Attributes []*Attribute
		Base       *TypeName
		Members    []NamedArg // Value is nil for the next number
	}
)

// An Element is one stage of a pipeline: a Command, or an Expr.
type Element struct {
	Span
	Body      Stmt
	Redirects []*Redirect
}

// A Redirect sends stream From ('1' to '6', or '*') to a file, or else into stream 1.
type Redirect struct {
	Span
	From   byte
	Append bool
	Target Expr // nil for n>&1
}

// A Clause is a condition and what it guards.
type Clause struct {
	Cond Stmt
	Body *Block
}

// A Catch with no Types takes any error.
type Catch struct {
	Span
	Types []*TypeName
	Body  *Block
}

// A Property is a field of a class.
type Property struct {
	Param
	Static, Hidden bool
}

// A Method is a constructor if it has the name of its class. Its parameters are in Body.
type Method struct {
	Span
	Name           string
	Static, Hidden bool
	Attributes     []*Attribute
	Returns        *TypeName // or nil
	CallsBase      bool      // `: base(BaseArgs)`
	BaseArgs       []Expr
	Body           *ScriptBlock
}

func (*Pipeline) stmt()   {}
func (*Command) stmt()    {}
func (*Chain) stmt()      {}
func (*Background) stmt() {}
func (*Assign) stmt()     {}
func (*If) stmt()         {}
func (*While) stmt()      {}
func (*For) stmt()        {}
func (*ForEach) stmt()    {}
func (*Switch) stmt()     {}
func (*Try) stmt()        {}
func (*Trap) stmt()       {}
func (*Jump) stmt()       {}
func (*Function) stmt()   {}
func (*Data) stmt()       {}
func (*Class) stmt()      {}
func (*Enum) stmt()       {}
