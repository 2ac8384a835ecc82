package conformance

import (
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/stdlib"
)

func TestCases(t *testing.T) {
	eachCase(t, "cases", "l*/*.txt", (*testCase).run)
}

func eachCase(t *testing.T, root, pattern string, run func(*testCase, *testing.T)) {
	folder := os.DirFS(root)
	names, err := fs.Glob(folder, pattern)
	if err != nil || len(names) == 0 {
		t.Fatal("no case files:", err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			text, err := fs.ReadFile(folder, name)
			if err != nil {
				t.Fatal(err)
			}
			cases, err := parseCases(root+"/"+name, string(text))
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range cases {
				t.Run(c.title, func(t *testing.T) { run(c, t) })
			}
		})
	}
}

// moduleOf gives a dialect's module, less the cmdlets, which have cases and a page of their own.
func moduleOf(name string) []builtin.Family {
	dialect := stdlib.Library().Dialect(name)
	module := dialect.Library.Families[0]
	module.Builtins = slices.DeleteFunc(slices.Clone(module.Builtins), func(d *builtin.Decl) bool {
		return dialect.Catalog != nil && dialect.Catalog.Member(strings.TrimPrefix(d.FunctionName(), name+".")) != nil
	})
	return []builtin.Family{module}
}

func TestExamples(t *testing.T) {
	for _, family := range slices.Concat(stdlib.Library().Families, moduleOf("bash"), moduleOf("zsh"), moduleOf("pwsh"), moduleOf("awk")) {
		heading, ending := "", ""
		if module := family.Title; module == "bash" || module == "zsh" || module == "pwsh" {
			heading, ending = "dialect \""+module+"\"\n", "\n"+module+".ok()"
		} else if module == "awk" {
			heading = "dialect \"awk\"\n"
		}
		t.Run(family.Title, func(t *testing.T) {
			for _, decl := range family.Builtins {
				t.Run(decl.FunctionName(), func(t *testing.T) {
					decl.Parsed()
					decl.AsStage().Parsed()
					if !strings.HasSuffix(decl.Summary, ".") || decl.Example == "" {
						t.Error("a builtin needs a sentence for its summary, and an example")
					}
					example := &testCase{script: heading + decl.Example + ending, where: decl.Signature, snippet: true}
					if _, err := exec.LookPath("git"); err != nil && strings.Contains(decl.Example, "`git ") {
						t.Skip("needs git")
					}
					if heading == "" {
						proveShape(t, decl, example)
					} else {
						example.run(t)
					}
					if decl.Stage != nil && decl.Stage.Example != "" {
						(&testCase{script: decl.Stage.Example, where: decl.Stage.Signature, snippet: true}).run(t)
					}
				})
			}
		})
	}
}
