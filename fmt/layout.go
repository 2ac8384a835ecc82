package ishfmt

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

const (
	lineWidth  = 100
	indentStep = 2
)

// A doc is text with places where lines may end, after Wadler's "A prettier printer". A group is laid
// out flat if it fits in the line, and is otherwise broken: each line directly in it ends. A nil doc is empty.
type doc struct {
	kind   docKind
	text   string
	ending string // what a line leaves behind when it breaks
	parts  []*doc
	forced bool // it holds something that breaks every group around it
	tall   bool // it holds a text of several lines
}

type docKind uint8

const (
	textDoc    docKind = iota
	commentDoc         // text that takes no room
	lineDoc            // its text when flat
	brokenDoc          // text that is there only when the group is broken
	concatDoc
	indentDoc
	groupDoc
	flatDoc   // never broken
	choiceDoc // the first part if its first line fits, and otherwise the second
)

var (
	space         = text(" ")
	line          = &doc{kind: lineDoc, text: " "}
	softLine      = &doc{kind: lineDoc}
	hardLine      = &doc{kind: lineDoc, forced: true}
	continuation  = &doc{kind: lineDoc, text: " ", ending: ` \`}
	trailingComma = &doc{kind: brokenDoc, text: ","}
	mustBreak     = &doc{forced: true}
)

func text(s string) *doc    { return &doc{text: s, tall: strings.Contains(s, "\n")} }
func comment(s string) *doc { return &doc{kind: commentDoc, text: s, forced: true} }

func concat(parts ...*doc) *doc { return compose(concatDoc, parts) }
func indent(parts ...*doc) *doc { return compose(indentDoc, parts) }
func group(parts ...*doc) *doc  { return compose(groupDoc, parts) }

func compose(kind docKind, parts []*doc) *doc {
	return &doc{kind: kind, parts: parts, forced: slices.ContainsFunc(parts, (*doc).isForced), tall: slices.ContainsFunc(parts, (*doc).isTall)}
}

// flat keeps d on one line, unless it has to break.
func flat(d *doc) *doc {
	if d.isForced() {
		return d
	}
	return &doc{kind: flatDoc, parts: []*doc{d}, tall: d.isTall()}
}

// choice picks between two layouts of the same text. They share their parts, so nested choices cost no more.
func choice(first, second *doc) *doc {
	return &doc{kind: choiceDoc, parts: []*doc{first, second}, forced: first.forced, tall: first.tall}
}

func when(condition bool, d *doc) *doc {
	if condition {
		return d
	}
	return nil
}

func join(separator *doc, parts []*doc) *doc {
	var joined []*doc
	for i, part := range parts {
		joined = append(joined, when(i > 0, separator), part)
	}
	return concat(joined...)
}

func (d *doc) isTall() bool   { return d != nil && d.tall }
func (d *doc) isForced() bool { return d != nil && d.forced }

// A task is a doc that is yet to be written, and how.
type task struct {
	*doc
	margin int
	flat   bool
}

// expand pushes the parts of t on a stack.
func (t task) expand(stack []task) []task {
	parts := t.parts
	switch t.kind {
	case indentDoc:
		t.margin += indentStep
	case flatDoc:
		t.flat = true
	case choiceDoc:
		parts = parts[1:]
		if t.flat {
			parts = t.parts[:1]
		}
	}
	for _, part := range slices.Backward(parts) {
		if part != nil {
			stack = append(stack, task{part, t.margin, t.flat})
		}
	}
	return stack
}

type layout struct {
	out            strings.Builder
	column         int
	owed           int // indentation that is written once the line has text
	tasks, scratch []task
}

func render(d *doc) string {
	l := layout{tasks: []task{{doc: d}}}
	for len(l.tasks) > 0 {
		t := l.tasks[len(l.tasks)-1]
		l.tasks = l.tasks[:len(l.tasks)-1]
		l.do(t)
	}
	return l.out.String()
}

func (l *layout) do(t task) {
	if (t.kind == groupDoc || t.kind == choiceDoc) && !t.flat {
		t.flat = !t.forced && l.fits(task{t.doc, t.margin, true})
	}
	switch {
	case t.kind == lineDoc && !t.flat:
		l.write(t.ending)
		l.out.WriteByte('\n')
		l.column, l.owed = t.margin, t.margin
	case t.kind == brokenDoc && t.flat:
	case t.kind == choiceDoc && !t.flat && l.fits(task{doc: t.parts[0]}):
		l.tasks = append(l.tasks, task{t.parts[0], t.margin, false})
	default:
		l.write(t.text)
		l.tasks = t.expand(l.tasks)
	}
}

func (l *layout) write(s string) {
	if s == "" {
		return
	}
	for ; l.owed > 0; l.owed-- {
		l.out.WriteByte(' ')
	}
	l.out.WriteString(s)
	if end := strings.LastIndexByte(s, '\n'); end >= 0 {
		l.column, s = 0, s[end+1:]
	}
	l.column += widthOf(s)
}

// fits reports whether next, and what follows it up to the first chance to break, fit in the line.
func (l *layout) fits(next task) bool {
	room, rest := lineWidth-l.column, len(l.tasks)
	l.scratch = append(l.scratch[:0], next)
	for room >= 0 {
		var t task
		if top := len(l.scratch) - 1; top >= 0 {
			t, l.scratch = l.scratch[top], l.scratch[:top]
		} else if rest--; rest >= 0 {
			t = l.tasks[rest]
		} else {
			return true
		}
		switch {
		case t.kind == lineDoc && !t.flat:
			return room >= len(t.ending)
		case t.kind == commentDoc, t.kind == brokenDoc && t.flat:
		default:
			first, _, ends := strings.Cut(t.text, "\n")
			if room -= widthOf(first); ends {
				return room >= 0
			}
			l.scratch = t.expand(l.scratch)
		}
	}
	return false
}

// widthOf does not ask the locale, so that every machine wraps alike.
func widthOf(s string) int {
	if !strings.ContainsFunc(s, func(r rune) bool { return r > '~' }) {
		return len(s)
	}
	return (&runewidth.Condition{}).StringWidth(s)
}
