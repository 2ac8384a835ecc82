package reparse

import (
	"fmt"
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
)

// A mover copies trees, and maps each offset in them to a new one.
// Reflection would be shorter, but an edit may move every node of a file.
type mover func(offset int) int

func (m mover) span(r ast.Range) ast.Range { return ast.Range{Start: m(r.Start), End: m(r.End)} }

// file moves what a run contributes to its document.
func (m mover) file(file *ast.File) *ast.File {
	comments := slices.Clone(file.Comments)
	for i := range comments {
		comments[i].Range = m.span(comments[i].Range)
	}
	return &ast.File{Dialect: move(m, file.Dialect), Body: &ast.Block{Stmts: moveAll(m, file.Body.Stmts)}, Comments: comments}
}

// An optional is a node that may be nil.
type optional interface {
	ast.Node
	comparable
}

func move[N optional](m mover, node N) N {
	var absent N
	if node == absent {
		return absent
	}
	return m.node(node).(N)
}

func moveAll[N optional](m mover, nodes []N) []N {
	moved := slices.Clone(nodes)
	for i, node := range nodes {
		moved[i] = move(m, node)
	}
	return moved
}

func (m mover) node(node ast.Node) ast.Node {
	at := m.span(node.Span())
	switch n := node.(type) {
	case *ast.Ident:
		if at.Start == at.End { // it was never typed
			return &ast.Ident{Range: at}
		}
		return &ast.Ident{Range: at, Name: n.Name}
	case *ast.Null:
		return &ast.Null{Range: at}
	case *ast.Bool:
		return &ast.Bool{Range: at, Value: n.Value}
	case *ast.Int:
		return &ast.Int{Range: at, Value: n.Value}
	case *ast.Float:
		return &ast.Float{Range: at, Value: n.Value}
	case *ast.String:
		return &ast.String{Range: at, Value: n.Value}
	case *ast.Row:
		return &ast.Row{Range: at}
	case *ast.Template:
		return &ast.Template{Range: at, Parts: m.templateParts(n.Parts)}
	case *ast.Array:
		return &ast.Array{Range: at, Items: moveAll(m, n.Items)}
	case *ast.Record:
		return &ast.Record{Range: at, Entries: moveAll(m, n.Entries)}
	case *ast.Spread:
		return &ast.Spread{Range: at, X: move(m, n.X)}
	case *ast.Func:
		return &ast.Func{Range: at, Params: moveAll(m, n.Params), Result: move(m, n.Result), Body: move(m, n.Body)}
	case *ast.Unary:
		return &ast.Unary{Range: at, Op: n.Op, X: move(m, n.X)}
	case *ast.Binary:
		return &ast.Binary{Range: at, Op: n.Op, X: move(m, n.X), OpRange: m.span(n.OpRange), Y: move(m, n.Y)}
	case *ast.Call:
		return &ast.Call{Range: at, Fn: move(m, n.Fn), Args: moveAll(m, n.Args)}
	case *ast.Field:
		return &ast.Field{Range: at, Optional: n.Optional, X: move(m, n.X), Name: move(m, n.Name)}
	case *ast.Index:
		return &ast.Index{Range: at, X: move(m, n.X), Key: move(m, n.Key)}
	case *ast.Slice:
		return &ast.Slice{Range: at, X: move(m, n.X), From: move(m, n.From), To: move(m, n.To)}
	case *ast.Pipe:
		return &ast.Pipe{Range: at, X: move(m, n.X), Stage: move(m, n.Stage)}
	case *ast.Assign:
		return &ast.Assign{Range: at, Op: n.Op, Target: move(m, n.Target), Value: move(m, n.Value)}
	case *ast.Block:
		return &ast.Block{Range: at, Stmts: moveAll(m, n.Stmts)}
	case *ast.If:
		return &ast.If{Range: at, Cond: move(m, n.Cond), Then: move(m, n.Then), Else: move(m, n.Else)}
	case *ast.Match:
		return &ast.Match{Range: at, Subject: move(m, n.Subject), Arms: moveAll(m, n.Arms)}
	case *ast.Try:
		return &ast.Try{Range: at, Body: move(m, n.Body), Error: move(m, n.Error), Catch: move(m, n.Catch), Finally: move(m, n.Finally)}
	case *ast.Return:
		return &ast.Return{Range: at, X: move(m, n.X)}
	case *ast.Throw:
		return &ast.Throw{Range: at, X: move(m, n.X)}
	case *ast.Branch:
		return &ast.Branch{Range: at, Continue: n.Continue, Label: move(m, n.Label)}
	case *ast.Command:
		return &ast.Command{Range: at, Programs: moveAll(m, n.Programs)}
	}
	return m.nonExpression(node, at)
}

