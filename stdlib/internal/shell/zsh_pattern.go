package shell

import (
	"cmp"
	"strconv"

	"github.com/ish-lang/ish/internal/shell/wildcard"
)

// ZshPatternFlags gives the flags that the options and the locale set for any of Zsh's patterns.
func (p *Proc) ZshPatternFlags() (flags wildcard.Flags) {
	if p.Options.Has(ExtendedGlob) {
		flags |= wildcard.ZshExtended
	}
	if p.Options.Has(KshGlob) {
		flags |= wildcard.Extended
	}
	if p.Options.Has(ShGlob) {
		flags |= wildcard.ZshPlain
	}
	if p.CountsBytes() {
		flags |= wildcard.Bytes
	}
	return flags
}

// ZshPattern compiles a pattern under the options in force. A bad one is a [Fault].
func (p *Proc) ZshPattern(pattern string) (*wildcard.ZshPattern, error) {
	compiled, err := wildcard.CompileZsh(pattern, p.ZshPatternFlags())
	if err != nil {
		return nil, Faultf("%v", err)
	}
	return compiled, nil
}

// MatchZsh reports whether a pattern matches all of a text, and sets the variables that it asks for.
func (p *Proc) MatchZsh(text, pattern string) (bool, error) {
	compiled, err := p.ZshPattern(pattern)
	if err != nil {
		return false, err
	}
	match, ok := compiled.Find(text, wildcard.Search{Anchor: wildcard.AtBoth})
	if !ok {
		return false, nil
	}
	return true, p.NoteMatch(text, match, compiled.Whole)
}

// NoteMatch sets $match, $mbegin and $mend if there are groups, and with whole set $MATCH, $MBEGIN and $MEND.
func (p *Proc) NoteMatch(text string, match wildcard.Match, whole bool) error {
	if whole {
		part, begin, end := p.describeSpan(text, match.Span)
		err := cmp.Or(p.Set("MATCH", part), p.setInteger("MBEGIN", begin), p.setInteger("MEND", end))
		if err != nil {
			return err
		}
	}
	if len(match.Groups) == 0 {
		return nil
	}
	var parts, begins, ends []string
	for _, group := range match.Groups {
		part, begin, end := p.describeSpan(text, group)
		parts, begins, ends = append(parts, part), append(begins, strconv.FormatInt(begin, 10)), append(ends, strconv.FormatInt(end, 10))
	}
	return cmp.Or(p.SetValues("match", parts...), p.SetValues("mbegin", begins...), p.SetValues("mend", ends...))
}

// describeSpan gives part of a text, and the subscripts of its first and last characters.
func (p *Proc) describeSpan(text string, span wildcard.Span) (part string, begin, end int64) {
	if span.Start < 0 {
		return "", -1, -1
	}
	part, begin = text[span.Start:span.End], int64(p.characters(text).before(span.Start))+p.origin()
	return part, begin, begin + int64(p.Length(part)) - 1
}
