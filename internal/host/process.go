package host

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A Command says how to start a program.
type Command struct {
	Argv []string
	Dir  string   // the session's if empty
	Env  []string // NAME=value, on top of the session's

	// A nil stream is the null device. The session's streams, and a *File that
	// is real, become the child's own descriptors where they have one.
	// Anything else is copied through a pipe by another goroutine; Stdout and
	// Stderr share one if they are equal. Input that was copied is used up,
	// whether or not the child reads it. [Handle.Wait] waits for every Write of
	// output to return, but not for a Read of Stdin that has blocked.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// A shell says more. With a Program, which is an absolute path, Argv[0] is only a name, Env is the
	// whole environment, and Files, by number and nil where closed, stand in for the three streams.
	Program string
	Written string // Program as the shell names it, which may be relative to Dir
	Files   []*File
	OpenDir *File           // Dir as it was opened, in case it has since been moved or removed
	Umask   *fs.FileMode    // the process's if nil
	Limits  []ResourceLimit // see [ServeLaunch]

	// RealFiles, if not nil, gives what replaces Files for a process, or for anything that may start one.
	// Until then Files may hold the results of [Handle.PipeLike].
	RealFiles func() ([]*File, error)
	// NeedsProcess keeps a utility from standing in for the system's program.
	NeedsProcess bool

	OnlyEnv  bool // Env is the whole environment, even without a Program
	OwnShell bool // ish is to do the work of the shell that Argv[0] names, and Program need not exist
	FullName bool // the child gets the path that was found in place of Argv[0]

	Awaited bool // the caller will only wait for it, so a utility may run to its end within Start

	Timeout time.Duration // if positive, when to end the process and its descendants

	// A background process outlives the run, though not the session, and is
	// out of the reach of Ctrl-C and of the terminal's input.
	Background bool
}

// An Exit says how a process ended.
type Exit struct {
	Code     int            // 128+n after signal n
	Signal   syscall.Signal // zero unless a signal ended it
	TimedOut bool
}

// A Process is a program that the session started.
type Process struct {
	pid        int
	argv       []string
	background bool
	budget     *Budget // of the run that started it
	group      *group  // nil for a utility
	task       *task   // nil for any other
	copied     bool    // some stream of its goes through us
	disowned   atomic.Bool

	stop        context.CancelCauseFunc // ends it and its descendants
	interrupted *event                  // Ctrl-C was pressed while it ran
	claimed     *event                  // somebody is waiting for it, or has done
	reaped      chan struct{}           // the process itself is gone
	done        chan struct{}           // so is its output, and exit and err are set

	state   *os.ProcessState // with reapErr, to be read once reaped is closed
	reapErr error
	exit    Exit
	err     error
}

// PID gives the system's number for the process.
func (p *Process) PID() int { return p.pid }

// Argv gives the command line of the process.
func (p *Process) Argv() []string { return slices.Clone(p.argv) }

// SelfReliant reports whether all its streams would still work if this process were gone.
func (p *Process) SelfReliant() bool { return !p.copied }

// Done is closed once [Handle.Wait] for a background process would not block.
func (p *Process) Done() <-chan struct{} { return p.done }

// Start starts a program, and is Exec. Unless it is in the background, it ends
// with the budget, and must be waited for.
func (h *Handle) Start(c Command) (*Process, error) {
	if len(c.Argv) == 0 {
		return nil, diag.New(diag.BadArg, "the command is empty")
	}
	size := 0
	for _, word := range c.Argv { // many may share one long text
		size += len(word)
	}
	if err := cmp.Or(h.budget.Reserve(size), h.budget.Work(programSteps)); err != nil {
		return nil, err
	}
	a := action{effect: effect.Exec, op: "run", argv: c.Argv, needsMachine: !h.IsSandbox(), admitted: true} // Launch decides
	program, dir, env, err := c.Program, c.Dir, c.Env, error(nil)
	if program == "" {
		if dir, env, err = h.surroundings(c); err == nil {
			program, err = h.findProgram(c.Argv[0], dir, env)
		}
	} else if info, statErr := h.host.fs.Stat(program); statErr == nil && info.IsDir() && !c.OwnShell {
		err = syscall.EISDIR
	}
	if c.OpenDir != nil {
		dir = c.OpenDir.leadingTo(dir)
	}
	if err == nil && program != "" {
		a.path = path{cmp.Or(c.Argv[0], program), program}
	}
	if err == nil && h.IsSandbox() {
		program, c.Argv, err = h.interpret(program, dir, c.Argv)
	}
	var utility offer
	if err == nil {
		utility = h.offerFor(c, program, dir, env)
		a.needsMachine = a.needsMachine && utility.use == NoUtility
	}
	// What could not be resolved is reported only to a caller who may run programs.
	return obtain(h, a, func() (*Process, error) {
		if err != nil {
			return nil, err
		}
		launch, err := h.launch(Action{Classes: effect.Exec, Builtin: h.builtin, Op: a.op, Argv: c.Argv, Env: env, Program: program, Dir: dir}, utility)
		if c.FullName {
			c.Argv = append([]string{program}, c.Argv[1:]...)
		}
		if err == nil && c.RealFiles != nil && (!launch.InProcess || c.Background || utility.Effects.Covers(effect.Exec)) {
			c.Files, err = c.RealFiles()
		}
		var p *Process
		switch {
		case err != nil:
		case launch.InProcess:
			return h.startTask(utility, c, launch.Env)
		case h.IsSandbox():
			return h.startAllowed(c, program, dir, env)
		default:
			p, err = h.start(c, program, dir, launch)
		}
		if err != nil && launch.Done != nil {
			launch.Done()
		}
		return p, err
	})
}

