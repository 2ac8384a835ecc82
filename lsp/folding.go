package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
)

func (s *server) foldingRanges(_ *glsp.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	doc, err := s.document(params.TextDocument)
	if err != nil {
		return nil, err
	}
	file := doc.tree()
	folds := []protocol.FoldingRange{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.Block, *ast.Array, *ast.Record, *ast.Call, *ast.Match, *ast.Pipe, *ast.String, *ast.Template, *ast.Command:
			if node != file.Body {
				folds = doc.fold(folds, node.Span(), nil)
			}
		}
		return true
	})
	comments := slices.DeleteFunc(slices.Clone(file.Comments), func(c ast.Comment) bool { return !doc.startsLine(c.Start) })
	for _, run := range runs(doc.text, comments) {
		folds = doc.fold(folds, run, new(string(protocol.FoldingRangeKindComment)))
	}
	for _, run := range runs(doc.text, importsOf(file)) {
		folds = doc.fold(folds, run, new(string(protocol.FoldingRangeKindImports)))
	}
	// A line can start only one fold, and the longest wins.
	slices.SortFunc(folds, func(a, b protocol.FoldingRange) int {
		return cmp.Or(cmp.Compare(a.StartLine, b.StartLine), cmp.Compare(b.EndLine, a.EndLine))
	})
	return slices.CompactFunc(folds, func(a, b protocol.FoldingRange) bool { return a.StartLine == b.StartLine }), nil
}

// fold adds a fold for r, if that has lines to hide. A line that starts with the closing bracket stays in view.
func (t *text) fold(folds []protocol.FoldingRange, r ast.Range, kind *string) []protocol.FoldingRange {
	first, last := t.line(r.Start), t.line(r.End)
	if last > first && kind == nil && t.onlyClosers(ast.Range{Start: t.lineStarts[last], End: r.End}) {
		last--
	}
	if last == first {
		return folds
	}
	return append(folds, protocol.FoldingRange{StartLine: protocol.UInteger(first), EndLine: protocol.UInteger(last), Kind: kind})
}

func (t *text) onlyClosers(r ast.Range) bool { return strings.Trim(t.slice(r), " \t)]}\"'`") == "" }

// runs joins the nodes that are on consecutive lines.
func runs[N ast.Node](t *text, nodes []N) (joined []ast.Range) {
	for _, node := range nodes {
		if last := len(joined) - 1; last >= 0 && t.line(node.Span().Start) <= t.line(joined[last].End)+1 {
			joined[last].End = node.Span().End
		} else {
			joined = append(joined, node.Span())
		}
	}
	return joined
}
