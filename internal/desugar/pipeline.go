package desugar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// readsOutput reports whether a member's first argument may be a command that is still running.
func readsOutput(member string) bool {
	switch member {
	case "write", "value", "array", "redirect", "discard", "merge":
		return true
	}
	return false
}

func endsInCommand(x ast.Expr) bool { return ast.LastCommand(x) != nil }

// stream rewrites what may be read as it comes.
func (r *rewriter) stream(expr ast.Expr) ast.Expr {
	switch x := expr.(type) {
	case *ast.Command:
		return r.command(nil, x)
	case *ast.Pipe:
		return r.pipe(x)
	}
	return r.data(expr)
}

func (r *rewriter) pipe(pipe *ast.Pipe) ast.Expr {
	var input ast.Expr
	if r.isRange(pipe.X) {
		input = r.items(pipe.X)
	} else {
		input = r.stream(pipe.X)
	}
	stage := pipe.Stage
	switch s := stage.(type) {
	case *ast.Command:
		return r.command(input, s)
	case *ast.Call:
		stage = r.callOf(s)
	case *ast.Func:
		stage = r.function(s)
	default:
		if startsAtRow(s) {
			stage = r.path(s)
		}
	}
	return &ast.Pipe{Range: pipe.Range, X: input, Stage: stage}
}

func startsAtRow(x ast.Expr) bool {
	for {
		switch step := x.(type) {
		case *ast.Field:
			x = step.X
		case *ast.Index:
			x = step.X
		default:
			_, ok := x.(*ast.Row)
			return ok
		}
	}
}

// path makes a lambda of a stage such as .Name, which as a call would be given the whole input.
func (r *rewriter) path(x ast.Expr) ast.Expr {
	defer func(outer *ast.Ident) { r.row = outer }(r.row)
	r.row = hidden(x, "the row")
	return &ast.Func{Range: x.Span(), Params: []*ast.Param{{Range: r.row.Range, Name: r.row}}, Body: r.expr(x)}
}

// command makes a pipeline of a command literal. input may be nil.
func (r *rewriter) command(input ast.Expr, command *ast.Command) ast.Expr {
	then := func(stage *ast.Call) {
		if input == nil {
			input = stage
		} else {
			input = &ast.Pipe{Range: input.Span().To(stage.Range), X: input, Stage: stage}
		}
	}
	for _, program := range command.Programs {
		if len(program.Env) > 0 {
			r.fail(program.Env[0], "a variable before a command")
		}
		run := call(program, "run")
		for i, word := range program.Words {
			run.Args = append(run.Args, r.argument(word, i == 0))
		}
		then(run)
		for _, redirect := range program.Redirects {
			then(r.redirect(redirect))
		}
	}
	return input
}

// argument marks a word without quotes, which may be the name of a parameter or a number.
func (r *rewriter) argument(word *ast.Word, first bool) ast.Expr {
	var x ast.Expr
	marked := func(key string) ast.Expr {
		return &ast.Record{Range: word.Range, Entries: []*ast.Entry{{Range: word.Range, Key: text(word, key), Value: x}}}
	}
	if name, ok := joinedName(word); ok && !first {
		x = r.argument(&ast.Word{Range: word.Range, Parts: word.Parts[1:]}, false)
		return marked(name)
	}
	x = r.word(word)
	switch x.(type) {
	case *ast.Ident, *ast.Call, *ast.Array:
		if !first && !slices.ContainsFunc(word.Parts, func(part ast.WordPart) bool { return part.Quoted }) {
			return marked("unquoted")
		}
	}
	plain, isBare := x.(*ast.String)
	for _, part := range word.Parts {
		isBare = isBare && !part.Quoted && part.X == nil
	}
	if !isBare || len(word.Parts) == 0 || first && plain.Value != "." {
		return x
	}
	return marked("word")
}

// joinedName gives the -Name of a word such as -Name:${value}.
func joinedName(word *ast.Word) (string, bool) {
	if len(word.Parts) < 2 || word.Parts[0].Quoted {
		return "", false
	}
	name, ok := strings.CutSuffix(word.Parts[0].Text, ":")
	return name, ok && strings.HasPrefix(name, "-") && !strings.HasPrefix(name, "--")
}

func (r *rewriter) word(word *ast.Word) ast.Expr {
	if len(word.Parts) == 1 && word.Parts[0].X != nil && !word.Parts[0].Quoted {
		return r.data(word.Parts[0].X)
	}
	var plain strings.Builder
	var parts []ast.TemplatePart
	hasHole := false
	for _, part := range word.Parts {
		plain.WriteString(part.Text)
		parts, hasHole = append(parts, ast.TemplatePart{Range: part.Range, Text: part.Text, X: part.X}), hasHole || part.X != nil
	}
	if hasHole {
		return r.template(word, parts)
	}
	return text(word, plain.String())
}

func (r *rewriter) redirect(redirect *ast.Redirect) *ast.Call {
	operator := strconv.Itoa(redirect.FD) + ">"
	if redirect.Op == ast.WriteBoth || redirect.Op == ast.AppendBoth {
		operator = "*>"
	}
	operator = strings.TrimPrefix(operator, "1")
	switch {
	case redirect.Op == ast.Read, redirect.Op == ast.Duplicate && redirect.ToFD != 1:
		r.fail(redirect, "this redirection")
		fallthrough
	case redirect.Op == ast.Duplicate:
		return call(redirect, "merge", text(redirect, operator+"&1"))
	case redirect.Op == ast.Append, redirect.Op == ast.AppendBoth:
		operator += ">"
	}
	return call(redirect, "redirect", text(redirect, operator), r.word(redirect.Target))
}
