package shparse

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const byteOrderMark = "\uFEFF"

// checkEncoding refuses a file that is not a script at all.
func checkEncoding(text string) *refusal {
	firstLine, _, _ := strings.Cut(text, "\n")
	switch {
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"),
		len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0):
		return &refusal{message: "the script is encoded as UTF-16", hint: "save it as UTF-8, or convert it with iconv -f UTF-16 -t UTF-8"}
	case strings.Contains(firstLine, "\x00"), strings.HasPrefix(text, "\x7fELF"):
		return &refusal{message: "this is a binary file, not a script"}
	}
	return nil
}

// checkLineEnds refuses a script in which most lines of commands end in CRLF.
func (s *scanner) checkLineEnds(text string) *refusal {
	if s.crlfs*2 <= s.newlines {
		return nil
	}
	return &refusal{
		at:      max(strings.Index(text, "\r\n"), 0),
		message: "the script has Windows (CRLF) line ends, and Bash takes each CR for part of a word",
		hint:    "save it with LF line ends, or convert it with dos2unix",
	}
}

// explain words an error of the parser.
func explain(err error) *refusal {
	if foreign, ok := errors.AsType[syntax.LangError](err); ok {
		return &refusal{at: int(foreign.Pos.Offset()), message: "Bash does not have " + foreign.Feature}
	}
	e, ok := errors.AsType[syntax.ParseError](err)
	if !ok {
		return &refusal{message: err.Error()}
	}
	r := &refusal{at: int(e.Pos.Offset()), incomplete: e.Incomplete}
	r.message = strings.NewReplacer("reached EOF", "reached the end of the file", "a statement list", "a command",
		"a statement", "a command", "statements", "commands", "` statement", "`", "func name", "function name",
		"foo [in words]", "name [in words]", "foo(", "name(", `\x01`, "?", blot, "?").Replace(e.Text)
	switch {
	case strings.HasSuffix(e.Text, "a statement list"):
		r.hint = "write : for a command that does nothing"
	case strings.HasSuffix(e.Text, "matching `{` with `}`"):
		r.hint = "a closing } needs a ; or a new line before it"
	case strings.HasSuffix(e.Text, "followed by `then`"), strings.HasSuffix(e.Text, "followed by `do`"),
		strings.Contains(e.Text, "statement must end with"):
		r.hint = "a keyword needs a ; or a new line before it"
	case strings.HasSuffix(e.Text, "matching `[[` with `]]`"):
		r.hint = "a closing ]] needs a space before it"
	}
	return r
}
