package pwsh

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// stream lowers a command or a pipeline, to be read as it comes.
func (t *translator) stream(s psparse.Stmt) (x ast.Expr) {
	elements := []psparse.Element{{Span: psparse.Span(s.Range()), Body: s}}
	if p, ok := s.(*psparse.Pipeline); ok {
		elements = p.Elements
	}
	for _, e := range elements {
		leave := t.enter(e)
		if c, ok := e.Body.(*psparse.Command); ok {
			x = t.stage(x, c)
		} else if all(e.Redirects, func(r *psparse.Redirect) bool { return r.From == '1' }) {
			x = t.settled(t.value(e.Body))
		} else { // it must run with its other streams redirected
			x = t.enclosed(func() { t.statement(e.Body) })
		}
		x = t.redirected(x, e.Redirects)
		leave()
	}
	return x
}

// stage adds a command to what comes before it, which may be nil.
func (t *translator) stage(input ast.Expr, c *psparse.Command) ast.Expr {
	cmdlet, err := t.cmdlet(c)
	if diag.Is(err, diag.UnknownName) {
		t.lack(c.Name, err, never)
	} else {
		t.lack(c.Name, err, unlessDefinedElsewhere)
	}
	if cmdlet != nil && t.hasParameters(cmdlet, c) {
		return t.pipe(input, t.cmdletCall(cmdlet, c))
	}
	if name, ok := constantText(c.Name); ok && !t.guarded {
		t.sureCalls[t.function] = append(t.sureCalls[t.function], fold(name))
	}
	if is[*psparse.ScriptBlock](c.Name) && len(c.Args) == 0 && c.Op == "&" {
		return t.pipe(input, t.call("run", t.expr(c.Name)))
	}
	program := t.program(c)
	if literal := ast.LastCommand(input); literal != nil {
		literal.Programs = append(literal.Programs, program)
		return input
	}
	return t.pipe(input, &ast.Command{Range: t.at, Programs: []*ast.Program{program}})
}

func (t *translator) program(c *psparse.Command) *ast.Program {
	p := &ast.Program{Range: t.at}
	if c.Op == "." {
		p.Words = append(p.Words, t.bareWord("."))
	}
	if name, ok := constantText(c.Name); ok && (name == "." || !canStandBare(name) || strings.Contains(name, "=")) {
		p.Words = append(p.Words, t.valueWord(t.str(name)))
	} else if ok {
		p.Words = append(p.Words, t.bareWord(name))
	} else {
		p.Words = append(p.Words, t.valueWord(t.expr(c.Name)))
	}
	for _, arg := range c.Args {
		p.Words = append(p.Words, t.words(arg)...)
	}
	return p
}

// words lowers an argument for a command that is only known when it runs.
func (t *translator) words(arg psparse.Expr) []*ast.Word {
	defer t.enter(arg)()
	switch x := arg.(type) {
	case *psparse.Parameter:
		return t.parameterWords(x)
	case *psparse.Verbatim:
		return mapped(strings.Fields(x.Text), func(text string) *ast.Word { return t.valueWord(t.withEnvironment(text)) })
	case *psparse.Number:
		return []*ast.Word{t.bareWord(x.Text)}
	case *psparse.String:
		if x.Quoting == psparse.Bare && x.Value == t.source.Text[x.Start:x.End] {
			return []*ast.Word{t.bareWord(x.Value)}
		}
	case *psparse.Array: // a program gets a,b as one argument
		if text := t.source.Text[x.Start:x.End]; len(x.Items) > 1 && canStandBare(text) && all(x.Items, isBareConstant) {
			return []*ast.Word{t.bareWord(text)}
		}
	case *psparse.Expandable:
		if x.Quoting == psparse.Bare && !all(x.Parts, func(part psparse.Expr) bool { text, _ := constantText(part); return !isPattern(text) }) {
			return []*ast.Word{t.hole(t.word(t.expr(x)))}
		}
	}
	if v, ok := arg.(*psparse.Variable); ok && v.Splat {
		return []*ast.Word{t.hole(t.argument(v))}
	}
	return []*ast.Word{t.valueWord(t.expr(arg))}
}

