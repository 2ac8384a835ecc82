package netgate

import (
	"bufio"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// A child is the holder of one credential.
type child struct {
	*testing.T
	proxy  *Proxy
	env    []string
	revoke func()
}

func newChild(t *testing.T, w *world, idleLimit time.Duration) child {
	p, err := w.startProxy(idleLimit)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return admit(t, p)
}

func admit(t *testing.T, p *Proxy) child {
	env, revoke := p.Admit(func(host string, _ int) error {
		if host == "denied.test" {
			return errors.New("the policy denies denied.test")
		}
		return nil
	})
	return child{t, p, env, revoke}
}

func (c child) credential() string {
	u, _ := url.Parse((&Gate{Env: c.env}).getenv("http_proxy"))
	return "Proxy-Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte(u.User.String())) + "\r\n"
}

func (c child) send(line, headers, rest string) *net.TCPConn {
	conn, err := net.DialTCP("tcp", nil, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: c.proxy.Port()})
	if err != nil {
		c.Fatal(err)
	}
	c.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(20 * time.Second))
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: other.test\r\n%s\r\n%s", line, headers, rest)
	return conn
}

func (c child) wantAnswer(conn net.Conn, parts ...string) string {
	c.Helper()
	answer, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.Error("the connection stayed open")
	}
	for _, part := range parts {
		if !strings.Contains(string(answer), part) {
			c.Errorf("no %q in %q", part, answer)
		}
	}
	return string(answer)
}

const innerRequest = "GET / HTTP/1.1\r\nHost: site.test\r\nConnection: close\r\n\r\n"

func TestProxyRefusals(t *testing.T) {
	w := newWorld(t, hello)
	c := newChild(t, w, idleTimeout)
	revoked := admit(t, c.proxy)
	revoked.revoke()
	for _, form := range []string{"GET http://%s/", "CONNECT %s:443"} {
		ask := func(host, headers string, parts ...string) {
			c.wantAnswer(c.send(fmt.Sprintf(form, host), headers, ""), parts...)
		}
		ask("site.test", "", " 407 ", "Proxy-Authenticate: Basic")
		ask("site.test", "Proxy-Authorization: Basic aXNoOng=\r\n", " 407 ")
		ask("site.test", revoked.credential(), " 407 ")
		ask("Denied.test.", c.credential(), " 403 ", "the policy denies denied.test")
		ask("mixed.test", c.credential(), " 403 ", "IRONSHELL_NET_ALLOW")
		ask("0x7f.1", c.credential(), " 403 ", "loopback")
		ask("unknown.test", c.credential(), " 502 ", "no such host")
		ask("site.test", c.credential()+"X: "+strings.Repeat("x", maxHeader+8<<10)+"\r\n", " 431 ")
	}
	for _, line := range []string{"GET /", "GET ftp://site.test/", "CONNECT site.test"} {
		c.wantAnswer(c.send(line, c.credential(), ""), " 400 ")
	}
	w.wantDialled(t)
}

func TestProxyStripsHopByHopHeaders(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Keep-Alive", "timeout=5")
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintln(w, r.Host, r.RequestURI, r.Header, string(body))
	})
	c := newChild(t, w, idleTimeout)
	headers := c.credential() + "Connection: X-Hop\r\nX-Hop: 1\r\nProxy-Connection: keep-alive\r\nX-Kept: 1\r\nContent-Length: 4\r\n"
	answer := c.wantAnswer(c.send("POST http://site.test/a%2Fb?x=1;y", headers, "body"),
		"site.test /a%2Fb?x=1;y map[Connection:[close] Content-Length:[4] X-Kept:[1]] body")
	if strings.Contains(answer, "Keep-Alive") {
		t.Error(answer)
	}
}

func TestTunnelKeepsEarlyBytesAndHalfClose(t *testing.T) {
	w := newWorld(t, hello)
	c := newChild(t, w, idleTimeout)
	conn := c.send("CONNECT fickle.test:443", c.credential(), innerRequest)
	_ = conn.CloseWrite()
	c.wantAnswer(conn, "200 Connection established", "hello site.test")
	w.wantDialled(t, public+":443")
}

