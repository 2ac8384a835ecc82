package observe

import (
	"hash/maphash"
	"strconv"
	"strings"
)

// maxMavenSeen is how many diagnostics are remembered, to know them when Maven prints them again.
const maxMavenSeen = 10_000

// maven reads Maven's log. Its levels look like any log's, so it waits for a line that only Maven writes.
type maven struct {
	diagnostic
	seed   maphash.Seed
	seen   map[uint64]bool // nil until Maven is recognised
	repeat bool            // the last diagnostic was printed before
}

var (
	mavenLine       = pattern(`^\[(INFO|WARNING|WARN|ERROR)\] ?(.*)`)
	mavenSign       = pattern(`^(?:Scanning for projects|COMPILATION ERROR|Failed to execute goal |BUILD FAILURE)`)
	mavenDiagnostic = pattern(`^(\S.*?\.\w+:\[\d+(?:,\d+)?\]) (.*)`)
	mavenTests      = pattern(`^Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?$`)
	mavenOutcome    = pattern(`^BUILD |\. (?:FAILURE|SKIPPED)\b`)
	mavenAdvice     = pattern(`^(?:$|COMPILATION |-> \[Help|\[Help \d|To see the full stack|Re-run Maven|For more information about|After correcting the problems|  mvn <\w+> -rf|Please refer to dump files)`)
)

func (p *maven) line(r *Report, text string) bool {
	m := mavenLine().FindStringSubmatch(text)
	if m == nil {
		p.repeat = p.repeat && startsIndented(text)
		return p.repeat || p.continues(r, text)
	}
	level, text := m[1], m[2]
	place := mavenDiagnostic().FindStringSubmatch(text)
	if p.seen == nil {
		if place == nil && !mavenSign().MatchString(text) {
			return false
		}
		p.seed, p.seen = maphash.MakeSeed(), map[uint64]bool{}
		r.recognise("maven")
	}
	if level != "INFO" && startsIndented(text) && (p.repeat || p.open != nil && p.open.Location != "") {
		return p.repeat || p.continues(r, text)
	}
	p.end(r)
	p.repeat = false
	switch {
	case place != nil:
		key := maphash.String(p.seed, text)
		if p.repeat = p.seen[key]; !p.repeat {
			p.begin(r, "maven", text, Failure{Location: place[1], Message: place[2], Warning: level != "ERROR"})
		}
		if len(p.seen) < maxMavenSeen {
			p.seen[key] = true
		}
	case countMavenTests(r, text), mavenAdvice().MatchString(text):
	case level == "ERROR" || mavenOutcome().MatchString(text):
		r.note(strings.TrimSuffix(text, " -> [Help 1]"))
	case level == "INFO":
		r.omit("progress")
	default:
		p.begin(r, "maven", m[0], Failure{Message: text, Warning: true})
	}
	return true
}

// countMavenTests counts from a module's totals, if text is those.
func countMavenTests(r *Report, text string) bool {
	m := mavenTests().FindStringSubmatch(text)
	if m == nil {
		return false
	}
	count := func(group int) int {
		n, _ := strconv.Atoi(m[group])
		return n
	}
	failed, skipped := count(2)+count(3), count(4)
	r.Passed += count(1) - failed - skipped
	r.Failed += failed
	r.Skipped += skipped
	return true
}
