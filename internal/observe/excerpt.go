package observe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The bytes that each kind of entry may take in a summary.
const (
	errorRoom   = 16 << 10
	warningRoom = 4 << 10
	rareRoom    = 4 << 10
	leastRoom   = 1 << 10

	commonExamples = 2 // of a log's routine lines
)

// An excerpt is the entries that the generic pass shows. They stay in the order in which they came.
type excerpt struct {
	*generic
	log    bool
	picked map[*logEntry]bool
}

func (x *excerpt) choose(failed bool) {
	suspectRoom, routineRoom := warningRoom, min(max(x.bytes/16, leastRoom), rareRoom)
	switch {
	case failed && !x.log:
		suspectRoom, routineRoom = errorRoom, rareRoom
	case !x.log:
		routineRoom = leastRoom
	}
	x.pickProblems(levelFatal, errorRoom)
	x.pickProblems(levelError, errorRoom)
	x.pickProblems(levelSuspect, suspectRoom)
	x.pickProblems(levelWarning, warningRoom)
	x.pickEnds()
	x.pickRoutine(routineRoom)
}

// pick returns the bytes that it adds.
func (x *excerpt) pick(entries ...*logEntry) (size int) {
	for _, e := range entries {
		if !x.picked[e] {
			x.picked[e] = true
			size += e.size
		}
	}
	return size
}

// pickProblems takes one of every group before it spends room on variants and context.
func (x *excerpt) pickProblems(level logLevel, room int) {
	groups := x.tables[level].ranked()
	for _, g := range groups {
		if room > 0 {
			room -= x.pick(g.first())
		}
	}
	for _, g := range groups {
		for _, e := range g.examples() {
			if room <= 0 {
				return
			}
			room -= x.pick(e)
			for _, near := range e.context {
				if !x.log || !near.head.logged {
					room -= x.pick(near)
				}
			}
		}
	}
}

func (x *excerpt) pickEnds() {
	ends := x.tail
	switch {
	case x.log:
		ends = x.tail[len(x.tail)-1:]
	case x.entries > fewEntries:
		ends = slices.Concat(x.head, x.tail[len(x.tail)-tailEntries:])
	}
	for i, e := range ends {
		if (i == 0 || !e.same(ends[i-1])) && (!x.log || e.head.level.routine()) {
			x.pick(e)
		}
	}
}

// pickRoutine takes rare lines, and first those that have no level: they did not come through the logger.
func (x *excerpt) pickRoutine(room int) {
	var common []*logGroup
	for _, g := range slices.Concat(x.tables[levelPlain].ranked(), x.tables[levelInfo].ranked()) {
		switch {
		case g.commonness() > 0:
			common = append(common, g)
		case room > 0:
			room -= x.pick(g.examples()...)
		}
	}
	if !x.log {
		return
	}
	for _, g := range common {
		if room > 0 && g.standsOut() {
			room -= x.pick(g.first())
		}
	}
	slices.SortStableFunc(common, byFrequency)
	for _, g := range common[:min(len(common), commonExamples)] {
		x.pick(g.first())
	}
}

// A lineCount says where the lines went that are not blank.
type lineCount struct {
	shown, trimmed, repeats int
	unseen                  [logLevels]int
}

func (x *excerpt) show(r *Report) {
	var count lineCount
	for level := range x.tables {
		count.unseen[level] = x.tables[level].lines
	}
	seen := map[*logGroup]*logEntry{} // the first that was shown
	next := 0
	for _, e := range slices.SortedFunc(maps.Keys(x.picked), byPosition) {
		if !x.log && e.offset > next {
			r.Rest = append(r.Rest, gapMark(e.offset-next))
		}
		next = e.offset + e.span
		lines, level := e.lines(), e.head.level
		switch g := x.tables[level].groups[e.key]; {
		case g == nil || e.serial < g.first().serial: // its group was dropped
			count.unseen[level] -= e.span
			count.repeats += e.span
		case seen[g] == nil:
			seen[g] = e
			count.unseen[level] -= g.span
			count.repeats += g.span
			if x.log || !level.routine() {
				r.Events = append(r.Events, Event{level.String(), g.count, g.services[:min(len(g.services), maxServices)], e.lines()})
			}
			if x.log || !level.routine() || len(g.variants) == 1 && !g.varied {
				lines[0] += x.tally(g)
			}
		case x.log:
			lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(seen[g].more, line) })
		}
		shown := min(len(lines), 1+len(e.more))
		count.shown += shown
		count.trimmed += e.span - shown
		count.repeats -= e.span
		r.Rest = append(r.Rest, lines...)
	}
	if !x.log && x.lines > next {
		r.Rest = append(r.Rest, gapMark(x.lines-next))
	}
	x.account(r, count)
}

// tally says how often a group was seen and where, unless that can be seen.
func (x *excerpt) tally(g *logGroup) string {
	if !g.varied && g.count == len(g.variants) || g.count == 2 && x.picked[g.first()] && x.picked[g.last] {
		return ""
	}
	tally := fmt.Sprintf(" [×%d", g.count)
	if len(g.services) > 1 {
		tally += " " + strings.Join(g.services[:min(len(g.services), maxServices)], ",")
	}
	if len(g.services) > maxServices {
		tally += ",…"
	}
	return tally + "]"
}

// account says what became of each line of a log. In other output the gaps say it, unless they hide a problem.
func (x *excerpt) account(r *Report, c lineCount) {
	problems := c.unseen[levelFatal] + c.unseen[levelError] + c.unseen[levelSuspect]
	if c.shown == x.lines || !x.log && problems+c.unseen[levelWarning] == 0 {
		if c.trimmed > 0 {
			r.omit("frames")
		}
		return
	}
	var parts []string
	for _, part := range []struct {
		n    int
		what string
	}{
		{c.shown, "shown"}, {c.repeats, "repeats"}, {c.trimmed, "trimmed from traces"}, {problems, "of other errors"},
		{c.unseen[levelWarning], "of other warnings"}, {c.unseen[levelPlain] + c.unseen[levelInfo], "routine"}, {x.blank, "blank"},
	} {
		if part.n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", part.n, part.what))
		}
	}
	r.Rest = append(r.Rest, "lines: "+strings.Join(parts, ", "))
}
