package host

import (
	"cmp"
	"net"
	"os"
	"os/user"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A Platform says what the machine is.
type Platform struct {
	Hostname string
	OS, Arch string // as Go names them
	Kernel   string // its release
	CPUs     int    // how many this process may use
}

// A User is an account on the machine.
type User struct {
	Name     string // the id, if the account has no name
	UID, GID int    // -1 on Windows
}

// A CPU is one logical processor.
type CPU struct {
	Model string
	MHz   float64 // zero if unknown
}

// Memory is measured in bytes.
type Memory struct {
	Total, Available    uint64
	SwapTotal, SwapFree uint64
}

// A Disk is a mounted file system. Sizes are in bytes.
type Disk struct {
	Device, Mount, Type    string
	Total, Used, Available uint64
}

// Load is the average number of runnable processes over one, five and fifteen minutes.
type Load struct{ One, Five, Fifteen float64 }

// An Interface is a network interface.
type Interface struct {
	Name, MAC    string
	MTU          int
	Up, Loopback bool
	Addresses    []string // such as 127.0.0.1/8
}

// A ProcessInfo is a row of the process table.
type ProcessInfo struct {
	PID, PPID  int
	Name, User string
	CPU        float64 // percent of one processor, over the life of the process
	Memory     uint64  // resident bytes
	Command    string
	Started    time.Time
}

// fact obtains something about the real machine. All such are ReadLocal.
func fact[T any](h *Handle, what string, read func() (T, error)) (T, error) {
	return obtain(h, action{effect: effect.ReadLocal, op: "read " + what, needsMachine: true}, read)
}

// eitherFact is a fact for which a sandbox has an answer of its own.
func eitherFact[T any](h *Handle, what string, virtual func(*Sandbox) (T, error), read func() (T, error)) (T, error) {
	if !h.IsSandbox() {
		return fact(h, what, read)
	}
	return obtain(h, action{effect: effect.ReadLocal, op: "read " + what}, func() (T, error) { return virtual(h.host.sandbox) })
}

// Platform says what the machine is.
func (h *Handle) Platform() (Platform, error) {
	virtual := func(s *Sandbox) (Platform, error) {
		return Platform{s.Hostname, "linux", runtime.GOARCH, sandboxKernel, 1}, nil
	}
	return eitherFact(h, "the name of the system", virtual, func() (Platform, error) {
		name, nameErr := os.Hostname()
		kernel, kernelErr := kernelRelease()
		return Platform{name, runtime.GOOS, runtime.GOARCH, kernel, runtime.NumCPU()}, cmp.Or(nameErr, kernelErr)
	})
}

// User gives the account that this process runs as.
func (h *Handle) User() (User, error) {
	virtual := func(s *Sandbox) (User, error) { return User{s.User, vfs.User, vfs.User}, nil }
	return eitherFact(h, "the name of the user", virtual, func() (User, error) {
		if !onWindows {
			return User{userName(os.Geteuid()), os.Geteuid(), os.Getegid()}, nil
		}
		account, err := user.Current()
		if err != nil {
			return User{}, err
		}
		return User{account.Username, -1, -1}, nil
	})
}

func userName(uid int) string {
	id := strconv.Itoa(uid)
	if account, err := user.LookupId(id); err == nil {
		return account.Username
	}
	return id
}

// PID gives the id of this process.
func (h *Handle) PID() (int, error) {
	if h.host.task != nil {
		return h.host.task.pid, nil
	}
	virtual := func(*Sandbox) (int, error) { return sandboxPID, nil }
	return eitherFact(h, "the id of this process", virtual, func() (int, error) { return os.Getpid(), nil })
}

// Uptime gives the time since the machine started.
func (h *Handle) Uptime() (time.Duration, error) {
	return eitherFact(h, "the uptime", func(*Sandbox) (time.Duration, error) { return time.Since(h.host.started), nil }, uptime)
}

// CPUs describes the machine's logical processors.
func (h *Handle) CPUs() ([]CPU, error) {
	return eitherFact(h, "the list of processors", func(*Sandbox) ([]CPU, error) { return []CPU{{Model: "virtual"}}, nil }, cpus)
}

// Memory says how much memory the machine has.
func (h *Handle) Memory() (Memory, error) {
	limit := uint64(h.budget.Limits().Memory)
	return eitherFact(h, "the size of memory", func(*Sandbox) (Memory, error) { return Memory{Total: limit, Available: limit}, nil }, memory)
}

// Load says how busy the machine is.
func (h *Handle) Load() (Load, error) {
	return eitherFact(h, "the load", func(*Sandbox) (Load, error) { return Load{}, nil }, load)
}

// Disks lists the mounted file systems that have a size.
func (h *Handle) Disks() ([]Disk, error) {
	virtual := func(s *Sandbox) ([]Disk, error) { return s.disks(), nil }
	return eitherFact(h, "the list of disks", virtual, func() ([]Disk, error) {
		// A network mount whose server is away never answers.
		var (
			list []Disk
			err  error
			done = make(chan struct{})
		)
		go func() {
			defer close(done)
			list, err = disks()
		}()
		select {
		case <-done:
			return list, err
		case <-h.budget.Context().Done():
			return nil, h.budget.Err()
		}
	})
}

// Processes gives the process table, in order of id.
func (h *Handle) Processes() ([]ProcessInfo, error) {
	virtual := func(*Sandbox) ([]ProcessInfo, error) { return h.host.sandboxProcesses(), nil }
	return eitherFact(h, "the process table", virtual, func() ([]ProcessInfo, error) {
		list, err := processes()
		slices.SortFunc(list, func(a, b ProcessInfo) int { return cmp.Compare(a.PID, b.PID) })
		return list, err
	})
}

// Interfaces lists the network interfaces.
func (h *Handle) Interfaces() ([]Interface, error) {
	virtual := func(*Sandbox) ([]Interface, error) { return nil, nil }
	return eitherFact(h, "the list of network interfaces", virtual, func() ([]Interface, error) {
		found, err := net.Interfaces()
		if err != nil {
			return nil, err
		}
		list := make([]Interface, len(found))
		for i, f := range found {
			addresses, err := f.Addrs()
			if err != nil {
				return nil, err
			}
			list[i] = Interface{
				Name: f.Name, MAC: f.HardwareAddr.String(), MTU: f.MTU,
				Up: f.Flags&net.FlagUp != 0, Loopback: f.Flags&net.FlagLoopback != 0,
			}
			for _, address := range addresses {
				list[i].Addresses = append(list[i].Addresses, address.String())
			}
		}
		return list, nil
	})
}

// A relative is a row of the process table, with what it takes to trace descent.
type relative struct {
	pid, parent, group int
	started            int64 // tells a process from a later one with its id
	zombie             bool
}
