package resolve

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

// importNames loads a module and declares what the statement takes from it.
func (r *resolver) importNames(stmt *ast.Import) {
	m := r.load(stmt)
	if m == nil {
		return
	}
	r.Imported[stmt] = m
	whole := &Binding{Name: stmt.Path, Kind: ImportedModule, Members: m.Exports}
	switch {
	case stmt.Alias != nil:
		whole.Name, whole.Declared = stmt.Alias.Name, r.location(stmt.Alias)
		r.Names[stmt.Alias] = whole
		r.bind(whole.Name, whole)
	case stmt.Names == nil:
		for _, b := range m.Exports {
			r.bind(b.Name, b)
		}
	}
	for _, wanted := range stmt.Names {
		name := wanted.Name.Name
		b := memberOf(whole, name)
		if b == nil {
			err := diag.New(diag.UnknownName, "%s does not export %s", stmt.Path, name).Suggest(name, r.MembersOf(whole))
			if m.Names[name] != nil {
				err.WithHint("put pub before its definition")
			}
			r.fail(wanted.Name, err)
			continue
		}
		if r.Names[wanted.Name] = b; wanted.Alias != nil {
			name = wanted.Alias.Name
		}
		r.bind(name, b)
	}
}

func (r *resolver) load(stmt *ast.Import) *Module {
	file, err := r.importFile(r.module.File, stmt.Path)
	if err != nil {
		if failure := diag.From(err); failure.Source != nil {
			r.Errors = append(r.Errors, failure)
		} else {
			r.fail(stmt.PathRange, failure)
		}
		return nil
	}
	m := r.loaded[file]
	switch {
	case m == nil:
		m = r.file(file, stmt.Path, nil)
		r.Imports[stmt] = m
	case m.loading:
		r.fail(stmt.PathRange, diag.New(diag.Parse, "import cycle: %s leads back to this file", stmt.Path).
			WithHint("move what both files need into a third"))
		return nil
	}
	return m
}

func (r *resolver) export(b *Binding) {
	if !r.scope.topLevel {
		return // check reports it
	}
	if b.Kind == Variable {
		r.makeGlobal(b)
	}
	r.module.Exports = append(slices.DeleteFunc(r.module.Exports, func(old *Binding) bool { return old.Name == b.Name }), b)
}
