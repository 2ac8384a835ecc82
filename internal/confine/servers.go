//go:build linux && (amd64 || arm64)

package confine

import (
	"encoding/binary"
	"net/netip"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// servers knows which TCP listeners belong to a jail. It remembers sockets by their cookies, which are
// never reused, and asks the kernel who holds a port: a port may pass to an outsider at any time,
// and keeping a descriptor would keep a server open that its child has closed.
type servers struct {
	mu      sync.Mutex
	cookies map[uint64]bool
	sweepAt int // the size at which closed sockets are forgotten
}

func (s *servers) listen(sock socket, backlog int) error {
	cookie, err := unix.GetsockoptUint64(sock.fd, unix.SOL_SOCKET, unix.SO_COOKIE)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.cookies) >= s.sweepAt {
		if err := s.sweep(); err != nil {
			return err
		}
	}
	if err := unix.Listen(sock.fd, backlog); err != nil {
		return err
	}
	s.cookies[cookie] = true
	return nil
}

func (s *servers) sweep() error {
	all, err := listeners(0)
	if err != nil {
		return err
	}
	open := map[uint64]bool{}
	for _, l := range all {
		if s.cookies[l.cookie] {
			open[l.cookie] = true
		}
	}
	s.cookies, s.sweepAt = open, 2*len(open)+256
	return nil
}

// admit succeeds if every listener that could take a connection is the jail's. With SO_REUSEPORT there may be several.
func (s *servers) admit(to netip.AddrPort) error {
	found, err := listeners(to.Port())
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	err = unix.ECONNREFUSED // which those that wait for a server to start expect
	for _, l := range found {
		if l.mayTake(to) {
			if !s.cookies[l.cookie] {
				return unix.EACCES
			}
			err = nil
		}
	}
	return err
}

type listener struct {
	at     netip.AddrPort
	cookie uint64
}

func (l listener) mayTake(to netip.AddrPort) bool {
	ip := l.at.Addr()
	return l.at.Port() == to.Port() && (ip == to.Addr() || ip.IsUnspecified() && (ip.Is6() || to.Addr().Is4()))
}

// listeners returns the machine's listening TCP sockets on a port, or for 0 on all. See sock_diag(7).
func listeners(port uint16) ([]listener, error) {
	fd, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	var found []listener
	for _, family := range []byte{unix.AF_INET, unix.AF_INET6} {
		if err := unix.Send(fd, listenersRequest(family, port), 0); err != nil {
			return nil, err
		}
		if found, err = readListeners(fd, found); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// listenersRequest returns a struct nlmsghdr followed by a struct inet_diag_req_v2.
func listenersRequest(family byte, port uint16) []byte {
	message := make([]byte, unix.SizeofNlMsghdr+56)
	binary.NativeEndian.PutUint32(message, uint32(len(message)))
	binary.NativeEndian.PutUint16(message[4:], unix.SOCK_DIAG_BY_FAMILY)
	binary.NativeEndian.PutUint16(message[6:], unix.NLM_F_REQUEST|unix.NLM_F_DUMP)
	request := message[unix.SizeofNlMsghdr:]
	request[0], request[1] = family, unix.IPPROTO_TCP
	binary.NativeEndian.PutUint32(request[4:], 1<<unix.BPF_TCP_LISTEN)
	binary.BigEndian.PutUint16(request[8:], port)
	return message
}

func readListeners(fd int, found []listener) ([]listener, error) {
	buffer := make([]byte, 8192) // the kernel sends no more at once, until it has seen a larger one
	for {
		n, err := unix.Read(fd, buffer)
		if err != nil {
			return nil, err
		}
		messages, err := syscall.ParseNetlinkMessage(buffer[:n])
		if err != nil {
			return nil, err
		}
		for _, m := range messages {
			if m.Header.Type == unix.SOCK_DIAG_BY_FAMILY {
				found = append(found, parseListener(m.Data))
			} else if status := int32(binary.NativeEndian.Uint32(m.Data)); status < 0 {
				return nil, unix.Errno(-status)
			} else {
				return found, nil
			}
		}
	}
}

// parseListener reads a struct inet_diag_msg.
func parseListener(data []byte) listener {
	ip := netip.AddrFrom16([16]byte(data[8:])).Unmap()
	if data[0] == unix.AF_INET {
		ip = netip.AddrFrom4([4]byte(data[8:]))
	}
	return listener{netip.AddrPortFrom(ip, binary.BigEndian.Uint16(data[4:])), binary.LittleEndian.Uint64(data[44:])}
}
