package shell

import (
	"context"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// A Suspended is a shell between two runs of a session. Its jobs go on meanwhile.
type Suspended struct {
	shell *Proc
	dir   string // the session's, as the shell left them
	env   []string
}

// Defines implements [builtin.SuspendedShell].
func (s *Suspended) Defines(name string) bool {
	_, isFunction := s.shell.Functions.Get(name)
	_, isAlias := s.shell.Aliases.Get(name)
	return isFunction || isAlias
}

// Reading implements [builtin.SuspendedShell].
func (s *Suspended) Reading() builtin.ShellCode {
	p := s.shell
	if p.zsh {
		return p.zshReading(builtin.ShellCode{})
	}
	return builtin.ShellCode{Aliases: p.Aliases.entries, ExpandAliases: p.Options.Has(ExpandAliases), Posix: p.Options.Has(Posix)}
}

// Discard implements [builtin.SuspendedShell].
func (s *Suspended) Discard() bool {
	p := s.shell
	if p.zsh || p.traps.actions["EXIT"] != "" || p.living.Load() > 0 || len(p.Jobs)+len(p.restores) > 0 {
		return false
	}
	p.close()
	return true
}

// Survives reports whether the shell can go on after a run that stopped for the given reason.
func (p *Proc) Survives(reason error) bool {
	return p.inbox.killer() == 0 && !diag.Is(reason, diag.Exited) && !diag.Is(reason, diag.OutputClosed)
}

// Suspend gives the session the variables that the shell has exported, and the process its signals.
// The session's directory has followed the shell's all along.
func (p *Proc) Suspend() (*Suspended, error) {
	for _, release := range p.traps.releases {
		release()
	}
	p.traps.releases = nil
	p.inbox.interrupts(nil)

	budget := host.NewBudget(context.Background(), host.Limits{}) // the run's may have ended
	defer budget.Close()
	h, s := p.Host.With(budget), &Suspended{shell: p}
	err := p.export(h)
	s.dir, _ = h.Cwd() // both fail only when the budget has ended
	s.env, _ = h.Environ()
	if failure := p.failure.Swap(nil); failure != nil {
		err = *failure
	}
	return s, err
}

func (p *Proc) export(h *host.Handle) error {
	env, err := p.Environment()
	if err != nil {
		return err
	}
	for name, entry := range changes(p.sessionEnv, env) {
		if entry == "" {
			err = h.Unsetenv(name)
		} else {
			err = h.Setenv(name, entry[len(name)+1:])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Resume gives the shell to a new run, with what has happened to the session's directory and environment meanwhile.
func (s *Suspended) Resume(thread builtin.Thread, h *host.Handle, script *builtin.Script) (*Proc, error) {
	if err := s.follow(h); err != nil {
		return nil, err
	}
	p := s.shell
	p.Thread, p.lasting, p.script, p.sessionEnv = thread, h, script, s.env
	p.inbox.interrupts(h.Budget())
	if len(script.Args) > 0 {
		p.Params = script.Args
	}
	for name, action := range p.traps.actions {
		p.SetTrap(name, action, true)
	}
	return p, p.applyOptions(script.ShellOptions)
}

// follow catches up with the session's directory and environment.
func (s *Suspended) follow(h *host.Handle) error {
	dir, err := h.Cwd()
	if err != nil {
		return err
	}
	env, err := h.Environ()
	if err != nil {
		return err
	}
	p := s.shell
	if p.Host = h; dir != s.dir {
		p.Dir = dir
	}
	for name, entry := range changes(s.env, env) {
		p.adopt(name, entry)
	}
	s.dir, s.env = dir, env
	return nil
}

// adopt takes over an entry of the session's environment, or its absence.
func (p *Proc) adopt(name, entry string) {
	p.foreign = slices.DeleteFunc(slices.Clone(p.foreign), func(old string) bool { return strings.HasPrefix(old, name+"=") })
	if entry == "" {
		p.vars.Delete(name)
	} else {
		p.inherit(entry)
	}
	p.changed(name)
}

// changes gives the entry in after for each name that differs between two environments, or "" if it has none.
func changes(before, after []string) map[string]string {
	changed := map[string]string{}
	note := func(entry, now string) {
		if name, _, _ := strings.Cut(entry, "="); name != "" {
			changed[name] = now
		}
	}
	before, after = slices.Clone(before), slices.Clone(after)
	slices.Sort(before)
	slices.Sort(after)
	for _, entry := range before {
		if _, kept := slices.BinarySearch(after, entry); !kept {
			note(entry, "")
		}
	}
	for _, entry := range after {
		if _, old := slices.BinarySearch(before, entry); !old {
			note(entry, entry)
		}
	}
	return changed
}

// interrupts names the budget that a fatal signal is to interrupt.
func (b *inbox) interrupts(budget *host.Budget) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.budget = budget
}
