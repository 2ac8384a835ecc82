package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A Module is a script module, and a script's PSModuleInfo.
type Module struct {
	ps.Extended
	Name, Path string
	Manifest   *ps.Table // nil if it has none

	scope   *Scope     // nil for one that is only known to be available
	exports *Selection // nil until it names some
	nested  []*Module
	undo    []func() // for each name that it has brought in
}

// A Selection has wildcards for the members of a module.
type Selection struct{ Functions, Aliases, Variables []string }

// Everything selects all members.
func Everything() Selection { return Selection{[]string{"*"}, []string{"*"}, []string{"*"}} }

var moduleType = &ps.Type{Name: automation + "PSModuleInfo", Aliases: []string{"psmoduleinfo"}}

// Type implements [ps.Typed].
func (*Module) Type() *ps.Type { return moduleType }

func (m *Module) String() string { return m.Name }

// NewModule makes one whose scope sees only the global one. Blocks that are made in it run in it wherever they are called.
func (r *Runspace) NewModule(name, path string) *Module {
	m := &Module{Name: name, Path: path, scope: newRoot(r.global)}
	m.scope.module = m
	return m
}

// IsLoaded reports whether it has run.
func (m *Module) IsLoaded() bool { return m.scope != nil }

// Modules lists those that are imported.
func (r *Runspace) Modules() []*Module { return slices.Clone(r.modules) }

// AddModule lists a module as imported.
func (r *Runspace) AddModule(m *Module) {
	if !slices.Contains(r.modules, m) {
		r.modules = append(r.modules, m)
	}
}

// RemoveModule takes back all that a module has brought in.
func (r *Runspace) RemoveModule(m *Module) {
	for _, undo := range m.undo {
		undo()
	}
	m.undo, r.modules = nil, slices.DeleteFunc(r.modules, func(other *Module) bool { return other == m })
	for _, nested := range m.nested {
		r.modules = slices.DeleteFunc(r.modules, func(other *Module) bool { return other == nested })
	}
}

// CurrentModule gives the module whose code is running, or nil.
func (r *Runspace) CurrentModule() *Module { return r.scope.root.module }

// ModuleScope gives the outermost scope of the module whose code is running, or else the global one.
func (r *Runspace) ModuleScope() *Scope { return r.scope.root }

// ModuleName gives the name of the module that a command comes from, if any.
func (r *Runspace) ModuleName(c *Command) string {
	if m := c.module(); m != nil {
		return m.Name
	}
	if c.Cmdlet == nil {
		return ""
	}
	switch _, noun, _ := strings.Cut(c.Name, "-"); {
	case slices.Contains([]string{"ChildItem", "Content", "Item", "ItemProperty", "ItemPropertyValue", "Location", "Path", "Process", "PSDrive"}, noun):
		return "Microsoft.PowerShell.Management"
	case slices.Contains([]string{"Command", "Default", "Module", "ModuleManifest", "ModuleMember", "Null", "StrictMode"}, noun) && c.Name != "Measure-Command",
		slices.Contains([]string{"ForEach-Object", "Where-Object", "Out-Host"}, c.Name):
		return "Microsoft.PowerShell.Core"
	case noun == "SecureString":
		return "Microsoft.PowerShell.Security"
	case noun == "Transcript":
		return "Microsoft.PowerShell.Host"
	case noun == "Archive":
		return "Microsoft.PowerShell.Archive"
	}
	return "Microsoft.PowerShell.Utility"
}

func (c *Command) module() *Module {
	if c.Function == nil || c.Function.root == nil {
		return nil
	}
	return c.Function.root.module
}

// Run runs a block in the module's own scope, and drops its output.
func (m *Module) Run(c *ps.Context, block ps.Value, args []ps.Value) error {
	r := runspaceOf(c)
	b, ok := r.asBlock(block)
	if !ok {
		return ps.Fail("System.ArgumentException", "The body of the module '%s' is not a script block.", m.Name)
	}
	return m.bind(b).Invoke(c, ps.Invocation{Args: args}, discard)
}

// bind gives a copy of a block that runs in the module.
func (m *Module) bind(b *Block) *Block {
	bound := *b
	bound.root = m.scope
	return &bound
}

// Export adds to what the module exports, which is then no longer all its functions and aliases.
func (m *Module) Export(more Selection) {
	s := cmp.Or(m.exports, new(Selection))
	m.exports = &Selection{append(s.Functions, more.Functions...), append(s.Aliases, more.Aliases...), append(s.Variables, more.Variables...)}
}

