package awk

import (
	"errors"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/value"
)

type regex struct {
	*ere.Matcher
	pattern   string
	foldsCase bool
}

// maxRegexes bounds those that are kept, since a program can make one of each record.
const maxRegexes = 256

func regexMembers() []*builtin.Decl {
	const substitutes = "(regex: Any, replacement: Any, set?: fn(String) -> Any, text?: Any) -> Float"
	const record = "awk.set_field(0, \"banana\")\n"
	return []*builtin.Decl{
		hot("matches(text: Any, regex: Any) -> Bool", func(p *process, args []value.Value) value.Value { return p.matches(args[0], args[1]) },
			"Is ~.", `awk.matches("banana", "(an)+")  #=> true`),
		hot("record_matches(regex: Any) -> Bool", func(p *process, args []value.Value) value.Value { return p.matches(p.wholeRecord(), args[0]) },
			"Is ~ on the record.", record+`awk.record_matches("^b")  #=> true`),
		hot("match(text: Any, regex: Any, groups?: Any) -> Float", (*process).match,
			"Gives the position of the first match, or 0, and sets RSTART and RLENGTH.", `awk.match("banana", "n")  #=> 3.0`),
		pure("sub"+substitutes, func(p *process, args []value.Value) value.Value { return p.substitute(args, 1) },
			"Replaces the first match in the record, or else in text and hands the result to set.", record+`awk.sub("a", "[&]")  #=> 1.0`),
		pure("gsub"+substitutes, func(p *process, args []value.Value) value.Value { return p.substitute(args, everyMatch) },
			"Is sub for every match, and counts them.", record+`awk.gsub("a", "o")  #=> 3.0`),
		pure("gensub(regex: Any, replacement: Any, which: Any, text: Any) -> Any", (*process).gensub,
			`Gives text with one match replaced, or for "g" all.`, `awk.gensub("(a)(n)", '\2\1', "g", "banana")  #=> "bnanaa"`),
		hot("split(text: Any, into: Any, ...separator_and_gaps: Any) -> Float", func(p *process, args []value.Value) value.Value {
			s := p.fs
			if len(args) > 2 {
				s = p.text(args[2])
			}
			return p.splitInto(args, p.splitterAt(s))
		}, "Divides text as FS or another separator would, and counts the parts.", `awk.split("a:b", awk.array(), ":")  #=> 2.0`),
		pure("patsplit(text: Any, into: Any, regex?: Any, gaps?: Any) -> Float", func(p *process, args []value.Value) value.Value {
			s := splitter{kind: byContent, pattern: p.fpat}
			if !args[2].IsNull() {
				s.pattern = p.text(args[2])
			}
			return p.splitInto(args, s)
		}, "Collects the matches of FPAT or another expression, and counts them.", `awk.patsplit("a1b22", awk.array(), "[0-9]+")  #=> 2.0`),
	}
}

func (p *process) regex(pattern string) *regex {
	if r := p.latest; r != nil && r.pattern == pattern && r.foldsCase == p.foldsCase {
		return r
	}
	r := p.regexes[pattern]
	if r == nil || r.foldsCase != p.foldsCase {
		compiled, err := ere.Compile(pattern, ere.Options{Dialect: ere.Awk, FoldCase: p.foldsCase, Bytes: !p.isUTF8})
		if err != nil {
			code := diag.BadArg
			if errors.Is(err, ere.ErrUnsupported) {
				code = diag.Unimplemented
			}
			p.failf(code, "invalid regexp: %v: /%s/", err, pattern)
			return p.regex("")
		}
		if len(p.regexes) == maxRegexes {
			clear(p.regexes)
		}
		r = &regex{compiled.Matcher(p.Budget), pattern, p.foldsCase}
		p.regexes[pattern] = r
	}
	p.latest = r
	return r
}

func (p *process) matches(text, pattern value.Value) value.Value {
	r := p.regex(p.text(pattern))
	found := r.Match(p.text(text))
	p.fail(r.Err())
	return value.Bool(found)
}

// eachMatch finds the matches that do not overlap. An empty one just after another does not count.
func (p *process) eachMatch(r *regex, text string, found func(start, end int)) {
	p.matchWhile(r, text, func(start, end int) bool {
		found(start, end)
		return true
	})
}

