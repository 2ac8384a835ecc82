// Package grammar parses ish.
//
// IshLexer.g4 and IshParser.g4 define the syntax. Source passes through four steps:
//
//   - scan runs the generated lexer, sets comments aside and pairs brackets;
//   - filter settles what needs more than one token to tell, such as which
//     newlines end a statement, so that the grammar can be LL(1);
//   - the generated parser checks the tokens against the grammar;
//   - builder turns each top-level statement into an [ast.Stmt] as soon as it is
//     parsed, and makes the checks that the grammar leaves out.
package grammar

//go:generate sh generate.sh

import (
	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
	"github.com/ish-lang/ish/internal/diag"
)

const (
	// maxNesting bounds open brackets, quotes and interpolations, and also functions within functions.
	maxNesting = 2500
	// maxDepth bounds the depth of a statement's tree, where each link of a chain such as a + b + c is a level.
	maxDepth = 25_000
	// maxRules bounds the parser's own recursion. It is loose, as one level of the tree takes several rules.
	maxRules = 4 * maxDepth
)

// Parse returns the syntax tree of source, or a *[diag.Error] with the code E_PARSE
// for the first mistake in it. The tree is shallow enough to walk recursively:
// no statement is more than 25,000 levels deep. Parse is safe for concurrent use.
func Parse(source *ast.Source) (file *ast.File, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			file, err = nil, r.err
		default:
			panic(r)
		}
	}()

	scanned := scan(source)
	stream := &tokenStream{tokens: filter(source.Text, scanned.tokens)}
	reader := &statementReader{builder: builder{source: source, tokens: stream.tokens}}

	// An LL(1) parser predicts nothing, so it can do without the ATN that NewIshParser would load.
	p := &parser.IshParser{BaseParser: antlr.NewBaseParser(stream)}
	p.SetErrorHandler(&firstError{source: source, stream: stream})
	p.AddParseListener(reader)
	p.File()

	whole := ast.Range{End: len(source.Text)}
	return &ast.File{
		Range:    whole,
		Source:   source,
		Dialect:  reader.dialect,
		Body:     &ast.Block{Range: whole, Stmts: reader.stmts},
		Comments: scanned.comments,
	}, nil
}

// A refusal is the panic that carries a syntax error up to Parse.
type refusal struct{ err *diag.Error }

func refuse(err *diag.Error) { panic(refusal{err}) }

func syntaxError(source *ast.Source, at ast.Range, format string, args ...any) *diag.Error {
	return diag.New(diag.Parse, format, args...).At(source, at)
}

func tooNested(source *ast.Source, at ast.Range) *diag.Error {
	return syntaxError(source, at, "nested more than %d deep", maxNesting).
		WithHint("give the inner parts names with `let` or `fn`")
}

func tooDeep(source *ast.Source, at ast.Range) *diag.Error {
	return syntaxError(source, at, "this statement is nested or chained more than %d deep", maxDepth).
		WithHint("split it into several statements")
}

// statementReader follows the parser. It builds each top-level statement and
// lets go of its parse tree, which is many times the size of the result.
type statementReader struct {
	antlr.BaseParseTreeListener
	builder builder
	rules   int // how many are active
	dialect *ast.Dialect
	stmts   []ast.Stmt
}

func (r *statementReader) EnterEveryRule(ctx antlr.ParserRuleContext) {
	if r.rules++; r.rules > maxRules {
		refuse(tooDeep(r.builder.source, first(ctx).Range))
	}
}

func (r *statementReader) ExitEveryRule(ctx antlr.ParserRuleContext) {
	const topLevel = 2 // within file and statements
	if r.rules--; r.rules > topLevel {
		return
	}
	switch ctx := ctx.(type) {
	case *parser.DialectContext:
		r.dialect = &ast.Dialect{Range: span(ctx), Name: r.builder.plainString(ctx.StringLiteral()).Value}
	case *parser.StatementContext:
		// What cannot follow a statement explains a mistake best, so let the parser report that first.
		if next := r.builder.tokens[last(ctx).index+1]; !endsStatement(next.kind) {
			return
		}
		stmt := r.builder.statement(ctx)
		r.builder.checkDepth(stmt)
		r.stmts = append(r.stmts, stmt)
		ctx.GetParent().(antlr.ParserRuleContext).RemoveLastChild()
	}
}

// firstError is the error strategy that stops at the first token out of place.
type firstError struct {
	antlr.DefaultErrorStrategy
	source *ast.Source
	stream *tokenStream
}

func (*firstError) Sync(antlr.Parser) {}

func (s *firstError) RecoverInline(p antlr.Parser) antlr.Token {
	s.ReportError(p, nil)
	return nil
}

func (s *firstError) ReportError(p antlr.Parser, _ antlr.RecognitionException) {
	// Only a parser with the ATN can say what was expected.
	full := parser.NewIshParser(nil)
	full.SetState(p.GetState())
	full.SetParserRuleContext(p.GetParserRuleContext())
	refuse(newMistake(s.source, s.stream.tokens, s.stream.next, full).explain())
}
