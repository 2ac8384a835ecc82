package agentapi

import (
	"crypto/rand"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/serve"
)

// A session is a conversation that a client has by its ID.
type session struct {
	*serve.Conversation
	id     string
	users  int // the requests in progress
	expiry *time.Timer
}

// A pool holds a server's sessions. Each that it gives out must be released.
type pool struct {
	config serve.Config
	most   int

	mu      sync.Mutex
	byID    map[string]*session // nil once the pool is closed
	taken   int                 // places, also by sessions that are opening or closing
	pending sync.WaitGroup      // counts the same
}

// A statusError is a failure that has an HTTP status of its own.
type statusError struct {
	status int
	error
}

func (e statusError) Unwrap() error { return e.error }

// borrow gives the session with an ID until done is called, or with none a new one, which done closes.
// That one has the workspace's handles, as the ish command does, so that the next request can read them.
func (p *pool) borrow(id string) (s *session, done func(), err error) {
	if id != "" {
		s, err = p.find(id)
		return s, func() { p.release(s) }, err
	}
	s, err = p.open(false)
	return s, func() { _ = p.close(s) }, err // its job has reported for itself
}

func (p *pool) open(ownHandles bool) (*session, error) {
	if err := p.takePlace(); err != nil {
		return nil, err
	}
	config := p.config
	config.Apart = ownHandles
	conversation, err := serve.Open(config)
	if err != nil {
		p.leavePlace()
		return nil, err
	}
	s := &session{Conversation: conversation, id: rand.Text(), users: 1}
	p.mu.Lock()
	closed := p.byID == nil
	if !closed {
		p.byID[s.id] = s
	}
	p.mu.Unlock()
	if closed {
		return nil, errors.Join(errStopping(), p.end(s))
	}
	return s, nil
}

func errStopping() error {
	return statusError{http.StatusServiceUnavailable, diag.New(diag.BadState, "the server is stopping").Final()}
}

func (p *pool) takePlace() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.byID == nil:
		return errStopping()
	case p.taken == p.most:
		return statusError{http.StatusTooManyRequests, diag.New(diag.BadState, "%d sessions are open already", p.most).
			WithHint("close one with DELETE %s/sessions/ID, or try again later", base)}
	}
	p.taken++
	p.pending.Add(1)
	return nil
}

func (p *pool) leavePlace() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.taken--
	p.pending.Done()
}

func (p *pool) find(id string) (*session, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.byID[id]
	if s == nil {
		return nil, statusError{http.StatusNotFound, diag.New(diag.NotFound, "there is no such session; it may have expired").
			WithHint("open one with POST %s/sessions", base)}
	}
	if s.users++; s.expiry != nil {
		s.expiry.Stop()
		s.expiry = nil
	}
	return s, nil
}

// release starts the session's idle time, if nobody else is using it.
func (p *pool) release(s *session) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.users--; s.users > 0 || p.byID[s.id] == nil {
		return
	}
	var expiry *time.Timer
	expiry = time.AfterFunc(idleTime, func() {
		_ = p.closeIf(s, func() bool { return s.expiry == expiry }) // there is nobody to tell
	})
	s.expiry = expiry
}

// close ends a session and whatever it is running.
func (p *pool) close(s *session) error { return p.closeIf(s, func() bool { return true }) }

// closeIf calls due under the lock, so that a session cannot expire as a request finds it.
func (p *pool) closeIf(s *session, due func() bool) error {
	p.mu.Lock()
	if p.byID[s.id] == nil || !due() {
		p.mu.Unlock()
		return nil
	}
	delete(p.byID, s.id)
	p.mu.Unlock()
	return p.end(s)
}

// end closes a session that is no longer listed.
func (p *pool) end(s *session) error {
	defer p.leavePlace()
	if s.expiry != nil {
		s.expiry.Stop()
	}
	return s.Close()
}

func (p *pool) closeAll() {
	p.mu.Lock()
	for _, s := range p.byID {
		go p.end(s) //nolint:errcheck // a transaction that was rolled back is no failure of the server's
	}
	p.byID = nil
	p.mu.Unlock()
	p.pending.Wait()
}
