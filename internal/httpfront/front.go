// Package httpfront is the way in to both of ish's HTTP servers. It binds the address, and
// hands on only those requests that bear the token, come from no foreign web page and are of a
// bounded size.
//
// Loopback alone would be no defence: any page that the user visits runs on the same machine.
package httpfront

import (
	"cmp"
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	tokenVariable  = "IRONSHELL_API_TOKEN"
	remoteVariable = "IRONSHELL_ALLOW_REMOTE_BIND"

	// AnyOrigin in [Config.Origins] lets every web page call the server.
	AnyOrigin = "*"

	defaultPatience = 30 * time.Second
	idleTime        = 2 * time.Minute
	maxHeaderBytes  = 64 << 10
	// grace is how long requests get to end once they have been cancelled.
	grace = 3 * time.Second
)

// Config says where a server listens, and for whom.
type Config struct {
	Host    string   // an IP address or localhost; 127.0.0.1 if empty
	Port    int      // any free one if zero
	Origins []string // the web pages that may call it, such as https://example.com
	Token   string   // if empty, that of the environment, or else a new one
	Env     []string // the process's environment

	patience time.Duration // for a client to send its request, or to take a piece of the reply
}

// A Front is a bound address. Call [Front.Serve] on it once.
type Front struct {
	Token  string
	Minted bool     // nobody knows the token yet, so it must be shown
	Env    []string // the environment for scripts, which lacks the token

	listener net.Listener
	origins  []string
	anyHost  bool // clients may know the server by any name
	patience time.Duration
}

// Listen checks the configuration and binds the address.
func Listen(config Config) (*Front, error) {
	f := &Front{
		Token:    cmp.Or(config.Token, lookup(config.Env, tokenVariable)),
		Env:      slices.DeleteFunc(slices.Clone(config.Env), func(entry string) bool { return strings.HasPrefix(entry, tokenVariable+"=") }),
		anyHost:  lookup(config.Env, remoteVariable) == "true",
		patience: cmp.Or(config.patience, defaultPatience),
	}
	if strings.ContainsFunc(f.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, misconfigured("the token must be printable ASCII, with no space or line end").WithHint("unset %s to have one made", tokenVariable)
	}
	if f.Minted = f.Token == ""; f.Minted {
		f.Token = rand.Text()
	}
	for _, text := range config.Origins {
		origin, err := parseOrigin(text)
		if err != nil {
			return nil, err
		}
		f.origins = append(f.origins, origin)
	}
	address, err := bindAddress(config.Host, config.Port, f.anyHost)
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(address))
	if err != nil {
		return nil, diag.New(diag.Network, "%w", err).WithHint("choose another --port, or 0 for any that is free")
	}
	f.listener = impatientListener{listener, f.patience}
	return f, nil
}

// bindAddress resolves no name, so that the address that is judged is the one that is bound.
func bindAddress(host string, port int, allowRemote bool) (netip.AddrPort, error) {
	if port < 0 || port > 65535 {
		return netip.AddrPort{}, misconfigured("the port is %d, but must be from 0 to 65535", port)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	ip, err := netip.ParseAddr(strings.Trim(host, "[]"))
	if err != nil {
		return netip.AddrPort{}, misconfigured("refusing to bind %s: the host must be an IP address or localhost", strconv.Quote(host))
	}
	if !ip.IsLoopback() && !allowRemote {
		return netip.AddrPort{}, diag.New(diag.PolicyDeny, "refusing to bind %s: this server runs code over plain HTTP", ip).
			WithHint("use an SSH tunnel or a proxy with TLS, or set %s=true", remoteVariable)
	}
	return netip.AddrPortFrom(ip, uint16(port)), nil
}

// parseOrigin gives an origin as a browser writes it.
func parseOrigin(text string) (string, error) {
	origin := strings.ToLower(strings.TrimSuffix(text, "/"))
	if u, err := url.Parse(origin); origin != AnyOrigin && (err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host) {
		return "", misconfigured("%q is not an origin", text).WithHint("write it as https://example.com or http://localhost:5173")
	}
	return origin, nil
}

func misconfigured(format string, args ...any) *diag.Error {
	e := diag.New(diag.BadArg, format, args...)
	e.Status = 2
	return e
}

func lookup(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if text, ok := strings.CutPrefix(entry, name+"="); ok {
			return text
		}
	}
	return ""
}

// URL gives the server's address, with no path.
func (f *Front) URL() string { return "http://" + f.listener.Addr().String() }

// Close gives up the address of a Front that will not serve.
func (f *Front) Close() error { return f.listener.Close() }

// Serve answers /health itself, and passes the other requests that it admits to handler, with their bodies read.
// When ctx ends, so does the context of every request, and Serve returns once they have been answered.
func (f *Front) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler:        f.admit(handler),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    f.patience,
		IdleTimeout:    idleTime,
		MaxHeaderBytes: maxHeaderBytes,

		DisableGeneralOptionsHandler: true, // it would answer without the token
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(f.listener) }()
	select {
	case err := <-failed:
		return diag.New(diag.Network, "the server has stopped: %w", err)
	case <-ctx.Done():
	}
	waiting, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(waiting) != nil {
		_ = server.Close() // only the listener can fail to close, and it is closed
	}
	<-failed
	return nil
}
