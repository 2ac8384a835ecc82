package ish

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
)

// Effects are what a [Builtin] or a [Command] may do; join them with |. There is no default: say [Pure] for none.
// They are listed by [Session.Explain], judged by the policy before each call, and bound what its [Call] allows.
type Effects uint8

// The classes of effect, which docs/security.md defines.
const (
	Pure        = Effects(effect.Pure)
	ReadLocal   = Effects(effect.ReadLocal)
	WriteLocal  = Effects(effect.WriteLocal)
	Destructive = Effects(effect.Destructive)
	Process     = Effects(effect.Process)
	Network     = Effects(effect.Network)
	Exec        = Effects(effect.Exec)
	Privileged  = Effects(effect.Privileged)
)

// String lists the classes by the names that policies use.
func (e Effects) String() string { return effect.Set(e).String() }

// A Call is what a [Builtin] or a [Command] has of the script that called it, until it returns.
// Use it, and not the [Session], whose methods would wait for the script to end.
type Call struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	host *host.Handle
}

func newCall(h *host.Handle) *Call { return &Call{h.Stdin(), h.Stdout(), h.Stderr(), h} }

// Context has the values of the run's context, and ends when the call should: ish cannot stop Go code that ignores it.
func (c *Call) Context() context.Context { return c.host.Budget().Context() }

// Getenv gives an exported variable, or "" if there is none. It needs [ReadLocal].
func (c *Call) Getenv(name string) (string, error) {
	text, _, err := c.host.Getenv(name)
	return text, newError(err)
}

// ReadFile reads a file as the script would. It needs [ReadLocal].
func (c *Call) ReadFile(name string) ([]byte, error) {
	content, err := c.host.ReadFile(name)
	return content, newError(err)
}

// WriteFile creates or replaces a file as the script would. It needs [WriteLocal].
func (c *Call) WriteFile(name string, content []byte) error {
	return newError(c.host.WriteFile(name, content))
}

// run asks the gate, runs the embedder's code, and gives its failure a code.
func (c *Call) run(name string, effects Effects, work func(*Call) error) (err error) {
	if err := c.host.Announce(name, effect.Set(effects)); err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = diag.New(diag.ToolFailed, "%s panicked: %v", name, cause)
		}
	}()
	err = work(c)
	if spent := c.host.Budget().Err(); spent != nil || err == nil {
		return spent
	}
	if e, ok := errors.AsType[*Error](err); ok && e.cause == nil {
		failure := diag.New(diag.Code(cmp.Or(e.Code, string(diag.ToolFailed))), "%s", e.Message)
		failure.Hint, failure.Status = e.Hint, cmp.Or(e.Status, failure.Status)
		return failure
	}
	if coded, ok := errors.AsType[*diag.Error](err); ok {
		return new(*coded) // the script fills in its own place
	}
	return diag.New(diag.ToolFailed, "%w", err)
}
