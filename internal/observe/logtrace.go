package observe

import "strings"

var (
	tracebackStart = pattern(`^[\s+|]*(?:Exception Group )?Traceback \(most recent call last\):`)
	goroutineStart = pattern(`^goroutine \d+ .*\[.*\]:$`)
	goFrameName    = pattern(`^(?:created by \S+.*|\S+\(.*\))$`)
	traceLink      = pattern(`^(?:Caused by:|During handling of the above|The above exception was|stack backtrace:|Stack trace:|\[signal |note: |[}\])]+[,;]?$|#\d+ +(?:0x|/|\{main))`)
	exceptionLine  = pattern(`^(?:[\w$]+\.)*[\w$]*(?:Error|Exception)(?: \[\w+\])?(?::|$)`)
	postgresDetail = pattern(`^(?:\S+ ){0,2}(?:DETAIL|HINT|CONTEXT|STATEMENT|QUERY):  `)
	traceFrame     = pattern(`^\s+(?:at \S.*(?:\)|:\d+|\]| \{)$|File ".*", line \d|\S+\.(?:go|s):\d+(?: |$)|from \S+:\d+:in |#\d+ +(?:0x[0-9a-f]+ |\S.* \(\S+\+0x))|^==\d+== +(?:at|by) 0x`)
	traceFiller    = pattern(`^\s+(?:[~^]+|\.\.\. \d+ (?:more|common frames omitted))$`)
	rustFrameName  = pattern(`^\s+\d+: \S`)
)

// continues reports whether l, which is from the same service, belongs to e.
func (e *logEntry) continues(l logLine) bool {
	switch {
	case l.formal && indentWidth(l.body) < 2: // loggers pad the level's name
		return false
	case traceFrame().MatchString(l.body):
		return true
	case e.head.level.routine():
		return false
	case e.python, indentWidth(l.body) > e.indent():
		return true
	case traceLink().MatchString(l.body), postgresDetail().MatchString(l.body), goroutineStart().MatchString(l.body):
		return true
	case e.stack:
		return goFrameName().MatchString(l.body)
	case tracebackStart().MatchString(l.body):
		return len(e.more) == 0 && e.head.level != levelWarning || e.gap && len(e.more) > 0 && traceLink().MatchString(e.more[len(e.more)-1])
	case e.head.timed && !l.timed && l.level == levelPlain && !e.gap && e.span <= maxMessageLines:
		return true
	}
	// Rust gives a panic's message a line of its own, as Java's loggers do an exception.
	return e.span == 1 && (strings.Contains(e.head.body, " panicked at ") && !e.gap || e.head.logged && exceptionLine().MatchString(l.body))
}

// indent discounts the spaces with which a logger pads the name of a level.
func (e *logEntry) indent() int {
	if e.head.formal && e.head.body != e.head.raw {
		return 0
	}
	return indentWidth(e.head.body)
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
	case e.python && e.library != "" && indentWidth(line) > indentWidth(e.library):
		return // the library's source
	case e.python && indentWidth(line) == 0:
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
	case !inLibrary(line):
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