func (p *process) matchWhile(r *regex, text string, found func(start, end int) (more bool)) {
	for from, previous := 0, -1; from <= len(text) && p.err == nil; {
		start, end := r.Index(text, from)
		if start < 0 || end > previous && !found(start, end) {
			break
		}
		if from, previous = end, end; start == end {
			from += r.Width(text[end:])
		}
	}
	p.fail(r.Err())
}

func (p *process) match(args []value.Value) value.Value {
	text, r := p.text(args[0]), p.regex(p.text(args[1]))
	span := func(start, end int) (position, length value.Value) {
		return number(1 + p.length(text[:start])), number(p.length(text[start:end]))
	}
	p.rstart, p.rlength = number(0), number(-1)
	if start, end := r.Index(text, 0); start >= 0 {
		p.rstart, p.rlength = span(start, end)
	}
	if !args[2].IsNull() {
		groups, bounds := p.array(args[2]), r.Groups(text, 0)
		groups.fill(nil)
		for i := range len(bounds) / 2 {
			if start, end := bounds[2*i], bounds[2*i+1]; start >= 0 {
				position, length := span(start, end)
				*p.slot(groups, value.Int(i)) = fromInput(text[start:end])
				*p.slot(groups, value.String(strconv.Itoa(i)+p.subsep+"start")) = position
				*p.slot(groups, value.String(strconv.Itoa(i)+p.subsep+"length")) = length
			}
		}
	}
	p.fail(r.Err())
	return p.rstart
}

const everyMatch = 0

// replace gives text with the match that has a number replaced, or every match, and how many were.
func (p *process) replace(r *regex, text string, which int, expand func(dst []byte, start, end int) []byte) (result string, count int) {
	out, used, seen := p.scratch[:0], 0, 0
	p.matchWhile(r, text, func(start, end int) bool {
		if seen++; which == everyMatch || which == seen {
			out, used = expand(p.appendText(out, text[used:start]), start, end), end
			count++
		}
		return which != seen
	})
	if count == 0 {
		return text, 0
	}
	return p.finish(p.appendText(out, text[used:])), count
}

func (p *process) substitute(args []value.Value, which int) value.Value {
	replacement, set, subject := p.text(args[1]), args[2], args[3]
	if set.IsNull() {
		subject = p.wholeRecord()
	}
	text := p.text(subject)
	result, count := p.replace(p.regex(p.text(args[0])), text, which, func(dst []byte, start, end int) []byte {
		for rest := replacement; rest != ""; {
			piece, size := rest[:1], 1
			switch {
			case piece == "&":
				piece = text[start:end]
			case piece != `\`:
			case strings.HasPrefix(rest, `\\\&`), strings.HasPrefix(rest, `\\\\`):
				piece, size = rest[2:4], 4
			case strings.HasPrefix(rest, `\\&`), strings.HasPrefix(rest, `\&`):
				piece, size = rest[1:2], 2
			}
			dst, rest = p.appendText(dst, piece), rest[size:]
		}
		return dst
	})
	switch {
	case count == 0:
	case set.IsNull():
		p.setRecord(result)
		p.record.whole = value.String(result)
	default:
		p.call(set, value.String(result))
	}
	return number(count)
}

func (p *process) gensub(args []value.Value) value.Value {
	replacement, how, text, which := p.text(args[1]), p.text(args[2]), p.text(args[3]), p.integer(args[2])
	if strings.HasPrefix(how, "g") || strings.HasPrefix(how, "G") {
		which = everyMatch
	} else if which < 1 {
		p.warn("gensub: third argument `%s' treated as 1", how)
		which = 1
	}
	r := p.regex(p.text(args[0]))
	result, _ := p.replace(r, text, which, func(dst []byte, start, end int) []byte {
		bounds := r.Groups(text, start)
		for i := 0; i < len(replacement); i++ {
			piece := replacement[i : i+1]
			if piece == "&" {
				piece = text[start:end]
			} else if piece == `\` && i+1 < len(replacement) {
				i++
				switch group := int(replacement[i] - '0'); {
				case group > 9:
					piece = replacement[i : i+1]
				case 2*group < len(bounds) && bounds[2*group] >= 0:
					piece = text[bounds[2*group]:bounds[2*group+1]]
				default:
					piece = ""
				}
			}
			dst = p.appendText(dst, piece)
		}
		return dst
	})
	return value.String(result)
}
