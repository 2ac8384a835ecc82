//go:build linux && (amd64 || arm64)

package confine

import (
	"encoding/binary"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// TestFilter runs the compiled filter on an interpreter, since these are not calls to try on a real machine.
func TestFilter(t *testing.T) {
	machine, err := bpf.NewVM(filter{abi: abiUnix, thread: 77, supervised: true}.program())
	must(t, err)
	expect := func(want action, arch, call uint32, args ...uint64) {
		t.Helper()
		words := []uint32{call, arch, 0, 0}
		for _, a := range append(args, 0, 0, 0, 0) {
			words = append(words, uint32(a), uint32(a>>32))
		}
		data, _ := binary.Append(nil, binary.BigEndian, words) // the interpreter reads packets
		if got, err := machine.Run(data); err != nil || action(got) != want {
			t.Errorf("call %d%v: got %#x, %v, want %#x", call, args, got, err, want)
		}
	}
	native := nativeArchitecture()
	expect(allowed, native, unix.SYS_READ)
	expect(killed, unix.AUDIT_ARCH_I386, unix.SYS_READ)
	expect(absent, native, 0x40000000|unix.SYS_CONNECT)
	for _, call := range []uint32{unix.SYS_IO_URING_SETUP, unix.SYS_CLONE3, unix.SYS_PIDFD_SEND_SIGNAL} {
		expect(absent, native, call)
	}
	for _, call := range []uint32{unix.SYS_MOUNT, unix.SYS_FSOPEN, unix.SYS_FINIT_MODULE, unix.SYS_KEYCTL, unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_PIDFD_GETFD} {
		expect(forbidden, native, call)
	}
	expect(allowed, native, unix.SYS_IOCTL, 0, unix.TIOCGWINSZ)
	expect(forbidden, native, unix.SYS_IOCTL, 0, unix.TIOCLINUX)
	expect(forbidden, native, unix.SYS_IOCTL, 0, 1<<32|unix.TIOCSTI)
	expect(forbidden, native, unix.SYS_UNSHARE, unix.CLONE_NEWUSER)
	expect(forbidden, native, unix.SYS_RT_TGSIGQUEUEINFO, 1, 77)
	expect(forbidden, native, unix.SYS_PRLIMIT64, 5, 0, 1<<32)
	expect(allowed, native, unix.SYS_PRLIMIT64, 0, 0, 1<<32)
	expect(notified, native, unix.SYS_LISTEN)
	expect(allowed, native, unix.SYS_SOCKET, unix.AF_INET6, unix.SOCK_STREAM|unix.SOCK_CLOEXEC)
	for _, args := range [][]uint64{
		{unix.AF_INET, unix.SOCK_STREAM, unix.IPPROTO_MPTCP}, {unix.AF_INET6, unix.SOCK_STREAM, unix.IPPROTO_SCTP},
		{unix.AF_INET, unix.SOCK_RAW}, {unix.AF_INET6, unix.SOCK_DGRAM | unix.SOCK_NONBLOCK},
		{unix.AF_PACKET, unix.SOCK_RAW}, {unix.AF_VSOCK, unix.SOCK_STREAM}, {unix.AF_NETLINK, unix.SOCK_RAW, unix.NETLINK_USERSOCK},
	} {
		expect(denied, native, unix.SYS_SOCKET, args...)
	}
}
