package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
)

func (s *server) definition(_ *glsp.Context, params *protocol.DefinitionParams) (any, error) {
	a, err := s.analysisOf(params.TextDocument)
	if err != nil {
		return nil, err
	}
	for _, stmt := range importsOf(a.file) {
		if touches(stmt.PathRange, a.doc.offset(params.Position)) {
			if target, err := s.at(s.importPath(a.doc, stmt.Path)); err == nil {
				return []protocol.Location{{URI: target.uri}}, nil
			}
		}
	}
	o, _ := a.occurrenceAt(params.Position)
	if o.binding == nil || o.binding.Declared.Source == nil {
		return nil, nil
	}
	declared := o.binding.Declared
	return []protocol.Location{a.documents[declared.Source].location(declared.Range)}, nil
}

func (s *server) references(_ *glsp.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	a, err := s.analysisOf(params.TextDocument)
	if err != nil {
		return nil, err
	}
	target, _ := a.occurrenceAt(params.Position)
	if target.binding == nil {
		return nil, nil
	}
	var locations []protocol.Location
	for _, user := range s.users(a, target.binding, target.binding.Name) {
		for _, o := range user.occurrencesOf(symbolOf(target.binding)) {
			if params.Context.IncludeDeclaration || !user.declares(o) {
				locations = append(locations, user.doc.location(o))
			}
		}
	}
	return locations, nil
}

// users gives a, and the other documents that can see b and mention any of the names.
func (s *server) users(a *analysis, b *resolve.Binding, names ...string) []*analysis {
	users := []*analysis{a}
	if !a.isExported(b) {
		return users
	}
	home := a.documents[b.Declared.Source]
	complete := s.eachScript(home, func(doc *document) {
		mentions := func(word string) bool { return strings.Contains(doc.content, word) }
		if doc.path == a.doc.path || !slices.ContainsFunc(names, mentions) || doc != home && !mentions("import") {
			return
		}
		if user := s.current(doc); user.documents[home.tree().Source] != nil {
			users = append(users, user)
		}
	})
	if !complete {
		s.warn("Uses of %s may be missed: the workspace is too large to search in full, or has a script that cannot be read.", b.Name)
	}
	return users
}

func (s *server) highlights(_ *glsp.Context, params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	a, err := s.analysisOf(params.TextDocument)
	if err != nil {
		return nil, err
	}
	target, _ := a.occurrenceAt(params.Position)
	if target.binding == nil {
		return nil, nil
	}
	var highlights []protocol.DocumentHighlight
	for _, o := range a.occurrencesOf(symbolOf(target.binding)) {
		kind := protocol.DocumentHighlightKindRead
		if assign, ok := o.parent.(*ast.Assign); a.declares(o) || ok && assign.Target == o.Ident {
			kind = protocol.DocumentHighlightKindWrite
		}
		highlights = append(highlights, protocol.DocumentHighlight{Range: a.doc.rangeOf(o), Kind: &kind})
	}
	return highlights, nil
}
