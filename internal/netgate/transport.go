package netgate

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

const (
	poolTimeout       = 90 * time.Second
	maxResponseHeader = 1 << 20
)

// Transport returns a transport for ish's own requests, which also has
// CloseIdleConnections. It does no work until it is first used.
func (g *Gate) Transport() http.RoundTripper { return &transport{gate: g} }

// A transport keeps its two routes apart, so that the operator's proxy, which
// is often an internal address, can be reached as a proxy and in no other way.
type transport struct {
	gate        *Gate
	forChildren bool // pass bodies as they are, and keep no connection

	once            sync.Once
	upstream        func(*url.URL) (*url.URL, error)
	direct, relayed *http.Transport
}

func (tr *transport) prepare() {
	tr.upstream = tr.gate.upstreams()
	tr.direct = tr.newRoute(func(ctx context.Context, _, address string) (net.Conn, error) {
		t, err := parseTarget(address)
		if err != nil {
			return nil, err
		}
		return tr.gate.connect(ctx, t)
	})
	tr.relayed = tr.newRoute(tr.gate.dial)
	tr.relayed.Proxy = func(request *http.Request) (*url.URL, error) {
		return request.Context().Value(upstreamKey{}).(*url.URL), nil
	}
}

type upstreamKey struct{}

func (tr *transport) newRoute(dial func(context.Context, string, string) (net.Conn, error)) *http.Transport {
	return &http.Transport{
		DialContext:            dial,
		TLSHandshakeTimeout:    connectTimeout,
		IdleConnTimeout:        poolTimeout,
		MaxResponseHeaderBytes: maxResponseHeader,
		ForceAttemptHTTP2:      true,
		DisableCompression:     tr.forChildren,
		DisableKeepAlives:      tr.forChildren,
	}
}

func (tr *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	t, err := targetOfURL(request.URL)
	var via *url.URL
	if err == nil {
		via, err = tr.route(request.Context(), request.URL.Scheme, t)
	}
	if err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	if via == nil {
		return tr.direct.RoundTrip(request)
	}
	relayed := request.Clone(context.WithValue(request.Context(), upstreamKey{}, via))
	relayed.URL.Host = t.String()
	if request.URL.Port() == "" {
		relayed.URL.Host = relayed.URL.Host[:strings.LastIndexByte(relayed.URL.Host, ':')]
	}
	if request.URL.Scheme == "http" {
		relayed.Host = "" // net/http would send the proxy to the Host header's host, which nobody checked
	}
	response, err := tr.relayed.RoundTrip(relayed)
	if err == nil {
		response.Request = request
	}
	return response, err
}

// route gives the operator's proxy for a target, having checked what can be
// checked from here, or nil if the connection is direct and yet to be checked.
func (tr *transport) route(ctx context.Context, scheme string, t target) (*url.URL, error) {
	tr.once.Do(tr.prepare)
	via, err := tr.upstream(&url.URL{Scheme: scheme, Host: t.String()})
	if via == nil || err != nil {
		return nil, err
	}
	return via, tr.gate.checkRelayed(ctx, t)
}

// tunnel opens a stream of bytes to a target by the route that HTTPS takes.
func (tr *transport) tunnel(ctx context.Context, t target) (net.Conn, error) {
	via, err := tr.route(ctx, "https", t)
	switch {
	case err != nil:
		return nil, err
	case via == nil:
		return tr.gate.connect(ctx, t)
	}
	return tr.gate.connectVia(ctx, via, t)
}

func (tr *transport) CloseIdleConnections() {
	tr.once.Do(tr.prepare)
	tr.direct.CloseIdleConnections()
	tr.relayed.CloseIdleConnections()
}
