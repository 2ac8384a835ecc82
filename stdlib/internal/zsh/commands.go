package zsh

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func commandDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.always(body: Function, cleanup: Function) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Runs commands, and then others however the first ended: `{ … } always { … }`.",
			Detail:    "The status is the body's. After an error `TRY_BLOCK_ERROR` is 1, and the script goes on only if the cleanup makes it 0.",
			Example:   "zsh.always(fn() { `false` }, fn() { `true` })\nzsh.status()  #=> 1",
			Run:       acting(func(p *shell.Proc, args []value.Value) error { return p.Always(args[0], args[1]) }),
		},
		{
			Signature: "zsh.call(body: Function, args?: Array) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Runs commands as a function that has no name: `() { … } args`.",
			Example:   "zsh.call(fn() => len(zsh.args()), [\"a\", \"b\"])\nzsh.status()  #=> 2",
			Run:       acting(callAnonymous),
		},
		{
			Signature: "zsh.globbing(name: String, command: Function) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Runs a command with patterns among its words. If it is a program, one that matches nothing fails only the command.",
			Example:   "`exec 2> /dev/null`\nzsh.globbing(\"ls\", fn() { `ls ${zsh.glob(\"none(.)\")}` })\nzsh.status()  #=> 1",
			Run: acting(func(p *shell.Proc, args []value.Value) error {
				if err := p.Do(args[1]); err == nil || !p.SparesProgram(args[0].Str(), err) {
					return err
				}
				return p.Conclude()
			}),
		},
		{
			Signature: "zsh.rows(words: Array, width: Int) -> Array<Array<String>>",
			Effects:   effect.Pure,
			Summary:   "The words a few at a time, for `for a b in …`. Empty ones fill the last row.",
			Example:   `zsh.rows(["a", "b", "c"], 2)  #=> [["a", "b"], ["c", ""]]`,
			Run:       rows,
		},
		{
			Signature: "zsh.file_from(body: Function) -> String",
			Effects:   effect.ReadLocal | effect.WriteLocal | effect.Destructive,
			Summary:   "A temporary file that has a subshell's output, until the next command ends: `=( … )`.",
			Example:   "`read x < ${zsh.file_from(fn() { `echo a` })}`\nzsh.var(\"x\")  #=> \"a\"",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				path, err := p.SubstituteFile(shell.Body{Func: args[0]})
				return value.String(path), err
			}),
		},
		{
			Signature: "zsh.disown() -> Null",
			Effects:   effect.Pure,
			Summary:   "Forgets the job that has just been started: `… &|`.",
			Example:   "zsh.background(fn() => 3)\nzsh.disown()\n`wait`\nzsh.status()  #=> 0",
			Run:       acting(func(p *shell.Proc, _ []value.Value) error { p.Disown(); return nil }),
		},
	}
}

func textsOf(words value.Value) (texts []string, err error) {
	texts = make([]string, len(words.Items()))
	for i, word := range words.Items() {
		if texts[i], err = shell.Text(word); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func callAnonymous(p *shell.Proc, args []value.Value) error {
	var words []string
	var err error
	if args[1].IsArray() {
		words, err = textsOf(args[1])
	}
	if err == nil {
		err = p.CallAnonymous(args[0], words)
	}
	if err != nil {
		return err
	}
	return p.Conclude()
}

func rows(c *builtin.Context, args []value.Value) (value.Value, error) {
	const widest = 1 << 16
	width := args[1].Int()
	if width < 1 || width > widest {
		return value.Null(), diag.New(diag.BadArg, "the width must be from 1 to %d", widest)
	}
	words, err := textsOf(args[0])
	if err != nil {
		return value.Null(), err
	}
	var all []value.Value
	for row := range slices.Chunk(words, int(width)) {
		all = append(all, value.Strings(append(row, make([]string, int(width)-len(row))...)))
	}
	return value.Array(all), c.Budget.Step(len(all))
}
