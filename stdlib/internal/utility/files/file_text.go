package files

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// An encoding is how the bytes of a text stand for characters.
type encoding struct{ words, charset string }

// decode gives the text that head holds, or an empty encoding if it is not text.
func decode(head string, whole bool) (string, encoding) {
	var e encoding
	switch {
	case strings.HasPrefix(head, "\xff\xfe"):
		e = encoding{"Unicode text, UTF-16, little-endian", "utf-16le"}
	case strings.HasPrefix(head, "\xfe\xff"):
		e = encoding{"Unicode text, UTF-16, big-endian", "utf-16be"}
	}
	if e.words != "" {
		head, _ = unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder().String(head) // it replaces what is malformed
	}
	if !whole { // the last character may be cut
		head = strings.TrimRightFunc(head, func(r rune) bool { return r == utf8.RuneError })
	}
	var hasHigh, hasC1 bool
	for _, b := range []byte(head) {
		if b < '\a' || b > '\r' && b < ' ' && b != '\x1b' || b == '\x7f' {
			return "", encoding{}
		}
		hasHigh, hasC1 = hasHigh || b >= 0x80, hasC1 || b >= 0x80 && b < 0xa0
	}
	switch rest, hasMark := strings.CutPrefix(head, "\ufeff"); {
	case e.words != "":
		return head, e
	case !hasHigh:
		return head, encoding{"ASCII", "us-ascii"}
	case utf8.ValidString(head):
		return rest, encoding{"Unicode text, UTF-8" + choose(hasMark, " (with BOM)", ""), "utf-8"}
	case hasC1:
		return head, encoding{"Non-ISO extended-ASCII", "unknown-8bit"}
	}
	return head, encoding{"ISO-8859", "iso-8859-1"}
}

// textKind describes a text. A # in words stands for its encoding.
func textKind(text string) (words, mime string) {
	hasLine := func(prefix string) bool {
		return strings.HasPrefix(text, prefix) || strings.Contains(text, "\n"+prefix)
	}
	start := strings.ToLower(text[:min(len(text), 4096)])
	switch {
	case strings.HasPrefix(text, "#!"):
		return scriptKind(text)
	case isJSON(text):
		return "JSON text data", "application/json"
	case isJSONLines(text):
		return "New Line Delimited JSON text data", "application/x-ndjson"
	case isCSV(text):
		return "CSV text", "text/csv"
	case strings.HasPrefix(start, "<svg"), strings.HasPrefix(start, "<?xml") && strings.Contains(start, "<svg"):
		return "SVG Scalable Vector Graphics image", "image/svg+xml"
	case strings.HasPrefix(start, "<?xml"):
		return "XML 1.0 document, # text", "text/xml"
	case strings.HasPrefix(start, "<?php"):
		return "PHP script, # text", "text/x-php"
	case strings.Contains(start, "<!doctype html"), strings.Contains(start, "<html"), strings.Contains(start, "<head>"):
		return "HTML document, # text", "text/html"
	case strings.HasPrefix(text, "--- ") && hasLine("+++ ") && hasLine("@@"):
		return "unified diff output, # text", "text/x-diff"
	case hasLine("#include"):
		return "C source, # text", "text/x-c"
	case hasLine("def ") && strings.Contains(text, "):\n"), hasLine("from ") && strings.Contains(text, " import "):
		return "Python script, # text executable", "text/x-script.python"
	}
	return "# text", "text/plain"
}

func scriptKind(text string) (words, mime string) {
	line, _, _ := strings.Cut(text[len("#!"):], "\n")
	line, viaEnv := strings.CutPrefix(strings.TrimSpace(line), "/usr/bin/env ")
	program, _, _ := strings.Cut(line, " ")
	name, mime := "a "+line, "text/plain"
	switch program = strings.TrimRight(path.Base(program), "0123456789."); {
	case program == "bash":
		name, mime = "Bourne-Again shell", "text/x-shellscript"
	case program == "sh" && !viaEnv:
		name, mime = "POSIX shell", "text/x-shellscript"
	case program == "zsh":
		name, mime = "Paul Falstad's zsh", "text/x-shellscript"
	case program == "python":
		name, mime = "Python", "text/x-script.python"
	case program == "ruby":
		name, mime = "Ruby", "text/x-ruby"
	case program == "awk":
		name, mime = "awk", "text/x-awk"
	case program == "perl":
		return "Perl script text executable", "text/x-perl"
	case program == "node":
		return "Node.js script executable, # text", "application/javascript"
	}
	return name + " script, # text executable", mime
}

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && (text[0] == '{' || text[0] == '[') && json.Valid([]byte(text))
}

func isJSONLines(text string) bool {
	first, rest, _ := strings.Cut(text, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	return isJSON(first) && isJSON(second)
}

// isCSV asks that the first lines have the same number of fields.
func isCSV(text string) bool {
	r := csv.NewReader(strings.NewReader(text))
	for range min(strings.Count(text, "\n"), 10) {
		if row, err := r.Read(); err != nil || len(row) < 2 {
			return false
		}
	}
	return strings.Count(text, "\n") > 2
}

// lineRemarks says what is unusual about the lines of a text.
func lineRemarks(text string) (remarks string) {
	const longLine = 300
	longest := 0
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		longest = max(longest, utf8.RuneCountInString(line))
	}
	if longest > longLine {
		remarks = fmt.Sprintf(", with very long lines (%d)", longest)
	}
	var ends []string
	pairs := strings.Count(text, "\r\n")
	for i, count := range [...]int{pairs, strings.Count(text, "\r") - pairs, strings.Count(text, "\n") - pairs} {
		if count > 0 {
			ends = append(ends, [...]string{"CRLF", "CR", "LF"}[i])
		}
	}
	if list := choose(ends == nil, "no", strings.Join(ends, ", ")); list != "LF" {
		remarks += ", with " + list + " line terminators"
	}
	return remarks + choose(strings.Contains(text, "\x1b"), ", with escape sequences", "") +
		choose(strings.Contains(text, "\b"), ", with overstriking", "")
}
