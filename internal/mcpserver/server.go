// Package mcpserver offers ish as tools of the Model Context Protocol, over standard streams or Streamable HTTP.
// Each of the protocol's sessions is one [serve.Conversation]. docs/mcp.md is its manual.
package mcpserver

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/serve"
)

// instructions tell a model what kind of shell it has.
func instructions(options ish.Options) string {
	const asUsual = ` Write Bash as usual, with language "bash". `
	if options.Sandbox != nil {
		return "ish is a shell in a sandbox." + asUsual + "Its only programs are those in /usr/bin. Nothing can be undone."
	}
	return "ish is a shell whose runs are confined, audited and undoable." + asUsual +
		"A refusal's hint gives the next step; only a person can approve."
}

// A Config says what a server offers.
type Config struct {
	serve.Config
	Version string
}

type server struct {
	config Config
	mcp    *mcp.Server
	// placed is told when a request has taken its place in its conversation's order.
	placed func(jsonrpc.ID)

	mu      sync.Mutex
	clients map[string]*client // by the session's ID; nil once the server is closed
	leaving sync.WaitGroup
}

// A client is the other end of one session.
type client struct {
	*serve.Conversation
	close func() error

	mu     sync.Mutex
	paused map[string]pause // by request state
}

func newServer(config Config) (*server, error) {
	tools, err := offered(config.Options)
	if err != nil {
		return nil, err
	}
	s := &server{config: config, clients: map[string]*client{}, placed: func(jsonrpc.ID) {}}
	s.mcp = mcp.NewServer(&mcp.Implementation{Name: "ish", Version: config.Version}, &mcp.ServerOptions{
		Instructions: instructions(config.Options), PageSize: len(tools), Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	for _, t := range tools {
		s.mcp.AddTool(t.Tool, s.handler(t))
	}
	s.mcp.AddReceivingMiddleware(listEffects)
	return s, nil
}

func (s *server) handler(t tool) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		c, err := s.clientOf(request.Session)
		if err != nil {
			return textResult(serve.ErrorLine(err, nil), true), nil
		}
		x := &exchange{client: c, request: request, placed: func() { s.placed(request.ID) }}
		var result *mcp.CallToolResult
		if request.Params.RequestState != "" {
			result, err = x.resume(ctx)
		} else {
			result, err = t.call(ctx, x)
		}
		if err != nil {
			return textResult(serve.ErrorLine(err, c.Redact), true), nil
		}
		return result, nil
	}
}

// clientOf starts a session's conversation when it is first needed, and has it end with the session.
func (s *server) clientOf(session *mcp.ServerSession) (*client, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c := s.clients[session.ID()]; c != nil {
		return c, nil
	}
	if s.clients == nil {
		return nil, diag.New(diag.BadState, "the server is stopping")
	}
	conversation, err := serve.Open(s.config.Config)
	if err != nil {
		return nil, err
	}
	c := &client{Conversation: conversation, close: sync.OnceValue(conversation.Close), paused: map[string]pause{}}
	s.clients[session.ID()] = c
	s.leaving.Go(func() {
		_ = session.Wait() // however it ended, the client has gone
		_ = c.close()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.clients, session.ID())
	})
	return c, nil
}

// Close ends every session, with all that it is running.
func (s *server) Close() error {
	s.mu.Lock()
	clients := s.clients
	s.clients = nil
	s.mu.Unlock()
	var closing sync.WaitGroup
	for _, c := range clients { // first, since a session waits for its calls
		closing.Go(func() { _ = c.close() })
	}
	closing.Wait()
	for session := range s.mcp.Sessions() {
		_ = session.Close() // nobody is left to tell
	}
	s.leaving.Wait()
	return nil
}
