package policy

import (
	"slices"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

const (
	fileClasses  = effect.ReadLocal | effect.WriteLocal | effect.Destructive
	unprivileged = effect.All &^ effect.Privileged
)

// A rule matches a request when each key that it has does. A key matches when any of its patterns does.
type rule struct {
	label    string
	classes  effect.Set
	builtins []word
	commands []commandPattern
	paths    []pathPattern
	hosts    []hostPattern

	otherHosts bool // it stops the hosts that are not among hosts
	unconfined bool
	untrusted  bool
}

// holdsForAll reports whether r is the same for every builtin, command and host.
func (r *rule) holdsForAll() bool { return r.builtins == nil && r.commands == nil && r.hosts == nil }

// stopped gives the classes that a deny or ask rule is about.
func (r *rule) stopped() effect.Set {
	switch {
	case r.classes == 0:
		return effect.All
	case r.paths != nil && r.classes&effect.WriteLocal != 0:
		return r.classes | effect.Destructive // or a file could be replaced by moving it away
	}
	return r.classes
}

// stops reports whether a deny or ask rule matches any part of q.
func (r *rule) stops(q *Request) bool {
	switch {
	case r.builtins != nil && !matchesBuiltin(r.builtins, q.Builtin):
		return false
	case r.commands != nil && !slices.ContainsFunc(r.commands, func(c commandPattern) bool { return c.stopsAny(q) }):
		return false
	case (r.hosts != nil || r.otherHosts) && !slices.ContainsFunc(q.Hosts, r.stopsHost):
		return false
	case r.paths != nil:
		return slices.ContainsFunc(q.Paths, func(p Path) bool { return r.stopsPath(p, q.Classes) })
	}
	return r.classes == 0 || r.classes&q.Classes != 0
}

func (r *rule) stopsHost(host string) bool {
	if r.otherHosts {
		return !r.coversHost(host)
	}
	e := parseEndpoint(host)
	return slices.ContainsFunc(r.hosts, func(h hostPattern) bool { return h.stops(e) })
}

// stopsPath takes the classes of files from the path, and the others from its request.
func (r *rule) stopsPath(p Path, request effect.Set) bool {
	if r.classes != 0 && r.stopped()&(p.Classes|request&^fileClasses) == 0 {
		return false
	}
	return slices.ContainsFunc(r.paths, func(pattern pathPattern) bool { return pattern.stops(p) })
}

// covers reports whether an allow rule matches the whole of q, taking argv as its command.
func (r *rule) covers(q *Request, argv []string) bool {
	switch {
	case r.builtins != nil && !matchesBuiltin(r.builtins, q.Builtin):
		return false
	case r.commands != nil && (!q.Plain || !slices.ContainsFunc(r.commands, func(c commandPattern) bool { return c.covers(argv) })):
		return false
	case r.hosts != nil && !someAndAll(q.Hosts, r.coversHost):
		return false
	}
	return r.paths == nil || someAndAll(q.Paths, r.coversPath)
}

func (r *rule) coversHost(host string) bool {
	e := parseEndpoint(host)
	return slices.ContainsFunc(r.hosts, func(h hostPattern) bool { return h.covers(e) })
}

func (r *rule) coversPath(p Path) bool {
	return slices.ContainsFunc(r.paths, func(pattern pathPattern) bool { return pattern.covers(p.Name) })
}

// grants gives the classes that an allow rule allows. To name a path or a host is not to allow any program that uses it.
func (r *rule) grants() effect.Set {
	if r.classes != 0 {
		return r.classes
	}
	if r.builtins != nil || r.commands != nil {
		return unprivileged
	}
	var classes effect.Set
	if r.paths != nil {
		classes |= fileClasses
	}
	if r.hosts != nil {
		classes |= effect.Network
	}
	return classes
}

func matchesBuiltin(patterns []word, name string) bool {
	return name != "" && slices.ContainsFunc(patterns, func(w word) bool { return w.matches(name) })
}

func someAndAll[T any](items []T, holds func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func parseClass(name string) (effect.Set, *diag.Error) {
	names := append(effect.Pure.Names(), effect.All.Names()...)
	if i := slices.Index(names, name); i >= 0 {
		return 1 << i, nil
	}
	return 0, unknown("class", name, names)
}

func (p *Policy) parseBuiltin(name string) (word, *diag.Error) {
	pattern, err := parseWord(name)
	if err == nil && pattern.isLiteral() && p.isBuiltin != nil && !p.isBuiltin(name) {
		return "", invalid("there is no builtin %q", name).WithHint("a program is named with `command`; `ish help` lists the builtins")
	}
	return pattern, err
}
