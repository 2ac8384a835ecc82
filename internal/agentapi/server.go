// Package agentapi is the HTTP API of `ish agent`. docs/http-api.md is its manual.
//
// Each route stands for an action, which either describes builtins or becomes source
// that runs in a [serve.Conversation]. Who may call is for package httpfront to say.
package agentapi

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/serve"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
)

const (
	defaultMaxSessions = 256
	idleTime           = 30 * time.Minute // after which a session expires
)

// A Config says how a server runs code.
type Config struct {
	serve.Config
	MaxValue int64  // if not zero, a value that takes more bytes is an error
	Version  string // of ish

	maxSessions int
}

// A Server answers the API's requests. Close it to end its sessions.
type Server struct {
	http.Handler
	version  string
	maxValue valueLimit
	sessions *pool
}

// New makes a server, which has no session yet.
func New(config Config) *Server {
	s := &Server{version: config.Version, maxValue: valueLimit(min(cmp.Or(config.MaxValue, maxValue), maxValue)), sessions: &pool{
		config: config.Config, most: cmp.Or(config.maxSessions, defaultMaxSessions), byID: map[string]*session{},
	}}
	s.Handler = s.router()
	return s
}

// Check reports what would keep every session from starting, such as a policy that cannot be read.
func (s *Server) Check() error {
	_, done, err := s.sessions.borrow("")
	if err == nil {
		done()
	}
	return err
}

// Close ends every session with its programs, and waits for them.
func (s *Server) Close() error {
	s.sessions.closeAll()
	return nil
}

// Execute answers the body of an execute request, in a session of its own.
func (s *Server) Execute(ctx context.Context, body []byte) Reply {
	a, err := readAction(body, "")
	if err != nil {
		return failure(err)
	}
	return s.perform(ctx, a, caller{})
}

// A caller is how a client wants its code to be run and answered.
type caller struct {
	session string       // its ID; if empty, the code runs as a script does, and leaves no state
	events  *eventStream // if not nil, it gets the output as it comes
	text    bool         // the reply is what agent mode shows
}

func (s *Server) perform(ctx context.Context, a action, by caller) Reply {
	switch a.Action {
	case "describe":
		return replyWith(ontology.Describe(stdlib.Library(), a.Builtin))
	case "list_builtins":
		return replyWith(Builtins(a.Category))
	case "schema":
		return replyWith(s.Schema(a.Format, a.Category))
	case "type_info":
		return replyWith(typeInfo(a.TypeName))
	}
	return s.run(ctx, a, by)
}

func (s *Server) run(ctx context.Context, a action, by caller) Reply {
	request, err := a.request()
	if err != nil {
		return failure(err)
	}
	session, done, err := s.sessions.borrow(by.session)
	if err != nil {
		return failure(err)
	}
	defer done()
	request.Timeout = s.sessions.config.Timeout
	if by.events != nil {
		by.events.start()
		request.Output = by.events.output
	}
	var call *serve.Call
	if by.session != "" {
		call = session.Begin(request)
	} else if call, err = session.StartJob(request); err != nil {
		return failure(err)
	}
	defer context.AfterFunc(ctx, call.Stop)()
	<-call.Done()
	if by.text {
		return textReply(session.Show(call.Result()))
	}
	return replyToRun(request.Script.Source, call.Result(), s.maxValue, session.Redact)
}

func (s *Server) openSession() Reply {
	session, err := s.sessions.open(true)
	if err != nil {
		return failure(err)
	}
	s.sessions.release(session)
	return replyWith(value.NewShape("session", "idle_seconds").New(value.String(session.id), value.Int(int(idleTime.Seconds()))), nil)
}

func (s *Server) closeSession(id string) Reply {
	session, err := s.sessions.find(id)
	if err != nil {
		return failure(err)
	}
	return replyWith(value.Null(), s.sessions.close(session))
}
