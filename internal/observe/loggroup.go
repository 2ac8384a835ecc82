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
	maxFamilies   = 4096
	maxServices   = 8 // named for one group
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

// A logFamily is the groups that begin with the same word and have as many. They may be one message with a name in it.
type logFamily struct{ groups int }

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
	t.entries++
	t.lines += e.span
	shape := logShape(e.head.body)
	e.key = logKey(sha256.Sum256([]byte(strings.Join(slices.Concat(shape, logShape(strings.Join(e.more, "\n"))), " "))))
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
	if i := slices.IndexFunc(shape, func(word string) bool { return levelNamed(strings.ToLower(word)) == levelPlain }); i >= 0 {
		name += shape[i]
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

// shrink drops the groups that would be shown last.
func (t *logTable) shrink() {
	kept := map[*logGroup]bool{}
	t.size = 0
	for _, g := range t.ranked() {
		if t.size += g.size(); t.size > maxTableBytes/2 {
			t.size -= g.size()
			break
		}
		kept[g] = true
	}
	maps.DeleteFunc(t.groups, func(_ logKey, g *logGroup) bool { return !kept[g] })
}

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
func (g *logGroup) commonness() int {
	const few = 8
	return g.count * g.family.groups / few
}

func (g *logGroup) add(e *logEntry) {
	g.count++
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
	return e.head.body == other.head.body && e.heading == other.heading && slices.Equal(e.more, other.more)
}
