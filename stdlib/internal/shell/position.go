package shell

import (
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// A position is what the shell knows of where it is, beyond the instruction in progress.
type position struct {
	callSites []site // for each frame
	origins   []origin
	marked    int // the line that the script last named, if it names them

	commandText  string
	commandWords []string
	announced    bool // the script has run the DEBUG trap for the coming command
}

// An origin says where the text of an eval or a trap stands in its file.
type origin struct {
	source *diag.Source
	site   site
}

// A site is a place whose line has not been worked out yet.
type site struct {
	diag.Location
	marked int
}

// A Place is a line of a script.
type Place struct {
	File string
	Line int
}

func (p *Proc) site() site { return site{p.Thread.Location(), p.marked} }

func (p *Proc) place() Place { return p.resolve(p.site()) }

func (p *Proc) resolve(s site) Place {
	offset := 0
	for i := len(p.origins) - 1; i >= 0 && s.Source != nil; i-- {
		if o := p.origins[i]; o.source == s.Source {
			line, _ := s.Source.Position(s.Range.Start)
			s, offset = o.site, offset+line-1
		}
	}
	if s.Source == nil {
		return Place{File: p.Name}
	}
	line, _ := s.Source.Position(s.Range.Start)
	if s.marked > 0 && s.Source == p.markedSource {
		line = s.marked
	}
	return Place{s.Source.Name, line + offset}
}

// Mark says that a command is about to be expanded, and runs the DEBUG trap.
func (p *Proc) Mark(line int, text string) error {
	p.marked, p.markedSource, p.announced = line, p.Thread.Location().Source, true
	if p.traps.running == 0 {
		p.commandText = text
	}
	return p.trap("DEBUG")
}

// announce does for a command what [Proc.Mark] would, where the script does not.
func (p *Proc) announce(argv []string) error {
	if p.traps.running > 0 {
		return nil
	}
	if p.announced {
		p.announced = false
		return nil
	}
	if p.commandText, p.commandWords = "", argv; p.traps.actions == nil {
		return nil
	}
	return p.trap("DEBUG")
}

func (p *Proc) traceWords(words []string) {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote.Traced(word)
	}
	p.Trace(strings.Join(quoted, " "))
}

func (p *Proc) traceAssignment(ref Ref, text string, appending bool) {
	operator := "="
	if appending {
		operator = "+="
	}
	if text != "" {
		text = quote.Traced(text)
	}
	p.Trace(ref.String() + operator + text)
}

// Trace writes a line of what set -x shows.
func (p *Proc) Trace(line string) {
	prefix := p.Value("PS4")
	if strings.ContainsAny(prefix, "$`\\") && (!p.zsh || p.Options.Has(PromptSubst)) {
		status := p.Status
		p.Options.Turn(XTrace, false)
		if expanded, err := p.Expand(prefix, AsDocument); err == nil { // or else it shows as it is
			prefix = expanded
		}
		p.Options.Turn(XTrace, true)
		p.Status = status
	}
	if p.zsh {
		_ = p.Write(2, p.ExpandPrompt(prefix)+line+"\n") // a trace that is not wanted stops nothing
		return
	}
	for _, first := range prefix {
		prefix = strings.Repeat(string(first), p.nesting) + prefix
		break
	}
	fd := int64(2)
	if text := p.Value("BASH_XTRACEFD"); text != "" {
		fd, _ = p.Arithmetic(text)
	}
	_ = p.Write(int(fd), prefix+line+"\n") // a trace that is not wanted stops nothing
}
