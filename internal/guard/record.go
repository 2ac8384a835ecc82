package guard

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/ish-lang/ish/internal/audit"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/state"
)

// maxTarget bounds what the log keeps of one command line.
const maxTarget = 4 << 10

// AuditFiles gives the files of the log that these settings name, or else of the workspace's own.
func (s *Settings) AuditFiles(dir state.Dir) audit.Files {
	log := dir.AuditLog(resolve(s.abs(cmp.Or(s.Workspace, s.Dir)), false))
	if named := s.get("AUDIT_LOG"); named != "" {
		log = resolve(s.abs(named), false)
	}
	return dir.AuditFiles(log, s.abs(s.get("AUDIT_KEY_FILE")))
}

func (g *Guard) keepsLog() bool {
	return g.Agent || g.Policy != "" && g.Workspace != "" || g.get("AUDIT_LOG") != ""
}

// record logs the outcome of a request. If it cannot, the action does not happen.
func (g *Guard) record(r *request, outcome, rule string) error {
	if !g.keepsLog() {
		return nil
	}
	target := r.target()
	if len(r.Paths) == 0 && r.Argv == nil && r.Classes&^(effect.ReadLocal|effect.WriteLocal) == 0 && outcome == "allow" { // a null device
		return nil
	}
	if r.Classes == effect.ReadLocal && outcome == "allow" && !g.isFirst(r.op+" "+target) {
		return nil
	}
	return g.append(audit.Entry{Builtin: r.Builtin, Action: r.op, Target: target, Classes: r.Classes.Names(), Decision: outcome, Rule: rule})
}

// isFirst reports whether this is the first time in the run that it is asked about a key.
func (g *Guard) isFirst(key string) bool {
	const remembered = 100_000
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.run.logged == nil || len(g.run.logged) >= remembered {
		g.run.logged = map[string]bool{}
	}
	seen := g.run.logged[key]
	g.run.logged[key] = true
	return !seen
}

// append adds an entry to the log, with its secrets taken out.
func (g *Guard) append(e audit.Entry) error {
	if e.Target = g.redactor.Redact(e.Target); len(e.Target) > maxTarget {
		e.Target = fmt.Sprintf("%s… (%d more bytes)", e.Target[:maxTarget], len(e.Target)-maxTarget)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.log == nil {
		files := g.logFiles
		if err := g.state.Make("audit"); err != nil {
			return g.fail(err)
		}
		_ = os.MkdirAll(filepath.Dir(files.Log), 0o700) // opening it says what is wrong
		log, err := audit.Open(files, g.get("AUDIT_KEY_FILE") == "")
		if err != nil {
			return g.fail(err)
		}
		g.log = log
	}
	e.Run, e.Principal = g.run.id, g.Principal()
	return g.fail(g.log.Append(e))
}

// fail makes a failure of the log a refusal, which no script can catch and go on from. The caller holds the lock.
func (g *Guard) fail(err error) error {
	if err == nil {
		return nil
	}
	cause := diag.From(err)
	e := diag.New(diag.PolicyDeny, "nothing can be done while the audit log cannot be written: %s", cause.Message).
		With("rule", "audit").With("target", g.logFiles.Log).WithHint("%s", cmp.Or(cause.Hint, "ask the operator to run `ish audit verify`"))
	g.run.refusal = cmp.Or(g.run.refusal, error(e))
	return e
}

// notice tells of something that stops nothing, once in a run.
func (g *Guard) notice(kind, target, message string) {
	if !g.isFirst(kind + " " + target) {
		return
	}
	g.tell(g.notices, kind, target, message)
	if kind == "control_file_changed" && g.keepsLog() {
		_ = g.append(audit.Entry{Action: kind, Target: target, Decision: "notice"}) // a failure becomes the run's outcome
	}
}

func (s *Settings) tell(w io.Writer, kind, target, message string) {
	line := "ish: " + visible(message)
	if s.Agent {
		text, _ := json.Marshal(map[string]any{"notice": map[string]string{"code": kind, "message": message, "target": target}}) // strings always encode
		line = string(text)
	}
	_, _ = fmt.Fprintln(w, s.Redactor().Redact(line)) // there is nowhere else to say so
}
