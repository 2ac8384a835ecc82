package mcpserver

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish/internal/serve"
)

const (
	// Path is where a [Handler] answers.
	Path = "/mcp"

	maxSessions     = 256
	idleLimit       = time.Hour
	sessionIDHeader = "Mcp-Session-Id"
)

// A Handler serves Streamable HTTP. It leaves tokens, origins and sizes to the front that it stands behind.
type Handler struct {
	*server
	streamable http.Handler
}

// NewHandler makes a server whose clients share the workspace and nothing else. Close it to end their sessions.
func NewHandler(config Config) (*Handler, error) {
	config.Apart = true
	trial, err := serve.Open(config.Config) // so that the operator, and no client, hears of a bad setting
	if err != nil {
		return nil, err
	}
	if err := trial.Close(); err != nil {
		return nil, err
	}
	s, err := newServer(config)
	if err != nil {
		return nil, err
	}
	options := &mcp.StreamableHTTPOptions{SessionTimeout: idleLimit, DisableLocalhostProtection: true}
	return &Handler{s, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.mcp }, options)}, nil
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch id := r.Header.Get(sessionIDHeader); {
	case r.URL.Path != Path && r.URL.Path != "/":
		http.Error(w, "the MCP endpoint is "+Path, http.StatusNotFound)
		return
	case id == "" && len(slices.Collect(h.mcp.Sessions())) >= maxSessions:
		http.Error(w, fmt.Sprintf("%d sessions are open already", maxSessions), http.StatusServiceUnavailable)
		return
	case r.Method == http.MethodDelete: // the session would otherwise wait for its calls
		h.mu.Lock()
		c := h.clients[id]
		if h.mu.Unlock(); c != nil {
			_ = c.close() // the client is leaving
		}
	}
	h.streamable.ServeHTTP(w, r)
}
