package observe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

var (
	goTestEvent   = pattern(`^=== (RUN|PAUSE|CONT|NAME) +(\S*)$`)
	goTestResult  = pattern(`^(.*?)--- (PASS|FAIL|SKIP): (\S+)(?: \([\d.]+s\))?$`)
	goTestPackage = pattern(`^(ok  |FAIL|\?   )\t(\S+)(?:\t(?:[\d.]+s|\(cached\)))?(.*)$`)
)

// goTest reads go test. With -v a test's output comes before its result, and without it, after.
// A test with subtests is counted as those.
type goTest struct {
	active   bool
	running  map[string]*goCase // started, and with no result yet
	held     int                // the bytes of their output
	current  *goCase            // the one that is printing
	failed   []*goCase          // the latest failure, after its parents
	crash    *goCase            // the one that a panic or a race is being read into
	packages int                // that passed
}

func (p *goTest) line(r *Report, text string) bool {
	if p.boundary(r, text) {
		p.active = true
		r.recognise("go test")
		return true
	}
	return p.crashLine(r, text) || p.output(r, text)
}

// boundary reads the lines that start and end tests and packages.
func (p *goTest) boundary(r *Report, text string) bool {
	if m := submatchIf(goTestEvent, text, "=== "); m != nil {
		p.closeFailures(r, 0)
		p.current = p.start(m[2])
	} else if m := submatchIf(goTestResult, text, "--- "); m != nil && (p.active || isBlank(m[1])) {
		// A test may have printed with no newline.
		if !isBlank(m[1]) && !p.output(r, m[1]) {
			r.release(m[1])
		}
		p.result(r, m[2], m[3], indentWidth(m[1]))
	} else if m := submatchIf(goTestPackage, text, "\t"); m != nil {
		p.closePackage(r, m[1] == "FAIL")
		if m[1] == "ok  " {
			p.packages++
		}
		if m[1] == "FAIL" || m[1] == "ok  " && m[3] != "" {
			r.note(strings.TrimSpace(m[1]) + "\t" + m[2] + m[3])
		}
	} else if p.active && (text == "PASS" || text == "FAIL") {
		p.closeFailures(r, 0)
	} else {
		return false
	}
	return true
}

func (p *goTest) start(name string) *goCase {
	if c := p.running[name]; c != nil || name == "" {
		return c
	}
	if p.running == nil {
		p.running = map[string]*goCase{}
	}
	if len(p.running) == maxTests {
		return nil
	}
	for parent := range goParents(name) {
		if c := p.running[parent]; c != nil {
			c.hasSubtests = true
		}
	}
	p.running[name] = newGoCase(name)
	return p.running[name]
}

func (p *goTest) result(r *Report, outcome, name string, indent int) {
	p.closeFailures(r, indent)
	c := p.running[name]
	if c == nil {
		c = newGoCase(name)
	}
	delete(p.running, name)
	p.held -= c.held
	p.current = nil
	switch {
	case outcome == "FAIL":
		for parent := range goParents(name) {
			if c := p.running[parent]; c != nil {
				c.subtestFailed = true
			}
		}
		for _, parent := range p.failed {
			parent.subtestFailed = true
		}
		c.indent = indent
		p.failed = append(p.failed, c)
	case outcome == "SKIP":
		r.Skipped++
	case !c.hasSubtests:
		r.Passed++
		r.omit("passes")
	}
}

// crashLine reads a panic, which lasts to the end of its package, or the report of a race.
func (p *goTest) crashLine(r *Report, text string) bool {
	const raceRule = "=================="
	if p.crash != nil {
		if text == raceRule {
			p.closeCrash(r)
		} else {
			p.crash.read(r, text)
		}
		return true
	}
	panics := strings.HasPrefix(text, "panic: ") || strings.HasPrefix(text, "fatal error: ")
	switch {
	case p.current != nil:
		return false
	case panics && len(p.failed) > 0 && strings.Contains(text, "[recovered"):
		p.crash = p.failed[len(p.failed)-1]
	case panics && p.active, strings.HasPrefix(text, "panic: test timed out"), text == "WARNING: DATA RACE":
		p.closeFailures(r, 0)
		p.crash = &goCase{}
		if panics {
			r.Failed++
		}
	default:
		return p.active && text == raceRule
	}
	p.crash.read(r, text)
	return true
}

// output gives a line to the test that printed it.
func (p *goTest) output(r *Report, text string) bool {
	if c := p.current; c != nil {
		if len(c.Lines) < maxFailureLines {
			if p.held > maxFailureBytes {
				return false
			}
			c.held += len(text)
			p.held += len(text)
		}
		c.read(r, outdent(text, 4))
		return true
	}
	if len(p.failed) == 0 {
		return false
	}
	// An example's output is not indented.
	if !isBlank(text) && !strings.HasPrefix(p.failed[0].Name, "Example") {
		if p.closeFailures(r, indentWidth(text)); len(p.failed) == 0 {
			return false
		}
	}
	c := p.failed[len(p.failed)-1]
	c.read(r, outdent(text, c.indent+4))
	return true
}

func (p *goTest) closeCrash(r *Report) {
	if p.crash != nil && !slices.Contains(p.failed, p.crash) {
		p.crash.finish(r)
	}
	p.crash = nil
}

// closeFailures finishes the failures whose results were indented by at least indent.
func (p *goTest) closeFailures(r *Report, indent int) {
	p.closeCrash(r)
	for len(p.failed) > 0 && p.failed[len(p.failed)-1].indent >= indent {
		c := p.failed[len(p.failed)-1]
		p.failed = p.failed[:len(p.failed)-1]
		if !c.subtestFailed {
			r.Failed++
		}
		if !c.subtestFailed || len(c.Lines) > 1 {
			c.finish(r)
		}
	}
}

// closePackage shows the tests that never ended: they crashed, exited or hung.
func (p *goTest) closePackage(r *Report, failed bool) {
	p.closeFailures(r, 0)
	for _, name := range slices.Sorted(maps.Keys(p.running)) {
		switch c := p.running[name]; {
		case failed && (len(c.Lines) > 1 || c == p.current):
			r.Failed++
			c.finish(r)
		case failed && !c.hasSubtests:
			r.note("unfinished: " + name)
		}
	}
	p.running, p.current, p.held = nil, nil, 0
}

func (p *goTest) end(r *Report) {
	p.closePackage(r, true)
	// Without -v, packages are all that can be counted.
	if p.packages > 0 && r.Passed == 0 {
		r.note(fmt.Sprintf("packages ok: %d", p.packages))
	}
}
