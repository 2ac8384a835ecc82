//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/sys/unix"
)

func supervisedKernel(t *testing.T) kernel {
	t.Helper()
	k := realKernel(t)
	if k.noSupervisor != nil {
		t.Skip(k.noSupervisor)
	}
	return k
}

func eachSupervisedKernel(t *testing.T, test func(*testing.T, kernel)) {
	supervisedKernel(t)
	eachKernel(t, test)
}

// serve starts a server in the jail.
func (c *cell) serve(network, address string) (pid int, at string, stop func()) {
	cmd := c.child("serve", network, address)
	in, err1 := cmd.StdinPipe()
	out, err2 := cmd.StdoutPipe()
	must(c.t, errors.Join(err1, err2, start(c.Jail, cmd)))
	stop = sync.OnceFunc(func() { in.Close(); _ = cmd.Wait() })
	c.t.Cleanup(stop)
	must(c.t, only(fmt.Fscanln(out, &at)))
	return cmd.Process.Pid, at, stop
}

// An outsider is a server that is not in the jail, and counts its visitors.
type outsider struct {
	net.Listener
	visits atomic.Int32
}

func (o *outsider) Accept() (net.Conn, error) {
	c, err := o.Listener.Accept()
	if err == nil {
		o.visits.Add(1)
	}
	return c, err
}

// listenOutside returns the address of a server that must get so many visits by the end of the test.
func listenOutside(t *testing.T, network, address string, visits int32) string {
	t.Helper()
	l, err := net.Listen(network, address)
	must(t, err)
	o := &outsider{Listener: l}
	go greet(o)
	t.Cleanup(func() {
		defer l.Close()
		must(t, dial(network, l.Addr().String())) // queues behind any other visitor
		if got := o.visits.Load() - 1; got != visits {
			t.Errorf("%s had %d visits, want %d", l.Addr(), got, visits)
		}
	})
	return l.Addr().String()
}

func port(address string) int { return int(netip.MustParseAddrPort(address).Port()) }

func TestOwnServersAreReached(t *testing.T) {
	eachSupervisedKernel(t, func(t *testing.T, k kernel) {
		c := newCell(t, k, Rules{})
		for _, address := range []string{"127.0.0.1:0", "127.0.0.2:0", "localhost:0", ":0"} {
			c.expect("ok", "echo", "tcp", address)
		}
		c.expect("ok", "echo", "tcp4", ":0")
		if l, err := net.Listen("tcp", "[::1]:0"); err == nil {
			l.Close()
			c.expect("ok", "echo", "tcp", "[::1]:0")
		}
		_, at, _ := c.serve("tcp", ":0")
		at = fmt.Sprint("127.0.0.1:", port(at))
		c.expect("ok", "dial", "tcp", at)
		must(t, dial("tcp", at)) // as a browser would
		newCell(t, k, Rules{}).expect("EACCES", "dial", "tcp", at)
		c.expect("ok", "stay-on-loopback")
		c.expect("ok", "signal-storm")
	})
}

func TestOutsidersAreNotReached(t *testing.T) {
	eachSupervisedKernel(t, func(t *testing.T, k kernel) {
		closed, proxy := listenOutside(t, "tcp", "127.0.0.1:0", 0), listenOutside(t, "tcp", "127.0.0.1:0", 1)
		c := newCell(t, k, Rules{Reach: func(p int) bool { return p == port(proxy) }})
		c.expect("ok", "dial", "tcp", proxy)
		c.expect("EACCES", "dial", "tcp", closed)
		c.expect("EACCES", "swap-socket", closed)
		c.expect("ENOTSUP", "fast-open", closed)
		c.expect("EACCES", "udp")

		_, neighbour, _ := c.serve("tcp", fmt.Sprint("127.0.0.2:", port(closed)))
		c.expect("ok", "dial", "tcp", neighbour)
		c.expect("EACCES", "dial", "tcp", closed)
	})
}

