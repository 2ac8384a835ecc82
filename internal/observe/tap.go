package observe

import (
	"slices"
	"strings"
)

var (
	tapResult = pattern(`^( *)(not )?ok \d+(?: -)? ?(.*?)( # (?i:skip|todo)\b.*)?$`)
	tapPlan   = pattern(`^ *\d+\.\.\d+$`)
	tapField  = pattern(`^(\w+):(?: (.*))?$`)
	nodeTotal = pattern(`^(?:#|ℹ) (tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) +([\d.]+)$`)
)

// maxSuiteDepth is how many enclosing suites are named.
const maxSuiteDepth = 16

// tap reads the Test Anything Protocol, as node's runner writes it: a result, then its details in YAML.
type tap struct {
	active   bool
	suites   []string // by depth
	progress testProgress
	failure  jsFailure
	passed   bool // the latest result

	inDetails bool
	margin    int
	field     string
	hasDiff   bool // the error shows how the values differ, so that they need not be shown whole
}

func (p *tap) line(r *Report, text string) bool {
	if strings.HasPrefix(text, "TAP version ") || strings.HasPrefix(text, "# Subtest: ") {
		p.active = true
		r.recognise("node test")
	}
	if !p.active {
		return false
	}
	if p.inDetails && (isBlank(text) || indentWidth(text) >= p.margin) {
		p.detail(r, outdent(text, p.margin))
		return true
	}
	trimmed := strings.TrimSpace(text)
	if p.inDetails = trimmed == "---"; p.inDetails {
		p.margin, p.field, p.hasDiff = indentWidth(text), "", false
		return true
	}
	p.failure.finish(r)
	if m := tapResult().FindStringSubmatch(text); m != nil {
		p.result(r, m)
	} else if name, ok := strings.CutPrefix(trimmed, "# Subtest: "); ok {
		p.suites = append(p.enclosing(text), name)
	} else if m := nodeTotal().FindStringSubmatch(text); m != nil {
		p.progress.supersede()
		countOutcome(r, m[1], m[2])
		p.active = m[1] != "duration_ms"
	} else if comment, ok := strings.CutPrefix(trimmed, "# "); ok {
		r.release(comment)
	} else {
		return strings.HasPrefix(text, "TAP version ") || tapPlan().MatchString(text)
	}
	return true
}

func (p *tap) enclosing(text string) []string {
	return slices.Clip(p.suites[:min(indentWidth(text)/4, len(p.suites), maxSuiteDepth)])
}

func (p *tap) result(r *Report, m []string) {
	p.passed = m[2] == "" && m[4] == ""
	if p.passed {
		p.progress.pass(r)
	} else if m[4] == "" {
		p.progress.failed++
		p.failure.begin(r, strings.Join(append(p.enclosing(m[1]), m[3]), " > "))
	}
}

func (p *tap) detail(r *Report, text string) {
	switch {
	case text == "...":
		p.inDetails = false
	case !p.failure.isOpen():
		if p.passed && text == "type: 'suite'" {
			p.progress.passed--
		}
	default:
		if m := tapField().FindStringSubmatch(text); m != nil {
			p.field = m[1]
			p.fieldLine(text, m[2])
		} else {
			p.continuation(r, outdent(text, 2))
		}
	}
}

func (p *tap) fieldLine(text, value string) {
	t := &p.failure
	if value == "|-" {
		text, value = p.field+":", ""
	}
	bare := value
	if n := len(value); n >= 2 && value[0] == value[n-1] && strings.ContainsRune("'\"`", rune(value[0])) {
		bare = value[1 : n-1]
	}
	switch p.field {
	case "duration_ms", "type", "operator", "stack":
	case "location":
		t.declared = bare
	case "error":
		t.say(bare)
	case "name":
		if i := slices.Index(t.Lines, t.Message); i > 0 {
			t.Message = bare + ": " + t.Message
			t.Lines[i] = t.Message
		} else {
			t.say(bare)
		}
	case "expected", "actual":
		if !p.hasDiff {
			t.show(text)
		}
	default:
		if bare == "subtestsFailed" {
			p.progress.failed--
			t.take()
		} else if !slices.Contains([]string{"testCodeFailure", "ERR_ASSERTION", "ERR_TEST_FAILURE", "~"}, bare) {
			t.show(text)
		}
	}
}

func (p *tap) continuation(r *Report, text string) {
	// Node shortens a diff of more lines than this.
	const wholeDiff = 40
	switch p.field {
	case "stack":
		if !p.failure.stackLine(r, text) {
			p.failure.read(r, text)
		}
	case "expected", "actual":
		if !p.hasDiff {
			p.failure.say("  " + text)
		}
	default:
		p.failure.say(text)
		p.hasDiff = (p.hasDiff || strings.HasPrefix(text, "+ actual - expected")) && len(p.failure.Lines) < wholeDiff
	}
}

func (p *tap) end(r *Report) {
	p.failure.finish(r)
	p.progress.end(r)
}
