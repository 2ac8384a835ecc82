package observe

import (
	"slices"
	"strings"
)

// cCompiler reads gcc and clang, and so the many tools that write "file:line: error: message" as they do.
type cCompiler struct {
	diagnostic
	function string   // that gcc last said it was in
	context  []string // how the project's code reached the next diagnostic
	source   heldLine // clang before 17 prints source with no gutter, known only by the caret under it
	excerpt  bool     // such source may be next
	causes   []string // the details already shown for errors in system headers, which come in cascades
	seen     bool
}

var (
	ccDiagnostic = pattern(`^((?:[A-Z]:)?[^\s:][^:]*\.[\w+]+:\d+(:\d+)?|<[\w -]+>(?::\d+)*): ((?:fatal |internal compiler )?[eE]rror(?:\[\w+\])?|[wW]arning|note|remark): (.*)`)
	ccScope      = pattern(`^\S[^:]*: (?:In (?:[a-z]+ )*(?:function|constructor|destructor)(?: (.+))?|At (?:top level|global scope)):$`)
	ccContext    = pattern(`^(?:In file included from \S.*[:,]$|\s+from \S.*:\d+[:,]$|\S+: In (?:instantiation|substitution) of |\S+:\d+:   +(?:recursively )?(?:required|in) )`)
	ccGutter     = pattern(`^ +(?:\d+|\+\+\+|\.+)? \|`)
	ccTotal      = pattern(`^(?:\d+ (?:warning|error)s?(?: and \d+ errors?)? generated\.|compilation terminated\.)$`)
	ccSearchNote = pattern(`^(?: |candidate|in instantiation of|while substituting|explicit constructor is not)`)
	ccNotSource  = pattern(`^(?:g?make(?:\[\d+\])?: |ninja: |\S+:\d+)`)
)

func (p *cCompiler) line(r *Report, text string) bool {
	if p.open != nil && (isUnderline(text) || ccGutter().MatchString(text)) {
		p.source, p.excerpt = "", false
		r.omit("source")
		return true
	}
	p.source.release(r)
	excerpt := p.excerpt
	p.excerpt = false
	if p.located(r, text) || p.seen && ccTotal().MatchString(text) {
		return true
	}
	if excerpt && text != "" && !ccNotSource().MatchString(text) {
		p.source = heldLine(text)
		return true
	}
	p.function = ""
	p.releaseContext(r)
	return p.continues(r, text)
}

// located claims a diagnostic, or a line that leads up to one.
func (p *cCompiler) located(r *Report, text string) bool {
	if !strings.Contains(text, ":") {
		return false
	}
	if strings.Contains(text, "rror") || strings.Contains(text, "arning: ") || strings.Contains(text, ": note: ") || strings.Contains(text, ": remark: ") {
		if m := ccDiagnostic().FindStringSubmatch(text); m != nil {
			p.diagnose(r, text, m[1], strings.ToLower(m[3]), m[4])
			p.seen, p.excerpt, p.context = true, m[2] != "", nil
			return true
		}
	}
	if strings.HasSuffix(text, ":") {
		if m := ccScope().FindStringSubmatch(text); m != nil {
			p.function = m[1]
			return true
		}
	}
	if !ccContext().MatchString(text) {
		return false
	}
	if strings.Contains(text, ": In ") {
		p.function = ""
	}
	if inLibrary(text) {
		r.omit("library frames")
	} else if len(p.context) < maxFailureLines {
		p.context = append(p.context, text)
	}
	return true
}

func (p *cCompiler) diagnose(r *Report, text, place, severity, message string) {
	switch {
	case severity == "note" && p.open != nil:
		if inLibrary(place) && ccSearchNote().MatchString(message) {
			r.omit("library frames")
		} else if !strings.HasPrefix(message, "each undeclared identifier") {
			p.explain(text)
		}
	case severity == "note" || severity == "remark":
		r.release(text)
	case severity == "warning":
		p.begin(r, "cc", text, Failure{Location: place, Message: message, Warning: true})
	default:
		if p.function != "" {
			text += " in " + p.function
		}
		p.begin(r, "cc", text, Failure{Name: p.function, Location: place, Message: message})
		for _, line := range p.context {
			p.explain(line)
		}
	}
}

// explain adds a detail, unless it is a repeat.
func (p *cCompiler) explain(text string) {
	if !p.open.Warning && inLibrary(p.open.Location) {
		if slices.Contains(p.causes, text) {
			return
		}
		if len(p.causes) < maxFailureLines {
			p.causes = append(p.causes, text)
		}
	}
	if !slices.Contains(p.open.Lines, " "+text) {
		p.detail(text)
	}
}

func (p *cCompiler) releaseContext(r *Report) {
	for _, line := range p.context {
		r.release(line)
	}
	p.context = nil
}

func (p *cCompiler) end(r *Report) {
	p.source.release(r)
	p.releaseContext(r)
	p.diagnostic.end(r)
}
