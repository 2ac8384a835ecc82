package observe

import (
	"cmp"
	"strings"
)

var (
	pytestBanner   = pattern(`^=+ (.+?) =+$`)
	pytestTotals   = pattern(`^(?:=+ )?((?:\d+ [a-z ]+, )*\d+ (?:passed|failed|skipped|deselected|x(?:passed|failed)|errors?|warnings?|rerun|subtests \w+)|no tests ran) in [\d.]+(?:s| seconds)(?: \(.*\))?(?: =+)?$`)
	pytestPreamble = pattern(`^(?:platform \w+ -- |(?:rootdir|configfile|plugins|cachedir|testpaths|asyncio): |collect(?:ing|ed) |\d+ workers \[|$)`)
	pytestDots     = pattern(`^(\S+\.py )?([.FEsxXR]*) *(\[ *\d+%\])?$`)
	pytestVerbose  = pattern(`^(?:\S+\.py::.*? (PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)\b.*|\[gw\d+\] \[ *\d+%\] (\w+) .*|\S+\.py::\S+ ?)$`)
	pytestTitle    = pattern(`^_+ (.*[^_ ].*) _+$`)
	pytestSummary  = pattern(`^(FAILED|ERROR) ([^\[]+?(?:\[.*?\])?)(?: - (.*))?$`)
	pytestWarning  = pattern(`^  (\S.*:\d+): (\w+: .*)`)
)

type pytestSection int

const (
	pytestOutside pytestSection = iota
	pytestRunning
	pytestFailures
	pytestWarnings
	pytestShortSummary
	pytestOther
)

// pytest reads pytest, in each of its styles of traceback.
type pytest struct {
	section  pytestSection
	progress testProgress
	failure  pytestFailure
	held     heldFailures   // until the short summary gives their full names
	titles   map[string]int // how many failures had each title
	errors   int            // how many had the title of an error
	quiet    bool           // with -q, the totals have no rule
	nested   bool           // a test printed a run of its own, which has not ended
}

func (p *pytest) line(r *Report, text string) bool {
	if p.printed(text) {
		p.failure.say(text)
		return true
	}
	if m := submatchIf(pytestTotals, text, " in "); m != nil && (p.section != pytestOutside || text[0] == '=') {
		p.progress.supersede()
		p.end(r)
		countTests(r, m[1])
		if m[1] == "no tests ran" {
			r.note(m[1])
		}
		return true
	}
	if m := submatchIf(pytestBanner, text, "= "); m != nil && p.banner(r, m[1], len(text)) {
		return true
	}
	switch p.section {
	case pytestOutside:
		// With -q there is no banner.
		if m := submatchIf(pytestDots, text, "%]"); m == nil || m[2] == "" {
			return false
		}
		p.section, p.quiet = pytestRunning, true
		r.recognise("pytest")
		fallthrough
	case pytestRunning:
		return p.progressLine(r, text)
	case pytestFailures:
		p.failureLine(r, text)
		return true
	case pytestWarnings:
		if m := pytestWarning().FindStringSubmatch(text); m != nil {
			r.add(Failure{Location: m[1], Message: m[2], Lines: []string{text[2:]}, Warning: true})
		} else if strings.HasPrefix(text, "-- Docs: ") {
			p.section = pytestOther
		}
		return true
	case pytestShortSummary:
		return p.summaryLine(r, text)
	default:
		return false
	}
}

// printed reports whether a test printed text, though it may look like pytest's own.
func (p *pytest) printed(text string) bool {
	const narrowest = 40 // pytest's rules fill the terminal
	switch {
	case !p.failure.captured:
		return false
	case p.nested, strings.Contains(text, "= test session starts ="):
		p.nested = submatchIf(pytestTotals, text, " in ") == nil
		return true
	case submatchIf(pytestTotals, text, " in ") != nil:
		return text[0] != '=' && !p.quiet
	}
	return len(text) < narrowest && submatchIf(pytestTitle, text, "_ ") != nil
}

func (p *pytest) banner(r *Report, title string, width int) bool {
	section := pytestOther
	switch {
	case title == "test session starts" && p.section != pytestFailures:
		section = pytestRunning
	case title == "FAILURES" || title == "ERRORS":
		p.quiet = p.quiet || p.section == pytestOutside
		section = pytestFailures
	case strings.HasPrefix(title, "warnings summary") && p.section != pytestOutside:
		section = pytestWarnings
	case title == "short test summary info":
		section = pytestShortSummary
	case p.section == pytestOutside || width < 70: // a test printed it
		return false
	}
	p.hold(r)
	p.section = section
	r.recognise("pytest")
	return section != pytestOther
}

func (p *pytest) progressLine(r *Report, text string) bool {
	if pytestPreamble().MatchString(text) {
		return true
	}
	if m := pytestDots().FindStringSubmatch(text); m != nil {
		p.progress.passed += strings.Count(m[2], ".")
		r.omit("passes")
		p.progress.latest = text
		if n := strings.Count(m[2], "F") + strings.Count(m[2], "E"); n > 0 {
			p.progress.fail(text)
			p.progress.failed += n - 1
		}
		return true
	}
	m := pytestVerbose().FindStringSubmatch(text)
	if m == nil {
		return false
	}
	switch cmp.Or(m[1], m[2]) {
	case "PASSED":
		p.progress.pass(r)
	case "FAILED", "ERROR":
		p.progress.fail(text)
	case "":
		p.progress.latest = text
	}
	return true
}

func (p *pytest) failureLine(r *Report, text string) {
	m := submatchIf(pytestTitle, text, "_ ")
	switch {
	case m != nil:
		p.hold(r)
		p.failure.open(r, m[1])
		if p.titles == nil {
			p.titles = map[string]int{}
		}
		if strings.HasPrefix(m[1], "ERROR ") {
			p.errors++
		} else if len(p.titles) < maxTests {
			p.titles[m[1]]++
		}
	case p.failure.isOpen():
		p.failure.read(r, text)
	case text != "": // --tb=line has no titles
		r.note(text)
	}
}

func (p *pytest) hold(r *Report) {
	p.failure.settle()
	p.held.hold(r, &p.failure.failedTest)
	p.failure = pytestFailure{}
}

// summaryLine gives a failure the name by which it can be run again, or makes one that had no traceback.
func (p *pytest) summaryLine(r *Report, text string) bool {
	m := pytestSummary().FindStringSubmatch(text)
	if m == nil {
		return false
	}
	id := m[2]
	_, path, _ := strings.Cut(id, "::")
	path, parameters, bracket := strings.Cut(path, "[")
	title := strings.ReplaceAll(path, "::", ".")
	if bracket {
		title += "[" + parameters
	}
	if doctest := "[doctest] " + title; p.titles[doctest] > 0 {
		title = doctest
	}
	switch {
	case m[1] == "ERROR" && p.errors > 0:
		p.errors--
	case p.titles[title] > 0:
		p.titles[title]--
		p.rename(title, id)
	case len(p.titles) < maxTests:
		p.failure.begin(r, id)
		p.failure.say(m[3])
		p.hold(r)
	}
	return true
}

func (p *pytest) rename(title, id string) {
	for i := range p.held.all {
		if f := &p.held.all[i]; f.Name == title {
			f.Name, f.Lines[0] = id, "FAIL "+id
			return
		}
	}
}

func (p *pytest) end(r *Report) {
	p.hold(r)
	p.held.release(r)
	p.progress.end(r)
	*p = pytest{}
}
