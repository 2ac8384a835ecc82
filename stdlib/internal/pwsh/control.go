package pwsh

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func variableDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "pwsh.var(name: String) -> Any",
			Effects:   effect.Pure,
			Summary:   "Reads a variable, whose name may start with a scope or `env:`.",
			Example:   "pwsh.set(\"script:n\", 1)\npwsh.var(\"N\")  #=> 1",
			Run:       giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) { return r.Read(args[0].Str()) }),
		},
		{
			Signature: "pwsh.set(name: String, value: Any) -> Null",
			Effects:   effect.Pure,
			Summary:   "Assigns a variable of the current scope, or of the one that its name starts with.",
			Example:   "pwsh.set(\"env:STAGE\", \"test\")\npwsh.var(\"env:STAGE\")  #=> \"test\"",
			Run: acting(func(r *engine.Runspace, args []value.Value) error {
				return r.SetVariable(args[0].Str(), r.FromArgument(args[1]))
			}),
		},
		{
			Signature: "pwsh.declare(name: String, type: String | Record, value: Any) -> Null",
			Effects:   effect.Pure,
			Summary:   "Assigns a variable, and has it convert all that it is given from now on: `[int]$n = …`.",
			Detail:    "A Record has the `type` and attributes, as for a parameter of `pwsh.block`.",
			Example:   "pwsh.declare(\"n\", \"int\", 0)\npwsh.set(\"n\", \"12\")\npwsh.var(\"n\")  #=> 12",
			Run: acting(func(r *engine.Runspace, args []value.Value) error {
				return r.Declare(args[0].Str(), args[1], r.FromArgument(args[2]))
			}),
		},
		{
			Signature: "pwsh.ref(name: String) -> Any",
			Effects:   effect.Pure,
			Summary:   "A reference to a variable: `[ref]$n`.",
			Example:   "pwsh.set(\"n\", 1)\npwsh.ref(\"n\").Value = 2\npwsh.var(\"n\")  #=> 2",
			Run:       giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) { return r.Reference(args[0].Str()) }),
		},
		{
			Signature: "pwsh.swap_item(item: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "Sets `$_`, as `switch` and `catch` do, and gives what it was.",
			Example:   "pwsh.swap_item(1)\npwsh.swap_item(2)  #=> 1\npwsh.var(\"_\")  #=> 2",
			Run: giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) {
				return r.SwapItem(ps.FromIsh(args[0])), nil
			}),
		},
		{
			Signature: "pwsh.ok() -> Null",
			Effects:   effect.Pure,
			Summary:   "Sets `$?`, after a statement that neither ran a command nor wrote anything.",
			Example:   "pwsh.ok()\npwsh.var(\"?\")  #=> true",
			Run:       doing((*engine.Runspace).Succeed),
		},
	}
}

func flowDecls() []*builtin.Decl {
	jump := func(kind engine.Jump) builtin.Func {
		return acting(func(_ *engine.Runspace, args []value.Value) error { return kind.To(args[0].Str()) })
	}
	return []*builtin.Decl{
		{
			Signature: "pwsh.break(label: String = \"\") -> Null",
			Effects:   effect.Pure,
			Summary:   "A `break` whose loop is outside its function. If no `pwsh.catch_jump` takes it, the script ends.",
			Example:   "pwsh.catch_jump(fn() { pwsh.break() })  #=> \"break\"",
			Run:       jump(engine.Break),
		},
		{
			Signature: "pwsh.continue(label: String = \"\") -> Null",
			Effects:   effect.Pure,
			Summary:   "The same for `continue`.",
			Example:   "pwsh.catch_jump(fn() { pwsh.continue(\"rows\") }, \"rows\")  #=> \"continue\"",
			Run:       jump(engine.Continue),
		},
		{
			Signature: "pwsh.return(result?: Any) -> Null",
			Effects:   effect.Pure,
			Summary:   "Leaves the script block in progress, from within the function of a `pwsh.value` or a `pwsh.catch_jump`. Only a method has a result.",
			Example:   "pwsh.value(pwsh.run(fn() { pwsh.write(1); pwsh.value(fn() { pwsh.return() }); pwsh.write(2) }))  #=> 1",
			Run:       acting(func(_ *engine.Runspace, args []value.Value) error { return engine.Returning(ps.FromIsh(args[0])) }),
		},
		{
			Signature: "pwsh.catch_jump(body: Function, label: String = \"\") -> String",
			Effects:   effect.Pure,
			Summary:   "Runs part of a loop, and gives `\"break\"` or `\"continue\"` if that came out of it for this loop, or else `\"\"`.",
			Example:   "pwsh.catch_jump(fn() {})  #=> \"\"",
			Run: giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) {
				kind, err := r.CatchJump(args[0], args[1].Str())
				return string(kind), err
			}),
		},
		{
			Signature: "pwsh.exit(status: Any = 0) -> Null",
			Effects:   effect.Pure,
			Summary:   "Ends the script file in progress.",
			Example:   "pwsh.exit()",
			Run:       acting(func(r *engine.Runspace, args []value.Value) error { return r.Exit(ps.FromIsh(args[0])) }),
		},
	}
}

func errorDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "pwsh.throw(what?: Any) -> Null",
			Effects:   effect.Pure,
			Summary:   "What `throw` becomes: an error that ends the script unless something catches it.",
			Example:   "let mut seen = \"\"\ntry { throw \"no\" } catch e { seen = \"${e}\" }\nseen  #=> \"no\"",
			Run:       acting(func(r *engine.Runspace, args []value.Value) error { return r.Throw(ps.FromIsh(args[0])) }),
		},
		{
			Signature: "pwsh.unsupported(what: String) -> Null",
			Effects:   effect.Pure,
			Summary:   "Stands for what has no translation. It ends the script, whatever would catch an error.",
			Example:   `if pwsh.var("args").Count > 0 { pwsh.unsupported("a background job") }`,
			Run: acting(func(_ *engine.Runspace, args []value.Value) error {
				return ps.Unsupported("%s is not supported", args[0].Str())
			}),
		},
		{
			Signature: "pwsh.recover(error: Any) -> Null",
			Effects:   effect.Pure,
			Summary:   "Follows a statement that failed: it reports the error, or raises it again if the script may not go on.",
			Example:   "pwsh.run(fn() { 1 / 0; pwsh.set(\"global:n\", 1) }) | pwsh.write\npwsh.var(\"n\")  #=> 1",
			Run:       acting(func(r *engine.Runspace, args []value.Value) error { return r.Recover(args[0]) }),
		},
		{
			Signature: "pwsh.enter_try() -> Null",
			Effects:   effect.Pure,
			Summary:   "Starts the body of a `try`, within which `pwsh.recover` lets no statement go on.",
			Example:   "pwsh.enter_try()\npwsh.leave_try()",
			Run:       doing((*engine.Runspace).EnterTry),
		},
		{
			Signature: "pwsh.leave_try() -> Null",
			Effects:   effect.Pure,
			Summary:   "Ends the body of a `try`.",
			Example:   "pwsh.enter_try()\npwsh.leave_try()",
			Run:       doing((*engine.Runspace).LeaveTry),
		},
		{
			Signature: "pwsh.caught(error: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "The ErrorRecord for what ish's own `catch` bound. An error that a script may not catch is raised again.",
			Example:   "try { 1 / 0 } catch e { }\npwsh.var(\"Error\").Count  #=> 1",
			Run:       giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) { return r.Caught(args[0]) }),
		},
		{
			Signature: "pwsh.catches(error: Any, ...types: String) -> Bool",
			Effects:   effect.Pure,
			Summary:   "Whether a `catch` clause for any of the types takes an ErrorRecord.",
			Example:   "try { 1 / 0 } catch e { }\npwsh.catches(pwsh.var(\"Error\")[0], \"DivideByZeroException\")  #=> true",
			Run: giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) {
				for _, name := range args[1:] {
					if takes, err := r.Catches(ps.FromIsh(args[0]), name.Str()); takes || err != nil {
						return takes, err
					}
				}
				return false, nil
			}),
		},
		{
			Signature: "pwsh.rethrow(error: Any, thrown: Bool = false) -> Null",
			Effects:   effect.Pure,
			Summary:   "Lets an ErrorRecord that no `catch` clause takes go on as it was.",
			Detail:    "With `thrown`, it is the bare `throw` of a clause for a type, which ends the script unless something catches it.",
			Example:   "try { 1 / 0 } catch e { pwsh.rethrow(e) }\npwsh.var(\"?\")  #=> false",
			Run: acting(func(r *engine.Runspace, args []value.Value) error {
				return r.Rethrow(ps.FromIsh(args[0]), args[1].IsTrue())
			}),
		},
		{
			Signature: "pwsh.trap(error: Any, ...traps: String | Function) -> Null",
			Effects:   effect.Pure,
			Summary:   "Gives the ErrorRecord of a failed statement to the first trap that takes it. The name of a type may stand before each.",
			Detail:    "A trap that ends in `pwsh.continue` silences the error, and one that ends in `pwsh.break` raises it again.",
			Example:   "try { throw \"no\" } catch e { pwsh.trap(e, \"Exception\", fn() { pwsh.continue() }) }",
			Run:       acting(func(r *engine.Runspace, args []value.Value) error { return r.Trap(ps.FromIsh(args[0]), args[1:]) }),
		},
	}
}
