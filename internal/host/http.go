package host

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

const (
	maxRedirects   = 5
	connectTimeout = 30 * time.Second
	idleTimeout    = 90 * time.Second
)

// HTTP sends a request and follows up to five redirects. Any status is a
// response, not an error; the caller closes its body. The request's own context
// can set a time-out, which is E_NETWORK.
func (h *Handle) HTTP(request *http.Request) (*http.Response, error) {
	return h.send(request, limitRedirects)
}

// HTTPFollowing is [Handle.HTTP] with another limit on redirects. One that is past the limit is the response.
func (h *Handle) HTTPFollowing(request *http.Request, redirects int) (*http.Response, error) {
	return h.send(request, func(_ *http.Request, earlier []*http.Request) error {
		if len(earlier) > redirects {
			return http.ErrUseLastResponse
		}
		return nil
	})
}

func (h *Handle) send(request *http.Request, checkRedirect func(*http.Request, []*http.Request) error) (*http.Response, error) {
	ctx, cancel := context.WithCancel(request.Context())
	unhook := context.AfterFunc(h.budget.Context(), cancel)
	release := func() {
		unhook()
		cancel()
	}
	client := http.Client{Transport: gatedTransport{h}, CheckRedirect: checkRedirect}
	a := action{op: "request", url: request.URL}
	response, err := client.Do(request.WithContext(ctx))
	if err != nil {
		release()
		return nil, h.explain(a, err)
	}
	a.op = "read the response from"
	response.Body = &responseBody{response.Body, h, a, release}
	return response, nil
}

func limitRedirects(_ *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return diag.New(diag.Network, "%s redirects more than %d times", earlier[0].URL.Redacted(), maxRedirects).Final()
	}
	return nil
}

// A gatedTransport takes each request through the gate, those that follow redirects too.
type gatedTransport struct{ handle *Handle }

func (t gatedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	host, u, sent := t.handle.host, request.URL, false
	a := action{effect: effect.Network, op: "request", url: u, needsMachine: host.transport == nil}
	response, err := obtain(t.handle, a, func() (*http.Response, error) {
		if u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
			return nil, diag.New(diag.BadArg, "%s is not an http or https URL", quote(u.Redacted())).
				WithHint("begin it with https:// and a host name")
		}
		sent = true
		if host.transport != nil {
			return host.transport.RoundTrip(request)
		}
		return host.network.open(host.proxy).RoundTrip(request)
	})
	if !sent && request.Body != nil {
		discard(request.Body)
	}
	return response, err
}

func (h *Host) proxy(request *http.Request) (*url.URL, error) {
	config := httpproxy.Config{
		HTTPProxy:  h.firstEnv("http_proxy", "HTTP_PROXY"),
		HTTPSProxy: h.firstEnv("https_proxy", "HTTPS_PROXY"),
		NoProxy:    h.firstEnv("no_proxy", "NO_PROXY"),
	}
	return config.ProxyFunc()(request.URL)
}

// A network holds a session's connections, from its first request on.
type network struct {
	mu        sync.Mutex
	transport *http.Transport
}

func (n *network) open(proxy func(*http.Request) (*url.URL, error)) *http.Transport {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.transport == nil {
		n.transport = &http.Transport{
			Proxy:               proxy,
			DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
			TLSHandshakeTimeout: connectTimeout,
			IdleConnTimeout:     idleTimeout,
			ForceAttemptHTTP2:   true,
		}
	}
	return n.transport
}

func (n *network) close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.transport != nil {
		n.transport.CloseIdleConnections()
	}
}

type responseBody struct {
	body    io.ReadCloser
	handle  *Handle
	action  action
	release func()
}

func (b *responseBody) Read(p []byte) (int, error) {
	if err := b.handle.budget.Err(); err != nil {
		return 0, err
	}
	n, err := b.body.Read(p)
	return n, b.handle.explainRead(b.action, err)
}

func (b *responseBody) Close() error {
	defer b.release()
	return b.handle.explain(b.action, b.body.Close())
}
