package format

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

const encodingOption = "encoding?: String"

// A source is a file, or else a String or Text, to be read as text.
type source struct {
	path     string
	text     value.Value
	encoding textio.Encoding
}

func newSource(s source, options value.Value) (_ source, err error) {
	if name := builtin.Option(options, "encoding"); !name.IsNull() {
		s.encoding, err = textio.EncodingNamed(name.Str())
	}
	return s, err
}

// all reads the whole text.
func (s source) all(c *builtin.Context) (string, error) {
	text := value.Buffer{Meter: c.Budget}
	switch {
	case s.text.IsString():
		return s.encoding.DecodeString(s.text.Str(), c.Budget)
	case s.text.HasText():
		if err := s.text.WriteText(&text); err != nil {
			return "", err
		}
		return s.encoding.DecodeString(text.String(), c.Budget)
	}
	data, err := c.Host.ReadFile(s.path)
	if err != nil {
		return "", err
	}
	return s.encoding.DecodeString(unsafe.String(unsafe.SliceData(data), len(data)), c.Budget) // nothing else holds data
}

// eachLine is [textio.EachSavedLine] over the text.
func (s source) eachLine(c *builtin.Context, yield func(line []byte) error) (err error) {
	var r io.ReadCloser
	if s.text.HasText() {
		r = s.text.TextReader()
	} else if r, err = c.Host.Open(s.path); err != nil {
		return err
	}
	defer r.Close()
	return textio.EachSavedLine(s.encoding.Decode(r), c.Budget, yield)
}

// blame puts the file's name before a complaint about its content.
func (s source) blame(err error) error {
	if s.path != "" && diag.Is(err, diag.BadValue) {
		diag.From(err).Message = s.path + ": " + diag.From(err).Message
	}
	return err
}

// parse reads the whole text, which must be UTF-8 by now, and hands it to a parser.
func parse[T any](c *builtin.Context, in source, parser func(text string) (T, error)) (result T, err error) {
	text, err := in.all(c)
	if err != nil {
		return result, err
	}
	if err = checkText(text); err == nil {
		result, err = parser(text)
	}
	if diag.Is(err, diag.BadValue) {
		nameCause(diag.From(err), text)
	}
	return result, in.blame(err)
}

// nameCause adds to a parser's complaint what pasting or saving may have done to the text.
func nameCause(err *diag.Error, text string) {
	switch nbsp := strings.Index(text, "\u00a0"); {
	case strings.HasPrefix(strings.TrimSpace(text), "```"):
		err.Message, err.Hint = "the text is in a Markdown code fence", "remove the lines that start with ```"
	case err.Hint != "":
	case nbsp >= 0:
		err.Hint = fmt.Sprintf("line %d has a no-break space, which does not count as a space", lineAt(text, nbsp))
	}
}

func checkText(text string) error {
	bad := strings.IndexByte(text, 0)
	if bad < 0 && utf8.ValidString(text) {
		return nil
	}
	switch {
	case strings.HasPrefix(text, "PK\x03\x04"), strings.HasPrefix(text, "\xd0\xcf\x11\xe0"):
		return diag.New(diag.BadValue, "this is a workbook or a zip archive, not text").WithHint("export it as CSV, or unpack it")
	case strings.HasPrefix(text, "\x1f\x8b"):
		return diag.New(diag.BadValue, "this is compressed with gzip, not text").WithHint("unpack it first: `gzip -dc FILE`")
	case bad >= 0:
		return diag.New(diag.BadValue, "line %d: a zero byte, so this is binary, or UTF-16 with no byte order mark", lineAt(text, bad)).
			WithHint(`for UTF-16, give {encoding: "utf-16le"} or {encoding: "utf-16be"}`)
	}
	for bad = 0; ; {
		r, size := utf8.DecodeRuneInString(text[bad:])
		if r == utf8.RuneError && size == 1 {
			return diag.New(diag.BadValue, "line %d: the byte 0x%02x is not UTF-8", lineAt(text, bad), text[bad]).
				WithHint(`give the encoding; for Latin-1 and most files from Windows it is {encoding: "windows-1252"}`)
		}
		bad += size
	}
}

func lineAt(text string, offset int) int {
	return 1 + cmp.Or(strings.Count(text[:offset], "\n"), strings.Count(text[:offset], "\r"))
}
