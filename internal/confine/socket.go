//go:build linux && (amd64 || arm64)

package confine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A socket is borrowed from a child. It shares the child's flags, so a call blocks only if the child's would.
type socket struct{ fd, family int }

func (s socket) isInet() bool { return s.family == unix.AF_INET || s.family == unix.AF_INET6 }

// keepOnLoopback has the socket exchange packets with this machine alone, whatever its address and options.
// Undoing that takes a capability that children lack.
func (s socket) keepOnLoopback() error {
	const loopbackIndex = 1
	if index, err := unix.GetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_BINDTOIFINDEX); err == nil && index == loopbackIndex {
		return nil
	}
	return unix.SetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_BINDTOIFINDEX, loopbackIndex)
}

func (s *supervisor) listen(sock socket, backlog int) error {
	if !sock.isInet() {
		return unix.Listen(sock.fd, backlog)
	}
	if err := sock.keepOnLoopback(); err != nil {
		return err
	}
	return s.servers.listen(sock, backlog)
}

func (s *supervisor) connect(sock socket, address []byte, thread int) error {
	switch {
	case sock.isInet() && s.openNetwork:
		return restartable(func() error { return connectRaw(sock, address) })
	case int(binary.NativeEndian.Uint16(address)) != sock.family:
		return unix.EAFNOSUPPORT
	case sock.isInet():
		return s.connectLoopback(sock, address)
	case sock.family == unix.AF_UNIX:
		return s.connectPath(sock, address, thread)
	}
	return unix.EACCES
}

// restartable repeats a connect that a signal to us cut short. A signal to the child can make it repeat
// one that we have finished, so a socket that is connected already counts as a success.
func restartable(connect func() error) error {
	for {
		switch err := connect(); {
		case errors.Is(err, unix.EISCONN):
			return nil
		case !errors.Is(err, unix.EINTR):
			return err
		}
	}
}

func connectRaw(sock socket, address []byte) error {
	if _, _, errno := unix.Syscall(unix.SYS_CONNECT, uintptr(sock.fd), uintptr(unsafe.Pointer(&address[0])), uintptr(len(address))); errno != 0 {
		return errno
	}
	return nil
}

func (s *supervisor) connectLoopback(sock socket, address []byte) error {
	to, err := loopbackTarget(sock.family, address)
	if err != nil {
		return err
	}
	if s.reach == nil || !s.reach(int(to.Port())) {
		if err := s.servers.admit(to); err != nil {
			return err
		}
	}
	if err := sock.keepOnLoopback(); err != nil {
		return err
	}
	var target unix.Sockaddr = &unix.SockaddrInet6{Port: int(to.Port()), Addr: to.Addr().As16()}
	if sock.family == unix.AF_INET {
		target = &unix.SockaddrInet4{Port: int(to.Port()), Addr: to.Addr().As4()}
	}
	return restartable(func() error { return unix.Connect(sock.fd, target) })
}

// loopbackTarget reads a struct sockaddr_in or sockaddr_in6, and refuses any address but loopback's.
func loopbackTarget(family int, address []byte) (netip.AddrPort, error) {
	var ip netip.Addr
	switch {
	case family == unix.AF_INET && len(address) >= unix.SizeofSockaddrInet4:
		ip = netip.AddrFrom4([4]byte(address[4:]))
	case family == unix.AF_INET6 && len(address) >= 24: // the scope may be left off
		ip = netip.AddrFrom16([16]byte(address[8:])).Unmap()
	default:
		return netip.AddrPort{}, unix.EINVAL
	}
	// Test suites dial the address that their server reports, which may be the wildcard.
	switch {
	case ip == netip.IPv4Unspecified():
		ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	case ip == netip.IPv6Unspecified():
		ip = netip.IPv6Loopback()
	case !ip.IsLoopback():
		return netip.AddrPort{}, unix.EACCES
	}
	return netip.AddrPortFrom(ip, binary.BigEndian.Uint16(address[2:])), nil
}

// connectPath stands in for a Landlock that ignores Unix sockets. It connects through a descriptor
// for the very file that it judged, so swapping a link in between gains nothing.
func (s *supervisor) connectPath(sock socket, address []byte, thread int) error {
	path, _, _ := strings.Cut(string(address[2:]), "\x00")
	if path == "" {
		return unix.EACCES // an abstract name, which does not say whose it is
	}
	if path[0] != '/' {
		path = fmt.Sprintf("/proc/%d/cwd/%s", thread, path)
	}
	file, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(file)
	pinned := fmt.Sprintf("/proc/self/fd/%d", file)
	if found, err := os.Readlink(pinned); err != nil || !s.writable.covers(found) {
		return unix.EACCES
	}
	return restartable(func() error { return unix.Connect(sock.fd, &unix.SockaddrUnix{Name: pinned}) })
}
