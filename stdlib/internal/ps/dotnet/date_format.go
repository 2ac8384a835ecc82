package dotnet

import (
	"fmt"
	"iter"
	"strings"
)

// standardDateFormat gives the invariant culture's pattern for a format of one letter.
func standardDateFormat(format string) (string, error) {
	if len(format) > 1 {
		return format, nil
	}
	switch format {
	case "d":
		return "MM/dd/yyyy", nil
	case "D":
		return "dddd, dd MMMM yyyy", nil
	case "f":
		return "dddd, dd MMMM yyyy HH:mm", nil
	case "F", "U":
		return "dddd, dd MMMM yyyy HH:mm:ss", nil
	case "g":
		return "MM/dd/yyyy HH:mm", nil
	case "G":
		return "MM/dd/yyyy HH:mm:ss", nil
	case "m", "M":
		return "MMMM dd", nil
	case "o", "O":
		return "yyyy-MM-ddTHH:mm:ss.fffffffK", nil
	case "r", "R":
		return "ddd, dd MMM yyyy HH:mm:ss 'GMT'", nil
	case "s":
		return "yyyy-MM-ddTHH:mm:ss", nil
	case "t":
		return "HH:mm", nil
	case "T":
		return "HH:mm:ss", nil
	case "u":
		return "yyyy-MM-dd HH:mm:ss'Z'", nil
	case "y", "Y":
		return "yyyy MMMM", nil
	}
	return "", badTimeFormat()
}

func badTimeFormat() error {
	return badFormat("Input string was not in a correct format.")
}

// timeFields yields the parts of a pattern for a date or a span: a run of one character, or text that was quoted.
func timeFields(pattern string) iter.Seq2[string, bool] {
	return func(yield func(text string, quoted bool) bool) {
		for pattern != "" {
			var text string
			first, quoted := pattern[0], true
			switch {
			case first == '%':
				pattern = pattern[1:]
				continue
			case first == '\'' || first == '"':
				text, pattern, _ = strings.Cut(pattern[1:], pattern[:1])
			case first == '\\' && len(pattern) > 1:
				text, pattern = pattern[1:2], pattern[2:]
			default:
				n := 1
				for n < len(pattern) && pattern[n] == first {
					n++
				}
				text, pattern, quoted = pattern[:n], pattern[n:], false
			}
			if !yield(text, quoted) {
				return
			}
		}
	}
}

// Format implements [ps.Formattable].
func (d DateTime) Format(format string) (string, error) {
	switch {
	case format == "":
		return d.String(), nil
	case format == "U", d.kind == offsetKind && (format == "u" || strings.EqualFold(format, "r")):
		d = UTCDate(d.Time(nil))
	}
	pattern, err := standardDateFormat(format)
	if err != nil {
		return "", err
	}
	return d.custom(pattern), nil
}

func (d DateTime) custom(pattern string) string {
	var out []byte
	for text, quoted := range timeFields(pattern) {
		if !quoted {
			if text = d.field(text); text == "" && len(out) > 0 && out[len(out)-1] == '.' {
				out = out[:len(out)-1] // a fraction of zero takes its point along
			}
		}
		out = append(out, text...)
	}
	return string(out)
}

func (d DateTime) field(run string) string {
	w, n := d.wall(), len(run)
	number := func(x int) string { return fmt.Sprintf("%0*d", min(n, 2), x) }
	named := func(x int, name string) string {
		switch {
		case n < 3:
			return number(x)
		case n == 3:
			return name[:3]
		}
		return name
	}
	switch run[0] {
	case 'y':
		if n <= 2 {
			return number(w.Year() % 100)
		}
		return fmt.Sprintf("%0*d", n, w.Year())
	case 'M':
		return named(int(w.Month()), w.Month().String())
	case 'd':
		return named(w.Day(), w.Weekday().String())
	case 'H':
		return number(w.Hour())
	case 'h':
		return number((w.Hour()+11)%12 + 1)
	case 'm':
		return number(w.Minute())
	case 's':
		return number(w.Second())
	case 'f', 'F':
		return secondFraction(d.ticks%ticksPerSecond, run)
	case 't':
		return w.Format("PM")[:min(n, 2)]
	case 'g':
		return "A.D."
	case 'K':
		return [...]string{"", "Z", d.field("zzz"), d.field("zzz")}[d.kind]
	case 'z':
		offset := d.Time(nil).Format("-07:00")
		switch n {
		case 1:
			return offset[:1] + strings.TrimPrefix(offset[1:3], "0")
		case 2:
			return offset[:3]
		}
		return offset
	}
	return run
}

// secondFraction spells ticks for a run of f, or of F, which drops zeros at the end.
func secondFraction(ticks int64, run string) string {
	digits := fmt.Sprintf("%07d", ticks)[:min(len(run), 7)]
	if run[0] == 'F' {
		return strings.TrimRight(digits, "0")
	}
	return digits
}
