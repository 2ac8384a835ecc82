package bash

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const (
	redirectionsDetail = "Redirections are operators and their targets in turn, such as `[\"2>&\", \"1\", \"<\", path]`. " +
		"The target of `<<<` is the input itself."
	background = effect.ReadLocal | effect.Process
)

func commandDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "bash.run(words: Array, redirections?: Array, assignments?: Function) -> Null",
			Effects:   bytecode.ShellEffects,
			Summary:   "Runs a command that a command literal cannot spell.",
			Detail: redirectionsDetail + " A word may be `{name: \"a=\", items}`, for `declare a=(…)`. " +
				"What the function assigns lasts for this command.",
			Example: "bash.run([\"exec\"], [\"3<<<\", \"a\"])\n`read -u 3 x`\nbash.var(\"x\")  #=> \"a\"",
			Run:     acting(run),
		},
		{
			Signature: "bash.redirect(redirections: Array, body?: Function) -> Bool",
			Effects:   effect.ReadLocal | effect.WriteLocal,
			Summary:   "Runs commands with their descriptors redirected, and says whether that could be done.",
			Detail:    redirectionsDetail + " With no body, they last until `bash.restore`.",
			Example:   "bash.redirect([\"<<<\", \"a\\nb\"], fn() { `read x`; `read y` })\nbash.var(\"y\")  #=> \"b\"",
			Run:       inShell(redirect),
		},
		{
			Signature: "bash.define(name: String, body: Function) -> Null",
			Effects:   effect.Pure,
			Summary:   "Defines a shell function, as a top-level `fn` with no parameters does by itself.",
			Detail:    "If the body gives an Int, that is its status.",
			Example:   "bash.define(\"log::info\", fn() => 3)\n`log::info`\nbash.status()  #=> 3",
			Run: acting(func(p *shell.Proc, args []value.Value) error {
				args[1].Freeze()
				return p.Define(args[0].Str(), args[1])
			}),
		},
		{
			Signature: "bash.keep_source(name: String, body: String) -> Null",
			Effects:   effect.Pure,
			Summary:   "Gives a function the text that `declare -f` shows and `export -f` passes on. This shell never runs it.",
			Example:   "fn f() {}\nbash.keep_source(\"f\", \"{ :; }\")\nlet shown = `declare -f f`\nlines(shown)[2]  #=> \"    :\"",
			Run: acting(func(p *shell.Proc, args []value.Value) error {
				p.KeepSource(args[0].Str(), args[1].Str())
				return nil
			}),
		},
		{
			Signature: "bash.subshell(body: Function) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Runs commands in a copy of the shell and of every variable: `( … )`.",
			Example:   "let mut n = 1\nbash.subshell(fn() { n = 2; `exit 3` })\n[n, bash.status()]  #=> [1, 3]",
			Run: acting(func(p *shell.Proc, args []value.Value) error {
				if err := p.Subshell(shell.Body{Func: args[0]}); err != nil {
					return err
				}
				return p.Conclude()
			}),
		},
		{
			Signature: "bash.capture(body: Function) -> String",
			Effects:   effect.ReadLocal,
			Summary:   "The output of a subshell, less its final newlines: `$( … )`.",
			Example:   "bash.capture(fn() { `echo a`; `echo b` })  #=> \"a\\nb\"",
			Run:       giving(func(p *shell.Proc, body shell.Body) (string, error) { return p.Capture(body) }),
		},
		{
			Signature: "bash.read_file(path: Any) -> String",
			Effects:   effect.ReadLocal,
			Summary:   "The content of a file, less its final newlines: `$(< path)`.",
			Example:   "`echo a > out.txt`\nbash.read_file(\"out.txt\")  #=> \"a\"",
			Run:       inShell(readFile),
		},
		{
			Signature: "bash.pipe(...stages: Function) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Runs subshells side by side, each feeding the next: `… | …`.",
			Example:   "bash.pipe(fn() => 3, fn() => 0)\nbash.items(\"PIPESTATUS\")  #=> [\"3\", \"0\"]",
			Run:       acting(pipe),
		},
		{
			Signature: "bash.background(body: Function) -> Null",
			Effects:   background,
			Summary:   "Starts a subshell and goes on: `… &`.",
			Example:   "bash.background(fn() => 3)\n`wait ${bash.var(\"!\")}`\nbash.status()  #=> 3",
			Run:       acting(func(p *shell.Proc, args []value.Value) error { return p.Background(shell.Body{Func: args[0]}, false) }),
		},
		{
			Signature: "bash.spawn(command: Function) -> Null",
			Effects:   background,
			Summary:   "Like `bash.background` for one simple command. If that is a program, `$!` is its real process id.",
			Example:   "bash.spawn(fn() { `false` })\n`wait ${bash.var(\"!\")}`\nbash.status()  #=> 1",
			Run:       acting(func(p *shell.Proc, args []value.Value) error { return p.Background(shell.Body{Func: args[0]}, true) }),
		},
		{
			Signature: "bash.input_from(body: Function) -> String",
			Effects:   background,
			Summary:   "A path from which the next command can read a subshell's output: `<( … )`.",
			Example:   "`read x < ${bash.input_from(fn() { `echo a` })}`\nbash.var(\"x\")  #=> \"a\"",
			Run:       giving(func(p *shell.Proc, body shell.Body) (string, error) { return p.Substitute(body, 1) }),
		},
		{
			Signature: "bash.output_to(body: Function) -> String",
			Effects:   background,
			Summary:   "A path to which the next command can write a subshell's input: `>( … )`.",
			Example:   "`echo 4 > ${bash.output_to(fn() { `read n`; bash.number(\"n\") })}`\n`wait ${bash.var(\"!\")}`\nbash.status()  #=> 4",
			Run:       giving(func(p *shell.Proc, body shell.Body) (string, error) { return p.Substitute(body, 0) }),
		},
		{
			Signature: "bash.coproc(name: String, body: Function) -> Null",
			Effects:   background,
			Summary:   "Starts a subshell with a pipe to each end, whose descriptors go in an array.",
			Example:   "bash.coproc(\"C\", fn() { `echo a` })\n`read -u ${bash.var(\"C\", 0)} x`\nbash.var(\"x\")  #=> \"a\"",
			Run: acting(func(p *shell.Proc, args []value.Value) error {
				return p.Coprocess(args[0].Str(), shell.Body{Func: args[1]})
			}),
		},
	}
}

