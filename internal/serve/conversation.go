// Package serve is what the servers share: one client's conversation with an [ish.Session].
//
// Code that a client sends has no standard input, and its output is captured, so
// it never meets the server's own streams.
package serve

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/render"
)

// A Config says how a server's conversations start.
type Config struct {
	// Options must not come from [ish.Inherited], as no conversation owns the process.
	// Their streams are ignored, and agent mode is on unless IRONSHELL_MODE is human.
	Options ish.Options
	// Timeout bounds a call that names none. Zero is no bound.
	Timeout time.Duration
	// Apart gives each conversation handles of its own, which end with it, in place of the workspace's.
	Apart bool
}

// A Conversation runs one client's code, a call at a time, with state that lasts. It is safe for concurrent use.
type Conversation struct {
	config  Config
	session *ish.Session
	output  *output
	agent   *render.Agent
	redact  func(string) string // nil if nothing is redacted

	ctx     context.Context // of all runs; it ends with the conversation
	end     context.CancelCauseFunc
	running sync.WaitGroup

	mu      sync.Mutex
	idle    chan struct{} // closed once all the calls so far are done
	jobs    []*Call
	started int // how many jobs there have been
}

// A Request is code to run.
type Request struct {
	Script ish.Script
	// Builtin, if not empty, is what the script calls. No definition of the client's then hides it.
	Builtin string
	Timeout time.Duration // if zero, a call has that of the [Config], and a job none
	// Output, if not nil, is also given the first [MaxOutput] bytes of "stdout" and "stderr" as they come.
	// Calls of it do not overlap, and none follows the result.
	Output func(stream, text string)
	// Asks makes the run wait for approvals on [Call.Questions], rather than end with a token.
	Asks bool
}

// Script gives a client's code its name, which is also $0 and starts a shell's complaints.
func Script(language, code string) ish.Script {
	if language == "" || language == "ish" {
		return ish.Script{Name: "<code>", Source: code, Language: language}
	}
	return ish.Script{Name: language, Source: code, Language: language}
}

// Open starts a conversation. Close it when the client has gone.
func Open(config Config) (*Conversation, error) {
	c := &Conversation{config: config, output: newOutput(), idle: make(chan struct{})}
	close(c.idle)
	options := config.Options
	options.Stdin, options.Stdout, options.Stderr = nil, c.output.writer(stdout), c.output.writer(stderr)
	options.Agent = options.Agent || !slices.Contains(options.Env, "IRONSHELL_MODE=human")
	if gate := (guard.Settings{Agent: options.Agent, Sandbox: options.Sandbox != nil, Env: options.Env}); gate.Complete() == nil && gate.Redacts() {
		c.redact = gate.Redactor().Redact
	}
	if config.Apart {
		options.Env = render.Apart(options.Env)
	}
	var err error
	settings := guard.Settings{Agent: options.Agent, Sandbox: options.Sandbox != nil, Workspace: options.Workspace, Dir: cmp.Or(options.Dir, "/"), Env: options.Env}
	if c.agent, err = render.NewAgent(settings, options.Limits.Memory, options.Deterministic); err != nil {
		return nil, err
	}
	if c.session, err = ish.NewSession(options); err != nil {
		return nil, err
	}
	c.ctx, c.end = context.WithCancelCause(context.Background())
	return c, nil
}

// Close ends the calls, jobs and programs of the conversation, and waits for them.
func (c *Conversation) Close() error {
	c.mu.Lock()
	c.end(errStopped("the session was closed"))
	c.mu.Unlock()
	c.running.Wait()
	err := c.session.Close()
	if c.config.Apart {
		return cmp.Or(err, c.agent.Forget())
	}
	return err
}

func errClosed() error { return diag.New(diag.BadState, "the session is closed") }

// Run makes a call and waits for it. When ctx ends, the call is stopped.
func (c *Conversation) Run(ctx context.Context, request Request) Result {
	call := c.Begin(request)
	defer context.AfterFunc(ctx, call.Stop)()
	<-call.Done()
	return call.Result()
}

// Begin makes a call, which starts when those before it have ended.
func (c *Conversation) Begin(request Request) *Call {
	request.Timeout = cmp.Or(request.Timeout, c.config.Timeout)
	return c.enqueue(request, func(ctx context.Context, script ish.Script) (ish.Value, error) {
		if name, _, _ := strings.Cut(request.Builtin, "."); name != "" && slices.Contains(c.session.Names(), name) {
			return c.session.Run(ctx, script)
		}
		return c.session.Eval(ctx, script)
	})
}

// Check is like [Conversation.Begin], but the call looks at the script and does not run it.
func (c *Conversation) Check(script ish.Script) *Call {
	return c.enqueue(Request{Script: script, Timeout: c.config.Timeout}, c.session.Check)
}

func (c *Conversation) enqueue(request Request, work work) *Call {
	call := newCall(c.ctx, c.output, request)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		call.finish(Result{Err: diag.From(errClosed())})
		return call
	}
	previous, yielded := c.idle, make(chan struct{})
	c.idle = yielded
	c.running.Go(func() {
		defer close(yielded)
		select {
		case <-previous:
		case <-call.ctx.Done(): // so it does not run
		}
		call.finish(call.run(work))
		<-previous
	})
	return call
}

// Redact takes secrets out of text for the client. The output in a [Result] has been through it, but not its value or error.
func (c *Conversation) Redact(text string) string {
	if c.redact == nil {
		return text
	}
	return c.redact(text)
}
