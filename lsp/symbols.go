package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
)

// maxSymbols is how many matches a search of the workspace gives.
const maxSymbols = 500

func (s *server) documentSymbols(_ *glsp.Context, params *protocol.DocumentSymbolParams) (any, error) {
	doc, err := s.document(params.TextDocument)
	if err != nil {
		return nil, err
	}
	if s.nestsSymbols {
		return doc.outline(), nil
	}
	return doc.flatten(doc.outline(), nil), nil
}

func (s *server) workspaceSymbols(_ *glsp.Context, params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	query := strings.ToLower(params.Query)
	found := []protocol.SymbolInformation{}
	s.eachScript(nil, func(doc *document) {
		for _, symbol := range doc.flatten(doc.outline(), nil) {
			if hasInOrder(strings.ToLower(symbol.Name), query) {
				found = append(found, symbol)
			}
		}
	})
	// Of the names that match, the shortest are the closest.
	slices.SortStableFunc(found, func(a, b protocol.SymbolInformation) int { return cmp.Compare(len(a.Name), len(b.Name)) })
	return found[:min(len(found), maxSymbols)], nil
}

func hasInOrder(name, letters string) bool {
	for _, letter := range letters {
		var found bool
		if _, name, found = strings.Cut(name, string(letter)); !found {
			return false
		}
	}
	return true
}

// outline lists the names at the top of the file, and within each the functions that it declares.
func (d *document) outline() []protocol.DocumentSymbol {
	symbols := []protocol.DocumentSymbol{}
	seen := map[string]bool{}
	for _, stmt := range d.tree().Body.Stmts {
		functions := d.functionsIn(stmt)
		for _, v := range declaredBy(stmt) {
			if v.function == nil && (!v.assigned || !seen[v.Name]) {
				kind := protocol.SymbolKindConstant
				if v.mutable {
					kind = protocol.SymbolKindVariable
				}
				symbols = append(symbols, protocol.DocumentSymbol{
					Name: v.Name, Kind: kind, Range: d.rangeOf(stmt), SelectionRange: d.rangeOf(v), Children: functions,
				})
				functions = nil
			}
			seen[v.Name] = true
		}
		symbols = append(symbols, functions...)
	}
	return symbols
}

func (d *document) functionsIn(root ast.Node) (symbols []protocol.DocumentSymbol) {
	ast.Inspect(root, func(node ast.Node) bool {
		name, f := namedFunction(node)
		if f != nil {
			symbols = append(symbols, protocol.DocumentSymbol{
				Name: name.Name, Detail: new(d.writtenSignature("fn", f).label), Kind: protocol.SymbolKindFunction,
				Range: d.rangeOf(node), SelectionRange: d.rangeOf(name), Children: d.functionsIn(f),
			})
		}
		return f == nil
	})
	return symbols
}

func (d *document) flatten(symbols []protocol.DocumentSymbol, container *string) []protocol.SymbolInformation {
	flat := []protocol.SymbolInformation{}
	for _, symbol := range symbols {
		flat = append(flat, protocol.SymbolInformation{
			Name: symbol.Name, Kind: symbol.Kind, ContainerName: container,
			Location: protocol.Location{URI: d.uri, Range: symbol.Range},
		})
		flat = append(flat, d.flatten(symbol.Children, &symbol.Name)...)
	}
	return flat
}
