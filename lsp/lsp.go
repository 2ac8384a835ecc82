// Package lsp is the language server of ish. It reads and analyses scripts, and never runs one.
//
// One goroutine answers the messages in order, so nothing is locked. An edit only changes
// a document's text; its tree, names and types are worked out when something asks for them.
// Diagnostics are sent when no message is waiting.
package lsp

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/lsp/internal/wire"
)

// settleTime lets the completion request that follows a keystroke go before the diagnostics.
const settleTime = 5 * time.Millisecond

// Serve speaks the Language Server Protocol on in and out until the client says exit or closes in.
// It is an error if the client has not first asked for a shutdown. version is what the client is told.
func Serve(in io.Reader, out io.Writer, version string) error {
	files, err := newWorkspace()
	if err != nil {
		return err
	}
	defer files.close()
	s := &server{workspace: files, out: out, version: version}
	s.handler = s.newHandler()

	done := make(chan struct{})
	defer close(done)
	return s.serve(receive(in, done))
}

type server struct {
	*workspace
	out     io.Writer
	version string
	handler *protocol.Handler

	nestsSymbols bool // the client can show symbols as a tree
	shutDown     bool
	writeError   error
	undiagnosed  []*document // those whose diagnostics may be out of date, the most urgent first
}

// An arrival is a message, or what was wrong with it.
type arrival struct {
	wire.Message
	err error
}

// receive reads ahead, so that a client can finish a write while the server is writing too.
func receive(in io.Reader, done <-chan struct{}) <-chan arrival {
	arrivals := make(chan arrival, 256)
	go func() {
		for reader := bufio.NewReader(in); ; {
			message, err := wire.Read(reader)
			select {
			case arrivals <- arrival{message, err}:
			case <-done:
				return
			}
			if _, malformed := errors.AsType[*wire.Error](err); err != nil && !malformed {
				return
			}
		}
	}()
	return arrivals
}

func (s *server) serve(arrivals <-chan arrival) error {
	for s.writeError == nil {
		var idle <-chan time.Time
		if len(s.undiagnosed) > 0 {
			idle = time.After(settleTime)
		}
		select {
		case <-idle:
			if failure := s.guard(s.diagnoseNext); failure != nil {
				s.log(failure.Message)
			}
		case next := <-arrivals:
			malformed, isMalformed := errors.AsType[*wire.Error](next.err)
			switch {
			case isMalformed:
				s.send(map[string]any{"id": next.ID, "error": malformed})
			case next.err != nil && !errors.Is(next.err, io.EOF):
				return next.err
			case next.err != nil || next.Method == protocol.MethodExit:
				if !s.shutDown {
					return errors.New("the client left without asking for a shutdown")
				}
				return nil
			case next.Method != "":
				s.answer(next.Message)
			}
		}
	}
	return s.writeError
}

func (s *server) answer(m wire.Message) {
	var result any
	var failure *wire.Error
	if crash := s.guard(func() { result, failure = s.dispatch(m) }); crash != nil {
		failure = crash
	}
	switch {
	case m.ID != nil && failure != nil:
		s.send(map[string]any{"id": m.ID, "error": failure})
	case m.ID != nil:
		s.send(map[string]any{"id": m.ID, "result": result})
	case failure != nil && failure.Code != wire.MethodNotFound && s.handler.IsInitialized():
		s.log(m.Method + ": " + failure.Message)
	}
}

func (s *server) dispatch(m wire.Message) (any, *wire.Error) {
	switch initializing := m.Method == protocol.MethodInitialize; {
	case s.shutDown:
		return nil, wire.Errorf(wire.InvalidRequest, "the server has been shut down")
	case initializing && s.handler.IsInitialized():
		return nil, wire.Errorf(wire.InvalidRequest, "the server is already initialized")
	case !initializing && !s.handler.IsInitialized():
		return nil, wire.Errorf(wire.NotInitialized, "the first request must be initialize")
	}
	result, known, wellFormed, err := s.handler.Handle(&glsp.Context{Method: m.Method, Params: m.Params})
	switch {
	case !known:
		return nil, wire.Errorf(wire.MethodNotFound, "the method %s is not supported", m.Method)
	case !wellFormed:
		return nil, wire.Errorf(wire.InvalidParams, "bad parameters: %v", err)
	case err != nil:
		return nil, wire.Errorf(wire.RequestFailed, "%v", err)
	}
	return result, nil
}

// guard keeps a bug from ending the server. It forgets all but the texts, since the rest may be half made.
func (s *server) guard(work func()) (failure *wire.Error) {
	defer func() {
		if r := recover(); r != nil {
			s.forget()
			s.log(string(debug.Stack()))
			failure = wire.Errorf(wire.InternalError, "a bug in ish: %v", r)
		}
	}()
	work()
	return nil
}

func (s *server) send(members map[string]any) {
	if s.writeError == nil {
		s.writeError = wire.Write(s.out, members)
	}
}

func (s *server) notify(method string, params any) {
	s.send(map[string]any{"method": method, "params": params})
}

func (s *server) log(message string) {
	s.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: message})
}

func (s *server) warn(format string, args ...any) {
	s.notify(protocol.ServerWindowShowMessage,
		protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: fmt.Sprintf(format, args...)})
}
