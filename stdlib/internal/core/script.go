package core

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var script = []*builtin.Decl{
	{
		Signature: "args() -> Array<String>",
		Effects:   effect.Pure,
		Summary:   "Lists the arguments that follow the script's name on the command line.",
		Example:   `int(args()[0] ?? "10")  #=> 10`,
		Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
			return value.Strings(c.Script.Args), nil
		},
	},
	{
		Signature: "script_path() -> String | Null",
		Effects:   effect.Pure,
		Summary:   "Gives the path of the script that was started, or null if the code did not come from a file.",
		Example:   `let here = path_dirname(script_path() ?? ".")`,
		Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
			if c.Script.Path == "" {
				return value.Null(), nil
			}
			return value.String(c.Script.Path), nil
		},
	},
	{
		Signature: "exit(status: Int = 0) -> Null",
		Effects:   effect.Pure,
		Summary:   "Ends the run with a status from 0 to 255.",
		Detail:    "No catch block can stop it, but finally blocks run.",
		Example:   `if len(args()) > 1 { eprint("usage: report [FILE]"); exit(2) }`,
		Run:       exit,
	},
	{
		Signature: "call(target: String | Function, ...args: Any) -> Any",
		Effects:   effect.All,
		Summary:   "Calls a function, or the builtin that has a name, with the given arguments.",
		Detail:    "A name can reach any builtin, so this counts as having every effect. Where you have the function, write f(...args).",
		Example:   `call("math.max", 3, 7)  #=> 7`,
		Run:       call,
	},
}

func exit(_ *builtin.Context, args []value.Value) (value.Value, error) {
	status := args[0].Int()
	if status < 0 || status > 255 {
		return value.Null(), diag.New(diag.BadArg, "status must be from 0 to 255, but is %d", status)
	}
	return value.Null(), diag.Exit(int(status))
}

func call(c *builtin.Context, args []value.Value) (value.Value, error) {
	target := args[0]
	if target.IsString() {
		name := target.Str()
		d := c.Script.Library.Lookup(name)
		switch {
		case d == nil:
			return value.Null(), noBuiltin(c, name).WithHint("only builtins are found by name; give your own function itself: call(f, x)")
		case d.Parsed().Constant:
			return value.Null(), diag.New(diag.BadArg, "%s is a constant, and cannot be called", name)
		}
		target = value.NewFunction(d, nil)
	}
	return c.Call(target, args[1:]...)
}

func noBuiltin(c *builtin.Context, name string) *diag.Error {
	return diag.New(diag.UnknownBuiltin, "there is no builtin %s", value.String(name)).Suggest(name, c.Script.Library.Names())
}
