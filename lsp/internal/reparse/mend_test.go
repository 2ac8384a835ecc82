package reparse

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ish-lang/ish/grammar/ast"
)

// TestMend checks the nodes around the cursor, ‸, from the outside in.
func TestMend(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"file.‸", "Field Ident()"},
		{"file?.‸ # why", "Field Ident()"},
		{"ls() | where(.‸", "Pipe Call Field Ident()"},
		{"ls() | where(.‸)", "Pipe Call Field Ident()"},
		{"ls() | where(.‸ > 1) | len", "Pipe Pipe Call Binary Field Ident()"},
		{"ls()\n  | where(.‸\n  | len", "Call Field Ident()"},
		{"ls() | where(.si‸", "Pipe Call Field Ident(si)"},
		{"ls() | ‸", "Pipe Ident()"},
		{"f(a, ‸", "Call"},
		{"f(a, g([1, ‸", "Call Call Array"},
		{"f(a, ‸, c)", "Call Ident()"},
		{"f(a‸ b)", "Call Ident(a)"},
		{"let x = ‸", "Let Ident()"},
		{"let x = 1 + ‸", "Let Binary Ident()"},
		{"let x: ‸", "Let Type Ident()"},
		{"let x‸", "Let Ident(x)"},
		{"let r = {a: ‸", "Let Record Entry Ident()"},
		{`print("a ${x.‸`, "Call Template Field Ident()"},
		{`print("a ${x.‸}")`, "Call Template Field Ident()"},
		{`print("abc‸`, "Call String"},
		{`print('abc‸`, "Call String"},
		{"`git ${x.‸", "Command Program Word Field Ident()"},
		{"`git st‸", "Command Program Word"},
		{"if x.‸", "If Field Ident()"},
		{"if x.‸ {\n  1\n}", "If Field Ident()"},
		{"if x‸ y {\n  1\n}", "If Ident(x)"},
		{"for x in ‸", "For Ident()"},
		{"for x in xs {\n  x.‸", "For Block ExprStmt Field Ident()"},
		{"fn g(a, b‸", "FuncDecl Func Param Ident(b)"},
		{"fn g(a) {\n  a.‸\n  let b = \"x\"\n}", "FuncDecl Func Block ExprStmt Field Ident()"},
		{"match x {\n  1 => y.‸\n}", "Match Arm Field Ident()"},
		{"try {\n  x‸\n}", "Try Block ExprStmt Ident(x)"},
		{"import {a‸}", "Import ImportName Ident(a)"},
		{"f(x‸))", "Call Ident(x)"},
		{"if a {\n  @@\n  b‸\n}", "If Block ExprStmt Ident(b)"},
		{"if a {\n  let s = \"one\ntwo\"\n  s.‸\n}", "If Block ExprStmt Field Ident()"},
	} {
		nested := "fn outer() {\n  " + strings.ReplaceAll(c.text, "\n", "\n  ") + "\n  let last = \"z\"\n}"
		for _, text := range []string{
			c.text,
			"let a = 'a'\n" + c.text + "\nlet last = \"z\"\n",
			"let a = 'a'\r\n" + strings.ReplaceAll(c.text, "\n", "\r\n") + "\r\nlet last = \"z\"\r\n",
			nested,
		} {
			before, after, _ := strings.Cut(text, "‸")
			file, errs := new(Document).Parse(&ast.Source{Text: before + after})
			if got := nodesAt(file, len(before)); len(errs) != 1 || !strings.HasSuffix(got, c.want) {
				t.Errorf("%q: got %s with the errors %v, want %s and one error", text, got, errs, c.want)
			}
			if at := strings.Index(before+after, "last"); at >= 0 && !strings.HasSuffix(nodesAt(file, at), "Let Ident(last)") {
				t.Errorf("%q: the next statement is lost", text)
			}
		}
	}
}

func nodesAt(file *ast.File, offset int) string {
	var path []string
	reached := false // the end of a name, where the nodes that were supplied after it start
	ast.Inspect(file.Body, func(node ast.Node) bool {
		if _, row := node.(*ast.Row); row || reached || offset < node.Span().Start || node.Span().End < offset {
			return false
		}
		name := strings.TrimPrefix(fmt.Sprintf("%T", node), "*ast.")
		if ident, ok := node.(*ast.Ident); ok {
			name += "(" + ident.Name + ")"
			reached = true
		}
		path = append(path, name)
		return true
	})
	return strings.Join(path, " ")
}
