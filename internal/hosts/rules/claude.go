package rules

import (
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

func claudeFiles(at Places) []string {
	files := append(at.inProject(".claude/settings.json", ".claude/settings.local.json"), filepath.Join(at.folder("CLAUDE_CONFIG_DIR", ".claude"), "settings.json"))
	for _, managed := range []string{"/etc/claude-code", "/Library/Application Support/ClaudeCode"} {
		files = append(append(files, managed+"/managed-settings.json"), filesIn(managed+"/managed-settings.d", ".json")...)
	}
	return files
}

// Claude reads the permissions of Claude Code.
func Claude(at Places) ([]Rule, error) {
	return permissions(claudeFiles(at), func(tool, pattern string) func(Command) bool {
		if tool != "Bash" {
			if strings.HasPrefix(pattern, "//") { // two slashes are the root, and one the project
				pattern = pattern[1:]
			} else if strings.HasPrefix(pattern, "/") {
				pattern = "." + pattern
			}
			return fileRule(tool, pattern, at)
		}
		if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
			pattern = prefix + " *"
		}
		return wildcard(pattern, false)
	})
}

// Cursor reads the permissions of Cursor's command line, where Shell(git) is any git command and Shell(curl:*) names arguments.
func Cursor(at Places) ([]Rule, error) {
	files := append(at.inProject(".cursor/cli.json"), filepath.Join(at.folder("CURSOR_CONFIG_DIR", ".cursor"), "cli-config.json"),
		filepath.Join(at.folder("XDG_CONFIG_HOME", ".config"), "cursor", "cli-config.json"))
	return permissions(files, func(tool, pattern string) func(Command) bool {
		if tool != "Shell" {
			return fileRule(tool, pattern, at)
		}
		if program, arguments, ok := strings.Cut(pattern, ":"); ok {
			return wildcard(program+" "+arguments, false)
		}
		return wildcard(pattern+" *", false)
	})
}

// permissions reads lists of Tool(pattern). matcher gives nil for a rule that no command can break.
func permissions(files []string, matcher func(tool, pattern string) func(Command) bool) ([]Rule, error) {
	rules, err := gather(files, func(_, text string) (rules []Rule, err error) {
		var settings struct{ Permissions struct{ Ask, Deny []string } }
		err = decodeText(text, &settings)
		for decision, written := range map[Decision][]string{Ask: settings.Permissions.Ask, Deny: settings.Permissions.Deny} {
			for _, rule := range written {
				if matches := matcher(splitRule(rule)); matches != nil {
					rules = append(rules, Rule{Decision: decision, text: rule, matches: matches})
				}
			}
		}
		return rules, err
	})
	return strictestLast(rules), err
}

// splitRule takes Tool(pattern) apart. A tool alone has the pattern *.
func splitRule(rule string) (tool, pattern string) {
	tool, pattern, _ = strings.Cut(strings.TrimSpace(rule), "(")
	if pattern = strings.TrimSuffix(pattern, ")"); pattern == "" {
		pattern = "*"
	}
	return tool, pattern
}

// fileRule holds a command's files to a pattern like those of .gitignore.
func fileRule(tool, pattern string, at Places) func(Command) bool {
	const changes = effect.WriteLocal | effect.Destructive
	classes := map[string]effect.Set{"Read": effect.ReadLocal, "Edit": changes, "Write": changes}[tool]
	root := at.Project
	switch pattern = strings.TrimSuffix(pattern, "/"); {
	case classes == 0, pattern == "*": // that takes a tool away, and says nothing of the shell
		return nil
	case strings.HasPrefix(pattern, "~/"):
		root, pattern = at.Home, pattern[2:]
	case strings.HasPrefix(pattern, "/"):
		root, pattern = "/", pattern[1:]
	case !strings.Contains(pattern, "/"):
		pattern = "**/" + pattern
	}
	return touches(classes, func(path string) bool {
		relative, inside := vfs.Within(root, path)
		return inside && doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "./")+"{,/**}", relative)
	})
}
