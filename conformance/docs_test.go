package conformance

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/stdlib"
)

//go:generate go test -run TestReference -update

var update = flag.Bool("update", false, "rewrite the generated pages")

// references gives the generated pages by their names in docs.
func references() map[string]string {
	return map[string]string{
		"builtins.md":    reference(referenceHeader, stdlib.Library().Families),
		"bash-module.md": reference(bashModuleHeader, moduleOf("bash")),
		"zsh-module.md":  reference(strings.NewReplacer("bash", "zsh", "Bash", "Zsh").Replace(bashModuleHeader), moduleOf("zsh")),
		"awk-module.md":  reference(strings.NewReplacer("bash", "awk", "Bash", "awk").Replace(bashModuleHeader), moduleOf("awk")),
		"pwsh-module.md": reference(strings.NewReplacer("bash", "pwsh", "Bash", "PowerShell").Replace(bashModuleHeader)+cmdletsNote, moduleOf("pwsh")),
	}
}

// A snippet may be followed by a block that says what it prints.
var snippet = regexp.MustCompile("(?ms)^```ish\n(.*?)^```\n(?:\n```output\n(.*?)^```\n)?")

func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	count, generated := 0, references()
	for _, page := range append(pages, "../README.md", "../internal/ontology/guide.md") {
		if generated[filepath.Base(page)] != "" {
			continue // TestExamples runs those
		}
		content, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		text := string(content)
		for _, at := range snippet.FindAllStringSubmatchIndex(text, -1) {
			where := fmt.Sprintf("%s:%d", filepath.Base(page), 1+strings.Count(text[:at[0]], "\n"))
			c := &testCase{script: text[at[2]:at[3]], where: where, snippet: true, sections: map[string]string{}}
			if at[4] >= 0 {
				c.sections["stdout"] = text[at[4]:at[5]]
			}
			t.Run(where, c.run)
			count++
		}
	}
	if count == 0 {
		t.Error("found no snippets")
	}
}

func TestReference(t *testing.T) {
	files := map[string]string{"llms.txt": llmsIndex(t), "llms-full.txt": llmsFull(t)}
	for name, text := range references() {
		files["docs/"+name] = text
	}
	for name, want := range files {
		path := filepath.Join("..", name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile(path)
		if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
			t.Errorf("%s is out of date; run `make generate`: %v\n%s", name, err, diff)
		}
	}
}

const bashModuleHeader = `<!-- Generated from the module's declarations by "make generate". Do not edit. -->

# The bash module

A file that starts with ~dialect "bash"~ has this module, and the examples need that line. [Bash in ish](bash.md) says
when a translation calls it. ~ish help bash.var~ gives the same text as an entry here, and
[the other builtins](builtins.md) explain the signatures.

`

const cmdletsNote = `Each of [the cmdlets](pwsh-support.md) is a member too, such as ~pwsh.get_child_item("src", {File: true})~. It takes the
arguments that ~pwsh.run~ takes after a command's name, and gives a Stream.

`

const referenceHeader = `<!-- Generated from the builtins' declarations by "make generate". Do not edit. -->

# Builtins

In a script or the REPL, ~help("name")~ gives the same text. ~v | f(a)~ is ~f(v, a)~ unless an entry names another
piped parameter. The examples run in [a small sample project](../conformance/testdata/project).

| In a signature | Means |
|---|---|
| ~name?: T~, ~name: T = 1~ | The argument may be left out, or be null. |
| ~...name: T~ | Any number of arguments. |
| ~T~, ~U~, ~K~ | Any type, and the same one throughout the signature. |
| ~Stream<T>~ | An Array that is read or made one item at a time, in constant memory. |
| ~Text~ | A String that is read or made piece by piece. A command piped into it gives its exact bytes. |
| ~{a: Int, b?: String}~ | A Record with those fields and no others, unless it ends in ~...~. |
| ~fn(T) -> U~ | A function, or an expression with a leading dot: ~.size > 0~. |

`

func reference(header string, families []builtin.Family) string {
	var out strings.Builder
	out.WriteString(strings.ReplaceAll(header, "~", "`"))
	out.WriteString("| Family | Builtins |\n|---|---|\n")
	for _, family := range families {
		var links []string
		for _, d := range family.Builtins {
			links = append(links, fmt.Sprintf("[%s](#%s)", d.FunctionName(), anchor(d.FunctionName())))
		}
		fmt.Fprintf(&out, "| [%s](#%s) | %s |\n", family.Title, anchor(family.Title), strings.Join(links, " "))
	}
	for _, family := range families {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n", family.Title, family.Summary)
		for _, d := range family.Builtins {
			fmt.Fprintf(&out, "\n### %s\n\n%s\n", d.FunctionName(), entry(d))
		}
	}
	return out.String()
}

func entry(d *builtin.Decl) string {
	paragraphs := []string{"`" + d.Signature + "`", strings.TrimSpace(d.Summary + " " + d.Detail)}
	facts := "Effects: " + d.Effects.String() + "."
	if d.Stage != nil {
		paragraphs = append(paragraphs, strings.TrimSpace("After `|`: `"+d.Stage.Signature+"`. "+d.Stage.Summary))
	} else if d.Piped != "" {
		facts += " Piped parameter: `" + d.Piped + "`."
	}
	if len(d.Aliases) > 0 {
		facts += " Also named `" + strings.Join(d.Aliases, "`, `") + "`."
	}
	return strings.Join(append(paragraphs, facts, "```ish\n"+strings.TrimSpace(d.Example)+"\n```"), "\n\n")
}

func anchor(heading string) string {
	return strings.NewReplacer(" ", "-", ".", "").Replace(strings.ToLower(heading))
}
