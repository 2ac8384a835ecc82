//go:build unix

package host

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
)

func get(h *Handle, url string) (string, error) { return getWithin(context.Background(), h, url) }

func getWithin(ctx context.Context, h *Handle, url string) (string, error) {
	response, err := h.HTTP(must(http.NewRequestWithContext(ctx, http.MethodGet, url, nil)))
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s", response.StatusCode, body), err
}

func TestHTTP(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/hop/0", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "tea", http.StatusTeapot) })
	mux.HandleFunc("/hop/{n}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, strconv.Itoa(must(strconv.Atoi(r.PathValue("n")))-1), http.StatusFound)
	})
	x := onReal(t)
	x.plant("f")
	mux.Handle("/file", http.RedirectHandler("file://"+x.dir+"/f", http.StatusFound))
	mux.HandleFunc("/silent", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/endless", func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	fetch := func(path string) error { return second(get(x.Handle, server.URL+path)) }

	x.equal(must(get(x.Handle, server.URL+"/hop/5")), "418 tea\n")
	x.fails(fetch("/hop/6"), diag.Network, "redirects more than 5 times")
	x.fails(fetch("/file"), diag.BadArg, "not an http or https URL")
	x.interrupts(func() error { return fetch("/silent") })
	x.interrupts(func() error { return fetch("/endless") })

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	x.fails(second(getWithin(ctx, x.Handle, server.URL+"/silent")), diag.Network, "took too long")
}

func TestDroppedConnection(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	x, address := onReal(t), server.Listener.Addr().String()
	x.fails(second(get(x.Handle, "http://me:secret@"+address)), diag.Network, "cannot request http://me:xxxxx@"+address)
}

func TestProxyComesFromTheSession(t *testing.T) {
	x := newFixture(t, Config{Env: []string{"HTTPS_PROXY=http://proxy.test:8080", "no_proxy=direct.test"}}, Limits{})
	proxyFor := func(url string) string {
		return fmt.Sprint(must(x.host.proxy(httptest.NewRequestWithContext(t.Context(), http.MethodGet, url, nil))))
	}
	x.equal(proxyFor("https://site.test/"), "http://proxy.test:8080")
	x.equal(proxyFor("https://direct.test/"), "<nil>")
	x.equal(proxyFor("http://site.test/"), "<nil>")
}
