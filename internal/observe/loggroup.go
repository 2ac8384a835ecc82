package observe

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	maxTableBytes = 2 << 20 // for each level
	maxFamilyName = 32
	maxFamilies   = 4096
	maxServices   = 8 // named for one group
	seldom        = 8 // a line that comes less often is rare
	// A group with no more variants than these shows each; one with more shows its first and last.
	maxLogVariants   = 4
	maxOtherVariants = 20
)

// A logGroup is the entries that differ only in time, service, ids and numbers.
type logGroup struct {
	variants    []*logEntry // the first that are not the same to the letter
	varied      bool        // there were more
	last        *logEntry
	count, span int
	services    []string
	family      *logFamily
	rank        int // how many groups its family had before it
}

// A logFamily is the groups whose messages have the same first word and length. They may be one message with a name in it.
type logFamily struct{ groups, entries int }

type logKey [sha256.Size]byte

// A logTable holds the groups of one level, so that no level can crowd out another.
type logTable struct {
	groups         map[logKey]*logGroup
	families       map[string]*logFamily
	size           int
	entries, lines int // with those of the groups that were dropped
}

func (t *logTable) add(e *logEntry) {
	if t.groups == nil {
		t.groups, t.families = map[logKey]*logGroup{}, map[string]*logFamily{}
	}
	e.serial = t.entries
	t.entries++
	t.lines += e.span
	shape := logShape(e.head.body)
	e.key = logKey(sha256.Sum256([]byte(e.heading + strings.Join(slices.Concat(shape, logShape(strings.Join(e.more, "\n"))), " "))))
	g := t.groups[e.key]
	if g == nil {
		g = &logGroup{family: t.family(shape, e.head.body)}
		g.rank = g.family.groups
		g.family.groups++
		t.groups[e.key] = g
	}
	t.size -= g.size()
	g.add(e)
	t.size += g.size()
	if t.size > maxTableBytes {
		t.shrink()
	}
}

func (t *logTable) family(shape []string, line string) *logFamily {
	name := strconv.Itoa(len(strings.Fields(line)))
	shape = shape[slices.IndexFunc(shape, func(word string) bool { return word == "msg" || word == "message" })+1:]
	if i := slices.IndexFunc(shape, func(word string) bool { return levelNamed(strings.ToLower(word)) == levelPlain }); i >= 0 {
		name += shape[i][:min(len(shape[i]), maxFamilyName)]
	}
	f := t.families[name]
	if f == nil {
		if len(t.families) == maxFamilies {
			clear(t.families)
		}
		f = &logFamily{}
		t.families[name] = f
	}
	return f
}

// shrink keeps the groups that would be shown first, and the most frequent, whose counts must stay true.
func (t *logTable) shrink() {
	ranked := t.ranked()
	frequent := slices.SortedStableFunc(slices.Values(ranked), byFrequency)
	kept := map[logKey]*logGroup{}
	t.size = 0
	for _, groups := range [][]*logGroup{ranked, frequent} {
		limit := t.size + maxTableBytes/4
		for _, g := range groups {
			if key := g.first().key; kept[key] == nil && t.size < limit {
				kept[key] = g
				t.size += g.size()
			}
		}
	}
	t.groups = kept
}

func byFrequency(a, b *logGroup) int { return b.count - a.count }

// ranked gives the groups, with those first that say most. Among problems those are one of each family,
// from both ends of the output; among routine lines, the rarest and then the latest.
func (t *logTable) ranked() []*logGroup {
	groups := slices.SortedFunc(maps.Values(t.groups), func(a, b *logGroup) int { return b.first().at - a.first().at })
	worth := make(map[*logGroup][2]int, len(groups))
	for i, g := range groups {
		if g.first().head.level.routine() {
			worth[g] = [2]int{g.commonness(), i}
		} else {
			worth[g] = [2]int{g.rank, min(i, len(groups)-1-i)}
		}
	}
	slices.SortStableFunc(groups, func(a, b *logGroup) int { return cmp.Or(worth[a][0]-worth[b][0], worth[a][1]-worth[b][1]) })
	return groups
}

func (g *logGroup) first() *logEntry { return g.variants[0] }

// commonness is 0 for a rare line, and grows as more are like it.
func (g *logGroup) commonness() int { return g.count * g.family.groups / seldom }

// standsOut reports whether g is far rarer than is usual in its family, like one request for an odd path.
func (g *logGroup) standsOut() bool { return g.count*g.family.groups*seldom < g.family.entries }

func (g *logGroup) add(e *logEntry) {
	g.count++
	g.family.entries++
	g.span += e.span
	if s := e.head.service; s != "" && len(g.services) <= maxServices && !slices.Contains(g.services, s) {
		g.services = append(g.services, s)
	}
	g.last = e
	limit := maxOtherVariants
	if e.head.logged || e.head.level.routine() {
		limit = maxLogVariants
	}
	switch {
	case g.varied || slices.ContainsFunc(g.variants, e.same):
	case len(g.variants) < limit:
		g.variants = append(g.variants, e)
	default:
		g.variants, g.varied = []*logEntry{g.first()}, true
	}
}

// examples gives the entries that stand for the group.
func (g *logGroup) examples() []*logEntry {
	if g.varied && !g.first().head.level.routine() {
		return []*logEntry{g.first(), g.last}
	}
	return g.variants
}

func (g *logGroup) size() (size int) {
	const overhead = 512 // of an entry and its group
	if g.last == nil {
		return 0
	}
	for _, e := range append(slices.Clip(g.variants), g.last) {
		size += overhead + 2*e.size
	}
	return size
}

// same reports whether two entries differ only in time and service.
func (e *logEntry) same(other *logEntry) bool {
	return e.head.body == other.head.body && slices.Equal(e.more, other.more)
}
