package shparse

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/diag"
)

// Describe lays out the source of a function's body as declare -f prints it
// after the line with the name. Words stay as they are in the mended text.
func Describe(body string) string {
	script := Parse(&diag.Source{Text: body}, Options{})
	if script.Err != nil || len(script.Stmts) != 1 {
		return "{ \n    " + body + "\n}"
	}
	d := describer{text: script.Text}
	d.function(script.Stmts[0])
	d.flush()
	return d.out.String()
}

type describer struct {
	text      string
	out       strings.Builder
	depth     int
	documents []string // that wait for the end of the line
}

func (d *describer) write(texts ...string) {
	for _, text := range texts {
		d.out.WriteString(text)
	}
}

func (d *describer) between(start, end syntax.Pos) string {
	return d.text[min(start.Offset(), end.Offset()):end.Offset()]
}

func (d *describer) source(n syntax.Node) string { return d.between(n.Pos(), n.End()) }

func (d *describer) words(words []*syntax.Word) (texts []string) {
	for _, word := range words {
		texts = append(texts, d.source(word))
	}
	return texts
}

// flush writes the here-documents that wait, and says whether there were any.
func (d *describer) flush() bool {
	if len(d.documents) == 0 {
		return false
	}
	d.write("\n", strings.Join(d.documents, ""))
	d.documents = nil
	return true
}

func (d *describer) line(text string) {
	d.flush()
	d.write("\n", strings.Repeat("    ", d.depth), text)
}

// terminate ends a command so that another can follow.
func (d *describer) terminate(last *syntax.Stmt) {
	if !d.flush() && !last.Background {
		d.write(";")
	}
}

func (d *describer) list(stmts []*syntax.Stmt) {
	for i, stmt := range stmts {
		switch {
		case i == 0:
		case stmts[i-1].Background:
			d.write(" ")
		default:
			d.terminate(stmts[i-1])
			d.line("")
		}
		d.stmt(stmt)
	}
}

func (d *describer) indented(stmts []*syntax.Stmt) {
	if len(stmts) == 0 {
		d.write("\n")
		return
	}
	d.depth++
	d.line("")
	d.list(stmts)
	d.depth--
}

func (d *describer) body(stmts []*syntax.Stmt, closer string) {
	d.indented(stmts)
	d.terminate(stmts[len(stmts)-1])
	d.line(closer)
}

func (d *describer) condition(keyword string, stmts []*syntax.Stmt, next string) {
	d.write(keyword, " ")
	d.list(stmts)
	d.terminate(stmts[len(stmts)-1])
	d.write(" ", next)
}

func (d *describer) function(body *syntax.Stmt) {
	if _, ok := body.Cmd.(*syntax.Block); !ok {
		body = &syntax.Stmt{Cmd: &syntax.Block{Stmts: []*syntax.Stmt{body}}}
	}
	d.stmt(body)
}

func (d *describer) stmt(s *syntax.Stmt) {
	if s.Negated {
		d.write("! ")
	}
	d.command(s.Cmd)
	for i, r := range s.Redirs {
		if i > 0 || s.Cmd != nil {
			d.write(" ")
		}
		d.redirection(r)
	}
	if s.Background {
		d.write(" &")
	}
}

func (d *describer) command(command syntax.Command) {
	switch c := command.(type) {
	case nil:
	case *syntax.CallExpr:
		d.write(strings.Join(append(d.assignments(c.Assigns), d.words(c.Args)...), " "))
	case *syntax.DeclClause:
		words := append(d.assignments(c.Assigns), c.Variant.Value)
		d.write(strings.Join(append(words, d.assignments(c.Args)...), " "))
	case *syntax.BinaryCmd:
		d.stmt(c.X)
		d.write(" ", strings.Replace(c.Op.String(), "|&", "2>&1 |", 1))
		if d.flush() {
			d.write(" ")
		}
		d.write(" ")
		d.stmt(c.Y)
	case *syntax.Block:
		d.write("{ ")
		d.indented(c.Stmts)
		d.line("}")
	case *syntax.Subshell:
		d.write("( ")
		d.list(c.Stmts)
		d.flush()
		d.write(" )")
	case *syntax.IfClause:
		d.conditional(c)
	case *syntax.WhileClause:
		d.condition(choose(c.Until, "until", "while"), c.Cond, "do")
		d.body(c.Do, "done")
	case *syntax.ForClause:
		d.loop(c)
	case *syntax.CaseClause:
		d.cases(c)
	case *syntax.TestClause:
		d.write("[[ ", d.test(c.X), " ]]")
	case *syntax.FuncDecl:
		d.write("function ", c.Name.Value, " () ")
		d.line("")
		d.function(c.Body)
	case *syntax.TimeClause:
		if d.write(choose(c.PosixFormat, "time -p ", "time ")); c.Stmt != nil {
			d.stmt(c.Stmt)
		}
	case *syntax.CoprocClause:
		if d.write("coproc "); c.Name != nil {
			d.write(d.source(c.Name), " ")
		}
		d.stmt(c.Stmt)
	default:
		d.write(d.source(c))
	}
}

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func (d *describer) assignments(assigns []*syntax.Assign) (texts []string) {
	for _, a := range assigns {
		if a.Array == nil {
			texts = append(texts, d.source(a))
			continue
		}
		var elems []string
		for _, elem := range a.Array.Elems {
			elems = append(elems, choose(elem.Index != nil, "[", "")+d.source(elem))
		}
		texts = append(texts, d.between(a.Pos(), a.Array.Lparen)+"("+strings.Join(elems, " ")+")")
	}
	return texts
}

