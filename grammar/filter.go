package grammar

import (
	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

// A tokenFilter decides all that depends on a token's surroundings: which newlines
// and blanks matter, whether a { opens a block, and when a word is a keyword.
type tokenFilter struct {
	text      string
	in, out   []token
	scopes    []scope
	importing bool // within an import statement
}

// A scope is the inside of a bracket. The file is the inside of a block.
type scope struct {
	opener int // its kind
	// headers counts the likes of `if x` and `fn(x)` that still await their bodies.
	headers int
}

// filter returns the tokens that the parser is to see.
func filter(text string, tokens []token) []token {
	f := tokenFilter{
		text:   text,
		in:     tokens,
		out:    make([]token, 0, len(tokens)),
		scopes: []scope{{opener: parser.IshParserBLOCK_OPEN}},
	}
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; t.kind {
		case parser.IshParserNEWLINE:
			next := f.after(i)
			if f.newlineEnds(tokens[next].kind) {
				f.emit(t.kind, t.Range)
			}
			i = next - 1
		case parser.IshParserBLANK:
		default:
			if f.needsGap(i) {
				f.emit(parser.IshParserGAP, ast.Range{Start: t.Start, End: t.Start})
			}
			f.emit(f.classify(i), t.Range)
		}
	}
	return f.out
}

func (f *tokenFilter) scope() *scope { return &f.scopes[len(f.scopes)-1] }

// back returns the kind of the nth token before this one. A file starts as a line does.
func (f *tokenFilter) back(n int) int {
	if n > len(f.out) {
		return parser.IshParserNEWLINE
	}
	return f.out[len(f.out)-n].kind
}

// after returns the index of the first token after i that is not a newline.
func (f *tokenFilter) after(i int) int {
	for f.in[i].kind != antlr.TokenEOF {
		if i++; f.in[i].kind != parser.IshParserNEWLINE {
			break
		}
	}
	return i
}

func (f *tokenFilter) kindAfter(i int) int { return f.in[f.after(i)].kind }

func (f *tokenFilter) emit(kind int, at ast.Range) {
	f.track(kind)
	f.out = append(f.out, token{kind: kind, Range: at, index: len(f.out)})
}

// track updates the scopes for a token that is about to be emitted.
func (f *tokenFilter) track(kind int) {
	s := f.scope()
	switch kind {
	case parser.IshParserIF:
		if f.back(1) != parser.IshParserELSE {
			s.headers++
		}
	case parser.IshParserELSE, parser.IshParserFOR, parser.IshParserWHILE, parser.IshParserMATCH,
		parser.IshParserFN, parser.IshParserNAMED_FN, parser.IshParserTRY, parser.IshParserCATCH, parser.IshParserFINALLY:
		s.headers++
	case parser.IshParserFAT_ARROW, parser.IshParserBLOCK_OPEN:
		if s.headers > 0 && f.back(1) != parser.IshParserFAT_ARROW {
			s.headers--
		}
	case parser.IshParserIMPORT:
		f.importing = true
	case parser.IshParserNEWLINE, parser.IshParserSEMICOLON:
		s.headers, f.importing = 0, false
	}
	if closer(kind) != 0 {
		f.scopes = append(f.scopes, scope{opener: kind})
	} else if isCloser(kind) && len(f.scopes) > 1 {
		f.scopes = f.scopes[:len(f.scopes)-1]
	}
}

// newlineEnds reports whether newlines before a token of the given kind end a statement or an arm.
func (f *tokenFilter) newlineEnds(next int) bool {
	if f.scope().opener != parser.IshParserBLOCK_OPEN {
		return false
	}
	switch next {
	case parser.IshParserPIPE, parser.IshParserCOALESCE, parser.IshParserOR_OR, parser.IshParserAND_AND,
		parser.IshParserOR, parser.IshParserAND, parser.IshParserELSE, parser.IshParserCATCH, parser.IshParserFINALLY,
		antlr.TokenEOF:
		return false
	case parser.IshParserBRACE_OPEN:
		if f.scope().headers > 0 {
			return false
		}
	}
	switch previous := f.back(1); previous {
	case parser.IshParserNEWLINE, parser.IshParserBLOCK_OPEN, parser.IshParserCOMMA, parser.IshParserFAT_ARROW, parser.IshParserELSE:
		return false
	case parser.IshParserMINUS:
		// Only a binary minus continues, or `i--` would subtract the next line.
		return !endsOperand(f.back(2))
	case parser.IshParserCOLON:
		return !startsLoop(next)
	default:
		return !isInfix(previous)
	}
}

