package ish

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/clip"
	"github.com/ish-lang/ish/internal/diag"
)

// toolOutput is how much a model is shown of each stream, and of a value.
const toolOutput = 16 << 10

const toolSchema = `{"type":"object","properties":{"code":{"type":"string"},` +
	`"language":{"type":"string","enum":["bash","ish","zsh","pwsh"],"default":"bash"}},"required":["code"],"additionalProperties":false}`

// A Tool is a session as a language model uses it. Give the model its definition and its prompt, and pass its calls to [Tool.Call].
type Tool struct {
	Name, Description string
	InputSchema       json.RawMessage // a JSON Schema
	// SystemPrompt tells of this session's files, commands, builtins and limits.
	SystemPrompt string
	// Session runs the calls. Use it for files and snapshots, and close it in the end.
	Session *Session

	mu             sync.Mutex // held for a call
	stdout, stderr toolStream
}

// NewTool starts a session for a model. Stdout and Stderr, if there are any, also get all output as it comes.
func NewTool(options Options) (*Tool, error) {
	t := &Tool{
		Name:        "shell",
		Description: "Run shell code. Variables, functions, files and the directory last between calls.",
		InputSchema: json.RawMessage(toolSchema),
	}
	t.stdout.kept.Limit, t.stderr.kept.Limit = toolOutput, toolOutput
	copying := new(sync.Mutex) // the two may be one writer
	t.stdout.mu, t.stdout.copy, options.Stdout = copying, options.Stdout, &t.stdout
	t.stderr.mu, t.stderr.copy, options.Stderr = copying, options.Stderr, &t.stderr
	var err error
	if t.Session, err = NewSession(options); err != nil {
		return nil, err
	}
	t.SystemPrompt = t.Session.prompt(options)
	return t, nil
}

// Call runs a model's arguments. It gives the text to send back, which also explains any failure, and whether there was one.
func (t *Tool) Call(ctx context.Context, arguments json.RawMessage) (text string, failed bool) {
	script, err := toolScript(arguments)
	if err != nil {
		return fmt.Sprintf("[%s: %v; the arguments are %s]", diag.BadArg, err, toolSchema), true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	result, err := t.Session.Eval(ctx, script)
	var parts []string
	add := func(label, text string) {
		if text != "" {
			parts = append(parts, label+strings.TrimSuffix(text, "\n"))
		}
	}
	if add("", t.stdout.take()); !result.IsNull() {
		add("", t.shown(result.String()))
	}
	add("[stderr]\n", t.stderr.take())
	if failure, ok := errors.AsType[*Error](err); ok {
		add("", t.shown(outcome(script, failure)))
		failed = failure.Status != 0
	}
	return strings.ToValidUTF8(strings.Join(parts, "\n"), "\uFFFD"), failed
}

func toolScript(arguments json.RawMessage) (Script, error) {
	var given struct {
		Code     *string
		Language string
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&given); err != nil {
		return Script{}, err
	}
	if given.Code == nil {
		return Script{}, errors.New("code is missing")
	}
	language := cmp.Or(given.Language, "bash")
	return Script{Name: language, Language: language, Source: *given.Code}, nil
}

// shown takes secrets out of text where the session hides them, and shortens it.
func (t *Tool) shown(text string) string {
	if settings := &t.Session.settings; settings.Redacts() {
		text = settings.Redactor().Redact(text)
	}
	kept := clip.Buffer{Limit: toolOutput}
	kept.Keep([]byte(text))
	return kept.Take()
}

func outcome(script Script, e *Error) string {
	exited := e.Code == string(diag.Exited)
	switch {
	case exited && script.Language != "ish" && script.Language != "pwsh":
		return fmt.Sprintf("[exit status %d; the shell has ended, and the next call gets a new one]", e.Status)
	case exited, e.Code == string(diag.ToolFailed) && script.Language != "ish":
		return fmt.Sprintf("[exit status %d]", e.Status)
	case e.Hint != "":
		return fmt.Sprintf("[%v; hint: %s]", e, e.Hint)
	}
	return fmt.Sprintf("[%v]", e)
}

// A toolStream holds what has been written since the last call, as by a job.
type toolStream struct {
	mu   *sync.Mutex
	kept clip.Buffer
	copy io.Writer
}

func (s *toolStream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.kept.Keep(p); s.copy != nil {
		return s.copy.Write(p)
	}
	return len(p), nil
}

func (s *toolStream) take() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept.Take()
}
