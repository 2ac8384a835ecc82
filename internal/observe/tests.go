package observe

import (
	"regexp"
	"strconv"
	"strings"
)

// testParsers are those for test runners, in the order in which they are offered a line.
func testParsers() []parser {
	return []parser{&goTestJSON{}, &goTest{}, &pytest{}, &unittest{}, &tap{}, &nodeSpec{}, &vitest{}, &jest{}, &cargoTest{}}
}

// maxTests is how many tests a parser remembers by name at once.
const maxTests = 4096

// A nameSet holds up to maxTests names.
type nameSet map[string]bool

func (s *nameSet) add(name string) {
	if *s == nil {
		*s = nameSet{}
	}
	if len(*s) < maxTests {
		(*s)[name] = true
	}
}

// A testProgress holds what a runner says as it goes. The runner's closing report says it all again,
// so it is shown only for a run that was cut short.
type testProgress struct {
	passed, failed int
	failures       Failure // the lines that name them
	latest         string  // the last line, if it may name a test that never finished
}

func (p *testProgress) pass(r *Report) {
	p.passed++
	p.latest = ""
	r.omit("passes")
}

func (p *testProgress) fail(text string) {
	p.failed++
	p.latest = ""
	p.failures.show(strings.TrimSpace(text))
}

// supersede is called when the closing report has come.
func (p *testProgress) supersede() { *p = testProgress{} }

func (p *testProgress) end(r *Report) {
	r.Passed += p.passed
	r.Failed += p.failed
	for _, line := range p.failures.Lines {
		r.note(line)
	}
	if p.latest != "" {
		r.note(p.latest)
	}
	p.supersede()
}

var testCount = pattern(`(\d+) ([a-z]+)`)

// countTests adds up a line such as "3 failed, 120 passed".
func countTests(r *Report, text string) {
	for _, m := range testCount().FindAllStringSubmatch(text, -1) {
		countOutcome(r, m[2], m[1])
	}
}

func countOutcome(r *Report, outcome, digits string) {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return
	}
	switch outcome {
	case "passed", "pass", "xpassed":
		r.Passed += n
	case "failed", "fail", "cancelled":
		r.Failed += n
	case "skipped", "ignored", "todo", "xfailed":
		r.Skipped += n
	case "error", "errors":
		r.Errors += n
	case "warning", "warnings":
		r.Warnings += n
	}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func indentWidth(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

// outdent removes up to n columns of indentation.
func outdent(text string, n int) string { return text[min(n, indentWidth(text)):] }

// submatchIf spares re the many lines that lack a clue which every match has.
func submatchIf(re func() *regexp.Regexp, text, clue string) []string {
	if !strings.Contains(text, clue) {
		return nil
	}
	return re().FindStringSubmatch(text)
}
