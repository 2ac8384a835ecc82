package shparse

import (
	"bytes"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// redirection adds one to stmt, if one comes next.
func (p *zshParser) redirection(stmt *syntax.Stmt) bool {
	n := 0
	if isDigit(p.peek(0)) {
		n = 1 // 10>f is the word 10 and a redirection
	} else if name := p.span(1, isNameByte); p.at("{") && name > 0 && p.peek(1+name) == '}' {
		n = name + 2
	}
	if c := p.peek(n); (!oneOf(c, "<>") || p.angleInWord(n) > 0) && (c != '&' || p.peek(n+1) != '>') {
		return false
	}
	r := &syntax.Redirect{}
	if n > 0 {
		r.N = p.literal(n)
	}
	r.OpPos, r.Op = p.pos(), p.redirectionOperator()
	start := p.here()
	r.Word = p.requiredWord()
	if (r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc) && p.here() > start {
		p.documents = append(p.documents, r)
	}
	stmt.Redirs = append(stmt.Redirs, r)
	return true
}

func (p *zshParser) redirectionOperator() syntax.RedirOperator {
	if p.at(">>(") || p.at("<<(") { // the second byte starts a process substitution
		op, _ := spelt(p.accept(">", "<"), syntax.RdrOut, syntax.RdrIn)
		return op
	}
	text := p.accept("<<<", "<<-", "<<", "<>", "<&", "<", "&>>", "&>", ">>&", ">>", ">&", ">")
	if text[0] != '<' && p.accept("|", "!") != "" {
		text += "|"
	}
	if text != ">&" && text != "<&" && strings.Contains(text, "&") {
		text = "&" + strings.Replace(text, "&", "", 1)
	}
	op, _ := spelt(text, syntax.RdrOut, syntax.AppOut, syntax.RdrIn, syntax.RdrInOut, syntax.DplIn, syntax.DplOut, syntax.RdrClob,
		syntax.AppClob, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc, syntax.RdrAll, syntax.RdrAllClob, syntax.AppAll, syntax.AppAllClob)
	return op
}

// documentBody reads a here-document and its closing line. The end of the file closes one too.
func (p *zshParser) documentBody(r *syntax.Redirect) {
	if p.refusal != nil {
		return
	}
	written := p.written(r.Word)
	delimiter, _ := unquote(written)
	raw := strings.ContainsAny(written, `\'"`)
	length, continued := 0, false
	for line := range bytes.Lines(p.rest()) {
		text := bytes.TrimSuffix(line, []byte("\n"))
		if r.Op == syntax.DashHdoc {
			text = bytes.TrimLeft(text, "\t")
		}
		if !continued && string(text) == delimiter {
			break
		}
		length, continued = length+len(line), !raw && endsInEscape(text)
	}
	switch {
	case length == 0:
	case raw:
		r.Hdoc = wordOf(p.literal(length))
	case p.documentDepth >= documentLevels:
		p.refuse(p.here(), "here-documents are nested too deeply", "")
	default:
		p.documentDepth++
		p.instead(length, string(p.rest()[:length]), func() { r.Hdoc = p.text(asDocumentText, p.done) })
		p.documentDepth--
	}
	if !p.done() {
		r.ClosePos = p.token(p.lineLength())
		p.accept("\n")
	}
}
