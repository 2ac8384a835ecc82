package observe

import (
	"slices"
	"strings"
)

var (
	jsTestFrame   = pattern(`^(?:async )?(?:(.*?) \()?(.+:\d+:\d+|<anonymous>|native|index \d+)\)?(?: \{)?$`)
	jsTestUnnamed = pattern(`^$|<anonymous>$|^Object\.to[A-Z]\w*$`)
	jsTestSource  = pattern(`^\s*(?:>? *\d+ ?\|(?: .*)?|(\|\s*\^+))$`)
	jsTestNoise   = pattern(`^\s*(?:@@ -\d.* @@|\.\.\. \d+ lines matching cause stack trace \.\.\.|` +
		`(?:generatedMessage: \w+|code: 'ERR_ASSERTION'|operator: '.*'|diff: 'simple'),?)$`)
)

// A jsFailure is a failed test of JavaScript's, whose text may hold stacks and excerpts of source.
type jsFailure struct {
	failedTest
	numbered int  // how many of the last lines shown look like an excerpt's, as a table in a diff may
	pointed  bool // a caret has shown that they are one
}

func (t *jsFailure) read(r *Report, text string) {
	if t.excerptLine(r, text) {
		return
	}
	if frame, ok := strings.CutPrefix(strings.TrimSpace(text), "at "); ok && t.stackLine(r, frame) {
		return
	}
	if !jsTestNoise().MatchString(text) {
		t.say(text)
	}
}

// excerptLine shows numbered lines until a caret proves them to be source.
func (t *jsFailure) excerptLine(r *Report, text string) bool {
	m := submatchIf(jsTestSource, text, "|")
	switch {
	case m == nil:
		t.numbered, t.pointed = 0, false
	case m[1] != "":
		for ; t.numbered > 0 && t.isOpen() && jsTestSource().MatchString(t.Lines[len(t.Lines)-1]); t.numbered-- {
			t.Lines = t.Lines[:len(t.Lines)-1]
		}
		t.pointed = true
		r.omit("source")
	case !t.pointed:
		t.numbered++
		t.show(text)
	}
	return m != nil
}

// stackLine reads "function (place)" or "place".
func (t *jsFailure) stackLine(r *Report, text string) bool {
	m := jsTestFrame().FindStringSubmatch(text)
	if m != nil {
		t.call(r, m[1], m[2])
	}
	return m != nil
}

func (t *jsFailure) call(r *Report, function, place string) {
	switch {
	case inLibrary(place):
		r.omit("library frames")
	case slices.Contains(t.Frames, place): // a cause repeats its callers
	case jsTestUnnamed().MatchString(function):
		t.at(r, place, "at "+place)
	default:
		t.at(r, place, "at "+function+" ("+place+")")
	}
}
