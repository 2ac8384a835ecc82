//go:build linux && (amd64 || arm64)

package confine

import (
	"runtime"
	"slices"

	"golang.org/x/sys/unix"
)

// A filter is the seccomp policy of a jail.
type filter struct {
	abi         int
	thread      int // the one that starts the children
	openNetwork bool
	supervised  bool
}

// rules returns the policy. The first rule that matches decides, and other calls are allowed.
func (f filter) rules() []rule {
	return slices.Concat(systemRules(), f.signalRules(), f.truncateRules(), f.socketRules(), f.connectRules())
}

func systemRules() []rule {
	const namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWPID |
		unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
	rules := []rule{
		// Whatever is typed into the terminal is run by the shell outside.
		on(unix.SYS_IOCTL, forbidden, arg(1).is(unix.TIOCSTI)),
		on(unix.SYS_IOCTL, forbidden, arg(1).is(unix.TIOCLINUX)),
		on(unix.SYS_CLONE, forbidden, arg(0).hasAny(namespaces)),
		on(unix.SYS_UNSHARE, forbidden, arg(0).hasAny(namespaces)),
	}
	// A filter cannot see what these are asked to do. Programs fall back on older calls.
	for _, call := range []uint32{unix.SYS_CLONE3, unix.SYS_IO_URING_SETUP, unix.SYS_IO_URING_ENTER, unix.SYS_IO_URING_REGISTER} {
		rules = append(rules, on(call, absent))
	}
	for _, call := range []uint32{
		unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_PIDFD_GETFD, unix.SYS_SETNS,
		unix.SYS_MOUNT, unix.SYS_UMOUNT2, unix.SYS_PIVOT_ROOT, unix.SYS_MOUNT_SETATTR, unix.SYS_MOVE_MOUNT,
		unix.SYS_OPEN_TREE, unix.SYS_OPEN_TREE_ATTR, unix.SYS_FSOPEN, unix.SYS_FSCONFIG, unix.SYS_FSMOUNT, unix.SYS_FSPICK,
		unix.SYS_INIT_MODULE, unix.SYS_FINIT_MODULE, unix.SYS_DELETE_MODULE, unix.SYS_KEXEC_LOAD, unix.SYS_KEXEC_FILE_LOAD,
		unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL,
		unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
	} {
		rules = append(rules, on(call, forbidden))
	}
	return rules
}

// signalRules close what Landlock's scope leaves open. The thread that starts the children is inside
// their domain, and a fatal signal to it would end the whole process.
func (f filter) signalRules() []rule {
	thread := uint32(f.thread)
	return []rule{
		on(unix.SYS_KILL, forbidden, arg(0).is(thread)),
		on(unix.SYS_TKILL, forbidden, arg(0).is(thread)),
		on(unix.SYS_RT_SIGQUEUEINFO, forbidden, arg(0).is(thread)),
		on(unix.SYS_TGKILL, forbidden, arg(1).is(thread)),
		on(unix.SYS_RT_TGSIGQUEUEINFO, forbidden, arg(1).is(thread)),
		on(unix.SYS_PIDFD_SEND_SIGNAL, absent),
		on(unix.SYS_FCNTL, forbidden, arg(1).is(unix.F_SETSIG)),
		// A limit on another process's time kills it as well as a signal does.
		on(unix.SYS_PRLIMIT64, forbidden, arg(0).isNot(0), arg(2).isNot(0)),
		on(unix.SYS_PRLIMIT64, forbidden, arg(0).isNot(0), arg(2).high().isNot(0)),
	}
}

// truncateRules stand in for a Landlock that lets a file be emptied without opening it for writing.
func (f filter) truncateRules() []rule {
	if f.abi >= abiTruncate {
		return nil
	}
	rules := []rule{on(unix.SYS_TRUNCATE, denied), on(unix.SYS_OPENAT2, absent)}
	for _, mode := range []uint32{unix.O_RDONLY, unix.O_ACCMODE} {
		empties := func(flags word) test { return flags.masked(unix.O_ACCMODE | unix.O_TRUNC).is(mode | unix.O_TRUNC) }
		rules = append(rules, on(unix.SYS_OPENAT, denied, empties(arg(2))))
		if runtime.GOARCH == "amd64" {
			const sysOpen = 2
			rules = append(rules, on(sysOpen, denied, empties(arg(1))))
		}
	}
	return rules
}

// socketRules list the sockets that can be made. MPTCP and SCTP, which Landlock ignores, are not among them.
func (f filter) socketRules() []rule {
	family, kind, protocol := arg(0), arg(1).masked(^uint32(unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK)), arg(2)
	var rules []rule
	allow := func(call uint32, tests ...test) { rules = append(rules, on(call, allowed, tests...)) }

	allow(unix.SYS_SOCKET, family.is(unix.AF_NETLINK), protocol.is(unix.NETLINK_ROUTE)) // for the list of interfaces
	for _, inet := range []uint32{unix.AF_INET, unix.AF_INET6} {
		switch {
		case f.openNetwork:
			allow(unix.SYS_SOCKET, family.is(inet), kind.is(unix.SOCK_STREAM))
			allow(unix.SYS_SOCKET, family.is(inet), kind.is(unix.SOCK_DGRAM))
		case f.supervised:
			allow(unix.SYS_SOCKET, family.is(inet), kind.is(unix.SOCK_STREAM), protocol.is(0))
			allow(unix.SYS_SOCKET, family.is(inet), kind.is(unix.SOCK_STREAM), protocol.is(unix.IPPROTO_TCP))
		}
	}
	local := []uint32{unix.SOCK_STREAM, unix.SOCK_SEQPACKET}
	if f.abi >= abiUnix {
		local = append(local, unix.SOCK_DGRAM) // each message can name a path, where only Landlock sees it
	}
	for _, k := range local {
		allow(unix.SYS_SOCKETPAIR, family.is(unix.AF_UNIX), kind.is(k))
		if f.abi >= abiUnix || f.supervised {
			allow(unix.SYS_SOCKET, family.is(unix.AF_UNIX), kind.is(k))
		}
	}
	return append(rules, on(unix.SYS_SOCKET, denied), on(unix.SYS_SOCKETPAIR, denied))
}

func (f filter) connectRules() []rule {
	var rules []rule
	if f.supervised {
		rules = append(rules, on(unix.SYS_CONNECT, notified))
	}
	if f.openNetwork {
		return rules
	}
	if f.supervised {
		rules = append(rules, on(unix.SYS_LISTEN, notified))
	}
	// Fast Open connects without a call to connect. This is the answer of a kernel that has it turned off.
	const noFastOpen = unix.SECCOMP_RET_ERRNO | action(unix.EOPNOTSUPP)
	return append(rules,
		on(unix.SYS_SENDTO, noFastOpen, arg(3).hasAny(unix.MSG_FASTOPEN)),
		on(unix.SYS_SENDMSG, noFastOpen, arg(2).hasAny(unix.MSG_FASTOPEN)),
		on(unix.SYS_SENDMMSG, noFastOpen, arg(3).hasAny(unix.MSG_FASTOPEN)),
	)
}