func TestPortTakenOverByOutsider(t *testing.T) {
	c := newCell(t, supervisedKernel(t), Rules{})
	_, at, stop := c.serve("tcp", "127.0.0.1:0")
	c.expect("ok", "dial", "tcp", at)
	stop()
	listenOutside(t, "tcp", at, 0)
	c.expect("EACCES", "dial", "tcp", at)
}

func TestClosedServersAreForgotten(t *testing.T) {
	c := newCell(t, supervisedKernel(t), Rules{})
	c.expect("ok", "churn")
	s := &c.supervisor.servers
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.cookies) > 300 {
		t.Errorf("%d sockets are remembered", len(s.cookies))
	}
}

func TestBlockedConnectHoldsUpNoOther(t *testing.T) {
	newCell(t, supervisedKernel(t), Rules{}).expect("ok", "overflow")
}

func TestOnlyLoopbackIsATarget(t *testing.T) {
	for ip, want := range map[string]string{
		"127.9.9.9": "127.9.9.9:80", "::1": "[::1]:80", "::ffff:127.0.0.1": "127.0.0.1:80",
		"0.0.0.0": "127.0.0.1:80", "::": "[::1]:80", "::ffff:0.0.0.0": "127.0.0.1:80",
		"203.0.113.1": "", "::ffff:203.0.113.1": "", "2001:db8::1": "", "::127.0.0.1": "",
	} {
		addr, family, raw := netip.MustParseAddr(ip), unix.AF_INET6, make([]byte, 24)
		raw[3] = 80
		if addr.Is4() {
			family = unix.AF_INET
			copy(raw[4:], addr.AsSlice())
		} else {
			copy(raw[8:], addr.AsSlice())
		}
		if got, err := loopbackTarget(family, raw); want == "" && !errors.Is(err, unix.EACCES) || want != "" && got.String() != want {
			t.Errorf("%s: got %v, %v, want %q", ip, got, err, want)
		}
		if _, err := loopbackTarget(family, raw[:7]); !errors.Is(err, unix.EINVAL) {
			t.Errorf("%s cut short: %v", ip, err)
		}
	}
}

func TestUnixSockets(t *testing.T) {
	eachSupervisedKernel(t, func(t *testing.T, k kernel) {
		for _, open := range []bool{false, true} {
			c := newCell(t, k, Rules{OpenNetwork: open})
			agent := listenOutside(t, "unix", c.outside+"/agent", 0)
			must(t, os.Symlink(agent, c.work+"/link"))
			log, err := net.ListenPacket("unixgram", c.outside+"/log")
			must(t, err)
			t.Cleanup(func() { log.Close() })

			c.expect("EACCES", "dial", "unix", agent)
			c.expect("EACCES", "dial", "unix", "link")
			c.expect("EACCES", "datagram", c.outside+"/log")
			c.expect("ok", "echo", "unix", "relative")
			c.expect("ok", "dial", "unix", listenOutside(t, "unix", c.work+"/inside", 1))

			abstract := listenOutside(t, "unix", "@"+c.outside, 0)
			if k.abi >= abiUnix {
				c.expect("EPERM", "dial", "unix", abstract)
				c.expect("ok", "echo", "unix", "@"+c.work)
			} else {
				c.expect("EACCES", "dial", "unix", abstract)
			}
		}
	})
}

func TestOpenNetwork(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		c := newCell(t, k, Rules{OpenNetwork: true})
		c.expect("ok", "dial", "tcp", listenOutside(t, "tcp", "127.0.0.1:0", 1))
		c.expect("ok", "udp")
		c.expect("EACCES", "write", c.outside+"/new")
	})
}

func TestWithoutSupervisorThereIsNoTCP(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		k.noSupervisor = errors.New("Yama")
		c := newCell(t, k, Rules{Reach: func(int) bool { return true }})
		c.expect("EACCES", "dial", "tcp", listenOutside(t, "tcp", "127.0.0.1:0", 0))
		c.expect("EACCES", "echo", "tcp", "127.0.0.1:0")
		c.expect("EACCES", "dial", "unix", listenOutside(t, "unix", c.outside+"/agent", 0))
		if c.Support().Loopback {
			t.Error("loopback is promised")
		}
	})
}
