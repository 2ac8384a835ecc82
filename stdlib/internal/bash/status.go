package bash

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func statusDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "bash.status() -> Int",
			Effects:   effect.Pure,
			Summary:   "The status of the last command: `$?`.",
			Example:   "`false`\nbash.status()  #=> 1",
			Run:       inShell(func(p *shell.Proc, _ []value.Value) (value.Value, error) { return value.Int(p.Status), nil }),
		},
		{
			Signature: "bash.ok() -> Null",
			Effects:   effect.Pure,
			Summary:   "Sets the status to 0, after plain ish that stands for a command whose status is going to be read.",
			Example:   "`false`\nbash.ok()\nbash.status()  #=> 0",
			Run:       acting(func(p *shell.Proc, _ []value.Value) error { p.SetStatus(0); return nil }),
		},
		{
			Signature: "bash.holds(condition: Bool) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Makes a condition the status, and gives it back.",
			Example:   "[bash.holds(1 > 2), bash.status()]  #=> [false, 1]",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				p.Judge(args[0].IsTrue())
				return args[0], nil
			}),
		},
		{
			Signature: "bash.negate(succeeded: Bool) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Like `bash.holds` for the opposite, but the statuses of the last pipeline stay: `! …`.",
			Example:   "[bash.negate(true), bash.status()]  #=> [false, 1]",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				p.Negate(args[0].IsTrue())
				return value.Bool(!args[0].IsTrue()), nil
			}),
		},
		{
			Signature: "bash.check(condition: Bool) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "A test that stands as a command: it sets the status, and under `set -e` ends the script if it is false.",
			Example:   "bash.check(1 > 2)\nbash.status()  #=> 1",
			Run:       acting(func(p *shell.Proc, args []value.Value) error { return p.Check(args[0].IsTrue()) }),
		},
		{
			Signature: "bash.checked(v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Gives back the value of an assignment, which under `set -e` ends the script if its substitution failed.",
			Example:   "bash.checked(`echo a`)  #=> \"a\"",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				return args[0], p.ConcludeAssignment()
			}),
		},
		{
			Signature: "bash.test(body: Function) -> Bool",
			Effects:   effect.Pure,
			Summary:   "Runs commands as a condition, within which `set -e` is off, and says whether they succeeded.",
			Example:   "`set -e`\nbash.test(fn() { `false`; `true` })  #=> true",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				succeeded, err := p.Test(func() error { return p.Do(args[0]) })
				return value.Bool(succeeded), err
			}),
		},
		{
			Signature: "bash.lenient() -> Null",
			Effects:   effect.Pure,
			Summary:   "Like `bash.test` until `bash.restore`, for commands that hold a `break` or a `return`.",
			Example:   "`set -e`\ntry { bash.lenient(); `false`; bash.status() } finally { bash.restore() }  #=> 1",
			Run:       acting(func(p *shell.Proc, _ []value.Value) error { p.Lenient(); return nil }),
		},
		{
			Signature: "bash.restore() -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Ends the latest `bash.lenient`, or `bash.redirect` with no body.",
			Example:   "if bash.redirect([\"<<<\", \"a\"]) { try { `read x` } finally { bash.restore() } }\nbash.var(\"x\")  #=> \"a\"",
			Run: acting(func(p *shell.Proc, _ []value.Value) error {
				if !p.Restore() {
					return shell.Faultf("bash.restore: there is nothing to restore")
				}
				return nil
			}),
		},
		{
			Signature: "bash.goes_on(condition: Function) -> Bool",
			Effects:   effect.Pure,
			Summary:   "The condition of a loop whose status matters: when it ends the loop, the status is the body's again.",
			Example:   "[bash.goes_on(fn() => !!`false`), bash.status()]  #=> [false, 0]",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				status := p.Status
				result, err := p.Thread.Call(args[0], nil)
				if err == nil && !result.IsTrue() {
					p.Status = status
				}
				return value.Bool(result.IsTrue()), err
			}),
		},
		{
			Signature: "bash.together(body: Function) -> Null",
			Effects:   effect.Pure,
			Summary:   "Makes one top-level statement of several, so that an error which abandons one abandons the rest.",
			Example:   "`exec 2> /dev/null`\nbash.together(fn() { bash.divide(1, 0); `exit 9` })\nbash.status()  #=> 1",
			Run: acting(func(p *shell.Proc, args []value.Value) error {
				_, err := p.Thread.Call(args[0], nil)
				return err
			}),
		},
		{
			Signature: "bash.jump(body: Function) -> {loops: Int, continues: Bool} | Null",
			Effects:   effect.Pure,
			Summary:   "Runs a command such as `eval` in a loop, and gives the `break` or `continue` that it came upon.",
			Example:   "bash.jump(fn() { `eval break 2` })  #=> {loops: 2, continues: false}",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				jump, err := p.AwaitJump(args[0])
				if jump == nil {
					return value.Null(), err
				}
				return value.NewShape("loops", "continues").New(value.Int(jump.Loops), value.Bool(jump.Continue)), nil
			}),
		},
		{
			Signature: "bash.line(number: Int, command: String = \"\") -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Says where the next command stood, in a script whose traps ask, and runs the `DEBUG` trap.",
			Example:   "bash.line(40)\nbash.var(\"LINENO\")  #=> \"40\"",
			Run:       acting(func(p *shell.Proc, args []value.Value) error { return p.Mark(int(args[0].Int()), args[1].Str()) }),
		},
	}
}

// acting is inShell for a builtin that gives nothing.
func acting(act func(p *shell.Proc, args []value.Value) error) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return value.Null(), act(p, args) })
}

// RecoverDecl is no part of the module: only the compiler can call it, with a failure that waits in a handler.
func RecoverDecl() *builtin.Decl {
	return &builtin.Decl{
		Signature: "bash.recover(failure: Any) -> Null",
		Effects:   effect.Pure,
		Run: acting(func(p *shell.Proc, args []value.Value) error {
			return p.Recover(args[0].Opaque().(interface{ Failure() error }).Failure())
		}),
	}
}
