package ishfmt

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/grammar/ast"
)

// command breaks first before each |, and then between words.
func (p *printer) command(x *ast.Command) *doc {
	first := p.program(x.Programs[0])
	var rest []*doc
	for i, program := range x.Programs[1:] {
		rest = append(rest, line, text("| "), p.program(program), when(p.newlineIn(x.Programs[i].End, program.Start), mustBreak))
	}
	return group(text("`"), first, indent(rest...), text("`"))
}

// program fills lines with words, but keeps the breaks that the writer chose.
func (p *printer) program(x *ast.Program) *doc {
	var elements []ast.Node
	ast.Children(x, func(element ast.Node) { elements = append(elements, element) })
	if p.parsed {
		slices.SortFunc(elements, func(a, b ast.Node) int { return a.Span().Start - b.Span().Start })
	}
	first := p.element(elements[0], x)
	var rest []*doc
	for i, element := range elements[1:] {
		broken := p.newlineIn(elements[i].Span().End, element.Span().Start)
		rest = append(rest, group(continuation, when(broken, mustBreak)), p.element(element, x))
	}
	return concat(first, indent(rest...))
}

func (p *printer) element(node ast.Node, in *ast.Program) *doc {
	switch x := node.(type) {
	case *ast.EnvVar:
		if p.parsed {
			return p.spliced(x.Range, templateParts(x.Value.Parts))
		}
		return concat(text(x.Name+"="), p.parts(x.Value.Parts))
	case *ast.Redirect:
		if x.Op == ast.Duplicate {
			return text(descriptor(x) + ">&" + strconv.Itoa(x.ToFD))
		}
		operator := [...]string{ast.Read: "<", ast.Write: ">", ast.Append: ">>", ast.WriteBoth: "&>", ast.AppendBoth: "&>>"}[x.Op]
		return concat(text(descriptor(x)+operator+" "), p.word(x.Target, false))
	}
	return p.word(node.(*ast.Word), node == in.Words[0])
}

func descriptor(x *ast.Redirect) string {
	if x.FD <= 1 {
		return ""
	}
	return strconv.Itoa(x.FD)
}

func (p *printer) word(word *ast.Word, namesProgram bool) *doc {
	if p.parsed {
		return p.spliced(word.Range, templateParts(word.Parts))
	}
	var parts []ast.WordPart
	for _, part := range word.Parts {
		if part.Quoted || part.X != nil {
			parts = append(parts, part)
			continue
		}
		// Quoting a character that is no wildcard changes nothing, so do that for those which cannot stand bare.
		for rest := part.Text; rest != ""; {
			r, size := utf8.DecodeRuneInString(rest)
			special := r == utf8.RuneError || !unicode.IsPrint(r) || strings.ContainsRune(" `'\"\\$|&;<>()“‘", r) ||
				r == '=' && namesProgram || r == '#' && len(parts) == 0
			parts, rest = append(parts, ast.WordPart{Text: rest[:size], Quoted: special}), rest[size:]
		}
	}
	if len(parts) == 0 {
		return text(`""`)
	}
	return p.written(parts)
}

// parts prints the value of a variable, which may be empty.
func (p *printer) parts(parts []ast.WordPart) *doc {
	if len(parts) == 0 {
		return nil
	}
	return p.word(&ast.Word{Parts: parts}, false)
}

// written puts each run of quoted parts in one pair of quotes.
func (p *printer) written(parts []ast.WordPart) *doc {
	var docs []*doc
	for len(parts) > 0 {
		run := slices.IndexFunc(parts, func(part ast.WordPart) bool { return !part.Quoted })
		if run < 0 {
			run = len(parts)
		}
		switch {
		case run > 0:
			docs = append(docs, p.quoted(templateParts(parts[:run])))
		case parts[0].X != nil:
			docs = append(docs, p.interpolation(parts[0].X))
		default:
			docs = append(docs, text(parts[0].Text))
		}
		parts = parts[max(run, 1):]
	}
	return concat(docs...)
}

func templateParts(parts []ast.WordPart) []ast.TemplatePart {
	converted := make([]ast.TemplatePart, len(parts))
	for i, part := range parts {
		converted[i] = ast.TemplatePart{Range: part.Range, Text: part.Text, X: part.X}
	}
	return converted
}