// needsGap reports whether token i starts a word or redirection that follows another in a command.
func (f *tokenFilter) needsGap(i int) bool {
	if f.scope().opener != parser.IshParserCOMMAND_OPEN {
		return false
	}
	switch f.back(1) {
	case parser.IshParserCOMMAND_OPEN, parser.IshParserPIPE, parser.IshParserREDIRECT:
		return false
	}
	switch t := f.in[i]; t.kind {
	case parser.IshParserPIPE, parser.IshParserCOMMAND_CLOSE, antlr.TokenEOF:
		return false
	case parser.IshParserREDIRECT, parser.IshParserDUPLICATE:
		if !isDigit(f.text[t.Start]) {
			return true // as in a>b
		}
	}
	return f.in[i-1].kind == parser.IshParserBLANK
}

// classify returns the kind that token i has where it stands.
func (f *tokenFilter) classify(i int) int {
	switch kind := f.in[i].kind; {
	case kind == parser.IshParserNAME:
		return f.classifyName(i)
	case isKeyword(kind) && f.namesField(i):
		return parser.IshParserNAME
	case kind == parser.IshParserFN && f.in[i+1].kind == parser.IshParserNAME:
		return parser.IshParserNAMED_FN
	case kind == parser.IshParserBRACE_OPEN && f.opensBlock(i):
		return parser.IshParserBLOCK_OPEN
	case kind == parser.IshParserCOMMA && f.scope().opener != parser.IshParserBLOCK_OPEN && isCloser(f.kindAfter(i)):
		return parser.IshParserTRAILING_COMMA
	default:
		return kind
	}
}

func (f *tokenFilter) classifyName(i int) int {
	switch word := f.in[i].text(f.text); {
	case f.scope().opener == parser.IshParserBLOCK_OPEN && f.isLabel(i):
		return parser.IshParserLABEL
	case word == "as" && f.importing && endsOperand(f.back(1)):
		return parser.IshParserAS
	case word == "from" && f.importing && f.back(1) == parser.IshParserBRACE_CLOSE:
		return parser.IshParserFROM
	case word == "dialect" && len(f.out) == 0 && startsString(f.in[i+1].kind):
		return parser.IshParserDIALECT
	}
	return parser.IshParserNAME
}

func (f *tokenFilter) isLabel(i int) bool {
	return f.in[i].kind == parser.IshParserNAME && f.in[i+1].kind == parser.IshParserCOLON && startsLoop(f.kindAfter(i+1))
}

// namesField reports whether the word at i follows a dot or is the key of a record.
func (f *tokenFilter) namesField(i int) bool {
	switch f.back(1) {
	case parser.IshParserDOT, parser.IshParserQUESTION_DOT:
		return true
	case parser.IshParserBRACE_OPEN, parser.IshParserCOMMA:
		return f.scope().opener == parser.IshParserBRACE_OPEN && f.kindAfter(i) == parser.IshParserCOLON
	}
	return false
}

// opensBlock reports whether the { at i opens a block rather than a record.
func (f *tokenFilter) opensBlock(i int) bool {
	switch previous := f.back(1); previous {
	case parser.IshParserELSE, parser.IshParserTRY, parser.IshParserCATCH, parser.IshParserFINALLY:
		return true
	case parser.IshParserFAT_ARROW:
		return !f.startsRecord(f.after(i))
	default:
		return endsOperand(previous)
	}
}

// startsRecord reports whether the tokens from i, which follow a {, can only be a record's.
func (f *tokenFilter) startsRecord(i int) bool {
	key := f.in[i]
	if key.kind == parser.IshParserBRACE_CLOSE || key.kind == parser.IshParserELLIPSIS {
		return true
	}
	switch keyEnd := max(i, key.index); f.kindAfter(keyEnd) {
	case parser.IshParserCOLON:
		return !f.isLabel(i)
	case parser.IshParserCOMMA:
		return key.kind == parser.IshParserNAME
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