func giving(run func(*shell.Proc, shell.Body) (string, error)) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		text, err := run(p, shell.Body{Func: args[0]})
		return value.String(text), err
	})
}

func run(p *shell.Proc, args []value.Value) (err error) {
	var command shell.Command
	for _, word := range args[0].Items() {
		if word.IsRecord() {
			if command.Arrays == nil {
				command.Arrays = map[int][]shell.Element{}
			}
			items := builtin.Option(word, "items")
			if !items.IsArray() {
				return diag.New(diag.BadArg, "a word that is a Record needs an Array of items")
			}
			if command.Arrays[len(command.Argv)], err = shell.ElementsOf(items); err != nil {
				return err
			}
			word = builtin.Option(word, "name")
		}
		if command.Argv, err = appendTexts(command.Argv, word); err != nil {
			return err
		}
	}
	if args[1].IsArray() {
		if command.Redirects, err = redirectsOf(args[1].Items()); err != nil {
			return err
		}
	}
	if assignments := args[2]; !assignments.IsNull() {
		command.Assign = func() error {
			_, err := p.Thread.Call(assignments, nil)
			return err
		}
	}
	if err := p.Run(&command); err != nil {
		return err
	}
	return p.Conclude()
}

func redirectsOf(items []value.Value) ([]shell.Redirect, error) {
	var redirects []shell.Redirect
	for ; len(items) > 0; items = items[2:] {
		operator, _ := shell.Text(items[0])
		r, ok := shell.ParseRedirect(operator)
		if !ok || len(items) == 1 {
			return nil, diag.New(diag.BadArg, "expected an operator and its target, but found %s", items[0]).WithHint("%s", redirectionsDetail)
		}
		targets, err := appendTexts(nil, items[1])
		if err != nil {
			return nil, err
		}
		r.Target, r.Unclear, r.Fields = strings.Join(targets, " "), len(targets) != 1, targets
		redirects = append(redirects, r)
	}
	return redirects, nil
}

func redirect(p *shell.Proc, args []value.Value) (value.Value, error) {
	body := args[1]
	redirects, err := redirectsOf(args[0].Items())
	if err != nil {
		return value.Null(), err
	}
	done, err := p.Redirect(redirects)
	if done && !body.IsNull() {
		defer p.Restore()
		err = p.Do(body)
	}
	return value.Bool(done), err
}

func readFile(p *shell.Proc, args []value.Value) (value.Value, error) {
	paths, err := appendTexts(nil, args[0])
	if err != nil {
		return value.Null(), err
	}
	text, err := "", shell.Faultf("%s: ambiguous redirect", strings.Join(paths, " "))
	if len(paths) == 1 {
		text, err = p.ReadFile(paths[0])
	}
	if p.Status = 0; err != nil && !shell.Ends(err) {
		p.Warn("%v", err)
		p.Status, err = 1, nil
	}
	return value.String(p.Substituted(text)), err
}

func pipe(p *shell.Proc, args []value.Value) error {
	if len(args) == 0 {
		return diag.New(diag.BadArg, "a pipeline needs a stage")
	}
	stages := make([]shell.Body, len(args))
	for i, stage := range args {
		stages[i].Func = stage
	}
	return p.Pipeline(stages)
}
