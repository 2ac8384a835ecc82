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

var (
	tracebackStart = pattern(`^[\s+|]*(?:Exception Group )?Traceback \(most recent call last\):`)
	goroutineStart = pattern(`^goroutine \d+ .*\[.*\]:$`)
	goFrameName    = pattern(`^(?:created by \S+.*|\S+\(.*\))$`)
	traceLink      = pattern(`^(?:Caused by:|During handling of the above|The above exception was|stack backtrace:|Stack trace:|\[signal |note: |[}\])]+[,;]?$|#\d+ +(?:0x|/|\{main))`)
	exceptionLine  = pattern(`^(?:[\w$]+\.)*[\w$]*(?:Error|Exception)(?: \[\w+\])?(?::|$)`)
	postgresDetail = pattern(`^(?:\S+ ){0,2}(?:DETAIL|HINT|CONTEXT|STATEMENT|QUERY):  `)
	traceFrame     = pattern(`^\s+(?:at \S.*(?:\)|:\d+|\]| \{)$|File ".*", line \d|\S+\.(?:go|s):\d+(?: |$)|from \S+:\d+:in )`)
	traceFiller    = pattern(`^\s+(?:[~^]+|\.\.\. \d+ (?:more|common frames omitted))$`)
	rustFrameName  = pattern(`^\s+\d+: \S`)
	foreignFrame   = pattern(`node_modules/|\bnode:|\((?:<anonymous>|index \d+)\)|(?:site|dist)-packages/|/lib/python\d|"<frozen |/rustc/|\.cargo/registry/|/pkg/mod/|/go[\d.-]*/src/|/gems/|` +
		`^\s+at (?:javax?|jdk|sun|jakarta|kotlinx?|scala|reactor|io\.netty|org\.(?:apache|springframework|hibernate|eclipse|junit))\.`)
)

// continues reports whether l, which is from the same service, belongs to e.
func (e *logEntry) continues(l logLine) bool {
	switch {
	case l.formal && logIndent(l.body) < 2: // loggers pad the level's name
		return false
	case traceFrame().MatchString(l.body):
		return true
	case e.head.level.routine():
		return false
	case e.python, logIndent(l.body) > e.indent():
		return true
	case traceLink().MatchString(l.body), postgresDetail().MatchString(l.body), goroutineStart().MatchString(l.body):
		return true
	case e.stack:
		return goFrameName().MatchString(l.body)
	case tracebackStart().MatchString(l.body):
		return len(e.more) == 0 && e.head.level != levelWarning || e.gap && len(e.more) > 0 && traceLink().MatchString(e.more[len(e.more)-1])
	}
	// Rust gives a panic's message a line of its own, as Java's loggers do an exception.
	return e.span == 1 && !e.gap && (strings.Contains(e.head.body, " panicked at ") || e.head.logged && exceptionLine().MatchString(l.body))
}

func (e *logEntry) indent() int {
	if e.head.formal && e.head.body != e.head.raw {
		return 0
	}
	return logIndent(e.head.body)
}

// extend adds a line that continues e. Of a library's frames, only the one that threw is kept.
func (e *logEntry) extend(line string) {
	e.span++
	e.gap = false
	line = clipMiddle(line, maxProblemLine)
	if traceFrame().MatchString(line) {
		e.addFrame(line)
		return
	}
	switch {
	case traceFiller().MatchString(line):
		return
	case tracebackStart().MatchString(line):
		e.python = true
	case goroutineStart().MatchString(line):
		e.stack = true
	case e.python && e.library != "" && logIndent(line) > logIndent(e.library):
		return // the library's source
	case e.python && logIndent(line) == 0:
		if e.library != "" {
			e.keep(e.library)
		}
		e.python = false
	}
	e.framed, e.library = false, ""
	e.keep(line)
}

func (e *logEntry) addFrame(line string) {
	if e.head.level.routine() || e.head.level == levelSuspect {
		e.head.level = levelError
	}
	first, last := !e.framed, len(e.more)-1
	e.framed, e.library = true, ""
	switch {
	case !foreignFrame().MatchString(line):
		e.keep(line)
	case e.python:
		e.library = line
	case first && last >= 0 && (e.stack || rustFrameName().MatchString(e.more[last])):
		// Go and Rust name the function on the line before.
		e.size -= len(e.more[last])
		e.more = e.more[:last]
	case first:
		e.keep(line)
	}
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
