// Package zsh is the module that `dialect "zsh"` brings in: all that a translated script cannot say in plain ish.
package zsh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/bash"
	"github.com/ish-lang/ish/stdlib/internal/shell"
	"github.com/ish-lang/ish/stdlib/internal/shell/builtins"
)

// ownDecls are the members that only Zsh has, or that mean something else in it.
func ownDecls() []*builtin.Decl {
	return slices.Concat(
		commandDecls(),
		arithmeticDecls(), conditionDecls(), interactDecls(),
		wordDecls(), variableDecls(), subscriptDecls(), patternDecls(), arrayDecls(), textDecls(), paddingDecls(), modifierDecls(),
	)
}

// bashOnly are the members of the bash module that this one lacks.
const bashOnly = "together names indirect text present substring transform describe upper_first lower_first swap_case swap_first_case"

// Dialect gives the dialect, whose library adds the module to base.
func Dialect(base *builtin.Library) *builtin.Dialect {
	own := ownDecls()
	library := base.With(builtin.Family{
		Title:    "zsh",
		Summary:  "What a script translated from Zsh calls where ish has no way of its own. Patterns are Zsh's.",
		Builtins: append(own, sharedDecls(own)...),
	})
	return &builtin.Dialect{
		Name: "zsh", Library: library, Define: library.Lookup("zsh.define"), Recover: renamed(bash.RecoverDecl()),
		HasCommand: func(name string) bool { return builtins.LookupZsh(name) != nil },
	}
}

// sharedDecls are the members of the bash module that own does not replace. They ask the shell which dialect it is.
func sharedDecls(own []*builtin.Decl) (shared []*builtin.Decl) {
	taken := map[string]bool{}
	for _, d := range own {
		taken[d.FunctionName()] = true
	}
	for name := range strings.FieldsSeq(bashOnly) {
		taken["zsh."+name] = true
	}
	for _, d := range bash.Decls() {
		if !taken["zsh"+d.FunctionName()[len("bash"):]] {
			shared = append(shared, renamed(d))
		}
	}
	return shared
}

// ownExample gives the example of a shared member, where Bash's would not hold.
func ownExample(member string) string {
	return map[string]string{
		"export":      "zsh.export(\"X\", 1)\nlet shown = `typeset -p X`\nshown  #=> \"export X=1\"",
		"readonly":    "zsh.readonly(\"X\", 1)\nzsh.type_of(\"X\")  #=> \"scalar-readonly\"",
		"int":         `[zsh.int("010"), zsh.int("2 * 3.4"), zsh.int("")]  #=> [10, 6, 0]`,
		"keep_source": "fn f() {}\nzsh.keep_source(\"f\", \"{ : }\")\nlet shown = `functions f`\nlines(shown)[1]  #=> \"\\t:\"",
		"pipe":        "zsh.pipe(fn() => 3, fn() => 0)\nzsh.items(\"pipestatus\")  #=> [\"3\", \"0\"]",
		"coproc":      "zsh.coproc(\"COPROC\", fn() { `echo a` })\n`read -p x`\nzsh.var(\"x\")  #=> \"a\"",
	}[member]
}

func renamed(d *builtin.Decl) *builtin.Decl {
	d.Example = cmp.Or(ownExample(d.FunctionName()[len("bash."):]), d.Example)
	for _, text := range []*string{&d.Signature, &d.Summary, &d.Detail, &d.Example} {
		*text = strings.ReplaceAll(*text, "bash.", "zsh.")
	}
	return d
}

// inShell makes a builtin of a function that works on the calling thread's shell.
func inShell(run func(p *shell.Proc, args []value.Value) (value.Value, error)) builtin.Func {
	return bash.InShell(run)
}

// acting is inShell for a builtin that gives nothing.
func acting(act func(p *shell.Proc, args []value.Value) error) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return value.Null(), act(p, args) })
}
