package builtin

import (
	"maps"
	"slices"
	"strings"
)

// A Family is the builtins on one topic.
type Family struct {
	Title    string
	Summary  string // what holds for all of them
	Builtins []*Decl
}

// A Library is all the builtins that a program can name. A dotted name makes its
// first part a module.
type Library struct {
	Families []Family
	// Dialect gives the dialect with a name, or nil.
	Dialect func(name string) *Dialect

	base    *Library // has what this one lacks
	byName  map[string]*Decl
	modules map[string][]string
}

// NewLibrary indexes the families. It panics if a name is declared twice or effects are missing.
func NewLibrary(families ...Family) *Library {
	l := &Library{Families: families, byName: make(map[string]*Decl, 512), modules: map[string][]string{}}
	for _, family := range families {
		for _, d := range family.Builtins {
			if d.Effects == 0 || d.AsStage().Effects == 0 {
				panic("builtin: no effects declared for " + d.Signature)
			}
			l.add(d.FunctionName(), d)
			for _, alias := range d.Aliases {
				l.add(alias, d)
			}
		}
	}
	return l
}

// With gives a library that has one more family.
func (l *Library) With(family Family) *Library {
	more := NewLibrary(family)
	more.base, more.Dialect = l, l.Dialect
	return more
}

func (l *Library) add(name string, d *Decl) {
	if l.byName[name] != nil {
		panic("builtin: declared twice: " + name)
	}
	l.byName[name] = d
	if module, member, dotted := strings.Cut(name, "."); dotted {
		l.modules[module] = append(l.modules[module], member)
	}
}

// Lookup returns the builtin with that name or alias, or nil.
func (l *Library) Lookup(name string) *Decl {
	if d := l.byName[name]; d != nil || l.base == nil {
		return d
	}
	return l.base.Lookup(name)
}

// Members lists the members of a module, or nil if there is no such module.
func (l *Library) Members(module string) []string {
	if members := l.modules[module]; members != nil || l.base == nil {
		return members
	}
	return l.base.Members(module)
}

// Names lists every name, alias and module, sorted.
func (l *Library) Names() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(l.byName)), maps.Keys(l.modules))
	if l.base != nil {
		names = append(names, l.base.Names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
