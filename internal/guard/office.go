package guard

import (
	"context"
	"encoding/json"

	"github.com/ish-lang/ish/internal/audit"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/value"
)

// maxNote bounds what a script can put in one entry of the log.
const maxNote = 16 << 10

// An Office answers for a session's gate, be that on or off. It is a [builtin.Gate].
type Office struct {
	*Settings
	Guard *Guard // nil where the gate is off
}

// Approve grants a request.
func (o Office) Approve(token string) (what string, err error) {
	dir, err := o.Operator()
	if err != nil {
		return "", err
	}
	granted, err := dir.Grant(token)
	if err != nil {
		return "", err
	}
	return granted[0].What, nil
}

// Can reports whether a principal's roles and grants include a permission.
func (o Office) Can(principal, permission string) (bool, error) {
	if o.Guard != nil {
		if can, err := o.Guard.policy.Can(principal, permission); can || err != nil || principal == o.Principal() {
			return can, err
		}
	}
	roles := &policy.Policy{}
	if err := o.loadRoles(roles, principal); err != nil {
		return false, err
	}
	return roles.Can(principal, permission)
}

// Note adds a script's own entry to the log.
func (o Office) Note(action, target string, meta value.Value) error {
	if o.Guard == nil || !o.Guard.keepsLog() {
		return diag.New(diag.BadState, "this session keeps no audit log").WithHint("use --agent or --policy, or set %sAUDIT_LOG", prefix)
	}
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	text, err := jsonvalue.Append(nil, meta, jsonvalue.Options{}, budget)
	if err != nil {
		return err
	}
	if len(text)+len(action) > maxNote {
		return diag.New(diag.BadArg, "an entry of the audit log can hold %d bytes at most", maxNote)
	}
	entry := audit.Entry{Builtin: "audit.log", Action: o.Guard.redactor.Redact(action), Target: target, Decision: "note"}
	if err := json.Unmarshal([]byte(o.Guard.redactor.Redact(string(text))), &entry.Meta); err != nil {
		return err
	}
	return o.Guard.append(entry)
}

func (o Office) auditFiles() (audit.Files, error) {
	if o.Guard != nil {
		return o.Guard.logFiles, nil
	}
	dir, err := o.State()
	return o.AuditFiles(dir), err
}

// VerifyLog checks the log, and gives how many entries it has.
func (o Office) VerifyLog() (int64, error) {
	files, err := o.auditFiles()
	if err != nil {
		return 0, err
	}
	if !exists(files.Log) && !exists(files.Head) {
		return 0, diag.New(diag.NotFound, "there is no audit log at %s", files.Log).
			WithHint("name its workspace with --workspace, or the log with %sAUDIT_LOG", prefix)
	}
	return audit.Verify(files)
}

// EachEntry gives the log's entries as Records.
func (o Office) EachEntry(visit func(value.Value) error) error {
	files, err := o.auditFiles()
	if err != nil || !exists(files.Log) {
		return err
	}
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	return audit.Read(files, func(e audit.Entry) error {
		var entry fields
		entry.Set("seq", value.Int(e.Seq))
		entry.Set("time", value.Float(float64(e.Time.UnixMilli())/1000))
		for _, f := range [][2]string{
			{"run", e.Run}, {"principal", e.Principal}, {"builtin", e.Builtin}, {"action", e.Action},
			{"target", e.Target}, {"decision", e.Decision}, {"rule", e.Rule},
		} {
			entry.text(f[0], f[1])
		}
		entry.Set("classes", value.Strings(e.Classes))
		text, _ := json.Marshal(e.Meta) // it came from JSON
		meta, err := jsonvalue.Decode(string(text), budget)
		if err != nil {
			return err
		}
		entry.Set("meta", meta)
		return visit(entry.Build())
	})
}
