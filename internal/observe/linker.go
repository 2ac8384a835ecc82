package observe

import "strings"

// linker reads GNU ld, gold, lld, mold and Apple's ld, and what a compiler's driver says for itself.
type linker struct {
	diagnostic
	function heldLine // "main.o: in function `main':"
}

var (
	linkerProgram = pattern(`^(?:\S*[/\\])?(?:[\w-]+-)?(?:(?:ld(?:64)?(?:\.\w+)?|lld|mold)(?:\.exe)?: |(?:collect2|cc1\w*|gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?)(?:-\d+|\.exe)?: )(.+)`)
	linkerSymbol  = pattern(`^(\S.*?): ((?:more )?undefined references? to .*|multiple definition of .*)`)
	linkerApple   = pattern(`^(?:Undefined symbols for architecture \S+|duplicate symbol .* in):$`)
	linkerOutcome = pattern(`ld returned \d+ exit status|linker command failed|warnings being treated as errors|symbol\(s\) not found`)
)

func (p *linker) line(r *Report, text string) bool {
	if p.open != nil && strings.HasPrefix(text, ">>> ") {
		p.detail(text)
		return true
	}
	message, own := text, linkerApple().MatchString(text)
	if program, _, _ := strings.Cut(text, " "); strings.HasSuffix(program, ":") {
		if m := linkerProgram().FindStringSubmatch(text); m != nil {
			message, own = m[1], true
		}
	}
	f := Failure{Message: message, Warning: strings.Contains(message, "warning: ")}
	if strings.Contains(text, "undefined reference") || strings.Contains(text, "multiple definition") {
		if m := linkerSymbol().FindStringSubmatch(message); m != nil {
			text, f.Location, f.Message, own = message, m[1], m[2], true
		}
	}
	switch {
	case !own:
		p.function.release(r)
		return p.continues(r, text)
	case strings.Contains(message, ": in function "):
		p.end(r)
		p.function = heldLine(message)
	case linkerOutcome().MatchString(message):
		p.end(r)
		r.note(text)
	default:
		p.begin(r, "ld", text, f)
		if p.function != "" {
			p.open.Lines, p.function = []string{string(p.function), text}, ""
		}
	}
	return true
}

func (p *linker) end(r *Report) {
	p.function.release(r)
	p.diagnostic.end(r)
}
