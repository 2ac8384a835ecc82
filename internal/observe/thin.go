package observe

import (
	"strconv"
	"strings"
)

var gapLine = pattern(`^… (\d+) lines?$`)

// A weighedLine is one of a long failure's, or the mark of a gap between them.
type weighedLine struct {
	text   string
	gap    int  // how many lines the mark stands for
	common bool // many others differ from it only in ids and numbers
	plain  bool // it is neither worded like a problem nor a change in a diff
}

// thin shortens a failure to maxFailureLines and marks the gaps. Its ends stay. Between them what says least goes
// first, as the one line that matters may be anywhere in what a test printed.
func thin(texts []string) []string {
	lines := leaveOut(weigh(texts), tailEntries, func(l weighedLine) bool { return l.common && l.plain })
	for _, step := range []struct {
		ends int
		goes func(weighedLine) bool
	}{
		{maxFailureLines / 4, func(l weighedLine) bool { return l.common }},
		{maxFailureLines / 4, func(l weighedLine) bool { return l.plain }},
		{maxFailureLines/2 - 1, func(weighedLine) bool { return true }},
	} {
		if len(lines) > maxFailureLines {
			lines = leaveOut(lines, step.ends, step.goes)
		}
	}
	texts = make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return texts
}

func weigh(texts []string) []weighedLine {
	shapes, counts := make([]string, len(texts)), map[string]int{}
	for i, text := range texts {
		shapes[i] = strings.Join(logShape(text), " ")
		counts[shapes[i]]++
	}
	lines := make([]weighedLine, len(texts))
	for i, text := range texts {
		change := strings.IndexAny(strings.TrimSpace(text), "+-") == 0
		level, _ := levelOf(text)
		lines[i] = weighedLine{text: text, common: counts[shapes[i]] >= seldom && !change, plain: level.routine() && !change}
		if m := submatchIf(gapLine, text, "… "); m != nil {
			lines[i].gap, _ = strconv.Atoi(m[1])
		}
	}
	return lines
}

// leaveOut puts a mark for each run of the lines that go. It spares some at either end.
func leaveOut(lines []weighedLine, ends int, goes func(weighedLine) bool) (kept []weighedLine) {
	for i, l := range lines {
		if l.gap == 0 && (i < ends || i >= len(lines)-ends || !goes(l)) {
			kept = append(kept, l)
			continue
		}
		gap := max(l.gap, 1)
		if last := len(kept) - 1; last >= 0 && kept[last].gap > 0 {
			gap, kept = gap+kept[last].gap, kept[:last]
		}
		kept = append(kept, weighedLine{text: gapMark(gap), gap: gap})
	}
	return kept
}
