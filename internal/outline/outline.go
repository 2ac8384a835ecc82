// Package outline finds the definitions in a source file, each with its first and last line.
//
// Go has its own parser. For the other languages, comments and strings are masked first, so that brackets
// and indentation alone show where a definition ends. That also serves for a file that does not compile.
package outline

import (
	"path"
	"sort"
	"strings"
)

// A Symbol is a definition, or a section of a document. Its lines exclude the comments and decorators above it.
type Symbol struct {
	Kind, Name string
	Start, End int // lines, from 1
	Depth      int // how many symbols enclose it
}

// maxNesting bounds recursion, whatever the input.
const maxNesting = 64

// Language names the language of a file, by its extension or else its #! line. It is "" for one that has no outline.
func Language(name, firstLine string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".go":
		return "go"
	case ".py", ".pyi":
		return "python"
	case ".js", ".jsx", ".mjs", ".cjs":
		return "javascript"
	case ".ts", ".tsx", ".mts", ".cts":
		return "typescript"
	case ".rs":
		return "rust"
	case ".java":
		return "java"
	case ".c", ".h":
		return "c"
	case ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx":
		return "c++"
	case ".rb", ".rake":
		return "ruby"
	case ".sh", ".bash", ".zsh":
		return "shell"
	case ".ish":
		return "ish"
	case ".md", ".markdown":
		return "markdown"
	}
	if strings.HasPrefix(firstLine, "#!") {
		for word := range strings.FieldsSeq(firstLine) {
			switch program := strings.TrimRight(path.Base(word), "0123456789."); program {
			case "python", "ruby", "ish":
				return program
			case "node":
				return "javascript"
			case "sh", "bash", "dash", "zsh":
				return "shell"
			}
		}
	}
	return ""
}

// Of gives the symbols of a text whose lines end with LF, in the order in which they start.
func Of(language, text string) []Symbol {
	d := &document{text: text}
	for i := range len(text) {
		if text[i] == '\n' {
			d.lineEnds = append(d.lineEnds, i)
		}
	}
	switch language {
	case "":
	case "go":
		d.goDeclarations()
	case "markdown":
		d.headings()
	case "python", "ruby":
		d.indented(language)
	default:
		d.braced(language)
	}
	return d.symbols
}

type document struct {
	text     string
	lineEnds []int
	symbols  []Symbol
}

func (d *document) line(offset int) int { return sort.SearchInts(d.lineEnds, offset) + 1 }

// add records a symbol by the offsets of its first and last bytes.
func (d *document) add(kind, name string, first, last, depth int) {
	d.symbols = append(d.symbols, Symbol{kind, strings.Join(strings.Fields(name), " "), d.line(first), d.line(last), depth})
}
