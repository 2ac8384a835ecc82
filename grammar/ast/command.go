package ast

// Command is a literal in backticks: programs joined by |.
type Command struct {
	Range
	Programs []*Program
}

// A Program is one stage of a Command.
type Program struct {
	Range
	Env       []*EnvVar
	Words     []*Word // at least one
	Redirects []*Redirect
}

// EnvVar is a leading `NAME=value`.
type EnvVar struct {
	Range
	Name  string
	Value *Word // has no parts when the value is empty
}

// A Word is parts that touch each other.
type Word struct {
	Range
	Parts []WordPart
}

// A WordPart is decoded text or, where X is not nil, `${X}`.
type WordPart struct {
	Range
	Text string
	X    Expr
	// Quoted parts are inside quotes or after a backslash. Only other text can be a glob or a ~.
	Quoted bool
}

// A Redirect is `FD Op Target`, with the default descriptor filled in.
type Redirect struct {
	Range
	FD     int // 0, 1 or 2; 1 for &> and &>>
	Op     RedirectOp
	Target *Word // a file; nil for Duplicate
	ToFD   int   // for Duplicate: 1 or 2
}

// A RedirectOp is a kind of Redirect.
type RedirectOp uint8

// The kinds of Redirect.
const (
	Read       RedirectOp = iota // <
	Write                        // >
	Append                       // >>
	WriteBoth                    // &>
	AppendBoth                   // &>>
	Duplicate                    // >&
)

// LastCommand gives the command literal that x is, or that it pipes into, or else nil.
func LastCommand(x Expr) *Command {
	if pipe, ok := x.(*Pipe); ok {
		x = pipe.Stage
	}
	command, _ := x.(*Command)
	return command
}
