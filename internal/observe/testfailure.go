package observe

import (
	"cmp"
	"slices"
	"strings"
)

// A failedTest is a Failure that is still being read. Its zero value is none.
type failedTest struct {
	Failure
	declared string // the test's own file or place, shown if nothing else leads there
}

func (t *failedTest) isOpen() bool { return len(t.Lines) > 0 }

// begin finishes the failure before, and starts one.
func (t *failedTest) begin(r *Report, name string) {
	t.finish(r)
	t.Name = name
	t.show("FAIL " + name)
}

// say shows a line of the failure's text. The first is its message.
func (t *failedTest) say(text string) {
	if !isBlank(text) {
		t.Message = cmp.Or(t.Message, strings.TrimSpace(text))
		t.show(strings.TrimRight(text, " "))
	}
}

// at shows, as text, one of the project's own frames. The first is the failure's location.
func (t *failedTest) at(r *Report, place, text string) {
	if t.recurses(place) && slices.Contains(t.Lines, text) {
		r.omit("repeated frames")
		return
	}
	t.Location = cmp.Or(t.Location, place)
	t.frame(place)
	t.show(text)
}

// recurses reports whether the latest frames have come round to place several times already.
func (t *failedTest) recurses(place string) bool {
	const reach, rounds = 12, 3
	seen := 0
	for _, earlier := range t.Frames[max(0, len(t.Frames)-reach):] {
		if earlier == place {
			seen++
		}
	}
	return seen >= rounds
}

func (t *failedTest) finish(r *Report) {
	if t.isOpen() {
		r.add(t.take())
	}
}

// take gives the finished Failure, and leaves none.
func (t *failedTest) take() Failure {
	file, _, _ := strings.Cut(t.declared, ":")
	if !slices.ContainsFunc(t.Lines, func(line string) bool { return strings.Contains(line, file) }) {
		t.show("at " + t.declared)
	}
	f := t.Failure
	f.Location = cmp.Or(f.Location, t.declared)
	if f.Expected == "" && f.Actual == "" {
		f.Expected, f.Actual = comparedValues(f.Lines)
	}
	*t = failedTest{}
	return f
}

var (
	labelledValue = pattern(`^\s*(?:(?i:expected|want|right)|((?i:received|actual|got|left)))(?: [a-z]+)? *:(?: +(.*?),?)?$`)
	valuePair     = pattern(`(?:(?:= |\bgot:? )(.+?)[,;]? (?:want|expected):? |\bassert (.+) == |^(?:AssertionError: (?:\w+ differ: )?)?(.+) !==? |` +
		`^AssertionError: expected (.+) to (?:be|(?:deeply |strictly )?equal) )(.+?)(?: // .*)?$`)
	diffLegend = pattern(`^(?:- (?:Expected|Snapshot)|\+ (?:Received|actual))\b`)
)

// comparedValues finds the values that an assertion compared: by their labels, in a diff, or in a sentence.
// Where a runner does not say which is which, the left one is taken as the actual one.
func comparedValues(lines []string) (expected, actual string) {
	var labelled, differing, paired [2][]string // expected, actual
	var block *[]string                         // the value whose label stood alone on a line
	inDiff := false
	for _, line := range lines {
		if m := labelledValue().FindStringSubmatch(line); m != nil && !valuePair().MatchString(line) {
			block = &labelled[min(len(m[1]), 1)]
			if m[2] != "" {
				*block, block = []string{m[2]}, nil
			}
		} else if block != nil && !strings.HasPrefix(line, "at ") {
			*block = append(*block, line)
		} else if diffLegend().MatchString(line) {
			inDiff = true
		} else if side := strings.IndexByte("-+", (line + " ")[0]); inDiff && side >= 0 {
			differing[side] = append(differing[side], strings.TrimSpace(line[1:]))
		} else if m := valuePair().FindStringSubmatch(line); m != nil {
			paired = [2][]string{{m[5]}, {strings.TrimSpace(cmp.Or(m[1:5]...))}}
		}
	}
	for _, values := range [][2][]string{labelled, differing, paired} {
		if len(values[0])+len(values[1]) > 0 {
			return strings.Join(values[0], "\n"), strings.Join(values[1], "\n")
		}
	}
	return "", ""
}

// heldFailures are finished failures that a later part of the output may rename or replace.
type heldFailures struct {
	all  []Failure
	size int
}

// hold finishes t. When there is no more room, the earlier failures go to the report as they are.
func (h *heldFailures) hold(r *Report, t *failedTest) {
	if !t.isOpen() {
		return
	}
	f := t.take()
	if h.size > maxFailureBytes {
		h.release(r)
	}
	h.size += f.size()
	h.all = append(h.all, f)
}

func (h *heldFailures) release(r *Report) {
	for _, f := range h.all {
		r.add(f)
	}
	*h = heldFailures{}
}
