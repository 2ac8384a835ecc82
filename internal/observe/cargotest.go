package observe

import (
	"cmp"
	"strings"
)

var (
	cargoTestStart    = pattern(`^running \d+ tests?$`)
	cargoTestTarget   = pattern(`^ +(?:Running .*\(.*deps.*\)|Doc-tests \S+)$`)
	cargoTestResult   = pattern(`^(?:test (.+?)(?: - should panic)? \.\.\. ?(.*)|(\S+) --- (FAILED)|(ok|FAILED)|[.iF]+(?: \d+/\d+)?| \d+/\d+)$`)
	cargoTestHeading  = pattern(`^---- (.+) stdout ----$`)
	cargoTestPanic    = pattern(`^thread '(.*?)'(?: \(\d+\))? (panicked at (?:'.*', )?(\S+:\d+:\d+)?.*)`)
	cargoTestFunction = pattern(`^ +\d+: +(?:0x[0-9a-f]+ - )?(.*)`)
	cargoTestNoise    = pattern(`^note: (?:run with .RUST_BACKTRACE|Some details are omitted)|^ *\|[ ^]*$`)
)

type cargoTestSection int

const (
	cargoTestOutside cargoTestSection = iota
	cargoTestRunning
	cargoTestSuccesses
	cargoTestOutputs // of each failed test
	cargoTestNames
)

// cargoTest reads the test harness of Rust.
type cargoTest struct {
	section  cargoTestSection
	progress testProgress
	failure  failedTest
	told     nameSet
	panics   heldFailures // with --nocapture; tests that should panic pass

	inBacktrace bool
	function    string // of the frame whose place is next
}

func (p *cargoTest) line(r *Report, text string) bool {
	if submatchIf(cargoTestStart, text, "running ") != nil && p.section <= cargoTestRunning {
		p.end(r)
		p.section = cargoTestRunning
		r.recognise("cargo test")
		return true
	}
	if p.section == cargoTestOutside {
		if strings.HasPrefix(text, "error: ") && strings.Contains(text, "test failed, to rerun pass ") {
			r.note(text)
			return true
		}
		return submatchIf(cargoTestTarget, text, "   ") != nil
	}
	switch m := cargoTestHeading().FindStringSubmatch(text); {
	case strings.HasPrefix(text, "test result: "):
		if strings.HasPrefix(text, "test result: ok") {
			p.panics = heldFailures{}
		}
		countTests(r, text)
		p.progress.supersede()
		p.end(r)
	case text == "successes:" && p.section < cargoTestOutputs:
		p.finish(r)
		p.section = cargoTestSuccesses
	case text == "failures:":
		p.finish(r)
		p.section = min(max(p.section+1, cargoTestOutputs), cargoTestNames)
	case p.section == cargoTestSuccesses:
	case m != nil:
		p.begin(r, m[1])
		p.section = cargoTestOutputs
	case p.section == cargoTestRunning:
		return p.progressLine(r, text)
	case p.failure.isOpen():
		p.read(r, text)
	case p.section == cargoTestNames && strings.HasPrefix(text, "    "):
		if name := text[4:]; !p.told[name] && len(p.told) < maxTests {
			p.begin(r, name)
			p.finish(r)
		}
	default:
		return text == ""
	}
	return true
}

func (p *cargoTest) progressLine(r *Report, text string) bool {
	if m := cargoTestPanic().FindStringSubmatch(text); m != nil {
		p.begin(r, m[1])
	}
	m := cargoTestResult().FindStringSubmatch(text)
	if m == nil {
		if p.failure.isOpen() {
			p.read(r, text)
		}
		return p.failure.isOpen() || text == ""
	}
	p.finish(r)
	if name := m[1] + m[3]; name != "" {
		p.progress.latest = name
	}
	switch outcome := cmp.Or(m[2], m[4], m[5]); {
	case outcome == "ok":
		p.progress.pass(r)
	case outcome == "FAILED":
		p.progress.fail("FAIL " + p.progress.latest)
	case strings.HasPrefix(outcome, "ignored"):
		p.progress.latest = ""
	case outcome != "": // the test printed it, or it is a benchmark's figure
		r.release(text)
	}
	return true
}

func (p *cargoTest) begin(r *Report, name string) {
	p.finish(r)
	p.failure.begin(r, name)
	p.told.add(name)
}

func (p *cargoTest) read(r *Report, text string) {
	if p.backtraceLine(r, text) || cargoTestNoise().MatchString(text) {
		return
	}
	t := &p.failure
	m := cargoTestPanic().FindStringSubmatch(text)
	if m == nil {
		t.say(text)
		return
	}
	if m[1] == t.Name {
		text = m[2]
	}
	t.show(text)
	// The message is on the next line.
	t.Location, t.Message = m[3], ""
}

func (p *cargoTest) backtraceLine(r *Report, text string) bool {
	if strings.EqualFold(text, "stack backtrace:") {
		p.inBacktrace = true
		return true
	}
	if !p.inBacktrace {
		return false
	}
	if m := cargoTestFunction().FindStringSubmatch(text); m != nil {
		p.function = m[1]
		return true
	}
	place, ok := strings.CutPrefix(strings.TrimSpace(text), "at ")
	switch {
	case !ok:
		p.inBacktrace = false
	case inLibrary(place):
		r.omit("library frames")
	case !strings.HasSuffix(p.function, p.failure.Name+"::{{closure}}"): // the harness's wrapper
		p.failure.at(r, place, "at "+p.function+" "+place)
	}
	return ok
}

func (p *cargoTest) finish(r *Report) {
	p.inBacktrace = false
	if p.section == cargoTestRunning {
		p.panics.hold(r, &p.failure)
	} else {
		p.failure.finish(r)
	}
}

func (p *cargoTest) end(r *Report) {
	p.finish(r)
	p.panics.release(r)
	p.progress.end(r)
	*p = cargoTest{}
}
