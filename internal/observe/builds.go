package observe

import "strings"

// diffParsers come before all others, as a patch may quote any tool's output.
func diffParsers() []parser {
	return []parser{&gitDiff{}}
}

// buildParsers are those for compilers and other tools, in the order in which they are offered a line.
func buildParsers() []parser {
	return []parser{
		&npm{}, &maven{}, &tsc{}, &goBuild{}, &javac{}, &linker{}, &cCompiler{}, &rustc{}, &makeTool{}, &curl{},
	}
}

// A diagnostic is the error or warning that a compiler's parser is reading, if there is one.
type diagnostic struct{ open *Failure }

// begin ends the diagnostic before, and counts and opens one whose first line is text.
func (d *diagnostic) begin(r *Report, tool, text string, f Failure) {
	d.end(r)
	r.recognise(tool)
	if f.Warning {
		r.Warnings++
	} else {
		r.Errors++
	}
	f.show(text)
	d.open = &f
}

// detail adds a line to the open diagnostic.
func (d *diagnostic) detail(text string) { d.open.show(" " + strings.TrimSpace(text)) }

// continues claims an indented line as a detail. Any other line ends the diagnostic.
func (d *diagnostic) continues(r *Report, text string) bool {
	if d.open != nil && startsIndented(text) {
		d.detail(text)
		return true
	}
	d.end(r)
	return false
}

func (d *diagnostic) end(r *Report) {
	if d.open != nil {
		r.add(*d.open)
		d.open = nil
	}
}

// A heldLine is one whose meaning only the line after it can tell.
type heldLine string

// release gives the line, if there is one, to the generic pass.
func (h *heldLine) release(r *Report) {
	if *h != "" {
		r.release(string(*h))
		*h = ""
	}
}

func startsIndented(text string) bool { return indentWidth(text) > 0 && !isBlank(text) }

// isUnderline reports whether text only points at the line of source above it.
func isUnderline(text string) bool {
	return strings.ContainsAny(text, "^~") && strings.Trim(text, " \t^~") == ""
}
