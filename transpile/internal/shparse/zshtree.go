package shparse

import "mvdan.cc/sh/v3/syntax"

// Zsh is read into the same tree as Bash, with these conventions.
//
// Commands:
//   - always is a TryClause and repeat a RepeatClause. Brace and short forms,
//     and foreach, give the same nodes as the long forms. Any body may be empty.
//   - A FuncDecl has Name, or Names if there are several, or neither if it is
//     anonymous; then it may have Args. So has a WordIter Name or Names, and its
//     InPos is valid whenever it has a list, even one in parentheses.
//   - &| and &! set both Background and Disown. ;| is Resume.
//   - >! is RdrClob, >>! is AppClob, >&| and >&! are RdrAllClob, >>& is AppAll,
//     and >>&| is AppAllClob. A statement of redirections alone has no Cmd.
//   - typeset, declare, local, export, readonly, integer and float are a
//     DeclClause. nocorrect is dropped; noglob, - and let are ordinary words.
//   - The Name of an Assign may be a number. The Index of an Assign is a Word
//     to give to [Script.Subscript]; that of an ArrayElem is a plain Word.
//
// Words:
//   - Patterns stay in Lits: groups, |, <1-9>, (#i) and qualifiers. So do ~ and =cmd.
//   - Arithmetic is always a Word: Lits of text, and expansions. It has at least
//     one part, but is nil where the header of a loop leaves it out.
//   - A ParamExp only stands for the [ZshParam] that [Script.Param] gives. It has its
//     place and Param, and its Subscripts hold every nested word for syntax.Walk.
//   - Unless it is directly in a DblQuoted or a here-document, a Lit reads as
//     unquoted text does: a backslash quotes what follows. That holds within
//     "${…}" and subscripts too, where a backslash that is data has been doubled,
//     and quotes that are data are in Lits.
//   - No Word is without parts: an empty one has an empty Lit.

// Conditions that the tree has no operators for.
const (
	// UnknownCondition fails when it runs. Its operand is the word that names it.
	UnknownCondition syntax.UnTestOperator = 1000
	// PCREMatch is -pcre-match.
	PCREMatch syntax.BinTestOperator = 1000
)

// A ZshParam is a parameter expansion of Zsh, with or without braces.
type ZshParam struct {
	// Bad is the message of an expansion that Zsh refuses only when it runs.
	// If it is set, the other fields mean nothing.
	Bad string

	Flags                      []ZshFlag
	Length, IsSet              bool            // ${#a}, ${+a}
	Split, GlobSubst, RcExpand syntax.OptState // ${=a}, ${~a}, ${^a}; off if doubled

	// The subject is Name or Nested, or neither in ${:-word}.
	Name string
	// Nested is a ParamExp, CmdSubst, ArithmExp, DblQuoted, or the SglQuoted of $'…'.
	Nested     syntax.WordPart
	Subscripts []*ZshSubscript

	// Op is "" or one of these, with Word as its operand:
	//
	//	- :- + :+ = := ::= ? :?    a value
	//	# ## % %% :#               a pattern
	//	:| :* :^ :^^               the name of an array
	//	/ // :/                    a pattern, which keeps a leading #, % or #%; see With
	//	:                          an offset, as arithmetic; see With
	Op   string
	Word *syntax.Word
	With *syntax.Word // the replacement or the length; nil if there is none

	Modifiers []ZshModifier // only if Op is "" or ":"
}

// A ZshFlag is a flag of an expansion or of a subscript.
type ZshFlag struct {
	Name   string       // one character, or q- or q+; qq is two flags
	Number *syntax.Word // the arithmetic of l, r and I, or of n and b in a subscript
	Args   []string     // the other arguments, as written, without their delimiters
}

// A ZshSubscript is what stands between brackets. @ and * are Lits like any other.
type ZshSubscript struct {
	From ZshIndex
	To   *ZshIndex    // after a comma; nil if there is none
	Key  *syntax.Word // all that follows From's flags, commas too: what an association takes
}

// A ZshIndex is one end of a subscript: arithmetic, a key or a pattern.
type ZshIndex struct {
	Flags []ZshFlag
	Word  *syntax.Word
}

// A ZshModifier is one of the modifiers in $file:t:r.
type ZshModifier struct {
	Name     byte         // one of a A c e h l P q Q r s t u &
	Count    int          // the digits of ${a:h2} and ${a:t2}, or 0
	Global   bool         // g before s or &, or :G after it
	Repeat   bool         // f: until nothing changes
	Times    *syntax.Word // the arithmetic of F:n:
	EachWord bool         // w, or W:sep:
	Sep      string       // of W
	Old, New *syntax.Word // of s; an unquoted & in a Lit of New stands for Old
}

// zshNodes is what the tree cannot hold. A script shares it with its fragments.
type zshNodes struct {
	params     map[*syntax.ParamExp]*ZshParam
	subscripts map[syntax.ArithmExpr]*ZshSubscript
	names      map[*syntax.Lit]*syntax.Word
}

func newZshNodes() *zshNodes {
	return &zshNodes{map[*syntax.ParamExp]*ZshParam{}, map[syntax.ArithmExpr]*ZshSubscript{}, map[*syntax.Lit]*syntax.Word{}}
}

// ComputedName gives the word of a function's name that has an expansion, or else nil.
// syntax.Walk does not reach it.
func (s *Script) ComputedName(name *syntax.Lit) *syntax.Word { return s.zsh.names[name] }

// Param gives the whole of an expansion in a Zsh script.
func (s *Script) Param(p *syntax.ParamExp) *ZshParam { return s.zsh.params[p] }

// Subscript gives the parts of the Index of an Assign in a Zsh script, or nil if that is nil.
func (s *Script) Subscript(index syntax.ArithmExpr) *ZshSubscript { return s.zsh.subscripts[index] }
