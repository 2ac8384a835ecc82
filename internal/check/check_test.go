package check

import (
	"fmt"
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

// A testCase is in the format of the conformance cases.
type testCase struct {
	title, script string
	files         memory
	fixed         string // the script after the first fix of each finding
	fails         bool
}

type memory map[string]string

func (memory) RealPath(path string) (string, error) { return filepath.Clean(path), nil }

func (m memory) ReadFile(path string) ([]byte, error) {
	if text, ok := m[filepath.ToSlash(filepath.Clean(path))]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func readCases(t *testing.T, pattern string) (cases []testCase) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range strings.Split("\n"+string(text), "\n=== ")[1:] {
			sections := strings.Split(text, "\n--- ")
			c := testCase{files: memory{}}
			c.title, c.script, _ = strings.Cut(sections[0], "\n")
			for _, section := range sections[1:] {
				header, body, _ := strings.Cut(section, "\n")
				switch kind, name, _ := strings.Cut(header, " "); kind {
				case "file":
					c.files[name] = body
				case "fixed":
					c.fixed = body
				case "error":
					c.fails = true
				}
			}
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatal("no cases in", pattern)
	}
	return cases
}

func (c testCase) resolve(t testing.TB) (*ast.File, *resolve.Program) {
	t.Helper()
	file, err := grammar.Parse(&ast.Source{Name: "main.ish", Text: c.script})
	if err != nil {
		t.Fatalf("%s: %v", c.title, err)
	}
	return file, resolve.File(file, resolve.Options{Library: stdlib.Library(), Import: load.New(c.files).Import})
}

func (c testCase) check(t testing.TB) (*ast.File, *Result) {
	t.Helper()
	file, program := c.resolve(t)
	return file, Program(program)
}

// TestCases runs testdata/*.txt. A line must have just the findings that its comment lists, each as
// `#! SEVERITY CODE text`, where the text is part of the message, suggestions or hint.
// After an expression at the top level, `#: Type` states its type.
func TestCases(t *testing.T) {
	for _, c := range readCases(t, "testdata/*.txt") {
		t.Run(c.title, func(t *testing.T) {
			file, result := c.check(t)
			findings := slices.Clone(result.Findings)
			for _, comment := range file.Comments {
				line, _ := file.Source.Position(comment.Start)
				if want, ok := strings.CutPrefix(comment.Text, "#: "); ok {
					if got := result.TypeOf(exprBefore(file, comment.Start)).String(); got != want {
						t.Errorf("line %d: the type is %s, not %s", line, got, want)
					}
				}
				for _, want := range strings.Split(comment.Text, "#! ")[1:] {
					if i := slices.IndexFunc(findings, func(f *Finding) bool { return f.matches(line, want) }); i >= 0 {
						findings = slices.Delete(findings, i, i+1)
					} else {
						t.Errorf("line %d: missing %s", line, want)
					}
				}
			}
			showsTypes := strings.Contains(c.script, "#: ")
			for _, f := range findings {
				if !showsTypes || f.Code != Discarded {
					t.Errorf("unexpected %s: %v %v %s", f.Severity, f.Error, f.DidYouMean, f.Hint)
				}
			}
			if got := applyFixes(file, result.Findings); c.fixed != "" && got != strings.TrimSpace(c.fixed) {
				t.Errorf("the fixes give\n%s", got)
			}
		})
	}
}

func exprBefore(file *ast.File, offset int) (expr ast.Expr) {
	for _, stmt := range file.Body.Stmts {
		if x, ok := stmt.(*ast.ExprStmt); ok && x.End <= offset {
			expr = x.X
		}
	}
	return expr
}

func (f *Finding) matches(line int, want string) bool {
	at, _ := f.Source.Position(f.Range.Start)
	text, ok := strings.CutPrefix(strings.TrimSpace(want), fmt.Sprint(f.Severity, " ", f.Code))
	return at == line && ok && strings.Contains(fmt.Sprint(f.Message, " ", f.DidYouMean, " ", f.Hint), strings.TrimSpace(text))
}

// applyFixes also drops the comments.
func applyFixes(file *ast.File, findings []*Finding) string {
	var edits []Edit
	for _, f := range findings {
		if len(f.Fixes) > 0 {
			edits = append(edits, f.Fixes[0].Edits...)
		}
	}
	for _, comment := range file.Comments {
		edits = append(edits, Edit{Range: ast.Range{Start: comment.Start - len("  "), End: comment.End}})
	}
	slices.SortFunc(edits, func(a, b Edit) int { return b.Range.Start - a.Range.Start })
	text := file.Source.Text
	for _, edit := range edits {
		text = text[:edit.Range.Start] + edit.Text + text[edit.Range.End:]
	}
	return strings.TrimSpace(text)
}

func TestRowHasTheFieldsOfItsStage(t *testing.T) {
	file, result := testCase{script: `[{a: 1, b: "x"}] | take(1) | where(.unknown)`}.check(t)
	var got []string
	ast.Inspect(file, func(node ast.Node) bool {
		if row, ok := node.(*ast.Row); ok {
			for _, field := range result.TypeOf(row).Fields() {
				got = append(got, field.Name+": "+field.Type.String())
			}
		}
		return true
	})
	if want := []string{"a: Int", "b: String"}; !slices.Equal(got, want) {
		t.Errorf("the row has %q, not %q", got, want)
	}
}

func TestTypesThatDoubleStaySmall(t *testing.T) {
	for _, step := range []string{"{a: x, b: x}", "[{a: x}, {b: x}]", "fn() => {a: x, b: x}"} {
		file, result := testCase{script: "let x = 1\n" + strings.Repeat("let x = "+step+"\n", 500) + "x"}.check(t)
		if text := result.TypeOf(exprBefore(file, file.End)).String(); len(text) > 20*maxTypeSize {
			t.Errorf("%s: the type takes %d bytes", step, len(text))
		}
	}
}

// Whatever the resolver refuses, the checker must get through and report.
func TestProgramsWithErrors(t *testing.T) {
	for _, c := range readCases(t, repository+"/conformance/cases/*/*.txt") {
		lines := strings.Split(c.script, "\n")
		for dropped := -1; dropped < len(lines); dropped++ {
			c.script = strings.Join(slices.Concat(lines[:max(dropped, 0)], lines[dropped+1:]), "\n")
			if _, err := grammar.Parse(&ast.Source{Text: c.script}); err != nil {
				continue
			}
			if _, program := c.resolve(t); len(Program(program).Findings) == 0 && len(program.Errors) > 0 {
				t.Errorf("%s: lost %v", c.title, program.Errors[0])
			}
		}
	}
}

func BenchmarkProgram(b *testing.B) {
	const tenLines = `fn report%[1]d(folder, limit = 10) {
  let mut total = 0
  let rows = ls(folder) | where(.size > limit) | sort_by("size", "desc")
  for row in rows {
    if row.ext == ".go" { total += row.size }
    print("${row.name}: ${total}")
  }
  {total, count: len(rows)}
}
print(report%[1]d(".").total + 1)
`
	for _, lines := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			var script strings.Builder
			for i := range lines / 10 {
				fmt.Fprintf(&script, tenLines, i)
			}
			_, program := testCase{script: script.String()}.resolve(b)
			for b.Loop() {
				if findings := Program(program).Findings; len(findings) > 0 {
					b.Fatal(findings[0].Error)
				}
			}
		})
	}
}
