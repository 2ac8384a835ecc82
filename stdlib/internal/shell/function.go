package shell

import (
	"errors"
	"slices"
	"strconv"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
)

// A Function is a shell function. Replace one, never change it in place.
type Function struct {
	Name  string
	Attrs Attrs
	Body  value.Value // null until one from the environment is first called
	Text  string      // the source of its body, if that was kept
	File  string
	Line  int

	Sticky *Options // those of the emulate -c that defined it
	// Undefined says that autoload has only named it. File is then its folder, or "" for any in fpath.
	Undefined, NoAliases, KshStyle, ZshStyle bool
}

// Define makes an ish function of no parameters the body of a shell function.
func (p *Proc) Define(name string, body value.Value) error {
	at := p.place()
	f := &Function{Name: name, Body: body, File: at.File, Line: at.Line}
	if old, ok := p.Functions.Get(name); ok {
		if f.Attrs = old.Attrs; old.Attrs.Has(ReadOnly) {
			if err := p.settle("", Faultf("%s: readonly function", name)); err != nil {
				return err
			}
			return p.Conclude()
		}
	}
	if p.Options.Has(AllExport) && !p.zsh {
		f.Attrs |= Exported
	}
	if p.zsh {
		p.noteDefinition(f)
	}
	p.Functions.Set(name, f)
	p.Status = 0
	return nil
}

// KeepSource gives the function that was just defined the source of its body.
func (p *Proc) KeepSource(name, text string) {
	if f, ok := p.Functions.Get(name); ok && f.Text == "" {
		kept := *f
		kept.Text = text
		p.Functions.Set(name, &kept)
	}
}

// FunctionBody gives the source of a function's body, laid out as declare -f shows it.
func (p *Proc) FunctionBody(f *Function) (string, error) {
	if f.Text == "" {
		return "", Faultf("%s: the function's source was not kept when the script was translated", f.Name)
	}
	return p.script.Shell.Describe(f.Text, p.zsh), nil
}

// A Call is a function or a file that is running, and where it was called from.
type Call struct {
	Function string // or "source" or "main"
	File     string
	Line     int // where a function of Zsh was defined
	From     Place
}

// Calls gives what is running, innermost first.
func (p *Proc) Calls() []Call {
	calls := slices.Clone(p.frames)
	slices.Reverse(calls)
	for i := range calls {
		calls[i].From = p.resolve(p.callSites[len(calls)-1-i])
	}
	if p.script.Path != "" {
		calls = append(calls, Call{Function: "main", File: p.script.Path})
	}
	return calls
}

// CanReturn reports whether a function or a sourced file is running.
func (p *Proc) CanReturn() bool { return len(p.frames) > 0 }

// Return gives the error that leaves the running function or sourced file.
func (p *Proc) Return(status int) error {
	p.Status = status
	return unwinding(errReturned, status&0xff)
}

// Call runs a function and sets the status.
func (p *Proc) Call(f *Function, args []string) error {
	if p.zsh {
		return p.callZsh(f, args)
	}
	if limit := p.vars.entries["FUNCNEST"]; limit != nil {
		if n, _ := strconv.Atoi(limit.text); n > 0 && len(p.frames) >= n {
			return p.Abandon(Faultf("%s: maximum function nesting level exceeded (%d)", f.Name, n))
		}
	}
	body := f.Body
	if body.IsNull() {
		var err error
		if body, err = p.compile(builtin.ShellCode{Name: f.File, Text: f.Text, Form: builtin.FunctionBody}); err != nil {
			return p.settle(f.Name, p.syntaxFault(err))
		}
	}
	params, optionChar := p.Params, p.OptionChar
	p.Params = args
	p.pushScope(false)
	hidden := p.traps.hide(p.Options.Has(ErrTrace), p.Options.Has(FuncTrace) || f.Attrs.Has(Traced))
	err := p.enter(Call{Function: f.Name, File: f.File}, body)
	p.traps.reveal(hidden)
	scansOwn := slices.Contains(p.scopes[len(p.scopes)-1].names, "OPTIND") // so the caller's getopts goes on where it was
	if p.popScope(); scansOwn {
		p.OptionChar = optionChar
	}
	p.Params = params
	return err
}

// enter runs what return can leave.
func (p *Proc) enter(call Call, body value.Value) error {
	before := p.position
	p.frames, p.callSites = append(p.frames, call), append(p.callSites, p.site())
	err := p.Do(body)
	if err != nil && errors.Is(err, errReturned) {
		err = nil
	}
	if err == nil && p.traps.actions != nil {
		err = p.trap("RETURN")
	}
	p.frames, p.position = p.frames[:len(p.frames)-1], before
	return err
}

// Do calls an ish function of no parameters. If it gives an Int, that is the status.
func (p *Proc) Do(body value.Value) error {
	p.bodies++
	result, err := p.Thread.Call(body, nil)
	if p.bodies--; err == nil && result.IsInt() {
		p.Status = int(uint8(result.Int()))
	}
	return err
}

// DoFirst is [Proc.Do] for a caller that has something to print afterwards, and so must not be left behind.
func (p *Proc) DoFirst(body value.Value) error {
	defer func(letGo func()) { p.letGo = letGo }(p.letGo)
	p.letGo = nil
	return p.Do(body)
}

// A Jump is a break or continue that was only known at run time.
type Jump struct {
	Continue bool
	Loops    int
}

// Jump gives the error for the break and continue builtins. Those that are written in a loop are bytecode, so
// this is one in eval or under a computed name. The bytecode waits for it with [Proc.AwaitJump].
func (p *Proc) Jump(jump Jump) error {
	if p.Status = 0; !p.awaitsJump && p.zsh {
		return p.Abandon(Faultf("break or continue is not in a loop"))
	} else if !p.awaitsJump {
		return &Fault{Message: "only meaningful in a `for', `while', or `until' loop"}
	}
	p.jump = &jump
	return unwinding(errJumped, 0)
}

// AwaitJump runs a command in a loop, and gives the break or continue that it ran into, if any.
func (p *Proc) AwaitJump(body value.Value) (*Jump, error) {
	defer func(before bool) { p.awaitsJump = before }(p.awaitsJump)
	p.awaitsJump = true
	if err := p.Do(body); !errors.Is(err, errJumped) {
		return nil, err
	}
	return p.jump, nil
}
