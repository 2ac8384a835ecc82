package shell

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/internal/value"
)

// awaitsLoading reports whether a builtin is one that zmodload or autoload has yet to bring in.
// Till then its name is free for a program, as stat needs.
func (p *Proc) awaitsLoading(name string) bool {
	switch name {
	case "stat", "zstat", "strftime", "zselect", "pcre_compile", "pcre_match", "pcre_study", "sysread", "syswrite",
		"zmv", "zargs", "is-at-least", "colors", "regexp-replace", "add-zsh-hook", "zmathfunc", "throw", "catch":
	default:
		if !strings.HasPrefix(name, "zf_") {
			return false
		}
	}
	loaded, _ := p.Autoloaded.Get(name)
	return !loaded
}

// ComesWithZsh reports whether a function is one that autoload has named, and that a builtin stands for as no file defines it.
func (p *Proc) ComesWithZsh(f *Function) bool {
	return f.Undefined && p.Builtin(f.Name) != nil && p.FunctionFile(f) == ""
}

// AsFunction runs a builtin that Zsh has as a function: it has its own options, parameters and the given variables.
func (p *Proc) AsFunction(locals []string, run func() error) error {
	options, params := p.Options, p.Params
	p.pushScope(false)
	defer func() {
		p.popScope()
		p.Options, p.Params = options, params
	}()
	for _, name := range locals {
		if _, err := p.Declare(name, Local); err != nil {
			return err
		}
	}
	return run()
}

// RunApart runs words as a command in a subshell, and sets the status.
func (p *Proc) RunApart(argv []string) error {
	return p.Subshell(Body{Func: value.Null(), Run: func(child *Proc) error { return child.Run(&Command{Argv: argv}) }})
}

// Throw raises an error that has no message, for an always block to catch.
func (p *Proc) Throw() error { return unwinding(errAbandoned, 1) }

// LoadModule notes a module as loaded, and makes its variables.
// $mapfile is read-only, since the effects of an assignment do not include writing files.
func (p *Proc) LoadModule(module string) {
	const table = Associative | ReadOnly | Hiding | HidesValue | Special
	switch p.Modules.Set(module, true); module {
	case "zsh/mapfile":
		p.define("mapfile", table, &Variable{compute: (*Proc).mappedFiles})
	case "zsh/datetime":
		p.defineEpoch()
	case "zsh/system":
		p.define("sysparams", table, &Variable{compute: (*Proc).systemParameters})
	}
}

func (p *Proc) systemParameters() *Variable {
	v := &Variable{Attrs: Associative}
	v.setItem(0, "pid", strconv.Itoa(p.PID()))
	v.setItem(0, "ppid", strconv.Itoa(p.Host.IDs().Parent))
	return v
}

// mappedFiles has the keys of $mapfile. As in Zsh, a file is read only when it is asked for by name.
func (p *Proc) mappedFiles() *Variable {
	v := &Variable{Attrs: Associative, isSet: true}
	entries, _ := folders{p}.ReadDir(".") // one that cannot be read has no files
	for _, e := range entries {
		v.setItem(0, e.Name(), "")
	}
	return v
}

func (p *Proc) mappedFile(path string) (text string, isSet bool) {
	text, err := p.ReadFile(path)
	return text, err == nil
}

// fold makes a function for arithmetic that combines its arguments from the left.
func (p *Proc) fold(defined MathFunction) arith.Function {
	return arith.Function{Min: defined.Least, Max: defined.Most, Call: func(args []string) (total arith.Number, err error) {
		for i, arg := range args {
			result, err := p.Calculate(arg)
			if err != nil {
				return total, err
			}
			if i == 0 {
				total = result.Number
			} else {
				total = defined.Combine(total, result.Number)
			}
		}
		return total, nil
	}}
}
