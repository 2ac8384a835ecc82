package wildcard

import (
	"fmt"
	"iter"
	"strings"

	"github.com/ish-lang/ish/internal/shell/internal/memo"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// zshSpecial is what a backslash quotes in a Zsh pattern. Before anything else it stands for itself.
const zshSpecial = `\*?[]()|!^-+@<>~#=`

// QuoteZsh gives a Zsh pattern that matches s alone, wherever in a pattern it is put and whatever the options.
func QuoteZsh(s string) string { return quote.Chars(s, zshSpecial) }

// UnquoteZsh removes the backslashes that quote something in a Zsh pattern.
func UnquoteZsh(pattern string) string {
	if !strings.Contains(pattern, `\`) {
		return pattern
	}
	var text strings.Builder
	for r := (zshParser{rest: pattern}); r.rest != ""; {
		text.WriteString(r.character())
	}
	return text.String()
}

// HasZsh reports whether a word has one of Zsh's wildcards, and so is matched against files.
func HasZsh(pattern string, flags Flags) bool {
	if pattern == "[" {
		return false
	}
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '*', c == '?', c == '[', opensGroup(pattern[i:], flags),
			flags&ZshPlain == 0 && (c == '(' || c == '|' || c == '<' && rangeSize(pattern[i:]) > 0),
			flags&ZshExtended != 0 && (c == '#' || c == '^'):
			return true
		}
	}
	return false
}

// A ZshPattern is safe for concurrent use.
type ZshPattern struct {
	// Groups is how many groups (#b) records. If any, a match is to set $match, $mbegin and $mend.
	Groups int
	// Whole says that (#m) is in force: a match is to set $MATCH, $MBEGIN and $MEND.
	Whole bool

	flags   Flags
	program *program
	simple  *Pattern // the same, if it is only text, sets and stars
}

// A Span is part of a text, in bytes. Both ends are -1 for a group that took no part in a match.
type Span struct{ Start, End int }

// A Match is where a pattern matched, and where each of its [ZshPattern.Groups] did.
type Match struct {
	Span
	Groups []Span
}

type zshResult struct {
	pattern *ZshPattern
	err     error
}

var compiledZsh memo.Table[Flags, zshResult]

// CompileZsh reads a Zsh pattern, in which literal text has been through [QuoteZsh]. [Extended] is KSH_GLOB.
// The error reads as Zsh's does: "bad pattern: …".
func CompileZsh(pattern string, flags Flags) (*ZshPattern, error) {
	result := compiledZsh.Get(pattern, flags, func(pattern string, flags Flags) zshResult {
		r := zshParser{rest: pattern, mode: mode{flags: flags}}
		p := r.finish(r.all())
		if r.err != nil {
			return zshResult{err: badPattern(r.err, pattern)}
		}
		return zshResult{pattern: p}
	})
	return result.pattern, result.err
}

func badPattern(err error, pattern string) error {
	return fmt.Errorf("%w: %s", err, UnquoteZsh(pattern))
}

func (r *zshParser) finish(terms []term) *ZshPattern {
	room := maxSteps
	p := &ZshPattern{Groups: r.groups, Whole: r.whole, flags: r.flags, program: assemble(terms, &room), simple: simplify(terms, r.flags)}
	if room <= 0 {
		r.fail(errTooLarge)
	}
	return p
}

func simplify(terms []term, flags Flags) *Pattern {
	p := &Pattern{flags: flags, runs: [][]node{nil}}
	for _, t := range terms {
		switch last := len(p.runs) - 1; {
		case t.kind > starTerm, t.flags != flags, t.foldLower, t.errors > 0, t.kind == setTerm && flags&FoldCase != 0:
			return nil
		case t.kind == starTerm:
			p.runs = append(p.runs, nil)
		default:
			p.runs[last] = append(p.runs[last], t.node)
		}
	}
	return p
}

// Match reports whether the pattern matches all of s.
func (p *ZshPattern) Match(s string) bool {
	if p.simple != nil {
		return p.simple.Match(s)
	}
	_, ok := p.Find(s, Search{Anchor: AtBoth})
	return ok
}

// An Anchor says where in a text a match must be.
type Anchor uint8

// The anchors, and what in Zsh asks for each.
const (
	First   Anchor = iota // ${x/p/r}, ${(S)x#p}: the match that starts first
	Last                  // ${(S)x%p}: the match that starts last
	AtStart               // ${x#p}, ${x/#p/r}
	AtEnd                 // ${x%p}, ${x/%p/r}
	AtBoth                // [[ x = p ]], ${x:#p}, ${x:/p/r}
)

// A Search says which match is wanted.
type Search struct {
	Anchor   Anchor
	Shortest bool // for # and % but not ## and %%; for / and // only with (S)
	Skip     int  // for First and Last: n-1 for (I:n:)
}

// Find gives the match that a parameter expansion or a test uses.
func (p *ZshPattern) Find(s string, how Search) (Match, bool) {
	if p.simple != nil && how.Anchor >= AtStart {
		if span := p.findSimple(s, how); span.Start >= 0 && span.End >= 0 {
			return Match{Span: span}, true
		}
		return Match{}, false
	}
	f := p.finder(s)
	switch how.Anchor {
	case AtStart:
		return f.at(0, how.Shortest)
	case AtBoth:
		return f.between(0, len(s))
	case First:
		return f.nth(how)
	case Last:
		return f.nthLast(how)
	}
	for start := range p.starts(s, how.Shortest) {
		if match, ok := f.between(start, len(s)); ok {
			return match, true
		}
	}
	return Match{}, false
}

func (p *ZshPattern) findSimple(s string, how Search) Span {
	switch {
	case how.Anchor == AtStart:
		return Span{0, p.simple.Prefix(s, !how.Shortest)}
	case how.Anchor == AtEnd:
		return Span{p.simple.Suffix(s, !how.Shortest), len(s)}
	case p.simple.Match(s):
		return Span{0, len(s)}
	}
	return Span{-1, -1}
}

// FindAll gives the matches that ${x//p/r} replaces. It ignores the anchor.
func (p *ZshPattern) FindAll(s string, how Search) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		f := p.finder(s)
		for from, skip := 0, how.Skip; ; skip-- {
			match, ok := f.next(from, how.Shortest)
			if !ok || skip <= 0 && !yield(match) {
				return
			}
			// As in Zsh, an empty match that is passed over is found again.
			if from = match.End; skip <= 0 && from == match.Start {
				from = f.beyond(from)
			}
			if from >= len(s) {
				return
			}
		}
	}
}

// starts gives the position of each character, and of the end.
func (p *ZshPattern) starts(s string, backward bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		if backward {
			for at := len(s); yield(at) && at > 0; {
				_, size := p.flags.last(s[:at])
				at -= size
			}
			return
		}
		for at := 0; yield(at) && at < len(s); {
			_, size := p.flags.first(s[at:])
			at += size
		}
	}
}
