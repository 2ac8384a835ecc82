package conformance

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/stdlib"
)

// A row of the README's table of pages. Its first page stands for it.
var pageRow = regexp.MustCompile(`(?m)^\| \[.*?\]\((docs/.*?)\).* \| (.*) \|$`)

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile("../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// llmsHeading is the title, and the README's first paragraph as the summary, as llmstxt.org lays them out.
func llmsHeading(t *testing.T) string {
	summary := strings.Split(readPage(t, "README.md"), "\n\n")[1]
	return "# ish\n\n> " + strings.ReplaceAll(summary, "\n", " ") + "\n\n"
}

func llmsIndex(t *testing.T) string {
	var out strings.Builder
	out.WriteString(llmsHeading(t) + "`ish guide` prints what a model needs to write ish, in under 1,000 tokens.\n\n## Docs\n\n")
	out.WriteString("- [llms-full.txt](llms-full.txt): The guide, the language, the errors and every builtin, in one file\n")
	for _, row := range pageRow.FindAllStringSubmatch(readPage(t, "README.md"), -1) {
		title, _, _ := strings.Cut(strings.SplitN(readPage(t, row[1]), "# ", 2)[1], "\n")
		fmt.Fprintf(&out, "- [%s](%s): %s\n", title, row[1], row[2])
	}
	return out.String()
}

func llmsFull(t *testing.T) string {
	var out strings.Builder
	link := regexp.MustCompile(`\[([^][]+)\]\([^ )]+\)`) // relative to docs, so of no use here
	out.WriteString(llmsHeading(t) + strings.Replace(ontology.Guide, "# ish", "# The guide", 1))
	for _, page := range []string{"docs/language.md", "docs/errors.md"} {
		out.WriteString("\n" + link.ReplaceAllString(readPage(t, page), "$1"))
	}
	out.WriteString("\n# Builtins\n\n`Stream<T>` is an Array and `Text` a String, read or made piece by piece. `help(\"name\")` gives an example.\n")
	for _, family := range stdlib.Library().Families {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n", family.Title, family.Summary)
		for _, d := range family.Builtins {
			fmt.Fprintf(&out, "- `%s` (%s) %s", d.Signature, d.Effects, ontology.Description(d))
			if d.Stage != nil {
				fmt.Fprintf(&out, " After `|`: `%s`.", d.Stage.Signature)
			} else if d.Piped != "" {
				fmt.Fprintf(&out, " `|` fills `%s`.", d.Piped)
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}
