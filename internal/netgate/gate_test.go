package netgate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ish-lang/ish/internal/diag"
)

// A world is a pretended network: whatever is dialled, the connection goes to one loopback server.
type world struct {
	*Gate
	server *httptest.Server

	mu      sync.Mutex
	answers map[string][]string // for each name, what successive lookups give
	dialled []string
}

const public = "203.0.113.7"

func newWorld(t *testing.T, handler http.HandlerFunc) *world {
	w := &world{server: httptest.NewServer(handler), answers: map[string][]string{
		"site.test":    {public},
		"inside.test":  {"10.0.0.5"},
		"mixed.test":   {public + " 192.168.1.1"},
		"mapped.test":  {"::ffff:127.0.0.1"},
		"fickle.test":  {public, "127.0.0.1"},
		"several.test": {"203.0.113.1 203.0.113.2 " + public},
	}}
	t.Cleanup(w.server.Close)
	w.Gate = &Gate{Resolver: w, Dial: w.dialServer}
	return w
}

func (w *world) LookupNetIP(_ context.Context, _, host string) (addrs []netip.Addr, _ error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	host = strings.TrimSuffix(host, ".")
	answers := w.answers[host]
	if answers == nil {
		return nil, &net.DNSError{Err: "no such host", Name: host}
	}
	if len(answers) > 1 {
		w.answers[host] = answers[1:]
	}
	for addr := range strings.FieldsSeq(answers[0]) {
		addrs = append(addrs, netip.MustParseAddr(addr))
	}
	return addrs, nil
}

