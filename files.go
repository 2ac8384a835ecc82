package ish

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/journal"
)

// ReadFile reads a file as a script of the session would: from its directory, and under its limits and policy.
func (s *Session) ReadFile(ctx context.Context, name string) (content []byte, err error) {
	err = s.onFiles(ctx, "read "+name, effect.ReadLocal, func(h *host.Handle) (err error) {
		content, err = h.ReadFile(name)
		return err
	})
	return content, err
}

// ReadDir lists a folder, sorted by name. It reaches what [Session.ReadFile] does.
func (s *Session) ReadDir(ctx context.Context, name string) (entries []fs.DirEntry, err error) {
	err = s.onFiles(ctx, "list "+name, effect.ReadLocal, func(h *host.Handle) (err error) {
		entries, err = h.ReadDir(name)
		return err
	})
	return entries, err
}

// WriteFile creates or replaces a file as a script of the session would, and makes any folders that it needs.
func (s *Session) WriteFile(ctx context.Context, name string, content []byte) error {
	return s.onFiles(ctx, "write "+name, effect.ReadLocal|effect.WriteLocal, func(h *host.Handle) error {
		if folder, _ := filepath.Split(name); folder != "" {
			if err := h.MkdirAll(folder); err != nil {
				return err
			}
		}
		return h.WriteFile(name, content)
	})
}

// onFiles makes a run of what Go does with files, so that it is audited and can be undone.
func (s *Session) onFiles(ctx context.Context, what string, effects effect.Set, work func(*host.Handle) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	budget := host.NewBudget(ctx, s.limits)
	defer budget.Close()
	s.guard.Begin()
	err := s.journal.Start(journal.Run{Context: budget.Context, What: what})
	if err == nil {
		err = work(s.host.Handle(budget, effects))
	}
	return newError(s.journal.End(s.guard.End(cmp.Or(err, s.host.Flush()))))
}
