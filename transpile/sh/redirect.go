package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// A redirect is a lowered redirection. A here-document and a here-string both have the operator <<<.
type redirect struct {
	fd, op string
	target []piece
}

func (t *translator) lowerRedirects(redirs []*syntax.Redirect) (redirects []redirect) {
	for _, r := range redirs {
		lowered := redirect{op: r.Op.String()}
		if r.N != nil {
			lowered.fd = r.N.Value
		}
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			lowered.op, lowered.target = "<<<", t.document(r)
		case syntax.WordHdoc:
			lowered.target = append(t.pieces(r.Word.Parts, unquoted), piece{literal: "\n", quoted: true})
		default:
			words := t.wordList([]*syntax.Word{r.Word})
			if lowered.target = words[0].pieces; len(words) > 1 {
				lowered.target = []piece{{operand: operand{x: t.list(words), kind: list}, quoted: true}}
			}
		}
		redirects = append(redirects, lowered)
	}
	return redirects
}

func (t *translator) document(r *syntax.Redirect) []piece {
	if r.Hdoc == nil {
		return nil
	}
	parts := slices.Clone(r.Hdoc.Parts)
	raw := strings.ContainsAny(t.written(r.Word), `'"\`)
	var pieces []piece
	for i, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			continue
		}
		value := lit.Value
		if r.Op == syntax.DashHdoc {
			lines := strings.Split(value, "\n")
			for n := range lines {
				if n > 0 || i == 0 {
					lines[n] = strings.TrimLeft(lines[n], "\t")
				}
			}
			value = strings.Join(lines, "\n")
		}
		parts[i] = &syntax.Lit{ValuePos: lit.ValuePos, ValueEnd: lit.ValueEnd, Value: value}
		pieces = append(pieces, piece{literal: value, quoted: true})
	}
	if raw {
		return pieces
	}
	return t.pieces(parts, inDocument)
}

// redirections gives the Array that bash.run and bash.redirect take.
func (t *translator) redirections(redirects []redirect) ast.Expr {
	array := t.array()
	for _, r := range redirects {
		var target ast.Expr
		if r.op == "<<<" {
			target = t.text(r.target)
		} else {
			target = t.fields(r.target).x
		}
		array.Items = append(array.Items, t.str(r.fd+r.op), target)
	}
	return array
}

// literalRedirects spells redirections as a command literal has them, if it can. A document becomes the text piped into it.
func (t *translator) literalRedirects(redirects []redirect) (input ast.Expr, spelt []*ast.Redirect, ok bool) {
	if len(redirects) == 0 {
		return nil, nil, true
	}
	type form struct {
		fd int
		op ast.RedirectOp
	}
	forms := map[string]form{
		"<": {0, ast.Read}, "0<": {0, ast.Read}, ">": {1, ast.Write}, "1>": {1, ast.Write}, "2>": {2, ast.Write},
		">>": {1, ast.Append}, "1>>": {1, ast.Append}, "2>>": {2, ast.Append}, "&>": {1, ast.WriteBoth}, "&>>": {1, ast.AppendBoth},
		">&2": {1, ast.Duplicate}, "1>&2": {1, ast.Duplicate}, "2>&1": {2, ast.Duplicate},
	}
	spelling := func(r redirect) string {
		if target, _ := constant(r.target); r.op == ">&" {
			return r.fd + r.op + target
		}
		return r.fd + r.op
	}
	readers := 0
	for _, r := range redirects {
		f, known := forms[spelling(r)]
		isDocument := r.op == "<<<" && (r.fd == "" || r.fd == "0")
		if isDocument || known && f.fd == 0 {
			readers++
		}
		if !known && !isDocument || readers > 1 {
			return nil, nil, false
		}
	}
	for _, r := range redirects {
		f := forms[spelling(r)]
		switch node := (&ast.Redirect{Range: t.at, FD: f.fd, Op: f.op}); {
		case r.op == "<<<":
			if input = t.text(r.target); ast.LastCommand(input) != nil {
				input = t.template([]ast.TemplatePart{{Range: t.at, X: input}})
			}
		case f.op == ast.Duplicate:
			node.ToFD = 3 - f.fd
			spelt = append(spelt, node)
		default:
			node.Target = t.commandWord(r.target)
			spelt = append(spelt, node)
		}
	}
	return input, spelt, true
}
