package httpfront

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
)

const token = "a-token-for-tests"

func echo(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }

// start serves until stop is called or the test ends.
func start(t *testing.T, config Config, handler http.HandlerFunc) (f *Front, stop func()) {
	t.Helper()
	config.Env = append(config.Env, tokenVariable+"="+token)
	f, err := Listen(config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- f.Serve(ctx, handler) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return f, stop
}

type headers map[string]string

type answer struct {
	status int
	header http.Header
	body   string
}

// send makes a request that bears the token, unless the headers say otherwise.
func send(t *testing.T, f *Front, method, path string, body io.Reader, with headers) answer {
	t.Helper()
	request, err := http.NewRequest(method, f.URL()+path, body)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	for name, text := range with {
		request.Header.Set(name, text)
	}
	request.Host, request.Close = with["Host"], true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, string(text)}
}

func TestWhoIsAdmitted(t *testing.T) {
	f, _ := start(t, Config{Origins: []string{"https://App.example/"}}, echo)
	for _, c := range []struct {
		method, path string
		with         headers
		status       int
	}{
		{"POST", "/", nil, 200},
		{"POST", "/", headers{"Authorization": "bearer " + token}, 200},
		{"POST", "/", headers{"Authorization": ""}, 401},
		{"POST", "/", headers{"Authorization": "Bearer "}, 401},
		{"POST", "/", headers{"Authorization": "Bearer " + token[1:]}, 401},
		{"POST", "/", headers{"Authorization": "Basic " + token}, 401},
		{"GET", "/?token=" + token, headers{"Authorization": ""}, 401},
		{"GET", "/health", headers{"Authorization": ""}, 200},
		{"POST", "/health", headers{"Authorization": ""}, 401},
		{"GET", "/health/../x", headers{"Authorization": ""}, 401},
		{"POST", "/", headers{"Origin": "https://app.example"}, 200},
		{"POST", "/", headers{"Origin": "http://localhost:5173"}, 200},
		{"POST", "/", headers{"Origin": "http://app.example"}, 403},
		{"POST", "/", headers{"Origin": "http://localhost.example"}, 403},
		{"POST", "/", headers{"Origin": "null"}, 403},
		{"GET", "/health", headers{"Origin": "https://other.example"}, 403},
		{"OPTIONS", "/", headers{"Origin": "https://app.example", "Authorization": ""}, 204},
		{"OPTIONS", "/", headers{"Origin": "http://localhost:5173", "Authorization": ""}, 401},
		{"POST", "/", headers{"Host": "localhost:1"}, 200},
		{"POST", "/", headers{"Host": "[::1]:1"}, 200},
		{"POST", "/", headers{"Host": "127.0.0.1.example"}, 403},
	} {
		got := send(t, f, c.method, c.path, nil, c.with)
		if got.status != c.status {
			t.Errorf("%s %s %v: status %d, want %d", c.method, c.path, c.with, got.status, c.status)
		}
		var refusal struct{ Error struct{ Code, Hint string } }
		if c.status >= 400 && (json.Unmarshal([]byte(got.body), &refusal) != nil || refusal.Error.Code != "E_POLICY_DENY" || refusal.Error.Hint == "") {
			t.Errorf("%s %s %v: the refusal is %q", c.method, c.path, c.with, got.body)
		}
		if shared := got.header.Get("Access-Control-Allow-Origin") != ""; shared != (c.with["Origin"] == "https://app.example") {
			t.Errorf("%s %s %v: shared with the page: %v", c.method, c.path, c.with, shared)
		}
	}
}

func TestOpenServerStillNeedsTheToken(t *testing.T) {
	f, _ := start(t, Config{Origins: []string{AnyOrigin}, Env: []string{remoteVariable + "=true"}}, echo)
	with := headers{"Origin": "https://any.example", "Host": "proxy.example"}
	if got := send(t, f, "POST", "/", strings.NewReader("hi"), with); got.body != "hi" {
		t.Errorf("with the token: %v", got)
	}
	with["Authorization"] = ""
	if got := send(t, f, "POST", "/", nil, with); got.status != http.StatusUnauthorized {
		t.Errorf("without it: %v", got)
	}
}

