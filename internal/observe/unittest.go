package observe

import (
	"strconv"
	"strings"
)

var (
	unittestStart   = pattern(`^(?:\s*[\w.]+ \([\w.]+\)(?: [(\[].*[)\]])? \.\.\. ?(.*)|test\w* \([\w.]+\))$`)
	unittestOutcome = pattern(`^(?:.* \.\.\. )?(ok|FAIL|ERROR|skipped .*|expected failure|unexpected success)$`)
	unittestHeading = pattern(`^(?:FAIL|ERROR|(UNEXPECTED SUCCESS)): ((\S+(?: \(\S+\))?).*)`)
	unittestRan     = pattern(`^Ran (\d+) tests? in [\d.]+s$`)
	unittestVerdict = pattern(`^(?:OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$`)
)

// unittest reads Python's unittest.
type unittest struct {
	active   bool
	progress testProgress
	doubtful []string // dots and rules, which are unittest's only if a heading or the count follows
	failure  pyFailure
	broken   nameSet // a test fails once, however many of its subtests do
	ran      int
	counted  bool // the verdict is next
}

func (p *unittest) line(r *Report, text string) bool {
	if isUnittestRule(text) || !p.failure.isOpen() && text != "" && strings.Trim(text, ".EFsxu") == "" {
		if len(p.doubtful) == 2 {
			p.disown(r)
		}
		p.doubtful = append(p.doubtful, text)
		return true
	}
	if len(p.doubtful) > 0 && p.afterRule(r, text) {
		p.doubtful = nil
		p.active = true
		r.recognise("unittest")
		return true
	}
	p.disown(r)
	switch {
	case p.failure.isOpen():
		p.failure.read(r, text)
		return true
	case p.counted:
		return text == "" || p.verdict(r, text)
	}
	return p.progressLine(r, text)
}

func isUnittestRule(text string) bool {
	return len(text) == 70 && (strings.Trim(text, "=") == "" || strings.Trim(text, "-") == "")
}

func (p *unittest) disown(r *Report) {
	if !p.failure.isOpen() {
		for _, text := range p.doubtful {
			r.release(text)
		}
	}
	p.doubtful = nil
}

func (p *unittest) afterRule(r *Report, text string) bool {
	if m := unittestRan().FindStringSubmatch(text); m != nil {
		p.failure.finish(r)
		p.ran, _ = strconv.Atoi(m[1])
		p.counted = true
		return true
	}
	m := unittestHeading().FindStringSubmatch(text)
	if m == nil || !isUnittestRule(p.doubtful[len(p.doubtful)-1]) {
		return false
	}
	p.failure.begin(r, m[2])
	p.failure.Lines[0] = text
	p.failure.inSource = false
	p.failure.Message = m[1]
	// The fixtures of classes and modules are not among the tests that ran.
	if !strings.HasPrefix(m[2], "setUp") && !strings.HasPrefix(m[2], "tearDown") {
		p.broken.add(m[3])
	}
	return true
}

func (p *unittest) progressLine(r *Report, text string) bool {
	start := submatchIf(unittestStart, text, " (")
	if start != nil {
		p.active = true
		p.progress.latest = text
	} else if !p.active {
		return false
	}
	switch m := unittestOutcome().FindStringSubmatch(text); {
	case m == nil:
		if start != nil && start[1] != "" {
			r.release(start[1])
		}
		return start != nil
	case m[1] == "ok":
		p.progress.pass(r)
	case m[1] == "FAIL" || m[1] == "ERROR":
		p.progress.fail(p.progress.latest)
	}
	return true
}

func (p *unittest) verdict(r *Report, text string) bool {
	m := unittestVerdict().FindStringSubmatch(text)
	if m == nil {
		return false
	}
	passed := p.ran - len(p.broken)
	for count := range strings.SplitSeq(m[1], ", ") {
		outcome, digits, _ := strings.Cut(count, "=")
		n, _ := strconv.Atoi(digits)
		if outcome == "skipped" || outcome == "expected failures" {
			r.Skipped += n
			passed -= n
		} else {
			r.Failed += n
		}
	}
	r.Passed += max(passed, 0)
	if p.ran == 0 {
		r.note("Ran 0 tests")
	}
	*p = unittest{}
	return true
}

func (p *unittest) end(r *Report) {
	p.disown(r)
	p.failure.finish(r)
	p.progress.end(r)
}
