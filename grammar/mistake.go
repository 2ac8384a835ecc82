package grammar

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
	"github.com/ish-lang/ish/internal/diag"
)

// A mistake is a token that the grammar does not allow, with what was known on reaching it.
type mistake struct {
	source   *ast.Source
	tokens   []token
	found    *token
	previous *token // of kind 0 at the start of the file
	opener   *token // the innermost open bracket; of kind 0 if there is none
	head     *token // the first of the innermost statement, arm or item
	rule     antlr.ParserRuleContext
	expected *antlr.IntervalSet
}

func newMistake(source *ast.Source, tokens []token, at int, p antlr.Parser) *mistake {
	m := &mistake{source: source, tokens: tokens, found: &tokens[at], rule: p.GetParserRuleContext(), expected: p.GetExpectedTokens()}
	m.previous = m.token(at - 1)

	// Walk back over whole brackets to the one that is open.
	i, depth := at-1, 0
	for ; i >= 0 && (depth > 0 || closer(tokens[i].kind) == 0); i-- {
		switch kind := tokens[i].kind; {
		case isCloser(kind):
			depth++
		case closer(kind) != 0:
			depth--
		case depth == 0 && m.head == nil && (endsStatement(kind) || kind == parser.IshParserCOMMA):
			m.head = &tokens[i+1]
		}
	}
	if m.opener = m.token(i); m.head == nil {
		m.head = &tokens[i+1]
	}
	return m
}

// token returns a token of kind 0 for an index out of range.
func (m *mistake) token(i int) *token {
	if i < 0 || i >= len(m.tokens) {
		return &token{index: -1}
	}
	return &m.tokens[i]
}

func (m *mistake) text(t *token) string { return t.text(m.source.Text) }

func (m *mistake) expects(kind int) bool {
	return slices.ContainsFunc(m.expected.GetIntervals(), func(i antlr.Interval) bool { return i.Contains(kind) })
}

// in reports whether the parser failed in one of the given rules.
func (m *mistake) in(rules ...int) bool { return slices.Contains(rules, m.rule.GetRuleIndex()) }

// opening returns the token that an accepted token closes, or that token itself if it closes nothing.
func (m *mistake) opening(t *token) *token {
	for depth := 0; ; t = m.token(t.index - 1) {
		if isCloser(t.kind) {
			depth++
		} else if closer(t.kind) != 0 {
			depth--
		}
		if depth <= 0 {
			return t
		}
	}
}

// closing returns the token that closes opener, or one of kind 0.
func (m *mistake) closing(opener *token) *token {
	var awaited []int
	for i := max(opener.index, 0); i < len(m.tokens); i++ {
		switch kind, top := m.tokens[i].kind, len(awaited)-1; {
		case closer(kind) != 0:
			awaited = append(awaited, closer(kind))
		case !isCloser(kind):
		case top < 0 || kind != awaited[top]:
			return m.token(-1)
		case top == 0:
			return &m.tokens[i]
		default:
			awaited = awaited[:top]
		}
	}
	return m.token(-1)
}

// spansLines reports whether a line ends between two offsets.
func (m *mistake) spansLines(from, to int) bool {
	return strings.Contains(m.source.Text[from:to], "\n")
}

func (m *mistake) explain() *diag.Error {
	err := m.describe()
	if hint := m.commentHint(); hint != "" {
		err.Hint, err.Incomplete = hint, false
	}
	return err
}

func (m *mistake) describe() *diag.Error {
	if err := m.runawayString(); err != nil {
		return err
	}
	if err := m.badToken(); err != nil {
		return err
	}
	if err := m.unbalanced(); err != nil {
		return err
	}
	at := m.found.Range
	if m.found.kind == antlr.TokenEOF || m.found.kind == parser.IshParserNEWLINE {
		at = ast.Range{Start: m.previous.End, End: m.previous.End}
	}
	err := syntaxError(m.source, at, "expected %s, found %s", m.expectation(), m.finding())
	err.Hint = m.hint()
	err.Incomplete = m.found.kind == antlr.TokenEOF && m.continues()
	return err
}

// continues reports whether a further line could carry on from the end of the input.
func (m *mistake) continues() bool {
	if m.previous.kind == parser.IshParserMINUS {
		return endsOperand(m.token(m.previous.index - 1).kind)
	}
	return isInfix(m.previous.kind) || m.previous.kind == parser.IshParserFAT_ARROW ||
		m.expects(parser.IshParserBLOCK_OPEN) || m.expects(parser.IshParserCATCH)
}

