package awkparse

import (
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/ere"
)

func isKeyword(word string) bool {
	switch word {
	case "BEGIN", "BEGINFILE", "END", "ENDFILE", "break", "case", "continue", "default", "delete", "do", "else", "exit", "for",
		"func", "function", "getline", "if", "in", "next", "nextfile", "print", "printf", "return", "switch", "while":
		return true
	}
	return false
}

// arity gives how many arguments a builtin takes.
func arity(name string) (least, most int, isBuiltin bool) {
	switch name {
	case "rand", "systime":
		return 0, 0, true
	case "fflush", "length", "srand":
		return 0, 1, true
	case "strftime":
		return 0, 3, true
	case "close", "compl", "cos", "exp", "int", "isarray", "log", "sin", "sqrt", "strtonum", "system", "tolower", "toupper", "typeof":
		return 1, 1, true
	case "mktime":
		return 1, 2, true
	case "asort", "asorti":
		return 1, 3, true
	case "sprintf":
		return 1, math.MaxInt, true
	case "atan2", "index", "lshift", "rshift":
		return 2, 2, true
	case "gsub", "match", "sub", "substr":
		return 2, 3, true
	case "patsplit", "split":
		return 2, 4, true
	case "and", "or", "xor":
		return 2, math.MaxInt, true
	case "gensub":
		return 3, 4, true
	}
	return 0, 0, false
}

// IsBuiltin reports whether a name is that of a builtin function.
func IsBuiltin(name string) bool {
	_, _, isBuiltin := arity(name)
	return isBuiltin
}

// IsSpecialScalar reports whether a name is a scalar that the run time keeps.
func IsSpecialScalar(name string) bool {
	switch name {
	case "ARGC", "ARGIND", "CONVFMT", "ERRNO", "FIELDWIDTHS", "FILENAME", "FNR", "FPAT", "FS", "IGNORECASE", "NF", "NR",
		"OFMT", "OFS", "ORS", "RLENGTH", "RS", "RSTART", "RT", "SUBSEP":
		return true
	}
	return false
}

// IsSpecialArray reports whether a name is an array that the run time keeps.
func IsSpecialArray(name string) bool {
	return name == "ARGV" || name == "ENVIRON" || name == "PROCINFO"
}

// IsName reports whether text is spelt as a name is.
func IsName(text string) bool {
	return text != "" && !isDigit(text[0]) && nameLength(text) == len(text)
}

// IsReserved reports whether a name cannot be a variable's.
func IsReserved(name string) bool { return isKeyword(name) || IsBuiltin(name) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func nameLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c != '_' && !isDigit(c) && (c|0x20 < 'a' || c|0x20 > 'z') {
			return i
		}
	}
	return len(text)
}

// DecimalLength gives the length of the unsigned decimal number that text starts with.
func DecimalLength(text string) int {
	digitsFrom := func(i int) int {
		for i < len(text) && isDigit(text[i]) {
			i++
		}
		return i
	}
	end := digitsFrom(0)
	if end < len(text) && text[end] == '.' {
		if end = digitsFrom(end + 1); end == 1 {
			return 0
		}
	}
	if exponent := end + 1; end > 0 && exponent < len(text) && text[end]|0x20 == 'e' {
		if text[exponent] == '+' || text[exponent] == '-' {
			exponent++
		}
		if last := digitsFrom(exponent); last > exponent {
			return last
		}
	}
	return end
}

// Literal reads the number that text starts with as a program spells one: decimal, octal after 0, or hexadecimal after 0x.
func Literal(text string) (n float64, length int) {
	if len(text) > 2 && strings.EqualFold(text[:2], "0x") {
		if n, length = digits(text[2:], 16); length > 0 {
			return n, 2 + length
		}
	}
	length = DecimalLength(text)
	if n, octal := digits(text, 8); octal == length && strings.HasPrefix(text, "0") {
		return n, length
	}
	n, _ = strconv.ParseFloat(text[:length], 64) // one that is too large is infinite
	return n, length
}

func digits(text string, base int) (n float64, length int) {
	for ; length < len(text); length++ {
		digit, err := strconv.ParseUint(text[length:length+1], base, 8)
		if err != nil {
			break
		}
		n = n*float64(base) + float64(digit)
	}
	return n, length
}

// Unescape decodes the text of a string. It calls warn for each escape that means nothing.
func Unescape(text string, warn func(message string)) string {
	var decoded strings.Builder
	for {
		before, after, _ := strings.Cut(text, `\`)
		if after == "" {
			decoded.WriteString(text)
			return decoded.String()
		}
		decoded.WriteString(before)
		c, length := ere.Unescape(after, ere.Awk)
		switch {
		case length > 0:
			decoded.WriteByte(c)
		case after[0] != '\n':
			if decoded.WriteByte(after[0]); after[0] != '\\' && after[0] != '"' {
				warn("escape sequence `\\" + after[:1] + "' treated as plain `" + after[:1] + "'")
			}
		}
		text = after[max(length, 1):]
	}
}

// BracketLength gives the length of the bracket expression that a regular expression starts with, or 0 if it has no end.
func BracketLength(pattern string) int {
	i := len(pattern) - len(strings.TrimPrefix(strings.TrimPrefix(pattern[1:], "^"), "]"))
	for ; i < len(pattern); i++ {
		switch {
		case pattern[i] == ']':
			return i + 1
		case pattern[i] == '\\':
			i++
		case strings.HasPrefix(pattern[i:], "[:"):
			if end := i + 2 + nameLength(pattern[i+2:]); strings.HasPrefix(pattern[end:], ":]") {
				i = end + 1
			}
		}
	}
	return 0
}

// UnknownEscape gives the first escape in a regular expression that means nothing, or "".
func UnknownEscape(pattern string) string {
	for {
		_, after, _ := strings.Cut(pattern, `\`)
		if after == "" {
			return ""
		}
		if _, length := ere.Unescape(after, ere.Awk); length == 0 && strings.IndexByte("{}()|*+?.^$\\[]/-<>`'BywWsS", after[0]) < 0 {
			return `\` + after[:1]
		}
		pattern = after[1:]
	}
}
