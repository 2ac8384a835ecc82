package sed

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/ere"
)

type substitution struct {
	matcher       *ere.Matcher // nil for the last that was used
	parts         []part
	groups        int // the highest that a part names
	first         int // the match at which replacing starts
	global, print bool
	file          string
}

// A part of a replacement is a group, if that is not -1; or a change of case, one of U L E u l; or text.
type part struct {
	group  int
	change byte
	text   string
}

func (p *parser) substitution() (*substitution, error) {
	delimiter := p.take()
	pattern, ok := p.delimited(delimiter, true)
	var replacement string
	if ok {
		replacement, ok = p.delimited(delimiter, false)
	}
	if !ok {
		return nil, errors.New("unterminated `s' command")
	} else if delimiter >= utf8.RuneSelf && !p.options.Bytes {
		return nil, errors.New("delimiter character is not a single-byte character")
	}
	s := &substitution{}
	s.readReplacement(replacement)
	flags, err := p.substitutionFlags(s)
	if err == nil {
		s.matcher, err = p.compile(pattern, strings.ContainsAny(flags, "iI"), strings.ContainsAny(flags, "mM"))
	}
	if err == nil && s.matcher != nil && s.groups >= len(s.matcher.Names()) {
		err = fmt.Errorf("invalid reference \\%d on `s' command's RHS", s.groups)
	}
	if s.matcher != nil && !p.options.Bytes && (s.global || s.first > 1) {
		// After an empty match GNU's sed steps one byte, and so may split a character.
		_, stop := s.matcher.Index("éé", len("é"))
		p.odd = p.odd || stop == len("é")
	}
	return s, err
}

func (s *substitution) readReplacement(text string) {
	for text != "" {
		next, size := part{group: -1}, 2
		switch plain := strings.IndexAny(text+`\`, `\&`); {
		case plain > 0:
			next.text, size = text[:plain], plain
		case text[0] == '&':
			next.group, size = 0, 1
		case '0' <= text[1] && text[1] <= '9':
			next.group = int(text[1] - '0')
		case strings.IndexByte("ULEul", text[1]) >= 0:
			next.change = text[1]
		default:
			b, n := unescape(text[1:])
			next.text, size = string([]byte{b}), 1+n
		}
		s.parts, s.groups, text = append(s.parts, next), max(s.groups, next.group), text[size:]
	}
}

// substitutionFlags gives those that concern the pattern.
func (p *parser) substitutionFlags(s *substitution) (flags string, err error) {
	for p.skipBlanks(); p.peek() != '}' && p.peek() != '#'; p.skipBlanks() {
		switch b := p.take(); {
		case b == end, b == '\n', b == ';', b == '\r' && p.skip('\n'):
			return flags, nil
		case b == 'g' && s.global, b == 'p' && s.print:
			return "", fmt.Errorf("multiple `%c' options to `s' command", b)
		case b == 'g':
			s.global = true
		case b == 'p':
			s.print = true
		case strings.IndexByte("iImM", b) >= 0:
			flags += string(b)
		case b == 'w':
			s.file, err = p.fileName()
			return flags, err
		case b == 'e':
			return "", errRuns
		case b < '0' || b > '9':
			return "", errors.New("unknown option to `s'")
		case s.first > 0:
			return "", errors.New("multiple number options to `s' command")
		default:
			p.at--
			if s.first = p.number(); s.first == 0 {
				return "", errors.New("number option to `s' command may not be zero")
			}
		}
	}
	return flags, nil
}

// substitute reports whether it replaced anything.
func (e *editor) substitute(s *substitution) (bool, error) {
	m, err := e.use(s.matcher)
	if err != nil {
		return false, err
	}
	text, out := ere.View(e.space.text), e.spare[:0]
	var whole [2]int
	done, seen, lastEnd, replaced := 0, 0, -1, false
	for from := 0; from <= len(text) && (s.global || !replaced); {
		bounds := whole[:]
		if s.groups > 0 {
			bounds = m.Groups(text, from)
		} else {
			whole[0], whole[1] = m.Index(text, from)
		}
		if bounds == nil || bounds[0] < 0 {
			break
		}
		start, stop := bounds[0], bounds[1]
		if from = stop; start == stop {
			from += m.Width(text[stop:])
		}
		if stop == lastEnd { // an empty match just after another does not count
			continue
		}
		if seen, lastEnd = seen+1, stop; seen < s.first {
			continue
		}
		if out, err = e.expand(append(out, text[done:start]...), s, text, bounds); err != nil {
			return false, err
		}
		done, replaced = stop, true
	}
	if replaced {
		out = append(out, text[done:]...)
		e.space.text, e.spare = out, e.space.text
	}
	return replaced, m.Err()
}

func (e *editor) expand(out []byte, s *substitution, text string, bounds []int) (_ []byte, err error) {
	var lasting, once byte
	for _, p := range s.parts {
		added := p.text
		switch {
		case p.change == 'u' || p.change == 'l':
			once = p.change
		case p.change != 0:
			lasting = p.change
		case p.group >= 0 && 2*p.group < len(bounds) && bounds[2*p.group] >= 0:
			added = text[bounds[2*p.group]:bounds[2*p.group+1]]
		}
		if once != 0 && added != "" {
			size := width(added, e.bytes)
			out, added, once = append(out, e.recase(added[:size], once)...), added[size:], 0
		}
		if out, err = e.grow(out, e.recase(added, lasting)); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func (e *editor) recase(text string, change byte) string {
	convert := unicode.ToLower
	switch change {
	case 0, 'E':
		return text
	case 'U', 'u':
		convert = unicode.ToUpper
	}
	var out []byte
	for text != "" {
		size := width(text, e.bytes)
		if r, _ := utf8.DecodeRuneInString(text[:size]); r == utf8.RuneError {
			out = append(out, text[:size]...)
		} else {
			out = utf8.AppendRune(out, convert(r))
		}
		text = text[size:]
	}
	return string(out)
}
