package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/textdiff"
)

// The colours, as a terminal knows them.
const (
	bold    = "1"
	red     = "31"
	green   = "32"
	cyan    = "36"
	neutral = ""
)

// A printer shows the differences between two files.
type printer struct {
	*differ
	*textdiff.Diff
	function string // the last line before searched that may begin one
	searched int
}

func (p *printer) print(files [2]entry) {
	switch p.style {
	case 'y':
		p.sideBySide()
	case 'f':
		p.formatted()
	case 'u':
		p.header(files, "---", "+++")
		p.eachHunk(p.unified)
	case 'c':
		p.header(files, "***", "---")
		p.eachHunk(p.copied)
	default:
		for _, b := range p.Blocks {
			if !p.isTrivial(p.Diff, b) {
				p.normal(b)
			}
		}
	}
}

func (p *printer) paint(colour, text string) string {
	if !p.colour || colour == neutral {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

func (p *printer) lines(colour, sign string, lines ...string) {
	for _, line := range lines {
		text, ended := strings.CutSuffix(line, "\n")
		if _, _ = p.Stdout.WriteString(p.paint(colour, sign+text) + "\n"); !ended { // a failure is reported at the end
			p.Printf("%s", textdiff.NoNewline)
		}
	}
}

func (p *printer) header(files [2]entry, marks ...string) {
	layout := "2006-01-02 15:04:05.000000000 -0700"
	if locale := p.Locale("LC_TIME"); p.style == 'c' && (locale == "C" || locale == "POSIX") {
		layout = time.ANSIC
	}
	zone, _ := p.Host.Zone()
	for i, f := range files {
		modified := time.Unix(0, 0)
		if f.name == "-" {
			modified, _ = p.Host.Now()
		} else if f.info != nil {
			modified = f.info.ModTime()
		}
		title := quoteName(f.name) + "\t" + modified.In(cmp.Or(zone, time.UTC)).Format(layout)
		if i < len(p.Values("L")) {
			title = p.label(files, i)
		}
		p.lines(bold, marks[i], " "+title+"\n")
	}
}

// span writes a range of lines, or the line before an empty one.
func span(start, end int) string {
	if end-start > 1 {
		return fmt.Sprintf("%d,%d", start+1, end)
	}
	return strconv.Itoa(end)
}

func (p *printer) normal(b textdiff.Block) {
	verb := "c"
	if b.Start == b.End {
		verb = "a"
	} else if b.ReplStart == b.ReplEnd {
		verb = "d"
	}
	p.lines(cyan, span(b.Start, b.End)+verb+span(b.ReplStart, b.ReplEnd), "\n")
	if p.lines(red, "< ", p.Old[b.Start:b.End]...); verb == "c" {
		p.Printf("---\n")
	}
	p.lines(green, "> ", p.New[b.ReplStart:b.ReplEnd]...)
}

// eachHunk groups the blocks whose contexts touch.
func (p *printer) eachHunk(show func([]textdiff.Block)) {
	for blocks := p.Blocks; len(blocks) > 0; {
		n := 1
		for ; n < len(blocks); n++ {
			if gap := blocks[n].Start - blocks[n-1].End; gap > 2*p.context || gap >= p.context && p.isTrivial(p.Diff, blocks[n]) {
				break
			}
		}
		if slices.ContainsFunc(blocks[:n], func(b textdiff.Block) bool { return !p.isTrivial(p.Diff, b) }) {
			show(blocks[:n])
		}
		blocks = blocks[n:]
	}
}

// functionBefore gives what -p adds to the header of a hunk.
func (p *printer) functionBefore(line int) string {
	const most = 40
	for ; p.searched < line && p.Has("p"); p.searched++ {
		text := p.Old[p.searched]
		if b := text[0] | ' '; 'a' <= b && b <= 'z' || text[0] == '_' || text[0] == '$' {
			p.function = " " + strings.TrimRight(text[:min(len(text), most)], spaces)
		}
	}
	return p.function
}

func (p *printer) unified(blocks []textdiff.Block) {
	whole := p.Around(blocks, p.context)
	p.Printf("%s%s\n", p.paint(cyan, whole.Header()), p.functionBefore(whole.Start))
	for sign, line := range p.Hunk(blocks, p.context) {
		p.lines([...]string{neutral, red, green}[strings.IndexByte(" -+", sign)], string(sign), line)
	}
}

// copied writes a hunk of the context format.
func (p *printer) copied(blocks []textdiff.Block) {
	whole := p.Around(blocks, p.context)
	p.Printf("***************%s\n", p.functionBefore(whole.Start))
	p.lines(cyan, "*** "+span(whole.Start, whole.End), " ****\n")
	p.half(p.Old, whole, blocks, red, "- ")
	p.lines(cyan, "--- "+span(whole.ReplStart, whole.ReplEnd), " ----\n")
	reversed := make([]textdiff.Block, len(blocks))
	for i, b := range blocks {
		reversed[i] = reverse(b)
	}
	p.half(p.New, reverse(whole), reversed, green, "+ ")
}

func reverse(b textdiff.Block) textdiff.Block {
	return textdiff.Block{Start: b.ReplStart, End: b.ReplEnd, ReplStart: b.Start, ReplEnd: b.End}
}

func (p *printer) half(lines []string, whole textdiff.Block, blocks []textdiff.Block, colour, alone string) {
	if !slices.ContainsFunc(blocks, func(b textdiff.Block) bool { return b.Start < b.End }) {
		return
	}
	done := whole.Start
	for _, b := range blocks {
		sign := alone
		if b.ReplStart < b.ReplEnd {
			sign = "! "
		}
		p.lines(colour, "  ", lines[done:b.Start]...)
		p.lines(colour, sign, lines[b.Start:b.End]...)
		done = b.End
	}
	p.lines(colour, "  ", lines[done:whole.End]...)
}
