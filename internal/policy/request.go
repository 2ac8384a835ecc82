package policy

import "github.com/ish-lang/ish/internal/effect"

// A Request is one thing that a script is about to do.
type Request struct {
	Classes   effect.Set
	Builtin   string     // the ish builtin that asks, such as "file.write"; "" for a command literal
	Paths     []Path     // absolute, with symbolic links resolved
	Hosts     []string   // lower case; host or host:port
	Argv      []string   // of a program to start
	Inner     [][]string // the commands that it is known to start in turn (xargs, env, find -exec)
	Program   string     // the real path of the file that will run
	Plain     bool       // the program is the one that its name found when ish started: not from a writable folder, and with no steering variable changed
	Confined  bool       // the kernel or the jail keeps it inside the workspace
	InProcess bool       // a utility runs the command, and each of its actions is a Request of its own
}

// A Path is a file or folder that a Request touches.
type Path struct {
	Name    string
	Classes effect.Set // what is done to it: ReadLocal, WriteLocal or Destructive
}

// A Decision is what a policy says of a Request.
type Decision uint8

// The decisions, mildest first.
const (
	Allow Decision = iota
	Ask
	Deny
)

func (d Decision) String() string { return [...]string{"allow", "ask", "deny"}[d] }

// A Verdict is a Decision with its reason.
type Verdict struct {
	Decision   Decision
	Rule       string // what decided, such as `deny[2]: command "git push"`, `contained` or `role builder`
	Unconfined bool   // a rule lets the program run outside the kernel's confinement
}
