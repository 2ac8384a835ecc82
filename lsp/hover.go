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
)

func (s *server) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	a, err := s.analysisOf(params.TextDocument)
	if err != nil {
		return nil, err
	}
	o, found := a.occurrenceAt(params.Position)
	if !found {
		return nil, nil
	}
	paragraphs := a.describe(o)
	if paragraphs == nil {
		return nil, nil
	}
	return &protocol.Hover{Contents: markdown(paragraphs...), Range: new(a.doc.rangeOf(o))}, nil
}

func (a *analysis) describe(o occurrence) []string {
	b := o.binding
	switch {
	case b == nil && o.field() != nil:
		return []string{codeBlock("." + o.Name + ": " + a.checked().TypeOf(o.field()).String())}
	case b == nil || labelOf(o.parent) == o.Ident:
		return nil
	case b.Builtin != nil && !a.isUsedAsModule(o):
		return a.describeBuiltin(o)
	case a.MembersOf(b) != nil:
		members := slices.Sorted(slices.Values(a.MembersOf(b)))
		return []string{codeBlock("module " + b.Name), strings.Join(members, ", ")}
	}
	if f := a.functionOf(b); f != nil {
		return []string{codeBlock("fn " + a.signatureOf(b, f).label), a.commentOn(b), "Effects: " + a.effects(f)}
	}
	keyword := "let "
	switch path := a.declarationOf(b); {
	case len(path) > 1 && is[*ast.Param](path[len(path)-2]):
		return []string{codeBlock("(parameter) " + o.Name + ": " + a.typeOf(o))}
	case b.Mutable:
		keyword = "let mut "
	}
	return []string{codeBlock(keyword + o.Name + ": " + a.typeOf(o)), a.commentOn(b)}
}

func (a *analysis) typeOf(o occurrence) string {
	if a.declares(o) || o.field() != nil || is[*ast.ImportName](o.parent) {
		return a.checked().TypeOfBinding(o.binding).String()
	}
	return a.checked().TypeOf(o.Ident).String()
}

// isUsedAsModule tells the two meanings of a name that is both a builtin and a module.
func (a *analysis) isUsedAsModule(o occurrence) bool {
	field, ok := o.parent.(*ast.Field)
	return ok && field.X == o.Ident && a.Names[field] != nil
}

func (a *analysis) describeBuiltin(o occurrence) []string {
	var callee ast.Expr = o.Ident
	if field := o.field(); field != nil {
		callee = field
	}
	d, result := o.binding.Builtin, ""
	if node, call := a.callOf(callee); call != nil && call.Builtin != nil {
		d = call.Builtin
		if t := a.checked().TypeOf(node).String(); t != "Any" && t != d.Parsed().Result.Text {
			result = "Here it gives `" + t + "`."
		}
	}
	return []string{codeBlock(d.Signature), builtinDocs(d), result, "Effects: " + d.Effects.String(), codeBlock(d.Example)}
}

// callOf finds the call or the stage that calls callee, if one does.
func (a *analysis) callOf(callee ast.Expr) (node ast.Expr, call *resolve.Call) {
	for node, call := range a.Calls {
		target := node
		if pipe, ok := target.(*ast.Pipe); ok {
			target = pipe.Stage
		}
		if written, ok := target.(*ast.Call); ok {
			target = written.Fn
		}
		if target == callee {
			return node, call
		}
	}
	return nil, nil
}

func builtinDocs(d *builtin.Decl) string {
	docs := strings.TrimSpace(d.Summary + " " + d.Detail)
	if d.Piped != "" {
		docs += " A piped value is `" + d.Piped + "`."
	}
	return docs
}

// declarationOf gives the path from the root of b's file to the name that declares it.
func (a *analysis) declarationOf(b *resolve.Binding) []ast.Node {
	for _, m := range a.Modules {
		if m.File.Source == b.Declared.Source {
			return pathTo[*ast.Ident](m.File, b.Declared.Range)
		}
	}
	return nil
}

// functionOf gives the function that b always stands for, or nil.
func (a *analysis) functionOf(b *resolve.Binding) *resolve.Function {
	if b.Function != nil {
		return b.Function
	}
	if path := a.declarationOf(b); len(path) > 1 && !b.Assigned {
		_, f := namedFunction(path[len(path)-2])
		return a.Functions[f]
	}
	return nil
}

// commentOn gives the comment on the lines just above the declaration of b.
func (a *analysis) commentOn(b *resolve.Binding) string {
	if doc := a.documents[b.Declared.Source]; doc != nil {
		return doc.commentAbove(b.Declared.Range.Start)
	}
	return ""
}

func (d *document) commentAbove(offset int) string {
	comments := d.tree().Comments
	next, _ := slices.BinarySearchFunc(comments, offset, func(c ast.Comment, at int) int { return cmp.Compare(c.Start, at) })
	var lines []string
	for _, c := range slices.Backward(comments[:next]) {
		if d.line(c.Start) != d.line(offset)-1-len(lines) || !d.startsLine(c.Start) || strings.HasPrefix(c.Text, "#!") {
			break
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimLeft(c.Text, c.Text[:1]), " "))
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

func markdown(paragraphs ...string) protocol.MarkupContent {
	paragraphs = slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" })
	return protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(paragraphs, "\n\n")}
}

func codeBlock(code string) string {
	if code == "" {
		return ""
	}
	return "```ish\n" + strings.TrimSpace(code) + "\n```"
}
