package rules

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"go.starlark.net/syntax"
)

// Codex reads the prefix rules of Codex: a person's, which are Starlark, and an administrator's.
func Codex(at Places) ([]Rule, error) {
	files := []string{"/etc/codex/requirements.toml"}
	for _, folder := range append(at.inProject(".codex"), at.folder("CODEX_HOME", ".codex"), "/etc/codex") {
		files = append(files, filesIn(filepath.Join(folder, "rules"), ".rules")...)
	}
	rules, err := gather(files, func(file, text string) ([]Rule, error) {
		if filepath.Ext(file) == ".toml" {
			return requiredRules(text)
		}
		return starlarkRules(file, text)
	})
	return strictestLast(rules), err
}

// prefixRule matches the commands that start with one of each list of words.
func prefixRule(decision string, pattern [][]string) Rule {
	return Rule{Decision: decisionNamed(decision), text: fmt.Sprintf("%q", pattern), matches: func(c Command) bool {
		return len(c.Argv) >= len(pattern) && slices.EqualFunc(pattern, c.Argv[:len(pattern)], slices.Contains)
	}}
}

func requiredRules(text string) (rules []Rule, err error) {
	var requirements struct {
		Rules struct {
			Prefix []struct {
				Decision string
				Pattern  []struct {
					Token string
					AnyOf []string `toml:"any_of"`
				}
			} `toml:"prefix_rules"`
		}
	}
	err = toml.Unmarshal([]byte(text), &requirements)
	for _, rule := range requirements.Rules.Prefix {
		var pattern [][]string
		for _, word := range rule.Pattern {
			pattern = append(pattern, append(word.AnyOf, word.Token))
		}
		rules = append(rules, prefixRule(rule.Decision, pattern))
	}
	return rules, err
}

// starlarkRules runs nothing, so it fails on a rule that is computed.
func starlarkRules(name, text string) (rules []Rule, err error) {
	file, err := new(syntax.FileOptions).Parse(filepath.Base(name), text, 0)
	if err != nil {
		return nil, err
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok || !isName(call.Fn, "prefix_rule") {
			return true
		}
		decision := []string{"allow"}
		if given := argument(call, 1, "decision"); given != nil {
			decision = literals(given)
		}
		if slices.Equal(decision, []string{"allow"}) {
			return false
		}
		var pattern [][]string
		if list, ok := argument(call, 0, "pattern").(*syntax.ListExpr); ok {
			for _, word := range list.List {
				pattern = append(pattern, literals(word))
			}
		}
		if len(decision) != 1 || pattern == nil || slices.ContainsFunc(pattern, func(words []string) bool { return words == nil }) {
			err = fmt.Errorf("the rule on line %d is computed; write out its pattern and decision", call.Lparen.Line)
		} else {
			rules = append(rules, prefixRule(decision[0], pattern))
		}
		return false
	})
	return rules, err
}

func isName(e syntax.Expr, name string) bool {
	ident, ok := e.(*syntax.Ident)
	return ok && ident.Name == name
}

func argument(call *syntax.CallExpr, position int, name string) syntax.Expr {
	for i, arg := range call.Args {
		named, ok := arg.(*syntax.BinaryExpr)
		if isNamed := ok && named.Op == syntax.EQ; isNamed && isName(named.X, name) {
			return named.Y
		} else if !isNamed && i == position {
			return arg
		}
	}
	return nil
}

// literals gives a string, or the strings in a list, and nil for anything else.
func literals(e syntax.Expr) (texts []string) {
	items := []syntax.Expr{e}
	if list, ok := e.(*syntax.ListExpr); ok {
		items = list.List
	}
	for _, item := range items {
		literal, ok := item.(*syntax.Literal)
		if !ok || literal.Token != syntax.STRING {
			return nil
		}
		texts = append(texts, literal.Value.(string))
	}
	return texts
}
