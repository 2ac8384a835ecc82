//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// TestMain lets the test binary be a child, which tries one thing and prints "ok" or the name of the error.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "child" {
		os.Exit(m.Run())
	}
	var args [2]string
	copy(args[:], os.Args[3:])
	var errno unix.Errno
	switch err := attempts[os.Args[2]](args[0], args[1]); {
	case err == nil:
		fmt.Println("ok")
	case errors.As(err, &errno):
		fmt.Println(unix.ErrnoName(errno))
	default:
		fmt.Println(err)
	}
}

func number(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil {
		panic(err)
	}
	return n
}

func only[T any](_ T, err error) error { return err }

var attempts = map[string]func(a, b string) error{
	"read":     func(path, _ string) error { return only(os.ReadFile(path)) },
	"open":     func(path, flags string) error { return only(unix.Open(path, number(flags), 0)) },
	"write":    func(path, _ string) error { return os.WriteFile(path, []byte("changed"), 0o644) },
	"list":     func(path, _ string) error { return only(os.ReadDir(path)) },
	"remove":   func(path, _ string) error { return os.Remove(path) },
	"mkdir":    func(path, _ string) error { return os.Mkdir(path, 0o755) },
	"truncate": func(path, _ string) error { return os.Truncate(path, 0) },
	"readlink": func(path, _ string) error { return only(os.Readlink(path)) },
	"chmod":    func(path, _ string) error { return os.Chmod(path, 0o600) },
	"rename":   os.Rename,
	"link":     os.Link,

	"signal": func(pid, _ string) error { return unix.Kill(number(pid), 0) },
	"tgkill": func(pid, thread string) error { return unix.Tgkill(number(pid), number(thread), 0) },
	"ptrace": func(pid, _ string) error { return unix.PtraceSeize(number(pid)) },
	"peek":   func(pid, _ string) error { return only(readMemory(number(pid), 0, 1)) },
	"type":   func(_, _ string) error { return unix.IoctlSetPointerInt(0, unix.TIOCSTI, 'x') },
	"limit": func(pid, _ string) error {
		var same unix.Rlimit
		if err := unix.Getrlimit(unix.RLIMIT_CPU, &same); err != nil {
			return err
		}
		return unix.Prlimit(number(pid), unix.RLIMIT_CPU, &same, nil)
	},

	"dial": dial,
	"udp":  func(_, _ string) error { return only(unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)) },
	"fast-open": func(address, _ string) error {
		fd, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0)
		if err != nil {
			return err
		}
		return unix.Sendto(fd, []byte("x"), unix.MSG_FASTOPEN, sockaddr(address))
	},
	"datagram": func(path, _ string) error {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
		if err != nil {
			return err
		}
		return unix.Sendto(pair[0], []byte("x"), 0, &unix.SockaddrUnix{Name: path})
	},
	"serve": func(network, address string) error {
		l, err := net.Listen(network, address)
		if err != nil {
			return err
		}
		fmt.Println(l.Addr())
		go greet(l)
		return only(io.ReadAll(os.Stdin))
	},
	"echo": func(network, address string) error {
		l, err := net.Listen(network, address)
		if err != nil {
			return err
		}
		defer l.Close()
		go greet(l)
		return dial(network, l.Addr().String())
	},
	"stay-on-loopback": stayOnLoopback,
	"overflow":         overflow,
	"churn":            churn,
	"signal-storm":     signalStorm,
	"swap-socket":      swapSocket,
	"nest":             nest,
}

func greet(l net.Listener) {
	for {
		c, err := l.Accept()
		if err != nil {
			return
		}
		fmt.Fprint(c, "hello")
		c.Close()
	}
}

func dial(network, address string) error {
	c, err := net.Dial(network, address)
	if err != nil {
		return err
	}
	defer c.Close()
	_ = c.SetDeadline(time.Now().Add(5 * time.Second))
	if got, err := io.ReadAll(c); string(got) != "hello" {
		return fmt.Errorf("read %q: %w", got, err)
	}
	return nil
}

func sockaddr(address string) unix.Sockaddr {
	at := netip.MustParseAddrPort(address)
	return &unix.SockaddrInet4{Addr: at.Addr().As4(), Port: int(at.Port())}
}

// stayOnLoopback listens without binding, which means on every address, and tries to leave loopback.
func stayOnLoopback(_, _ string) error {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(unix.Listen(fd, 1), unix.Listen(fd, 2)); err != nil {
		return err
	}
	_ = unix.BindToDevice(fd, "")
	if device, _ := unix.GetsockoptString(fd, unix.SOL_SOCKET, unix.SO_BINDTODEVICE); device != "lo" {
		return fmt.Errorf("bound to %q", device)
	}
	return nil
}

// churn keeps one server while many come and go.
func churn(_, _ string) error {
	first, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go greet(first)
	for range 600 {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		l.Close()
	}
	return dial("tcp", first.Addr().String())
}

// overflow leaves blocking connects waiting at a full backlog, and then uses another server.
func overflow(_, _ string) error {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	if err := unix.Listen(fd, 0); err != nil {
		return err
	}
	at, err := unix.Getsockname(fd)
	if err != nil {
		return err
	}
	connected := make(chan error, 4)
	for range cap(connected) {
		go func() {
			client, _ := unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0)
			connected <- unix.Connect(client, &unix.SockaddrInet4{Port: at.(*unix.SockaddrInet4).Port})
		}()
	}
	return errors.Join(<-connected, churn("", ""))
}

// signalStorm makes blocking connects on a thread that signals keep interrupting.
func signalStorm(_, _ string) error {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go greet(l)
	runtime.LockOSThread()
	go func(thread int) {
		for range time.Tick(200 * time.Microsecond) {
			_ = unix.Tgkill(os.Getpid(), thread, unix.SIGURG)
		}
	}(unix.Gettid())
	for range 200 {
		fd, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0)
		if err != nil {
			return err
		}
		if err := unix.Connect(fd, sockaddr(l.Addr().String())); err != nil {
			return err
		}
		if n, err := unix.Read(fd, make([]byte, 8)); n != len("hello") {
			return fmt.Errorf("read %d bytes: %w", n, err)
		}
		unix.Close(fd)
	}
	return nil
}

// swapSocket connects a descriptor that keeps changing between a Unix socket and a TCP one.
func swapSocket(address, _ string) error {
	local, err1 := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	tcp, err2 := unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0)
	either, err3 := unix.Dup(local)
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	go func() {
		for {
			_ = unix.Dup3(tcp, either, 0)
			_ = unix.Dup3(local, either, 0)
		}
	}()
	for range 300 {
		if unix.Connect(either, sockaddr(address)) == nil {
			return nil
		}
	}
	return unix.EACCES
}

// nest makes a jail inside the jail, as if it had not seen from the probe that it can have no supervisor.
func nest(writable, path string) error {
	k := probeKernel()
	if k.support().Loopback {
		return errors.New("the probe promises loopback")
	}
	k.noSupervisor = nil
	j, err := newJail(Rules{Writable: []string{writable}}, k)
	if err != nil {
		return err
	}
	for _, args := range [][]string{{"write", path}, {"echo", "tcp", "127.0.0.1:0"}} {
		cmd := exec.Command(os.Args[0], append([]string{"child"}, args...)...)
		cmd.Stdout = os.Stdout
		if err := errors.Join(start(j, cmd), cmd.Wait()); err != nil {
			return err
		}
	}
	if s := j.Support(); s.Loopback || !strings.Contains(strings.Join(s.Missing, "\n"), "one supervisor") {
		return fmt.Errorf("support is %+v", s)
	}
	return nil
}