func (w *world) dialServer(ctx context.Context, _, address string) (net.Conn, error) {
	w.mu.Lock()
	w.dialled = append(w.dialled, address)
	w.mu.Unlock()
	switch address {
	case "203.0.113.1:80":
		return nil, errors.New("refused")
	case "203.0.113.2:80":
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return net.Dial("tcp", w.server.Listener.Addr().String())
}

func (w *world) wantDialled(t *testing.T, want ...string) {
	t.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Equal(w.dialled, want) {
		t.Errorf("dialled %q, want %q", w.dialled, want)
	}
}

func hello(w http.ResponseWriter, r *http.Request) {
	if to := r.URL.Query().Get("to"); to != "" {
		http.Redirect(w, r, to, http.StatusFound)
		return
	}
	fmt.Fprint(w, "hello ", r.Host)
}

func get(via http.RoundTripper, url string) (string, error) {
	client := http.Client{Transport: via}
	defer client.CloseIdleConnections()
	response, err := client.Get(url)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s", response.StatusCode, body), err
}

func wantBody(t *testing.T, via http.RoundTripper, url, want string) {
	t.Helper()
	if got, err := get(via, url); err != nil || got != want {
		t.Errorf("%s gave %q, %v; want %q", url, got, err, want)
	}
}

func wantCode(t *testing.T, via http.RoundTripper, url string, code diag.Code) {
	t.Helper()
	if _, err := get(via, url); !diag.Is(err, code) {
		t.Errorf("%s gave %v, want %s", url, err, code)
	}
}

func TestInternalAddressesAreRefused(t *testing.T) {
	w := newWorld(t, hello)
	for host := range strings.FieldsSeq(`127.0.0.1 127.9.9.9. 10.1.2.3 172.31.0.1 192.168.0.1 169.254.169.254 168.63.129.16
		100.64.0.1 0.0.0.0 0 224.0.0.1 255.255.255.255 2130706433 0x7f.1 0X7F000001 0177.0.0.1 127.1 １２７。0。0。1
		[::1] [::] [fe80::1] [fe80::1%25eth0] [2001:db8::1%25eth0] [fd00::1] [ff02::1] [::ffff:127.0.0.1] [::127.0.0.1] [::ffff:0:a00:1]
		[64:ff9b::a9fe:a9fe] [64:ff9b:1::1] [2002:a00:1::] [2001:0:cb00:7107::80ff:fffe] [2001:0:a00:1::34ff:8ef8]
		inside.test INSIDE.test. mixed.test mapped.test`) {
		wantCode(t, w.Transport(), "http://"+host, diag.PolicyDeny)
		wantCode(t, w.Transport(), "https://"+host, diag.PolicyDeny)
	}
	for host := range strings.FieldsSeq("1.2.3.4.5 256.1.1.1 08.1.1.1 4294967296 a..test site.test:0 site.test:65536") {
		wantCode(t, w.Transport(), "http://"+host, diag.BadArg)
	}
	w.wantDialled(t)
}

func TestPublicAddressesPass(t *testing.T) {
	for host, want := range map[string]string{
		"site.test": public, "Site.Test.": public, "3405803783": public, "172.32.0.1": "172.32.0.1", "[::ffff:203.0.113.7]": public,
		"[2001:db8::1]": "[2001:db8::1]", "[64:ff9b::cb00:7107]": "[64:ff9b::cb00:7107]", "[2002:cb00:7107::]": "[2002:cb00:7107::]",
	} {
		w := newWorld(t, hello)
		wantBody(t, w.Transport(), "http://"+host, "200 hello "+host)
		w.wantDialled(t, want+":80")
	}
}

func TestRefusalSaysWhatToDo(t *testing.T) {
	_, err := get(newWorld(t, hello).Transport(), "https://inside.test")
	e := diag.From(err)
	want := "inside.test resolves to 10.0.0.5, an internal address (private) [{rule internal address: private} {target inside.test:443}]"
	if got := fmt.Sprint(e.Message, " ", e.Details); got != want || !strings.Contains(e.Hint, "IRONSHELL_NET_ALLOW") {
		t.Errorf("got %s; hint %s", got, e.Hint)
	}
}

func TestListedHostMayBeInternal(t *testing.T) {
	w := newWorld(t, hello)
	w.Listed = func(host string, port int) bool { return host == "inside.test" && port == 8080 }
	wantBody(t, w.Transport(), "http://Inside.test.:8080", "200 hello Inside.test.:8080")
	wantCode(t, w.Transport(), "http://inside.test:8081", diag.PolicyDeny)
	wantCode(t, w.Transport(), "http://10.0.0.5:8080", diag.PolicyDeny)
	w.wantDialled(t, "10.0.0.5:8080")
}

func TestRedirectToInternalAddress(t *testing.T) {
	w := newWorld(t, hello)
	wantCode(t, w.Transport(), "http://site.test/?to=http://169.254.169.254/", diag.PolicyDeny)
	wantCode(t, w.Transport(), "http://site.test/?to=http://inside.test/", diag.PolicyDeny)
	w.wantDialled(t, public+":80", public+":80")
}

func TestAnswerThatChanges(t *testing.T) {
	w := newWorld(t, hello)
	wantBody(t, w.Transport(), "http://fickle.test", "200 hello fickle.test")
	wantCode(t, w.Transport(), "http://fickle.test", diag.PolicyDeny)
	w.wantDialled(t, public+":80")
}

func TestDeadAddressesArePassedOver(t *testing.T) {
	wantBody(t, newWorld(t, hello).Transport(), "http://several.test", "200 hello several.test")
}

func TestUpstreamProxy(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.RequestURI) })
	w.Env = []string{"HTTP_PROXY=http://10.9.9.9:3128", "NO_PROXY=fickle.test"}
	t.Setenv("HTTP_PROXY", "http://later.test")
	wantBody(t, w.Transport(), "http://site.test/a", "200 http://site.test/a")
	wantBody(t, w.Transport(), "http://unknown.test/", "200 http://unknown.test/")
	wantBody(t, w.Transport(), "http://0313.0.113.7:81/", "200 http://203.0.113.7:81/")
	wantBody(t, w.Transport(), "http://fickle.test/direct", "200 /direct")
	for _, host := range []string{"10.9.9.9:3128", "inside.test", "0xa.1", "app.localhost"} {
		wantCode(t, w.Transport(), "http://"+host, diag.PolicyDeny)
	}
	w.wantDialled(t, "10.9.9.9:3128", "10.9.9.9:3128", "10.9.9.9:3128", public+":80")

	request, _ := http.NewRequest(http.MethodGet, "http://site.test/", nil)
	request.Host = "inside.test"
	response, err := w.Transport().RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if asked, _ := io.ReadAll(response.Body); string(asked) != "http://site.test/" {
		t.Errorf("a Host header sent the proxy to %s", asked)
	}
}
