package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/check"
	"github.com/ish-lang/ish/internal/diag"
)

// maxDiagnostics is how many are sent for one document.
const maxDiagnostics = 1000

// diagnoseAll queues every open document, as any may import what has changed. first may be nil.
func (s *server) diagnoseAll(first *document) {
	s.undiagnosed = s.openDocuments()
	if i := slices.Index(s.undiagnosed, first); i > 0 {
		s.undiagnosed[0], s.undiagnosed[i] = first, s.undiagnosed[0]
	}
}

func (s *server) diagnoseNext() {
	doc := s.undiagnosed[0]
	s.undiagnosed = s.undiagnosed[1:]
	a := s.current(doc)
	if a == doc.diagnosed {
		return
	}
	doc.diagnosed = a
	diagnostics := []protocol.Diagnostic{}
	for _, f := range a.findings() {
		diagnostics = append(diagnostics, doc.diagnostic(f))
	}
	for _, stmt := range importsOf(a.file) {
		if cause := s.importError(a, doc, stmt, map[*document]bool{doc: true}); cause != nil {
			diagnostics = append(diagnostics, a.importDiagnostic(stmt, cause))
		}
	}
	s.notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{
		URI: doc.uri, Version: new(protocol.UInteger(doc.version)), Diagnostics: diagnostics,
	})
}

// findings lists the document's own mistakes, less those that may only follow from a syntax error.
func (a *analysis) findings() []*check.Finding {
	var findings []*check.Finding
	var broken []ast.Range
	for _, err := range a.doc.syntaxErrors {
		findings = append(findings, &check.Finding{Error: err, Severity: check.Error})
		if stmt := statementAt(a.file, err.Range.Start); stmt != nil {
			broken = append(broken, stmt.Span())
		}
	}
	for _, f := range a.checked().Findings {
		inBroken := slices.ContainsFunc(broken, func(r ast.Range) bool { return touches(r, f.Range.Start) })
		doubtful := len(a.doc.syntaxErrors) > 0 && (inBroken || f.Code == check.Unused || f.Range.Start == f.Range.End)
		if f.Source == a.file.Source && !doubtful {
			findings = append(findings, f)
		}
	}
	return findings[:min(len(findings), maxDiagnostics)]
}

// statementAt gives the last top-level statement that starts at or before offset, or nil.
func statementAt(file *ast.File, offset int) ast.Stmt {
	for _, stmt := range slices.Backward(file.Body.Stmts) {
		if stmt.Span().Start <= offset {
			return stmt
		}
	}
	return nil
}

// importError finds an error in another file that keeps an import from working.
func (w *workspace) importError(a *analysis, from *document, stmt *ast.Import, seen map[*document]bool) *diag.Error {
	file := a.imported[w.importPath(from, stmt.Path)]
	if file == nil || seen[a.documents[file.Source]] {
		return nil
	}
	doc := a.documents[file.Source]
	if seen[doc] = true; len(doc.syntaxErrors) > 0 {
		return doc.syntaxErrors[0]
	}
	for _, inner := range importsOf(file) {
		if err := w.importError(a, doc, inner, seen); err != nil {
			return err
		}
	}
	if i := slices.IndexFunc(a.Errors, func(err *diag.Error) bool { return err.Source == file.Source }); i >= 0 {
		return a.Errors[i]
	}
	return nil
}

func (a *analysis) importDiagnostic(stmt *ast.Import, cause *diag.Error) protocol.Diagnostic {
	there := a.documents[cause.Source]
	err := diag.New(cause.Code, "%s: %s", there.place(cause.Range), cause.Message).At(a.file.Source, stmt.PathRange)
	d := a.doc.diagnostic(&check.Finding{Error: err, Severity: check.Error})
	d.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: there.location(cause.Range), Message: cause.Message}}
	return d
}

func (d *document) diagnostic(f *check.Finding) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: d.rangeOf(f.Range), Severity: new(protocol.DiagnosticSeverityError),
		Code: &protocol.IntegerOrString{Value: string(f.Code)}, Source: new("ish"), Message: f.Message,
	}
	if len(f.DidYouMean) > 0 {
		converted.Message += "; did you mean " + strings.Join(f.DidYouMean, " or ") + "?"
	}
	if f.Hint != "" {
		converted.Message += "\nhint: " + f.Hint
	}
	if f.Severity == check.Warning {
		converted.Severity = new(protocol.DiagnosticSeverityWarning)
	}
	if f.Unnecessary {
		converted.Tags = []protocol.DiagnosticTag{protocol.DiagnosticTagUnnecessary}
	}
	return converted
}

// quickFixes offers the fixes on the lines of the range, since some clients send only the cursor.
func (s *server) quickFixes(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	a, err := s.analysisOf(params.TextDocument)
	if err != nil {
		return nil, err
	}
	actions := []protocol.CodeAction{}
	if only := params.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	for _, f := range a.findings() {
		diagnostic := a.doc.diagnostic(f)
		if diagnostic.Range.End.Line < params.Range.Start.Line || diagnostic.Range.Start.Line > params.Range.End.Line {
			continue
		}
		for _, fix := range f.Fixes {
			var edits []edit
			for _, e := range fix.Edits {
				edits = append(edits, edit{e.Range, e.Text})
			}
			actions = append(actions, protocol.CodeAction{
				Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(len(f.Fixes) == 1),
				Diagnostics: []protocol.Diagnostic{diagnostic},
				Edit:        &protocol.WorkspaceEdit{Changes: map[protocol.DocumentUri][]protocol.TextEdit{a.doc.uri: a.doc.textEdits(edits...)}},
			})
		}
	}
	return actions, nil
}
