package ishfmt_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar/ast"
)

func TestStyle(t *testing.T) {
	text, err := os.ReadFile("testdata/style.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(text), "\n=== ")[1:] {
		title, source, _ := strings.Cut(section, "\n")
		source, want, changes := strings.Cut(source, "---\n")
		if !changes {
			want = source
		}
		t.Run(title, func(t *testing.T) {
			if diff := cmp.Diff(want, checkFormat(t, mustParse(t, source))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTreeWithoutPositions(t *testing.T) {
	say := func(text string) ast.Stmt {
		return &ast.ExprStmt{X: &ast.Call{Fn: &ast.Ident{Name: "print"}, Args: []ast.Expr{&ast.String{Value: text}}}}
	}
	blank := &ast.Remark{}
	file := &ast.File{Dialect: &ast.Dialect{Name: "bash"}, Body: &ast.Block{Stmts: []ast.Stmt{
		&ast.Remark{Text: "#!/usr/bin/env ish"}, blank, blank,
		say(`a\d`), &ast.Remark{Text: "# why", Trailing: true}, &ast.Remark{Text: "#[cfg]\nmore", Trailing: true},
		&ast.While{Cond: &ast.Bool{Value: true}, Body: &ast.Block{Stmts: []ast.Stmt{blank, say("it's\t\xff${"), blank}}},
		say("Usage: deploy [options] TARGET\n  -n  change nothing\n"), blank,
	}}}
	want := `#!/usr/bin/env ish
dialect "bash"

print('a\d') # why
# [cfg]
# more
while true {
  print("it's\t\xff\${")
}
print("Usage: deploy [options] TARGET
  -n  change nothing
")
`
	if diff := cmp.Diff(want, ishfmt.Format(file)); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkFormat shows whether time follows size, in shapes that tempt a layout to search.
func BenchmarkFormat(b *testing.B) {
	for _, n := range []int{100, 1000} {
		for name, text := range map[string]string{
			"lines":  strings.Repeat("let x = f(a, [1, 2]) | g(.b > 1) # c\n", n),
			"chain":  "a" + strings.Repeat(" + f(b)", n),
			"nested": strings.Repeat("f(a, fn() { ", n) + strings.Repeat("})", n),
		} {
			file := mustParse(b, text)
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				for b.Loop() {
					ishfmt.Format(file)
				}
			})
		}
	}
}