func (d *describer) conditional(c *syntax.IfClause) {
	d.condition("if", c.Cond, "then")
	if c.Else == nil {
		d.body(c.Then, "fi")
		return
	}
	d.body(c.Then, "else")
	if len(c.Else.Cond) == 0 {
		d.body(c.Else.Then, "fi")
	} else {
		d.body([]*syntax.Stmt{{Cmd: c.Else}}, "fi")
	}
}

func (d *describer) loop(c *syntax.ForClause) {
	d.write(choose(c.Select, "select ", "for "))
	switch loop := c.Loop.(type) {
	case *syntax.WordIter:
		items := choose(loop.InPos.IsValid(), strings.Join(d.words(loop.Items), " "), `"$@"`)
		d.write(loop.Name.Value, " in ", items, ";")
	case *syntax.CStyleLoop:
		parts := []string{"1", "1", "1"}
		for i, x := range []syntax.ArithmExpr{loop.Init, loop.Cond, loop.Post} {
			if x != nil {
				parts[i] = d.source(x)
			}
		}
		d.write("((", strings.Join(parts, "; "), "))")
	}
	d.line("do")
	d.body(c.Do, "done")
}

func (d *describer) cases(c *syntax.CaseClause) {
	d.write("case ", d.source(c.Word), " in ")
	d.depth++
	for _, item := range c.Items {
		patterns := d.words(item.Patterns)
		d.line(choose(patterns[0] == "esac", "(", "") + strings.Join(patterns, " | ") + ")")
		d.indented(item.Stmts)
		d.line(item.Op.String())
	}
	d.depth--
	d.line("esac")
}

func (d *describer) test(x syntax.TestExpr) string {
	switch x := x.(type) {
	case *syntax.ParenTest:
		return "( " + d.test(x.X) + " )"
	case *syntax.UnaryTest:
		if x.Op == syntax.TsNot {
			return "! " + d.test(x.X)
		}
		return d.text[x.OpPos.Offset():][:2] + " " + d.source(x.X)
	case *syntax.BinaryTest:
		if x.Op == syntax.AndTest || x.Op == syntax.OrTest {
			return d.test(x.X) + " " + x.Op.String() + " " + d.test(x.Y)
		}
		return d.source(x.X) + " " + x.Op.String() + " " + d.source(x.Y)
	default:
		return "-n " + d.source(x)
	}
}

func (d *describer) redirection(r *syntax.Redirect) {
	op, target, fd := r.Op.String(), d.source(r.Word), ""
	if r.N != nil {
		fd = r.N.Value
	}
	usual := choose(op[0] == '<', "0", "1")
	switch r.Op {
	case syntax.DplIn, syntax.DplOut:
		if strings.Trim(target, "0123456789-") == "" {
			fd = cmp.Or(fd, usual)
		}
		d.write(fd, choose(target == "-", ">&", op), target)
	case syntax.Hdoc, syntax.DashHdoc:
		delimiter, _ := unquote(target)
		d.write(choose(fd == usual, "", fd), op, target)
		d.documents = append(d.documents, d.document(r)+delimiter+"\n")
	default:
		d.write(choose(fd == usual, "", fd), op, " ", target)
	}
}

func (d *describer) document(r *syntax.Redirect) string {
	if r.Hdoc == nil || !r.ClosePos.IsValid() {
		return ""
	}
	var body strings.Builder
	for line := range strings.Lines(d.between(r.Hdoc.Pos(), r.ClosePos)) {
		body.WriteString(choose(r.Op == syntax.DashHdoc, strings.TrimLeft(line, "\t"), line))
	}
	return body.String()
}
