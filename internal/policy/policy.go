// Package policy holds what a session may do, as data, and decides requests by it. It does no I/O.
//
// Rules that stop something (deny and ask) match generously and rules that allow match exactly,
// so that doubt about a name never lets more through. docs/policy.md describes the files.
package policy

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/ish-lang/ish/internal/effect"
)

// A Base decides what no rule does.
type Base uint8

// The bases, strictest first.
const (
	Strict     Base = iota // allows reading and writing, denies privileged, and asks for the rest
	Contained              // also allows what is confined to the workspace
	Permissive             // allows all
)

var baseNames = [...]string{"strict", "contained", "permissive"}

// ParseBase finds the Base with the given name.
func ParseBase(name string) (Base, bool) {
	i := slices.Index(baseNames[:], name)
	return Base(max(i, 0)), i >= 0
}

func (b Base) String() string { return baseNames[b] }

// Places says what relative paths and ~ mean. Both are absolute, with symbolic links resolved.
type Places struct{ Workspace, Home string }

// A Policy is a Base, rules and roles. The zero Policy is Strict with no rules.
//
// Once it is set up, it is safe for concurrent use, and only Grant may change it.
type Policy struct {
	Base    Base
	HasBase bool // whether the file chose Base

	Writable   []string // absolute: caches that children may write
	Unreadable []string // absolute: additions to the deny list

	// These are zero if not given.
	Timeout   time.Duration
	Memory    int64
	Workspace string

	Notes []string // keys of shield.yaml that were understood but have no effect, in words

	allow, ask, deny []rule
	access           access
	isBuiltin        func(name string) bool // nil if names cannot be checked
}

// AllowOnlyHosts allows the hosts that the patterns match, and denies all others.
func (p *Policy) AllowOnlyHosts(patterns []string) error {
	hosts, err := ParseHosts(patterns)
	if err != nil {
		return err
	}
	p.allowOnly("IRONSHELL_NET_ALLOW", hosts)
	return nil
}

func (p *Policy) allowOnly(origin string, hosts []hostPattern) {
	if len(hosts) > 0 {
		p.allow = append(p.allow, rule{label: origin, hosts: hosts})
	}
	p.deny = append(p.deny, rule{label: "not in " + origin, hosts: hosts, otherHosts: true})
}

// Tighten takes from a policy that nobody has trusted only what cannot loosen p:
// its deny and ask rules, its Unreadable, and limits that are lower.
func (p *Policy) Tighten(with *Policy) {
	p.deny = append(p.deny, with.deny...)
	for _, r := range with.ask {
		r.untrusted = true
		p.ask = append(p.ask, r)
	}
	p.Unreadable = append(p.Unreadable, with.Unreadable...)
	p.Timeout, p.Memory = lower(p.Timeout, with.Timeout), lower(p.Memory, with.Memory)
}

// lower gives the tighter of two limits, where zero is none.
func lower[T ~int64](a, b T) T {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// FollowLinks makes deny and ask rules also hold where their paths lead, since requests name
// only real paths. Allow rules stay as written: whoever made a link could point it anywhere.
func (p *Policy) FollowLinks(resolve func(path string) string) {
	for _, rules := range [][]rule{p.ask, p.deny} {
		for i, r := range rules {
			for _, pattern := range r.paths {
				pattern.root = filepath.ToSlash(resolve(filepath.FromSlash(pattern.root)))
				if !slices.Contains(rules[i].paths, pattern) {
					rules[i].paths = append(slices.Clip(rules[i].paths), pattern)
				}
			}
		}
	}
}

// ListsHost reports whether an allow rule names the host, other than by a bare *.
// Only then may it be an internal address.
func (p *Policy) ListsHost(host string, port int) bool {
	return slices.ContainsFunc(p.allow, func(r rule) bool { return Hosts(r.hosts).Names(host, port) })
}

// AllowsSomeHosts reports whether a rule allows hosts by name, or the network as a whole.
func (p *Policy) AllowsSomeHosts() bool {
	return slices.ContainsFunc(p.allow, func(r rule) bool {
		return r.grants()&effect.Network != 0 && (r.hosts != nil || r.holdsForAll() && r.paths == nil)
	})
}

// HasRules reports whether there is any allow, ask or deny rule.
func (p *Policy) HasRules() bool { return len(p.allow)+len(p.ask)+len(p.deny) > 0 }

// HasPathRules reports whether any rule looks at the paths of a request.
func (p *Policy) HasPathRules() bool {
	hasPaths := func(r rule) bool { return r.paths != nil }
	return slices.ContainsFunc(p.deny, hasPaths) || slices.ContainsFunc(p.ask, hasPaths) || slices.ContainsFunc(p.allow, hasPaths)
}

// ClosedPaths lists the paths without wildcards that deny rules close to all reading, for the kernel to enforce.
func (p *Policy) ClosedPaths() []string {
	var closed []string
	for _, r := range p.deny {
		if !r.holdsForAll() || r.classes != 0 && r.classes&effect.ReadLocal == 0 {
			continue
		}
		for _, pattern := range r.paths {
			if pattern.glob == "" {
				closed = append(closed, filepath.FromSlash(pattern.root))
			}
		}
	}
	slices.Sort(closed)
	return slices.Compact(closed)
}
