package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
)

// The ranks of completions, by which a client sorts those that match equally well.
const (
	ownRank     = "0"
	keywordRank = "1"
	builtinRank = "2"
)

// A menu gathers completions. The first with a label hides any other.
type menu struct {
	items []protocol.CompletionItem
	seen  map[string]bool
}

func (s *server) completion(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	doc, err := s.document(params.TextDocument)
	if err != nil {
		return nil, err
	}
	m := &menu{items: []protocol.CompletionItem{}, seen: map[string]bool{"": true, "_": true}}
	offset := doc.offset(params.Position)
	s.complete(m, doc.sketch(offset), offset)
	return protocol.CompletionList{Items: m.items}, nil
}

func (w *workspace) complete(m *menu, doc *document, offset int) {
	path := around(doc.tree(), offset)
	if inText(doc.tree(), path, offset) {
		return
	}
	var name *ast.Ident
	if last, ok := path[len(path)-1].(*ast.Ident); ok {
		name, path = last, path[:len(path)-1]
	}
	switch parent := path[len(path)-1].(type) {
	case *ast.Field:
		if name == parent.Name {
			m.addMembers(w.analyseAround(doc, path), parent.X)
			return
		}
	case *ast.Type:
		for _, name := range value.TypeNames() {
			m.add(name, protocol.CompletionItemKindClass, ownRank, "")
		}
		return
	case *ast.Import, *ast.ImportName:
		if stmt, ok := path[2].(*ast.Import); ok && offset < stmt.PathRange.Start {
			w.eachExport(doc, stmt, m.addDeclared)
		}
		return
	}
	afterDot := strings.HasSuffix(strings.TrimSuffix(doc.content[:wordAt(doc.content, offset).Start], "..."), ".")
	if afterDot || name != nil && isBeingDeclared(name, path[len(path)-1]) {
		return
	}
	inScope(path, offset, func(d declared) { m.addDeclared(doc, d) })
	w.addImported(m, doc)
	if pipe, ok := path[len(path)-1].(*ast.Pipe); !ok || pipe.Stage != name {
		for _, keyword := range keywords {
			m.add(keyword, protocol.CompletionItemKindKeyword, keywordRank, "")
		}
	}
	for _, name := range stdlib.Library().Names() {
		if !strings.Contains(name, ".") {
			m.addBuiltin(name, stdlib.Library().Lookup(name))
		}
	}
}

// inText reports whether the cursor is in a comment, a number, or the plain part of a string or a command.
func inText(file *ast.File, path []ast.Node, offset int) bool {
	inHole := func(part ast.Range, x ast.Expr) bool { return x != nil && part.Start+1 < offset && offset < part.End }
	switch node := path[len(path)-1].(type) {
	case *ast.Template:
		return !slices.ContainsFunc(node.Parts, func(p ast.TemplatePart) bool { return inHole(p.Range, p.X) })
	case *ast.Word:
		return !slices.ContainsFunc(node.Parts, func(p ast.WordPart) bool { return inHole(p.Range, p.X) })
	case *ast.String, *ast.Int, *ast.Float, *ast.Command, *ast.Program, *ast.Redirect, *ast.EnvVar:
		return true
	}
	return slices.ContainsFunc(file.Comments, func(c ast.Comment) bool { return c.Start < offset && offset <= c.End })
}

// isBeingDeclared reports whether name is a new one, which nothing can complete.
func isBeingDeclared(name *ast.Ident, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.Let:
		return parent.Pattern == name
	case *ast.For:
		return parent.Pattern == name
	case *ast.Param:
		return parent.Name == name
	case *ast.FuncDecl, *ast.Try, *ast.ArrayPattern, *ast.FieldPattern, *ast.RestPattern:
		return true
	}
	return false
}

// addMembers adds what may follow a dot after x.
func (m *menu) addMembers(a *analysis, x ast.Expr) {
	module := a.Names[x]
	switch {
	case module == nil || a.MembersOf(module) == nil:
		for _, field := range a.checked().TypeOf(x).Fields() {
			if isWord(field.Name) {
				m.add(field.Name, protocol.CompletionItemKindField, ownRank, field.Type.String())
			}
		}
	case module.Kind == resolve.ImportedModule:
		for _, member := range module.Members {
			d := declared{Ident: &ast.Ident{Range: member.Declared.Range, Name: member.Name}}
			if f := a.functionOf(member); f != nil {
				d.function = f.Node
			}
			m.addDeclared(a.documents[member.Declared.Source], d)
		}
	default:
		for _, member := range a.MembersOf(module) {
			m.addBuiltin(member, a.Library.Lookup(module.Name+"."+member))
		}
	}
}

func (w *workspace) addImported(m *menu, doc *document) {
	for _, stmt := range slices.Backward(importsOf(doc.tree())) {
		if stmt.Alias != nil {
			m.add(stmt.Alias.Name, protocol.CompletionItemKindModule, ownRank, stmt.Path)
			continue
		}
		w.eachExport(doc, stmt, func(from *document, export declared) {
			if stmt.Names == nil {
				m.addDeclared(from, export)
			}
			for _, wanted := range stmt.Names {
				if renamed := export; wanted.Name.Name == export.Name {
					renamed.Ident = &ast.Ident{Range: export.Range, Name: cmp.Or(wanted.Alias, wanted.Name).Name}
					m.addDeclared(from, renamed)
				}
			}
		})
	}
}

func (w *workspace) eachExport(doc *document, stmt *ast.Import, visit func(*document, declared)) {
	from, err := w.at(w.importPath(doc, stmt.Path))
	if err != nil {
		return
	}
	for _, stmt := range slices.Backward(from.tree().Body.Stmts) {
		let, isLet := stmt.(*ast.Let)
		if f, isFunction := stmt.(*ast.FuncDecl); isLet && let.Pub || isFunction && f.Pub {
			for _, d := range declaredBy(stmt) {
				visit(from, d)
			}
		}
	}
}

func (m *menu) addDeclared(doc *document, d declared) {
	if d.function == nil {
		m.add(d.Name, protocol.CompletionItemKindVariable, ownRank, "")
		return
	}
	doc = doc.holder(d.function)
	if m.add(d.Name, protocol.CompletionItemKindFunction, ownRank, doc.writtenSignature(d.Name, d.function).label) {
		m.explainLast(doc.commentAbove(d.Start))
	}
}

// addBuiltin takes a nil d for a module.
func (m *menu) addBuiltin(label string, d *builtin.Decl) {
	if d == nil {
		m.add(label, protocol.CompletionItemKindModule, builtinRank, "")
		return
	}
	kind := protocol.CompletionItemKindFunction
	if d.Parsed().Constant {
		kind = protocol.CompletionItemKindConstant
	}
	if m.add(label, kind, builtinRank, d.Signature) {
		m.explainLast(d.Summary + " Effects: " + d.Effects.String() + ".")
	}
}

func (m *menu) add(label string, kind protocol.CompletionItemKind, rank, detail string) (added bool) {
	if m.seen[label] {
		return false
	}
	m.seen[label] = true
	item := protocol.CompletionItem{Label: label, Kind: &kind, SortText: new(rank + label)}
	if detail != "" {
		item.Detail = &detail
	}
	m.items = append(m.items, item)
	return true
}

func (m *menu) explainLast(docs string) {
	if docs != "" {
		m.items[len(m.items)-1].Documentation = docs
	}
}
