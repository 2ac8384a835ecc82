package conformance

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
)

// serverURL starts the loopback server that cases find in TEST_URL. It lasts as long as the tests.
var serverURL = sync.OnceValue(func() string {
	routes := http.NewServeMux()
	routes.HandleFunc("/echo", echo)
	routes.HandleFunc("/status/{n}", func(w http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.PathValue("n"))
		w.WriteHeader(status)
	})
	routes.HandleFunc("/redirect/{n}", func(w http.ResponseWriter, r *http.Request) {
		next := "/echo"
		if n, _ := strconv.Atoi(r.PathValue("n")); n > 1 {
			next = "/redirect/" + strconv.Itoa(n-1)
		}
		http.Redirect(w, r, next, http.StatusFound)
	})
	routes.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	return httptest.NewServer(routes).URL
})

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	query, headers := map[string]string{}, map[string]string{}
	for name, values := range r.URL.Query() {
		query[name] = strings.Join(values, ", ")
	}
	for name, values := range r.Header {
		headers[strings.ToLower(name)] = strings.Join(values, ", ")
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]any{
		"method": r.Method, "path": r.URL.Path, "query": query, "headers": headers, "body": string(body),
	})
}
