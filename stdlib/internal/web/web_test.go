package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// These tests need servers that behave as the conformance runner's does not.

// call runs a builtin against a server of its own, whose URL is the first argument.
func call(t *testing.T, name string, serve http.HandlerFunc, more ...value.Value) (value.Value, error) {
	t.Helper()
	server := httptest.NewServer(serve)
	defer server.Close()
	machine, err := host.New(host.Config{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer machine.Close()
	budget := host.NewBudget(t.Context(), host.Limits{Memory: 32 << 20})
	defer budget.Close()
	decl := builtin.NewLibrary(Family).Lookup(name)
	args := make([]value.Value, len(decl.Parsed().Params))
	copy(args, append([]value.Value{value.String(server.URL)}, more...))
	return decl.Run(&builtin.Context{Host: machine.Handle(budget, decl.Effects), Budget: budget}, args)
}

func record(key string, v value.Value) value.Value { return value.NewShape(key).New(v) }

func answer(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func wantError(t *testing.T, err error, code diag.Code, text string) {
	t.Helper()
	if !diag.Is(err, code) || !strings.Contains(err.Error()+diag.From(err).Hint, text) {
		t.Errorf("got %v, want %s with %q", err, code, text)
	}
}

func TestHeadersBothWays(t *testing.T) {
	seen := make(chan *http.Request, 1)
	given := value.NewShape("user-agent", "X-Tag", "X-Absent", "host").
		New(value.String("mine"), value.ArrayOf(value.Int(1), value.String("b")), value.Null(), value.String("site.test"))
	response, err := call(t, "http.post", func(w http.ResponseWriter, r *http.Request) {
		seen <- r
		w.Header()["Date"] = nil
		w.Header()["Vary"], w.Header()["Set-Cookie"] = []string{"a", "b"}, []string{"a=1", "b=2"}
	}, value.ArrayOf(), record("headers", given))
	if err != nil {
		t.Fatal(err)
	}
	request := <-seen
	want := http.Header{
		"User-Agent": {"mine"}, "X-Tag": {"1", "b"}, "Content-Type": {jsonType}, "Content-Length": {"2"}, "Accept-Encoding": {"gzip"},
	}
	if diff := cmp.Diff(want, request.Header); diff != "" || request.Host != "site.test" {
		t.Errorf("the server saw the host %q, and headers that differ:\n%s", request.Host, diff)
	}
	wantHeaders := value.NewShape("content-length", "set-cookie", "vary").
		New(value.String("0"), value.String("a=1\nb=2"), value.String("a, b"))
	if headers := builtin.Option(response, "headers"); !value.Equal(headers, wantHeaders) {
		t.Errorf("got the headers %v", headers)
	}
}

func TestEndlessBodyExhaustsTheBudget(t *testing.T) {
	_, err := call(t, "http.get", func(w http.ResponseWriter, _ *http.Request) {
		for block := make([]byte, 1<<16); ; {
			if _, err := w.Write(block); err != nil {
				return
			}
		}
	})
	wantError(t, err, diag.BudgetExceeded, "memory")
}

func TestBodyThatStallsTimesOut(t *testing.T) {
	_, err := call(t, "http.json_get", func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}, record("timeout", value.Float(0.05)))
	wantError(t, err, diag.Network, "within 50ms")
}

func TestDroppedConnection(t *testing.T) {
	_, err := call(t, "http.get", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	wantError(t, err, diag.Network, "stopped early")
}

func TestJSONAnswers(t *testing.T) {
	if got, err := call(t, "http.json_get", answer("\uFEFF[1]\r\n")); err != nil || got.String() != "[1]" {
		t.Errorf("after a byte order mark: got %v, %v", got, err)
	}
	_, err := call(t, "http.json_get", answer("<html>Sign in"))
	wantError(t, err, diag.BadValue, "<html>Sign in")
}

func TestDownloadKeepsTheServersBytes(t *testing.T) {
	var archive bytes.Buffer
	if err := gzip.NewWriter(&archive).Close(); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "a.gz")
	_, err := call(t, "http.download", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		answer(archive.String())(w, r)
	}, value.String(path))
	if err != nil {
		t.Fatal(err)
	}
	_, err = call(t, "http.download", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "100")
		answer("cut short")(w, r)
	}, value.String(path))
	wantError(t, err, diag.Network, "stopped early")
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, archive.Bytes()) {
		t.Errorf("the file holds %q, %v", got, err)
	}
}
