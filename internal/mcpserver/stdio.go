package mcpserver

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	maxMessage = mcp.DefaultMaxLineLength
	// lastAnswerPatience is how long each call gets once the input has ended.
	lastAnswerPatience = 3 * time.Second
)

// ServeStream serves one client, a message a line, until its input ends or ctx does.
func ServeStream(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	s, err := newServer(config)
	if err != nil {
		return err
	}
	defer s.Close()
	stream := &stream{
		in: in, out: out, messages: make(chan jsonrpc.Message), closed: make(chan struct{}), changed: make(chan struct{}, 1),
		open: map[jsonrpc.ID]bool{},
	}
	s.placed = stream.place
	session, err := s.mcp.Connect(context.WithoutCancel(ctx), stream, nil)
	if err != nil {
		return err
	}
	if _, err := s.clientOf(session); err != nil {
		return err
	}
	go stream.scan()
	defer context.AfterFunc(ctx, func() { _ = stream.Close() })()
	if err := session.Wait(); err != nil && !errors.Is(err, io.EOF) {
		return diag.From(err)
	}
	return nil
}

// A stream is the stdio transport. Unlike the SDK's, it goes on after a line that is no message,
// starts calls in the order in which they came, and answers those that came just before the end.
type stream struct {
	in       io.Reader
	messages chan jsonrpc.Message
	failure  error // of in, to be read once messages is closed
	closing  sync.Once
	closed   chan struct{}

	writing sync.Mutex
	out     io.Writer

	mu       sync.Mutex
	open     map[jsonrpc.ID]bool // the requests that have no answer yet
	unplaced jsonrpc.ID          // the call that later messages wait for, if it is valid
	changed  chan struct{}
}

func (s *stream) Connect(context.Context) (mcp.Connection, error) { return s, nil }

func (s *stream) SessionID() string { return "" }

func (s *stream) Close() error {
	s.closing.Do(func() { close(s.closed) })
	return nil
}

func (s *stream) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message, more := <-s.messages:
		if more {
			return message, nil
		}
		return nil, cmp.Or(s.failure, io.EOF)
	case <-s.closed:
		return nil, io.EOF
	}
}

func (s *stream) scan() {
	defer close(s.messages)
	lines := bufio.NewScanner(s.in)
	lines.Buffer(nil, maxMessage)
	for lines.Scan() {
		message := s.decode(bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))))
		if message == nil {
			continue
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			s.update(func() {
				if s.open[request.ID] = true; request.Method == "tools/call" {
					s.unplaced = request.ID
				}
			})
		}
		select {
		case s.messages <- message:
			s.await(func() bool { return !s.unplaced.IsValid() })
		case <-s.closed:
			return
		}
	}
	if s.failure = lines.Err(); errors.Is(s.failure, bufio.ErrTooLong) {
		s.failure = diag.New(diag.BadArg, "a message is longer than %d MB", maxMessage>>20)
	}
	s.await(func() bool { return len(s.open) == 0 })
}

// decode gives nil for a line that is no message, and tells the client what is wrong with it.
func (s *stream) decode(line []byte) jsonrpc.Message {
	if len(line) == 0 {
		return nil
	}
	message, err := jsonrpc.DecodeMessage(bytes.Clone(line))
	if err == nil {
		return message
	}
	code, text := jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message"
	if !json.Valid(line) {
		code, text = jsonrpc.CodeParseError, "the line is not JSON"
	}
	_ = s.writeLine(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`, code, text)) // the next answer will fail too
	return nil
}

func (s *stream) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err == nil {
		err = s.writeLine(line)
	}
	if response, ok := message.(*jsonrpc.Response); ok {
		s.place(response.ID)
		s.update(func() { delete(s.open, response.ID) })
	}
	return err
}

func (s *stream) writeLine(line []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.out.Write(append(line, '\n'))
	return err
}

func (s *stream) place(id jsonrpc.ID) {
	s.update(func() {
		if s.unplaced == id {
			s.unplaced = jsonrpc.ID{}
		}
	})
}

func (s *stream) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// await returns when a condition holds, or nothing has changed for a while.
func (s *stream) await(holds func() bool) {
	for {
		s.mu.Lock()
		done := holds()
		if s.mu.Unlock(); done {
			return
		}
		select {
		case <-s.changed:
		case <-s.closed:
			return
		case <-time.After(lastAnswerPatience):
			return
		}
	}
}