func TestTunnelThroughUpstreamProxy(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Host != "site.test:443" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		fmt.Fprint(conn, "HTTP/1.1 200 OK\r\n\r\ngreeting ", r.Header.Get("Proxy-Authorization"))
	})
	w.Env = []string{"https_proxy=http://a:b@10.9.9.9:3128"}
	c := newChild(t, w, idleTimeout)
	c.wantAnswer(c.send("CONNECT site.test:443", c.credential(), ""), "established\r\n\r\ngreeting Basic YTpi")
	c.wantAnswer(c.send("CONNECT unknown.test:443", c.credential(), ""), " 502 ", "upstream proxy answered 403")
	c.wantAnswer(c.send("CONNECT inside.test:443", c.credential(), ""), " 403 ")
	w.wantDialled(t, "10.9.9.9:3128", "10.9.9.9:3128")
}

func TestConnectionsAreCut(t *testing.T) {
	for how, cut := range map[string]func(child){
		"revoked": func(c child) { c.revoke() },
		"closed":  func(c child) { c.proxy.Close() },
		"idle":    func(child) {},
	} {
		for line, rest := range map[string]string{"GET http://site.test/": "", "CONNECT site.test:443": innerRequest} {
			t.Run(how+" "+line[:3], func(t *testing.T) {
				ended, limit := make(chan struct{}), idleTimeout
				if how == "idle" {
					limit = 500 * time.Millisecond
				}
				c := newChild(t, newWorld(t, func(w http.ResponseWriter, r *http.Request) {
					fmt.Fprint(w, "~")
					_ = http.NewResponseController(w).Flush()
					<-r.Context().Done()
					close(ended)
				}), limit)
				conn := c.send(line, c.credential(), rest)
				if _, err := bufio.NewReader(conn).ReadString('~'); err != nil {
					t.Fatal(err)
				}
				cut(c)
				c.wantAnswer(conn)
				<-ended
			})
		}
	}
}

// run runs a program with nothing but the child's credential.
func (c child) run(dir, program string, args ...string) string {
	c.Helper()
	if _, err := exec.LookPath(program); err != nil {
		c.Skip("needs " + program)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append([]string{"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}, c.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		c.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func TestCurl(t *testing.T) {
	w, dir := newWorld(t, hello), t.TempDir()
	c := newChild(t, w, idleTimeout)
	for url, want := range map[string]string{
		"http://site.test/":                        "hello site.test",
		"http://denied.test/":                      "the policy denies",
		"http://site.test/?to=http://inside.test/": "IRONSHELL_NET_ALLOW",
	} {
		if got := c.run(dir, "curl", "-sSL", url); !strings.Contains(got, want) {
			t.Errorf("%s gave %q", url, got)
		}
	}

	w = newWorld(t, hello)
	w.server = httptest.NewTLSServer(http.HandlerFunc(hello))
	defer w.server.Close()
	if got := newChild(t, w, idleTimeout).run(dir, "curl", "-sS", "--insecure", "https://site.test/"); got != "hello site.test" {
		t.Errorf("got %q", got)
	}
}

func TestGit(t *testing.T) {
	dir := t.TempDir()
	c := newChild(t, newWorld(t, http.FileServer(http.Dir(dir)).ServeHTTP), idleTimeout)
	c.run(dir, "git", "init", "origin")
	c.run(dir, "git", "-C", "origin", "-c", "user.name=a", "-c", "user.email=a@site.test", "commit", "--allow-empty", "-m", "Arrive")
	c.run(dir, "git", "-C", "origin", "update-server-info")
	c.run(dir, "git", "clone", "http://site.test/origin/.git", "copy")
	if got := c.run(dir, "git", "-C", "copy", "log", "--format=%s"); got != "Arrive\n" {
		t.Errorf("got %q", got)
	}
}
