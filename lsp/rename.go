package lsp

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
)

func (s *server) prepareRename(_ *glsp.Context, params *protocol.PrepareRenameParams) (any, error) {
	a, target, err := s.renameTarget(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	return protocol.RangeWithPlaceholder{Range: a.doc.rangeOf(target), Placeholder: target.Name}, nil
}

func (s *server) renameTarget(at protocol.TextDocumentPositionParams) (*analysis, occurrence, error) {
	a, err := s.analysisOf(at.TextDocument)
	if err != nil {
		return nil, occurrence{}, err
	}
	target, found := a.occurrenceAt(at.Position)
	switch {
	case !found || target.Name == "_":
		err = errors.New("there is no name here to rename")
	case target.binding == nil:
		err = fmt.Errorf("%s is not a variable or a function that a script declares", target.Name)
	case target.binding.Declared.Source == nil:
		err = fmt.Errorf("%s is a builtin, and cannot be renamed", target.Name)
	}
	return a, target, err
}

func (s *server) rename(_ *glsp.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	a, target, err := s.renameTarget(params.TextDocumentPositionParams)
	name := params.NewName
	switch {
	case err != nil:
		return nil, err
	case slices.Contains(keywords, name):
		return nil, fmt.Errorf("%s is a keyword", name)
	case !isWord(name) || name == "_":
		return nil, fmt.Errorf("%q is not a name: use letters, digits and _, and start with no digit", name)
	}
	users := []*analysis{a}
	if isAlias := target.Name != target.binding.Name; !isAlias {
		users = s.users(a, target.binding, target.Name, name)
	}

	// The rename is tried on a copy of the workspace, where every name must keep its meaning.
	trial := *s.workspace
	trial.opened = maps.Clone(s.opened)
	changes := map[protocol.DocumentUri][]protocol.TextEdit{}
	for _, user := range users {
		edits, err := user.renameEdits(target, name)
		if err != nil {
			return nil, err
		}
		doc := user.doc
		trial.opened[doc.uri] = &document{uri: doc.uri, path: doc.path, text: doc.apply(edits...)}
		if len(edits) > 0 {
			changes[doc.uri] = doc.textEdits(edits...)
		}
	}
	for _, before := range users {
		if o, changed := firstChange(before, trial.current(trial.opened[before.doc.uri])); changed {
			return nil, before.collision(name, o)
		}
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

// renameEdits leaves alone what is spelt differently from target: an import's alias, or the name behind one.
func (a *analysis) renameEdits(target occurrence, name string) (edits []edit, err error) {
	if len(a.doc.syntaxErrors) > 0 {
		return nil, fmt.Errorf("%s could hide a use of %s: mend its syntax first",
			a.doc.place(a.doc.syntaxErrors[0].Range), target.Name)
	}
	if name == target.Name {
		return nil, nil
	}
	for _, o := range a.occurrencesOf(symbolOf(target.binding)) {
		if o.Name != target.Name {
			continue
		}
		if rival, found := a.declaredBeside(o, name); found {
			return nil, a.collision(name, rival)
		}
		if o.isShorthand() {
			edits = append(edits, edit{o.Range, o.Name + ": " + name})
		} else {
			edits = append(edits, edit{o.Range, name})
		}
	}
	return edits, nil
}

// declaredBeside finds a declaration of name in the scope that o brings its own name into, if it does.
func (a *analysis) declaredBeside(o occurrence, name string) (occurrence, bool) {
	introduces := func(o occurrence) bool {
		imported, isImported := o.parent.(*ast.ImportName)
		return a.declares(o) || isImported && (imported.Alias == nil || imported.Alias == o.Ident)
	}
	if introduces(o) {
		for _, other := range a.occurrences() {
			if other.Name == name && other.scope == o.scope && introduces(other) {
				return other, true
			}
		}
	}
	return occurrence{}, false
}

// firstChange finds a name that does not stand for the same thing after a rename, which keeps the number of names.
func firstChange(before, after *analysis) (occurrence, bool) {
	became, was := map[*resolve.Binding]*resolve.Binding{}, map[*resolve.Binding]*resolve.Binding{}
	for i, o := range before.occurrences() {
		if i >= len(after.occurrences()) {
			return o, true
		}
		old, now := o.binding, after.occurrences()[i].binding
		if old == nil && now == nil {
			continue
		}
		if became[old] == nil && was[now] == nil {
			became[old], was[now] = now, old
		}
		if old == nil || now == nil || became[old] != now || symbolOf(old).path != symbolOf(now).path {
			return o, true
		}
	}
	return occurrence{}, false
}

func (a *analysis) collision(name string, with occurrence) error {
	return fmt.Errorf("the name %s would collide with another at %s", name, a.doc.place(with.Range))
}

// place names a line for a message.
func (d *document) place(r ast.Range) string {
	return fmt.Sprintf("%s:%d", filepath.Base(d.path), d.line(r.Start)+1)
}
