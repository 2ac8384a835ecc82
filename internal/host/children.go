package host

import (
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/effect"
)

// interruptLag is how long after a child our own copy of the terminal's SIGINT may arrive.
const interruptLag = 100 * time.Millisecond

// children are the processes of a session that are not yet accounted for, oldest first.
type children struct {
	mu   sync.Mutex
	list []*Process
}

func (c *children) add(p *Process) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.list = append(c.list, p)
}

func (c *children) remove(p *Process) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.Index(c.list, p); i >= 0 {
		c.list = slices.Delete(c.list, i, i+1)
	}
}

func (c *children) all() []*Process {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.list)
}

func (c *children) hasLiving(pid int) bool {
	return slices.ContainsFunc(c.all(), func(p *Process) bool { return p.pid == pid && !isClosed(p.reaped) })
}

func (c *children) endAll() {
	list := c.all()
	for _, p := range list {
		p.stop(errKilled)
	}
	for _, p := range list {
		<-p.done
		c.remove(p)
	}
}

// Interrupt does what Ctrl-C does in a shell; call it for each SIGINT. It does not block.
//
// If the run has no program in the foreground, it is interrupted now. Otherwise
// the programs get the signal, and the run is interrupted only if one dies of it:
// an editor or a debugger may well have its own use for Ctrl-C.
func (h *Host) Interrupt(budget *Budget) {
	deferred := false
	for _, p := range h.children.all() {
		if p.background || p.task != nil || p.budget != budget || isClosed(p.reaped) {
			continue
		}
		deferred = true
		p.interrupted.fire()
		if !p.group.sharesTerminal {
			_ = p.group.signal(syscall.SIGINT) // it may have just ended
		}
	}
	if !deferred {
		budget.Interrupt()
	}
}

// diedOfInterrupt tells Ctrl-C from a SIGINT that only the child was sent.
func (p *Process) diedOfInterrupt() bool {
	if exit := exitOf(p.state); exit.Signal != syscall.SIGINT && uint32(exit.Code) != statusControlC {
		return false
	}
	if p.group.sharesTerminal {
		select {
		case <-p.interrupted.c:
		case <-time.After(interruptLag):
		}
	}
	return isClosed(p.interrupted.c)
}

// statusControlC is how Windows says that Ctrl-C ended a process.
const statusControlC = 0xC000013A

// Jobs gives the background processes that have not been waited for, oldest first. It is Process.
func (h *Handle) Jobs() ([]*Process, error) {
	return obtain(h, action{effect: effect.Process, op: "list background processes", admitted: true}, func() ([]*Process, error) {
		return slices.DeleteFunc(h.host.children.all(), func(p *Process) bool { return !p.background }), nil
	})
}

// Disown lets a process outlive a session that owns this process. It should be [Process.SelfReliant],
// as nobody will be left to copy its streams. It is Exec, or Process for a background one.
func (h *Handle) Disown(p *Process) error {
	return h.perform(p.action("disown"), func() error {
		p.disowned.Store(!p.background && h.host.ownsProcess) // the end of its budget does not concern a background one
		h.host.children.remove(p)
		if h.host.strays.add(p); isClosed(p.done) {
			h.host.strays.remove(p)
		}
		return nil
	})
}
