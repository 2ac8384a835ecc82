package outline

import "strings"

// headings gives each section, which runs up to the next heading of its level or a higher one.
func (d *document) headings() {
	lines := strings.Split(strings.TrimSuffix(d.text, "\n"), "\n")
	var open []int // indexes of symbols
	start := func(level int, title string, line int) {
		for len(open) > 0 && len(d.symbols[open[len(open)-1]].Kind) >= level {
			d.symbols[open[len(open)-1]].End, open = line-1, open[:len(open)-1]
		}
		d.symbols = append(d.symbols, Symbol{strings.Repeat("#", level), title, line, len(lines), len(open)})
		open = append(open, len(d.symbols)-1)
	}
	fence, paragraph := "", ""
	for i, line := range lines {
		text, above := strings.TrimSpace(line), paragraph
		paragraph = ""
		title := strings.TrimLeft(text, "#")
		switch level := len(text) - len(title); {
		case fence != "":
			if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
				fence = ""
			}
		case i == 0 && text == "---": // front matter
			fence = text
		case strings.HasPrefix(text, "~~~"), strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`"):
			fence = text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
		case text == "", strings.HasPrefix(line, "    "), line[0] == '\t':
		case level >= 1 && level <= 6 && title != "" && isSpace(title[0]):
			if bare := strings.TrimRight(title, "#"); strings.HasSuffix(bare, " ") {
				title = bare
			}
			start(level, strings.TrimSpace(title), i+1)
		case above != "" && strings.Trim(text, "=") == "":
			start(1, above, i)
		case above != "" && strings.Trim(text, "-") == "":
			start(2, above, i)
		case !strings.ContainsAny(text[:1], "-*>|<"):
			paragraph = text
		}
	}
}
