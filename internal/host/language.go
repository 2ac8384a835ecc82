package host

import (
	"os"
	"path/filepath"

	"github.com/ish-lang/ish/internal/effect"
)

// Languages runs bash, sh, zsh, pwsh and ish inside this process. The root package supplies it.
type Languages interface {
	// Run is [Utility.Run] for the language that argv[0] names. The program is to run on view, its own Host.
	Run(view *Host, budget *Budget, argv []string) (status int, err error)
	// Knows reports whether Run understands a command line of ish.
	Knows(argv []string) bool
}

// Interpret makes a utility with every effect the shell that argv[0] names, as exec would.
func (h *Handle) Interpret(argv []string) (status int, err error) {
	err = h.perform(action{effect: effect.All, op: "run", argv: argv, admitted: true}, func() error { return nil })
	if err != nil {
		return 0, err
	}
	return h.host.languages.Run(h.host, h.budget, argv)
}

// reentry gives ish itself as the utility for a command on the real machine, or nil. Under a gate this very program is
// always one: as a confined process it could not reach the journal or the handles, and as any other it could choose its gate.
func (h *Handle) reentry(c Command, program string) *Utility {
	m := h.host.machine
	if m.languages == nil || !m.isReal {
		return nil
	}
	if c.OwnShell || m.guard != nil && filepath.Base(c.Argv[0]) == "ish" && len(c.Limits) == 0 && isSelf(program) && m.languages.Knows(c.Argv) {
		return &Utility{Effects: effect.All, Run: (*Handle).Interpret, Always: true}
	}
	return nil
}

func isSelf(program string) bool {
	path, _ := os.Executable() // without it, Stat fails
	self, errSelf := os.Stat(path)
	other, errOther := os.Stat(program)
	return errSelf == nil && errOther == nil && os.SameFile(self, other)
}
