package observe

import "strings"

// javac reads the Java compiler. A diagnostic is a line, then source and a caret, then details.
type javac struct {
	diagnostic
	source heldLine
	seen   bool
	caret  bool // of the open diagnostic has gone by
}

var (
	javacDiagnostic = pattern(`^(\S.*?\.java:\d+): (error|warning): (.*)`)
	javacTotal      = pattern(`^(?:\d+ (?:error|warning)s?$|Note: (?:Some messages have been simplified|Recompile with ))`)
)

func (p *javac) line(r *Report, text string) bool {
	if p.open != nil && !p.caret && isUnderline(text) {
		p.source, p.caret = "", true
		r.omit("source")
		return true
	}
	hadSource := p.source != ""
	p.source.release(r)
	if strings.Contains(text, ".java:") {
		if m := javacDiagnostic().FindStringSubmatch(text); m != nil {
			p.begin(r, "javac", text, Failure{Location: m[1], Message: m[3], Warning: m[2] == "warning"})
			p.seen, p.caret = true, false
			return true
		}
	}
	if p.seen && javacTotal().MatchString(text) {
		p.end(r)
		return true
	}
	if p.open != nil && !p.caret && !hadSource && text != "" {
		p.source = heldLine(text)
		return true
	}
	if p.open != nil {
		switch key, value, _ := strings.Cut(strings.TrimSpace(text), ":"); key {
		case "required":
			p.open.Expected = strings.TrimSpace(value)
		case "found":
			p.open.Actual = strings.TrimSpace(value)
		}
	}
	return p.continues(r, text)
}

func (p *javac) end(r *Report) {
	p.source.release(r)
	p.diagnostic.end(r)
}
