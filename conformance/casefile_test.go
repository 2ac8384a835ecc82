package conformance

import (
	"fmt"
	"strings"
)

// A testCase is a script and what must come of it.
type testCase struct {
	title    string
	where    string // file and line, for a failure
	script   string
	files    map[string]string
	sections map[string]string // the text of a section, or else the words on its first line

	// A snippet runs in a copy of the sample project, and may print what it likes unless it says otherwise.
	snippet bool
}

func parseCases(name, text string) ([]*testCase, error) {
	var cases []*testCase
	var appendLine func(string)
	lines := strings.SplitAfter(text, "\n")
	for i, line := range lines {
		title, isTitle := strings.CutPrefix(line, "=== ")
		header, isHeader := strings.CutPrefix(line, "--- ")
		kind, words, _ := strings.Cut(strings.TrimSpace(header), " ")
		switch {
		case isTitle:
			c := &testCase{
				title: strings.TrimSpace(title), where: fmt.Sprintf("%s:%d", name, i+1),
				files: map[string]string{}, sections: map[string]string{},
			}
			cases, appendLine = append(cases, c), func(line string) { c.script += line }
		case line == "\n" && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "=== "):
		case len(cases) == 0:
			if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
				return nil, fmt.Errorf("%s:%d: text before the first title", name, i+1)
			}
		case isHeader && kind == "file":
			files := cases[len(cases)-1].files
			files[words], appendLine = "", func(line string) { files[words] += line }
		case isHeader && isSection(kind):
			sections := cases[len(cases)-1].sections
			sections[kind], appendLine = words, func(line string) { sections[kind] += line }
		default:
			appendLine(line)
		}
	}
	return cases, nil
}

func isSection(kind string) bool {
	switch kind {
	case "stdout", "stderr", "error", "status", "stdin", "args", "needs", "only":
		return true
	}
	return false
}