// parameterWords keeps a value joined to its colon or apart from it, as a program can tell: cut -d: -f2.
func (t *translator) parameterWords(p *psparse.Parameter) []*ast.Word {
	if p.Value == nil {
		return []*ast.Word{t.bareWord("-" + p.Name)}
	}
	name, value := t.bareWord("-"+p.Name+":"), t.words(p.Value)[0]
	head, first := &name.Parts[0], value.Parts[0]
	switch {
	case head.X != nil || t.source.Text[p.Value.Range().Start-1] != ':':
		return []*ast.Word{name, value}
	case first.X == nil && !first.Quoted:
		head.Text += first.Text
	default:
		name.Parts = append(name.Parts, value.Parts...)
	}
	return []*ast.Word{name}
}

func isBareConstant(x psparse.Expr) bool {
	text, isText := x.(*psparse.String)
	return isText && text.Quoting == psparse.Bare || is[*psparse.Number](x)
}

// isPattern reports whether a word without quotes is expanded for a program.
func isPattern(text string) bool {
	return strings.ContainsAny(text, "*?[") || strings.HasPrefix(text, "~")
}

// word marks text as having had no quotes.
func (t *translator) word(text ast.Expr) ast.Expr { return t.record(field{"word", text}) }

func (t *translator) bareWord(text string) *ast.Word {
	switch {
	case canStandBare(text):
		return &ast.Word{Range: t.at, Parts: []ast.WordPart{{Range: t.at, Text: text}}}
	case isPattern(text) || strings.HasPrefix(text, "-"):
		return t.hole(t.word(t.str(text)))
	}
	return t.valueWord(t.str(text))
}

func canStandBare(text string) bool {
	return text != "" && text[0] != '#' && !strings.ContainsFunc(text, func(r rune) bool {
		return r == utf8.RuneError || !unicode.IsPrint(r) || strings.ContainsRune(" `'\"\\$|&;<>()“‘", r)
	})
}

func (t *translator) hole(x ast.Expr) *ast.Word {
	return &ast.Word{Range: t.at, Parts: []ast.WordPart{{Range: t.at, X: x}}}
}

func (t *translator) valueWord(x ast.Expr) *ast.Word {
	word := &ast.Word{Range: t.at}
	switch x := x.(type) {
	case *ast.String:
		word.Parts = []ast.WordPart{{Range: t.at, Text: x.Value, Quoted: true}}
	case *ast.Template:
		word.Parts = mapped(x.Parts, func(p ast.TemplatePart) ast.WordPart {
			return ast.WordPart{Range: p.Range, Text: p.Text, X: p.X, Quoted: true}
		})
	default:
		return t.hole(t.asTable(x))
	}
	return word
}

// withEnvironment fills in each %NAME% that is set.
func (t *translator) withEnvironment(text string) ast.Expr {
	if strings.Count(text, "%") < 2 {
		return t.str(text)
	}
	return t.call("static", t.str("Environment"), t.str("ExpandEnvironmentVariables"), t.str(text))
}

// redirected applies the merges first, since they join whatever the output then goes to.
func (t *translator) redirected(x ast.Expr, redirects []*psparse.Redirect) ast.Expr {
	for _, merges := range []bool{true, false} {
		for _, r := range redirects {
			if merges == (r.Target == nil) {
				x = t.redirect(x, r)
			}
		}
	}
	return x
}

func (t *translator) redirect(x ast.Expr, r *psparse.Redirect) ast.Expr {
	defer t.enter(r)()
	operator := strings.TrimPrefix(string(r.From), "1") + ">"
	if r.Append {
		operator += ">"
	}
	if isNamed(r.Target, "null") {
		if r.From == '1' {
			return t.pipe(x, t.call("discard"))
		}
		return t.pipe(x, t.call("discard", t.str(operator)))
	}
	literal := ast.LastCommand(x)
	switch {
	case literal != nil && (r.From == '1' || r.From == '2'):
		own := &ast.Redirect{Range: t.at, FD: int(r.From - '0'), Op: ast.Write}
		if r.Target == nil {
			own.Op, own.ToFD = ast.Duplicate, 1
		} else if own.Target = t.valueWord(t.path(r.Target)); r.Append {
			own.Op = ast.Append
		}
		program := literal.Programs[len(literal.Programs)-1]
		program.Redirects = append(program.Redirects, own)
		return x
	case r.Target == nil:
		return t.pipe(x, t.call("merge", t.str(operator+"&1")))
	}
	return t.pipe(x, t.call("redirect", t.str(operator), t.path(r.Target)))
}

func (t *translator) path(x psparse.Expr) ast.Expr {
	if n, ok := x.(*psparse.Number); ok {
		return t.str(n.Text)
	}
	return t.expr(x)
}
