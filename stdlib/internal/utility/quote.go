package utility

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// QuoteIfNeeded shows a file's name as GNU's messages do where it stands alone: cat: 'a b': No such file or directory.
func (c *Call) QuoteIfNeeded(name string) string {
	if name == "" || name == "{" || name == "}" || strings.ContainsAny(name, " !\"$&'()*:;<=>?[\\^`|") ||
		name[0] == '#' || name[0] == '~' || c.printable(name) < len(name) {
		return c.Quote(name)
	}
	return name
}

// Quote shows a file's name as GNU's messages do within a sentence: rm: cannot remove 'a'.
func (c *Call) Quote(name string) string {
	if c.printable(name) == len(name) && strings.Contains(name, "'") && !strings.ContainsAny(name, "!\"$&()*;<=>?[\\^`|") {
		return `"` + name + `"`
	}
	var quoted strings.Builder
	for first := true; first || name != ""; first = false {
		n := c.printable(name)
		quoted.WriteString("'" + strings.ReplaceAll(name[:n], "'", `'\''`) + "'")
		if name = name[n:]; name != "" {
			quoted.WriteString("$'")
			for ; name != "" && c.printable(name[:min(len(name), utf8.UTFMax)]) == 0; name = name[1:] {
				quoted.WriteString(escape(name[0]))
			}
			quoted.WriteString("'")
		}
	}
	return quoted.String()
}

// QuoteValue shows any other argument as GNU's messages do: head: invalid number of lines: ‘x’.
func (c *Call) QuoteValue(text string) string {
	open, shut, special := "'", "'", strings.NewReplacer(`\`, `\\`, "'", `\'`)
	if c.IsUTF8() {
		open, shut, special = "‘", "’", strings.NewReplacer(`\`, `\\`)
	}
	var quoted strings.Builder
	for text != "" {
		n := c.printable(text)
		quoted.WriteString(special.Replace(text[:n]))
		if text = text[n:]; text != "" {
			quoted.WriteString(escape(text[0]))
			text = text[1:]
		}
	}
	return open + quoted.String() + shut
}

// printable gives the length of the start of text that the locale can show.
func (c *Call) printable(text string) int {
	for i, r := range text {
		if r < ' ' || r > '~' && (r == utf8.RuneError || !unicode.IsGraphic(r) || !c.IsUTF8()) {
			return i
		}
	}
	return len(text)
}

func escape(b byte) string {
	if '\a' <= b && b <= '\r' {
		return `\` + string("abtnvfr"[b-'\a'])
	}
	return fmt.Sprintf(`\%03o`, b)
}
