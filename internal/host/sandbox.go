package host

import (
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A Sandbox is what a session with a virtual file system is told in place of the facts of the machine.
type Sandbox struct {
	User, Hostname string
	Quota          *vfs.Quota
	// Launch, if not nil, is asked about each listed program that is no utility. It gives the real program and folder.
	Launch func(name, dir string, env []string) (program, realDir string, launch Launch, err error)
}

// The made-up facts of every sandbox.
const (
	sandboxKernel = "6.1.0"
	sandboxParent = 1
	sandboxPID    = 100
	sandboxUmask  = 0o022
)

// IsSandbox reports whether the session runs on a virtual machine, with nothing of the real one.
func (h *Handle) IsSandbox() bool { return h.host.sandbox != nil }

// Home gives the user's home folder.
func (s *Sandbox) Home() string { return "/home/" + s.User }

func (s *Sandbox) accountID(name string) (int, error) {
	switch name {
	case s.User:
		return vfs.User, nil
	case "root":
		return 0, nil
	}
	return 0, fs.ErrNotExist
}

func (s *Sandbox) accountName(id int) (string, error) {
	switch id {
	case vfs.User:
		return s.User, nil
	case 0:
		return "root", nil
	}
	return "", fs.ErrNotExist
}

func (s *Sandbox) homeOf(name string) (string, error) {
	switch name {
	case "", s.User:
		return s.Home(), nil
	case "root":
		return "/root", nil
	}
	return "", fs.ErrNotExist
}

func (s *Sandbox) disks() []Disk {
	_, used := s.Quota.Used()
	total := uint64(s.Quota.Bytes)
	return []Disk{{Device: "memory", Mount: "/", Type: "tmpfs", Total: total, Used: uint64(used), Available: total - min(uint64(used), total)}}
}

// sandboxProcesses lists the session itself and what it is running.
func (m *machine) sandboxProcesses() []ProcessInfo {
	list := []ProcessInfo{{PID: sandboxPID, PPID: sandboxParent, Name: "ish", User: m.sandbox.User, Command: "ish", Started: m.started}}
	for _, p := range append(m.children.all(), m.strays.all()...) {
		if !isClosed(p.reaped) {
			_, name := vfs.Split(p.argv[0])
			list = append(list, ProcessInfo{
				PID: p.pid, PPID: sandboxPID, Name: name, User: m.sandbox.User, Command: strings.Join(p.argv, " "), Started: m.started,
			})
		}
	}
	return list
}

// Umask gives the mask under which files are made.
func (h *Handle) Umask() fs.FileMode {
	switch {
	case h.host.umask != nil:
		return *h.host.umask
	case !h.host.isReal:
		return sandboxUmask
	}
	return processUmask()
}

// masking gives the file system as it is for one who has a umask, or the usual one if that is nil.
func (m *machine) masking(mask *fs.FileMode) vfs.FS {
	if mask == nil {
		return m.fs
	}
	if masked, ok := m.fs.(vfs.Masked); ok {
		return vfs.Masked{FS: masked.FS, Mask: *mask}
	}
	return vfs.Masked{FS: m.fs, Mask: *mask} // on the real disk, the process's own mask holds too
}

// maxInterpreters is how long a chain of #! lines may be, as on Linux.
const maxInterpreters = 5

// interpret does in a sandbox what the kernel does with #! lines. It gives a program in [UtilityDir], and its arguments.
func (h *Handle) interpret(program, dir string, argv []string) (string, []string, error) {
	script, shown := program, argv[0]
	if !strings.Contains(shown, "/") {
		shown = program
	}
	for range maxInterpreters {
		if h.host.utilityAt(program) != nil {
			return program, argv, nil
		}
		line, err := firstLine(h.host.fs, program)
		if err == nil {
			err = h.host.fs.Access(program, vfs.Execute)
		}
		if err != nil && program == script {
			return "", nil, err
		}
		if name, ok := vfs.ProgramNamed(line); ok && err == nil {
			return UtilityDir + "/" + name, argv, nil
		}
		command, isScript := strings.CutPrefix(line, "#!")
		command = strings.Trim(strings.ReplaceAll(command, "\t", " "), " ")
		switch {
		case err != nil:
			return "", nil, h.explainStart(shown, script, err)
		case strings.HasPrefix(line, "\x7fELF"):
			return "", nil, cannotRun(diag.ToolFailed, shown, "a sandbox runs no real program but those that it was given", ErrNotProgram)
		case !isScript || command == "":
			return "", nil, h.explainStart(shown, script, ErrNotProgram)
		}
		interpreter, option, hasOption := strings.Cut(command, " ")
		words := []string{interpreter}
		if hasOption {
			words = append(words, strings.TrimLeft(option, " "))
		}
		if program == script && !strings.Contains(shown, "/") { // it was found on the path
			shown = program
		}
		argv = append(append(words, shown), argv[1:]...)
		if program, shown = interpreter, interpreter; !vfs.IsAbs(program) {
			program = vfs.Join(dir, program)
		}
	}
	return "", nil, cannotRun(diag.ToolFailed, argv[0], "it has more than "+strconv.Itoa(maxInterpreters-1)+" interpreters", os.ErrInvalid)
}

// startAllowed starts one of the real programs that a sandbox was given.
func (h *Handle) startAllowed(c Command, program, dir string, env []string) (*Process, error) {
	if h.host.sandbox.Launch == nil {
		return nil, h.missingProgram(c.Argv[0], dir, true)
	}
	if resolved, err := vfs.Resolve(h.host.fs, dir); err == nil {
		dir = resolved
	}
	program, dir, launch, err := h.host.sandbox.Launch(strings.TrimPrefix(program, UtilityDir+"/"), dir, env)
	if err != nil {
		return nil, err
	}
	h, release := h.holding(c)
	done := launch.Done
	launch.Done = func() {
		if release(); done != nil {
			done()
		}
	}
	c.Argv = append([]string{program}, c.Argv[1:]...) // by which many find their own files
	p, err := h.start(c, program, dir, launch)
	if err != nil {
		launch.Done()
	}
	return p, err
}

// holding keeps usable the files that have to be copied to and from a program, whatever its starter goes on to close.
func (h *Handle) holding(c Command) (copier *Handle, release func()) {
	copied := slices.DeleteFunc(slices.Clone(c.Files), func(f *File) bool { return f == nil || vfs.OSFile(f.file) != nil })
	h.host.loans.borrow(copied)
	if copier = h; c.Background {
		copier = h.With(h.budget.Fork())
	}
	return copier, func() {
		if h.host.loans.giveBack(copied); c.Background {
			copier.budget.Close()
		}
	}
}
