package builtin

import (
	"fmt"
	"sync"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// maxSessions also bounds how deeply sessions can evaluate one another.
const maxSessions = 64

// An Evaluator runs ish source that sees what its earlier calls defined, and none of the script's variables.
type Evaluator func(code string, budget *host.Budget) (value.Value, error)

// A Session is one that a script has opened. Its lock is held while it is in use.
type Session struct {
	sync.Mutex
	Evaluate                   Evaluator
	Evals, TokensIn, TokensOut int
}

// Sessions are those that are open, by id. The zero value has none.
type Sessions struct {
	mu     sync.Mutex
	byID   map[string]*Session
	opened int
}

// Open adds a session, and says how many are then open.
func (s *Sessions) Open(evaluate Evaluator) (id string, active int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.byID) == maxSessions {
		return "", 0, diag.New(diag.BadState, "%d sessions are open, which is the limit", maxSessions).WithHint("end one with sess_close")
	}
	if s.opened++; s.byID == nil {
		s.byID = map[string]*Session{}
	}
	id = fmt.Sprintf("sess_%d", s.opened)
	s.byID[id] = &Session{Evaluate: evaluate}
	return id, len(s.byID), nil
}

// Lock gives a session for the caller alone, who must unlock it.
func (s *Sessions) Lock(id string) (*Session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	session := s.byID[id]
	if session == nil {
		return nil, diag.New(diag.NotFound, "there is no session %s", value.String(id)).WithHint("sess_open() starts one, which lasts as long as this process")
	}
	if !session.TryLock() {
		return nil, diag.New(diag.BadState, "the session %s is running code", id).WithHint("a session does one thing at a time; open another")
	}
	return session, nil
}

// Close removes a session that is not in use.
func (s *Sessions) Close(id string) error {
	if _, err := s.Lock(id); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byID, id)
	return nil
}
