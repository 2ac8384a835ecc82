package netgate

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	maxHeader     = 64 << 10
	maxClients    = 512
	headerTimeout = 30 * time.Second
	idleTimeout   = 10 * time.Minute // a server may think for long before it answers
)

// A Proxy is the way out for confined children. It serves CONNECT and plain
// HTTP to those who hold a credential from Admit. It sees only the host and
// port of a tunnel, not what goes through it.
type Proxy struct {
	port      int
	transport *transport
	server    *http.Server
	ctx       context.Context
	cancel    context.CancelFunc
	stopped   chan struct{}
	grants    sync.Map // by the password's hash, so that a lookup's time tells nothing
}

// A grant is what one child may do, until its context ends.
type grant struct {
	ctx   context.Context
	allow func(host string, port int) error
}

// StartProxy starts a proxy on a free port of 127.0.0.1.
func (g *Gate) StartProxy() (*Proxy, error) { return g.startProxy(idleTimeout) }

func (g *Gate) startProxy(idleLimit time.Duration) (*Proxy, error) {
	socket, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, diag.New(diag.Network, "cannot start the proxy for child processes: %w", err)
	}
	p := &Proxy{
		port:      socket.Addr().(*net.TCPAddr).Port,
		transport: &transport{gate: g, forChildren: true},
		stopped:   make(chan struct{}),
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.server = &http.Server{
		Handler:                      http.HandlerFunc(p.serve),
		MaxHeaderBytes:               maxHeader,
		ReadHeaderTimeout:            headerTimeout,
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     log.New(io.Discard, "", 0), // stderr is the script's
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, clientKey{}, conn)
		},
	}
	p.server.SetKeepAlivesEnabled(false) // so no connection outlives its credential
	go func() {
		defer close(p.stopped)
		_ = p.server.Serve(&listener{socket, p.ctx, idleLimit, make(chan struct{}, maxClients)})
	}()
	return p, nil
}

// Port gives the port that the proxy listens on.
func (p *Proxy) Port() int { return p.port }

// Admit makes a credential for one child, as NAME=value entries for its
// environment. Each of the child's requests is first put to allow, with the
// host spelt as for Gate.Listed; allow may be called from several goroutines.
// Calling revoke voids the credential and cuts its connections.
func (p *Proxy) Admit(allow func(host string, port int) error) (env []string, revoke func()) {
	password := rand.Text()
	key := sha256.Sum256([]byte(password))
	ctx, cancel := context.WithCancel(p.ctx)
	p.grants.Store(key, grant{ctx, allow})

	address := fmt.Sprintf("http://ish:%s@127.0.0.1:%d", password, p.port)
	for _, name := range []string{
		"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy",
		"npm_config_proxy", "npm_config_https_proxy", // these outrank an .npmrc
	} {
		env = append(env, name+"="+address)
	}
	for _, name := range []string{"NO_PROXY", "no_proxy", "npm_config_noproxy"} {
		env = append(env, name+"=localhost,127.0.0.1,::1")
	}
	env = append(env, "NODE_USE_ENV_PROXY=1", "GIT_HTTP_PROXY_AUTHMETHOD=basic")
	return env, func() {
		p.grants.Delete(key)
		cancel()
	}
}

// Close stops the proxy and cuts every connection.
func (p *Proxy) Close() {
	p.cancel()
	_ = p.server.Close()
	<-p.stopped
	p.transport.CloseIdleConnections()
}

func (p *Proxy) grantFor(r *http.Request) (grant, bool) {
	carrier := http.Request{Header: http.Header{"Authorization": r.Header["Proxy-Authorization"]}}
	_, password, _ := carrier.BasicAuth()
	found, _ := p.grants.Load(sha256.Sum256([]byte(password)))
	g, ok := found.(grant)
	return g, ok
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	g, ok := p.grantFor(r)
	if !ok {
		w.Header().Set("Proxy-Authenticate", `Basic realm="ish"`)
		http.Error(w, "ish: this proxy needs the credential in HTTP_PROXY", http.StatusProxyAuthRequired)
		return
	}
	c := r.Context().Value(clientKey{}).(*client)
	defer context.AfterFunc(g.ctx, c.cancel)()

	t, err := targetOfRequest(r)
	if err != nil {
		answerError(w, http.StatusBadRequest, err)
		return
	}
	if err := g.allow(t.host, t.port); err != nil {
		answerError(w, http.StatusForbidden, err)
		return
	}
	switch {
	case g.ctx.Err() != nil: // revoked while allow was deciding
		panic(http.ErrAbortHandler)
	case r.Method == http.MethodConnect:
		p.tunnel(w, c, t)
	default:
		p.forward(w, r, c)
	}
}

func targetOfRequest(r *http.Request) (target, error) {
	switch {
	case r.Method == http.MethodConnect:
		return parseTarget(r.URL.Host)
	case r.URL.Scheme == "http" || r.URL.Scheme == "https":
		return targetOfURL(r.URL)
	}
	return target{}, errors.New("this proxy takes only CONNECT and whole http or https URLs")
}

func (p *Proxy) forward(w http.ResponseWriter, r *http.Request, c *client) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(c.ctx, cancel)()
	relay := httputil.ReverseProxy{ // it strips the hop-by-hop headers, the credential among them
		Rewrite:       func(pr *httputil.ProxyRequest) { pr.Out.URL.RawQuery = pr.In.URL.RawQuery },
		Transport:     p.transport,
		FlushInterval: -1,
		ErrorLog:      p.server.ErrorLog,
		ErrorHandler:  func(w http.ResponseWriter, _ *http.Request, err error) { answerUnreached(w, err) },
	}
	relay.ServeHTTP(w, r.WithContext(ctx))
}

func (p *Proxy) tunnel(w http.ResponseWriter, c *client, t target) {
	remote, err := p.transport.tunnel(c.ctx, t)
	if err != nil {
		answerUnreached(w, err)
		return
	}
	context.AfterFunc(c.ctx, func() { _ = remote.Close() })
	defer c.cancel()
	_, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	if _, err := io.WriteString(c, "HTTP/1.1 200 Connection established\r\n\r\n"); err != nil {
		return
	}
	pour := func(to net.Conn, from io.Reader) {
		if _, err := io.Copy(to, from); err != nil || closeWrite(to) != nil {
			c.cancel()
		}
	}
	var sending sync.WaitGroup
	early := io.LimitReader(buffered, int64(buffered.Reader.Buffered()))
	sending.Go(func() { pour(remote, io.MultiReader(early, c)) })
	pour(c, remote)
	sending.Wait()
}

func answerUnreached(w http.ResponseWriter, err error) {
	status := http.StatusBadGateway
	if diag.Is(err, diag.PolicyDeny) {
		status = http.StatusForbidden
	}
	answerError(w, status, err)
}

func answerError(w http.ResponseWriter, status int, err error) {
	text := "ish: " + err.Error()
	if hint := diag.From(err).Hint; hint != "" {
		text += "\nhint: " + hint
	}
	http.Error(w, text, status)
}
