package jsonvalue

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// fail makes the error for a fault at an offset in the text.
func (d *Decoder) fail(offset int, format string, args ...any) *diag.Error {
	before := d.text[:offset]
	line := max(d.line, 1) + strings.Count(before, "\n")
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return diag.New(diag.BadValue, "bad JSON at line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
}

// expected explains why what comes next is not what was wanted.
func (d *Decoder) expected(what string) *diag.Error {
	const space = " \t\r\n"
	before, rest := strings.TrimRight(d.text[:d.pos], space), d.text[d.pos:]
	word := leadingWord(rest)
	switch {
	case rest == "" && before == "":
		return diag.New(diag.BadValue, "bad JSON: the text is empty")
	case rest == "" && d.line > 0:
		return d.fail(d.pos, "expected %s, but the line ends", what).
			WithHint(`JSON Lines has a whole value on each line; for one value over many lines, use from_json or {format: "json"}`)
	case rest == "":
		return d.fail(len(before), "expected %s, but the text ends", what).WithHint("it may have been cut short")
	case strings.HasSuffix(before, ",") && (rest[0] == ']' || rest[0] == '}'):
		return d.fail(len(before)-1, "JSON allows no trailing comma").WithHint("remove the comma")
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"), rest[0] == '#':
		return d.fail(d.pos, "JSON allows no comments").WithHint("remove the comment")
	case rest[0] == '\'':
		return d.fail(d.pos, "JSON needs double quotes, not single quotes")
	case strings.HasPrefix(rest, "“"), strings.HasPrefix(rest, "”"):
		return d.fail(d.pos, "JSON needs straight double quotes, not curly quotes")
	case rest[0] == '<' && before == "":
		return d.fail(d.pos, "the text is HTML or XML: %s", value.String(rest)).
			WithHint("a server may have sent an error page")
	case strings.HasPrefix(rest, "```"):
		return d.fail(d.pos, "found a Markdown code fence").WithHint("remove the lines that start with ```")
	case rest[0] == 0, strings.HasPrefix(rest, "\xff\xfe"), strings.HasPrefix(rest, "\xfe\xff"):
		return d.fail(d.pos, "the text is UTF-16 or binary, not UTF-8").
			WithHint(`if it is UTF-16, open it with {encoding: "utf-16le"}`)
	}
	err := d.fail(d.pos, "expected %s, but found %s", what, value.String(word))
	switch strings.ToLower(strings.TrimLeft(word, "+-")) {
	case "nan", "inf", "infinity":
		return err.WithHint("JSON has no NaN or Infinity: write null")
	case "true", "false", "null", "none", "nil", "undefined":
		return err.WithHint("JSON's words are true, false and null, in lower case")
	}
	return err
}

// leadingWord returns the word that starts text, or else its first character.
func leadingWord(text string) string {
	_, first := utf8.DecodeRuneInString(text)
	if first == 0 || strings.ContainsAny(text[:first], `{}[],:"`) {
		return text[:first]
	}
	return text[:len(text)-len(strings.TrimLeftFunc(text[first:], unicode.IsLetter))]
}

// trailing explains what follows a whole value.
func (d *Decoder) trailing() *diag.Error {
	before, next := d.text[:d.pos], d.text[d.pos]
	onNewLine := strings.HasSuffix(strings.TrimRight(before, " \t"), "\n")
	if onNewLine && (isDigit(next) || strings.IndexByte(`{["-tfn`, next) >= 0) {
		return d.fail(d.pos, "a second value follows the first, as in JSON Lines").
			WithHint(`read it with from_jsonl, or open it with {format: "jsonl"}`)
	}
	return d.expected("nothing after the value")
}

// badString explains the byte at i, in the string that opens at start.
func (d *Decoder) badString(start, i int) *diag.Error {
	switch c := byteAt(d.text, i); {
	case i == len(d.text):
		return d.fail(start, "the string never ends").WithHint("the text may have been cut short")
	case c == '\\':
		return d.fail(i, "the escape %.2s is not valid", d.text[i:]).
			WithHint(`write a backslash as \\, and a character as \u and four hex digits`)
	case c == '\n', c == '\r':
		return d.fail(i, "the line ends inside a string").WithHint(`close the string, or write the line end as \n`)
	case c < ' ':
		return d.fail(i, "a string holds the control character %s", value.Quote(string(c))).WithHint(`write it as \u%04x`, c)
	default:
		return d.fail(i, "the byte 0x%02x is not UTF-8", c).
			WithHint(`open the file with its encoding, such as {encoding: "windows-1252"}`)
	}
}
