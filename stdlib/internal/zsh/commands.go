package zsh

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func commandDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.ok() -> Null",
			Effects:   effect.Pure,
			Summary:   "Sets the status to 0, after plain ish that stands for a command whose status is going to be read.",
			Example:   "`false`\nzsh.ok()\nzsh.status()  #=> 0",
			Run:       acting(func(p *shell.Proc, _ []value.Value) error { p.SetStatus(0); return nil }),
		},
	}
}
