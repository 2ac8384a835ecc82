package lsp

import (
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/resolve"
)

func (s *server) codeLenses(_ *glsp.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	a, err := s.analysisOf(params.TextDocument)
	if err != nil {
		return nil, err
	}
	lenses := []protocol.CodeLens{}
	ast.Inspect(a.file, func(node ast.Node) bool {
		if name, f := namedFunction(node); a.resolved(name, f) != nil {
			lenses = append(lenses, protocol.CodeLens{
				Range:   a.doc.rangeOf(name),
				Command: &protocol.Command{Title: "effects: " + a.effects(a.resolved(name, f))},
			})
		}
		return true
	})
	return lenses, nil
}

// resolved finds a function as it was written, or gives nil. Where a dialect rewrites it, only a declared one is found.
func (a *analysis) resolved(name *ast.Ident, f *ast.Func) *resolve.Function {
	if b := a.Names[name]; f != nil && b != nil && b.Function != nil {
		return b.Function
	}
	return a.Functions[f]
}

// namedFunction takes apart `fn name() { … }` and `let name = fn() …`, and gives nil for anything else.
func namedFunction(node ast.Node) (*ast.Ident, *ast.Func) {
	var target, value ast.Node
	switch node := node.(type) {
	case *ast.FuncDecl:
		return node.Name, node.Func
	case *ast.Let:
		target, value = node.Pattern, node.Value
	case *ast.Assign:
		target, value = node.Target, node.Value
	}
	name, isName := target.(*ast.Ident)
	if f, isFunction := value.(*ast.Func); isName && isFunction {
		return name, f
	}
	return nil, nil
}

// effects names what the function's bytecode may do. Only a program without errors has bytecode,
// so for any other it falls back, and says so, on what the last such program had.
func (a *analysis) effects(f *resolve.Function) string {
	if a.compiles() {
		return f.Code.Effects.String()
	}
	if last, known := a.doc.lastEffects[qualifiedName(f)]; known {
		return last.String() + " (when it last compiled)"
	}
	return "unknown until the errors are mended"
}

func (a *analysis) compile() bool {
	for _, doc := range a.documents {
		if len(doc.syntaxErrors) > 0 {
			return false
		}
	}
	if _, err := compiler.Compile(a.Program); err != nil {
		return false
	}
	a.doc.lastEffects = map[string]effect.Set{}
	for _, f := range a.Functions {
		a.doc.lastEffects[qualifiedName(f)] |= f.Code.Effects
	}
	return true
}

// qualifiedName is the same for a function from one edit to the next.
func qualifiedName(f *resolve.Function) string {
	if f.Parent == nil {
		return f.Source.Name
	}
	return qualifiedName(f.Parent) + "/" + f.Name
}
