package grammar

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

const byteOrderMark = "\uFEFF"

// A scanner is the generated lexer, made to append compact tokens to a slice.
type scanner struct {
	*parser.IshLexer
	source   *ast.Source
	input    *charStream
	tokens   []token
	comments []ast.Comment
	open     []int // the tokens that are not closed yet
	done     bool
}

// scan splits source into tokens that end with EOF. It stops early after a bracket
// that closes nothing, since the parser cannot get past that.
func scan(source *ast.Source) *scanner {
	checkEncoding(source)
	input := &charStream{text: source.Text}
	if strings.HasPrefix(source.Text, byteOrderMark) {
		input.offset = len(byteOrderMark)
	}
	s := &scanner{IshLexer: parser.NewIshLexer(input), source: source, input: input}
	s.Virt = s
	s.PushMode(antlr.LexerDefaultMode) // for a stray } to pop
	for !s.done && input.offset < len(source.Text) {
		s.NextToken()
	}
	end := ast.Range{Start: len(source.Text), End: len(source.Text)}
	s.tokens = append(s.tokens, token{kind: antlr.TokenEOF, Range: end})
	return s
}

// Emit takes each token that the lexer matches.
func (s *scanner) Emit() antlr.Token {
	t := token{kind: s.GetType(), Range: ast.Range{Start: s.TokenStartCharIndex, End: s.input.offset}}
	if t.kind == parser.IshParserSLASH_SLASH && s.atLineStart() {
		t.kind, t.End = parser.IshParserCOMMENT, lineEnd(s.source.Text, t.End)
		s.input.Seek(t.End)
	}
	switch {
	case t.kind == parser.IshParserCOMMENT:
		s.comments = append(s.comments, ast.Comment{Range: t.Range, Text: t.text(s.source.Text)})
		return nil
	case closer(t.kind) != 0:
		if s.open = append(s.open, len(s.tokens)); len(s.open) > maxNesting {
			refuse(tooNested(s.source, t.Range))
		}
	case isCloser(t.kind):
		s.close(t.kind)
	}
	if n := len(s.tokens); n == cap(s.tokens) {
		s.tokens = slices.Grow(s.tokens, n) // append alone grows a large slice in small, costly steps
	}
	s.tokens = append(s.tokens, t)
	return nil
}

func (s *scanner) close(kind int) {
	top := len(s.open) - 1
	if top < 0 || closer(s.tokens[s.open[top]].kind) != kind {
		s.done = true
		return
	}
	s.tokens[s.open[top]].index = len(s.tokens)
	s.open = s.open[:top]
}

func (s *scanner) atLineStart() bool {
	return len(s.tokens) == 0 || s.tokens[len(s.tokens)-1].kind == parser.IshParserNEWLINE
}

// lineEnd returns where the line that holds offset ends, before any CR or LF.
func lineEnd(text string, offset int) int {
	if n := strings.IndexAny(text[offset:], "\r\n"); n >= 0 {
		return offset + n
	}
	return len(text)
}

// checkEncoding refuses UTF-16, which starts with its own byte order mark or has a NUL in each ASCII character.
func checkEncoding(source *ast.Source) {
	text := source.Text
	marked := strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff")
	padded := len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0]|text[2] == 0 || text[1]|text[3] == 0)
	if marked || padded {
		refuse(syntaxError(source, ast.Range{}, "the source is encoded as UTF-16").WithHint("save it as UTF-8"))
	}
}

// A charStream shows the lexer a string in place, indexed by byte.
//
// It folds characters beyond ASCII into two classes, as IshLexer.g4 describes,
// because ANTLR caches transitions only for ASCII and is slow on the rest.
type charStream struct {
	antlr.CharStream // nil: a lexer that matches everything needs only the methods below
	text             string
	offset           int
}

// LA returns the next character. The lexer never looks further.
func (s *charStream) LA(int) int {
	if s.offset >= len(s.text) {
		return antlr.TokenEOF
	}
	if c := s.text[s.offset]; c < utf8.RuneSelf {
		return int(c)
	}
	if r, _ := utf8.DecodeRuneInString(s.text[s.offset:]); unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
		return 'Z'
	}
	return unicode.MaxASCII
}

func (s *charStream) Consume() {
	_, size := utf8.DecodeRuneInString(s.text[s.offset:])
	s.offset += size
}

func (s *charStream) Index() int      { return s.offset }
func (s *charStream) Seek(offset int) { s.offset = offset }
func (*charStream) Mark() int         { return 0 }
func (*charStream) Release(int)       {}
