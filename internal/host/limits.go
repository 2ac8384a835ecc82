package host

import (
	"runtime"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/effect"
)

// A Resource is something that the system can limit for a process.
type Resource int

// The resources. Only Linux has those from RealTime on.
const (
	CoreSize Resource = iota
	DataSize
	FileSize
	LockedMemory
	ResidentMemory
	OpenFiles
	StackSize
	CPUSeconds
	UserProcesses
	AddressSpace
	RealTime
	RealTimePriority
	NicePriority
	PendingSignals
	MessageQueues
	FileLocks
)

// Unlimited is the limit that is none.
const Unlimited = ^uint64(0)

// A ResourceLimit is one of the system's limits on a process.
type ResourceLimit struct {
	Resource   Resource
	Soft, Hard uint64
}

// InheritedLimit gives the limit that a program has if its [Command] sets none.
// It fails with [errors.ErrUnsupported] as its cause where the system has no such limit. It is ReadLocal.
func (h *Handle) InheritedLimit(r Resource) (ResourceLimit, error) {
	virtual := func(*Sandbox) (ResourceLimit, error) { return ResourceLimit{r, Unlimited, Unlimited}, nil }
	return eitherFact(h, "a resource limit", virtual, func() (ResourceLimit, error) { return inheritedLimit(r) })
}

// TryLimits asks whether a process may set these limits, one after another. This one keeps its own. It is Exec.
func (h *Handle) TryLimits(limits []ResourceLimit) error {
	return h.perform(action{effect: effect.Exec, op: "set a resource limit", admitted: true, needsMachine: !h.IsSandbox()}, func() error {
		if h.IsSandbox() { // nothing would hold a utility to it
			return syscall.EPERM
		}
		return tryLimits(limits)
	})
}

// A Usage is time spent on processors.
type Usage struct{ User, System time.Duration }

// Usage gives that of this process, and that of the programs which it has waited for.
// Both are zero in a session that is cut off from the machine.
func (h *Handle) Usage() (own, children Usage) {
	both, _ := fact(h, "the processor time", func() ([2]Usage, error) { return usages(), nil })
	return both[0], both[1]
}

// AtomicPipeWrite gives the most bytes that a pipe is sure to take in one piece.
func AtomicPipeWrite() uint64 {
	if runtime.GOOS == "linux" {
		return 4096
	}
	return 512
}
