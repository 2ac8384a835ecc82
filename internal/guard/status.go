package guard

import (
	"runtime"

	"github.com/ish-lang/ish/internal/confine"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/value"
)

type fields struct{ value.RecordBuilder }

func (f *fields) text(name, text string) {
	if text == "" {
		f.Set(name, value.Null())
	} else {
		f.Set(name, value.String(text))
	}
}

// Status says what is really enforced.
func (o Office) Status() value.Value {
	g := o.Guard
	if g == nil {
		g = &Guard{Settings: *o.Settings, policy: &policy.Policy{Base: policy.Permissive}, confiner: new(confiner)}
	}
	var status fields
	status.text("mode", map[bool]string{true: "agent", false: "human"}[g.Agent])
	status.text("principal", g.Principal())
	status.text("workspace", g.Workspace)
	if status.text("base", g.policy.Base.String()); g.Sandbox {
		status.text("base", "sandbox")
	}
	status.Set("policy_files", value.Strings(g.sources))
	status.Set("policy", g.classVerdicts())
	status.Set("writable", value.Strings(g.writable))
	status.Set("programs", g.programStatus())
	status.Set("hides_secrets", value.Bool(g.hidesSecrets()))
	status.Set("redacts", value.Bool(g.Redacts()))
	if status.text("audit_log", ""); g.keepsLog() {
		status.text("audit_log", g.logFiles.Log)
	}
	status.Set("journal", value.Bool(g.journals()))
	status.Set("governor", o.Governors())
	return status.Build()
}

// classVerdicts gives the verdict on each class where no rule is more particular.
func (g *Guard) classVerdicts() value.Value {
	var verdicts fields
	for class := effect.Pure; class != 0; class <<= 1 {
		r := policy.Request{Classes: class, Confined: g.Workspace != "" && class&changes != 0}
		if class == effect.Exec {
			r.Confined = g.Workspace != "" && g.confiner.problem(g) == nil
		}
		decision := g.decide(r).Decision
		if class == effect.Exec && g.Workspace != "" && !r.Confined {
			decision = max(decision, policy.Ask)
		}
		verdicts.text(class.String(), decision.String())
	}
	return verdicts.Build()
}

func (g *Guard) programStatus() value.Value {
	if g.Sandbox { // which says nothing of the real kernel
		return value.Null()
	}
	support := confine.Probe()
	limits := support.Missing
	confined := g.Workspace != "" && g.confiner.problem(g) == nil
	if g.Workspace != "" && !confined {
		limits = append(limits, diag.From(g.confiner.problem(g)).Message)
	}
	if runtime.GOOS != "linux" {
		limits = append(limits, "the memory of programs is not counted")
	}
	var status fields
	status.Set("confined", value.Bool(confined))
	status.Set("network_closed", value.Bool(confined && g.restricts()))
	status.Set("signals_scoped", value.Bool(confined && support.Signals))
	status.Set("landlock", value.Int(support.Landlock))
	status.Set("seccomp", value.Bool(support.Seccomp))
	status.Set("limits", value.Strings(limits))
	return status.Build()
}

// Governors gives each limit, or null, and how much of it the run has used.
func (o Office) Governors() value.Value {
	s, g := o.Settings, o.Guard
	var used Counts
	if g != nil {
		g.mu.Lock()
		used = g.run.used
		g.mu.Unlock()
	}
	var status fields
	limit := func(name string, most int64) {
		if status.Set(name, value.Null()); most > 0 {
			status.Set(name, value.Int(most))
		}
	}
	for _, c := range []struct {
		name       string
		used, most int64
	}{
		{"ops", used.Operations, s.Most.Operations}, {"files", used.Files, s.Most.Files},
		{"procs", used.Programs, s.Most.Programs}, {"net", used.Requests, s.Most.Requests},
	} {
		if limit("max_"+c.name, c.most); g != nil { // with the gate off nothing is counted
			status.Set(c.name, value.Int(c.used))
		}
	}
	limit("timeout_ms", s.Timeout.Milliseconds())
	limit("max_output_bytes", s.Output)
	return status.Build()
}
