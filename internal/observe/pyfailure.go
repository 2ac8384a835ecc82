package observe

import "strings"

var (
	pyTestFrame     = pattern(`^[ |]*File "(.+", line \d+)(, in .*)?$`)
	pyTestSource    = pattern(`^(?: +\| )?    [^|]`) // an exception group draws a margin
	pyTestException = pattern(`^(?:\w+\.)*[A-Z]\w*(?:: |$)`)
	pyTestNoise     = pattern(`^\s*(?:[~^]+|\? [-+^\s]*|Traceback(?: \(most recent call last\))?:)\s*$`)
)

// A pyFailure is a failed test of Python's, whose text may hold tracebacks.
type pyFailure struct {
	failedTest
	inSource bool // indented lines are the source of the frame before
}

func (t *pyFailure) read(r *Report, text string) {
	if m := submatchIf(pyTestFrame, text, `File "`); m != nil {
		t.call(r, m[1], strings.TrimLeft(text, " |"))
		// The line of a syntax error, which is in no function, is kept.
		t.inSource = m[2] != ""
		return
	}
	if t.inSource && pyTestSource().MatchString(text) {
		r.omit("source")
		return
	}
	if t.inSource && pyTestException().MatchString(text) {
		t.Message = text
	}
	t.inSource = false
	if !pyTestNoise().MatchString(text) {
		t.say(text)
	}
}

// call shows a frame if it is the project's. The innermost comes last.
func (t *pyFailure) call(r *Report, place, text string) {
	if inLibrary(place) {
		r.omit("library frames")
		return
	}
	t.Location = place
	t.at(r, place, text)
}
