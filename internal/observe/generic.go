package observe

import (
	"maps"
	"slices"
	"strings"
)

// An Event is a group of alike log entries.
type Event struct {
	Level    string
	Count    int
	Services []string
	Lines    []string // of the first, with its stack trace
}

const (
	maxOpenEntries = 256 // one for each service
	headEntries    = 5
	tailEntries    = 10
	fewEntries     = 30 // output that is no log, and no longer than this, is shown whole
	contextBefore  = 2
	contextAfter   = 3
)

// generic reads the lines that no parser claims, be they a log or some unknown tool's. It joins them into
// entries and groups the repeats. Its zero value is ready for use.
type generic struct {
	open    map[string]*logEntry // each service's latest entry, which its next line may continue
	tables  [logLevels]logTable
	head    []*logEntry
	tail    []*logEntry
	heading *logEntry // the latest entry that was not indented
	problem *logEntry // the latest, while it lacks the context that follows it

	entries, lines, bytes int // without blank lines
	blank                 int
	logged                int // lines in entries that look like a log's
}

func (g *generic) line(_ *Report, text string) {
	l := readLogLine(text, func(service string) bool { return g.open[service] != nil })
	e := g.open[l.service]
	if strings.TrimSpace(l.body) == "" && (l.service != "" || !l.logged) {
		g.blank++
		if e != nil {
			e.gap = true
		}
		return
	}
	if e != nil && e.continues(l) {
		e.extend(l.body)
	} else {
		g.begin(l)
	}
	g.lines++
	g.bytes += len(text)
}

func (g *generic) begin(l logLine) {
	e := newLogEntry(l)
	if old := g.open[e.head.service]; old != nil {
		g.finish(old)
	} else if g.open == nil || len(g.open) == maxOpenEntries {
		g.finishAll()
	}
	e.at, e.offset = g.entries, g.lines
	g.entries++
	g.open[e.head.service] = e
	if len(g.head) < headEntries {
		g.head = append(g.head, e)
	}
	if len(g.tail) > fewEntries {
		g.tail = slices.Delete(g.tail, 0, 1)
	}
	g.tail = append(g.tail, e)
}

func (g *generic) finishAll() {
	for _, e := range slices.SortedFunc(maps.Values(g.open), byPosition) {
		g.finish(e)
	}
	g.open = map[string]*logEntry{}
}

func byPosition(a, b *logEntry) int { return a.at - b.at }

func (g *generic) finish(e *logEntry) {
	if e.head.logged {
		g.logged += e.span
	}
	if e.head.service == "" {
		g.giveContext(e)
	}
	g.tables[e.head.level].add(e)
}

// giveContext ties problems to the routine lines around them, which may be all that says where or why.
func (g *generic) giveContext(e *logEntry) {
	indented := indentWidth(e.head.body) > 0
	switch {
	case e.head.level.routine():
		if g.problem != nil && e.at-g.problem.at <= contextAfter {
			g.problem.context = append(g.problem.context, e)
		}
		if !indented {
			g.heading = e
		}
	case e.head.level > levelWarning:
		for _, near := range g.tail {
			if near.at < e.at && near.at >= e.at-contextBefore && near.head.level.routine() {
				e.context = append(e.context, near)
			}
		}
		g.problem = e
		fallthrough
	default:
		if indented && !e.head.logged && g.heading != nil {
			e.heading = g.heading.head.body
			e.context = append(e.context, g.heading)
		}
	}
}

// end is called after the parsers'. It fills in Events and Rest.
func (g *generic) end(r *Report) {
	g.finishAll()
	x := excerpt{generic: g, log: g.logged*2 > g.lines, picked: map[*logEntry]bool{}}
	if x.log && g.lines*2 > r.Lines-g.blank {
		r.recognise("logs")
		r.Errors += g.tables[levelError].entries + g.tables[levelFatal].entries
		r.Warnings += g.tables[levelWarning].entries
	}
	x.choose(r.Status != 0)
	x.show(r)
}
