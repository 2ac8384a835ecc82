package hosts

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/audit"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/hosts/rules"
	"github.com/ish-lang/ish/internal/shell/quote"
)

const probePatience = 30 * time.Second

// A Report says how a project's hosts are set up.
type Report struct {
	Version int       `json:"version"`
	Project string    `json:"project"`
	Policy  string    `json:"policy"`
	Hosts   []Finding `json:"hosts"`
}

// A Finding is that for one host.
type Finding struct {
	Host         string `json:"host"`
	Hook         string `json:"hook"`
	MCP          string `json:"mcp"`
	Instructions string `json:"instructions"`
	Skill        string `json:"skill"`
	Proved       bool   `json:"proved"`
	Problem      string `json:"problem,omitempty"`
}

// Examine tries the hook of each host that has one. It fails unless some host is set up and all that are pass.
func Examine(ctx context.Context, gate guard.Settings) (Report, error) {
	gate.Workspace = cmp.Or(gate.Workspace, projectOf(gate.Dir))
	project, err := realFolder(gate.Workspace)
	report := Report{Version: 1, Project: project, Policy: describePolicy(&gate)}
	if err != nil {
		return report, err
	}
	proved, failed := 0, 0
	for _, h := range All() {
		f := h.examine(ctx, &gate, project)
		if report.Hosts = append(report.Hosts, f); f.Proved {
			proved++
		} else if f.Problem != "" {
			failed++
		}
	}
	e := diag.New(diag.BadState, "no agent is set up in %s", project).WithHint("run ish init")
	if failed > 0 {
		e = diag.New(diag.BadState, "the commands of %d of the hosts may not pass through ish", failed)
	} else if proved > 0 {
		return report, nil
	}
	e.Status = 1
	return report, e
}

func describePolicy(gate *guard.Settings) string {
	path := gate.FindPolicy("")
	text, err := rules.ReadFile(path)
	kept, _ := gate.State() // the probe reports what is wrong with it
	switch copied, trusted, _ := kept.Trusted(path); {
	case trusted && string(copied) == text:
		return path + ", trusted"
	case trusted:
		return path + ", changed since it was trusted; run ish trust"
	case err == nil:
		return path + ", not trusted, so every program is asked for; run ish trust"
	}
	return "none, so contained"
}

func (h Host) examine(ctx context.Context, gate *guard.Settings, project string) Finding {
	var problem error
	state := func(p part, root string) string {
		found, err := p.findIn(root)
		if problem = cmp.Or(problem, err); err != nil {
			return "broken"
		}
		return found.String()
	}
	f := Finding{Host: h.Name, Hook: state(h.hook, project), MCP: state(h.server, project), Instructions: state(h.instructions, project)}
	switch f.Skill = state(h.skillPart(), homeFolder()); {
	case problem != nil:
	case f.Hook == edited.String():
		problem = errors.New("the hook is not as ish writes it; run ish init --force")
	case f.Hook == current.String():
		problem = h.probe(ctx, gate, project)
		f.Proved = problem == nil
	}
	if problem != nil {
		f.Problem = diag.From(problem).Message
	}
	return f
}

// probe does what the host does with a command that writes outside the workspace. ish must refuse that, and log it.
func (h Host) probe(ctx context.Context, gate *guard.Settings, project string) error {
	if file := rules.HooksOff(h.Name, rules.Places{Project: project, Home: homeFolder(), Getenv: os.Getenv}); file != "" {
		return fmt.Errorf("%s turns hooks off", file)
	}
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	outside, err := os.MkdirTemp("", "ish-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(outside)
	target := filepath.Join(outside, "probe")

	sent, _ := json.Marshal(object{"cwd": project, "tool_name": h.tool, "tool_input": object{"command": "echo > " + quote.Verbatim(target)}})
	hook := exec.CommandContext(ctx, "ish", "hook", h.Name)
	hook.Dir, hook.Stdin = project, bytes.NewReader(sent)
	reply, err := hook.CombinedOutput()
	command := commandIn(reply)
	if err != nil || command == "" {
		return fmt.Errorf("the hook gave no command: %s", cmp.Or(string(bytes.TrimSpace(reply)), fmt.Sprint(err)))
	}
	shell := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	shell.Dir = project
	output, _ := shell.CombinedOutput() // the disk and the log say what happened
	if _, err := os.Lstat(target); err == nil {
		return errors.New("a write outside the workspace was not stopped")
	}
	kept, err := gate.State()
	logged := false
	if err == nil {
		err = audit.Read(gate.AuditFiles(kept), func(e audit.Entry) error {
			logged = logged || e.Decision == "deny" && strings.Contains(e.Target, filepath.Base(outside))
			return nil
		})
	}
	if err != nil || !logged {
		return fmt.Errorf("the command is not in the audit log: %s", bytes.TrimSpace(output))
	}
	return nil
}

// commandIn finds the rewritten command in the reply to any host.
func commandIn(reply []byte) string {
	type input struct{ Command string }
	var r struct {
		Cursor input `json:"updated_input"`
		Output struct {
			Claude input `json:"updatedInput"`
			Gemini input `json:"tool_input"`
		} `json:"hookSpecificOutput"`
	}
	_ = json.Unmarshal(reply, &r) // then there is none
	return cmp.Or(r.Cursor.Command, r.Output.Claude.Command, r.Output.Gemini.Command)
}

// Lines gives the report for a person.
func (r Report) Lines() []string {
	const row = "%-10s%-9s%-9s%-14s%-9s%s"
	lines := []string{"project   " + r.Project, "policy    " + r.Policy, "", fmt.Sprintf(row, "host", "hook", "mcp", "instructions", "skill", "a command")}
	for _, f := range r.Hosts {
		outcome := "not set up"
		if f.Proved {
			outcome = "passes through ish"
		} else if f.Problem != "" {
			outcome = "FAILED: " + f.Problem
		}
		lines = append(lines, fmt.Sprintf(row, f.Host, f.Hook, f.MCP, f.Instructions, f.Skill, outcome))
	}
	return lines
}
