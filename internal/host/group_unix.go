//go:build unix

package host

import (
	"errors"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// termGrace is how long processes get to tidy up between SIGTERM and SIGKILL.
	termGrace    = 500 * time.Millisecond
	termInterval = 5 * time.Millisecond
)

// A group is a child and its descendants.
//
// A child leads a process group of its own, unless it is in the foreground and
// we have a terminal. Only one group can read a terminal, and handing it over
// would take it from our other children and from our neighbours in a pipeline.
// So there the child stays in our group, as under a shell script: prompts,
// Ctrl-C and Ctrl-Z just work, and descendants are traced through their parents.
// One whose parent has already exited cannot be traced, and is left running.
type group struct {
	leader         *os.Process
	sharesTerminal bool
}

var hasTerminal = sync.OnceValue(func() bool {
	fd, err := unix.Open("/dev/tty", unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	return err == nil && unix.Close(fd) == nil
})

func startGroup(program string, argv []string, attr *os.ProcAttr, background bool) (*group, error) {
	g := &group{sharesTerminal: !background && hasTerminal()}
	attr.Sys = &syscall.SysProcAttr{Setpgid: !g.sharesTerminal}
	for delay := time.Millisecond; ; delay *= 2 {
		var err error
		g.leader, err = os.StartProcess(program, argv, attr)
		// A program that was just written is busy while another child, between fork and exec, has it open.
		if !errors.Is(err, syscall.ETXTBSY) || delay > 100*time.Millisecond {
			return g, err
		}
		time.Sleep(delay)
	}
}

func (g *group) release() {}

func (g *group) signal(signal syscall.Signal) error {
	target := -g.leader.Pid
	if g.sharesTerminal {
		target = g.leader.Pid
	}
	if err := syscall.Kill(target, signal); !errors.Is(err, syscall.ESRCH) {
		return err
	}
	return nil
}

// end asks every member to stop, and kills those that have not after a moment.
// Failures are passed over: a member has gone, or is not ours to signal.
func (g *group) end(reaped <-chan struct{}) {
	known := map[int]int64{}
	send := func(members []int, signal syscall.Signal) {
		for _, pid := range members {
			_ = syscall.Kill(pid, signal)
		}
	}
	// A member that forks after the census and then dies would leave an orphan, so all stand still first.
	freeze := func() (members []int) {
		for count := -1; count != len(known); {
			count = len(known)
			members = g.members(known, reaped)
			send(members, syscall.SIGSTOP)
		}
		return members
	}
	members := freeze()
	send(members, syscall.SIGTERM)
	send(members, syscall.SIGCONT)
	for deadline := time.Now().Add(termGrace); len(members) > 0 && time.Now().Before(deadline); {
		time.Sleep(termInterval)
		members = g.members(known, reaped)
	}
	if len(members) > 0 {
		send(freeze(), syscall.SIGKILL)
	}
}

// members gives the targets for kill(2) that are still alive, and adds them to known with their start times.
func (g *group) members(known map[int]int64, reaped <-chan struct{}) (members []int) {
	leader, gone := g.leader.Pid, isClosed(reaped)
	table, err := relatives()
	if err != nil {
		switch {
		case !g.sharesTerminal && syscall.Kill(-leader, 0) == nil:
			return []int{-leader}
		case !gone:
			return []int{leader}
		}
		return nil
	}
	ownsGroup, childrenOf := !g.sharesTerminal, map[int][]relative{}
	for _, r := range table {
		childrenOf[r.parent] = append(childrenOf[r.parent], r)
		ownsGroup = ownsGroup && (r.pid != leader || !gone) // or else the id has been reused
	}
	var todo []relative
	for _, r := range table {
		if started, ok := known[r.pid]; ok && started == r.started || r.pid == leader && !gone || r.group == leader && ownsGroup {
			todo = append(todo, r)
		}
	}
	for seen := map[int]bool{}; len(todo) > 0; todo = todo[1:] {
		if r := todo[0]; !seen[r.pid] && !r.zombie {
			seen[r.pid], known[r.pid] = true, r.started
			members, todo = append(members, r.pid), append(todo, childrenOf[r.pid]...)
		}
	}
	return members
}

func signalPID(pid int, signal syscall.Signal) error { return syscall.Kill(pid, signal) }

// SignalName gives a name such as "SIGTERM", or "" for a signal that has none.
func SignalName(signal syscall.Signal) string { return unix.SignalName(signal) }
