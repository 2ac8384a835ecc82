package engine

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// What a script can learn of its own commands and variables.

func (s *Scope) functionCommands() (commands []*Command) {
	for _, f := range s.Functions() {
		commands = append(commands, &Command{Name: f.Name, Function: f.Body})
	}
	return commands
}

func aliasCommands(aliases []*Alias) (commands []*Command) {
	for _, a := range aliases {
		commands = append(commands, &Command{Name: a.Name, Alias: a})
	}
	return commands
}

// Commands lists those that a wildcard matches, in the order of their precedence, and the scripts and programs too if asked.
func (r *Runspace) Commands(pattern string, withFiles bool) []*Command {
	visible := &Scope{aliases: maps.Clone(installed.aliases)}
	for _, s := range slices.Backward(slices.Collect(r.scope.Outward())) {
		maps.Copy(visible.aliases, s.aliases)
		for _, f := range s.functions {
			visible.DefineFunction(f)
		}
	}
	aliases := slices.DeleteFunc(visible.Aliases(), func(a *Alias) bool { return a.Target == "" })
	all := append(aliasCommands(aliases), visible.functionCommands()...)
	for _, cmdlet := range installed.All {
		all = append(all, &Command{Name: cmdlet.Name, Cmdlet: cmdlet})
	}
	all = slices.DeleteFunc(all, func(c *Command) bool { return !ps.Like(c.Name, pattern) })
	switch {
	case !withFiles:
	case ps.IsWildcard(pattern):
		all = append(all, r.programsLike(pattern)...)
	default:
		if file := r.FindFile(pattern); file != nil {
			all = append(all, file)
		}
	}
	return all
}

func (r *Runspace) programsLike(pattern string) (programs []*Command) {
	folders, _, _ := r.own.Host.Getenv("PATH")
	for _, folder := range filepath.SplitList(folders) {
		entries, _ := r.own.Host.ReadDir(folder) // a folder on the PATH need not be there
		for _, entry := range entries {
			if !entry.IsDir() && ps.Like(entry.Name(), pattern) {
				programs = append(programs, &Command{Name: entry.Name(), Path: filepath.Join(folder, entry.Name())})
			}
		}
	}
	return programs
}

// RemoveAlias removes the alias that the current scope sees, and reports whether there was one.
func (r *Runspace) RemoveAlias(name string) bool {
	a := r.FindAlias(name)
	if a == nil {
		return false
	}
	for s := range r.scope.Outward() {
		if s.Alias(name) == a {
			s.RemoveAlias(name)
			return true
		}
	}
	r.global.DefineAlias(&Alias{Name: name})
	return true
}

// MatchVariables lists the variables of a scope that a wildcard matches, by name, and if asked those that it can see.
func (r *Runspace) MatchVariables(scope *Scope, pattern string, outward bool) []*Variable {
	if !ps.IsWildcard(pattern) {
		name := ps.UnescapeWildcard(pattern)
		v := scope.Variable(name)
		if outward {
			v = r.FindVariable(name)
		} else if v == nil && scope == r.global {
			v = r.predefined(fold(name))
		}
		if v == nil {
			return nil
		}
		return []*Variable{v}
	}
	found := map[string]*Variable{}
	for s := range scope.Outward() {
		for key, v := range s.variables {
			if found[key] == nil && (s == scope || outward && !v.Private) && ps.Like(v.Name, pattern) {
				found[key] = v
			}
		}
	}
	return sorted(found)
}

var variableType = &ps.Type{Name: automation + "PSVariable", Aliases: []string{"psvariable"}}

// Type implements [ps.Typed].
func (*Variable) Type() *ps.Type { return variableType }

// SetOptions gives a variable a value of ScopedItemOptions.
func (r *Runspace) SetOptions(v *Variable, options ps.Enum) {
	for i, flag := range v.flags() {
		*flag = options.Number&(1<<i) != 0
	}
	r.hasAllScope = r.hasAllScope || v.allScope
}

// flags are in the order of their bits.
func (v *Variable) flags() [4]*bool {
	return [...]*bool{&v.ReadOnly, &v.Constant, &v.Private, &v.allScope}
}

func (v *Variable) options() (number int64) {
	for i, on := range v.flags() {
		if *on {
			number |= 1 << i
		}
	}
	return number
}

func defineVariable() {
	t := variableType
	options := ps.NewEnum(automation+"ScopedItemOptions", true, "None", "ReadOnly", "Constant", "Private", 4, "AllScope", 8)
	ps.Register(t, options)
	t.New = func(c *ps.Context, _ *ps.Type, args []ps.Value) (ps.Value, error) {
		if len(args) < 1 || len(args) > 2 {
			return nil, ps.NoOverload("new", len(args))
		}
		return &Variable{Name: runspaceOf(c).text(args[0]), Value: ps.OrNull(ps.Collapse(args[1:]))}, nil
	}
	property(t, "Name", func(_ *Runspace, v *Variable) ps.Value { return v.Name })
	property(t, "Description", func(_ *Runspace, v *Variable) ps.Value { return v.Description })
	t.Property("Value", func(_ *ps.Context, self ps.Value) (ps.Value, error) { return self.(*Variable).Value, nil }).
		Set = func(c *ps.Context, self, v ps.Value) error { return runspaceOf(c).Assign(self.(*Variable), v) }
	property(t, "Options", func(_ *Runspace, v *Variable) ps.Value { return ps.Enum{Of: options, Number: v.options()} })
	property(commandTypes[aliasKind], "Options", func(_ *Runspace, c *Command) ps.Value { return ps.Enum{Of: options, Number: c.Alias.Options} })
}
