package shell

import (
	"errors"
	"maps"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
)

// zshFlow is what Zsh keeps about the commands in progress. A subshell starts with a copy.
type zshFlow struct {
	sticky       *Options // the emulation that functions defined now will run under
	lenientBelow int      // the conditions in progress outside the running function, which ERR_RETURN overlooks
	failureSeen  bool     // the ZERR trap has run for the latest failure, so a function that ends with it runs none
	abrupt       bool     // ERR_EXIT is ending the shell, which then runs no more cleanup
	argZero      string   // $0 outside every function
}

const defaultNesting = 500

// callZsh runs a function, which has its own $0, OPTIND and EXIT trap, and may have its own options and other traps.
func (p *Proc) callZsh(f *Function, args []string) error {
	limit := defaultNesting
	if v := p.vars.entries["FUNCNEST"]; v != nil {
		limit, _ = strconv.Atoi(v.text)
	}
	if limit >= 0 && len(p.frames) >= limit {
		return p.Abandon(Faultf("maximum nested function level reached; increase FUNCNEST?"))
	}
	body, err := p.bodyOf(f)
	if err != nil {
		return p.settle("", p.syntaxFault(err))
	}
	name, params, options, flow, traps := p.Name, p.Params, p.Options, p.flow, p.traps.actions
	outerExit, hasExit := traps["EXIT"]
	ownsExit := !p.Options.Has(PosixTraps)
	if hasExit && ownsExit {
		p.traps.set("EXIT", "", false)
	}
	if p.Params, p.flow.lenientBelow, p.flow.sticky = args, p.lenient, f.Sticky; p.namesCalls() {
		p.Name = f.Name
	}
	switched := f.Sticky != nil && f.Sticky != flow.sticky
	if switched {
		p.Options.adoptEmulation(f.Sticky)
	}
	if f.Attrs.Has(Traced) {
		p.Options.Turn(XTrace, true)
	}
	scan, private := p.startScan(), p.hidePrivate()
	p.pushScope(false)
	err = p.enter(Call{Function: f.Name, File: f.File, Line: f.Line}, body)
	p.popScope()
	p.showPrivate(private)
	p.resumeScan(scan)
	ownExit := p.traps.actions["EXIT"]
	if p.Options.Has(LocalTraps) {
		p.restoreTraps(traps)
	}
	p.Options.leaveFunction(&options, switched)
	p.Name, p.Params, p.flow.lenientBelow, p.flow.sticky = name, params, flow.lenientBelow, flow.sticky
	if !ownsExit || ownExit == "" && !hasExit {
		return err
	}
	p.traps.set("EXIT", ownExit, true)
	if !p.flow.abrupt && (err == nil || isExit(err)) {
		if trapErr := p.trap("EXIT"); trapErr != nil && !errors.Is(trapErr, errReturned) {
			err = trapErr
		}
	}
	p.traps.set("EXIT", outerExit, hasExit)
	return err
}

// namesCalls reports whether $0 is the running function or sourced file.
func (p *Proc) namesCalls() bool {
	return p.Options.Has(FunctionArgZero) && !p.Options.Has(PosixArgZero)
}

func (p *Proc) bodyOf(f *Function) (_ value.Value, err error) {
	if f.Undefined {
		if err := p.Load(f); err != nil {
			return value.Null(), err
		}
		loaded, _ := p.Functions.Get(f.Name)
		return loaded.Body, nil
	}
	if f.Body.IsNull() {
		return p.compile(builtin.ShellCode{Name: f.File, Text: f.Text, Form: builtin.FunctionBody})
	}
	return f.Body, nil
}

// A scan is how far getopts has got.
type scan struct {
	index string
	char  int
}

func (p *Proc) startScan() scan {
	outer := scan{p.Value("OPTIND"), p.OptionChar}
	p.resumeScan(scan{index: "1"})
	return outer
}

func (p *Proc) resumeScan(s scan) {
	if p.Options.Has(PosixBuiltins) {
		return
	}
	if p.Value("OPTIND") != s.index {
		_ = p.Set("OPTIND", s.index) // one that is read-only stays as it is
	}
	p.OptionChar = s.char
}

func (p *Proc) restoreTraps(before map[string]string) {
	names := maps.Clone(p.traps.actions)
	if names == nil {
		names = map[string]string{}
	}
	maps.Copy(names, before)
	for name := range names {
		action, was := before[name]
		if now, is := p.traps.actions[name]; name != "EXIT" && (now != action || is != was) {
			p.SetTrap(name, action, was)
		}
	}
}

