// Package render shows results and errors to people and to programs.
//
// Only a terminal gets tables or colour. Only a terminal and an [Agent] get a
// shortened value, and whatever is shortened says what it left out.
package render

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"syscall"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// writeSize is how much is written between two chances to stop.
const writeSize = 64 << 10

// A Printer writes the last value of a program, or its error.
type Printer struct {
	Stdout, Stderr io.Writer

	JSON          bool  // values and errors are JSON
	Deterministic bool  // values are JSON with sorted keys, and nothing depends on the terminal
	Memory        int64 // as in [ish.Limits]: a small value with shared parts can print very long

	Agent    bool                // errors are JSON
	Model    *Agent              // if not nil, it shows the values that are not JSON
	MaxValue int64               // if not zero, a value that takes more bytes is an error
	Redact   func(string) string // if not nil, all text goes through it
}

// Value writes a result and a newline, or nothing for null. It stops early when ctx ends.
func (p *Printer) Value(ctx context.Context, result value.Value) error {
	if result.IsNull() {
		return nil
	}
	if p.Model != nil && !p.JSON && !p.Deterministic {
		shown, err := p.Model.Value(result)
		if err != nil {
			return err
		}
		return p.line(ctx, shown.Text)
	}
	text, err := p.format(result)
	if err == nil {
		err = checkOutput(text, p.MaxValue)
	}
	if err != nil {
		return err
	}
	return p.Line(ctx, text)
}

func checkOutput(text string, limit int64) error {
	if limit > 0 && int64(len(text)) > limit {
		return diag.New(diag.BudgetExceeded, "the last value takes %d bytes, and the limit on output is %d", len(text), limit).
			With("limit", "output").WithHint("give less of it, as with take or select")
	}
	return nil
}

// Line writes text and a newline. It stops early when ctx ends.
func (p *Printer) Line(ctx context.Context, text string) error {
	return p.line(ctx, redactText(text, p.Redact))
}

func (p *Printer) line(ctx context.Context, text string) error {
	for ; len(text) > writeSize; text = text[writeSize:] {
		if err := p.write(ctx, text[:writeSize]); err != nil {
			return err
		}
	}
	return p.write(ctx, text+"\n")
}

func (p *Printer) format(v value.Value) (string, error) {
	budget := host.NewBudget(context.Background(), host.Limits{Memory: p.Memory})
	defer budget.Close()
	if p.JSON || p.Deterministic {
		text, err := jsonvalue.Append(nil, v, jsonvalue.Options{SortKeys: p.Deterministic}, budget)
		return string(text), err
	}
	if v.IsArray() || v.IsRecord() {
		if s := ScreenOf(p.Stdout); s.Width > 0 {
			return s.container(v), nil
		}
	}
	return value.ToText(v, budget)
}

func (p *Printer) write(ctx context.Context, text string) error {
	if ctx.Err() != nil {
		return diag.New(diag.Interrupted, "interrupted")
	}
	_, err := io.WriteString(p.Stdout, text)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, syscall.EPIPE):
		return diag.New(diag.OutputClosed, "standard output is closed")
	default:
		return diag.New(diag.IO, "cannot write to standard output: %w", err)
	}
}

// Error reports a failure. A call of exit and a reader that has gone need no report.
func (p *Printer) Error(err error) {
	e := diag.From(err)
	var text string
	switch {
	case e.Code == diag.Exited, e.Code == diag.OutputClosed:
		return
	case p.JSON, p.Agent, e.Code.IsRefusal() && (p.Deterministic || ScreenOf(p.Stderr).Width == 0):
		text = errorJSON(e)
	case e.Code == diag.Interrupted && slices.ContainsFunc(e.Details, func(d diag.Detail) bool { return d.Name == "dialect" }):
		return // as in the script's own shell
	case p.Deterministic:
		text = Screen{}.errorText(e)
	default:
		s := ScreenOf(p.Stderr)
		text = s.errorText(e)
		if e.Code == diag.Interrupted {
			text = s.FreshLine() + text // after the terminal's ^C
		}
	}
	_, _ = io.WriteString(p.Stderr, redactText(text, p.Redact)+"\n") // there is nowhere left to report to
}

// Note writes a line of standard error that is no part of any program's output.
func (p *Printer) Note(text string) {
	_, _ = io.WriteString(p.Stderr, ScreenOf(p.Stderr).paint(faint, Visible(text))+"\n") // there is nowhere left to report to
}

// container shows an Array or a Record on a terminal.
func (s Screen) container(v value.Value) string {
	if isTable(v) {
		return strings.Join(s.table(v.Items()), "\n")
	}
	return strings.Join(s.outline(v), "\n")
}