// Run starts a program and waits for it.
func (h *Handle) Run(c Command) (Exit, error) {
	c.Awaited = true
	p, err := h.Start(c)
	if err != nil {
		return Exit{}, err
	}
	return h.Wait(p)
}

// surroundings checks a command, and gives the directory and environment that it is to have.
func (h *Handle) surroundings(c Command) (dir string, env []string, err error) {
	if i := slices.IndexFunc(c.Argv, func(arg string) bool { return strings.ContainsRune(arg, 0) }); i >= 0 {
		return "", nil, diag.New(diag.BadArg, "the argument %s holds a NUL byte", quote(c.Argv[i]))
	}
	for _, entry := range c.Env {
		name, value, ok := strings.Cut(entry, "=")
		if !ok {
			return "", nil, diag.New(diag.BadArg, "%s is not of the form NAME=value", quote(entry))
		}
		if err := checkVariable(name, value); err != nil {
			return "", nil, err
		}
	}
	dir = h.host.cwd()
	p := path{dir, dir}
	if c.Dir != "" {
		p = h.locate(c.Dir)
	}
	if err = p.check(); err == nil {
		err = h.enterable(p.abs)
	}
	if err == nil && c.Dir != "" {
		dir, err = vfs.Resolve(h.host.fs, p.abs)
	}
	if err != nil {
		return "", nil, h.explain(action{op: "run a program in", path: p}, err)
	}
	if c.OnlyEnv {
		return dir, c.Env, nil
	}
	return dir, mergeEnv(h.host.environ(), append([]string{"PWD=" + dir}, c.Env...)...), nil
}

func (h *Handle) start(c Command, program, dir string, launch Launch) (*Process, error) {
	parent := h.budget.Context()
	if err := h.host.output.flush(parent); err != nil {
		return nil, err
	}
	if c.Background {
		parent = context.Background()
	}
	wires, err := h.connect(c)
	if err != nil {
		return nil, err
	}
	c.Umask = cmp.Or(c.Umask, h.host.umask)
	g, err := spawn(c, program, &os.ProcAttr{Dir: dir, Env: launch.Env, Files: wires.files}, launch.Around)
	if err != nil {
		wires.close()
		return nil, h.explainStart(c.Argv[0], program, err)
	}
	ctx, stop := context.WithCancelCause(parent)
	p := &Process{
		pid: g.leader.Pid, argv: slices.Clone(c.Argv), background: c.Background, budget: h.budget, group: g, copied: len(wires.ours) > 0,
		stop: stop, interrupted: newEvent(), claimed: newEvent(), reaped: make(chan struct{}), done: make(chan struct{}),
	}
	h.host.children.add(p)
	wires.start(stop)
	go p.reap()
	go func() {
		p.supervise(ctx, c.Timeout, wires)
		if !p.background {
			h.host.children.remove(p)
		}
		if launch.Done != nil {
			launch.Done()
		}
		close(p.done)
		h.host.strays.remove(p)
	}()
	h.watchMemory()
	return p, nil
}

func spawn(c Command, program string, attr *os.ProcAttr, around func(func()) error) (g *group, err error) {
	if attr.Env == nil {
		attr.Env = []string{} // nil would pass on the process's own
	}
	program = asWritten(program, cmp.Or(c.Written, c.Argv[0]), attr.Dir)
	start := func() {
		withUmask(c.Umask, func() {
			if len(c.Limits) > 0 {
				g, err = startLimited(program, c, attr)
			} else {
				g, err = startGroup(program, c.Argv, attr, c.Background)
			}
		})
	}
	if around == nil {
		start()
	} else if failure := around(start); failure != nil {
		return nil, failure
	}
	return g, err
}

// asWritten gives a relative path such as ./build.sh if it leads to the program, as a script takes its $0 from the path that is run.
func asWritten(program, written, dir string) string {
	if dir == "" || !strings.Contains(written, "/") || vfs.IsAbs(written) {
		return program
	}
	found, errFound := os.Stat(program)
	named, errNamed := os.Stat(dir + "/" + written)
	if errFound != nil || errNamed != nil || !os.SameFile(found, named) {
		return program
	}
	return written
}
