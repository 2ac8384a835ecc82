//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// maxPending bounds the threads that children can tie up in connects that block. Further calls wait.
const maxPending = 256

// A supervisor makes the calls to connect and listen for the children of a jail.
//
// A child's other threads can change its memory and descriptors at any time. So the supervisor takes one
// copy of the address and of the socket, judges those, and uses those.
type supervisor struct {
	notifications *os.File
	wake          *os.File // an eventfd that ends the wait for notifications
	closed        chan struct{}

	abi         int
	openNetwork bool
	reach       func(port int) bool
	writable    pathSet
	servers     servers
}

// notification is struct seccomp_notif.
type notification struct {
	id     uint64
	thread uint32
	_      uint32
	call   int32
	_      uint32
	_      uint64
	args   [6]uint64
}

// response is struct seccomp_notif_resp.
type response struct {
	id    uint64
	_     int64
	errno int32
	flags uint32
}

// errLeftToLandlock has the kernel run the child's own call. That is safe only when Landlock
// confines it whatever its arguments have become.
var errLeftToLandlock = errors.New("left to Landlock")

func supervise(notifications *os.File, r Rules, writable pathSet, abi int) (*supervisor, error) {
	wake, err := unix.Eventfd(0, unix.EFD_CLOEXEC)
	if err != nil {
		notifications.Close()
		return nil, os.NewSyscallError("eventfd", err)
	}
	s := &supervisor{
		notifications: notifications, wake: os.NewFile(uintptr(wake), "eventfd"), closed: make(chan struct{}),
		abi: abi, openNetwork: r.OpenNetwork, reach: r.Reach, writable: writable,
	}
	go s.serve()
	return s, nil
}

func (s *supervisor) close() {
	close(s.closed)
	_, _ = s.wake.Write([]byte{1, 7: 0}) // fails only if serve has ended already
}

// serve answers until the jail is closed. From then on, the kernel fails the calls with ENOSYS.
func (s *supervisor) serve() {
	defer s.wake.Close()
	defer s.notifications.Close()
	pending := make(chan struct{}, maxPending)
	waits := []unix.PollFd{{Fd: int32(s.notifications.Fd()), Events: unix.POLLIN}, {Fd: int32(s.wake.Fd()), Events: unix.POLLIN}}
	for {
		if _, err := unix.Poll(waits, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || waits[1].Revents != 0 || waits[0].Revents&unix.POLLHUP != 0 {
			return
		}
		n := new(notification)
		if waits[0].Revents&unix.POLLIN == 0 || s.ioctl(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(n)) != nil {
			continue // a signal came first
		}
		select {
		case pending <- struct{}{}:
		case <-s.closed:
			return
		}
		go func() {
			s.respond(n.id, s.perform(n))
			<-pending
		}()
	}
}

func (s *supervisor) perform(n *notification) error {
	sock, err := s.borrowSocket(n)
	if err == nil {
		defer unix.Close(sock.fd)
	}
	if n.call == unix.SYS_CONNECT && s.abi >= abiUnix && (err != nil || !sock.isInet()) {
		return errLeftToLandlock
	}
	if err != nil {
		return err
	}
	if n.call == unix.SYS_LISTEN {
		if err := s.stillWaits(n); err != nil {
			return err
		}
		return s.listen(sock, int(int32(n.args[1])))
	}
	size := uint32(n.args[2])
	if size < 2 || size > 128 { // from a bare family to struct sockaddr_storage
		return unix.EINVAL
	}
	address, err := readMemory(int(n.thread), uintptr(n.args[1]), int(size))
	if err != nil {
		return err
	}
	if err := s.stillWaits(n); err != nil {
		return err
	}
	return s.connect(sock, address, int(n.thread))
}

// stillWaits proves that the thread's number has not passed to a stranger since the notification.
func (s *supervisor) stillWaits(n *notification) error {
	return s.ioctl(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&n.id))
}

func (s *supervisor) respond(id uint64, outcome error) {
	r := response{id: id}
	if errors.Is(outcome, errLeftToLandlock) {
		r.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
	} else if outcome != nil {
		errno := unix.EACCES
		errors.As(outcome, &errno)
		r.errno = -int32(errno)
	}
	_ = s.ioctl(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&r)) // fails if the child no longer waits
}

// ioctl is safe beside the closing of the notifications.
func (s *supervisor) ioctl(request uintptr, data unsafe.Pointer) error {
	raw, err := s.notifications.SyscallConn()
	if err != nil {
		return err
	}
	errno := unix.EINTR
	for err == nil && errno == unix.EINTR {
		err = raw.Control(func(fd uintptr) { _, _, errno = unix.Syscall(unix.SYS_IOCTL, fd, request, uintptr(data)) })
	}
	if err == nil && errno != 0 {
		return errno
	}
	return err
}

// borrowSocket returns a descriptor of our own for the socket that a call names.
func (s *supervisor) borrowSocket(n *notification) (socket, error) {
	owner, err := s.openThread(int(n.thread))
	if err != nil {
		return socket{}, err
	}
	defer unix.Close(owner)
	fd, err := unix.PidfdGetfd(owner, int(int32(n.args[0])), 0)
	if err != nil {
		return socket{}, err
	}
	family, err := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_DOMAIN)
	if err != nil {
		unix.Close(fd)
		return socket{}, err
	}
	return socket{fd, family}, nil
}

// openThread returns a pidfd for a thread, or on older kernels for its process.
func (s *supervisor) openThread(thread int) (int, error) {
	if s.abi >= abiScopes {
		if fd, err := unix.PidfdOpen(thread, unix.PIDFD_THREAD); !errors.Is(err, unix.EINVAL) {
			return fd, err
		}
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", thread))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "\nTgid:\t")
	number, _, _ := strings.Cut(rest, "\n")
	process, err := strconv.Atoi(number)
	if err != nil {
		return 0, err
	}
	return unix.PidfdOpen(process, 0)
}

func readMemory(thread int, address uintptr, size int) ([]byte, error) {
	data := make([]byte, size)
	n, err := unix.ProcessVMReadv(thread, []unix.Iovec{{Base: &data[0], Len: uint64(size)}}, []unix.RemoteIovec{{Base: address, Len: size}}, 0)
	if err == nil && n < size {
		err = unix.EFAULT
	}
	return data, err
}
