package observe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The bytes that the parts of a summary may take.
const (
	failuresRoom = 32 << 10 // for failures in full, and as much again for the rest in a line each
	warningsRoom = 3 << 10  // likewise, for warnings beside failures
	notesRoom    = 48 << 10
)

// How many alike failures are named.
const (
	maxAlike         = 300
	maxAlikeWarnings = 5 // beside failures
)

// A page takes lines while it has room.
type page struct {
	lines []string
	room  int
}

// add takes all the lines or none.
func (p *page) add(lines ...string) bool {
	size := 0
	for _, line := range lines {
		size += len(line) + 1
	}
	if size > p.room {
		return false
	}
	p.lines, p.room = append(p.lines, lines...), p.room-size
	return true
}

func (r *Report) failureLines() []string {
	var failures, warnings []*Failure
	for i := range r.Failures {
		if f := &r.Failures[i]; f.Warning {
			warnings = append(warnings, f)
		} else {
			failures = append(failures, f)
		}
	}
	lines, lost := listing(failures, failuresRoom, maxAlike)
	room, named := failuresRoom, maxAlike
	if len(failures) > 0 {
		room, named = warningsRoom, maxAlikeWarnings
	}
	more, lostWarnings := listing(warnings, room, named)
	lines = append(lines, more...)
	if lost += lostWarnings + r.lostFailures; lost > 0 {
		lines = append(lines, fmt.Sprintf("… %d more not shown", lost))
	}
	return lines
}

// listing shows each group in full while there is room, then in a line, and counts the failures that are left.
func listing(failures []*Failure, room, named int) (lines []string, lost int) {
	full, brief := page{room: room}, page{room: room}
	for i, group := range variedFirst(groupAlike(failures)) {
		first, others := group[0], alike(group, named)
		if i == 0 { // however long it is
			full.room = max(full.room, first.size()+len(others))
		}
		if !full.add(withOthers(first.shown(), others)...) && !brief.add(withOthers([]string{first.brief()}, others)...) {
			lost += len(group)
		}
	}
	return append(full.lines, brief.lines...), lost
}

func withOthers(lines []string, others string) []string {
	if others == "" {
		return lines
	}
	return append(slices.Clip(lines), others)
}

// groupAlike keeps the order in which each kind first came.
func groupAlike(failures []*Failure) (groups [][]*Failure) {
	index := map[string]int{}
	for _, f := range failures {
		kind := f.kind()
		i, seen := index[kind]
		if !seen {
			i, index[kind], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}

// variedFirst puts last the groups whose message has often come with other numbers or quoted text,
// so that the rows of one table of tests do not push out a different failure.
func variedFirst(groups [][]*Failure) [][]*Failure {
	const often = 10
	var first, last [][]*Failure
	seen := map[string]int{}
	for _, group := range groups {
		wording := literal().ReplaceAllString(group[0].Message, "")
		if seen[wording]++; seen[wording] > often {
			last = append(last, group)
		} else {
			first = append(first, group)
		}
	}
	return append(first, last...)
}

var literal = pattern(`\d+|"[^"]*"|'[^']*'|‘[^’]*’`)

// kind is the same for failures that differ only by name and place.
func (f *Failure) kind() string {
	if f.Warning && f.Message != "" {
		return f.Message
	}
	text := strings.Join(f.Lines, "\n")
	for _, own := range []string{f.Location, f.Name} {
		if own != "" {
			text = strings.Replace(text, own, "\x00", 1)
		}
	}
	return f.Message + "\x00" + text
}

// alike names the failures of a group after its first.
func alike(group []*Failure, named int) string {
	first, others := group[0], group[1:]
	if len(others) == 0 {
		return ""
	}
	var labels []string
	for _, f := range others {
		label := strings.TrimSpace(unless(f.Name, first.Name) + " " + unless(f.Location, first.Location))
		if label == "" || slices.Contains(labels, label) {
			continue
		}
		if len(labels) == named {
			labels = append(labels, "…")
			break
		}
		labels = append(labels, label)
	}
	return strings.TrimSuffix(fmt.Sprintf("  +%d alike: %s", len(others), strings.Join(labels, ", ")), ": ")
}

func unless(text, same string) string {
	if text == same {
		return ""
	}
	return text
}

func (f *Failure) shown() []string {
	if f.thinned || len(f.Lines) > maxFailureLines {
		return thin(f.Lines)
	}
	return f.Lines
}

func (f *Failure) brief() string {
	const longest = 300
	message := f.Message
	if len(f.Lines) > 0 {
		message = cmp.Or(message, f.Lines[0])
	}
	if message, _, _ = strings.Cut(message, "\n"); len(message) > longest {
		message = strings.ToValidUTF8(message[:longest], "") + "…"
	}
	return strings.TrimSpace(strings.TrimSpace(f.Name+" "+f.Location) + " " + message)
}
