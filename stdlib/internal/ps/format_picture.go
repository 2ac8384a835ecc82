package ps

import (
	"strings"
	"unicode/utf8"
)

// A picture is one section of a custom format for numbers, such as "#,##0.00".
type picture struct {
	marks             []mark
	whole, fraction   int // how many digits it has on each side of the point
	leading, trailing int // and how many of those are shown even if they are zeros
	scale             int // the power of ten that % and commas multiply by
	grouped           bool
	scientific        bool
}

// A mark is a digit ('#'), the point ('.'), an exponent ('e') or text (0).
type mark struct {
	kind byte
	text string
}

func formatPicture(v Value, format string) string {
	precision := 15
	if _, isSingle := v.(float32); isSingle {
		precision = 7
	}
	n, sections := numeralOf(v, precision), readPictures(format)
	section := func(i int) *picture {
		if i < len(sections) && len(sections[i].marks) > 0 {
			return sections[i]
		}
		return sections[0]
	}
	p := sections[0]
	if n.negative {
		p = section(1)
	}
	if n = p.fit(n); n.digits == "" {
		p = section(2)
	}
	text := p.spell(n)
	if p == sections[0] && text != "" {
		return n.sign() + text
	}
	return text
}

func readPictures(format string) []*picture {
	var sections []*picture
	for more := true; more && len(sections) < 3; {
		p := new(picture)
		format, more = p.read(format)
		sections = append(sections, p)
	}
	return sections
}

// read takes a section, and gives what follows it if a semicolon ends it.
func (p *picture) read(format string) (rest string, more bool) {
	commas, hasPoint := 0, false // the commas since the last digit
	for format != "" && !more {
		var m mark
		m, format = nextMark(format)
		switch {
		case m.kind == ';':
			more = true
			continue
		case m.kind == ',':
			if p.whole > 0 && !hasPoint {
				commas++
			}
			continue
		case m.kind == '.' && hasPoint:
			continue
		case m.kind == '.':
			hasPoint = true
		case m.kind == '#' && hasPoint:
			if p.fraction++; m.text == "0" {
				p.trailing = p.fraction
			}
		case m.kind == '#':
			p.whole, p.grouped, commas = p.whole+1, p.grouped || commas > 0, 0
			if p.leading > 0 || m.text == "0" {
				p.leading++
			}
		case m.kind == 'e':
			p.scientific = true
		case m.kind == '%' && m.text == "%":
			p.scale += 2
		case m.kind == '%':
			p.scale += 3
		}
		p.marks = append(p.marks, m)
	}
	p.scale -= 3 * commas
	return format, more
}

func nextMark(format string) (m mark, rest string) {
	r, size := utf8.DecodeRuneInString(format)
	first, rest := format[:size], format[size:]
	switch r {
	case '#', '0':
		return mark{'#', first}, rest
	case '.', ',', ';':
		return mark{byte(r), first}, rest
	case '%', '‰':
		return mark{'%', first}, rest
	case '\'', '"':
		quoted, rest, _ := strings.Cut(rest, first)
		return mark{text: quoted}, rest
	case '\\':
		_, size = utf8.DecodeRuneInString(rest)
		return mark{text: rest[:size]}, rest[size:]
	case 'E', 'e':
		unsigned := rest
		if strings.HasPrefix(rest, "+") || strings.HasPrefix(rest, "-") {
			unsigned = rest[1:]
		}
		if after := strings.TrimLeft(unsigned, "0"); len(after) < len(unsigned) {
			return mark{'e', format[:len(format)-len(after)]}, after
		}
	}
	return mark{text: first}, rest
}

// fit scales and rounds a number.
func (p *picture) fit(n numeral) numeral {
	if n.point += p.scale; p.scientific {
		return n.round(p.whole + p.fraction)
	}
	return n.round(n.point + p.fraction)
}

func (p *picture) spell(n numeral) string {
	power := 0
	if p.scientific && n.digits != "" {
		power, n.point = n.point-p.whole, p.whole
	}
	whole := zeroPadded(n.between(0, n.point), p.leading)
	fraction := n.between(n.point, max(len(n.digits), n.point+p.trailing))
	var out strings.Builder
	// writeWhole writes digits until only so many are left.
	writeWhole := func(left int) {
		for len(whole) > left {
			out.WriteByte(whole[0])
			if whole = whole[1:]; p.grouped && whole != "" && len(whole)%3 == 0 {
				out.WriteByte(',')
			}
		}
	}
	places := p.whole
	for _, m := range p.marks {
		switch {
		case m.kind == '#' && places > 0:
			places--
			writeWhole(places)
		case m.kind == '#' && fraction != "":
			out.WriteByte(fraction[0])
			fraction = fraction[1:]
		case m.kind == '.':
			if writeWhole(0); fraction != "" {
				out.WriteByte('.')
			}
		case m.kind == 'e':
			out.WriteString(m.text[:1] + powerText(power, strings.Count(m.text, "0"), strings.Trim(m.text[1:], "-0")))
		case m.kind != '#':
			out.WriteString(m.text)
		}
	}
	return out.String()
}
