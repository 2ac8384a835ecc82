package observe

import (
	"slices"
	"strings"
)

var (
	pytestPlace    = pattern(`^((?:<.*>|\S+\.\w+):\d+)(?::? ?|: (in \S+)|: [\w.]+)$`)
	pytestArgument = pattern(`^\w+ += `)
	pytestCaptured = pattern(`^-+ (Captured .*?) -+$`)
	pytestNoise    = pattern(`^(?:[_ ]+|self = <[^,]*>|\w+ += <[^,]* at 0x\w+>|Hint: make sure your test modules.*|>\s+use 'pytest --fixtures.*|` +
		`E\s+(?:Use -v+ to get .*|Omitting \d+ identical items.*|\+\s+where <(?:function|module|bound method|built-in) .*> = [\w.]+))$`)
)

// A pytestFailure reads one failure. In the long style an entry of the traceback has the function's
// arguments, its source with > at the failing line, any error marked E, and only then its place.
type pytestFailure struct {
	pyFailure
	entry    Failure // arguments and indented lines, until it is known whose and what they are
	margin   int     // of the E lines being read
	captured bool
}

func (t *pytestFailure) open(r *Report, title string) {
	t.begin(r, title)
	for _, phase := range []string{"ERROR at setup of ", "ERROR at teardown of ", "ERROR collecting "} {
		if name, ok := strings.CutPrefix(title, phase); ok {
			t.Name, t.Lines[0] = name, title
		}
	}
}

func (t *pytestFailure) read(r *Report, text string) {
	if m := submatchIf(pytestCaptured, text, "- Captured"); m != nil {
		t.settle()
		t.captured = true
		t.show(m[1] + ":")
		return
	}
	place := pytestPlace().FindStringSubmatch(text)
	switch {
	case isBlank(text):
	case t.captured:
		t.say(text)
	case pytestNoise().MatchString(text):
	case text == "E" || strings.HasPrefix(text, "E  "):
		t.errorLine(text[1:])
	case strings.HasPrefix(text, ">   ") && t.margin == 0:
		t.entry.Lines = slices.DeleteFunc(t.entry.Lines, func(line string) bool { return line[0] == ' ' })
		t.inSource = true
		r.omit("source")
	case place != nil:
		if !inLibrary(place[1]) {
			t.settle()
		}
		t.call(r, place[1], strings.TrimRight(text, ": "))
		t.entry, t.margin, t.inSource = Failure{}, 0, place[2] != ""
	case pytestArgument().MatchString(text), strings.HasPrefix(text, "    ") && !t.inSource:
		t.entry.show(text)
	default:
		if !t.inSource {
			t.settle()
		}
		t.pyFailure.read(r, text)
	}
}

func (t *pytestFailure) errorLine(text string) {
	if t.margin == 0 {
		t.margin = indentWidth(text)
		t.Message = "" // of chained errors, the last is the one that failed the test
	}
	text = outdent(text, t.margin)
	if m := submatchIf(pyTestFrame, text, `File "`); m != nil {
		t.Location = m[1]
		t.show(text)
	} else if !pyTestNoise().MatchString(text) {
		t.say(text)
	}
}

// settle shows the lines that were not found to be source, or a library's.
func (t *pytestFailure) settle() {
	for _, line := range t.entry.Lines {
		// An argument is often passed down unchanged.
		if line[0] == ' ' || !slices.Contains(t.Lines, line) {
			t.show(line)
		}
	}
	t.entry = Failure{}
}
