package quote

import (
	"fmt"
	"strings"
)

// ZshDollar is the escapes of $'…'.
const ZshDollar = BareOctal | KeyNames

const zshMeta = "#$^*()|{}[]`<>?;&\n\t \\'\""

// isZshSpecial reports whether the byte at an index needs quoting. A tilde does anywhere under EXTENDED_GLOB.
func isZshSpecial(s string, i int, extended bool) bool {
	return strings.IndexByte(zshMeta, s[i]) >= 0 || i == 0 && (s[i] == '=' || s[i] == '~') || extended && s[i] == '~'
}

// ZshBackslashed quotes as ${(q)x} does.
func ZshBackslashed(s string, extended bool) string {
	if s == "" {
		return "''"
	}
	var out strings.Builder
	for i := 0; i < len(s); {
		size, ok := firstPrintable(s[i:])
		switch {
		case !ok:
			out.WriteString(ZshDollared(s[i : i+size]))
		case isZshSpecial(s, i, extended):
			out.WriteString(`\` + s[i:i+1])
		default:
			out.WriteString(s[i : i+size])
		}
		i += size
	}
	return out.String()
}

// ZshDollared quotes as ${(qqqq)x} does.
func ZshDollared(s string) string {
	var out strings.Builder
	for size, ok := 0, false; s != ""; s = s[size:] {
		if size, ok = firstPrintable(s); ok {
			out.WriteString(Chars(s[:size], `\'!`))
			continue
		}
		for _, c := range []byte(s[:size]) {
			if named := strings.IndexByte("\a\b\f\n\r\t\v", c); named >= 0 {
				out.WriteString(`\` + "abfnrtv"[named:named+1])
			} else if c == 0 && strings.IndexAny(s[1:], "01234567") != 0 {
				out.WriteString(`\0`)
			} else {
				fmt.Fprintf(&out, `\%03o`, c)
			}
		}
	}
	return "$'" + out.String() + "'"
}

// ZshMinimal quotes as ${(q-)x} does: only the stretches between apostrophes that need it.
func ZshMinimal(s string, extended bool) string {
	if s == "" {
		return "''"
	}
	parts, start := strings.Split(s, "'"), 0
	for n, part := range parts {
		for i := range len(part) {
			if isZshSpecial(s, start+i, extended) {
				parts[n] = "'" + part + "'"
				break
			}
		}
		start += len(part) + 1
	}
	return strings.Join(parts, `\'`)
}

// ZshShown writes what cannot be printed as ${(V)x} does.
func ZshShown(s string) string {
	var out strings.Builder
	for size, ok := 0, false; s != ""; s = s[size:] {
		if size, ok = firstPrintable(s); ok {
			out.WriteString(s[:size])
		} else {
			out.WriteString(strings.NewReplacer(`\C-`, "^", `\\`, `\`).Replace(zshVisible(s[:size])))
		}
	}
	return out.String()
}

// ZshRemoved takes away one level of quoting, as ${(Q)x} does. A quotation mark that is not closed stays, and is reported.
func ZshRemoved(s string) (text string, unmatched byte) {
	var out []byte
	for s != "" {
		size := zshQuotedSize(s)
		switch quoted := s[:max(size, 1)]; {
		case size < 0:
			return string(out) + s, strings.TrimPrefix(s, "$")[0]
		case size < 2:
			out = append(out, s[0])
		case s[0] == '$':
			out, _ = AppendZshDecoded(out, quoted[2:size-1], ZshDollar)
		case s[0] == '\'':
			out = append(out, quoted[1:size-1]...)
		case s[0] == '"':
			out = append(out, strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, "$", "\\`", "`", "\\\n", "").Replace(quoted[1:size-1])...)
		case s[1] != '\n':
			out = append(out, s[1])
		}
		s = s[max(size, 1):]
	}
	return string(out), 0
}

// zshQuotedSize measures the escape or quotation that s starts with. It gives 0 if there is none, and -1 if it is not closed.
func zshQuotedSize(s string) int {
	start := 1
	switch {
	case s[0] == '\\':
		return min(2, len(s))
	case strings.HasPrefix(s, "$'"):
		start = 2
	case s[0] != '\'' && s[0] != '"':
		return 0
	}
	for i := start; i < len(s); i++ {
		if s[i] == s[start-1] {
			return i + 1
		}
		if s[i] == '\\' && s[0] != '\'' {
			i++
		}
	}
	return -1
}
