// Package netgate keeps HTTP away from internal addresses, both ish's own
// requests and, through a local proxy, those of confined children.
//
// A name is resolved once, every address in the answer is checked, and the
// connection goes to one of those very addresses.
//
// Less can be promised for a request that the operator's own proxy carries,
// because that proxy resolves the name again. An internal address is still
// refused in any spelling, and so is a name that resolves to one here. But a
// name that does not resolve here, or resolves differently there, is left to
// that proxy's rules.
package netgate

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	connectTimeout = 30 * time.Second
	nextAddressIn  = 250 * time.Millisecond // as RFC 8305 advises
)

// A Gate decides which addresses may be reached. Its fields must not change once it is in use.
type Gate struct {
	// Env is the environment that ish started with. Its HTTP_PROXY, HTTPS_PROXY
	// and NO_PROXY are obeyed, whatever a script sets later.
	Env []string
	// Listed reports whether a host may be, or resolve to, an internal address.
	// The host is in lower case with no final dot, and an address is in its
	// usual form with no brackets. If Listed is nil, none may.
	Listed func(host string, port int) bool
	// Resolver is the system's if nil.
	Resolver interface {
		LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
	}
	// Dial is the system's if nil.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

// connect resolves and checks a target, and connects to what it checked.
func (g *Gate) connect(ctx context.Context, t target) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	addrs, err := g.resolve(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := g.check(t, addrs); err != nil {
		return nil, err
	}
	return g.dialAny(ctx, addrs, t.port)
}

func (g *Gate) resolve(ctx context.Context, t target) ([]netip.Addr, error) {
	if t.addr.IsValid() {
		return []netip.Addr{t.addr}, nil
	}
	resolver, name := g.Resolver, t.host
	if resolver == nil {
		resolver = net.DefaultResolver
	}
	if t.rooted {
		name += "."
	}
	addrs, err := resolver.LookupNetIP(ctx, "ip", name)
	if err == nil && len(addrs) == 0 {
		err = &net.DNSError{Err: "no such host", Name: t.host, IsNotFound: true}
	}
	return addrs, err
}

// check refuses an unlisted target if any of its addresses is internal.
func (g *Gate) check(t target, addrs []netip.Addr) error {
	for _, addr := range addrs {
		kind := internalKind(addr)
		if kind == "" {
			continue
		}
		if g.Listed != nil && g.Listed(t.host, t.port) {
			return nil
		}
		subject := t.host + " is"
		if !t.addr.IsValid() {
			subject = t.host + " resolves to " + addr.Unmap().String() + ","
		}
		return diag.New(diag.PolicyDeny, "%s an internal address (%s)", subject, kind).
			With("rule", "internal address: "+kind).
			With("target", t.String()).
			WithHint("the operator can allow it by adding %s to IRONSHELL_NET_ALLOW", t)
	}
	return nil
}

// dialAny gives the first connection to succeed. Attempts overlap, so that an
// address that never answers, often the IPv6 one, costs only a moment.
func (g *Gate) dialAny(ctx context.Context, addrs []netip.Addr, port int) (net.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	won, failed, over := make(chan net.Conn), make(chan error, len(addrs)), make(chan struct{})
	defer close(over)
	attempt := func(addr netip.Addr) {
		conn, err := g.dial(ctx, "tcp", netip.AddrPortFrom(addr.Unmap(), uint16(port)).String())
		if err != nil {
			failed <- err
			return
		}
		select {
		case won <- conn:
		case <-over:
			_ = conn.Close()
		}
	}
	var firstErr error
	for started, failures := 0, 0; failures < len(addrs); {
		var next <-chan time.Time
		if started < len(addrs) {
			go attempt(addrs[started])
			started++
			next = time.After(nextAddressIn)
		}
		select {
		case conn := <-won:
			return conn, nil
		case err := <-failed:
			failures++
			firstErr = cmp.Or(firstErr, err)
		case <-next:
		}
	}
	return nil, firstErr
}

// dial connects with no check.
func (g *Gate) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if g.Dial != nil {
		return g.Dial(ctx, network, address)
	}
	return (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, network, address)
}

// getenv gives a proxy variable by its lower-case name or, failing that, its upper-case one.
func (g *Gate) getenv(name string) string {
	var lower, upper string
	for _, entry := range g.Env {
		switch key, value, _ := strings.Cut(entry, "="); key {
		case name:
			lower = value
		case strings.ToUpper(name):
			upper = value
		}
	}
	return cmp.Or(lower, upper)
}
