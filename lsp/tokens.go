package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
)

// A token is a type and its modifiers, in the order of the legend. The zero token is none.
type token struct{ kind, modifiers uint8 }

const (
	keywordToken = iota + 1
	commentToken
	stringToken
	numberToken
	functionToken
	variableToken
	parameterToken
	propertyToken
	namespaceToken
	typeToken
	labelToken
)

const (
	declarationModifier = 1 << iota
	readonlyModifier
	libraryModifier
)

func tokenLegend() protocol.SemanticTokensLegend {
	return protocol.SemanticTokensLegend{
		TokenTypes:     strings.Fields("keyword comment string number function variable parameter property namespace type label"),
		TokenModifiers: strings.Fields("declaration readonly defaultLibrary"),
	}
}

func (s *server) semanticTokens(_ *glsp.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	a, err := s.analysisOf(params.TextDocument)
	if err != nil {
		return nil, err
	}
	c := canvas{a.doc.text, make([]token, len(a.doc.content))}
	ast.Inspect(a.file, c.paintLiteral)
	parameters := map[*resolve.Binding]bool{}
	for _, o := range a.occurrences() {
		if is[*ast.Param](o.parent) && a.declares(o) {
			parameters[o.binding] = true
		}
		c.paint(o, a.nameToken(o, parameters[o.binding]))
	}
	for _, comment := range a.file.Comments {
		c.paint(comment, token{kind: commentToken})
	}
	c.paintKeywords(a.file)
	return &protocol.SemanticTokens{Data: c.encode()}, nil
}

func (a *analysis) nameToken(o occurrence, isParameter bool) token {
	t, b := token{kind: variableToken}, o.binding
	switch {
	case labelOf(o.parent) == o.Ident:
		t.kind = labelToken
	case is[*ast.Type](o.parent):
		t.kind = typeToken
	case b == nil && o.field() != nil:
		t.kind = propertyToken
	case b == nil:
	case isParameter:
		t.kind = parameterToken
	case b.Kind == resolve.ImportedModule, b.Kind == resolve.BuiltinName && (b.Builtin == nil || a.isUsedAsModule(o)):
		t.kind = namespaceToken
	case b.Function != nil, b.Builtin != nil && !b.Builtin.Parsed().Constant:
		t.kind = functionToken
	case !b.Mutable:
		t.modifiers = readonlyModifier
	}
	if a.declares(o) {
		t.modifiers |= declarationModifier
	}
	if b != nil && b.Kind == resolve.BuiltinName {
		t.modifiers |= libraryModifier
	}
	return t
}

// A canvas has a token for each byte of a text. Inner nodes paint over outer ones, so no tokens overlap.
type canvas struct {
	*text
	tokens []token
}

func (c canvas) paint(node ast.Node, t token) {
	for i := node.Span().Start; i < min(node.Span().End, len(c.tokens)); i++ {
		c.tokens[i] = t
	}
}

func (c canvas) paintLiteral(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Int, *ast.Float:
		c.paint(node, token{kind: numberToken})
	case *ast.String:
		if isWord(c.slice(node)) {
			c.paint(node, token{kind: propertyToken})
		} else {
			c.paint(node, token{kind: stringToken})
		}
	case *ast.Import:
		c.paint(node.PathRange, token{kind: stringToken})
	case *ast.Command:
		c.paint(node, token{kind: stringToken})
	case *ast.Template:
		c.paint(node, token{kind: stringToken})
		for _, part := range node.Parts {
			if part.X != nil {
				c.paint(part, token{})
			}
		}
	case *ast.Word:
		for _, part := range node.Parts {
			if part.X != nil {
				c.paint(part, token{})
			}
		}
	}
	return true
}

// paintKeywords finds the words that the tree has no node for.
func (c canvas) paintKeywords(file *ast.File) {
	for _, stmt := range file.Body.Stmts {
		for i := stmt.Span().Start; i < min(stmt.Span().End, len(c.tokens)); i++ {
			if c.tokens[i].kind == 0 && isNameByte(c.content[i]) {
				word := wordAt(c.content, i)
				if is[*ast.Import](stmt) || slices.Contains(keywords, c.slice(word)) {
					c.paint(word, token{kind: keywordToken})
				}
				i = word.End
			}
		}
	}
}

// encode gives five numbers for each run of one token within a line.
func (c canvas) encode() []protocol.UInteger {
	data := []protocol.UInteger{}
	var previous protocol.Position
	for line := range c.lineStarts {
		rest := c.lineRange(line)
		for rest.Start < rest.End {
			t, run := c.tokens[rest.Start], ast.Range{Start: rest.Start, End: rest.Start + 1}
			for run.End < rest.End && c.tokens[run.End] == t {
				run.End++
			}
			if rest.Start = run.End; t.kind == 0 {
				continue
			}
			at := c.position(run.Start)
			if at.Line != previous.Line {
				previous.Character = 0
			}
			data = append(data, at.Line-previous.Line, at.Character-previous.Character,
				utf16Length(c.slice(run)), protocol.UInteger(t.kind-1), protocol.UInteger(t.modifiers))
			previous = at
		}
	}
	return data
}
