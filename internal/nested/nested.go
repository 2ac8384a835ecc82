// Package nested is the command line of a bash, sh, zsh, pwsh or ish that a script starts inside this process.
// Such a program is a machine of its own, within the run, gate, journal and budget of whoever started it.
package nested

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/value"
)

// A Script has the meanings of the root package's.
type Script struct {
	Path, Source, Name, Language string
	ShellOptions                 []string
	Prelude                      string
	Args                         []string
	OnlyCheck                    bool // it is translated, and not run
}

// A Session is the one whose script starts the program.
type Session interface {
	Execute(view *host.Host, budget *host.Budget, script Script) (value.Value, error)
	Settings() guard.Settings
}

// Languages implements [host.Languages].
type Languages struct{ Session Session }

// A program is one run of a language.
type program struct {
	session Session
	view    *host.Host
	host    *host.Handle
	printer render.Printer
	name    string
}

// Run implements [host.Languages].
func (l Languages) Run(view *host.Host, budget *host.Budget, argv []string) (status int, err error) {
	h := view.Handle(budget, effect.ReadLocal)
	p := &program{l.Session, view, h, render.Printer{Stdout: h.Stdout(), Stderr: h.Stderr(), Memory: budget.Limits().Memory}, argv[0]}
	switch language := filepath.Base(argv[0]); language {
	case "ish":
		err = p.ish(argv[1:])
	case "pwsh":
		err = p.pwsh(argv[1:])
	default:
		err = p.shell(language, argv[1:])
	}
	if err == nil {
		return 0, nil
	}
	if c, ok := errors.AsType[complaint](err); ok {
		_, _ = fmt.Fprintf(p.printer.Stderr, "%s: %s\n", p.name, c.text) // there is nowhere left to report to
		return c.status, nil
	}
	e := diag.From(err)
	if e.Code.IsRefusal() || e.Code == diag.BudgetExceeded {
		return e.Status, e
	}
	if budget.Err() == nil {
		p.printer.Error(e)
	}
	return e.Status, nil
}

// A complaint is about the command line, and is worded as a program's.
type complaint struct {
	text   string
	status int
}

func (c complaint) Error() string { return c.text }

func misuse(format string, args ...any) error { return complaint{fmt.Sprintf(format, args...), 2} }

func (p *program) execute(script Script) (value.Value, error) {
	return p.session.Execute(p.view, p.host.Budget(), script)
}

func (p *program) line(text string) error { return p.printer.Line(p.host.Budget().Context(), text) }

func (p *program) readStdin() (string, error) {
	text, err := p.host.ReadAll(p.host.Stdin())
	return string(text), err
}

func (p *program) env(name string) string {
	text, _ := p.host.OwnVariable(name)
	return text
}
