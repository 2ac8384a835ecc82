package httpfront

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/render"
)

// MaxBody is the size in bytes of the largest request.
const MaxBody = 4 << 20

// lingerTime is how long the rest of a refused request is read and dropped.
const lingerTime = time.Second

// HealthPath is the one route that needs no token.
const HealthPath = "/health"

func (f *Front) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		origin := r.Header.Get("Origin")
		shared := origin != "" && (slices.Contains(f.origins, AnyOrigin) || slices.Contains(f.origins, origin))
		if shared {
			w.Header().Set("Access-Control-Allow-Origin", origin)
			w.Header().Set("Access-Control-Expose-Headers", "*")
		}
		switch {
		case !f.anyHost && !isLoopback(&url.URL{Host: r.Host}): // a page whose name has been pointed at this machine
			refuse(w, r, http.StatusForbidden, diag.New(diag.PolicyDeny, "this server is not known as %q", r.Host).
				WithHint("call it as localhost, or start it with %s=true", remoteVariable))
		case origin != "" && !shared && !isLocalOrigin(origin):
			refuse(w, r, http.StatusForbidden, diag.New(diag.PolicyDeny, "pages from %q may not call this server", origin).
				WithHint("start it with --cors=ORIGIN"))
		case shared && r.Method == http.MethodOptions: // a browser asks first, and without the token
			w.Header().Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
			w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
			w.WriteHeader(http.StatusNoContent)
		case r.URL.Path == HealthPath && (r.Method == http.MethodGet || r.Method == http.MethodHead):
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"status":"ok"}`+"\n") // the client has gone
		case !f.bearsToken(r):
			w.Header().Set("WWW-Authenticate", `Bearer realm="ish"`)
			refuse(w, r, http.StatusUnauthorized, diag.New(diag.PolicyDeny, "the request lacks this server's token").
				WithHint("add the header Authorization: Bearer TOKEN"))
		default:
			if body, ok := readBody(w, r); ok {
				whole := *r
				whole.Body = io.NopCloser(bytes.NewReader(body))
				next.ServeHTTP(w, &whole)
			}
		}
	})
}

func (f *Front) bearsToken(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare([]byte(strings.TrimSpace(token)), []byte(f.Token)) == 1
}

func isLocalOrigin(origin string) bool {
	u, err := url.Parse(origin)
	return err == nil && isLoopback(u)
}

func isLoopback(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return err == nil && ip.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost")
}

// readBody takes the whole body, so that both servers refuse a bad one alike.
func readBody(w http.ResponseWriter, r *http.Request) (body []byte, ok bool) {
	var err error = &http.MaxBytesError{Limit: MaxBody}
	if r.ContentLength <= MaxBody {
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
	}
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		refuse(w, r, http.StatusRequestEntityTooLarge, diag.New(diag.BudgetExceeded, "the request is over %d MiB", MaxBody>>20).
			WithHint("put large data in a file, and send its path"))
	case err != nil:
		refuse(w, r, http.StatusRequestTimeout, diag.New(diag.Network, "the request did not arrive whole: %w", err).WithHint("send it again"))
	}
	return body, err == nil
}

// refuse answers with the error as agent mode writes it.
func refuse(w http.ResponseWriter, r *http.Request, status int, failure *diag.Error) {
	var line bytes.Buffer
	(&render.Printer{Stderr: &line, JSON: true}).Error(failure)
	w.Header().Set("Connection", "close") // or the rest of the body would be waited for
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(line.Len()))
	w.WriteHeader(status)
	_, _ = line.WriteTo(w) // the client has gone

	// Many clients read nothing until they have sent all, and would see only a broken connection.
	reply := http.NewResponseController(w)
	if errors.Join(reply.EnableFullDuplex(), reply.Flush(), reply.SetReadDeadline(time.Now().Add(lingerTime))) == nil {
		_, _ = io.Copy(io.Discard, r.Body)
	}
}
