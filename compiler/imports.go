package compiler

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
	whole := &binding{name: stmt.Path, kind: importedModule, members: m.exports}
	switch {
	case stmt.Alias != nil:
		whole.name = stmt.Alias.Name
		r.names[stmt.Alias] = whole
		r.bind(whole.name, whole)
	case stmt.Names == nil:
		for _, b := range m.exports {
			r.bind(b.name, b)
		}
	}
	for _, wanted := range stmt.Names {
		name := wanted.Name.Name
		b := memberOf(whole, name)
		if b == nil {
			err := diag.New(diag.UnknownName, "%s does not export %s", stmt.Path, name).Suggest(name, r.memberNames(whole))
			if m.names[name] != nil {
				err.WithHint("put pub before its definition")
			}
			r.fail(wanted.Name, err)
			continue
		}
		if r.names[wanted.Name] = b; wanted.Alias != nil {
			name = wanted.Alias.Name
		}
		r.bind(name, b)
	}
}

func (r *resolver) load(stmt *ast.Import) *module {
	file, err := r.Import(r.module.file, stmt.Path)
	if err != nil {
		if failure := diag.From(err); failure.Source != nil {
			r.errors = append(r.errors, failure)
		} else {
			r.fail(stmt.PathRange, failure)
		}
		return nil
	}
	m := r.loaded[file]
	switch {
	case m == nil:
		m = r.file(file, stmt.Path, nil)
		r.imports[stmt] = m
	case m.loading:
		r.fail(stmt.PathRange, diag.New(diag.Parse, "import cycle: %s leads back to this file", stmt.Path).
			WithHint("move what both files need into a third"))
		return nil
	}
	return m
}

func (r *resolver) export(b *binding) {
	if !r.scope.topLevel {
		return // check reports it
	}
	if b.kind == variable {
		r.makeGlobal(b)
	}
	exports := slices.DeleteFunc(r.module.exports, func(old *binding) bool { return old.name == b.name })
	r.module.exports = append(exports, b)
}
