package dotnet

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var processType = &ps.Type{Name: "System.Diagnostics.Process", Interfaces: []*ps.Type{ps.DisposableType}}

// watching is what it takes to wait for a process or to end it.
const watching = effect.ReadLocal | effect.Process

// A Process is one of the machine's, or one that the script has started or is about to.
type Process struct {
	ps.Extended
	host.ProcessInfo

	startInfo *ps.Object
	child     *host.Process
	host      *host.Handle // the access that started the child, which also learns how it ended
	streams   [3]ps.Value  // those that are redirected
}

// Type implements [ps.Typed].
func (*Process) Type() *ps.Type { return processType }

func (p *Process) String() string { return processType.Name + " (" + p.Name + ")" }

// Processes lists those of the machine that pass a test, by name.
func Processes(c *ps.Context, wanted func(host.ProcessInfo) bool) (found []*Process, err error) {
	all, err := inspector(c).Processes()
	for _, info := range all {
		if wanted(info) {
			found = append(found, &Process{ProcessInfo: info})
		}
	}
	slices.SortStableFunc(found, func(a, b *Process) int { return ps.CompareText(a.Name, b.Name, false) })
	return found, err
}

// ProcessWithID gives nil if none has it.
func ProcessWithID(c *ps.Context, id int) (*Process, error) {
	found, err := Processes(c, func(info host.ProcessInfo) bool { return info.PID == id })
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// Launch starts the program of a Process. One in the background outlives the script if its streams can.
func (p *Process) Launch(c *ps.Context, command host.Command) (err error) {
	p.child, err = c.Host.Start(command)
	if diag.Is(err, diag.ToolMissing) || diag.Is(err, diag.NotFound) || diag.Is(err, diag.OSDenied) {
		dir, _ := c.Host.Cwd() // it fails only when the budget has ended
		reason := "No such file or directory"
		if diag.Is(err, diag.OSDenied) {
			reason = host.Reason(err)
		}
		return ps.Fail("System.ComponentModel.Win32Exception", "An error occurred trying to start process '%s' with working directory '%s'. %s",
			command.Argv[0], cmp.Or(command.Dir, dir), reason)
	} else if err != nil {
		return err
	}
	p.host, p.PID, p.Name, p.Command = c.Host, p.child.PID(), path.Base(command.Argv[0]), strings.Join(command.Argv, " ")
	if p.Started, err = c.Host.Now(); err == nil && command.Background && p.child.SelfReliant() {
		return c.Host.Disown(p.child)
	} else if !command.Background {
		_, err = c.Host.Wait(p.child)
	}
	return err
}

func (p *Process) hasExited(c *ps.Context) bool {
	if p.child == nil {
		same, _ := ProcessWithID(c, p.PID)
		return same == nil || same.Memory == 0 && same.Command != p.Command // a zombie keeps its place in the table
	}
	select {
	case <-p.child.Done():
		return true
	default:
		return false
	}
}

// Wait reports whether the process ended in time. A negative time-out is none.
func (p *Process) Wait(c *ps.Context, timeout time.Duration) (bool, error) {
	if p.child != nil && timeout < 0 && !p.hasExited(c) {
		_, err := c.Host.Wait(p.child)
		return true, err
	}
	for pause := time.Millisecond; !p.hasExited(c); pause = min(2*pause, 50*time.Millisecond) {
		if timeout == 0 {
			return false, nil
		} else if timeout > 0 {
			pause = min(pause, timeout)
			timeout -= pause
		}
		if err := c.Host.Sleep(pause); err != nil {
			return false, err
		}
	}
	return true, c.Budget.Err()
}

// Kill ends the process at once.
func (p *Process) Kill(c *ps.Context) error {
	kill, err := host.ParseSignal("KILL")
	switch {
	case err != nil || p.child != nil && p.hasExited(c):
		return err
	case p.child != nil:
		return c.Host.Signal(p.child, kill)
	case p.PID <= 0:
		return invalidOperation("No process is associated with this object.")
	}
	return c.Host.SignalPID(p.PID, kill)
}

func defineProcess() {
	t := processType
	ps.Register(t)
	constructor(t, "new()", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) {
		return &Process{startInfo: newStartInfo("", "")}, nil
	})
	property(t, "Name", func(p *Process) string { return p.Name })
	property(t, "ProcessName", func(p *Process) string { return p.Name })
	property(t, "Id", func(p *Process) int { return p.PID })
	property(t, "CommandLine", func(p *Process) string { return p.Command })
	property(t, "UserName", func(p *Process) string { return p.User })
	for _, name := range [...]string{"WS", "WorkingSet", "WorkingSet64"} {
		property(t, name, func(p *Process) int64 { return int64(p.Memory) })
	}
	processFact("StartTime", func(c *ps.Context, p *Process) (ps.Value, error) { return LocalDate(c, p.Started), nil })
	processFact("CPU", func(c *ps.Context, p *Process) (ps.Value, error) {
		now, err := inspector(c).Now()
		return math.Round(p.CPU*now.Sub(p.Started).Seconds()) / 100, err
	})
	processFact("Path", func(c *ps.Context, p *Process) (ps.Value, error) {
		program, _ := inspector(c).Readlink("/proc/" + strconv.Itoa(p.PID) + "/exe") // another user's is not told
		return program, nil
	})
	processFact("Parent", func(c *ps.Context, p *Process) (ps.Value, error) {
		if parent, err := ProcessWithID(c, p.PPID); parent != nil {
			return parent, err
		}
		return nil, nil
	})
	processFact("HasExited", func(c *ps.Context, p *Process) (ps.Value, error) { return p.hasExited(c), nil })
	processFact("ExitCode", func(c *ps.Context, p *Process) (ps.Value, error) {
		if p.child == nil || !p.hasExited(c) {
			return nil, nil
		}
		exit, err := p.host.With(c.Budget).Wait(p.child)
		return exit.Code, err
	})
	method(t, "WaitForExit(int?)", func(c *ps.Context, p *Process, a arguments) (ps.Value, error) {
		ended, err := p.Wait(c, time.Duration(a.intOr(0, -1))*time.Millisecond)
		if !a.has(0) {
			return ps.Void, err
		}
		return ended, err
	}).Effects = watching
	method(t, "Kill(bool?)", func(c *ps.Context, p *Process, _ arguments) (ps.Value, error) { return ps.Void, p.Kill(c) }).Effects = watching
	for _, name := range [...]string{"Close", "Dispose"} {
		action(t, name, func(p *Process) { p.streams = [3]ps.Value{} })
	}
	static(t, "GetCurrentProcess()", func(c *ps.Context, _ arguments) (ps.Value, error) {
		id, err := c.Host.PID()
		if err != nil {
			return nil, err
		}
		return ps.CallStatic(c, t, "GetProcessById", id)
	}).Effects = effect.ReadLocal
	static(t, "GetProcessById(int)", func(c *ps.Context, a arguments) (ps.Value, error) {
		if p, err := ProcessWithID(c, a.int(0)); p != nil || err != nil {
			return p, err
		}
		return nil, ps.Fail("System.ArgumentException", "Process with an Id of %d is not running.", a.int(0))
	}).Effects = effect.ReadLocal
	defineStarting(t)
}

func processFact(name string, get func(c *ps.Context, p *Process) (ps.Value, error)) {
	processType.Property(name, func(c *ps.Context, self ps.Value) (ps.Value, error) {
		p, err := receiver[*Process](self, name)
		if err != nil || c == nil {
			return nil, err
		}
		return get(c, p)
	})
}
