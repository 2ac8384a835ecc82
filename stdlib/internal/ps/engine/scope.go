package engine

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A Scope holds variables, functions and aliases. A name that it lacks is looked for in its parent.
type Scope struct {
	parent *Scope
	caller *Scope // differs from parent where a call enters or leaves a module
	root   *Scope // the global scope, or a module's
	script *Scope
	module *Module // whose root it is

	variables map[string]*Variable
	functions map[string]*Function
	aliases   map[string]*Alias
	strict    *int
}

// A Function is a script block with a name.
type Function struct {
	Name string
	Body *Block
}

// An Alias is another name for a command.
type Alias struct {
	Name, Target, Description string
	Options                   int64 // as in ScopedItemOptions
}

func newRoot(global *Scope) *Scope {
	s := &Scope{parent: global}
	s.root, s.script = s, s
	return s
}

// Scope gives the current scope.
func (r *Runspace) Scope() *Scope { return r.scope }

// scopeUnder gives the innermost active scope of a module, or of the code outside all modules.
func (r *Runspace) scopeUnder(root *Scope) *Scope {
	if root == nil {
		return r.scope
	}
	for s := r.scope; s != nil; s = s.caller {
		if s.root == root {
			return s
		}
	}
	return root
}

func (r *Runspace) childScope(root *Scope) *Scope {
	parent := r.scopeUnder(root)
	return &Scope{parent: parent, caller: r.scope, root: parent.root, script: parent.script}
}

// FindScope gives the scope for a modifier such as "script", or for a number of levels up.
func (r *Runspace) FindScope(name string) (*Scope, error) {
	switch fold(name) {
	case "", "local", "private":
		return r.scope, nil
	case "script":
		return r.scope.script, nil
	case "global":
		return r.global, nil
	}
	levels, err := strconv.Atoi(name)
	if err != nil || levels < 0 {
		return nil, ps.Fail("System.ArgumentException", "Cannot process argument because the value of argument \"Scope\" is not valid.")
	}
	s := r.scope
	for ; s != nil && levels > 0; levels-- {
		s = s.parent
	}
	if s == nil {
		return nil, ps.Fail("System.ArgumentOutOfRangeException", "The scope number '%s' exceeds the number of active scopes.", name)
	}
	return s, nil
}

// Outward yields the scope and those that it can see, innermost first.
func (s *Scope) Outward() iter.Seq[*Scope] {
	return func(yield func(*Scope) bool) {
		for at := s; at != nil && yield(at); at = at.parent { //nolint:revive // the condition does the work
		}
	}
}

// Variable gives one of the scope's own, or nil.
func (s *Scope) Variable(name string) *Variable { return s.variables[fold(name)] }

// Variables lists the scope's own, by name.
func (s *Scope) Variables() []*Variable { return sorted(s.variables) }

// Define adds or replaces a variable.
func (s *Scope) Define(v *Variable) { put(&s.variables, fold(v.Name), v) }

// RemoveVariable removes one of the scope's own.
func (s *Scope) RemoveVariable(name string) { delete(s.variables, fold(name)) }

// Function gives one of the scope's own, or nil.
func (s *Scope) Function(name string) *Function { return s.functions[fold(name)] }

// Functions lists the scope's own, by name.
func (s *Scope) Functions() []*Function { return sorted(s.functions) }

// DefineFunction adds or replaces a function.
func (s *Scope) DefineFunction(f *Function) { put(&s.functions, fold(f.Name), f) }

// RemoveFunction removes one of the scope's own.
func (s *Scope) RemoveFunction(name string) { delete(s.functions, fold(name)) }

// Alias gives one of the scope's own, or nil.
func (s *Scope) Alias(name string) *Alias { return s.aliases[fold(name)] }

// Aliases lists the scope's own, by name. One with no Target hides a built-in alias.
func (s *Scope) Aliases() []*Alias { return sorted(s.aliases) }

// DefineAlias adds or replaces an alias.
func (s *Scope) DefineAlias(a *Alias) { put(&s.aliases, fold(a.Name), a) }

// RemoveAlias removes one of the scope's own.
func (s *Scope) RemoveAlias(name string) { delete(s.aliases, fold(name)) }

// SetStrictness sets the version of strict mode for the scope and those below it. Zero is off.
func (s *Scope) SetStrictness(version int) { s.strict = &version }

// Strictness implements [ps.Runspace].
func (r *Runspace) Strictness() int {
	for s := r.scope; s != nil; s = s.parent {
		if s.strict != nil {
			return *s.strict
		}
	}
	return 0
}

// DefineFunction defines a function, whose name may start with a scope, and the aliases that it declares.
func (r *Runspace) DefineFunction(name string, body ps.Value) error {
	block, ok := r.asBlock(body)
	if !ok {
		return ps.Fail("System.ArgumentException", "The body of the function '%s' is not a script block.", name)
	}
	scope := r.scope
	if modifier, rest, found := strings.Cut(name, ":"); found && isModifier(fold(modifier)) {
		scope, _ = r.FindScope(modifier)
		name = rest
	}
	scope.DefineFunction(&Function{name, block})
	for _, alias := range block.aliases {
		scope.DefineAlias(&Alias{Name: alias, Target: name})
	}
	return nil
}

// FindFunction gives the function that the current scope sees, and the scope that has it.
func (r *Runspace) FindFunction(name string) (*Function, *Scope) {
	key := fold(name)
	for s := r.scope; s != nil; s = s.parent {
		if f := s.functions[key]; f != nil {
			return f, s
		}
	}
	return nil, nil
}

// FindAlias gives the alias that the current scope sees, which may be built in, or nil.
func (r *Runspace) FindAlias(name string) *Alias {
	key := fold(name)
	for s := r.scope; s != nil; s = s.parent {
		if a := s.aliases[key]; a != nil && a.Target == "" {
			return nil
		} else if a != nil {
			return a
		}
	}
	return installed.aliases[key]
}

func isModifier(key string) bool {
	return key == "local" || key == "private" || key == "script" || key == "global"
}

func fold(name string) string { return strings.ToLower(name) }

func put[K comparable, V any](table *map[K]V, key K, v V) {
	if *table == nil {
		*table = map[K]V{}
	}
	(*table)[key] = v
}

func sorted[V any](table map[string]V) []V {
	values := make([]V, 0, len(table))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		values = append(values, table[key])
	}
	return values
}
