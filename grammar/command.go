package grammar

import (
	"strings"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

func (b *builder) command(ctx parser.ICommandContext) *ast.Command {
	return &ast.Command{Range: span(ctx), Programs: each(ctx.AllProgram(), b.program)}
}

func (b *builder) program(ctx parser.IProgramContext) *ast.Program {
	node := &ast.Program{Range: span(ctx)}
	end := node.Start
	for _, element := range ctx.AllElement() {
		b.refuseLineBreak(end, span(element))
		end = span(element).End
		if kind := first(element).kind; kind == parser.IshParserREDIRECT || kind == parser.IshParserDUPLICATE {
			node.Redirects = append(node.Redirects, b.redirect(element))
			continue
		}
		word := b.word(element.Word())
		if variable := envVar(word); variable != nil && node.Words == nil {
			node.Env = append(node.Env, variable)
		} else {
			node.Words = append(node.Words, word)
		}
	}
	if node.Words == nil {
		hint := "name a program to run; `file.write` and `file.read` handle files without one"
		if node.Env != nil {
			hint = "`NAME=value` lasts for one program, whose name comes after it"
		}
		refuse(b.errorf(node.Range, "this command names no program").WithHint("%s", hint))
	}
	return node
}

// refuseLineBreak keeps a second command from becoming arguments of the first.
func (b *builder) refuseLineBreak(from int, next ast.Range) {
	gap := b.source.Text[from:next.Start]
	if strings.Count(gap, "\n") > strings.Count(gap, `\`) {
		refuse(b.errorf(next, "a command cannot go on to a new line here").
			WithHint("give each command its own backticks, or end the line above with \\ to continue it"))
	}
}

// envVar reads a word as NAME=value, or returns nil.
func envVar(word *ast.Word) *ast.EnvVar {
	head := word.Parts[0]
	name, value, ok := strings.Cut(head.Text, "=")
	if !ok || head.Quoted || !isVariableName(name) {
		return nil
	}
	head.Start, head.Text = head.Start+len(name)+1, value
	var parts []ast.WordPart
	if value != "" {
		parts = append(parts, head)
	}
	parts = append(parts, word.Parts[1:]...)
	return &ast.EnvVar{Range: word.Range, Name: name, Value: &ast.Word{Range: head.To(word.Range), Parts: parts}}
}

func isVariableName(name string) bool {
	const characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz0123456789"
	return name != "" && !isDigit(name[0]) && strings.Trim(name, characters) == ""
}

func (b *builder) redirect(ctx parser.IElementContext) *ast.Redirect {
	node, operator := &ast.Redirect{Range: span(ctx), FD: 1}, first(ctx).Range
	switch text := b.text(operator); text {
	case "<", "0<":
		node.Op, node.FD = ast.Read, 0
	case ">", "1>":
		node.Op = ast.Write
	case "2>":
		node.Op, node.FD = ast.Write, 2
	case ">>", "1>>":
		node.Op = ast.Append
	case "2>>":
		node.Op, node.FD = ast.Append, 2
	case "&>":
		node.Op = ast.WriteBoth
	case "&>>":
		node.Op = ast.AppendBoth
	case ">&2", "1>&2":
		node.Op, node.ToFD = ast.Duplicate, 2
	case "2>&1":
		node.Op, node.FD, node.ToFD = ast.Duplicate, 2, 1
	default:
		refuse(b.errorf(operator, "a command has no redirection %s", quote(text)).WithHint(redirectionHint))
	}
	if target := ctx.Word(); target != nil {
		node.Target = b.word(target)
	}
	return node
}

func (b *builder) word(ctx parser.IWordContext) *ast.Word {
	node := &ast.Word{Range: span(ctx)}
	if b.text(node.Range) == "#" {
		refuse(b.errorf(node.Range, "a command cannot hold a comment").
			WithHint("move it out of the backticks; for the character itself, write `'#'`"))
	}
	for _, child := range ctx.GetChildren() {
		switch child := child.(type) {
		case *parser.InterpolationContext:
			node.Parts = append(node.Parts, ast.WordPart{Range: span(child), X: b.expression(child.Expression())})
		case *parser.StringLiteralContext:
			for _, part := range b.stringParts(child) {
				node.Parts = append(node.Parts, ast.WordPart{Range: part.Range, Text: part.Text, X: part.X, Quoted: true})
			}
		case antlr.TerminalNode:
			node.Parts = b.appendText(node.Parts, leaf(child))
		}
	}
	return node
}

// appendText adds an ESCAPE or a BARE_TEXT to the parts of a word. Bare texts that touch become one part.
func (b *builder) appendText(parts []ast.WordPart, t *token) []ast.WordPart {
	at := t.Range
	if t.kind == parser.IshParserESCAPE {
		return append(parts, ast.WordPart{Range: at, Text: b.text(at)[1:], Quoted: true})
	}
	b.checkLookalikes(at)
	if before := b.tokens[t.index-1]; before.kind == t.kind && before.End == at.Start {
		at.Start = parts[len(parts)-1].Start
		parts = parts[:len(parts)-1]
	}
	return append(parts, ast.WordPart{Range: at, Text: b.text(at)})
}

// checkLookalikes refuses what a word processor puts for a space or an opening quote. It would silently join or split words.
func (b *builder) checkLookalikes(at ast.Range) {
	if i := strings.IndexAny(b.text(at), "\u00a0“‘"); i >= 0 {
		_, size := utf8.DecodeRuneInString(b.text(at)[i:])
		err := strayCharacter(b.source, ast.Range{Start: at.Start + i, End: at.Start + i + size})
		refuse(err.WithHint("%s, or put the word in quotes if it is meant", err.Hint))
	}
}
