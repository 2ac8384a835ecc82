package awk

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// An edit gathers what is printed while a file is read. The file changes only once it has been read without a failure.
type edit struct {
	name    string
	content value.Buffer
	stdout  output // to go back to
}

func editMembers() []*builtin.Decl {
	return []*builtin.Decl{
		member("edit_in_place() -> Null", effect.ReadLocal|effect.WriteLocal, func(p *process, _ []value.Value) value.Value {
			p.editor = p.Host
			return value.Null()
		}, "Has what is printed for each input file replace that file, as gawk -i inplace does.", "awk.edit_in_place()"),
	}
}

func (p *process) beginEdit(name string) {
	if p.editor != nil && p.input.reader != p.stdin {
		p.edit = &edit{name: name, content: value.Buffer{Meter: p.Budget}, stdout: p.stdout}
		p.stdout = output{w: &p.edit.content}
	}
}

func (p *process) endEdit() {
	e := p.edit
	if e == nil {
		return
	}
	p.flush(&p.stdout)
	if p.stdout, p.edit = e.stdout, nil; p.err != nil {
		return
	}
	if err := p.editor.WriteFile(e.name, []byte(e.content.String())); err != nil && p.canGoOn(err) {
		p.failf(diag.From(err).Code, "cannot edit `%s': %s", e.name, host.Reason(err))
	}
}
