package observe

import "strings"

// tsc reads the TypeScript compiler, with and without --pretty.
type tsc struct {
	diagnostic
	pretty bool // the open diagnostic has excerpts, set off by blank lines
	totals bool // the table of errors by file may follow
}

var (
	tscDiagnostic = pattern(`^(?:(\S.*?\(\d+,\d+\)): |(\S.*?:\d+:\d+)( - ))?(error|warning) (TS\d+: .*)`)
	tscExcerpt    = pattern(`^\s*(?:\d+(?: .*)?|\.\.\.\s*|)$`)
	tscTotal      = pattern(`^Found \d+ errors?(?:\.| in )`)
	tscTable      = pattern(`^(?:Errors  Files|\s+\d+  \S.*:\d+|)$`)
)

func (p *tsc) line(r *Report, text string) bool {
	if strings.Contains(text, " TS") {
		if m := tscDiagnostic().FindStringSubmatch(text); m != nil {
			p.begin(r, "tsc", text, Failure{Location: m[1] + m[2], Message: m[5], Warning: m[4] == "warning"})
			p.pretty = m[3] != ""
			return true
		}
	}
	if p.open != nil && p.pretty && (tscExcerpt().MatchString(text) || isUnderline(text)) {
		r.omit("source")
		return true
	}
	if p.open != nil && tscTotal().MatchString(text) {
		p.end(r)
		p.totals = true
		return true
	}
	p.totals = p.totals && tscTable().MatchString(text)
	return p.totals || p.continues(r, text)
}
