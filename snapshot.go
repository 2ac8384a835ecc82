package ish

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/image"
)

// Snapshot gives the session's state as bytes for [Options.Restore]: what calls of [Session.Eval] defined, the
// directory, changes to the environment, and a sandbox's files. omitted says in words each thing that it cannot keep.
//
// The bytes are not encrypted, and their checksum finds damage, not forgery.
func (s *Session) Snapshot(ctx context.Context) (data []byte, omitted []string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	budget := host.NewBudget(ctx, s.limits)
	defer budget.Close()
	saved, omitted, err := s.save(s.host.Handle(budget, effect.ReadLocal))
	if err == nil {
		data, err = saved.Encode()
	}
	return data, omitted, newError(err)
}

func (s *Session) save(h *host.Handle) (saved *image.Image, omitted []string, err error) {
	dir, env := s.Place()
	saved = &image.Image{Dir: dir, Set: variables(env), Shells: map[string][]byte{}}
	for name, first := range variables(s.config.Env) {
		if now, isSet := saved.Set[name]; !isSet {
			saved.Unset = append(saved.Unset, name)
		} else if now == first {
			delete(saved.Set, name)
		}
	}
	if saved.Definitions, omitted, err = s.history.Save(s.machine.Globals(), s.library(), h.Budget()); err != nil {
		return nil, nil, err
	}
	for _, dialect := range dialects {
		shell := s.machine.Saver(dialect)
		if shell == nil {
			continue
		}
		var lost []string
		if saved.Shells[dialect], lost, err = shell.Save(h); err != nil {
			return nil, nil, err
		}
		for _, what := range lost {
			omitted = append(omitted, dialect+": "+what)
		}
	}
	var outside []string
	saved.Files, outside = s.sandbox.Save()
	return saved, append(omitted, outside...), nil
}

// dialects are the languages that keep a state of their own.
var dialects = [...]string{"bash", "zsh", "pwsh"}

func variables(env []string) map[string]string {
	byName := make(map[string]string, len(env))
	for _, entry := range env {
		if name, text, _ := strings.Cut(entry, "="); name != "" {
			byName[name] = text
		}
	}
	return byName
}

// restore puts a snapshot into a new session. None of the snapshot's code runs.
func (s *Session) restore(data []byte) error {
	saved, err := image.Decode(data)
	if err == nil {
		err = s.sandbox.Restore(saved.Files)
	}
	if err != nil {
		return err
	}
	budget := host.NewBudget(context.Background(), s.limits)
	defer budget.Close()
	globals, err := s.history.Restore(saved.Definitions, &s.scope, s.library(), budget)
	if err != nil {
		return err
	}
	s.machine.SetGlobals(globals)
	shells := map[string]builtin.Saver{}
	for dialect := range saved.Shells {
		if shells[dialect], err = s.startShell(dialect); err != nil {
			return err
		}
	}
	h := s.host.Handle(budget, effect.ReadLocal|effect.WriteLocal)
	err = h.Chdir(saved.Dir)
	for _, name := range slices.Sorted(maps.Keys(saved.Set)) {
		err = cmp.Or(err, h.Setenv(name, saved.Set[name]))
	}
	for _, name := range saved.Unset {
		err = cmp.Or(err, h.Unsetenv(name))
	}
	for dialect, shell := range shells {
		err = cmp.Or(err, shell.Restore(h, saved.Shells[dialect]))
	}
	return err
}

func (s *Session) startShell(dialect string) (builtin.Saver, error) {
	if !slices.Contains(dialects[:], dialect) {
		return nil, image.Damaged("it has a shell called " + dialect)
	}
	script := Script{Name: dialect, Language: dialect, Source: ":"}
	if dialect == "pwsh" {
		script.Source = "$null = $PWD"
	}
	_, err := s.Eval(context.Background(), script)
	return s.machine.Saver(dialect), err
}
