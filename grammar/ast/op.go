package ast

// An Op is a unary or binary operator.
type Op uint8

// The operators, loosest first. The words `or` and `and` parse as Or and And.
const (
	NoOp     Op = iota
	Coalesce    // ??
	Or          // ||
	And         // &&
	NotWord     // not
	Eq          // ==
	Ne          // !=
	Lt          // <
	Le          // <=
	Gt          // >
	Ge          // >=
	In          // in
	NotIn       // not in
	Add         // +
	Sub         // -
	Mul         // *
	Div         // /
	FloorDiv    // //
	Mod         // %
	Not         // !
	Neg         // -
	Pow         // ^
)

var spellings = [...]string{
	Coalesce: "??", Or: "||", And: "&&", NotWord: "not",
	Eq: "==", Ne: "!=", Lt: "<", Le: "<=", Gt: ">", Ge: ">=", In: "in", NotIn: "not in",
	Add: "+", Sub: "-", Mul: "*", Div: "/", FloorDiv: "//", Mod: "%",
	Not: "!", Neg: "-", Pow: "^",
}

func (op Op) String() string { return spellings[op] }
