package render

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/handles"
	"github.com/ish-lang/ish/internal/observe"
	"github.com/ish-lang/ish/internal/value"
)

// ObserveCall is a script that observes the command in its arguments, for [Printer.Observation]. Zero is no time-out.
func ObserveCall(seconds float64) string {
	if seconds == 0 {
		return "observe(args())"
	}
	return fmt.Sprintf("observe(args(), {timeout: %.9f})", min(seconds, math.MaxInt32))
}

// Observation writes what the builtin observe gave, and returns the command's status as an error unless that is 0.
func (p *Printer) Observation(ctx context.Context, result value.Value) (err error) {
	summary := builtin.Option(result, "summary").Str()
	if p.JSON {
		err = p.Value(ctx, result)
	} else {
		err = p.write(ctx, redactText(summary, p.Redact))
	}
	if builtin.Option(result, "timed_out").IsTrue() && !p.JSON && !observe.IsSummary(summary) {
		p.Note("ish: timed out")
	}
	if status := builtin.Option(result, "exit_code").Int(); err == nil && status != 0 {
		return diag.Exit(int(status))
	}
	return err
}

// ownSummary gives the text of a value that is an observation, or the summary from one.
func ownSummary(v value.Value) (text string, ok bool) {
	if summary := builtin.Option(v, "summary"); summary.IsString() && builtin.Option(v, "failures").IsArray() && builtin.Option(v, "cautions").IsArray() {
		return summary.Str(), true
	}
	if v.IsString() && observe.IsSummary(v.Str()) {
		return v.Str(), true
	}
	return "", false
}

// observed summarises text, or what sh gave, if that is recognised as the output of a command.
func observed(v value.Value, info handles.Info) (Shown, bool) {
	const longest = 16 << 20
	stdout, stderr, status := builtin.Option(v, "stdout"), builtin.Option(v, "stderr"), builtin.Option(v, "exit_code")
	output, code := "", observe.UnknownStatus
	switch {
	case info.Bytes > longest:
		return Shown{}, false
	case v.IsString():
		output = v.Str()
	case stdout.IsString() && stderr.IsString() && status.IsInt():
		output, code = strings.TrimPrefix(strings.TrimSuffix(stdout.Str(), "\n")+"\n"+stderr.Str(), "\n"), int(status.Int())
	default:
		return Shown{}, false
	}
	report := observe.Text(observe.Command{}, output, code)
	if !report.IsTelling() {
		return Shown{}, false
	}
	summary := report.Summary(fmt.Sprintf("handle(%q) | budget(1000)", info.ID))
	text := "@handle " + info.ID + "\n" + strings.TrimSuffix(summary, "\n")
	if len(text) >= len(output) && v.IsString() {
		return Shown{Text: output, Whole: true}, true
	}
	return Shown{Text: text, Handle: info.ID}, len(text) < info.Bytes
}
