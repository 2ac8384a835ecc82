//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The versions of Landlock's ABI that brought what the jail uses.
const (
	abiRefer    = 2
	abiTruncate = 3
	abiTCP      = 4
	abiIoctl    = 5
	abiScopes   = 6
	abiUnix     = 9
)

// kernel is what the running system offers. Tests lower it to stand for older systems.
type kernel struct {
	abi          int
	noLandlock   error // why abi is 0
	noSeccomp    error
	noSupervisor error
}

// Probe reports what can be enforced here. It changes nothing.
func Probe() Support { return probeKernel().support() }

func probeKernel() kernel {
	var k kernel
	switch abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION); errno {
	case 0:
		k.abi = int(abi)
	case unix.EOPNOTSUPP:
		k.noLandlock = errors.New("the kernel was booted without Landlock (see its lsm= parameter)")
	default:
		k.noLandlock = fmt.Errorf("the kernel offers no Landlock, which came with Linux 5.13 (%w)", errno)
	}
	action := uint32(unix.SECCOMP_RET_USER_NOTIF)
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action))); errno != 0 {
		k.noSeccomp = fmt.Errorf("the kernel offers no seccomp filters (%w)", errno)
	}
	k.noSupervisor = probeSupervisor()
	return k
}

// probeSupervisor tries on this process what the supervisor will do to children.
func probeSupervisor() error {
	scope, _ := os.ReadFile("/proc/sys/kernel/yama/ptrace_scope") // absent without Yama
	if level := strings.TrimSpace(string(scope)); level == "3" || level == "2" && !hasCapability(unix.CAP_SYS_PTRACE) {
		return fmt.Errorf("kernel.yama.ptrace_scope is %s", level)
	}
	self, err := unix.PidfdOpen(os.Getpid(), 0)
	if err != nil {
		return fmt.Errorf("pidfd_open is refused (%w)", err)
	}
	defer unix.Close(self)
	borrowed, err := unix.PidfdGetfd(self, self, 0)
	if err != nil {
		return fmt.Errorf("pidfd_getfd is refused, as in another jail or a container without CAP_SYS_PTRACE (%w)", err)
	}
	unix.Close(borrowed)
	if _, err := readMemory(os.Getpid(), 0, 1); !errors.Is(err, unix.EFAULT) {
		return fmt.Errorf("process_vm_readv is refused (%w)", err)
	}
	if _, err := listeners(1); err != nil {
		return fmt.Errorf("the kernel does not list its TCP listeners (%w)", err)
	}
	return nil
}

func (k kernel) support() Support {
	s := Support{Landlock: k.abi, Seccomp: k.noSeccomp == nil}
	missing := func(format string, args ...any) { s.Missing = append(s.Missing, fmt.Sprintf(format, args...)) }
	for _, cause := range []error{k.noLandlock, k.noSeccomp} {
		if cause != nil {
			missing("files, network and signals: %v", cause)
		}
	}
	if s.Missing != nil {
		return s
	}
	s.Files, s.Network, s.Signals, s.Loopback = true, true, k.abi >= abiScopes, k.noSupervisor == nil
	if !s.Signals {
		missing("signals: children can signal the user's other processes, since Landlock is at ABI %d, below %d", k.abi, abiScopes)
	}
	if !s.Loopback {
		missing("loopback: children without a network have no TCP at all, since %v", k.noSupervisor)
	}
	if k.abi < abiUnix {
		lost := "abstract or datagram Unix sockets"
		if !s.Loopback {
			lost = "Unix sockets other than stream pairs"
		}
		missing("sockets: children have no %s, since Landlock is at ABI %d, below %d", lost, k.abi, abiUnix)
	}
	if k.abi < abiTruncate {
		missing("truncate: children can shorten a file only by opening it, since Landlock is at ABI %d, below %d", k.abi, abiTruncate)
	}
	if k.abi < abiRefer {
		missing("rename: children cannot rename or link a file into another folder, since Landlock is at ABI %d, below %d", k.abi, abiRefer)
	}
	return s
}

// capabilities returns the sets of the calling thread, in two words each.
func capabilities() (sets [2]unix.CapUserData, err error) {
	err = unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &sets[0])
	return sets, err
}

func hasCapability(c int) bool {
	sets, err := capabilities()
	return err == nil && sets[c/32].Effective&(1<<(c%32)) != 0
}

// dropCapabilities leaves the calling thread what root needs to work on other users' files.
// Under no_new_privs, no program that it starts gets the rest back.
func dropCapabilities() error {
	const fileWork = 1<<unix.CAP_CHOWN | 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_FOWNER | 1<<unix.CAP_FSETID
	had, err := capabilities()
	if err != nil {
		return err
	}
	kept := [2]unix.CapUserData{{Effective: had[0].Effective & fileWork, Permitted: had[0].Permitted & fileWork}}
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &kept[0])
}
