// Package gnudate reads and writes dates as the GNU tools do in the C locale.
package gnudate

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"
)

// widest bounds the width of a field.
const widest = 1024

// Format is strftime with GNU's flags, widths and letters. An unknown directive stands for itself.
func Format(layout string, moment time.Time) string {
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(layout, "%")
		rest := strings.TrimLeft(strings.TrimLeft(strings.TrimLeft(after, "-_^#+0"), "0123456789"), "EO:")
		if rest == "" {
			return out.String() + layout
		}
		out.WriteString(before)
		out.WriteString(Field(after[:len(after)-len(rest)], rest[0], moment))
		layout = rest[1:]
	}
}

// Field writes one directive, where modifiers stand between its % and its letter.
func Field(modifiers string, letter byte, moment time.Time) string {
	rest := strings.TrimLeft(modifiers, "-_^#+0")
	flags, colons := modifiers[:len(modifiers)-len(rest)], strings.Count(rest, ":")
	width, _ := strconv.Atoi(strings.TrimRight(rest, "EO:")) // there may be none
	width = min(width, widest)
	var fill byte
	if i := strings.LastIndexAny(flags, "-_0+"); i >= 0 {
		fill = flags[i]
	}
	var text string
	switch {
	case letter == 'z' && colons <= 3:
		return offset(moment, colons, width, fill)
	case colons > 0, strings.IndexByte("aAbBcCdDeFgGhHIjklmMnNpPqrRsStTuUVwWxXyYZ%", letter) < 0:
		return "%" + modifiers + string([]byte{letter})
	case letter == 'N':
		digits := fmt.Sprintf("%09d", moment.Nanosecond())
		return (digits + strings.Repeat("0", width))[:cmp.Or(width, len(digits))]
	case letter == 'q':
		text = strconv.Itoa(int(moment.Month()+2) / 3)
	default:
		text = strftime.Format("%"+string(letter), moment)
	}
	if strings.IndexByte("CdegGHIjklmMqsSuUVwWyY", letter) >= 0 {
		if fill == 0 && strings.IndexByte("ekl", letter) >= 0 {
			fill = '_'
		}
		digits, isNegative := strings.CutPrefix(text, "-")
		sign := ""
		if isNegative {
			sign = "-"
		}
		return pad(sign, cmp.Or(strings.TrimLeft(digits, " 0"), "0"), cmp.Or(width, len(text)), fill)
	}
	switch {
	case strings.Contains(flags, "#") && (letter == 'p' || letter == 'Z'):
		text = strings.ToLower(text)
	case strings.ContainsAny(flags, "^#") && letter != 'P':
		text = strings.ToUpper(text)
	}
	return pad("", text, width, cmp.Or(fill, '_'))
}

// pad fills with nothing for '-', spaces for '_', and otherwise zeros.
func pad(sign, text string, width int, fill byte) string {
	gap := max(width-len(sign)-len(text), 0)
	switch fill {
	case '-':
		return sign + text
	case '_':
		return strings.Repeat(" ", gap) + sign + text
	}
	return sign + strings.Repeat("0", gap) + text
}

func offset(moment time.Time, colons, width int, fill byte) string {
	text := moment.Format([...]string{"-0700", "-07:00", "-07:00:00", "-07:00:00"}[colons])
	if colons == 3 {
		text = strings.TrimSuffix(strings.TrimSuffix(text, ":00"), ":00")
	}
	digits := strings.TrimLeft(text[1:], "0")
	if digits == "" || digits[0] == ':' {
		digits = "0" + digits
	}
	return pad(text[:1], digits, cmp.Or(width, len(text)), fill)
}
