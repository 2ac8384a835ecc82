package render

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/handles"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/summary"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/internal/value"
)

// maxUnkept is the most that is shown whole because no handle could be made for it.
const maxUnkept = 32 << 10

// An Agent turns results into what a model is shown. It is safe for concurrent use.
//
// What it gives is free of secrets already. Do not redact it again: AECON is not text that a redactor can read.
type Agent struct {
	guard.Display
	store  handles.Store
	redact func(string) string // nil where secrets are shown
	memory int64
	output int64

	sandboxed bool // so it has made no handles
}

// Shown is a result as a model sees it.
type Shown struct {
	Text   string
	Handle string // the id that gives all of it, if one was made
	Whole  bool   // nothing was left out
}

// NewAgent gives the Agent for a session with these settings and this limit on memory. Outside agent mode it makes no handles.
func NewAgent(settings guard.Settings, memory int64, deterministic bool) (*Agent, error) {
	if err := settings.Complete(); err != nil {
		return nil, err
	}
	display, err := settings.Display()
	if err != nil {
		return nil, err
	}
	a := &Agent{Display: display, store: settings.Handles(), memory: memory, output: settings.Output, sandboxed: settings.Sandbox}
	if a.Deterministic = a.Deterministic || deterministic; !settings.Agent {
		a.HandleBytes = 0
	}
	if settings.Redacts() {
		a.redact = settings.Redactor().Redact
	}
	return a, nil
}

// Apart gives the environment for a session whose handles no other can reach. Call [Agent.Forget] when it ends.
func Apart(env []string) []string {
	const name = "IRONSHELL_SESSION="
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool { return strings.HasPrefix(entry, name) })
	return append(env, name+rand.Text())
}

// Forget removes all the handles of a session that was [Apart].
func (a *Agent) Forget() error {
	if a.sandboxed {
		return nil
	}
	return a.store.Remove()
}

// Value shows a result: nothing for null, a String as it is, and other data as AECON.
// One that is too large becomes a page, or a handle with a preview or a summary.
func (a *Agent) Value(v value.Value) (shown Shown, err error) {
	budget := host.NewBudget(context.Background(), host.Limits{Memory: a.memory})
	defer budget.Close()
	switch {
	case v.IsNull():
		return Shown{Whole: true}, nil
	case a.Deterministic:
		text, err := jsonvalue.Append(nil, v, jsonvalue.Options{SortKeys: true}, budget)
		if err != nil {
			return Shown{}, err
		}
		shown = Shown{Text: redactText(string(text), a.redact), Whole: true}
	default:
		if shown, err = a.show(v, budget); err != nil {
			return Shown{}, err
		}
	}
	return shown, checkOutput(shown.Text, a.output)
}

// Text shows what a script printed, as [Agent.Value] shows a String.
func (a *Agent) Text(text string) (Shown, error) {
	budget := host.NewBudget(context.Background(), host.Limits{Memory: a.memory})
	defer budget.Close()
	return a.show(value.String(text), budget)
}

func (a *Agent) show(v value.Value, budget *host.Budget) (Shown, error) {
	v, err := redactValue(v, a.redact, budget)
	if err != nil {
		return Shown{}, err
	}
	if summary.IsPage(v) && !a.exceedsBudget(v) { // the script has said how much it wants
		text, err := pageText(v, budget)
		return Shown{Text: text, Whole: true}, err
	}
	w, err := summary.Write(v, budget)
	switch {
	case err != nil:
		return Shown{}, err
	case !v.IsString() && !v.IsArray() && !v.IsRecord():
	case a.TokenBudget > 0:
		return a.page(w, budget)
	case a.HandleBytes > 0 && len(w.Text) > a.HandleBytes:
		if text, ok := ownSummary(v); ok {
			return Shown{Text: strings.TrimSuffix(text, "\n"), Whole: v.IsString()}, nil
		}
		info, unkept := a.keep(w, budget)
		if unkept == nil {
			if shown, ok := observed(v, info); ok {
				return shown, nil
			}
		}
		if unkept == nil || len(w.Text) > maxUnkept {
			return a.preview(v, info, unkept, budget)
		}
	}
	return Shown{Text: w.Text, Whole: true}, nil
}

// keep makes a handle. If it cannot, the Info has all but an ID.
func (a *Agent) keep(w summary.Written, budget *host.Budget) (handles.Info, error) {
	info := handles.Info{Shape: summary.Shape(w.Value), Items: itemCount(w.Value), Bytes: len(w.Text)}
	encoded, err := w.AECON(budget)
	if err == nil {
		info.ID, err = a.store.Put(encoded, info)
	}
	return info, err
}

// page shows a value within the budget of tokens, if one item and the line about the rest fit.
func (a *Agent) page(w summary.Written, budget *host.Budget) (Shown, error) {
	const longestToken, trailerTokens = 128, 56
	v, text := w.Value, w.Text
	if len(text) <= a.TokenBudget || len(text)/longestToken <= a.TokenBudget && tokens.Count(text) <= a.TokenBudget {
		return Shown{Text: text, Whole: true}, nil
	}
	limit := max(a.TokenBudget-trailerTokens, 1)
	page, err := summary.Page(v, limit, 0, budget)
	if err != nil {
		return Shown{}, err
	}
	var shown Shown
	if shown.Text, err = pageText(page, budget); err != nil || a.HandleBytes == 0 {
		return shown, err
	}
	info, unkept := a.keep(w, budget)
	if a.exceedsBudget(page) && len(shown.Text) > a.HandleBytes {
		return a.preview(v, info, unkept, budget) // even one item is too large
	}
	if cursor := builtin.Option(page, "next_cursor"); unkept == nil && cursor.IsInt() {
		shown.Text += fmt.Sprintf("\tnext=handle(%q) | budget(%d, %d)", info.ID, limit, cursor.Int())
	}
	shown.Handle = info.ID
	return shown, nil
}

func (a *Agent) exceedsBudget(page value.Value) bool {
	cost := builtin.Option(page, "page_tokens")
	return a.TokenBudget > 0 && cost.IsInt() && cost.Int() > int64(a.TokenBudget)
}

// pageText writes what [summary.Page] gave: the page, and a line with the other fields.
func pageText(page value.Value, budget *host.Budget) (string, error) {
	keys, fields := page.Record().Keys(), page.Record().Values()
	text, err := summary.Text(fields[0], budget)
	var facts []string
	for i := 1; i < len(keys); i++ {
		facts = append(facts, keys[i]+"="+fields[i].String())
	}
	return strings.TrimSuffix(text, "\n") + "\n@page " + strings.Join(facts, "\t"), err
}