func TestOnlyLoopbackIsBoundUnlessAllowed(t *testing.T) {
	for host, want := range map[string]string{"": "127.0.0.1:80", "LocalHost": "127.0.0.1:80", "127.0.0.2": "127.0.0.2:80", "[::1]": "[::1]:80"} {
		if got, err := bindAddress(host, 80, false); err != nil || got.String() != want {
			t.Errorf("%q gives %v, %v; want %s", host, got, err, want)
		}
	}
	for _, host := range []string{"0.0.0.0", "::", "192.0.2.1", "::ffff:192.0.2.1"} {
		if _, err := bindAddress(host, 80, false); !diag.Is(err, diag.PolicyDeny) {
			t.Errorf("%s gives %v", host, err)
		}
		if _, err := bindAddress(host, 80, true); err != nil {
			t.Errorf("%s, when allowed, gives %v", host, err)
		}
	}
	for _, host := range []string{"0", "localhost.example", "127.0.0.1:80"} {
		if _, err := bindAddress(host, 80, true); !diag.Is(err, diag.BadArg) {
			t.Errorf("%s gives %v", host, err)
		}
	}
}

func TestBadConfiguration(t *testing.T) {
	for _, config := range []Config{
		{Port: 65536}, {Token: "two words"}, {Env: []string{tokenVariable + "=saved-on-windows\r"}},
		{Origins: []string{"app.example"}}, {Origins: []string{"https://app.example/page"}},
	} {
		if _, err := Listen(config); !diag.Is(err, diag.BadArg) {
			t.Errorf("%+v gives %v", config, err)
		}
	}
}

func TestTokenIsMintedOrHidden(t *testing.T) {
	given, _ := start(t, Config{Env: []string{"A=1"}}, echo)
	if given.Minted || !slices.Equal(given.Env, []string{"A=1"}) {
		t.Errorf("minted: %v; scripts see %v", given.Minted, given.Env)
	}
	minted, err := Listen(Config{Env: []string{tokenVariable + "="}})
	if err != nil {
		t.Fatal(err)
	}
	defer minted.Close()
	if !minted.Minted || len(minted.Token) < 26 {
		t.Errorf("minted: %v, as %q", minted.Minted, minted.Token)
	}
}

func TestRequestSize(t *testing.T) {
	t.Parallel()
	f, _ := start(t, Config{}, echo)
	body := strings.Repeat("x", MaxBody)
	if got := send(t, f, "POST", "/", strings.NewReader(body), nil); got.body != body {
		t.Errorf("at the limit: status %d", got.status)
	}
	ofUnknownLength := io.MultiReader(strings.NewReader(body + "x"))
	if got := send(t, f, "POST", "/", ofUnknownLength, nil); got.status != http.StatusRequestEntityTooLarge {
		t.Errorf("over it: status %d", got.status)
	}
	for name, rest := range map[string]string{
		"announced":        "Content-Length: 9000000000\r\n\r\n",
		"asked for":        "Content-Length: 9000000000\r\nExpect: 100-continue\r\n\r\n",
		"sent before read": "Content-Length: 9000000000\r\n\r\n" + body + body,
	} {
		conn := begin(t, f, rest)
		if got := statusOn(t, conn); got != http.StatusRequestEntityTooLarge {
			t.Errorf("%s: status %d", name, got)
		}
		_ = conn.Close()
	}
}

// begin sends the start of a request, and then rest.
func begin(t *testing.T, f *Front, rest string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", f.listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	if _, err := io.WriteString(conn, "POST / HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "+token+"\r\n"+rest); err != nil {
		t.Fatal(err)
	}
	return conn
}

func statusOn(t *testing.T, conn net.Conn) int {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestSlowClientsAreDropped(t *testing.T) {
	t.Parallel()
	dropped := make(chan struct{})
	f, _ := start(t, Config{patience: 200 * time.Millisecond}, func(w http.ResponseWriter, _ *http.Request) {
		defer close(dropped)
		for piece := make([]byte, 1<<20); ; {
			if _, err := w.Write(piece); err != nil {
				return
			}
		}
	})
	halfHeader, halfBody := begin(t, f, ""), begin(t, f, "Content-Length: 10\r\n\r\nhalf")
	begin(t, f, "\r\n") // and never reads
	if got := statusOn(t, halfBody); got != http.StatusRequestTimeout {
		t.Errorf("half a body: status %d", got)
	}
	if _, err := io.ReadAll(halfHeader); err != nil {
		t.Errorf("half a header: %v", err)
	}
	<-dropped
}

func TestRequestInProgressIsAnsweredAtShutdown(t *testing.T) {
	stops := make(chan func(), 1)
	f, stop := start(t, Config{}, func(w http.ResponseWriter, r *http.Request) {
		(<-stops)()
		<-r.Context().Done()
		_, _ = io.WriteString(w, "cancelled")
	})
	stops <- stop
	if got := send(t, f, "GET", "/", nil, nil); got.body != "cancelled" {
		t.Errorf("got %v", got)
	}
}
