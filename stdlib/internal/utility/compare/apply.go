package compare

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ish-lang/ish/internal/textdiff"
)

// An application puts the hunks of a patch into the lines of a file.
type application struct {
	*patcher
	in, out []string
	done    int // the lines of in that out has dealt with
	offset  int // how far from its stated place the last hunk was
	inexact bool
	rejects []hunk
	err     error // of the budget
}

// margins counts the lines of context at the start and the end of a hunk.
func (h hunk) margins() (head, tail int) {
	for head < len(h.lines) && h.lines[head][0] == ' ' {
		head++
	}
	for tail < len(h.lines)-head && h.lines[len(h.lines)-1-tail][0] == ' ' {
		tail++
	}
	return head, tail
}

// locate gives the line nearest to its stated place at which a hunk fits, if fuzz lines of each margin are overlooked, or -1.
func (a *application) locate(h hunk, fuzz int) int {
	expected, guess := h.side('+'), h.start[0]+a.offset
	if len(expected) == 0 {
		return max(a.done, min(guess, len(a.in)))
	}
	head, tail := h.margins()
	skipHead, skipTail := fuzz+head-max(head, tail), fuzz+tail-max(head, tail)
	// A hunk with less context on one side was cut short by that end of the file.
	atStart, atEnd := skipHead < 0 && h.start[0] == 0, skipTail < 0
	skipHead, skipTail = max(skipHead, 0), max(skipTail, 0)
	last, loose := len(a.in)-len(expected)+skipTail, a.Has("l")
	fits := func(at int) bool {
		if at < 0 || at+head < a.done || at > last || atStart && at > 0 || atEnd && at < last {
			return false
		}
		for i := skipHead; i < len(expected)-skipTail; i++ {
			if want, got := expected[i][1:], a.in[at+i]; want != got && (!loose || squeeze(want) != squeeze(got)) {
				return false
			}
		}
		return true
	}
	guess = max(0, min(guess, last))
	for distance := 0; distance <= max(guess, last-guess); distance++ {
		switch {
		case fits(guess + distance):
			return guess + distance
		case fits(guess - distance):
			return guess - distance
		case distance%16 == 15:
			if a.err = a.Budget.Step(1); a.err != nil {
				return -1
			}
		}
	}
	return -1
}

// squeeze makes each run of blanks one space, and drops any at the end.
func squeeze(line string) string {
	return strings.Join(strings.FieldsFunc("."+line, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }), " ")
}

// place tries a hunk with more and more fuzz. If mayTurn, it also reports one that fits better backwards.
func (a *application) place(h hunk, mayTurn bool) (at, fuzz int, backwards bool) {
	for fuzz := range min(a.fuzz, max(h.margins())) + 1 {
		if at := a.locate(h, fuzz); at >= 0 {
			return at, fuzz, false
		} else if mayTurn && a.locate(h.reversed(), fuzz) >= 0 {
			return -1, 0, true
		}
	}
	return -1, 0, false
}

func (a *application) apply(number int, h hunk) {
	growth := len(a.out) - a.done
	at, fuzz, _ := a.place(h, false)
	if a.err != nil {
		return
	} else if at < 0 {
		reason := ""
		if expected := h.side('+'); len(a.in) > 0 && strings.HasSuffix(a.in[0], "\r\n") != strings.HasSuffix(expected[0], "\r\n") {
			reason = " (different line endings)"
		}
		a.say("Hunk #%d FAILED at %d%s.\n", number, h.start[0]+1+growth, reason)
		h.start[0], h.start[1] = h.start[0]+growth, h.start[1]+growth
		a.rejects, a.inexact = append(a.rejects, h), true
		return
	}
	if a.offset = at - h.start[0]; fuzz > 0 || a.offset != 0 {
		a.say("Hunk #%d succeeded at %d", number, at+1+growth)
		if a.inexact = true; fuzz > 0 {
			a.say(" with fuzz %d", fuzz)
		}
		if a.offset != 0 {
			a.say(" (offset %d line%s)", a.offset, plural(a.offset))
		}
		a.say(".\n")
	}
	for _, line := range h.lines {
		if line[0] != ' ' {
			a.copyUpTo(at)
		}
		if line[0] == '+' {
			a.out = append(a.out, line[1:])
		} else if at++; line[0] == '-' {
			a.done = at
		}
	}
}

func (a *application) copyUpTo(line int) {
	if line = min(line, len(a.in)); line > a.done {
		a.out, a.done = append(a.out, a.in[a.done:line]...), line
	}
}

func (a *application) result() string {
	a.copyUpTo(len(a.in))
	for i, line := range a.out {
		if i < len(a.out)-1 && !strings.HasSuffix(line, "\n") {
			a.out[i] += "\n"
		}
	}
	return strings.Join(a.out, "")
}

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

func (p *patcher) rejectText(f *filePatch, hunks []hunk) string {
	var text strings.Builder
	for i, mark := range [...]string{"---", "+++"} {
		fmt.Fprintf(&text, "%s %s%s\n", mark, cmp.Or(p.strip(f.names[i]), "/dev/null"), f.stamps[i])
	}
	for _, h := range hunks {
		whole := textdiff.Block{Start: h.start[0], End: h.start[0] + len(h.side('+')), ReplStart: h.start[1], ReplEnd: h.start[1] + len(h.side('-'))}
		text.WriteString(whole.Header() + h.title + "\n")
		for _, line := range h.lines {
			if text.WriteString(line); !strings.HasSuffix(line, "\n") {
				text.WriteString("\n" + textdiff.NoNewline)
			}
		}
	}
	return text.String()
}
