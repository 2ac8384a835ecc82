package reparse

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

const (
	// maxRepairs bounds the parses that one attempt to mend a run may take.
	maxRepairs = 8
	// hole is the name that stands for a missing one. Having no extent in the source, it ends up empty.
	hole = "_"
)

// supplies gives what to insert when the parser says that it expected something.
var supplies = [...]struct{ expected, text string }{
	{"a name", hole},
	{"an expression", hole},
	{"a stage", hole},
	{"a type", hole},
	{"a program", "''"},
	{"a file name", "''"},
	{"a string", "''"},
	{"`from`", "from ''"},
	{"`(`", "()"},
	{"`{`", "{}"},
	{"`=`", "= " + hole},
	{"`=>`", "=> " + hole},
	{"`in`", "in " + hole},
	{"`catch`", "catch {}"},
}

// A draft is a run under repair.
type draft struct {
	text   string
	origin []int // for each offset in text, the one in the run
	start  int   // where the lead-in ends
}

// mend returns a tree for a broken run, with ranges from the run's start, or nil.
func mend(text string, first bool) *ast.File {
	// An open quote most likely belongs to one line, but the run may hold a long string too.
	for _, longStrings := range []bool{false, true} {
		lead := leadIn(first)
		d := draft{text: lead + text, origin: make([]int, len(lead)+len(text)+1), start: len(lead)}
		for i := range len(text) + 1 {
			d.origin[len(lead)+i] = i
		}
		if file := d.repair(longStrings); file != nil {
			return mover(func(offset int) int { return d.origin[offset] }).file(file)
		}
	}
	return nil
}

func (d *draft) repair(longStrings bool) *ast.File {
	for range maxRepairs {
		if !d.balanced() {
			d.balance(longStrings)
		}
		file, err := grammar.Parse(&ast.Source{Text: d.text})
		if err == nil {
			return file
		}
		e := diag.From(err)
		at := e.Range.Start
		end := lineEnd(d.text, at)
		if !d.supply(e) && !d.erase(at, end) && !d.erase(lineStart(d.text, at), end) && !d.blank(lineStart(d.text, at), end) {
			break
		}
	}
	return nil
}

// supply inserts what the parser missed, if the code stops short rather than goes wrong.
func (d *draft) supply(err *diag.Error) bool {
	expected, ok := strings.CutPrefix(err.Message, "expected ")
	if !ok {
		return false
	}
	expected, _, _ = strings.Cut(expected, ", found ")
	at := err.Range.Start
	before := strings.TrimRight(d.text[:at], " \t\r\n")
	if strings.HasSuffix(before, ".") && expected == "a name" {
		d.insert(len(before), hole+" ")
		return true
	}
	switch {
	case strings.Contains(d.text[len(before):at], "\n"):
		// The parser read on to the next line, which is more likely a statement of its own.
		at = codeEnd(d.text[:at])
		if at <= d.start {
			return false
		}
	case err.Range.End > at && !followsGap(d.text[at:err.Range.End]):
		return false
	}
	for _, s := range supplies {
		if strings.Contains(expected, s.expected) {
			d.insert(at+indent(d.text, at), " "+s.text+" ")
			return true
		}
	}
	return false
}

// followsGap reports whether a token that is out of place suggests that something is missing before it.
func followsGap(token string) bool {
	return len(token) == 1 && strings.ContainsAny(token, ")]},;`{=|")
}

func codeEnd(text string) int {
	s := newSkimmer(text, 0)
	for s.next() != endOfText {
		continue
	}
	return s.codeEnd
}

func (d *draft) insert(at int, text string) {
	d.text = d.text[:at] + text + d.text[at:]
	d.origin = slices.Insert(d.origin, at, slices.Repeat([]int{d.origin[at]}, len(text))...)
}

// replace overwrites text in place, and reports whether that changed anything.
func (d *draft) replace(at int, text string) bool {
	old := d.text
	d.text = old[:at] + text + old[at+len(text):]
	return d.text != old
}

func (d *draft) blank(from, to int) bool { return d.replace(from, strings.Repeat(" ", to-from)) }

// erase blanks part of a line, but for the brackets whose partners lie outside that part.
func (d *draft) erase(from, to int) bool {
	kept := []byte(strings.Repeat(" ", to-from))
	s := skimmer{text: d.text[from:to]}
	for stop := s.next(); stop != endOfText; stop = s.next() {
		if stop == stray {
			kept[s.pos-1] = s.text[s.pos-1]
		}
	}
	for _, o := range s.open {
		kept[o.at] = s.text[o.at]
	}
	return d.replace(from, string(kept))
}
