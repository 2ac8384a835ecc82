package guard

import (
	"cmp"
	"errors"
	"slices"
	"syscall"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/policy"
)

// Admit implements [host.Guard].
func (g *Guard) Admit(h *host.Handle, a host.Action) error {
	if g.Agent && a.Path == vfs.Terminal { // scripts try it to learn whether there is a person to ask
		return diag.New(diag.IO, "cannot open %s, as agent mode has no terminal: %w", a.Path, syscall.ENXIO)
	}
	if !a.Quiet {
		r := g.resolveAction(a)
		if passed, err := g.passesOver(a, r); passed {
			return cmp.Or(err, error(diag.New(diag.OSDenied, "cannot read %s: %w", a.Path, syscall.EACCES)))
		}
		_, err := g.admit(h, r)
		return err
	}
	// Facts such as the time or a file's size are free, unless a rule names the builtin.
	if a.Builtin == "" || !g.policy.HasRules() {
		return nil
	}
	r := &request{op: "call", name: a.Builtin, Request: policy.Request{Classes: effect.ReadLocal, Builtin: a.Builtin}}
	if g.decide(r.Request).Decision == policy.Allow {
		return nil
	}
	_, err := g.admit(h, r)
	return err
}

// admit counts a request, decides on it, seeks approval if that is needed, and records the outcome before anything is done.
func (g *Guard) admit(h *host.Handle, r *request) (ruling, error) {
	if err := g.count(r); err != nil {
		h.Budget().Abort(err)
		return ruling{}, cmp.Or(g.record(r, "deny", "governor"), err)
	}
	r.isDue = true
	decided := g.judge(r)
	outcome := decided.Decision.String()
	if decided.Decision == policy.Ask {
		g.asking.Lock()
		defer g.asking.Unlock()
		by, err := g.approval(h, r, decided)
		if err != nil {
			return decided, err
		}
		if by != "" {
			outcome, decided.Rule, decided.code = "approved", decided.Rule+"; "+by, ""
		}
	}
	if err := g.record(r, outcome, decided.Rule); err != nil {
		return decided, g.refuse(h, err)
	}
	if decided.code == "" {
		return decided, nil
	}
	return decided, g.refuse(h, g.refusal(h, r, decided))
}

func (g *Guard) count(r *request) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, governor := range []struct {
		counts bool
		used   *int64
		most   int64
		what   string
		name   string
	}{
		{true, &g.run.used.Operations, g.Most.Operations, "operations", "MAX_OPS"},
		{r.Argv == nil && r.Classes&changes != 0 && len(r.Paths) > 0, &g.run.used.Files, g.Most.Files, "changes to files", "MAX_FILES"},
		{r.Argv != nil, &g.run.used.Programs, g.Most.Programs, "programs", "MAX_PROCS"},
		{r.Argv == nil && r.Classes&effect.Network != 0, &g.run.used.Requests, g.Most.Requests, "network requests", "MAX_NET"},
	} {
		if !governor.counts {
			continue
		}
		if *governor.used++; governor.most > 0 && *governor.used > governor.most {
			return diag.New(diag.BudgetExceeded, "the run needs more than %d %s", governor.most, governor.what).
				With("limit", prefix+governor.name).WithHint("do less in one run, or ask the operator to raise %s%s", prefix, governor.name)
		}
	}
	return nil
}

// Refused implements [host.Guard].
func (g *Guard) Refused(h *host.Handle, a host.Action, refusal *diag.Error) error {
	r := g.resolveAction(a)
	rule := map[diag.Code]string{diag.OutsideWorkspace: "workspace", diag.PolicyDeny: "deny list"}[refusal.Code]
	if i := slices.IndexFunc(refusal.Details, func(d diag.Detail) bool { return d.Name == "rule" }); i >= 0 {
		rule, _ = refusal.Details[i].Value.(string)
	} else {
		hint := g.nextStep(r, ruling{policy.Verdict{Rule: rule}, refusal.Code, ""})
		if errors.Is(refusal, vfs.ErrHardLinked) {
			hint = "write a new file and move it into this one's place"
		}
		refusal.With("rule", rule).With("target", r.target()).WithHint("%s", hint)
	}
	g.mu.Lock()
	repeated := g.run.refusal == error(refusal) //nolint:errorlint // each layer of the host passes the same one up
	g.mu.Unlock()
	if repeated {
		return refusal
	}
	return cmp.Or(g.record(r, "deny", rule), g.refuse(h, refusal))
}

// refuse ends the run and all that it started. The first refusal is its outcome.
func (g *Guard) refuse(h *host.Handle, refusal error) error {
	h.Budget().Abort(new(*diag.From(refusal))) // a copy, as the caller goes on to fill this one in
	g.mu.Lock()
	defer g.mu.Unlock()
	g.run.refusal = cmp.Or(g.run.refusal, refusal)
	return refusal
}

// Hides implements [host.Guard].
func (g *Guard) Hides(abs string) bool {
	if !g.Holds() {
		return false
	}
	path := resolve(abs, false)
	hidden := g.closedBy(path) != ""
	if !hidden && g.policy.HasPathRules() {
		read := policy.Request{Classes: effect.ReadLocal, Paths: []policy.Path{{Name: path, Classes: effect.ReadLocal}}}
		hidden = g.decide(read).Decision == policy.Deny
	}
	if hidden {
		g.notice("skipped", path, "the search passed over "+path+", which is protected")
	}
	return hidden
}
