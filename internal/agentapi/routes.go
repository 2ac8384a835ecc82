package agentapi

import (
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	base          = "/api/v1"
	sessionHeader = "Ish-Session"
	plainText     = "text/plain"
)

// A route is one row of the table from which both the router and the OpenAPI document derive.
type route struct {
	method, path string
	id, summary  string
	body         string   // the name of the request's schema, if it has a body
	query        []string // its optional parameters
	runsCode     bool
	answer       answer
	handle       http.HandlerFunc
}

// An answer is what a route gives when it succeeds.
type answer uint8

const (
	aReply answer = iota
	anEventStream
	aDocument
)

// A reader finds the action that a request stands for.
type reader func(r *http.Request, body []byte) (action, error)

func (s *Server) routes() []route {
	named := func(name string) reader {
		return func(_ *http.Request, body []byte) (action, error) { return readAction(body, name) }
	}
	call := func(r *http.Request, body []byte) (action, error) {
		args, err := readArgs(body)
		return action{Action: "call", Builtin: r.PathValue("builtin"), Args: args}, err
	}
	var table []route
	for _, r := range []struct {
		path, id, summary, body string
		read                    reader
	}{
		{"/eval", "eval", "Run code", "Eval", named("eval")},
		{"/call/{builtin}", "call", "Call a builtin with data", "Call", call},
		{"/pipeline", "pipeline", "Run a pipeline of builtins", "Pipeline", named("pipeline")},
		{"/execute", "execute", "Carry out the action that the body names", "Execute", named("")},
	} {
		whole := route{method: http.MethodPost, path: r.path, id: r.id, summary: r.summary, body: r.body, runsCode: true}
		streamed := whole
		streamed.path, streamed.id, streamed.summary = "/stream"+r.path, "stream_"+r.id, r.summary+", and send its output as it comes"
		whole.handle, streamed.handle, streamed.answer = s.acting(r.read, aReply), s.acting(r.read, anEventStream), anEventStream
		table = append(table, whole, streamed)
	}
	describing := func(path, id, summary, name string, query ...string) route {
		return route{method: http.MethodGet, path: path, id: id, summary: summary, query: query, handle: s.acting(
			func(r *http.Request, _ []byte) (action, error) {
				return action{Action: name, Builtin: r.PathValue("name"), Format: r.PathValue("format"), Category: r.URL.Query().Get("category")}, nil
			}, aReply)}
	}
	return append(table,
		describing("/builtins", "list_builtins", "List the builtins", "list_builtins", "category"),
		describing("/builtins/{name}", "describe", "Describe a builtin, a module or a category", "describe"),
		describing("/schema", "signatures", "List the builtins' signatures", "schema", "category"),
		describing("/schema/{format}", "schema", "Declare the builtins as compact, json, openai, claude, gemini or openapi", "schema", "category"),
		describing("/types", "types", "List the types of values", "type_info"),
		route{method: http.MethodPost, path: "/sessions", id: "open_session", summary: "Open a session, in which state lasts",
			handle: func(w http.ResponseWriter, _ *http.Request) { s.openSession().send(w) }},
		route{method: http.MethodDelete, path: "/sessions/{id}", id: "close_session", summary: "End a session and its programs",
			handle: func(w http.ResponseWriter, r *http.Request) { s.closeSession(r.PathValue("id")).send(w) }},
		route{method: http.MethodGet, path: "/openapi.json", id: "openapi", summary: "Get this document", answer: aDocument,
			handle: s.sendOpenAPI},
	)
}

func (s *Server) acting(read reader, answer answer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // the front has it in memory
		a, err := read(r, body)
		switch by := (caller{session: r.Header.Get(sessionHeader)}); {
		case err != nil:
			failure(err).send(w)
		case answer == anEventStream:
			by.events = &eventStream{w: w}
			by.events.end(s.perform(r.Context(), a, by))
		default:
			by.text = r.Header.Get("Accept") == plainText
			s.perform(r.Context(), a, by).send(w)
		}
	}
}

func (s *Server) router() http.Handler {
	mux := http.NewServeMux()
	var paths []string
	for _, route := range s.routes() {
		paths = append(paths, base+route.path)
		mux.HandleFunc(base+route.path, route.serve)
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		failure(statusError{http.StatusNotFound, diag.New(diag.NotFound, "there is no route %q", r.URL.Path).
			Suggest(r.URL.Path, paths).WithHint("%s/openapi.json lists them", base)}).send(w)
	})
	return mux
}

func (route route) serve(w http.ResponseWriter, r *http.Request) {
	if r.Method != route.method {
		w.Header().Set("Allow", route.method)
		failure(statusError{http.StatusMethodNotAllowed, diag.New(diag.BadArg, "%s%s does not take %s", base, route.path, r.Method).
			WithHint("use %s", route.method)}).send(w)
		return
	}
	for name := range r.URL.Query() {
		if !slices.Contains(route.query, name) {
			failure(diag.New(diag.BadArg, "%s%s has no parameter %q", base, route.path, name).Suggest(name, route.query).
				WithHint("%s/openapi.json lists those that it has", base)).send(w)
			return
		}
	}
	route.handle(w, r)
}

// pathParameter gives the name in braces that ends the route's path, or "".
func (route route) pathParameter() string {
	_, name, _ := strings.Cut(strings.TrimSuffix(route.path, "}"), "{")
	return name
}