// badToken explains a token that is wrong wherever it stands.
func (m *mistake) badToken() *diag.Error {
	at, text := m.found.Range, m.text(m.found)
	switch m.found.kind {
	case parser.IshParserUNCLOSED_RAW_STRING:
		err := syntaxError(m.source, ast.Range{Start: at.Start, End: at.Start + 1}, "this string is never closed")
		err.Incomplete = m.opener.kind == parser.IshParserCOMMAND_OPEN || !endsOperand(m.previous.kind)
		return err.WithHint("close it with `'`; text that holds a `'` goes in double quotes")
	case parser.IshParserBAD_NUMBER:
		return syntaxError(m.source, at, "%s is not a number", quote(text)).
			WithHint("numbers look like 42, 1_000, 2.5e3, 0xff, 0o755, 0b101, 10k, 2M and 1G; a name cannot start with a digit")
	case parser.IshParserATTRIBUTE:
		return syntaxError(m.source, at, "ish has no `#[cfg]` attributes").
			WithHint("test the condition with `if`; for a comment, put a space after `#`")
	case parser.IshParserSHELL_SYNTAX:
		return syntaxError(m.source, at, "a command cannot hold an unquoted %s", quote(text)).WithHint("%s", shellHint(text))
	case parser.IshParserUNKNOWN:
		if text[0] < ' ' || text[0] > '~' {
			return strayCharacter(m.source, at)
		}
	}
	return nil
}

// strayCharacter names a character that is hard to see or to tell from another.
func strayCharacter(source *ast.Source, at ast.Range) *diag.Error {
	r, size := utf8.DecodeRuneInString(source.Text[at.Start:])
	switch {
	case r == utf8.RuneError && size == 1:
		return syntaxError(source, at, "the byte 0x%02x is not UTF-8", source.Text[at.Start]).WithHint("save the source as UTF-8")
	case r == 0:
		return syntaxError(source, at, "found a NUL byte").WithHint("source must be UTF-8 text, not UTF-16 or a binary file")
	case r == '\r':
		return syntaxError(source, at, "found a carriage return without a line feed").WithHint("end lines with LF or CRLF")
	case strings.ContainsRune("“”„‘’", r):
		return syntaxError(source, at, "found the curly quote %c", r).WithHint("type a straight quote, \" or '")
	case strings.ContainsRune("‐‑–—−", r):
		return syntaxError(source, at, "found the dash %c (%U)", r, r).WithHint("type a plain `-`")
	case strings.ContainsRune("\u00a0\u2007\u202f", r):
		return syntaxError(source, at, "found a non-breaking space (%U)", r).WithHint("type a plain space")
	case unicode.IsSpace(r):
		return syntaxError(source, at, "found an unusual space (%U)", r).WithHint("type a plain space")
	case !unicode.IsGraphic(r):
		return syntaxError(source, at, "found an invisible character (%U)", r).WithHint("delete it")
	default:
		return syntaxError(source, at, "found the character %c (%U)", r, r).WithHint("text goes in quotes")
	}
}

// runawayString explains a string that lacks its closing quote, and so ran on to the opening quote of one on a later line.
func (m *mistake) runawayString() *diag.Error {
	end := m.previous
	if !m.touchesString() {
		return nil
	}
	start := m.opening(end)
	if !m.spansLines(start.Start, end.End) {
		return nil
	}
	line, _ := m.source.Position(end.End)
	return syntaxError(m.source, ast.Range{Start: start.Start, End: start.Start + 1}, "this string runs on to line %d, where %s follows it", line, m.finding()).
		WithHint("its closing quote may be missing, or a quote inside it may need a backslash")
}

// touchesString reports whether the mistake comes straight after a closing quote, as if it were meant to be inside.
func (m *mistake) touchesString() bool {
	closed := m.previous.kind == parser.IshParserRAW_STRING || m.previous.kind == parser.IshParserSTRING_CLOSE
	return closed && m.previous.End == m.found.Start && !endsStatement(m.found.kind) && !isCloser(m.found.kind)
}

// unbalanced explains a bracket or quote that lacks its partner.
func (m *mistake) unbalanced() *diag.Error {
	open := m.opener.kind != 0
	switch {
	case !open && isCloser(m.found.kind):
		if m.expects(antlr.TokenEOF) {
			return syntaxError(m.source, m.found.Range, "this %s closes nothing", m.finding())
		}
		return nil
	case !open || m.closing(m.opener).kind != 0:
		return nil
	case m.found.kind == antlr.TokenEOF:
		err := m.neverClosed()
		err.Incomplete = true
		return err
	case m.expects(closer(m.opener.kind)) && m.spansLines(m.previous.End, m.found.Start):
		line, _ := m.source.Position(m.found.Start)
		return m.neverClosed().WithHint("expected %s before line %d", m.expectation(), line)
	case m.opener.kind == parser.IshParserINTERPOLATION && m.found.kind == parser.IshParserSTRING_OPEN:
		return m.neverClosed()
	}
	return nil
}

