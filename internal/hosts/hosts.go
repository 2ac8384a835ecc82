// Package hosts sets ish up in coding agents, and answers their hooks.
//
// A host shows each shell command to a hook before it runs it. The hook holds the command to the host's own rules,
// and rewrites it so that ish runs it behind the effect gate. docs/agents.md is the manual.
package hosts

import (
	"runtime"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/hosts/rules"
)

// A Host is a coding agent.
type Host struct {
	Name  string
	title string

	hook, server, instructions part   // in the project
	skill                      string // where its skill goes, from the home folder
	next                       string // what is left for the person to do

	tool            string // its name for the shell tool
	projectVariable string // tells a hook the project's folder
	canAsk          bool   // it puts a hook's "ask" to the person
	noSubstitution  bool   // it refuses a command that has $( )
	rules           func(rules.Places) ([]rules.Rule, error)
	reply           func(answer) object
}

type object = map[string]any

const (
	serverEntry = `{"command": "ish", "args": ["mcp", "stdio"]}`
	codexServer = "[mcp_servers.ish]\ncommand = \"ish\"\nargs = [\"mcp\", \"stdio\"]\n"
)

// All gives the hosts.
func All() []Host {
	hookIn := func(file string, format rules.Format, event, tool, name string) part {
		return part{file, setting{
			format: format, path: []string{"hooks", event}, mark: "ish hook " + name,
			value: `{"matcher": "` + tool + `", "hooks": [{"type": "command", "command": "ish hook ` + name + `"}]}`,
		}}
	}
	serverIn := func(file string, format rules.Format) part {
		return part{file, setting{format: format, path: []string{"mcpServers", "ish"}, value: serverEntry}}
	}
	return []Host{{
		Name: "claude", title: "Claude Code",
		hook:         hookIn(".claude/settings.json", rules.JSON, "PreToolUse", "Bash", "claude"),
		server:       serverIn(".mcp.json", rules.JSON),
		instructions: part{"CLAUDE.md", markdownBlock()}, skill: ".claude/skills/ish/SKILL.md",
		tool: "Bash", projectVariable: "CLAUDE_PROJECT_DIR", canAsk: true, rules: rules.Claude, reply: replyToClaude,
	}, {
		Name: "codex", title: "Codex",
		hook:         hookIn(".codex/hooks.json", rules.JSON, "PreToolUse", "Bash", "codex"),
		server:       part{".codex/config.toml", tomlBlock(codexServer, "mcp_servers", "ish")},
		instructions: part{"AGENTS.md", markdownBlock()}, skill: ".codex/skills/ish/SKILL.md",
		next: "trust the hook in /hooks, and let its sandbox write ish's state with: codex --add-dir STATE",
		tool: "Bash", rules: rules.Codex, reply: replyToClaude,
	}, {
		Name: "gemini", title: "Gemini CLI",
		hook:         hookIn(".gemini/settings.json", rules.Commented, "BeforeTool", "run_shell_command", "gemini"),
		server:       serverIn(".gemini/settings.json", rules.Commented),
		instructions: part{"GEMINI.md", markdownBlock()}, skill: ".gemini/skills/ish/SKILL.md",
		next: "trust this folder, or it ignores the hook",
		tool: "run_shell_command", projectVariable: "GEMINI_PROJECT_DIR", canAsk: true, noSubstitution: true,
		rules: rules.Gemini, reply: replyToGemini,
	}, {
		Name: "cursor", title: "Cursor",
		hook: part{".cursor/hooks.json", setting{
			format: rules.Commented, path: []string{"hooks", "preToolUse"}, mark: "ish hook cursor", versioned: true,
			value: `{"command": "ish hook cursor", "matcher": "Shell", "failClosed": true}`,
		}},
		server:       serverIn(".cursor/mcp.json", rules.Commented),
		instructions: part{".cursor/rules/ish.mdc", wholeFile(cursorRule())}, skill: ".cursor/skills/ish/SKILL.md",
		tool: "Shell", projectVariable: "CURSOR_PROJECT_DIR", rules: rules.Cursor, reply: replyToCursor,
	}, {
		Name: "opencode", title: "OpenCode",
		hook: part{".opencode/plugins/ish.js", wholeFile(openCodePlugin)},
		server: part{"opencode.json", setting{
			format: rules.JSONC, path: []string{"mcp", "ish"},
			value: `{"type": "local", "command": ["ish", "mcp", "stdio"], "enabled": true}`,
		}},
		instructions: part{"AGENTS.md", markdownBlock()}, skill: ".config/opencode/skills/ish/SKILL.md",
		tool: "bash", rules: rules.OpenCode, reply: replyToClaude,
	}}
}

// Names lists the hosts.
func Names() (names []string) {
	for _, h := range All() {
		names = append(names, h.Name)
	}
	return names
}

// Find gives the host with a name.
func Find(name string) (Host, error) {
	for _, h := range All() {
		if h.Name == name {
			return h, nil
		}
	}
	e := diag.New(diag.BadArg, "there is no host %q", name).WithHint("the hosts are %s", strings.Join(Names(), ", ")).Suggest(name, Names())
	e.Status = 2
	return Host{}, e
}

func (h Host) parts() []part { return []part{h.hook, h.server, h.instructions} }

func requirePOSIX() error {
	if runtime.GOOS != "windows" {
		return nil
	}
	return diag.New(diag.Unimplemented, "ish cannot hook an agent's commands on Windows").WithHint("use WSL, or give the agent `ish mcp stdio`")
}
