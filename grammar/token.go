package grammar

import (
	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

// A token is a kind, one of the parser's token types, and a place in the source.
type token struct {
	antlr.Token // nil: the parser asks a token only for its type
	ast.Range
	kind int
	// Before the filter, index is where an opening bracket closes, or 0 if it
	// never does. After it, index is the token's own place in the stream.
	index int
}

func (t *token) GetTokenType() int { return t.kind }

func (t *token) text(source string) string { return source[t.Start:t.End] }

// A tokenStream feeds the parser tokens, the last of which is EOF.
type tokenStream struct {
	antlr.TokenStream // nil: an LL(1) parser needs only the methods below
	tokens            []token
	next              int
}

func (s *tokenStream) Consume()     { s.next++ }
func (s *tokenStream) LA(k int) int { return s.at(k).kind }

func (s *tokenStream) LT(k int) antlr.Token { return s.at(k) }

// at counts from 1 for the next token, and from -1 for the one before it.
func (s *tokenStream) at(k int) *token {
	if k > 0 {
		k--
	}
	return &s.tokens[max(s.next+k, 0)]
}

func first(ctx antlr.ParserRuleContext) *token { return ctx.GetStart().(*token) }
func last(ctx antlr.ParserRuleContext) *token  { return ctx.GetStop().(*token) }
func leaf(node antlr.TerminalNode) *token      { return node.GetSymbol().(*token) }

func span(ctx antlr.ParserRuleContext) ast.Range { return first(ctx).To(last(ctx).Range) }

// closer returns the kind of token that closes an opening one, and otherwise 0.
func closer(kind int) int {
	switch kind {
	case parser.IshParserPAREN_OPEN:
		return parser.IshParserPAREN_CLOSE
	case parser.IshParserBRACKET_OPEN:
		return parser.IshParserBRACKET_CLOSE
	case parser.IshParserBRACE_OPEN, parser.IshParserBLOCK_OPEN, parser.IshParserINTERPOLATION:
		return parser.IshParserBRACE_CLOSE
	case parser.IshParserSTRING_OPEN:
		return parser.IshParserSTRING_CLOSE
	case parser.IshParserCOMMAND_OPEN:
		return parser.IshParserCOMMAND_CLOSE
	}
	return 0
}

func isCloser(kind int) bool {
	switch kind {
	case parser.IshParserPAREN_CLOSE, parser.IshParserBRACKET_CLOSE, parser.IshParserBRACE_CLOSE,
		parser.IshParserSTRING_CLOSE, parser.IshParserCOMMAND_CLOSE:
		return true
	}
	return false
}

// isKeyword and isInfix rely on the order of the rules in IshLexer.g4.
func isKeyword(kind int) bool { return parser.IshParserAND <= kind && kind <= parser.IshParserWHILE }

func isInfix(kind int) bool {
	return parser.IshParserCOALESCE <= kind && kind <= parser.IshParserSLASH_ASSIGN ||
		kind == parser.IshParserAND || kind == parser.IshParserOR || kind == parser.IshParserIN
}

func endsOperand(kind int) bool {
	switch kind {
	case parser.IshParserNAME, parser.IshParserNUMBER, parser.IshParserRAW_STRING,
		parser.IshParserTRUE, parser.IshParserFALSE, parser.IshParserNULL:
		return true
	}
	return isCloser(kind)
}

func endsStatement(kind int) bool {
	return kind == parser.IshParserNEWLINE || kind == parser.IshParserSEMICOLON || kind == antlr.TokenEOF
}

func startsString(kind int) bool {
	return kind == parser.IshParserSTRING_OPEN || kind == parser.IshParserRAW_STRING
}

func startsLoop(kind int) bool { return kind == parser.IshParserFOR || kind == parser.IshParserWHILE }
