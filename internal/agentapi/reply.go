package agentapi

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/serve"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/internal/value"
)

const (
	// maxValue is the size in bytes of the largest value that a reply holds.
	maxValue = 16 << 20
	// maxCounted bounds the text whose tokens are counted. More would take seconds, and no model reads it.
	maxCounted = 1 << 20
)

// A Reply is the answer to any request.
type Reply struct {
	Success    bool            `json:"success"`
	Result     json.RawMessage `json:"result" jsonschema:"the last value; null after a failure"`
	ResultType string          `json:"result_type" jsonschema:"its type in ish, such as Int or Record"`
	Error      errorObject     `json:"error"`
	Stdout     string          `json:"stdout,omitzero"`
	Stderr     string          `json:"stderr,omitzero"`
	ExitCode   int             `json:"exit_code" jsonschema:"as the ish command would exit"`
	Metadata   metadata        `json:"metadata"`

	status int     // of HTTP
	text   *string // if not nil, it is sent in place of all the above
}

// An errorObject is an error as agent mode writes it, or null.
type errorObject struct{ json.RawMessage }

type metadata struct {
	CodeExecuted    string          `json:"code_executed,omitzero"`
	TokenAccounting tokenAccounting `json:"token_accounting,omitzero" jsonschema:"in tokens of cl100k_base; absent if the text is over 1 MiB"`
}

type tokenAccounting struct {
	Code   int `json:"code_tokens"`
	Result int `json:"result_tokens"`
	Output int `json:"output_tokens"`
}

// Write writes the reply as one line.
func (r Reply) Write(w io.Writer) error { return writeJSON(w, r) }

func writeJSON(w io.Writer, data any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(data)
}

func (r Reply) send(w http.ResponseWriter) {
	if r.text != nil {
		w.Header().Set("Content-Type", plainText+"; charset=utf-8")
		w.WriteHeader(r.status)
		_, _ = io.WriteString(w, *r.text) // the client has gone
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	_ = r.Write(w) // the client has gone
}

func textReply(text string, failed bool) Reply {
	if failed {
		return Reply{status: http.StatusBadRequest, text: &text}
	}
	return Reply{status: http.StatusOK, text: &text}
}

// replyWith gives the reply for a value, or for the error that came in its place.
func replyWith(v value.Value, err error) Reply {
	return redactedReply(v, err, maxValue, func(text string) string { return text })
}

func failure(err error) Reply { return replyWith(value.Null(), err) }

func redactedReply(v value.Value, err error, limit valueLimit, redact func(string) string) Reply {
	var text []byte
	if err == nil {
		text, err = limit.encode(v)
	}
	if err == nil {
		return Reply{Success: true, Result: json.RawMessage(redact(string(text))), ResultType: v.TypeName(), status: http.StatusOK}
	}
	reply := Reply{ResultType: value.Null().TypeName(), ExitCode: diag.From(err).Status, status: http.StatusBadRequest}
	if e, ok := errors.AsType[statusError](err); ok {
		reply.status = e.status
	}
	_ = json.Unmarshal([]byte(serve.ErrorLine(err, redact)), &reply) // the line is {"error":…}
	return reply
}

// replyToRun gives the reply for code that has run.
func replyToRun(code string, result serve.Result, limit valueLimit, redact func(string) string) Reply {
	var err error
	switch {
	case result.Err != nil:
		err = result.Err
	case result.Status != 0:
		failed := diag.New(diag.ToolFailed, "the code ended with status %d", result.Status).With("exit_code", result.Status).WithHint("see stderr")
		failed.Status, err = result.Status, failed
	}
	reply := redactedReply(value.Value(result.Value), err, limit, redact)
	reply.Stdout, reply.Stderr = result.Stdout, result.Stderr
	reply.Metadata.CodeExecuted = redact(code)
	if output := result.Stdout + result.Stderr; len(code)+len(reply.Result)+len(output) <= maxCounted {
		reply.Metadata.TokenAccounting = tokenAccounting{tokens.Count(code), tokens.Count(string(reply.Result)), tokens.Count(output)}
	}
	return reply
}

// A valueLimit is the most bytes that a value may take as JSON.
type valueLimit int

func (limit valueLimit) encode(v value.Value) ([]byte, error) {
	text, err := jsonvalue.Append(nil, v, jsonvalue.Options{}, limit)
	if err == nil && len(text) > int(limit) {
		err = limit.exceeded()
	}
	return text, err
}

// Reserve stops a small value with shared parts from printing very long. It leaves room for a buffer to grow.
func (limit valueLimit) Reserve(bytes int) error {
	if bytes > 4*maxValue {
		return limit.exceeded()
	}
	return nil
}

func (limit valueLimit) exceeded() error {
	return diag.New(diag.BudgetExceeded, "the value takes over %d bytes as JSON", limit).With("limit", "output").
		WithHint("give less of it, as with take or select, or write it to a file")
}
