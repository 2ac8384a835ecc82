package hosts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/hosts/rules"
)

const (
	maxEvent   = 16 << 20
	maxCommand = 128 << 10 // as for any one argument on Linux
)

// An event is what any of the hosts tells a hook.
type event struct {
	Tool  string                     `json:"tool_name"`
	Input map[string]json.RawMessage `json:"tool_input"`
	Dir   string                     `json:"cwd"`
	Roots []string                   `json:"workspace_roots"`
	Mode  string                     `json:"permission_mode"`
}

// An answer is what the hook decides. The zero answer leaves the call to the host.
type answer struct {
	decision rules.Decision
	reason   string
	input    map[string]json.RawMessage // all of it, with the command rewritten; nil if it is denied
}

// Hook reads one event and gives the reply. workspace is the operator's choice, or "". After an error the command must be blocked.
func (h Host) Hook(from io.Reader, workspace string) (string, error) {
	text, err := io.ReadAll(io.LimitReader(from, maxEvent+1))
	if err != nil || len(text) > maxEvent {
		return "", diag.New(diag.BadValue, "cannot read the hook's input, which may have %d MB at most", maxEvent>>20)
	}
	var e event
	if err = json.Unmarshal([]byte(strings.TrimPrefix(string(text), "\uFEFF")), &e); err == nil && e.Tool == "" {
		err = errors.New("it has no tool_name")
	}
	if err != nil {
		return "", diag.New(diag.BadValue, "the hook's input is not an event of %s: %w", h.title, err)
	}
	var a answer
	if slices.ContainsFunc(All(), func(some Host) bool { return some.tool == e.Tool }) { // Cursor also calls Claude Code's hooks
		if a, err = h.decide(e, workspace); err != nil {
			return "", err
		}
	}
	reply, err := json.Marshal(h.reply(a))
	return string(reply), err
}

func (h Host) decide(e event, workspace string) (answer, error) {
	var command string
	if raw := e.Input["command"]; json.Unmarshal(raw, &command) != nil || string(raw) == "null" || strings.ContainsRune(command, 0) {
		return answer{}, diag.New(diag.BadValue, "the hook's tool_input has no command that a shell could run")
	}
	if len(command) > maxCommand {
		return answer{decision: rules.Deny, reason: fmt.Sprintf("the command is over %d KB; put it in a file, and run that", maxCommand>>10)}, nil
	}
	self, err := os.Executable()
	if err = cmp.Or(requirePOSIX(), err); err != nil {
		return answer{}, err
	}
	if e.Dir, err = filepath.Abs(cmp.Or(e.Dir, h.project(e))); err != nil {
		return answer{}, err
	}
	project := cmp.Or(h.project(e), projectOf(e.Dir))
	if workspace, err = realFolder(cmp.Or(workspace, project)); err != nil {
		return answer{}, err
	}
	w := wrapper{self: self, workspace: workspace, handsBack: !h.noSubstitution}
	command = w.unwrap(command)

	at := rules.Places{Project: project, Dir: e.Dir, Home: homeFolder(), Getenv: os.Getenv}
	own, err := h.rules(at)
	if err != nil {
		return answer{decision: rules.Deny, reason: fmt.Sprintf("ish cannot check %s's own rules, so it runs nothing: %v", h.title, err)}, nil
	}
	a := answer{decision: rules.Allow, reason: "ish confines and records this command"}
	switch rule := rules.Judge(own, command, at); {
	case rule.Decision == rules.Deny:
		return answer{decision: rules.Deny, reason: fmt.Sprintf("%s denies this command", rule)}, nil
	case rule.Decision == rules.Ask && !h.canAsk:
		return answer{decision: rules.Deny, reason: fmt.Sprintf(
			"%s needs approval, which a hook of %s cannot ask for. Ask the user to run the command, or to move the rule to `ask` in %s and grant it with `ish approve`",
			rule, h.title, policyFile)}, nil
	case rule.Decision == rules.Ask:
		a = answer{decision: rules.Ask, reason: fmt.Sprintf("%s asks before this command", rule)}
	case e.Mode == "plan" && h.canAsk:
		a = answer{decision: rules.Ask, reason: "plan mode changes nothing unasked"}
	}
	a.input = e.Input
	a.input["command"], err = json.Marshal(w.wrap(command))
	return a, err
}

// project gives the project's folder as the host names it, or "". Unlike the working directory, no command can move it.
func (h Host) project(e event) string {
	for _, root := range e.Roots {
		if _, inside := vfs.Within(root, e.Dir); inside {
			return root
		}
	}
	if len(e.Roots) > 0 {
		return e.Roots[0]
	}
	return os.Getenv(h.projectVariable)
}

// projectOf gives the nearest folder at or above dir that is set up or is a repository, or else dir.
func projectOf(dir string) string {
	for _, sign := range []string{policyFile, ".git"} {
		for at := dir; at != filepath.Dir(at) && at != homeFolder(); at = filepath.Dir(at) {
			if _, err := os.Lstat(filepath.Join(at, sign)); err == nil {
				return at
			}
		}
	}
	return dir
}

// replyToClaude also serves Codex, and the plugin for OpenCode.
func replyToClaude(a answer) object {
	if a.decision == rules.None {
		return object{}
	}
	output := object{"hookEventName": "PreToolUse", "permissionDecision": a.decision.String(), "permissionDecisionReason": a.reason}
	if a.input != nil {
		output["updatedInput"] = a.input
	}
	return object{"hookSpecificOutput": output}
}

func replyToGemini(a answer) object {
	if a.decision == rules.None {
		return object{}
	}
	reply := object{"decision": a.decision.String(), "reason": a.reason}
	if a.input != nil {
		reply["hookSpecificOutput"] = object{"hookEventName": "BeforeTool", "tool_input": a.input}
	}
	return reply
}

func replyToCursor(a answer) object {
	if a.decision == rules.Deny {
		return object{"permission": "deny", "user_message": a.reason, "agent_message": a.reason}
	}
	reply := object{"permission": "allow"}
	if a.input != nil {
		reply["updated_input"] = a.input
	}
	return reply
}
