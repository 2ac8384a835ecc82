package dotnet

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// unicodeCategories are in the order of the enum UnicodeCategory, each with its name there.
const unicodeCategories = "Lu UppercaseLetter Ll LowercaseLetter Lt TitlecaseLetter Lm ModifierLetter Lo OtherLetter " +
	"Mn NonSpacingMark Mc SpacingCombiningMark Me EnclosingMark Nd DecimalDigitNumber Nl LetterNumber No OtherNumber " +
	"Zs SpaceSeparator Zl LineSeparator Zp ParagraphSeparator Cc Control Cf Format Cs Surrogate Co PrivateUse " +
	"Pc ConnectorPunctuation Pd DashPunctuation Ps OpenPunctuation Pe ClosePunctuation Pi InitialQuotePunctuation " +
	"Pf FinalQuotePunctuation Po OtherPunctuation Sm MathSymbol Sc CurrencySymbol Sk ModifierSymbol So OtherSymbol Cn OtherNotAssigned"

func between(first, last rune) func(rune) bool {
	return func(r rune) bool { return first <= r && r <= last }
}

func among(chars string) func(rune) bool {
	return func(r rune) bool { return r < utf8.RuneSelf && strings.ContainsRune(chars, unicode.ToLower(r)) }
}

const (
	asciiDigits  = "0123456789"
	asciiLetters = "abcdefghijklmnopqrstuvwxyz"
	hexDigits    = asciiDigits + "abcdef"
)

func defineChar() {
	t := ps.CharType
	t.Constant("MinValue", ps.Char(0))
	t.Constant("MaxValue", ps.Char(0xFFFF))
	for name, test := range map[string]func(rune) bool{
		"IsDigit": unicode.IsDigit, "IsLetter": unicode.IsLetter, "IsUpper": unicode.IsUpper, "IsLower": unicode.IsLower,
		"IsWhiteSpace": unicode.IsSpace, "IsPunctuation": unicode.IsPunct, "IsSymbol": unicode.IsSymbol, "IsControl": unicode.IsControl,
		"IsNumber": unicode.IsNumber, "IsSurrogate": utf16.IsSurrogate, "IsHighSurrogate": between(0xD800, 0xDBFF), "IsLowSurrogate": between(0xDC00, 0xDFFF),
		"IsAscii": between(0, 0x7F), "IsAsciiDigit": between('0', '9'), "IsAsciiLetterLower": between('a', 'z'), "IsAsciiLetterUpper": between('A', 'Z'),
		"IsAsciiLetter": among(asciiLetters), "IsAsciiLetterOrDigit": among(asciiLetters + asciiDigits), "IsAsciiHexDigit": among(hexDigits),
		"IsLetterOrDigit": func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) },
		"IsSeparator":     func(r rune) bool { return unicode.Is(unicode.Z, r) },
	} {
		charFunction(t, name, test)
	}
	charFunction(t, "GetNumericValue", func(r rune) float64 { return float64(strings.IndexRune(asciiDigits, r)) })
	for name, convert := range map[string]func(string) string{"ToUpper": upper, "ToLower": lower, "ToUpperInvariant": upper, "ToLowerInvariant": lower} {
		function(t, name+"(char, cultureinfo?)", func(a arguments) ps.Char { return ps.Char(ps.Units(convert(charText(a[0])))[0]) })
	}
	query(t, "CompareTo(char)", func(char ps.Char, a arguments) int { return int(char) - int(a[0].(ps.Char)) })
	function(t, "ToString(char)", func(a arguments) string { return charText(a[0]) })
	function(t, "Parse(char)", func(a arguments) ps.Value { return a[0] })
	static(t, "ConvertFromUtf32(int)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		if r := rune(a.int(0)); utf8.ValidRune(r) {
			return string(r), nil
		}
		return nil, outOfRange("utf32", "A valid UTF32 value is between 0x000000 and 0x10ffff, inclusive, and should not include surrogate codepoint values (0x00d800 ~ 0x00dfff).")
	})
	static(t, "ConvertToUtf32(string, object)", func(c *ps.Context, a arguments) (ps.Value, error) {
		text, at := a.text(0), a.int(1)
		if low, ok := a[1].(ps.Char); ok {
			text = ps.FromUnits(append(ps.Units(text), uint16(low)))
		}
		length := ps.Length(c, text)
		if at < 0 || at >= length {
			return nil, badIndex()
		}
		r, _ := utf8.DecodeRuneInString(ps.Slice(c, text, at, min(at+2, length)))
		return int(r), nil
	})
	defineUnicodeCategories()
}

// charFunction adds a static method that takes a character, or a string and a position in it.
func charFunction[R any](t *ps.Type, name string, run func(rune) R) {
	function(t, name+"(char)", func(a arguments) R { return run(rune(a[0].(ps.Char))) })
	static(t, name+"(string, int)", func(c *ps.Context, a arguments) (ps.Value, error) {
		char, err := ps.Index(c, a[0], a[1])
		if char == nil || a.int(1) < 0 {
			return nil, badIndex()
		}
		return run(rune(char.(ps.Char))), err
	})
}

func defineUnicodeCategories() {
	words := strings.Fields(unicodeCategories)
	var names []any
	for i := 1; i < len(words); i += 2 {
		names = append(names, words[i])
	}
	categories := enumeration(globalization+"UnicodeCategory", false, names...)
	category := func(r rune) ps.Enum {
		n := 0
		for n < len(names)-1 && !unicode.Is(unicode.Categories[words[2*n]], r) {
			n++
		}
		return ps.Enum{Of: categories, Number: int64(n)}
	}
	charFunction(ps.CharType, "GetUnicodeCategory", category)
	charFunction(staticClass(globalization+"CharUnicodeInfo"), "GetUnicodeCategory", category)
}
