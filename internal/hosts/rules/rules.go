// Package rules reads the rules that a person has given a coding agent, and holds a command to them.
//
// A host judges the command that a hook has rewritten, where its rules no longer match. So the hook judges the original.
package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// A Decision is what a rule says. A later one is stricter.
type Decision int

// The decisions.
const (
	None Decision = iota
	Allow
	Ask
	Deny
)

func (d Decision) String() string { return [...]string{"", "allow", "ask", "deny"}[d] }

func decisionNamed(name string) Decision {
	switch name {
	case "deny", "forbidden":
		return Deny
	case "ask", "ask_user", "prompt":
		return Ask
	}
	return Allow
}

// Places say where a host finds its settings.
type Places struct {
	Project, Dir, Home string
	Getenv             func(string) string
}

// A Rule is one of a host's. Of those that match a command, the last decides.
type Rule struct {
	Decision   Decision
	text, file string
	priority   int // where the host has such a thing
	matches    func(Command) bool
}

func (r Rule) String() string { return fmt.Sprintf("the rule %s in %s", r.text, r.file) }

// Judge gives the strictest rule that decides on any of the commands in a script, or the zero Rule.
func Judge(rules []Rule, script string, at Places) (strictest Rule) {
	if len(rules) == 0 {
		return strictest
	}
	dir := at.Dir
	for _, c := range append(Commands(script), Command{Text: strings.TrimSpace(script)}) {
		dir = c.locate(at, dir)
		for _, rule := range slices.Backward(rules) {
			if rule.matches(c) {
				if rule.Decision > strictest.Decision {
					strictest = rule
				}
				break
			}
		}
	}
	return strictest
}

// strictestLast orders the rules of a host for which that is the one that wins.
func strictestLast(rules []Rule) []Rule {
	slices.SortStableFunc(rules, func(a, b Rule) int { return int(a.Decision - b.Decision) })
	return rules
}

// wildcard matches a whole command. * is any text, and a last " *" may also be none.
func wildcard(pattern string, questionMark bool) func(Command) bool {
	expression := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "*"))
	if head, ok := strings.CutSuffix(expression, ` \*`); ok {
		expression = head + `(\s\*)?`
	}
	if expression = strings.ReplaceAll(expression, `\*`, ".*"); questionMark {
		expression = strings.ReplaceAll(expression, `\?`, ".")
	}
	compiled, err := regexp.Compile("(?s)^" + expression + "$")
	return func(c Command) bool { return err != nil || compiled.MatchString(c.Text) } // only its size can be wrong
}

// touches matches a command that is known to do something to a path that covers accepts.
func touches(classes effect.Set, covers func(path string) bool) func(Command) bool {
	return func(c Command) bool {
		return slices.ContainsFunc(c.paths, func(p profile.Path) bool { return p.Classes&classes != 0 && covers(p.Name) })
	}
}
