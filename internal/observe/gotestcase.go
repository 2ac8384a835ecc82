package observe

import (
	"iter"
	"strings"
)

var (
	goTestLog       = pattern(`^(\S+\.go:\d+): ?(.*)`)
	goTestCall      = pattern(`^\s*(created by )?(\S+?)(?:\([^()]*\)| in goroutine \d+)$`)
	goTestCallSite  = pattern(`^\s*(\S.*\.(?:go|s):\d+)(?: \+0x[0-9a-f]+.*)?$`)
	goTestGoroutine = pattern(`^goroutine \d+ .*\]:$`)
	goTestTimedOut  = pattern(`^\t\t(\S+) \([\dhms.]+\)$`)
	goTestLibrary   = pattern(`^(?:panic$|(?:runtime|testing|reflect|sync|time|internal|os|io|net|syscall|context|fmt|bufio|bytes|` +
		`strings|strconv|sort|slices|maps|regexp|encoding|database/sql|crypto|math|log)[./])`)
)

// A goCase is one Go test and its output.
type goCase struct {
	failedTest
	indent, held               int
	hasSubtests, subtestFailed bool

	inStack   bool
	goroutine string // a heading that is shown if one of the project's frames follows
	call      string // a line that is a frame if a place follows
}

func newGoCase(name string) *goCase {
	c := &goCase{}
	c.begin(nil, name)
	return c
}

// goParents gives a and a/b for a/b/c.
func goParents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, c := range name {
			if c == '/' && !yield(name[:i]) {
				return
			}
		}
	}
}

func (c *goCase) read(r *Report, text string) {
	if c.stackLine(r, text) {
		return
	}
	c.say(text)
	// A test logs on its way to a failure, so the last message is the likeliest.
	if m := submatchIf(goTestLog, text, ".go:"); m != nil {
		c.Location, c.Message = m[1], m[2]
	} else if strings.HasPrefix(text, "panic: ") {
		c.Location, c.Message = "", text
	} else if m := submatchIf(goTestTimedOut, text, "\t\t"); m != nil && c.Name == "" {
		c.Name = m[1]
	}
}

// stackLine reads the stacks of a panic or a race, in which a frame is a call and then its place.
func (c *goCase) stackLine(r *Report, text string) bool {
	call := c.call
	c.call = ""
	if call != "" {
		if m := goTestCallSite().FindStringSubmatch(text); m != nil {
			c.stackFrame(r, call, m[1])
			return true
		}
		c.say(call)
	}
	switch {
	case submatchIf(goTestGoroutine, text, "goroutine ") != nil, text == "runtime stack:":
		c.inStack, c.goroutine = true, text
	case text == "WARNING: DATA RACE":
		c.inStack = true
		return false
	case c.inStack && (goTestCall().MatchString(text) || strings.HasPrefix(text, "created by ")):
		c.call = text
	default:
		return false
	}
	return true
}

func (c *goCase) stackFrame(r *Report, call, place string) {
	function := strings.TrimPrefix(call, "created by ")
	if m := goTestCall().FindStringSubmatch(call); m != nil {
		function = m[2]
	}
	if goTestLibrary().MatchString(function) || inLibrary(place) {
		r.omit("library frames")
		return
	}
	if c.goroutine != "" {
		c.show(c.goroutine)
		c.goroutine = ""
	}
	lead := "at "
	if strings.HasPrefix(call, "created by ") {
		lead = "created by "
	}
	c.at(r, place, lead+function[strings.LastIndexByte(function, '/')+1:]+" "+place)
}

func (c *goCase) finish(r *Report) {
	c.say(c.call)
	c.failedTest.finish(r)
}
