package yamlvalue

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

// The parser's time grows with the square of these, and it cannot be interrupted.
const (
	MaxDepth = 1000
	MaxKeys  = 20_000 // in one indented mapping
)

// splitDocuments gives the tokens of each document that has any. Given them all at
// once, the parser would drop whatever follows an empty document.
func splitDocuments(tokens token.Tokens) []token.Tokens {
	var (
		documents []token.Tokens
		current   token.Tokens
		directive int // the line of the latest
	)
	for _, t := range tokens {
		switch {
		case t.Type == token.DirectiveType:
			directive = t.Position.Line
		case t.Type == token.CommentType, t.Position.Line == directive:
		case t.Type != token.DocumentHeaderType && t.Type != token.DocumentEndType:
			current = append(current, t)
		case current != nil:
			documents, current = append(documents, current), nil
		}
	}
	if current != nil {
		documents = append(documents, current)
	}
	return documents
}

// checkLimits measures a document by its brackets and its indentation.
func checkLimits(tokens token.Tokens) error {
	type block struct{ column, keys int }
	var (
		blocks   []block
		brackets int
	)
	for i, t := range tokens {
		if brackets == 0 && (i == 0 || startsEntry(tokens[i-1], t)) {
			for len(blocks) > 0 && blocks[len(blocks)-1].column > t.Position.Column {
				blocks = blocks[:len(blocks)-1]
			}
			if len(blocks) == 0 || blocks[len(blocks)-1].column < t.Position.Column {
				blocks = append(blocks, block{column: t.Position.Column})
			}
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.MappingValueType:
			if inner := &blocks[len(blocks)-1]; brackets == 0 {
				if inner.keys++; inner.keys > MaxKeys {
					return fail(t, "a mapping has more than %d keys", MaxKeys)
				}
			}
		}
		if len(blocks)+brackets > MaxDepth+1 {
			return fail(t, "the document is nested more than %d deep", MaxDepth)
		}
	}
	return nil
}

func startsEntry(previous, t *token.Token) bool {
	return previous.Type == token.SequenceEntryType || previous.Type == token.MappingKeyType ||
		t.Position.Line > previous.Position.Line && !opensBlock(previous)
}

// mend puts back the tabs that the lexer drops from bare text, and refuses what the parser would misread.
func mend(tokens token.Tokens) error {
	for i := 1; i+1 < len(tokens); i++ {
		previous, t, next := tokens[i-1], tokens[i], tokens[i+1]
		switch {
		case t.Type == token.MappingValueType && isBare(previous) && isBare(next) && strings.TrimLeft(next.Origin, blanks) == next.Origin:
			return fail(t, "no space follows the colon in %s:%s", previous.Value, next.Value).
				WithHint("add one after a key, or put the text in quotes")
		case t.Type == token.TagType && previous.Type == token.MappingValueType && i >= 2 && isBare(next) &&
			next.Position.Line > t.Position.Line && next.Position.Column <= tokens[i-2].Position.Column:
			return fail(t, "the tag %s has no value", t.Value).WithHint(`write %s ""`, t.Value)
		}
	}
	for i, t := range tokens {
		hasTab := strings.Contains(strings.Trim(t.Origin, blanks), "\t")
		if hasTab && isBare(t) && t.Type != token.InvalidType && (i == 0 || !opensBlock(tokens[i-1])) {
			t.Type, t.Value = token.StringType, fold(t.Origin)
		}
	}
	return nil
}

const blanks = " \t\n"

func isBare(t *token.Token) bool { return t.Indicator == token.NotIndicator }

func opensBlock(t *token.Token) bool { return t.Indicator == token.BlockScalarIndicator }

// fold joins the lines of bare text with spaces, but where a blank line stands for a line end.
func fold(text string) string {
	var folded strings.Builder
	separator := ""
	for line := range strings.Lines(strings.Trim(text, blanks)) {
		if line = strings.Trim(line, blanks); line == "" {
			folded.WriteString("\n")
			separator = ""
		} else {
			folded.WriteString(separator + line)
			separator = " "
		}
	}
	return folded.String()
}
