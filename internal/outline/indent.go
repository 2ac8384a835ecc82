package outline

import (
	"regexp"
	"strings"
)

// indented outlines Python or Ruby. A definition lasts while lines are indented further, and in Ruby up to its end.
func (d *document) indented(language string) {
	ruby := language == "ruby"
	definition := regexp.MustCompile(`^(?:async\s+)?(def|class)\s+([\pL\pN_]+)`)
	if ruby {
		definition = regexp.MustCompile(`^(?:(?:private|protected|public)\w*\s+)?(def|class|module)\s+(<<\s*\w+|[^\s(;]+)`)
	}
	type block struct{ symbol, indent int }
	var open []block
	code := string(mask(language, d.text))
	for start, end := 0, 0; start < len(code); start = end + 1 {
		end = logicalLineEnd(code, start, !ruby)
		line := strings.TrimRight(code[start:end], " \t\n")
		text := strings.TrimLeft(line, " \t\f")
		if text == "" || ruby && (text == "private" || text == "protected" || text == "public") { // some outdent these
			continue
		}
		indent, last := len(line)-len(text), d.line(start+len(line)-1)
		word := firstWord(text)
		for len(open) > 0 && indent <= open[len(open)-1].indent {
			inner := open[len(open)-1]
			if ruby && indent == inner.indent && (word == "end" || word == "rescue" || word == "ensure" || word == "else" || text[0] == ')') {
				if d.symbols[inner.symbol].End = last; word == "end" {
					open = open[:len(open)-1]
				}
				break
			}
			open = open[:len(open)-1]
		}
		for _, b := range open {
			d.symbols[b.symbol].End = last
		}
		if match := definition.FindStringSubmatch(text); match != nil && len(open) < maxNesting {
			d.add(match[1], match[2], start+indent, start+len(line)-1, len(open))
			open = append(open, block{len(d.symbols) - 1, indent})
		}
	}
}

// logicalLineEnd finds the next line end, which with joins must be outside brackets.
func logicalLineEnd(code string, i int, joins bool) int {
	for depth := 0; i < len(code); i++ {
		switch code[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '\n':
			if !joins || depth <= 0 {
				return i
			}
			if next := firstWord(strings.TrimLeft(code[i+1:], " \t")); next == "def" || next == "class" { // a bracket was left open
				return i
			}
		}
	}
	return i
}

func firstWord(text string) string {
	i := 0
	for i < len(text) && isWord(text[i]) {
		i++
	}
	return text[:i]
}
