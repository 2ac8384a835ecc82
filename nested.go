package ish

import (
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/nested"
	"github.com/ish-lang/ish/internal/value"
)

// An interpreter is a Session as the shells that its scripts start see it.
type interpreter Session

func (i *interpreter) Settings() guard.Settings { return i.settings }

func (i *interpreter) Execute(view *host.Host, budget *host.Budget, script nested.Script) (value.Value, error) {
	s := &Session{limits: i.limits, host: view, settings: i.settings, guard: i.guard, journal: i.journal, isNested: true}
	own := Script{
		Path: script.Path, Source: script.Source, Name: script.Name, Language: script.Language,
		ShellOptions: script.ShellOptions, Prelude: script.Prelude, Args: script.Args,
	}
	if script.OnlyCheck {
		_, err := s.Transpile(budget.Context(), own)
		return value.Null(), err
	}
	return s.execute(own, s.newMachine(), nil, budget)
}

// begin opens a run in the journal. A nested script is part of the run that started it.
func (s *Session) begin(run journal.Run) error {
	if s.isNested {
		return nil
	}
	return s.journal.Start(run)
}

// foreseer gives the guard to show a whole program to, or nil.
func (s *Session) foreseer() *guard.Guard {
	if s.isNested {
		return nil
	}
	return s.guard
}
