package bytecode

import "github.com/ish-lang/ish/internal/effect"

// A Command is a compiled command literal. Its words stay visible in the bytecode,
// so what it will start can be told before it runs.
type Command struct {
	Programs []Program
	Use      CommandUse
	Piped    bool   // a value is piped into it
	Values   int    // how many values it interpolates
	Dialect  string // whose rules it follows, if not those of ish
}

// A CommandUse says where a command literal stands, and so what it gives.
type CommandUse uint8

// The places where a command literal can stand.
const (
	AsStatement CommandUse = iota // its output goes to ours; gives null
	AsText                        // gives its output as trimmed Text, and runs when that is read
	AsCondition                   // its output goes to ours; gives whether it succeeded
)

// A Program is one stage of a Command.
type Program struct {
	Env       []EnvVar
	Words     []Word
	Redirects []Redirect
}

// An EnvVar is set for one Program.
type EnvVar struct {
	Name  string
	Value Word
}

// A Word is parts that touch each other.
type Word []Part

// A Part is a piece of a Word.
type Part struct {
	Text   string
	Hole   bool // it stands for an interpolated value instead
	Value  int  // which one
	Quoted bool // it is inside quotes, and so is no glob or ~
}

// A Redirect changes one of a Program's descriptors.
type Redirect struct {
	FD     int
	Op     RedirectOp
	Target Word // a file, except for Duplicate
	ToFD   int  // for Duplicate
}

// A RedirectOp is a kind of Redirect.
type RedirectOp uint8

// The kinds of Redirect.
const (
	ReadFile   RedirectOp = iota // <
	WriteFile                    // >
	AppendFile                   // >>
	Duplicate                    // >&
)

// ShellEffects are those of a shell's command, whose name may be a builtin such as kill or eval.
const ShellEffects = effect.Exec | effect.ReadLocal | effect.WriteLocal | effect.Process

// Effects gives what running the command may do, beyond what its programs do.
func (c *Command) Effects() effect.Set {
	if c.Dialect != "" {
		return ShellEffects
	}
	effects := effect.Exec | effect.ReadLocal // finding a program reads PATH, and globs read folders
	for _, program := range c.Programs {
		for _, redirect := range program.Redirects {
			if redirect.Op == WriteFile || redirect.Op == AppendFile {
				effects |= effect.WriteLocal
			}
		}
	}
	return effects
}
