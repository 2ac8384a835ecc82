package observe

import "strings"

// rustc reads the Rust compiler and cargo. Of an excerpt it keeps the labels, and the code that a help suggests.
type rustc struct {
	diagnostic
	heading    heldLine // "error: …", which any tool may write, until its place shows it to be rustc's
	cargo      bool     // cargo was recognised, so a heading needs no place
	sourceLine string   // the number of the last line of the excerpt
	suggesting bool     // the excerpt is a help's
	gap        bool     // the line before was blank
}

var (
	rustcHeading = pattern(`^(error|warning)(\[E\d+\])?: (.*)`)
	rustcPlace   = pattern(`^ *(?:-->|:::) (\S.*:\d+:\d+)$`)
	rustcSource  = pattern(`^ *(\d+) ([|+~-])(.*)`)
	rustcLabel   = pattern(`^(?: +\||\.\.\.)[\s|_/\\^~+-]*(.*)`)
	rustcTypes   = pattern("^expected (.+), found (.+)$")
	rustcFrame   = pattern(`^ +(?:-->|:::|at) `)
	rustcRuntime = pattern(`^ +\d+: +<?(?:core|std|alloc|__rustc)::`)
	rustcAdvice  = pattern("^ *(?:= )?(?:note|help): (?:`#\\[warn\\(.* (?:on by default|implied by)|this (?:error|warning) originates in|for further information visit|to override `|To improve backtraces|Some details are omitted|run with `RUST_BACKTRACE)|^ +cargo::?(?:rerun-if|rustc-check-cfg)")
	rustcTotal   = pattern("^(?:Some errors have detailed explanations|For more information about (?:an|this) error|error: aborting due to|warning: (?:`.*` .*generated \\d+ warning|\\d+ warnings? emitted|build failed, waiting))")
	cargoStep    = pattern("^ +(?:(?:Compiling|Checking|Downloaded|Downloading|Documenting|Fresh|Adding) \\S+ v\\d|Downloading crates|Downloaded \\d+ crate|Updating \\S+ index|Locking \\d+ package|Blocking waiting for|Finished .* target\\(s\\) in)")
)

func (p *rustc) line(r *Report, text string) bool {
	if p.heading != "" && rustcPlace().MatchString(text) {
		p.start(r, string(p.heading))
		p.heading = ""
	}
	p.heading.release(r)
	gap := p.gap
	p.gap = text == ""
	switch m := rustcHeading().FindStringSubmatch(text); {
	case cargoStep().MatchString(text):
		p.end(r)
		p.cargo = true
		r.recognise("cargo")
		r.omit("progress")
	case rustcTotal().MatchString(text):
		p.end(r)
	case strings.HasPrefix(text, "error: could not compile `"):
		p.end(r)
		crate, _, _ := strings.Cut(text, " due to ")
		r.note(crate)
	case m != nil && (p.cargo || m[2] != ""):
		p.start(r, text)
	case m != nil:
		p.end(r)
		p.heading = heldLine(text)
	case p.open == nil:
		return false
	case cargoTestTarget().MatchString(text):
		p.end(r)
	case gap && text != "" && (p.open.Location != "" || !startsIndented(text) && text != "Caused by:"):
		p.end(r)
		return false
	case text != "":
		return p.body(r, text)
	}
	return true
}

func (p *rustc) start(r *Report, heading string) {
	m := rustcHeading().FindStringSubmatch(heading)
	p.begin(r, "rustc", heading, Failure{Message: m[3], Warning: m[1] == "warning"})
	p.sourceLine, p.suggesting = "", false
}

func (p *rustc) body(r *Report, text string) bool {
	f := p.open
	if m := rustcPlace().FindStringSubmatch(text); m != nil && len(f.Lines) == 1 && f.Location == "" {
		f.Location, f.Lines[0] = m[1], m[1]+": "+f.Lines[0]
		return true
	}
	if m := rustcSource().FindStringSubmatch(text); m != nil && f.Location != "" {
		p.sourceLine = m[1]
		if p.suggesting && m[2] != "-" {
			p.detail(m[3])
		}
		r.omit("source")
		return true
	}
	if m := rustcLabel().FindStringSubmatch(text); m != nil {
		p.label(m[1])
		return true
	}
	switch {
	case rustcAdvice().MatchString(text):
	case rustcRuntime().MatchString(text), rustcFrame().MatchString(text) && inLibrary(text):
		p.suggesting = false
		r.omit("library frames")
	case strings.HasPrefix(text, "help: "), strings.HasPrefix(text, "note: "):
		p.suggesting = text[0] == 'h'
		p.detail(text)
	case f.Warning && !startsIndented(text):
		p.end(r)
		return false
	default:
		p.detail(strings.TrimPrefix(strings.TrimSpace(text), "= "))
	}
	return true
}

// label keeps what an excerpt says of its source, with the line's number when that is not the error's own.
func (p *rustc) label(text string) {
	f := p.open
	if text == "" {
		return
	}
	if m := rustcTypes().FindStringSubmatch(text); m != nil {
		f.Expected, f.Actual = m[1], m[2]
	}
	if !f.Warning && p.sourceLine != "" && !strings.Contains(f.Location, ":"+p.sourceLine+":") {
		text = p.sourceLine + ": " + text
	}
	p.detail(text)
}

func (p *rustc) end(r *Report) {
	p.heading.release(r)
	p.diagnostic.end(r)
}
