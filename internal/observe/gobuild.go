package observe

import "strings"

// goBuild reads go build and go vet.
type goBuild struct {
	diagnostic
	heading heldLine // "# package", which is a comment if no diagnostic follows
}

var (
	goBuildHeading    = pattern(`^# \[?[\w./~-]+\]?(?: \[\S+\])?$`)
	goBuildDiagnostic = pattern(`^(?:vet: )?((?:[A-Z]:)?[^\s:][^:]*\.go:\d+(:\d+)?|\S*go\.(?:mod|work):\d+(?::\d+)?): (.+)`)
	goBuildProgress   = pattern(`^go: (?:downloading|finding|extracting) `)
)

func (p *goBuild) line(r *Report, text string) bool {
	if strings.Contains(text, ".go:") || strings.Contains(text, "go.") {
		// The log package writes file.go:12: too, but with no column.
		m := goBuildDiagnostic().FindStringSubmatch(text)
		if m != nil && (m[2] != "" || p.heading != "" || p.open != nil || !strings.Contains(m[1], ".go:")) {
			p.heading = ""
			if m[3] == "too many errors" {
				r.note(text)
			} else {
				p.begin(r, "go build", text, Failure{Location: m[1], Message: m[3]})
			}
			return true
		}
	}
	if p.continues(r, text) {
		return true
	}
	if goBuildHeading().MatchString(text) {
		if text != "# ["+strings.TrimPrefix(string(p.heading), "# ")+"]" { // vet names the package twice
			p.heading.release(r)
			p.heading = heldLine(text)
		}
		return true
	}
	p.heading.release(r)
	if goBuildProgress().MatchString(text) {
		r.omit("progress")
		return true
	}
	return false
}

func (p *goBuild) end(r *Report) {
	p.heading.release(r)
	p.diagnostic.end(r)
}
