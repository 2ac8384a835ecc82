package dotnet

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// The types of an [Encoding].
var (
	encodingType = &ps.Type{Name: "System.Text.Encoding"}

	utf8Type  = &ps.Type{Name: "System.Text.UTF8Encoding", Base: encodingType}
	utf16Type = &ps.Type{Name: "System.Text.UnicodeEncoding", Base: encodingType}
	utf32Type = &ps.Type{Name: "System.Text.UTF32Encoding", Base: encodingType}
	asciiType = &ps.Type{Name: "System.Text.ASCIIEncoding", Base: encodingType}
)

// An Encoding says how bytes spell text. The zero Encoding is UTF-8 with no byte order mark.
type Encoding struct {
	page   int  // its place in codePages
	Marked bool // a file in it starts with a byte order mark
	strict bool // GetString refuses what is not UTF-8
}

type codePage struct {
	number  int
	names   string // the one for the web first
	title   string
	of      *ps.Type
	charset encoding.Encoding // nil for ASCII
}

var codePages = sync.OnceValue(func() []codePage {
	return []codePage{
		{65001, "utf-8 utf8", "Unicode (UTF-8)", utf8Type, unicode.UTF8},
		{1200, "utf-16 utf-16le unicode", "Unicode", utf16Type, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		{1201, "utf-16BE bigendianunicode", "Unicode (Big-Endian)", utf16Type, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
		{12000, "utf-32 utf-32le utf32", "Unicode (UTF-32)", utf32Type, utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
		{12001, "utf-32BE bigendianutf32", "Unicode (UTF-32 Big-Endian)", utf32Type, utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
		{20127, "us-ascii ascii", "US-ASCII", asciiType, nil},
		{28591, "iso-8859-1 latin1", "Western European (ISO)", encodingType, charmap.ISO8859_1},
		{28605, "iso-8859-15", "Latin 9 (ISO)", encodingType, charmap.ISO8859_15},
		{1250, "windows-1250", "Central European (Windows)", encodingType, charmap.Windows1250},
		{1251, "windows-1251", "Cyrillic (Windows)", encodingType, charmap.Windows1251},
		{1252, "windows-1252 cp1252", "Western European (Windows)", encodingType, charmap.Windows1252},
		{437, "ibm437 cp437", "OEM United States", encodingType, charmap.CodePage437},
		{850, "ibm850 cp850", "Western European (DOS)", encodingType, charmap.CodePage850},
	}
})

// EncodingNamed finds an encoding by a name or the number of its code page. One of Unicode is Marked.
func EncodingNamed(name string) (Encoding, error) {
	for i, page := range codePages() {
		if name == strconv.Itoa(page.number) || slices.Contains(strings.Fields(strings.ToLower(page.names)), strings.ToLower(name)) {
			return Encoding{page: i, Marked: strings.HasPrefix(page.names, "utf")}, nil
		}
	}
	return Encoding{}, ps.Fail("System.ArgumentException", "'%s' is not a supported encoding name. (Parameter 'name')", name)
}

func (e Encoding) codePage() codePage { return codePages()[e.page] }

// Type implements [ps.Typed].
func (e Encoding) Type() *ps.Type { return e.codePage().of }

// Preamble gives the byte order mark, if e is Marked.
func (e Encoding) Preamble() []byte {
	if !e.Marked {
		return nil
	}
	return e.Encode("\uFEFF")
}

// Encode gives the bytes of a text, with a question mark for each character that e lacks.
func (e Encoding) Encode(text string) []byte {
	charset := e.codePage().charset
	table, isTable := charset.(*charmap.Charmap)
	if !isTable && charset != nil {
		data, _ := charset.NewEncoder().Bytes([]byte(strings.ToValidUTF8(text, "\uFFFD"))) // Unicode lacks nothing
		return data
	}
	data := make([]byte, 0, len(text))
	for _, unit := range ps.Units(text) {
		b, ok := byte(unit), unit < 0x80
		if isTable {
			b, ok = table.EncodeRune(rune(unit))
		}
		if !ok {
			b = '?'
		}
		data = append(data, b)
	}
	return data
}

// Decode gives the text that bytes spell. It keeps any byte order mark.
func (e Encoding) Decode(data []byte) string {
	if charset := e.codePage().charset; charset != nil {
		text, _ := charset.NewDecoder().Bytes(data) // it replaces what is not valid
		return string(text)
	}
	text := slices.Clone(data)
	for i, b := range text {
		if b >= 0x80 {
			text[i] = '?'
		}
	}
	return string(text)
}

func defineEncoding() {
	t := encodingType
	ps.Register(t, utf8Type, utf16Type, utf32Type, asciiType)
	t.Constant("Default", Encoding{})
	for _, name := range []string{"UTF8", "Unicode", "BigEndianUnicode", "UTF32", "ASCII", "Latin1"} {
		t.StaticProperty(name, func(*ps.Context, ps.Value) (ps.Value, error) { return EncodingNamed(name) })
	}
	static(t, "GetEncoding(string)", func(_ *ps.Context, a arguments) (ps.Value, error) { return EncodingNamed(a.text(0)) })
	static(t, "Convert(Text.Encoding, Text.Encoding, byte[])", func(c *ps.Context, a arguments) (ps.Value, error) {
		return newBytes(c, argument[Encoding](a, 1).Encode(argument[Encoding](a, 0).Decode(a.bytes(2))))
	})
	constructor(asciiType, "new()", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) { return EncodingNamed("ascii") })
	constructor(utf8Type, "new(bool?, bool?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		return Encoding{Marked: a.bool(0), strict: a.bool(1)}, nil
	})
	for of, name := range map[*ps.Type]string{utf16Type: "utf-16", utf32Type: "utf-32"} {
		constructor(of, "new(bool?, bool?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
			e, err := EncodingNamed(name + map[bool]string{true: "be"}[a.bool(0)])
			e.Marked = a.bool(1) || !a.has(1)
			return e, err
		})
	}
	for _, name := range []string{"BodyName", "HeaderName", "WebName"} {
		property(t, name, func(e Encoding) string { return strings.Fields(e.codePage().names)[0] })
	}
	property(t, "EncodingName", func(e Encoding) string { return e.codePage().title })
	property(t, "CodePage", func(e Encoding) int { return e.codePage().number })
	property(t, "IsSingleByte", func(e Encoding) bool { return !strings.HasPrefix(e.codePage().names, "utf") })
	query(t, "GetPreamble()", func(e Encoding, _ arguments) ps.Value { return ps.Bytes(e.Preamble()) })
	query(t, "GetByteCount(string)", func(e Encoding, a arguments) int { return len(e.Encode(a.text(0))) })
	method(t, "GetBytes(object)", func(c *ps.Context, e Encoding, a arguments) (ps.Value, error) {
		text, err := ps.Text(c, a[0])
		if ps.TypeOf(a[0]) == ps.ArrayOf(ps.CharType) {
			text = charText(a[0])
		}
		if err != nil {
			return nil, err
		}
		return newBytes(c, e.Encode(text))
	})
	method(t, "GetString(byte[], int?, int?)", func(_ *ps.Context, e Encoding, a arguments) (ps.Value, error) {
		data, err := a.byteRange()
		if e.strict && !utf8.Valid(data) {
			return nil, ps.Fail("System.Text.DecoderFallbackException", "Unable to translate bytes from specified code page to Unicode.")
		}
		return e.Decode(data), err
	})
	method(t, "GetChars(byte[])", func(c *ps.Context, e Encoding, a arguments) (ps.Value, error) {
		return charsOf(c, e.Decode(a.bytes(0)))
	})
}
