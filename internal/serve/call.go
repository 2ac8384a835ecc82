package serve

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
)

// answerPatience is how long a run waits for a person.
const answerPatience = 10 * time.Minute

// A Result is what came of a call, or of a job since it was last looked at.
type Result struct {
	Value ish.Value
	// Stdout and Stderr also have what programs in the background wrote since the call before.
	Stdout, Stderr string
	Status         int         // as the ish command would exit
	Err            *diag.Error // nil where the status says all, as after exit or a shell command that failed
	Exited         bool        // Bash or Zsh has exited, so the next call starts another
	Running        bool        // it is a job that has yet to end
}

// Failed reports whether the code ended badly.
func (r Result) Failed() bool { return r.Err != nil || r.Status != 0 }

// Stopped reports whether [Call.Stop] ended the code.
func (r Result) Stopped() bool { return r.Err != nil && detail(r.Err, "limit") == "cancelled" }

func detail(e *diag.Error, name string) any {
	if i := slices.IndexFunc(e.Details, func(d diag.Detail) bool { return d.Name == name }); i >= 0 {
		return e.Details[i].Value
	}
	return nil
}

// A Call is code that is running, or waiting to.
type Call struct {
	ID string // of a job

	request   Request
	output    *output
	ctx       context.Context
	stop      context.CancelCauseFunc
	questions chan Question
	done      chan struct{}
	yielded   chan struct{} // closed once it and all the calls before it are done

	mu     sync.Mutex
	result Result
}

type work func(context.Context, ish.Script) (ish.Value, error)

func newCall(ctx context.Context, output *output, request Request) *Call {
	c := &Call{request: request, output: output, questions: make(chan Question), done: make(chan struct{}), yielded: make(chan struct{})}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	return c
}

// Done is closed when the call has ended.
func (c *Call) Done() <-chan struct{} { return c.done }

// Questions gives each approval that the call is waiting for.
func (c *Call) Questions() <-chan Question { return c.questions }

// Stop ends the call and its programs, unless it is done. It does not wait.
func (c *Call) Stop() {
	c.stop(diag.New(diag.BudgetExceeded, "the run was stopped").With("limit", "cancelled"))
}

// Result gives the output that no earlier Result had, and once the call is done its outcome.
func (c *Call) Result() Result {
	c.mu.Lock()
	defer c.mu.Unlock()
	if result := c.result; c.isDone() {
		c.result.Stdout, c.result.Stderr = "", ""
		return result
	}
	return Result{Stdout: c.output.take(stdout), Stderr: c.output.take(stderr), Running: true}
}

func (c *Call) finish(result Result) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.result = result; result.Err != nil {
		c.result.Status = result.Err.Status
	}
	c.stop(nil)
	close(c.done)
}

func (c *Call) run(work work) Result {
	if c.ctx.Err() != nil {
		return Result{Err: diag.From(context.Cause(c.ctx))}
	}
	// What a shell leaves in the background goes on under ctx, so that ends only if the run itself is stopped.
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(c.ctx))
	release := context.AfterFunc(c.ctx, func() { cancel(context.Cause(c.ctx)) })
	limit := c.startClock()
	if c.request.Asks {
		ctx = guard.WithAsker(ctx, func(ctx context.Context, question string) (bool, error) {
			if limit != nil && limit.Stop() { // a person's time is not the script's
				defer limit.Reset(c.request.Timeout)
			}
			return c.ask(ctx, question)
		})
	}
	c.output.listen(c.request.Output)
	value, err := work(ctx, c.request.Script)
	if release(); limit != nil {
		limit.Stop()
	}
	c.output.listen(nil)
	result := outcome(value, err)
	result.Stdout, result.Stderr = c.output.take(stdout), c.output.take(stderr)
	return result
}

func (c *Call) startClock() *time.Timer {
	timeout := c.request.Timeout
	if timeout <= 0 {
		return nil
	}
	return time.AfterFunc(timeout, func() {
		c.stop(diag.New(diag.BudgetExceeded, "the run took longer than %v", timeout).With("limit", "time").
			WithHint("give it a longer timeout, or run it in the background"))
	})
}

func outcome(value ish.Value, err error) Result {
	if err == nil {
		return Result{Value: value}
	}
	e := diag.From(err)
	dialect := detail(e, "dialect")
	if e.Code == diag.Exited || e.Code == diag.ToolFailed && dialect != nil || e.Code == diag.OutputClosed {
		return Result{Status: e.Status, Exited: e.Code == diag.Exited && (dialect == "bash" || dialect == "zsh")}
	}
	return Result{Err: e}
}

// A Question asks a person to approve one action. Call Answer or Dismiss, once.
type Question struct {
	Text   string
	answer chan bool
}

// Answer passes on what the person said.
func (q Question) Answer(yes bool) { q.answer <- yes }

// Dismiss says that nobody answered, so the run ends with a token for the operator.
func (q Question) Dismiss() { close(q.answer) }

var errUnanswered = errors.New("nobody answered")

func (c *Call) ask(ctx context.Context, text string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	question := Question{text, make(chan bool, 1)}
	for pending := c.questions; ; {
		select {
		case pending <- question:
			pending = nil
			continue
		case yes, answered := <-question.answer:
			if answered {
				return yes, nil
			}
		case <-ctx.Done():
		case <-c.done: // what the call left in the background has nobody to ask
		}
		return false, errUnanswered
	}
}
