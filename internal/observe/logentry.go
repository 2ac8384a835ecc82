package observe

import (
	"fmt"
	"slices"
	"strings"
)

// The bounds on one entry. Past them its middle is left out.
const (
	maxEntryBytes  = 16 << 10
	maxProblemLine = 4000
	maxRoutineLine = 400
)

// maxMessageLines is how many lines with no time of their own are taken for the rest of a logged message.
const maxMessageLines = 5

// A logEntry is a line with those that continue it, such as a stack trace.
type logEntry struct {
	head    logLine
	more    []string
	size    int // of head and more
	at      int // how many entries began before it
	offset  int // how many lines that are not blank came before it
	span    int // how many such lines it stands for
	cut     int // those left out of the middle of more
	cutAt   int
	key     logKey      // of its group
	serial  int         // how many entries its table had before it
	heading string      // the line that an indented entry stands under
	context []*logEntry // routine neighbours

	gap     bool   // a blank line has followed it
	python  bool   // a traceback has yet to name its exception
	stack   bool   // Go's frames, which are not indented, may follow
	framed  bool   // the last line was a frame
	library string // the library frame that the last line belongs to
}

func newLogEntry(l logLine) *logEntry {
	limit := maxProblemLine
	if l.level.routine() {
		limit = maxRoutineLine
	}
	l.raw, l.body, l.service = clipMiddle(l.raw, limit), clipMiddle(l.body, limit), clipMiddle(l.service, maxRoutineLine)
	e := &logEntry{head: l, span: 1, size: len(l.raw)}
	if e.python = tracebackStart().MatchString(l.body); e.python || goroutineStart().MatchString(l.body) {
		e.head.level, e.stack = levelError, !e.python
	}
	return e
}

// clipMiddle copies text, so that a long line is not held for the sake of a part.
func clipMiddle(text string, limit int) string {
	if len(text) <= limit {
		return strings.Clone(text)
	}
	return strings.ToValidUTF8(fmt.Sprintf("%s… (%d bytes) …%s", text[:limit/2], len(text)-limit, text[len(text)-limit/2:]), "")
}

func (e *logEntry) keep(line string) {
	e.more = append(e.more, line)
	e.size += len(line)
	for len(e.more) > maxFailureLines || e.size > maxEntryBytes {
		if e.cut == 0 {
			e.cutAt = len(e.more) / 2
		}
		e.cutAt = min(e.cutAt, max(0, len(e.more)-2))
		e.size -= len(e.more[e.cutAt])
		e.more = slices.Delete(e.more, e.cutAt, e.cutAt+1)
		e.cut++
	}
}

// lines gives e as it is shown.
func (e *logEntry) lines() []string {
	lines := append([]string{e.head.raw}, e.more...)
	if e.cut > 0 {
		lines = slices.Insert(lines, min(1+e.cutAt, len(lines)), gapMark(e.cut))
	}
	return lines
}

func gapMark(lines int) string {
	if lines == 1 {
		return "… 1 line"
	}
	return fmt.Sprintf("… %d lines", lines)
}
