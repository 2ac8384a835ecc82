package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/resolve"
)

// A signature is a function's heading, and where in that each parameter is.
type signature struct {
	label  string
	params []ast.Range
	rest   bool // the last parameter takes all further arguments
	piped  int  // the parameter that | fills
	docs   string
}

func (s *server) signatureHelp(_ *glsp.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	doc, err := s.document(params.TextDocument)
	if err != nil {
		return nil, err
	}
	offset := doc.offset(params.Position)
	path := around(doc.tree(), offset)
	for i, node := range slices.Backward(path) {
		if call, ok := node.(*ast.Call); ok && doc.inArguments(call, offset) {
			pipe, isStage := path[i-1].(*ast.Pipe)
			isStage = isStage && pipe.Stage == call
			sig, known := s.analyseAround(doc, path).calleeSignature(call.Fn, isStage)
			if !known {
				break
			}
			argument := doc.argumentAt(call, offset)
			if isStage && argument >= sig.piped {
				argument++
			}
			return sig.help(argument), nil
		}
		if is[*ast.Block](node) && offset < node.Span().End {
			break // the body of a lambda is no longer about the call that takes it
		}
	}
	return nil, nil
}

// inArguments reports whether the cursor is between a call's parentheses, of which the second may be missing.
func (t *text) inArguments(call *ast.Call, offset int) bool {
	last := call.Fn
	if len(call.Args) > 0 {
		last = call.Args[len(call.Args)-1]
	}
	closed := last.Span().End < call.End && t.content[call.End-1] == ')'
	return offset > call.Fn.Span().End && (offset < call.End || !closed)
}

// argumentAt counts the arguments that a comma parts from the cursor.
func (t *text) argumentAt(call *ast.Call, offset int) int {
	for i, arg := range call.Args {
		gap := ast.Range{Start: arg.Span().End, End: offset}
		if i+1 < len(call.Args) {
			gap.End = min(offset, call.Args[i+1].Span().Start)
		}
		if !strings.Contains(t.slice(gap), ",") {
			return i
		}
	}
	return len(call.Args)
}

func (a *analysis) calleeSignature(callee ast.Expr, isStage bool) (sig signature, known bool) {
	switch b := a.Names[callee]; {
	case b == nil:
	case b.Builtin != nil && isStage:
		return builtinSignature(b.Builtin.AsStage()), !b.Builtin.Parsed().Constant
	case b.Builtin != nil:
		return builtinSignature(b.Builtin), !b.Builtin.Parsed().Constant
	case a.functionOf(b) != nil:
		return a.signatureOf(b, a.functionOf(b)), true
	}
	return signature{}, false
}

// builtinSignature finds each parameter in the declared signature by its name and its type.
func builtinSignature(d *builtin.Decl) signature {
	parsed := d.Parsed()
	sig := signature{label: d.Signature, rest: parsed.Rest != nil, piped: parsed.Piped, docs: builtinDocs(d)}
	end := len(d.FunctionName())
	for i := 0; parsed.Param(i) != nil && i <= len(parsed.Params); i++ {
		param := parsed.Param(i)
		start := end + strings.Index(sig.label[end:], param.Name)
		end = start + strings.Index(sig.label[start:], ": "+param.Type.Text) + len(": "+param.Type.Text)
		sig.params = append(sig.params, ast.Range{Start: start, End: end})
	}
	return sig
}

// signatureOf gives the heading of a script's function, with the result that is inferred if none is written.
func (a *analysis) signatureOf(b *resolve.Binding, f *resolve.Function) signature {
	sig := a.documents[f.Source].writtenSignature(b.Name, f.Node)
	if f.Node.Result == nil {
		if _, result, found := strings.Cut(a.checked().TypeOfBinding(b).String(), ") -> "); found && result != "Any" {
			sig.label += " -> " + result
		}
	}
	sig.docs = a.commentOn(b)
	return sig
}

func (t *text) writtenSignature(name string, f *ast.Func) signature {
	sig := signature{label: name + "("}
	for i, param := range f.Params {
		if i > 0 {
			sig.label += ", "
		}
		start := len(sig.label)
		sig.label += t.slice(param)
		sig.params, sig.rest = append(sig.params, ast.Range{Start: start, End: len(sig.label)}), param.Rest
	}
	if sig.label += ")"; f.Result != nil {
		sig.label += " -> " + t.slice(f.Result)
	}
	return sig
}

func (sig signature) help(argument int) *protocol.SignatureHelp {
	if sig.rest {
		argument = min(argument, len(sig.params)-1)
	}
	info := protocol.SignatureInformation{Label: sig.label}
	if sig.docs != "" {
		info.Documentation = markdown(sig.docs)
	}
	for _, param := range sig.params {
		offsets := [2]protocol.UInteger{utf16Length(sig.label[:param.Start]), utf16Length(sig.label[:param.End])}
		info.Parameters = append(info.Parameters, protocol.ParameterInformation{Label: offsets})
	}
	return &protocol.SignatureHelp{
		Signatures:      []protocol.SignatureInformation{info},
		ActiveSignature: new(protocol.UInteger(0)), ActiveParameter: new(protocol.UInteger(argument)),
	}
}
