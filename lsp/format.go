package lsp

import (
	"fmt"

	"github.com/aymanbagabas/go-udiff"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar/ast"
)

// formatting edits only the lines that change, so that the cursor and marks stay where they are.
func (s *server) formatting(_ *glsp.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	doc, err := s.document(params.TextDocument)
	if err != nil {
		return nil, err
	}
	file := doc.tree()
	if len(doc.syntaxErrors) > 0 {
		first := doc.syntaxErrors[0]
		return nil, fmt.Errorf("cannot format: %s: %s", doc.place(first.Range), first.Message)
	}
	var edits []edit
	for _, e := range udiff.Lines(doc.content, ishfmt.Format(file)) {
		edits = append(edits, edit{ast.Range{Start: e.Start, End: e.End}, e.New})
	}
	return doc.textEdits(edits...), nil
}
