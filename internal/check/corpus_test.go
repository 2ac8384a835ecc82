package check

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/load"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
)

const repository = "../.."

type disk struct{}

func (disk) RealPath(path string) (string, error) { return filepath.Abs(path) }
func (disk) ReadFile(path string) ([]byte, error) { return os.ReadFile(path) }

func TestNoFindingsInTheRepositoryScripts(t *testing.T) {
	count := 0
	err := filepath.WalkDir(repository, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "node_modules" || entry.Name() == "testdata" {
			return cmp.Or(err, fs.SkipDir)
		}
		if filepath.Ext(path) != ".ish" || entry.IsDir() {
			return nil
		}
		loader := load.New(disk{})
		file, err := loader.File(path)
		if err != nil {
			return err
		}
		count++
		for _, f := range Program(resolve.File(file, resolve.Options{Library: stdlib.Library(), Import: loader.Import})).Findings {
			t.Error(f.Error)
		}
		return nil
	})
	if err != nil || count == 0 {
		t.Fatalf("checked %d scripts: %v", count, err)
	}
}

func TestNoErrorsInTheBuiltinExamples(t *testing.T) {
	for _, family := range stdlib.Library().Families {
		for _, decl := range family.Builtins {
			agreesWithRun(t, testCase{title: decl.FunctionName(), script: decl.Example})
			agreesWithRun(t, testCase{title: decl.FunctionName(), script: decl.AsStage().Example})
		}
	}
}

func TestNoErrorsInTheConformanceCases(t *testing.T) {
	for _, c := range readCases(t, repository+"/conformance/cases/l*/*.txt") {
		if !c.fails {
			agreesWithRun(t, c)
		}
	}
}

// agreesWithRun holds the checker to what a script is known to do: only a statement
// marked #!> has an error, and a value marked #=> fits the type that was inferred.
func agreesWithRun(t *testing.T, c testCase) {
	t.Helper()
	file, result := c.check(t)
	var failing []ast.Range
	for _, comment := range file.Comments {
		i := slices.IndexFunc(file.Body.Stmts, func(s ast.Stmt) bool { return s.Span().End > comment.Start })
		if i < 0 {
			i = len(file.Body.Stmts)
		}
		if i == 0 {
			continue
		}
		stmt := file.Body.Stmts[i-1]
		if strings.HasPrefix(comment.Text, "#!>") {
			failing = append(failing, stmt.Span())
		}
		literal, isValue := strings.CutPrefix(comment.Text, "#=>")
		if x, ok := stmt.(*ast.ExprStmt); ok && isValue {
			if inferred := result.TypeOf(x.X); !fits(parseExpr(literal), inferred) {
				t.Errorf("%s: %s is inferred as %s, but is%s", c.title, excerpt(file.Source, x.Range), inferred, literal)
			}
		}
	}
	for _, f := range result.Findings {
		meant := slices.ContainsFunc(failing, func(r ast.Range) bool { return r.Start <= f.Range.Start && f.Range.End <= r.End })
		meant = meant || len(failing) > 0 && inFunction(file, f)
		if f.Severity == Error && !meant {
			t.Errorf("%s: false alarm at %s: %v", c.title, excerpt(f.Source, f.Range), f.Error)
		}
	}
}

// inFunction reports whether a finding is in code that a statement elsewhere may call.
func inFunction(file *ast.File, f *Finding) (found bool) {
	ast.Inspect(file, func(node ast.Node) bool {
		fn, ok := node.(*ast.Func)
		found = found || ok && fn.Start <= f.Range.Start && f.Range.End <= fn.End
		return !found
	})
	return found || f.Source != file.Source
}

// parseExpr is nil for what has no literal, such as a function.
func parseExpr(text string) ast.Expr {
	file, err := grammar.Parse(&ast.Source{Text: "let x = " + text})
	if err != nil {
		return nil
	}
	return file.Body.Stmts[0].(*ast.Let).Value
}

func fits(literal ast.Expr, t *Type) bool {
	switch e := literal.(type) {
	case *ast.Unary:
		return fits(e.X, t)
	case *ast.Array:
		return t.may(arrays) && !slices.ContainsFunc(e.Items, func(item ast.Expr) bool { return !fits(item, t.items()) })
	case *ast.Record:
		return t.may(records) && !slices.ContainsFunc(e.Entries, func(entry *ast.Entry) bool {
			return !fits(entry.Value, t.field(entry.Key.(*ast.String).Value))
		})
	}
	return literalType(literal) == nil || t.may(literalType(literal).kinds)
}
