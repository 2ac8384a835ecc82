package guard

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/state"
	"github.com/ish-lang/ish/internal/value"
)

// maxListed bounds the approvals that one refusal lists.
const maxListed = 20

// An approval is a request that a person has allowed for the rest of the run, or would have to.
type approval struct {
	*request
	rule string
}

func (a approval) covers(path string) bool {
	return slices.ContainsFunc(a.Paths, func(p policy.Path) bool { return p.Classes&changes != 0 && isWithin(p.Name, path) })
}

// includes reports whether a request is part of a batch that was approved.
func (a approval) includes(r *request) bool {
	isNew := func(p policy.Path) bool {
		return !slices.ContainsFunc(a.Paths, func(whole policy.Path) bool {
			return isWithin(whole.Name, p.Name) && p.Classes&changes&^whole.Classes == 0
		})
	}
	return a.isBatch && !r.isBatch && r.Builtin == a.Builtin && r.Argv == nil && len(r.Paths) > 0 && !slices.ContainsFunc(r.Paths, isNew)
}

// digest stands for all that an approval is bound to.
func (g *Guard) digest(r *request) string {
	facts := []any{g.Workspace, g.Principal(), r.Classes & effect.All, r.Argv, r.Program, r.dir, r.steered, r.Confined, r.Hosts, r.name}
	for _, p := range r.Paths {
		facts = append(facts, p.Name, p.Classes)
	}
	return state.Key(g.withoutTempNames(fmt.Sprintf("%#v", facts)))
}

// withoutTempNames makes all names in the private temporary folder alike, since mktemp gives another on each run.
// That loosens nothing: a script can put what it likes under any of them.
func (g *Guard) withoutTempNames(quoted string) string {
	if g.temp == "" {
		return quoted
	}
	folder := strings.Trim(strconv.Quote(g.temp+string(filepath.Separator)), `"`)
	parts := strings.Split(quoted, folder)
	for i, part := range parts[1:] {
		rest := strings.TrimLeftFunc(part, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r) })
		if name := part[:len(part)-len(rest)]; strings.Trim(name, ".") != "" {
			parts[i+1] = "\x00" + rest
		}
	}
	return strings.Join(parts, folder)
}

// approval says what has approved a request, or gives "" if nothing has. The caller holds g.asking.
func (g *Guard) approval(h *host.Handle, r *request, decided ruling) (by string, err error) {
	if err := h.Budget().Err(); err != nil { // a run that was refused meanwhile must not use up a grant that the next will need
		return "", err
	}
	digest := g.digest(r)
	if slices.ContainsFunc(g.approved(), func(a approval) bool { return a.includes(r) || !a.isBatch && g.digest(a.request) == digest }) {
		return "approved earlier in the run", nil
	}
	if granted, ok := g.state.Redeem(digest, g.list("APPROVE")); ok {
		by = "grant " + granted.Token
	} else if by, err = g.ask(h, r, decided.Rule); err != nil {
		return "", err
	}
	if by != "" {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.run.approved = append(g.run.approved, approval{r, decided.Rule})
	}
	return by, nil
}

func (g *Guard) approved() []approval {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clip(g.run.approved)
}

func (g *Guard) refusal(h *host.Handle, r *request, decided ruling) error {
	what, target := g.redactor.Redact(r.what()), g.redactor.Redact(cmp.Or(decided.target, r.target()))
	var e *diag.Error
	switch {
	case decided.code == diag.OutsideWorkspace:
		e = diag.New(decided.code, "cannot %s: it is outside the workspace", what).WithHint("%s", g.nextStep(r, decided))
	case decided.code == diag.PolicyDeny:
		e = diag.New(decided.code, "cannot %s: it is not allowed", what).WithHint("%s", g.nextStep(r, decided))
	case r.isDeclined:
		e = diag.New(diag.PolicyDeny, "cannot %s: it was not approved", what)
	default:
		e = diag.New(decided.code, "approval is needed to %s", what)
		if err := g.listApprovals(h, e, approval{r, decided.Rule}); err != nil {
			e.WithHint("no token could be made: %s", diag.From(err).Message)
		}
	}
	e.Builtin = r.Builtin
	return e.With("rule", decided.Rule).With("target", target)
}

func (g *Guard) nextStep(r *request, decided ruling) string {
	switch {
	case decided.code == diag.OutsideWorkspace:
		return fmt.Sprintf("keep changes within %s, or $TMPDIR for temporary files", g.Workspace)
	case decided.Rule == "secret file" && slices.ContainsFunc(r.Paths, func(p policy.Path) bool { return p.Name == decided.target && p.Classes&changes != 0 }):
		return "it may hold secrets that exist nowhere else; tell the operator what to change in it"
	case decided.Rule == "secret file":
		return "read its example, such as .env.example, or ask the operator for what you need"
	}
	return "no approval lifts this; find another way, or ask the operator to do it"
}

// listApprovals makes a token for this request, and for every other that running the script again is known to need.
func (g *Guard) listApprovals(h *host.Handle, e *diag.Error, first approval) error {
	var records []value.Value
	var tokens, digests []string
	for i, a := range slices.Concat([]approval{first}, g.approved(), g.foreseen(h, first.request)) {
		digest := g.digest(a.request)
		if slices.Contains(digests, digest) || len(digests) == maxListed || i > len(g.approved()) && g.state.IsGranted(digest, g.list("APPROVE")) {
			continue
		}
		targets := a.targets()
		for i := range targets {
			targets[i] = g.redactor.Redact(targets[i])
		}
		asked, err := g.state.Ask(digest, state.Request{
			What: g.redactor.Redact(a.what()), Builtin: a.Builtin, Classes: a.Classes.Names(), Targets: targets, Rule: a.rule, Workspace: g.Workspace,
		})
		if err != nil {
			return err
		}
		var record value.RecordBuilder
		record.Set("what", value.String(asked.What))
		record.Set("token", value.String(asked.Token))
		if record.Set("classes", value.Strings(asked.Classes)); i == 0 {
			record.Set("builtin", value.String(asked.Builtin))
			record.Set("targets", value.Strings(asked.Targets))
		}
		records, tokens, digests = append(records, record.Build()), append(tokens, asked.Token), append(digests, digest)
	}
	if e.With("approval", records[0]); len(records) > 1 {
		e.With("also_needed", value.Array(records[1:]))
	}
	if e.WithHint("ask the operator to run `ish approve %s`, then run this again", strings.Join(tokens, " ")); !g.journals() {
		e.Hint += "; what it did before this point stays done"
	}
	return nil
}
