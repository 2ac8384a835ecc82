package conformance

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/ish-lang/ish/stdlib"
)

func TestCases(t *testing.T) {
	folder := os.DirFS("cases")
	names, err := fs.Glob(folder, "*/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatal("no case files:", err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			text, err := fs.ReadFile(folder, name)
			if err != nil {
				t.Fatal(err)
			}
			cases, err := parseCases("cases/"+name, string(text))
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range cases {
				t.Run(c.title, c.run)
			}
		})
	}
}

func TestExamples(t *testing.T) {
	for _, family := range stdlib.Library().Families {
		t.Run(family.Title, func(t *testing.T) {
			for _, decl := range family.Builtins {
				t.Run(decl.FunctionName(), func(t *testing.T) {
					decl.Parsed()
					decl.AsStage().Parsed()
					if !strings.HasSuffix(decl.Summary, ".") || decl.Example == "" {
						t.Error("a builtin needs a sentence for its summary, and an example")
					}
					(&testCase{script: decl.Example, where: decl.Signature, snippet: true}).run(t)
					if decl.Stage != nil && decl.Stage.Example != "" {
						(&testCase{script: decl.Stage.Example, where: decl.Stage.Signature, snippet: true}).run(t)
					}
				})
			}
		})
	}
}
