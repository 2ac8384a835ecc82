package observe

import "strings"

var (
	jestFile    = pattern(`^ ?(PASS|FAIL) +(?:\S+ +)??(\S+\.[cm]?[jt]sx?)(?: \(.*\))?$`)
	jestClosing = pattern(`^(?:(?:Test Suites|Snapshots|Time): +\d|Ran all test suites|Snapshot Summary$| › \d+ snapshots? failed)`)
	jestAdvice  = pattern(`^\s*(?:Jest failed to parse a file\.|Out of the box Jest|By default "node_modules"|Here's what you can do|` +
		`• (?:If you|To have)|You'll find more details|For information about custom|https://jestjs\.io/\S+$|Add a timeout value to this test)`)
)

type jestSection int

const (
	jestBetween jestSection = iota
	jestListing             // a file's tests, with --verbose
	jestFailure
	jestConsole
)

// jest reads Jest.
type jest struct {
	section    jestSection
	file       string
	fileFailed bool
	repeating  bool // a long run prints its failures again
	failure    jsFailure
	progress   testProgress
}

func (p *jest) line(r *Report, text string) bool {
	if m := jestFile().FindStringSubmatch(text); m != nil {
		p.failure.finish(r)
		p.section, p.file, p.fileFailed = jestListing, m[2], m[1] == "FAIL"
		r.recognise("jest")
		return true
	}
	if title, ok := strings.CutPrefix(text, "  ● "); ok && (p.file != "" || strings.Contains(title, " › ")) {
		p.heading(r, title)
		return true
	}
	if p.body(r, text) {
		return true
	}
	p.failure.finish(r)
	p.section = jestBetween
	switch {
	case strings.HasPrefix(text, "Tests: ") && strings.HasSuffix(text, " total"):
		countTests(r, text)
		p.progress.supersede()
		p.repeating = false
		r.recognise("jest")
	case p.file == "":
		return false
	case text == "Summary of all failing tests":
		p.repeating = true
	default:
		return jestClosing().MatchString(text)
	}
	return true
}

func (p *jest) heading(r *Report, title string) {
	p.failure.finish(r)
	p.section = jestFailure
	switch {
	case p.repeating:
	case title == "Console":
		p.section = jestConsole
	case title == "Test suite failed to run":
		p.failure.begin(r, p.file)
		p.failure.show(title)
		r.Errors++
	default:
		p.failure.begin(r, title)
		p.failure.declared = p.file
		p.progress.failed++
	}
}

func (p *jest) body(r *Report, text string) bool {
	trimmed := strings.TrimSpace(text)
	switch {
	case p.section == jestBetween:
		return false
	case p.section == jestListing:
		if strings.HasPrefix(trimmed, "✓ ") || strings.HasPrefix(trimmed, "√ ") {
			p.progress.pass(r)
		}
		return strings.HasPrefix(text, "  ") && !strings.HasPrefix(text, "  console.")
	case trimmed == "":
	case !strings.HasPrefix(text, "    "):
		return false
	case p.section == jestConsole && p.fileFailed:
		r.release(outdent(text, 4))
	case p.section == jestConsole:
		r.omit("passes")
	case p.failure.isOpen() && !jestAdvice().MatchString(text):
		p.failure.read(r, outdent(text, 4))
	}
	return true
}

func (p *jest) end(r *Report) {
	p.failure.finish(r)
	p.progress.end(r)
}
