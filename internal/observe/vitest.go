package observe

import (
	"slices"
	"strings"
)

var (
	vitestStart   = pattern(`^ (?:RUN +v\d+\.\d+\.\d+|[✓❯↓] .*\.\w+ +\(\d+ tests?\b)`)
	vitestRule    = pattern(`^⎯+(?: (.+) |\[\d+/\d+\])?⎯*$`)
	vitestMark    = pattern(`^ +([✓❯↓×→]) `)
	vitestFrame   = pattern(`^ +❯ (?:(.+) )?(\S+:\d+:\d+)$`)
	vitestConsole = pattern(`^std(?:out|err) \| (.+)`)
	vitestClosing = pattern(`^ *(Test Files|Tests|Errors|Snapshots|Start at|Duration)  +(?:\d|no tests)`)
	vitestAdvice  = pattern(`^(?:Vitest caught \d+ unhandled|This might cause false positive|If this is a long-running test)`)
)

// vitest reads Vitest.
type vitest struct {
	active   bool
	progress testProgress
	failure  jsFailure
	sharing  []string     // the tests named before failure's, which failed with the same error
	console  failedTest   // the output being read, under the name of its test
	printed  heldFailures // such output, until it is known which tests failed
}

func (p *vitest) line(r *Report, text string) bool {
	if m := submatchIf(vitestRule, text, "⎯"); m != nil {
		p.rule(r, m[1])
		return true
	}
	if !p.active {
		if !strings.HasPrefix(text, " ") || !vitestStart().MatchString(text) {
			return false
		}
		p.active = true
		r.recognise("vitest")
		return true
	}
	if m := vitestClosing().FindStringSubmatch(text); m != nil {
		p.finish(r)
		p.progress.supersede()
		if m[1] == "Tests" || m[1] == "Errors" {
			countTests(r, text)
		}
		p.active = m[1] != "Duration"
		return true
	}
	if name, ok := strings.CutPrefix(text, " FAIL  "); ok {
		p.heading(r, name)
		return true
	}
	switch {
	case vitestAdvice().MatchString(text):
	case !p.failure.isOpen():
		return p.consoleLine(r, text) || p.progressLine(r, text)
	default:
		if m := vitestFrame().FindStringSubmatch(text); m != nil {
			p.failure.call(r, m[1], m[2])
		} else {
			p.failure.read(r, text)
		}
	}
	return true
}

func (p *vitest) rule(r *Report, title string) {
	p.finish(r)
	if title == "" {
		return
	}
	p.active = true
	r.recognise("vitest")
	if n, ok := strings.CutPrefix(title, "Failed Suites "); ok {
		countOutcome(r, "errors", n)
	} else if !strings.HasPrefix(title, "Failed Tests") && title != "Unhandled Errors" {
		p.failure.begin(r, title)
	}
}

func (p *vitest) heading(r *Report, name string) {
	if len(p.failure.Lines) == 1 && len(p.sharing) < maxTests {
		p.sharing = append(p.sharing, p.failure.take().Name)
	} else {
		p.finish(r)
	}
	// A file that did not load is named twice.
	if file, again, ok := strings.Cut(name, " [ "); ok && again == file+" ]" {
		name = file
	}
	p.failure.begin(r, name)
}

func (p *vitest) finish(r *Report) {
	if !p.failure.isOpen() {
		return
	}
	shared := p.failure.take()
	for _, name := range append(p.sharing, shared.Name) {
		f := shared
		f.Name, f.Lines = name, slices.Concat([]string{"FAIL " + name}, shared.Lines[1:])
		for _, output := range p.printed.all {
			if output.Name == name {
				for _, line := range output.Lines {
					f.show(line)
				}
			}
		}
		r.add(f)
	}
	p.sharing = nil
}

// consoleLine reads what a test printed, which ends at a blank line.
func (p *vitest) consoleLine(r *Report, text string) bool {
	if m := vitestConsole().FindStringSubmatch(text); m != nil && strings.Contains(m[1], " > ") && p.printed.size < maxFailureBytes {
		p.printed.hold(r, &p.console)
		p.console.Name = m[1]
		p.console.show(text[:len("stdout")] + ":")
		return true
	}
	if !p.console.isOpen() {
		return false
	}
	if text == "" {
		p.printed.hold(r, &p.console)
	} else {
		p.console.say(text)
	}
	return true
}

func (p *vitest) progressLine(r *Report, text string) bool {
	m := vitestMark().FindStringSubmatch(text)
	switch {
	case m == nil:
		return text == ""
	case m[1] == "✓":
		r.omit("passes")
	case m[1] == "×":
		p.progress.fail(text)
	case m[1] != "↓":
		p.progress.failures.show(strings.TrimSpace(text))
	}
	return true
}

func (p *vitest) end(r *Report) {
	p.finish(r)
	p.progress.end(r)
}
