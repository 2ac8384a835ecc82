package grammar

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

func (b *builder) stringLiteral(ctx parser.IStringLiteralContext) ast.Expr {
	parts := b.stringParts(ctx)
	if len(parts) == 1 && parts[0].X == nil {
		return &ast.String{Range: span(ctx), Value: parts[0].Text}
	}
	return &ast.Template{Range: span(ctx), Parts: parts}
}

// plainString builds a string that must be known before the program runs.
func (b *builder) plainString(ctx parser.IStringLiteralContext) *ast.String {
	if inner := ctx.Interpolation(0); inner != nil {
		refuse(b.errorf(span(inner), "this string must be a constant, so it cannot hold `${…}`").
			WithHint("for the characters themselves, write `\\${`"))
	}
	return b.stringLiteral(ctx).(*ast.String)
}

// stringParts returns what is between the quotes. Only an empty string has an empty part.
func (b *builder) stringParts(ctx parser.IStringLiteralContext) []ast.TemplatePart {
	rest := span(ctx)
	rest.Start++
	rest.End--
	if first(ctx).kind == parser.IshParserRAW_STRING {
		return []ast.TemplatePart{{Range: rest, Text: normalizeNewlines(b.text(rest))}}
	}
	var parts []ast.TemplatePart
	for _, inner := range ctx.AllInterpolation() {
		at := span(inner)
		if before := (ast.Range{Start: rest.Start, End: at.Start}); before.Start < before.End {
			parts = append(parts, ast.TemplatePart{Range: before, Text: b.unescape(before)})
		}
		parts = append(parts, ast.TemplatePart{Range: at, X: b.expression(inner.Expression())})
		rest.Start = at.End
	}
	if rest.Start < rest.End || parts == nil {
		parts = append(parts, ast.TemplatePart{Range: rest, Text: b.unescape(rest)})
	}
	return parts
}

func normalizeNewlines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// unescape decodes text from between double quotes.
func (b *builder) unescape(at ast.Range) string {
	var decoded strings.Builder
	for {
		plain, _, escaped := strings.Cut(b.text(at), `\`)
		if !escaped && decoded.Len() == 0 {
			return normalizeNewlines(plain)
		}
		decoded.WriteString(normalizeNewlines(plain))
		if !escaped {
			return decoded.String()
		}
		at.Start += len(plain)
		value, length := b.escape(at)
		decoded.WriteString(value)
		at.Start += length
	}
}

// escape decodes the backslash that starts a range, and says how many bytes that took.
// One that starts no escape stands for itself, as regular expressions and paths want.
func (b *builder) escape(at ast.Range) (value string, length int) {
	const letters, meanings = `ntr0\"$`, "\n\t\r\x00\\\"$"
	text := b.text(at)
	if i := strings.IndexByte(letters, text[1]); i >= 0 {
		return meanings[i : i+1], 2
	}
	if text[1] == 'x' && len(text) >= 4 {
		if n, err := strconv.ParseUint(text[2:4], 16, 8); err == nil {
			return string([]byte{byte(n)}), 4
		}
	}
	if rest, ok := strings.CutPrefix(text, `\u{`); ok {
		digits, _, closed := strings.Cut(rest, "}")
		n, err := strconv.ParseUint(digits, 16, 21)
		if !closed || err != nil || !utf8.ValidRune(rune(n)) {
			refuse(b.errorf(ast.Range{Start: at.Start, End: at.Start + len(`\u{`)}, "this escape names no Unicode character").
				WithHint("write a code point in hexadecimal, as in `\\u{e9}`"))
		}
		return string(rune(n)), len(`\u{}`) + len(digits)
	}
	return `\`, 1
}
