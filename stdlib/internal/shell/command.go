package shell

import (
	"errors"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// A Command is a simple command whose words have been expanded.
type Command struct {
	Argv      []string
	Arrays    map[int][]Element // for a word of Argv such as name= or name+=, what followed it in parentheses
	Redirects []Redirect
	Assign    func() error // makes the assignments that stand before the words
}

// A Builtin is a command that runs in the shell. It returns nil for success, a [Status], a [Fault]
// or any plain error to be reported under its name, or else a coded error to pass on.
type Builtin func(c *Invocation) error

// An Invocation is one run of a Builtin.
type Invocation struct {
	*Proc
	Command string
	Args    []string

	arrays map[int][]Element // by distance from the end, which stays the same as options are taken
	undo   *undo
}

// ArrayAt gives the elements in parentheses that followed one of Args, if any did.
func (c *Invocation) ArrayAt(i int) ([]Element, bool) {
	elements, ok := c.arrays[len(c.Args)-i]
	return elements, ok
}

// Print writes to standard output.
func (c *Invocation) Print(text string) error { return c.Write(1, text) }

// Complain reports a failure under the builtin's name, for a builtin that goes on to its other arguments.
func (c *Invocation) Complain(err error) { c.complain(c.Command, err) }

// Abort is [Proc.Abandon] for a failure that is reported under the builtin's name.
func (c *Invocation) Abort(err error) error {
	c.Complain(err)
	return unwinding(errAbandoned, 1)
}

// KeepRedirections makes the command's redirections outlast it, as exec does.
func (c *Invocation) KeepRedirections() {
	for _, s := range *c.undo {
		s.d.release()
	}
	*c.undo = slices.DeleteFunc(*c.undo, func(saved) bool { return true })
}

// Run runs a command and sets the status. The caller then calls [Proc.Conclude].
func (p *Proc) Run(command *Command) error {
	if err := p.announce(command.Argv); err != nil {
		return err
	}
	if err := p.endGlobs(); err != nil {
		return p.Abandon(err)
	}
	if p.flow.failureSeen = false; p.zsh && len(command.Argv) == 0 && command.Assign == nil && len(command.Redirects) > 0 {
		var err error
		if command.Argv, err = p.nullCommand(command.Redirects); err != nil {
			return err
		}
	}
	if len(command.Argv) == 0 {
		return p.runNothing(command)
	}
	if command.Assign != nil {
		if !p.Options.Has(Posix) || !IsSpecialBuiltin(command.Argv[0]) {
			p.pushScope(true)
			defer p.popScope()
			p.prefixing = true
		}
		err := command.Assign()
		if p.prefixing = false; err != nil {
			return err
		}
	}
	if p.Options.Has(XTrace) {
		p.traceWords(command.Argv)
	}
	c := &Invocation{Proc: p, Command: command.Argv[0], Args: command.Argv[1:], undo: new(undo)}
	for i, elements := range command.Arrays {
		if c.arrays == nil {
			c.arrays = map[int][]Element{}
		}
		c.arrays[len(command.Argv)-i] = elements
	}
	var err error
	if *c.undo, err = p.redirect(command.Redirects); err != nil {
		err = p.settle("", err)
	} else {
		err = c.Dispatch(command.Argv, AnyCommand)
	}
	p.restore(*c.undo)
	p.lastArgument = command.Argv[len(command.Argv)-1]
	return err
}

// runNothing runs a command whose words came to nothing. Its assignments last.
func (p *Proc) runNothing(command *Command) error {
	if command.Assign != nil {
		if err := command.Assign(); err != nil {
			return err
		}
	}
	if !p.substituted {
		p.Status = 0
	}
	u, err := p.redirect(command.Redirects)
	defer p.restore(u)
	if err != nil {
		return p.settle("", err)
	}
	return nil
}

// Assign makes an assignment of the script's. Before a command's words, it is for that command alone.
func (p *Proc) Assign(ref Ref, text string, appending bool) error {
	if p.Options.Has(XTrace) {
		p.traceAssignment(ref, text, appending)
	}
	if !p.prefixing {
		return ref.assign(text, appending)
	}
	if ref.Variable().Is(ReadOnly) {
		p.Warn("%v", readOnly(ref.Name))
		return nil
	}
	if old, _ := ref.Lookup(); appending {
		text = old + text
	}
	v := p.edit(ref.Name, len(p.scopes))
	v.Attrs, v.text, v.isSet = Exported, text, true
	if v.outer.Is(Tied) && !v.outer.Is(Indexed) {
		v.Attrs, v.Layout = v.Attrs|v.outer.Attrs, v.outer.Layout
	}
	p.changed(ref.Name)
	return nil
}

// IsSpecialBuiltin reports whether POSIX sets the builtin apart.
func IsSpecialBuiltin(name string) bool {
	switch name {
	case ":", ".", "break", "continue", "eval", "exec", "exit", "export", "readonly", "return", "set", "shift", "source", "times", "trap", "unset":
		return true
	}
	return false
}

// A Search says what a command's name may stand for.
type Search uint8

// The searches.
const (
	AnyCommand Search = iota
	NoFunction
	NoFunctionOrPath // programs are looked for in the standard places
)

// Builtin gives the builtin with a name, or nil.
func (p *Proc) Builtin(name string) Builtin {
	if disabled, _ := p.Disabled.Get(name); disabled || p.zsh && p.awaitsLoading(name) {
		return nil
	}
	return p.builtins(name)
}

// Dispatch runs words as a command, under the redirections of c, and sets the status.
func (c *Invocation) Dispatch(argv []string, search Search) error {
	p, name := c.Proc, argv[0]
	if f, ok := p.Functions.Get(name); ok && search == AnyCommand && !p.ComesWithZsh(f) {
		p.detach()
		return p.Call(f, argv[1:])
	}
	run := p.Builtin(name)
	if run == nil {
		return p.settle("", p.runProgram(argv, search))
	}
	if p.detach(); name != c.Command || len(argv) != len(c.Args)+1 {
		c = &Invocation{Proc: p, Command: name, Args: argv[1:], arrays: c.arrays, undo: c.undo}
	}
	err := run(c)
	_, fault := errors.AsType[*Fault](err)
	if err = p.settle(name, err); err == nil && fault && search == AnyCommand && p.Options.Has(Posix) && IsSpecialBuiltin(name) {
		return diag.Exit(p.Status)
	}
	return err
}

// Conclude does what follows a command that has set the status: traps run, and a failure may end the shell.
func (p *Proc) Conclude() error {
	p.pipeStatus = append(p.pipeStatus[:0], p.Status)
	return p.conclude()
}

// ConcludeAssignment is Conclude for an assignment, whose status is that of its last substitution.
func (p *Proc) ConcludeAssignment() error {
	if p.lastArgument = ""; !p.substituted {
		p.Status = 0
	}
	p.noteLoneStatus()
	return p.conclude()
}

// Check is Conclude for a test.
func (p *Proc) Check(holds bool) error {
	p.Judge(holds)
	return p.conclude()
}

// noteLoneStatus makes an assignment or a test a pipeline of one. To Zsh it is none, so $pipestatus outlasts it.
func (p *Proc) noteLoneStatus() {
	if !p.zsh {
		p.pipeStatus = append(p.pipeStatus[:0], p.Status)
	}
}

// SetStatus sets the status of something whose failure is no error.
func (p *Proc) SetStatus(status int) {
	p.flow.failureSeen = false
	p.Status, p.substituted = status, false
	p.noteLoneStatus()
}

// Judge makes the outcome of a test the status.
func (p *Proc) Judge(holds bool) {
	switch {
	case holds:
		p.SetStatus(0)
	case p.BadTest:
		p.SetStatus(2)
	default:
		p.SetStatus(1)
	}
	p.BadTest = false
}

// Negate is the ! before a pipeline, whose own statuses stay.
func (p *Proc) Negate(succeeded bool) {
	statuses := slices.Clone(p.pipeStatus)
	p.Judge(!succeeded)
	p.pipeStatus = statuses
}

func (p *Proc) conclude() error {
	p.substituted = false
	if err := p.RunTraps(); err != nil {
		return err
	}
	if p.Status != 0 && p.zsh {
		return p.failInZsh()
	}
	if p.Status == 0 || p.lenient > 0 {
		return nil
	}
	if err := p.trap("ERR"); err != nil {
		return err
	}
	switch {
	case !p.Options.Has(ErrExit):
		return nil
	case p.CanReturn(): // Bash leaves the function before the EXIT trap runs
		return diag.Exit(p.Status)
	}
	return p.Exit(p.Status)
}

// Test runs a condition, within which a failure is no error, and reports whether it succeeded.
func (p *Proc) Test(run func() error) (bool, error) {
	p.lenient++
	err := run()
	p.lenient--
	return p.Status == 0, err
}

// command gives the text of the command in progress, for a trap.
func (p *Proc) command() string {
	if p.commandText != "" {
		return p.commandText
	}
	return strings.Join(p.commandWords, " ")
}
