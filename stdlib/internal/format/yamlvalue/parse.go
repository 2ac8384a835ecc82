package yamlvalue

import (
	"errors"
	"io"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// parse calls yield with the root of each document that is not empty.
func parse(text string, yield func(root *yaml.Node) error) error {
	for parser := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := parser.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if root := document.Content[0]; !isEmpty(root) {
			if err := yield(root); err != nil {
				return err
			}
		}
	}
}

// disguise hides from the parser what it would read as YAML 1.1 does: the escape \/, a ? within
// a word, three more line ends, and the version. Each goes as a private character, which the text must lack.
func disguise(text string) (disguised string, restore func(*yaml.Node)) {
	const slash, mark, nel, ls, ps, version = "\U00109990", "\U00109991", "\U00109992", "\U00109993", "\U00109994", "%YAML 1.1 #\U00109995"
	if strings.Contains(text, slash[:3]) || strings.Contains(text, `\U0010999`) {
		return text, func(*yaml.Node) {}
	}
	hide := strings.NewReplacer(`\\`, `\\`, "? ", "? ", "?\t", "?\t", "?\n", "?\n",
		`\/`, slash, "?", mark, "\u0085", nel, "\u2028", ls, "\u2029", ps, "\n%YAML 1.2", "\n"+version)
	show := strings.NewReplacer(slash, `\/`, mark, "?", nel, "\u0085", ls, "\u2028", ps, "\u2029", version, "%YAML 1.2")
	return hide.Replace("\n" + text)[1:], func(node *yaml.Node) {
		if !strings.Contains(node.Value, slash[:3]) {
			return
		}
		if node.Style&yaml.DoubleQuotedStyle != 0 {
			node.Value = strings.ReplaceAll(node.Value, slash, "/")
		}
		node.Value = show.Replace(node.Value)
	}
}

// explain rewords the parser's complaint about text.
func explain(text string, err error, meter value.Meter) error {
	problem := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(problem, "line ") {
		_, problem, _ = strings.Cut(problem, ": ")
	}
	number, line := locate(text, meter)
	hint := ""
	switch name, isAlias := strings.CutPrefix(problem, "unknown anchor '"); {
	case isAlias:
		problem, hint = noAnchor(strings.TrimSuffix(name, "' referenced")), "text that starts with * needs quotes"
	case strings.HasPrefix(problem, "exceeded max depth"):
		problem = tooDeep()
	case strings.HasPrefix(strings.TrimLeft(line, " -"), "\t"):
		problem, hint = "a tab indents the line", "indent with spaces: YAML allows no tabs there"
	case strings.Contains(problem, "Unicode character escape"):
		hint = `write the character itself or its whole code point, as in \U0001F600`
	case strings.Contains(problem, "escape"), strings.Contains(problem, "hexdecimal"):
		hint = "in single quotes, a backslash stands for itself"
	case strings.Contains(text, "\u00a0"): // the caller's hint is the likelier cause
	case strings.HasPrefix(problem, "mapping values"), strings.HasSuffix(problem, "expected key"):
		hint = `check the indentation, and put quotes around all of a text that holds ": " or starts with a quote`
	}
	return diag.New(diag.BadValue, "bad YAML at line %d: %s", number, problem).WithHint("%s", hint)
}

// locate finds the first line by which the parser has its complaint, since
// the parser itself names only the start of the enclosing block.
func locate(text string, meter value.Meter) (number int, line string) {
	text = "\n" + text // for a block on the first line, the complaint would name where the text ends
	complaint := func(end int) string {
		if err := parse(text[:end], func(*yaml.Node) error { return nil }); err != nil {
			return err.Error()
		}
		return ""
	}
	var ends []int
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	whole := complaint(end)
	number = 1 + sort.Search(len(ends)-2, func(i int) bool { return meter.Reserve(end) != nil || complaint(ends[i+1]) == whole })
	return number, text[ends[number-1]:ends[number]]
}
