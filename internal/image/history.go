package image

import (
	"fmt"
	"slices"

	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

// A History is the ish programs that a session's definitions came from. Compiled again in order, and not run,
// they give the same scope, with every function bound to the variables that it had. The zero History is empty.
type History struct {
	entries []entry
	globals []string
}

type entry struct {
	Program
	functions []*bytecode.Function // all but the script's own top level
	defines   bool                 // or else it matters only while something holds one of its lambdas
}

// A Program is one call of Eval.
type Program struct {
	Files   []File // the script is the last
	Globals int    // how many there were after it
	Unset   []int  // those of its own that it did not get to set
}

// A File is a script or a module.
type File struct {
	Name, Text string
	Imports    map[string]int // which of the program's files each path led to
}

// Definitions are a session's ish variables and functions.
type Definitions struct {
	Programs []Program
	Values   Table
	Globals  []Ref
}

// Add takes note of a program that has run.
func (h *History) Add(resolved *resolve.Program, compiled *bytecode.Executable, isSet func(global int) bool) {
	e := entry{Program: Program{Globals: len(compiled.Globals)}, functions: compiled.Functions[1:]}
	e.defines = e.Globals > len(h.globals) || len(resolved.Modules[len(resolved.Modules)-1].Names) > 0
	if !e.defines && len(e.functions) == 0 {
		return
	}
	for global := len(h.globals); global < e.Globals; global++ {
		if !isSet(global) {
			e.Unset = append(e.Unset, global)
		}
	}
	for _, m := range resolved.Modules {
		file := File{Name: m.File.Source.Name, Text: m.File.Source.Text}
		for _, stmt := range m.Body.Stmts {
			if stmt, ok := stmt.(*ast.Import); ok {
				if file.Imports == nil {
					file.Imports = map[string]int{}
				}
				file.Imports[stmt.Path] = slices.Index(resolved.Modules, resolved.Imported[stmt])
			}
		}
		e.Files = append(e.Files, file)
	}
	h.entries, h.globals = append(h.entries, e), compiled.Globals
}

// Save gives the definitions, and says which values it has replaced with null.
func (h *History) Save(globals []value.Value, library *builtin.Library, budget *host.Budget) (d Definitions, omitted []string, err error) {
	places := map[*bytecode.Function]Code{}
	for i, e := range h.entries {
		for j, f := range e.functions {
			places[f] = Code{Program: i, Function: j, Range: f.Range}
		}
	}
	held := map[int]bool{}
	w := newWriter(budget, func(code value.Code) (Code, bool) {
		f, isCompiled := code.(*bytecode.Function)
		if !isCompiled {
			return Code{Builtin: code.FunctionName()}, library.Lookup(code.FunctionName()) != nil
		}
		place, known := places[f]
		held[place.Program] = held[place.Program] || known
		return place, known
	})
	for i, name := range h.globals {
		ref, lost, err := w.add(globals[i])
		if err != nil {
			return d, nil, err
		}
		if d.Globals = append(d.Globals, ref); lost != "" {
			omitted = append(omitted, fmt.Sprintf("the %s in the variable %s, which becomes null", lost, name))
		}
	}
	d.Values, d.Programs = w.Table, make([]Program, len(h.entries))
	for i, e := range h.entries {
		if e.defines || held[i] {
			d.Programs[i] = e.Program
		}
	}
	return d, omitted, nil
}

// Restore fills an empty history and its scope, and gives the values of the globals.
func (h *History) Restore(d Definitions, scope *resolve.Scope, library *builtin.Library, budget *host.Budget) ([]value.Value, error) {
	functions := make([][]*bytecode.Function, len(d.Programs))
	for i, p := range d.Programs {
		if len(p.Files) == 0 {
			continue
		}
		resolved, compiled, err := p.compile(scope, library)
		if err != nil {
			failure := diag.From(err)
			failure.Message = "cannot restore the snapshot: " + failure.Message
			return nil, failure
		}
		if err := budget.Err(); err != nil {
			return nil, err
		}
		isSet := func(global int) bool { _, unset := slices.BinarySearch(p.Unset, global); return !unset }
		scope.Commit(isSet)
		h.Add(resolved, compiled, isSet)
		functions[i] = compiled.Functions[1:]
	}
	if len(d.Globals) != len(h.globals) {
		return nil, errOtherRelease()
	}
	return d.Values.values(d.Globals, func(c Code, captures int) (value.Code, error) {
		if c.Builtin != "" {
			if decl := library.Lookup(c.Builtin); decl != nil && captures == 0 {
				return decl, nil
			}
			return nil, diag.New(diag.UnknownBuiltin, "cannot restore the snapshot: there is no builtin %s", c.Builtin)
		}
		program, _ := at(functions, c.Program)
		if f, ok := at(program, c.Function); ok && f.Range == c.Range && len(f.Captures) == captures {
			return f, nil
		}
		return nil, errOtherRelease()
	})
}

func (p Program) compile(scope *resolve.Scope, library *builtin.Library) (*resolve.Program, *bytecode.Executable, error) {
	trees := make([]*ast.File, len(p.Files))
	for i, file := range p.Files {
		var err error
		if trees[i], err = grammar.Parse(&ast.Source{Name: file.Name, Text: file.Text}); err != nil {
			return nil, nil, err
		}
	}
	imported := func(from *ast.File, path string) (*ast.File, error) {
		if tree, ok := at(trees, p.Files[slices.Index(trees, from)].Imports[path]); ok {
			return tree, nil
		}
		return nil, Damaged("it lacks the module " + path)
	}
	resolved := resolve.File(trees[len(trees)-1], resolve.Options{Library: library, Import: imported, Scope: scope})
	compiled, err := compiler.Compile(resolved)
	if err != nil {
		return nil, nil, err
	}
	if len(compiled.Globals) != p.Globals {
		return nil, nil, errOtherRelease()
	}
	return resolved, compiled, bytecode.Verify(compiled)
}

func errOtherRelease() error {
	return diag.New(diag.Unimplemented, "the snapshot's code does not compile to what it was").WithHint("restore it with the release that made it")
}

// at is an index that came from a snapshot, and so may be anything.
func at[T any, N int | int64](items []T, i N) (item T, ok bool) {
	if i < 0 || int64(i) >= int64(len(items)) {
		return item, false
	}
	return items[i], true
}