func (m mover) nonExpression(node ast.Node, at ast.Range) ast.Node {
	switch n := node.(type) {
	case *ast.Dialect:
		return &ast.Dialect{Range: at, Name: n.Name}
	case *ast.Entry:
		return &ast.Entry{Range: at, Computed: n.Computed, Key: move(m, n.Key), Value: move(m, n.Value)}
	case *ast.Param:
		return &ast.Param{Range: at, Rest: n.Rest, Name: move(m, n.Name), Type: move(m, n.Type), Default: move(m, n.Default)}
	case *ast.Type:
		return &ast.Type{Range: at, Names: moveAll(m, n.Names)}
	case *ast.Arm:
		return &ast.Arm{Range: at, Pattern: move(m, n.Pattern), Guard: move(m, n.Guard), Body: move(m, n.Body)}
	case *ast.Program:
		return &ast.Program{Range: at, Env: moveAll(m, n.Env), Words: moveAll(m, n.Words), Redirects: moveAll(m, n.Redirects)}
	case *ast.EnvVar:
		return &ast.EnvVar{Range: at, Name: n.Name, Value: move(m, n.Value)}
	case *ast.Word:
		return &ast.Word{Range: at, Parts: m.wordParts(n.Parts)}
	case *ast.Redirect:
		return &ast.Redirect{Range: at, FD: n.FD, Op: n.Op, ToFD: n.ToFD, Target: move(m, n.Target)}
	case *ast.ArrayPattern:
		return &ast.ArrayPattern{Range: at, Items: moveAll(m, n.Items)}
	case *ast.RecordPattern:
		return &ast.RecordPattern{Range: at, Fields: moveAll(m, n.Fields), Rest: move(m, n.Rest)}
	case *ast.RestPattern:
		return &ast.RestPattern{Range: at, Name: move(m, n.Name)}
	case *ast.OrPattern:
		return &ast.OrPattern{Range: at, Choices: moveAll(m, n.Choices)}
	case *ast.FieldPattern:
		return &ast.FieldPattern{Range: at, Key: move(m, n.Key), Value: move(m, n.Value)}
	case *ast.ExprStmt:
		return &ast.ExprStmt{Range: at, X: move(m, n.X)}
	case *ast.Let:
		return &ast.Let{Range: at, Pub: n.Pub, Mut: n.Mut, Pattern: move(m, n.Pattern), Type: move(m, n.Type), Value: move(m, n.Value)}
	case *ast.FuncDecl:
		return &ast.FuncDecl{Range: at, Pub: n.Pub, Name: move(m, n.Name), Func: move(m, n.Func)}
	case *ast.For:
		return &ast.For{Range: at, Label: move(m, n.Label), Pattern: move(m, n.Pattern), Items: move(m, n.Items), Body: move(m, n.Body)}
	case *ast.While:
		return &ast.While{Range: at, Label: move(m, n.Label), Cond: move(m, n.Cond), Body: move(m, n.Body)}
	case *ast.Import:
		return &ast.Import{Range: at, Path: n.Path, PathRange: m.span(n.PathRange), Alias: move(m, n.Alias), Names: moveAll(m, n.Names)}
	case *ast.ImportName:
		return &ast.ImportName{Range: at, Name: move(m, n.Name), Alias: move(m, n.Alias)}
	}
	panic(fmt.Sprintf("reparse: cannot move a %T", node))
}

func (m mover) templateParts(parts []ast.TemplatePart) []ast.TemplatePart {
	moved := slices.Clone(parts)
	for i, part := range parts {
		moved[i].Range, moved[i].X = m.span(part.Range), move(m, part.X)
	}
	return moved
}

func (m mover) wordParts(parts []ast.WordPart) []ast.WordPart {
	moved := slices.Clone(parts)
	for i, part := range parts {
		moved[i].Range, moved[i].X = m.span(part.Range), move(m, part.X)
	}
	return moved
}
