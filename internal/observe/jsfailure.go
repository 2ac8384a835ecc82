package observe

import (
	"slices"
	"strings"
)

var (
	jsTestFrame   = pattern(`^(?:async )?(?:(.*?) \()?(.+:\d+:\d+|<anonymous>|native|index \d+)\)?(?: \{)?$`)
	jsTestLibrary = pattern(`node_modules[/\\]|^node:|^internal/|^(?:<anonymous>|native|index \d+)$`)
	jsTestUnnamed = pattern(`^$|<anonymous>$|^Object\.to[A-Z]\w*$`)
	jsTestSource  = pattern(`^\s*(?:>? *\d+ ?\|(?: .*)?|\|\s*\^+)$`)
	jsTestNoise   = pattern(`^\s*(?:@@ -\d.* @@|\.\.\. \d+ lines matching cause stack trace \.\.\.|` +
		`(?:generatedMessage: \w+|code: 'ERR_ASSERTION'|operator: '.*'|diff: 'simple'),?)$`)
)

// A jsFailure is a failed test of JavaScript's, whose text may hold stacks and excerpts of source.
type jsFailure struct{ failedTest }

func (t *jsFailure) read(r *Report, text string) {
	if frame, ok := strings.CutPrefix(strings.TrimSpace(text), "at "); ok && t.stackLine(r, frame) {
		return
	}
	if jsTestSource().MatchString(text) {
		r.omit("source")
	} else if !jsTestNoise().MatchString(text) {
		t.say(text)
	}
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
	case jsTestLibrary().MatchString(place):
		r.omit("library frames")
	case slices.Contains(t.Frames, place): // a cause repeats its callers
	case jsTestUnnamed().MatchString(function):
		t.at(place, "at "+place)
	default:
		t.at(place, "at "+function+" ("+place+")")
	}
}
