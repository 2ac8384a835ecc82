package builtins

import (
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// skipDashes removes a leading --, for a builtin that has no options.
func skipDashes(c *shell.Invocation) {
	if len(c.Args) > 0 && c.Args[0] == "--" {
		c.Args = c.Args[1:]
	}
}

func zshEval(c *shell.Invocation) error {
	skipDashes(c)
	return c.Result(c.Eval(strings.Join(c.Args, " ")))
}

// zshExec also takes a function or a builtin, after which the shell ends.
func zshExec(c *shell.Invocation) error {
	if len(c.Args) == 0 {
		return exec(c)
	}
	if _, isFunction := c.Functions.Get(c.Args[0]); !isFunction && c.Builtin(c.Args[0]) == nil || c.Options.Has(shell.PosixBuiltins) {
		return exec(c)
	}
	c.SetTrap("EXIT", "", false)
	if err := c.Dispatch(c.Args, shell.AnyCommand); err != nil {
		return err
	}
	return diag.Exit(c.Status)
}

// precommand is noglob and -, where translation has not already done their work.
func precommand(c *shell.Invocation) error {
	if len(c.Args) == 0 {
		return nil
	}
	if _, isFunction := c.Functions.Get(c.Args[0]); c.Command == "-" && !isFunction && c.Builtin(c.Args[0]) == nil {
		if program := c.FindProgram(c.Args[0], shell.NoFunction); program != "" {
			env, err := c.Environment()
			if err != nil {
				return err
			}
			return c.Execute(program, append([]string{"-" + c.Args[0]}, c.Args[1:]...), env)
		}
	}
	return c.Result(c.Dispatch(c.Args, shell.AnyCommand))
}

func zshTrap(c *shell.Invocation) error {
	if skipDashes(c); len(c.Args) == 0 {
		return listZshTraps(c)
	}
	action := c.Args[0]
	if _, isCondition := zshCondition(action); isCondition {
		action = "-"
	} else if c.Args = c.Args[1:]; action == "-" && len(c.Args) == 0 {
		for name := range c.Traps() {
			c.Args = append(c.Args, name)
		}
	}
	return eachArgument(c, func(spec string) error {
		condition, ok := zshCondition(spec)
		if !ok {
			return shell.Faultf("undefined signal: %s", spec)
		}
		if function, ok := shell.TrapFunction(c.Traps()[condition]); ok {
			c.Functions.Delete(function)
		}
		c.SetTrap(condition, action, action != "-")
		return nil
	})
}

func zshCondition(spec string) (string, bool) {
	if n, isNumber := decimal(spec); isNumber {
		if n < 0 || n > highestSignal {
			return "", false
		}
		return conditions()[n], conditions()[n] != ""
	}
	return shell.ZshCondition(strings.TrimPrefix(spec, "SIG"))
}

func listZshTraps(c *shell.Invocation) error {
	for _, condition := range append(conditions()[:highestSignal+1], "ERR", "DEBUG") {
		action, ok := c.Traps()[condition]
		name := strings.Replace(strings.TrimPrefix(condition, "SIG"), "ERR", "ZERR", 1)
		var err error
		if function, isFunction := shell.TrapFunction(action); isFunction {
			if _, defined := c.Functions.Get(function); defined {
				err = c.Dispatch([]string{"functions", function}, shell.NoFunction)
			}
		} else if ok {
			if action == "" || quote.Traced(action) != action {
				action = quote.Verbatim(action)
			}
			err = c.Print("trap -- " + action + " " + name + "\n")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func autoload(c *shell.Invocation) error {
	letters, loadsNow := "", false
	for ; len(c.Args) > 0 && strings.IndexAny(c.Args[0], "-+") == 0; c.Args = c.Args[1:] {
		if word := c.Args[0]; word[0] == '-' {
			letters += word[1:]
		} else {
			loadsNow = loadsNow || strings.Contains(word, "X")
			letters += strings.ReplaceAll(word[1:], "X", "")
		}
	}
	if unknown := strings.Trim(letters, "-UzkrRdtTX"); unknown != "" {
		return shell.Faultf("bad option: -%c", unknown[0])
	}
	undefined := func(name string) *shell.Function {
		f := &shell.Function{Name: name, Undefined: true, NoAliases: strings.Contains(letters, "U"), Sticky: c.Sticky()}
		f.ZshStyle = strings.Contains(letters, "z")
		f.KshStyle = strings.Contains(letters, "k") || c.Options.Has(shell.KshAutoload) && !strings.Contains(letters, "z")
		if vfs.IsAbs(name) {
			f.File, f.Name = path.Dir(name), path.Base(name)
		}
		return f
	}
	if strings.Contains(letters, "X") {
		return reloadCaller(c, undefined)
	}
	if len(c.Args) == 0 {
		c.Args = slices.DeleteFunc(c.Functions.Names(), func(name string) bool { f, _ := c.Functions.Get(name); return !f.Undefined })
		return eachArgument(c, func(name string) error { return c.Dispatch([]string{"functions", name}, shell.NoFunction) })
	}
	return eachArgument(c, func(name string) error {
		f := undefined(name)
		if old, ok := c.Functions.Get(f.Name); ok && !old.Undefined {
			if loadsNow {
				return shell.Status(1)
			}
			return nil
		}
		file := c.FunctionFile(f)
		if c.Autoloaded.Set(f.Name, true); c.ComesWithZsh(f) {
			c.Functions.Set(f.Name, f)
			return nil
		}
		if file != "" && strings.ContainsAny(letters, "rR") {
			f.File = path.Dir(c.Abs(file))
		}
		if c.Functions.Set(f.Name, f); loadsNow || file == "" && strings.Contains(letters, "R") {
			return c.Load(f)
		}
		return nil
	})
}

// reloadCaller is autoload -X: it replaces the running function with the one in its file, and calls that.
func reloadCaller(c *shell.Invocation, undefined func(name string) *shell.Function) error {
	if !c.InFunction() {
		return shell.Faultf("bad autoload")
	}
	f := undefined(c.Calls()[0].Function)
	if len(c.Args) > 0 {
		f.File = c.Args[0]
	}
	return c.Result(c.Call(f, c.Params))
}
