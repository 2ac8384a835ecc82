package ishfmt_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
)

func parse(text string) (*ast.File, error) {
	return grammar.Parse(&ast.Source{Name: "test", Text: text})
}

func mustParse(t testing.TB, text string) *ast.File {
	t.Helper()
	file, err := parse(text)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return file
}

// describe writes all that a tree means, a fact to a line.
func describe(out *strings.Builder, v reflect.Value) {
	switch x := v.Interface().(type) {
	case ast.Range, *ast.Source, []ast.Comment:
		return
	case ast.WordPart:
		if x.X == nil {
			for _, c := range []byte(x.Text) { // only a wildcard cares whether it is quoted
				fmt.Fprintln(out, c, !x.Quoted && strings.IndexByte("*?[]{}~", c) >= 0)
			}
			return
		}
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if fmt.Fprintln(out, v.IsNil()); !v.IsNil() {
			describe(out, v.Elem())
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			fmt.Fprintln(out, v.Type(), field.Name)
			describe(out, value)
		}
	case reflect.Slice:
		for i := range v.Len() {
			describe(out, v.Index(i))
		}
	default:
		fmt.Fprintf(out, "%#v\n", v)
	}
}

func treeDiff(want, got *ast.File) string {
	var a, b strings.Builder
	describe(&a, reflect.ValueOf(want))
	describe(&b, reflect.ValueOf(got))
	return cmp.Diff(a.String(), b.String())
}

func commentsOf(file *ast.File) (texts []string) {
	for _, c := range file.Comments {
		texts = append(texts, strings.TrimRight(c.Text, " \t"))
	}
	return texts
}

// checkFormat holds the formatter to its three promises, and gives its output.
func checkFormat(t *testing.T, file *ast.File) string {
	t.Helper()
	text, source := ishfmt.Format(file), ""
	if file.Source != nil {
		source = file.Source.Text
	}
	again, err := parse(text)
	if err != nil {
		t.Fatalf("%v in:\n%s\nfrom:\n%s", err, text, source)
	}
	if diff := treeDiff(file, again); diff != "" {
		t.Fatalf("the tree changed:\n%s\nfrom:\n%s\n%s", text, source, diff)
	}
	if diff := cmp.Diff(commentsOf(file), commentsOf(again)); diff != "" {
		t.Fatalf("the comments changed:\n%s\nfrom:\n%s\n%s", text, source, diff)
	}
	if second := ishfmt.Format(again); second != text {
		t.Fatalf("a second run changed:\n%s\nto:\n%s\nfrom:\n%s", text, second, source)
	}
	return text
}

// disturb puts comments, blanks and line ends wherever the text goes on parsing with them.
func disturb(r *rand.Rand, text string) *ast.File {
	file, _ := parse(text)
	for i := 0; i < 8 && text != ""; i++ {
		at := r.IntN(len(text))
		at += max(0, strings.IndexAny(text[at:], " \n,()[]{}")) + r.IntN(2)
		note := fmt.Sprintf("# c%d\n", i)
		extra := []string{" " + note, "\n" + note, "\n\n" + note + "\n", "\n// slashes \n", "\n", "\n\n\n", "  ", "\n# fmt: off\n", "\n# fmt: on\n"}
		changed := text[:at] + extra[r.IntN(len(extra))] + text[at:]
		if parsed, err := parse(changed); err == nil {
			file, text = parsed, changed
		}
	}
	return file
}

func TestGeneratedTrees(t *testing.T) {
	for seed := range uint64(1500) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), fuel: 2 + int(seed%25)}
		text := checkFormat(t, &ast.File{Body: &ast.Block{Stmts: some(g, 1, 2, g.statement)}})
		checkFormat(t, disturb(g.Rand, text))
	}
}

func TestNoParenthesisIsSpare(t *testing.T) {
	for seed := range uint64(1000) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 2)), fuel: 6}
		text := ishfmt.Format(&ast.File{Body: &ast.Block{Stmts: []ast.Stmt{&ast.ExprStmt{X: g.expr()}}}})
		file := mustParse(t, text)
		ast.Inspect(file, func(node ast.Node) bool {
			at := node.Span()
			switch node.(type) {
			case *ast.Pipe, *ast.Int: // they keep some for the reader's sake
				return true
			}
			if at.Start == 0 || text[at.Start-1] != '(' || text[at.End] != ')' {
				return true
			}
			if bare, err := parse(text[:at.Start-1] + text[at.Start:at.End] + text[at.End+1:]); err == nil && treeDiff(file, bare) == "" {
				t.Fatalf("%s needs no parentheses in:\n%s", text[at.Start:at.End], text)
			}
			return true
		})
	}
}

// TestScriptsInTheRepository takes the .ish files and the conformance cases that parse.
func TestScriptsInTheRepository(t *testing.T) {
	var scripts []string
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		isCases := strings.Contains(path, "conformance") && filepath.Ext(path) == ".txt"
		if err != nil || !entry.Type().IsRegular() || !isCases && filepath.Ext(path) != ".ish" {
			return err
		}
		text, err := os.ReadFile(path)
		for script := range strings.SplitSeq(string(text), "\n=== ") {
			if isCases {
				_, script, _ = strings.Cut(script, "\n")
				script, _, _ = strings.Cut(script, "\n--- ")
			}
			scripts = append(scripts, script)
		}
		return err
	})
	if err != nil || len(scripts) < 100 {
		t.Fatalf("found %d scripts: %v", len(scripts), err)
	}
	for _, script := range scripts {
		if file, err := parse(script); err == nil {
			text := checkFormat(t, file)
			asWindowsSavesIt := "\uFEFF" + strings.ReplaceAll(script, "\n", "\r\n")
			if got := ishfmt.Format(mustParse(t, asWindowsSavesIt)); got != text && !strings.Contains(script, "\r") {
				t.Fatalf("with CRLF:\n%s", cmp.Diff(text, got))
			}
		}
	}
}
