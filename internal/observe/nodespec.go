package observe

import (
	"slices"
	"strings"
)

var nodeSpecResult = pattern(`^( *)([✔✖▶﹣⚠]) (.*?)( \(\d+(\.\d+)?ms\))?( # (?:SKIP|TODO).*)?$`)

// nodeSpec reads the spec reporter of node's runner, which tells of each failure
// as it happens and again, with its place, in a closing list.
type nodeSpec struct {
	active, inList bool
	progress       testProgress
	failure        jsFailure
	early          heldFailures
	margin         int    // of the failure's text
	declared       string // the place of the next failure
}

func (p *nodeSpec) line(r *Report, text string) bool {
	m := nodeSpecResult().FindStringSubmatch(text)
	// Other tools use these marks too, but not with fractions of a millisecond.
	if !p.active && m != nil && (m[5] != "" || slices.Contains(r.Args, "--test")) {
		p.active = true
		r.recognise("node test")
	}
	if !p.active {
		return false
	}
	if p.failure.isOpen() && (m == nil || p.inList) && (isBlank(text) || indentWidth(text) >= p.margin) {
		// The brace closes the error's properties.
		if text = outdent(text, p.margin); text != "}" {
			p.failure.read(r, text)
		}
		return true
	}
	p.finish(r)
	if text == "✖ failing tests:" {
		p.inList, p.early = true, heldFailures{}
	} else if m != nil {
		p.result(r, m)
	} else if m := nodeTotal().FindStringSubmatch(text); m != nil {
		p.progress.supersede()
		countOutcome(r, m[1], m[2])
	} else if place, ok := strings.CutPrefix(text, "test at "); ok && p.inList {
		p.declared = place
	} else {
		return text == ""
	}
	return true
}

func (p *nodeSpec) result(r *Report, m []string) {
	switch {
	case m[6] != "":
	case m[2] == "✖":
		p.failure.begin(r, m[3])
		p.failure.declared, p.declared = p.declared, ""
		p.margin = len(m[1]) + 2
		if !p.inList {
			p.progress.failed++
		}
	case m[2] == "✔":
		p.inList = false
		p.progress.pass(r)
	}
}

func (p *nodeSpec) finish(r *Report) {
	if p.inList {
		p.failure.finish(r)
	} else {
		p.early.hold(r, &p.failure.failedTest)
	}
}

func (p *nodeSpec) end(r *Report) {
	p.finish(r)
	p.early.release(r)
	p.progress.end(r)
}
