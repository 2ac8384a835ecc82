package netgate

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/proxy"

	"github.com/ish-lang/ish/internal/diag"
)

// Behind a proxy there may be no DNS at all, so a lookup is not waited for long.
const relayedLookupTimeout = 2 * time.Second

// upstreams gives the function that picks the operator's proxy for a URL.
func (g *Gate) upstreams() func(*url.URL) (*url.URL, error) {
	config := httpproxy.Config{
		HTTPProxy:  g.getenv("http_proxy"),
		HTTPSProxy: g.getenv("https_proxy"),
		NoProxy:    g.getenv("no_proxy"),
	}
	return config.ProxyFunc()
}

// checkRelayed checks a target that the operator's proxy will resolve for itself.
func (g *Gate) checkRelayed(ctx context.Context, t target) error {
	if strings.HasSuffix(t.host, ".localhost") {
		return g.check(t, []netip.Addr{netip.IPv6Loopback()})
	}
	ctx, cancel := context.WithTimeout(ctx, relayedLookupTimeout)
	defer cancel()
	addrs, _ := g.resolve(ctx, t) // the proxy may know a name that this machine does not
	return g.check(t, addrs)
}

// connectVia asks the operator's proxy for a tunnel.
func (g *Gate) connectVia(ctx context.Context, via *url.URL, t target) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if via.Scheme == "socks5" || via.Scheme == "socks5h" {
		socks, err := proxy.FromURL(via, dialer(g.dial))
		if err != nil {
			return nil, err
		}
		return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", t.String())
	}
	port := map[string]string{"http": "80", "https": "443"}[via.Scheme]
	if port == "" {
		return nil, diag.New(diag.Network, "HTTPS_PROXY must be an http, https or socks5 URL, not %s", via.Scheme)
	}
	raw, err := g.dial(ctx, "tcp", net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), port)))
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = raw.Close() })
	conn := raw
	if via.Scheme == "https" {
		conn = tls.Client(raw, &tls.Config{ServerName: via.Hostname()})
	}
	err = askForTunnel(conn, via.User, t)
	if !stop() {
		err = ctx.Err()
	}
	if err != nil {
		_ = raw.Close()
		return nil, err
	}
	return conn, nil
}

func askForTunnel(conn net.Conn, user *url.Userinfo, t target) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: t.String()}, Host: t.String(), Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	header := bufio.NewReader(io.LimitReader(byteByByte{conn}, maxHeader))
	response, err := http.ReadResponse(header, request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return err
	}
	if response.StatusCode/100 != 2 {
		return diag.New(diag.Network, "the upstream proxy answered %s for %s", response.Status, t)
	}
	return nil
}

// byteByByte keeps a buffered reader from taking the tunnel's first bytes along with the header.
type byteByByte struct{ io.Reader }

func (r byteByByte) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), 1)]) }

// A dialer is a dial function in the form that package proxy wants.
type dialer func(ctx context.Context, network, address string) (net.Conn, error)

func (d dialer) Dial(network, address string) (net.Conn, error) {
	return d(context.Background(), network, address)
}

func (d dialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	return d(ctx, network, address)
}
