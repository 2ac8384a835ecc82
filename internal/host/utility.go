package host

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
)

// A Utility is a program that runs inside this process, on a goroutine. Its handle is on a Host of its own,
// with the directory, environment, umask and descriptors that a process would have had.
type Utility struct {
	Effects effect.Set
	// Run gives the exit status. An error is a refusal or a limit, and ends the whole run.
	Run func(h *Handle, argv []string) (status int, err error)

	// On the real machine a utility stands in for the system's own program only where Exact says that nobody
	// could tell. One that is Always runs whether or not the system has such a program.
	Exact  func(h *Handle, argv []string) bool
	Always bool
}

// UtilityDir is where a utility is said to be if no file stands for it.
const UtilityDir = "/usr/bin"

func isSystemDir(dir string) bool { return dir == "/bin" || dir == UtilityDir }

// UtilityPath gives the path that starts a utility which needs no file, or "".
func (h *Handle) UtilityPath(name string) string {
	if u := h.host.utilityNamed(name); u != nil && (u.Always || !h.host.isReal) {
		return UtilityDir + "/" + name
	}
	return ""
}

func (m *machine) utilityNamed(name string) *Utility {
	if m.utilities == nil {
		return nil
	}
	return m.utilities(name)
}

// utilityAt gives the utility that may stand for the program at a path, or nil.
func (m *machine) utilityAt(program string) *Utility {
	dir, name := filepath.Split(program)
	if !isSystemDir(strings.TrimSuffix(filepath.ToSlash(dir), "/")) {
		return nil
	}
	return m.utilityNamed(name)
}

// standsIn reports whether a utility is to run in place of the program. The handle is the one that it would get.
func (h *Handle) standsIn(u *Utility, c Command, program string) bool {
	if u.Always || !h.host.isReal {
		return true
	}
	return u.Exact != nil && h.host.guard == nil && !c.Background && len(c.Limits) == 0 &&
		!slices.ContainsFunc(c.Argv, func(arg string) bool { return strings.Contains(arg, "/proc/") }) && program != "" && u.Exact(h, c.Argv)
}

// OwnVariable gives a variable of a utility's environment. That is part of its command, so it needs no effect.
func (h *Handle) OwnVariable(name string) (string, bool) {
	if h.host.task == nil {
		return "", false
	}
	return lookupEnv(h.host.environ(), name)
}