// CallAnonymous runs a function that has no name, and sets the status.
func (p *Proc) CallAnonymous(body value.Value, args []string) error {
	u, _ := p.redirect(nil) // it has the process substitutions among its arguments
	defer p.restore(u)
	at := p.place()
	return p.callZsh(&Function{Name: "(anon)", Body: body, File: at.File, Line: at.Line, Sticky: p.flow.sticky}, args)
}

// RunHooks calls the function with a hook's name, such as chpwd, and those that its array names. The status stays.
func (p *Proc) RunHooks(hook string, args ...string) error {
	status := p.Status
	for _, name := range append([]string{hook}, p.Declared(hook+"_functions").Values()...) {
		if f, ok := p.Functions.Get(name); ok {
			if _, err := p.Test(func() error { return p.Call(f, args) }); err != nil {
				return err
			}
			p.Status = status
		}
	}
	return nil
}

// FunctionFile gives the file in which an undefined function is to be found, or "".
func (p *Proc) FunctionFile(f *Function) string {
	folders := p.Declared("fpath").Values()
	if f.File != "" {
		folders = []string{f.File}
	}
	for _, folder := range folders {
		path := vfs.Join(folder, f.Name)
		if info, err := p.Host.Stat(p.Abs(path)); err == nil && !info.IsDir() {
			return path
		}
	}
	return ""
}

// Load defines an undefined function from its file.
func (p *Proc) Load(f *Function) error {
	path := p.FunctionFile(f)
	if path == "" {
		return Faultf("%s: function definition file not found", f.Name)
	}
	text, err := p.ReadFile(path)
	if err != nil {
		return err
	}
	source := text
	if f.KshStyle { // the file defines it
		source += "\n" + f.Name + ` "$@"`
	}
	expands := p.Options.Has(Aliases)
	p.Options.Turn(Aliases, expands && !f.NoAliases)
	body, err := p.compile(builtin.ShellCode{Name: path, Text: source, Form: builtin.FunctionFile})
	if p.Options.Turn(Aliases, expands); err != nil {
		return p.syntaxFault(err)
	}
	p.Functions.Set(f.Name, &Function{
		Name: f.Name, Attrs: f.Attrs, Body: body, Text: "{\n" + strings.TrimRight(text, "\n") + "\n}", File: path, Sticky: f.Sticky,
	})
	return nil
}

// sourceZsh runs a file, whose name is its $0. An error in it ends only the file.
func (p *Proc) sourceZsh(name string, body value.Value, args []string) error {
	outerName, outerParams := p.Name, p.Params
	if p.lateAliases = true; p.namesCalls() {
		p.Name = name
	}
	if len(args) > 0 {
		p.Params = args
	}
	p.nesting++
	err := p.enter(Call{Function: "source", File: name}, body)
	p.nesting--
	if p.Name = outerName; len(args) > 0 {
		p.Params = outerParams
	}
	return p.contain(err, statusCannotRun)
}

// defineZshStacks makes the variables that tell what is running.
func (p *Proc) defineZshStacks() {
	p.flow.argZero = p.Name
	stack := func(describe func(p *Proc, call, caller Call) string) func(*Proc) *Variable {
		return func(p *Proc) *Variable {
			v, calls := array(), p.Calls()[:len(p.frames)]
			calls = append(calls, Call{Function: "source", File: p.flow.argZero})
			for i := range p.frames {
				v.values = append(v.values, describe(p, calls[i], calls[i+1]))
			}
			return v
		}
	}
	at := func(name string, line int) string { return name + ":" + strconv.Itoa(line) }
	for _, c := range []computedVariable{
		{"funcstack", Indexed, stack(func(_ *Proc, call, _ Call) string { return call.label() })},
		{"functrace", Indexed, stack(func(_ *Proc, call, caller Call) string { return at(caller.label(), call.From.Line-caller.Line) })},
		{"funcfiletrace", Indexed, stack(func(_ *Proc, call, _ Call) string { return at(call.From.File, call.From.Line) })},
		{"funcsourcetrace", Indexed, stack(func(_ *Proc, call, _ Call) string { return at(call.File, call.Line) })},
	} {
		p.define(c.name, c.attrs|ReadOnly|Hiding|HidesValue|Special, &Variable{compute: c.compute})
	}
}

// label gives the name of the function, or of the sourced file.
func (c Call) label() string {
	if c.Function == "source" {
		return c.File
	}
	return c.Function
}
