package ishfmt

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/grammar/ast"
)

// longText is the length from which a text of several lines is written on several lines.
const longText = 40

// spelling gives a literal as it was written, or else as spell writes it.
func (p *printer) spelling(at ast.Range, spell func() string) *doc {
	if p.parsed {
		return p.verbatim(at.Start, at.End)
	}
	return text(spell())
}

// number keeps a number's digits as they were written. A sign may have stood apart from them.
func (p *printer) number(at ast.Range, plain string) *doc {
	if !p.parsed {
		return text(plain)
	}
	written := p.source[at.Start:at.End]
	if written[0] == '-' {
		written = "-" + written[strings.LastIndexAny(written, " \t\n")+1:]
		written = strings.Replace(written, "--", "-", 1)
	}
	return text(written)
}

func formatFloat(f float64) string {
	s := strconv.FormatFloat(f, 'g', -1, 64)
	if !strings.ContainsAny(s, ".e") {
		s += ".0"
	}
	return s
}

func isName(s string) bool {
	return s != "" && (s[0] < '0' || s[0] > '9') && !strings.ContainsFunc(s, func(r rune) bool {
		return r != '_' && (r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r))
	})
}

// quote writes a String raw where that saves escapes.
func quote(s string) string {
	lines := spansLines(s)
	needsEscape := func(r rune) bool {
		return r == '\'' || r == utf8.RuneError || !unicode.IsPrint(r) && (r != '\n' && r != '\t' || !lines)
	}
	if (strings.ContainsAny(s, `\"`) || strings.Contains(s, "${")) && !strings.ContainsFunc(s, needsEscape) {
		return "'" + s + "'"
	}
	return `"` + escape(s, lines) + `"`
}

func spansLines(s string) bool {
	return len(s) >= longText && strings.Contains(strings.Trim(s, "\n"), "\n")
}

// escape writes s as it must stand between double quotes.
func escape(s string, lines bool) string {
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch known := strings.IndexRune("\n\t\r\x00\\\"", r); {
		case (r == '\n' || r == '\t') && lines:
			out.WriteRune(r)
		case known >= 0:
			out.WriteString(`\` + `ntr0\"`[known:known+1])
		case strings.HasPrefix(s, "${"):
			out.WriteString(`\$`)
		case size == 1 && (r == utf8.RuneError || !unicode.IsPrint(r)):
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case !unicode.IsPrint(r):
			fmt.Fprintf(&out, `\u{%x}`, r)
		default:
			out.WriteRune(r)
		}
		s = s[size:]
	}
	return out.String()
}

func (p *printer) template(x *ast.Template) *doc {
	if p.parsed {
		return p.spliced(x.Range, x.Parts)
	}
	return p.quoted(x.Parts)
}

// quoted writes text and interpolations in one pair of quotes.
func (p *printer) quoted(parts []ast.TemplatePart) *doc {
	var whole strings.Builder
	plain := true
	for _, part := range parts {
		if whole.WriteString(part.Text); part.X != nil {
			whole.WriteString("${}")
			plain = false
		}
	}
	if plain {
		return text(quote(whole.String()))
	}
	lines := spansLines(whole.String())
	docs := []*doc{text(`"`)}
	var run strings.Builder // escaped as one, since a $ and a { may meet
	for _, part := range parts {
		if run.WriteString(part.Text); part.X != nil {
			docs = append(docs, text(escape(run.String(), lines)), p.interpolation(part.X))
			run.Reset()
		}
	}
	return concat(append(docs, text(escape(run.String(), lines)+`"`))...)
}

// spliced copies source, but prints the interpolations in it anew.
func (p *printer) spliced(at ast.Range, parts []ast.TemplatePart) *doc {
	var docs []*doc
	for _, part := range parts {
		if part.X != nil {
			docs = append(docs, p.verbatim(at.Start, part.Start), p.writtenInterpolation(part))
			at.Start = part.End
		}
	}
	return concat(append(docs, p.verbatim(at.Start, at.End))...)
}

// writtenInterpolation never spreads what was written on one line, as a match would, nor moves a comment into it.
func (p *printer) writtenInterpolation(part ast.TemplatePart) *doc {
	if p.newlineIn(part.Start, part.End) {
		return p.interpolation(part.X)
	}
	if d := (&printer{parsed: true, source: p.source}).interpolation(part.X); !d.isForced() {
		return d
	}
	return p.verbatim(part.Start, part.End)
}

func (p *printer) interpolation(x ast.Expr) *doc {
	return concat(text("${"), flat(p.value(x)), text("}"))
}
