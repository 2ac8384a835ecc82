package policy

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// Parse reads a policy file. If isBuiltin is nil, the names of builtins are not checked.
func Parse(source *diag.Source, at Places, isBuiltin func(name string) bool) (*Policy, error) {
	r, root := readYAML(source)
	r.version(root, "1")
	keys := r.fields(root, "version", "base", "allow", "ask", "deny", "writable", "unreadable", "limits", "roles", "principals")
	if keys["version"] == nil {
		r.fail(root, invalid("the policy has no version").WithHint("start it with `version: 1`"))
	}
	limits := r.fields(keys["limits"], "timeout", "memory")
	p := &Policy{
		Base:       one(r, keys["base"], parseBase),
		HasBase:    keys["base"] != nil,
		Writable:   each(r, keys["writable"], at.parsePlace),
		Unreadable: each(r, keys["unreadable"], at.parsePlace),
		Timeout:    one(r, asText(limits["timeout"]), parseTimeout),
		Memory:     one(r, asText(limits["memory"]), parseMemory),
		isBuiltin:  isBuiltin,
	}
	p.allow = p.readRules(r, Allow, keys["allow"], at)
	p.ask = p.readRules(r, Ask, keys["ask"], at)
	p.deny = p.readRules(r, Deny, keys["deny"], at)
	p.readRoles(r, keys["roles"], keys["principals"])
	if r.err != nil {
		return nil, r.err
	}
	return p, nil
}

func (p *Policy) readRules(r *reader, decision Decision, n *node, at Places) []rule {
	var rules []rule
	seen := map[string]int{}
	for i, item := range r.items(n) {
		if item.kind == text {
			r.fail(item, invalid("a rule needs a key, to say what %q is", item.text).WithHint("write, for example, `- command: %s`", item.text))
		}
		keys := r.fields(item, "class", "builtin", "command", "path", "host", "unconfined")
		summary := summarize(r, item, keys)
		if earlier := seen[summary]; earlier != 0 {
			r.fail(item, invalid("this rule repeats %s[%d]", decision, earlier).WithHint("remove one of them"))
		}
		seen[summary] = i + 1
		next := rule{
			label:      fmt.Sprintf("%s[%d]: %s", decision, i+1, summary),
			builtins:   each(r, keys["builtin"], p.parseBuiltin),
			commands:   each(r, keys["command"], parseCommand),
			paths:      each(r, keys["path"], at.parsePath),
			hosts:      each(r, keys["host"], parseHost),
			unconfined: r.flag(keys["unconfined"]),
		}
		for _, class := range each(r, keys["class"], parseClass) {
			next.classes |= class
		}
		if decision != Allow && next.classes&effect.Pure != 0 {
			r.fail(keys["class"], invalid("pure code is always allowed").WithHint("remove pure from the rule"))
		}
		if keys["unconfined"] != nil && (decision != Allow || next.commands == nil) {
			r.fail(keys["unconfined"], invalid("unconfined belongs only in an allow rule that has a command"))
		}
		rules = append(rules, next)
	}
	return rules
}

// summarize puts a rule in words. It refuses one with nothing to match, which would match everything.
func summarize(r *reader, item *node, keys map[string]*node) string {
	var parts []string
	for _, key := range []string{"class", "builtin", "command", "path", "host"} {
		value := keys[key]
		if value == nil {
			continue
		}
		if len(value.spread()) == 0 {
			r.fail(value, invalid("%s is empty", key).WithHint("give it a string or a list of strings, or remove it"))
		}
		parts = append(parts, key+" "+value.quoted())
	}
	if parts == nil {
		r.fail(item, invalid("the rule is empty").WithHint("give it a class, builtin, command, path or host"))
	}
	return strings.Join(parts, ", ")
}

func parseBase(name string) (Base, *diag.Error) {
	if base, ok := ParseBase(name); ok {
		return base, nil
	}
	return Strict, unknown("base", name, baseNames[:])
}

// asText lets a number reach the parser of a quantity, which can say that it lacks a unit.
func asText(n *node) *node {
	if n != nil && n.kind == number {
		return &node{kind: text, text: n.text, at: n.at}
	}
	return n
}

func parseTimeout(text string) (time.Duration, *diag.Error) {
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, invalid("%q is not a length of time above zero", text).WithHint("write it with a unit, as in 500ms, 30s or 10m")
	}
	return timeout, nil
}

func parseMemory(text string) (int64, *diag.Error) {
	unit := strings.TrimLeft(text, "0123456789.")
	amount, err := strconv.ParseFloat(text[:len(text)-len(unit)], 64)
	unit = strings.ToUpper(strings.TrimSpace(unit))
	for i, prefix := range []string{"K", "M", "G", "T"} {
		size := math.Ldexp(amount, 10*(i+1))
		if err == nil && (unit == prefix || unit == prefix+"B" || unit == prefix+"IB") && size >= 1 && size < math.MaxInt64 {
			return int64(size), nil
		}
	}
	return 0, invalid("%q is not an amount of memory above zero", text).WithHint("write it with a unit, as in 512MB or 2GB")
}