func (m *mistake) neverClosed() *diag.Error {
	what := quote(m.text(m.opener))
	switch m.opener.kind {
	case parser.IshParserSTRING_OPEN:
		what = "string"
	case parser.IshParserCOMMAND_OPEN:
		what = "command"
	}
	return syntaxError(m.source, m.opener.Range, "this %s is never closed", what)
}

// expectation says in words what may stand where the mistake is.
func (m *mistake) expectation() string {
	switch {
	case m.opener.kind == parser.IshParserCOMMAND_OPEN:
		return m.commandExpectation()
	case m.in(parser.IshParserRULE_pipe):
		return "a stage after `|`"
	case m.in(parser.IshParserRULE_file) && m.found == m.head:
		return "a statement"
	case m.expects(parser.IshParserCOMMAND_OPEN):
		return "an expression"
	case m.expects(parser.IshParserNUMBER) && m.expects(parser.IshParserNAME):
		return "a name or a pattern"
	case m.in(parser.IshParserRULE_entry, parser.IshParserRULE_fieldPattern) && m.expects(parser.IshParserNAME):
		return "a field name"
	case m.in(parser.IshParserRULE_typeName):
		return "a type"
	case m.in(parser.IshParserRULE_file, parser.IshParserRULE_block) && !m.expects(parser.IshParserBLOCK_OPEN):
		if m.found == m.head {
			return "a statement"
		}
		return "the end of the statement"
	case m.in(parser.IshParserRULE_matching) && !m.expects(parser.IshParserBLOCK_OPEN):
		if m.found == m.head {
			return "a pattern or `}`"
		}
		return "the end of the arm"
	}

	var choices []string
	if m.expects(closer(m.opener.kind)) && !m.in(parser.IshParserRULE_group, parser.IshParserRULE_subscript, parser.IshParserRULE_interpolation, parser.IshParserRULE_entry) {
		choices = append(choices, m.listExpectation())
	}
	for _, interval := range m.expected.GetIntervals() {
		for kind := interval.Start; kind < interval.Stop; kind++ {
			if choice := spelling(kind); choice != "" && !slices.Contains(choices, choice) {
				choices = append(choices, choice)
			}
		}
	}
	return strings.Join(choices, " or ")
}

// listExpectation says what else than the closing bracket could continue a list.
func (m *mistake) listExpectation() string {
	switch {
	case m.previous != m.opener:
		return "`,`"
	case m.in(parser.IshParserRULE_record, parser.IshParserRULE_recordPattern):
		return "a field name"
	case m.in(parser.IshParserRULE_signature):
		return "a parameter"
	case m.in(parser.IshParserRULE_arrayPattern):
		return "a pattern"
	default:
		return "an expression"
	}
}

func (m *mistake) commandExpectation() string {
	switch m.previous.kind {
	case parser.IshParserREDIRECT:
		return "a file name after " + quote(m.text(m.previous))
	case parser.IshParserCOMMAND_OPEN, parser.IshParserPIPE:
		return "a program to run"
	default:
		return "a space"
	}
}

// spelling names a kind of token that the parser may expect.
func spelling(kind int) string {
	switch kind {
	case parser.IshParserNAME:
		return "a name"
	case parser.IshParserNUMBER:
		return "a number"
	case parser.IshParserSTRING_OPEN, parser.IshParserRAW_STRING:
		return "a string"
	case parser.IshParserBLOCK_OPEN:
		return "`{`"
	case parser.IshParserNAMED_FN:
		return "a named `fn`"
	case parser.IshParserFROM:
		return "`from`"
	case parser.IshParserNEWLINE:
		return "the end of the line"
	}
	if names := parser.IshParserParserStaticData.LiteralNames; kind > 0 && kind < len(names) && names[kind] != "" {
		return quote(strings.Trim(names[kind], "'"))
	}
	return ""
}

// finding says in words what stands where the mistake is.
func (m *mistake) finding() string {
	switch m.found.kind {
	case antlr.TokenEOF:
		return "the end of the input"
	case parser.IshParserNEWLINE, parser.IshParserSTRING_OPEN, parser.IshParserRAW_STRING:
		return spelling(m.found.kind)
	case parser.IshParserCOMMAND_OPEN:
		return "a command"
	case parser.IshParserCOMMAND_CLOSE:
		return "the end of the command"
	default:
		return quote(m.text(m.found))
	}
}

// quote shows a piece of source in a message, cut short if it is long.
func quote(text string) string { return "`" + shorten(text) + "`" }

func shorten(text string) string {
	const longest = 60
	text = text[:lineEnd(text, 0)]
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