// Nest makes what another module exports a part of this one.
func (m *Module) Nest(other *Module) {
	m.nested = append(m.nested, other)
	other.Import(m.scope, Everything(), "", false)
}

// Setting gives an entry of the manifest.
func (m *Module) Setting(key string) ps.Value {
	if m.Manifest == nil {
		return nil
	}
	v, _ := m.Manifest.Get(key)
	return v
}

// exported gives a scope that has only what the module and its manifest export.
func (m *Module) exported() *Scope {
	out := new(Scope)
	if m.scope == nil {
		return out
	}
	own := cmp.Or(m.exports, &Selection{Functions: []string{"*"}, Aliases: []string{"*"}})
	passes := func(name string, patterns []string, key string) bool {
		listed := m.Setting(key)
		return ps.LikeAny(name, patterns) && (listed == nil || slices.ContainsFunc(ps.Items(listed), func(v ps.Value) bool {
			pattern, _ := v.(string)
			return ps.Like(name, pattern)
		}))
	}
	for _, f := range m.scope.functions {
		if passes(f.Name, own.Functions, "FunctionsToExport") {
			out.DefineFunction(f)
		}
	}
	for _, a := range m.scope.aliases {
		if passes(a.Name, own.Aliases, "AliasesToExport") {
			out.DefineAlias(a)
		}
	}
	for _, v := range m.scope.variables {
		if passes(v.Name, own.Variables, "VariablesToExport") {
			out.Define(v)
		}
	}
	return out
}

// Import brings the wanted exports into a scope. A prefix goes before the noun of each command.
func (m *Module) Import(into *Scope, wanted Selection, prefix string, keepExisting bool) {
	exported := m.exported()
	renamed := func(name string) string {
		noun := strings.IndexByte(name, '-') + 1
		return name[:noun] + prefix + name[noun:]
	}
	for _, f := range exported.functions {
		if name := renamed(f.Name); ps.LikeAny(f.Name, wanted.Functions) && (!keepExisting || into.Function(name) == nil) {
			m.undo = append(m.undo, lend(&into.functions, name, &Function{Name: name, Body: f.Body}))
		}
	}
	for _, a := range exported.aliases {
		if name := renamed(a.Name); ps.LikeAny(a.Name, wanted.Aliases) && (!keepExisting || into.Alias(name) == nil) {
			m.undo = append(m.undo, lend(&into.aliases, name, &Alias{Name: name, Target: renamed(a.Target)}))
		}
	}
	for _, v := range exported.variables {
		if ps.LikeAny(v.Name, wanted.Variables) {
			m.undo = append(m.undo, lend(&into.variables, v.Name, v))
		}
	}
}

// lend adds an entry, and gives a function that removes it unless it has been replaced.
func lend[V comparable](table *map[string]V, name string, v V) func() {
	put(table, fold(name), v)
	return func() {
		if (*table)[fold(name)] == v {
			delete(*table, fold(name))
		}
	}
}

func defineModule() {
	t := moduleType
	ps.Register(t)
	has := func(name string, get func(m *Module) ps.Value) {
		property(t, name, func(_ *Runspace, m *Module) ps.Value { return get(m) })
	}
	has("Name", func(m *Module) ps.Value { return m.Name })
	has("Path", func(m *Module) ps.Value { return m.Path })
	has("ModuleBase", func(m *Module) ps.Value { return folderOf(m.Path) })
	has("ModuleType", func(*Module) ps.Value { return "Script" })
	t.Property("Version", func(c *ps.Context, self ps.Value) (ps.Value, error) {
		return ps.Operate(c, "as", cmp.Or(self.(*Module).Setting("ModuleVersion"), "0.0"), "version")
	})
	for _, key := range []string{"Description", "Author", "CompanyName", "Copyright", "RootModule", "PrivateData"} {
		has(key, func(m *Module) ps.Value { return m.Setting(key) })
	}
	has("ExportedFunctions", func(m *Module) ps.Value { return byName(m.exported().functionCommands()) })
	has("ExportedAliases", func(m *Module) ps.Value { return byName(aliasCommands(m.exported().Aliases())) })
	has("ExportedCommands", func(m *Module) ps.Value {
		return byName(append(m.exported().functionCommands(), aliasCommands(m.exported().Aliases())...))
	})
}

func byName(commands []*Command) *ps.Table {
	table := &ps.Table{Of: ps.Instance(ps.DictionaryType, ps.StringType, ps.ObjectType)}
	for _, c := range commands {
		table.Set(c.Name, c)
	}
	return table
}
