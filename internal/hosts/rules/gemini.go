package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const geminiShell = "run_shell_command"

// geminiFolders are the project's, the person's and the administrator's. A later one outranks an earlier.
func geminiFolders(at Places) []string {
	return []string{
		filepath.Join(at.Project, ".gemini"), filepath.Join(at.folder("GEMINI_CLI_HOME", ""), ".gemini"),
		"/etc/gemini-cli", "/Library/Application Support/GeminiCli",
	}
}

func geminiFiles(at Places) (files []string) {
	for _, folder := range geminiFolders(at) {
		files = append(files, filepath.Join(folder, "settings.json"))
	}
	return append(files, at.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"))
}

// Gemini reads the policies of Gemini CLI, and the commands that its settings exclude.
func Gemini(at Places) (all []Rule, err error) {
	for _, folder := range geminiFolders(at) {
		rules, err := gather(filesIn(filepath.Join(folder, "policies"), ".toml"), geminiPolicy)
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(strictestLast(rules), func(a, b Rule) int { return cmp.Compare(a.priority, b.priority) })
		all = append(all, rules...)
	}
	excluded, err := gather(geminiFiles(at), func(_, text string) (rules []Rule, err error) {
		var settings struct {
			ExcludeTools []string
			Tools        struct{ Exclude []string }
		}
		err = decodeText(text, &settings)
		for _, rule := range append(settings.ExcludeTools, settings.Tools.Exclude...) {
			if tool, prefix := splitRule(rule); tool == geminiShell || tool == "ShellTool" {
				rules = append(rules, Rule{Decision: Deny, text: rule, matches: wildcard(prefix+" *", false)})
			}
		}
		return rules, err
	})
	return append(all, excluded...), err
}

type geminiRule struct {
	ToolName, CommandPrefix             any // a string, or a list of them
	CommandRegex, ArgsPattern, Decision string
	Priority                            int
	Modes                               []string
	Interactive                         *bool
	Subagent, MCPName                   string
}

func geminiPolicy(_, text string) (rules []Rule, err error) {
	var policy struct{ Rule []geminiRule }
	if err := toml.Unmarshal([]byte(text), &policy); err != nil {
		return nil, err
	}
	for _, r := range policy.Rule {
		tools, decision, expression := oneOrMore(r.ToolName), decisionNamed(r.Decision), r.expression()
		isForShell := r.MCPName == "" && (tools == nil || slices.Contains(tools, geminiShell) || slices.Contains(tools, "*"))
		// A hook is not told the mode. A rule on every command needs no help, as it matches the rewritten one too.
		if isAlways := r.Modes == nil && r.Interactive == nil && r.Subagent == ""; !isForShell ||
			!isAlways && decision == Allow || expression == "" && (!isAlways || decision == Ask) {
			continue
		}
		compiled, err := regexp.Compile(expression)
		if err != nil {
			return nil, err
		}
		written := fmt.Sprintf("%q", cmp.Or(strings.Join(oneOrMore(r.CommandPrefix), ", "), r.CommandRegex, r.ArgsPattern, geminiShell))
		rules = append(rules, Rule{Decision: decision, text: written, priority: r.Priority, matches: func(c Command) bool {
			return compiled.MatchString("{\x00\"command\":\"" + inJSON(c.Text) + "\"\x00}")
		}})
	}
	return rules, nil
}

// expression gives what the rule looks for in the JSON of the tool's arguments.
func (r geminiRule) expression() string {
	prefixes := oneOrMore(r.CommandPrefix)
	for i := range prefixes {
		prefixes[i] = regexp.QuoteMeta(inJSON(prefixes[i])) + `(?:[\s"]|\\[nt"])`
	}
	if command := cmp.Or(strings.Join(prefixes, "|"), r.CommandRegex); command != "" {
		return "\x00\"command\":\"(?:" + command + ")"
	}
	return r.ArgsPattern
}

func inJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // strings always encode
	return quoted.String()[1 : quoted.Len()-2]
}

func oneOrMore(v any) (texts []string) {
	items, isList := v.([]any)
	if !isList && v != nil {
		items = []any{v}
	}
	for _, item := range items {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}
