package awkparse

import (
	"slices"

	"github.com/ish-lang/ish/internal/diag"
)

// maxDepth bounds the height of the tree, and so the recursion of all that walks it.
const maxDepth = 2_000

type parser struct {
	source      *diag.Source
	program     *Program
	token       token
	previousEnd int
	depth       int
	inPrint     bool            // > and | start a redirection
	lists       map[*Group]bool // those of several items that no print has claimed yet
}

// Parse reads a program.
func Parse(source *diag.Source) (program *Program, err *diag.Error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *diag.Error:
			program, err = nil, cause
		default:
			panic(cause)
		}
	}()
	p := &parser{source: source, program: new(Program), lists: map[*Group]bool{}}
	p.advance()
	for p.skip(newlineKind, ";"); !p.at(endKind); p.skip(newlineKind, ";") {
		if p.at("function", "func") {
			p.function()
		} else {
			p.rule()
		}
		for list := range p.lists {
			p.fail(list.Range, diag.Parse, "syntax error: a list in parentheses must be followed by in")
		}
	}
	return p.program, nil
}

// fail ends the parse.
func (p *parser) fail(at diag.Range, code diag.Code, format string, args ...any) {
	panic(diag.New(code, format, args...).At(p.source, at))
}

// warn says each thing once, as gawk does.
func (p *parser) warn(at diag.Range, message string) {
	if !slices.ContainsFunc(p.program.Warnings, func(w *diag.Error) bool { return w.Message == message }) {
		p.program.Warnings = append(p.program.Warnings, diag.New(diag.Parse, "%s", message).At(p.source, at))
	}
}

func (p *parser) unexpected() {
	switch p.token.kind {
	case "@":
		p.fail(p.token.Range, diag.Unimplemented, "@include, @load, @namespace, indirect calls and @/regexps/ are not supported")
	case "|&":
		p.fail(p.token.Range, diag.Unimplemented, "two-way pipes (|&) are not supported")
	case endKind, newlineKind:
		p.fail(p.token.Range, diag.Parse, "syntax error: unexpected %s", p.token.kind)
	default:
		p.fail(p.token.Range, diag.Parse, "syntax error: unexpected %s", p.token.text)
	}
}

func (p *parser) at(kinds ...string) bool { return slices.Contains(kinds, p.token.kind) }

func (p *parser) accept(kinds ...string) bool {
	found := p.at(kinds...)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(kinds ...string) token {
	if !p.at(kinds...) {
		p.unexpected()
	}
	return p.advance()
}

func (p *parser) skip(kinds ...string) {
	for p.at(kinds...) {
		p.advance()
	}
}

// since gives the range from an offset to the end of the last token that was read.
func (p *parser) since(start int) diag.Range { return diag.Range{Start: start, End: p.previousEnd} }

// deepen counts one more level of the tree, and gives the count before it for restore.
func (p *parser) deepen() int {
	if p.depth++; p.depth > maxDepth {
		p.fail(p.token.Range, diag.Parse, "the program nests more than %d deep", maxDepth)
	}
	return p.depth - 1
}

func (p *parser) restore(depth int) { p.depth = depth }

func (p *parser) function() {
	start := p.advance().Start
	f := &Function{Name: p.expect(nameKind, functionKind).text}
	for p.expect("("); !p.accept(")"); {
		if len(f.Params) > 0 {
			p.expect(",")
			p.skip(newlineKind)
		}
		f.Params = append(f.Params, p.expect(nameKind).text)
	}
	p.skip(newlineKind)
	f.Body = p.block()
	f.Range = p.since(start)
	p.program.Functions = append(p.program.Functions, f)
}

func (p *parser) rule() {
	start, rule := p.token.Start, new(Rule)
	if p.at("BEGIN", "END", "BEGINFILE", "ENDFILE") {
		rule.Special = p.advance().text
	} else if !p.at("{") {
		if rule.Pattern = p.expr(); p.accept(",") {
			p.skip(newlineKind)
			rule.Until = p.expr()
		}
	}
	switch {
	case p.at("{"):
		rule.Action = p.block()
	case rule.Special != "":
		p.fail(p.since(start), diag.Parse, "%s blocks must have an action part", rule.Special)
	case p.at(newlineKind, ";", endKind):
		rule.Action = &Print{Range: p.since(start)}
	default:
		p.unexpected()
	}
	rule.Range = p.since(start)
	p.program.Rules = append(p.program.Rules, rule)
}
