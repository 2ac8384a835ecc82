// Package wire reads and writes JSON-RPC messages in the frames of the Language Server Protocol.
package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// maxMessage is the size of the largest message that is read.
const maxMessage = 64 << 20

// The error codes of JSON-RPC and of the protocol.
const (
	ParseError     = -32700
	InvalidRequest = -32600
	MethodNotFound = -32601
	InvalidParams  = -32602
	InternalError  = -32603
	NotInitialized = -32002
	RequestFailed  = -32803
)

// An Error is the answer to a request that failed.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// Errorf makes an Error.
func Errorf(code int, format string, args ...any) *Error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// A Message is a request, a notification (which has no ID) or a response (which has no Method).
type Message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *Error          `json:"error"`
}

// Read gives the next message. After an [*Error], which is about one message, reading can go on.
func Read(r *bufio.Reader) (Message, error) {
	length, err := readHeader(r)
	if err != nil {
		return Message{}, err
	}
	var body bytes.Buffer
	if _, err := io.CopyN(&body, r, length); err != nil {
		return Message{}, err
	}
	var m Message
	err = json.Unmarshal(body.Bytes(), &m)
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		return m, Errorf(ParseError, "the message is not JSON: %v", err)
	}
	if err != nil || m.Method == "" && m.Result == nil && m.Error == nil {
		return m, Errorf(InvalidRequest, "a message must be an object that names a method")
	}
	return m, nil
}

// readHeader gives the length of the next body. It looks for the length anywhere in
// a line, and so finds its place again after a body that was longer than it claimed.
func readHeader(r *bufio.Reader) (int64, error) {
	const field = "content-length:"
	length := ""
	for {
		line, err := r.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, err
		}
		line = bytes.ToLower(bytes.TrimSpace(line))
		if len(line) == 0 {
			break
		}
		if i := bytes.LastIndex(line, []byte(field)); i >= 0 {
			length = string(bytes.TrimSpace(line[i+len(field):]))
		}
	}
	n, err := strconv.ParseInt(length, 10, 64)
	if err != nil || n < 0 || n > maxMessage {
		return 0, Errorf(ParseError, "a header must give a Content-Length of at most %d", maxMessage)
	}
	return n, nil
}

// Write sends a message with the given members.
func Write(w io.Writer, members map[string]any) error {
	members["jsonrpc"] = "2.0"
	body, err := json.Marshal(members)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}
