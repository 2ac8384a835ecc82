package serve

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
)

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

	mu     sync.Mutex
	result Result
}

type work func(context.Context, ish.Script) (ish.Value, error)

func newCall(ctx context.Context, output *output, request Request) *Call {
	c := &Call{request: request, output: output, questions: make(chan Question), done: make(chan struct{})}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	return c
}

// Done is closed when the call has ended.
func (c *Call) Done() <-chan struct{} { return c.done }

// Questions gives each approval that the call is waiting for.
func (c *Call) Questions() <-chan Question { return c.questions }

// Stop ends the call and its programs, unless it is done. It does not wait.
func (c *Call) Stop() { c.stop(errStopped("the run was stopped")) }

func errStopped(message string) error {
	return diag.New(diag.BudgetExceeded, "%s", message).With("limit", "cancelled").WithHint("see what it had done before you run it again")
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
		ctx = guard.WithAsker(ctx, asker{c.questions, c.done, limit, c.request.Timeout}.ask)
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
	timeout, stop := c.request.Timeout, c.stop
	if timeout <= 0 {
		return nil
	}
	return time.AfterFunc(timeout, func() {
		stop(diag.New(diag.BudgetExceeded, "the run took longer than %v", timeout).With("limit", "time").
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
