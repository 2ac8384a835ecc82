package shparse

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/diag"
)

// DescribeZsh is [Describe] for Zsh's functions builtin.
func DescribeZsh(body string) string {
	script := Parse(&diag.Source{Text: body}, Options{Zsh: true})
	if script.Err != nil || len(script.Stmts) != 1 {
		return "{\n\t" + body + "\n}"
	}
	d := zshDescriber{describer{text: script.Text}}
	d.function(script.Stmts[0])
	d.documentLines()
	return d.out.String()
}

type zshDescriber struct{ describer }

func (d *zshDescriber) documentLines() {
	for _, document := range d.documents {
		d.write("\n", document)
	}
	d.documents = nil
}

func (d *zshDescriber) line(text string) {
	d.documentLines()
	d.write("\n", strings.Repeat("\t", d.depth), text)
}

// list writes commands from where the line has got to, with those after the first indented.
func (d *zshDescriber) list(stmts []*syntax.Stmt) {
	d.depth++
	for i, stmt := range stmts {
		if i > 0 {
			d.line("")
		}
		d.stmt(stmt)
	}
	d.depth--
}

func (d *zshDescriber) body(stmts []*syntax.Stmt, closer string) {
	d.line("\t")
	d.list(stmts)
	d.line(closer)
}

func (d *zshDescriber) function(body *syntax.Stmt) {
	if _, ok := body.Cmd.(*syntax.Block); !ok {
		body = &syntax.Stmt{Cmd: &syntax.Block{Stmts: []*syntax.Stmt{body}}}
	}
	d.stmt(body)
}

func (d *zshDescriber) stmt(s *syntax.Stmt) {
	d.write(choose(s.Negated, "! ", ""))
	d.command(s.Cmd)
	for i, r := range s.Redirs {
		d.write(choose(i > 0 || s.Cmd != nil, " ", ""))
		d.redirection(r)
	}
	if s.Background {
		d.write(choose(s.Disown, " &|", " &"))
	}
}

func (d *zshDescriber) simple(assigns []*syntax.Assign, words []string) {
	for _, text := range d.assignments(assigns) {
		d.write(text, " ")
	}
	d.write(strings.Join(words, " "))
}

func (d *zshDescriber) command(command syntax.Command) {
	switch c := command.(type) {
	case nil:
	case *syntax.CallExpr:
		d.simple(c.Assigns, d.words(c.Args))
	case *syntax.DeclClause:
		words, assigns := append([]string{c.Variant.Value}, d.assignments(c.Args)...), false
		for _, a := range c.Args {
			assigns = assigns || !a.Naked
		}
		d.simple(c.Assigns, words)
		d.write(choose(assigns, " ", ""))
	case *syntax.BinaryCmd:
		d.stmt(c.X)
		d.write(" ", strings.Replace(c.Op.String(), "|&", "2>&1 |", 1), " ")
		d.stmt(c.Y)
	case *syntax.Block:
		d.write("{")
		d.body(c.Stmts, "}")
	case *syntax.TryClause:
		d.command(c.Try)
		d.write(" always ")
		d.command(c.Always)
	case *syntax.Subshell:
		d.write("(")
		d.body(c.Stmts, ")")
	case *syntax.IfClause:
		d.conditional(c)
	case *syntax.WhileClause:
		d.write(choose(c.Until, "until ", "while "))
		d.list(c.Cond)
		d.line("do")
		d.body(c.Do, "done")
	case *syntax.RepeatClause:
		d.write("repeat ", d.source(c.Count))
		d.line("do")
		d.body(c.Do, "done")
	case *syntax.ForClause:
		d.loop(c)
	case *syntax.CaseClause:
		d.cases(c)
	case *syntax.TestClause:
		d.write("[[ ", d.test(c.X), " ]]")
	case *syntax.FuncDecl:
		d.write(names(c.Name, c.Names), "() ")
		d.function(c.Body)
		for _, word := range d.words(c.Args) {
			d.write(" ", word)
		}
	case *syntax.TimeClause:
		if d.write("time"); c.Stmt != nil {
			d.write(" ")
			d.stmt(c.Stmt)
		}
	case *syntax.CoprocClause:
		d.write("coproc ")
		d.stmt(c.Stmt)
	default:
		d.write(d.source(c))
	}
}

// names gives the one name or the several, each with a space after it.
func names(one *syntax.Lit, several []*syntax.Lit) string {
	if one != nil {
		return one.Value + " "
	}
	var out strings.Builder
	for _, name := range several {
		out.WriteString(name.Value + " ")
	}
	return out.String()
}

func (d *zshDescriber) conditional(c *syntax.IfClause) {
	for d.write("if "); c != nil; c = c.Else {
		if len(c.Cond) > 0 {
			d.list(c.Cond)
			d.line("then")
		}
		switch {
		case c.Else == nil:
			d.body(c.Then, "fi")
		case len(c.Else.Cond) == 0:
			d.body(c.Then, "else")
		default:
			d.body(c.Then, "elif ")
		}
	}
}

func (d *zshDescriber) loop(c *syntax.ForClause) {
	d.write(choose(c.Select, "select ", "for "))
	switch loop := c.Loop.(type) {
	case *syntax.WordIter:
		if d.write(strings.TrimSpace(names(loop.Name, loop.Names))); loop.InPos.IsValid() {
			d.write(" in ", strings.Join(d.words(loop.Items), " "))
		}
		d.line("do")
	case *syntax.CStyleLoop:
		parts := strings.Split(strings.TrimPrefix(d.source(loop), "(("), ";")
		for i := range parts {
			parts[i] = strings.TrimLeft(parts[i], " \t")
		}
		d.write("((", strings.Join(parts, "; "), " do")
	}
	d.body(c.Do, "done")
}

func (d *zshDescriber) cases(c *syntax.CaseClause) {
	d.write("case ", d.source(c.Word), " in")
	d.depth++
	for _, item := range c.Items {
		d.line("(" + strings.Join(d.words(item.Patterns), " | ") + ") ")
		d.list(item.Stmts)
		d.write(" ", strings.Replace(item.Op.String(), ";;&", ";|", 1))
	}
	d.depth--
	d.line("esac")
}

func (d *zshDescriber) redirection(r *syntax.Redirect) {
	op, target := r.Op.String(), d.source(r.Word)
	if r.N != nil && r.N.Value != choose(op[0] == '<', "0", "1") {
		d.write(r.N.Value)
	}
	switch r.Op {
	case syntax.DplIn, syntax.DplOut:
		d.write(op, target)
	case syntax.Hdoc, syntax.DashHdoc:
		delimiter, _ := unquote(target)
		d.write("<<", target)
		d.documents = append(d.documents, d.document(r)+delimiter)
	default:
		d.write(op, " ", target)
	}
}
