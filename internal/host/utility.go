package host

import (
	"cmp"
	"path/filepath"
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
	// Touches, if not nil, gives the files that a command line names, as it names them.
	Touches func(argv []string) []Target
}

// A UtilityUse says whether a command can run inside this process.
type UtilityUse uint8

// The uses.
const (
	NoUtility      UtilityUse = iota
	UtilityOffered            // in place of the system's program, if the guard agrees
	UtilityOnly               // there is no program to start instead
)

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

// An offer is a utility that can run a command, and the handle that it would have.
type offer struct {
	*Utility
	use    UtilityUse
	handle *Handle
}

func (h *Handle) offerFor(c Command, program, dir string, env []string) offer {
	u := cmp.Or(h.reentry(c, program), h.host.utilityAt(program))
	switch {
	case u == nil:
	case u.Always || !h.host.isReal:
		return offer{u, UtilityOnly, h.child(u, c, dir, env)}
	case u.Exact != nil && h.needsNoProcess(u, c, program, dir):
		child := h.child(u, c, dir, env)
		if child.host.task.standsIn = true; hasPlainEnvironment(child.host.env) && u.Exact(child, c.Argv) {
			return offer{u, UtilityOffered, child}
		}
	}
	return offer{}
}

func (o offer) touches(argv []string) []Target {
	if o.use == NoUtility || o.Touches == nil {
		return nil
	}
	return o.Touches(argv)
}

// Foresee says how a command could run if it were started now, with its streams on pipes, and what files a utility would touch.
func (h *Handle) Foresee(argv []string) (UtilityUse, []Target) {
	dir, env := h.host.cwd(), h.host.environ()
	program, err := h.findProgram(argv[0], dir, env)
	if err != nil {
		return NoUtility, nil
	}
	o := h.offerFor(Command{Argv: argv}, program, dir, env)
	return o.use, o.touches(argv)
}

// OwnVariable gives a variable of a utility's environment. That is part of its command, so it needs no effect.
func (h *Handle) OwnVariable(name string) (string, bool) {
	if h.host.task == nil {
		return "", false
	}
	return lookupEnv(h.host.environ(), name)
}
