package digest

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var encodings = []*builtin.Decl{
	{
		Signature: `base64_encode(data: Text, alphabet: "standard" | "url" = "standard") -> Text`,
		Effects:   effect.Pure,
		Summary:   "Writes data as one line of Base64.",
		Detail:    "The URL-safe alphabet has - and _ for + and /, and no padding.",
		Example: `"ok??>" | base64_encode  #=> "b2s/Pz4="
"ok??>" | base64_encode("url")  #=> "b2s_Pz4"`,
		Run: base64Encode,
	},
	{
		Signature: "base64_decode(text: String) -> String",
		Effects:   effect.Pure,
		Summary:   "Reads Base64 in either alphabet, with or without padding and white space.",
		Example:   `"aGVs\nbG8" | base64_decode  #=> "hello"`,
		Run:       base64Decode,
	},
	{
		Signature: "hex_encode(data: Text) -> Text",
		Effects:   effect.Pure,
		Summary:   "Writes each byte of data as two hexadecimal digits.",
		Example:   `"hi\n" | hex_encode  #=> "68690a"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			data := args[0]
			return value.Text{WriteTo: func(w io.Writer) error { return pour(c, hex.NewEncoder(w), data) }}.Value(), nil
		},
	},
	{
		Signature: "hex_decode(text: String) -> String",
		Effects:   effect.Pure,
		Summary:   "Reads pairs of hexadecimal digits as bytes, with or without white space.",
		Example:   `"68 69 0A" | hex_decode  #=> "hi\n"`,
		Run:       hexDecode,
	},
	{
		Signature: "html_escape(text: String) -> String",
		Effects:   effect.Pure,
		Summary:   "Makes text safe to put in an HTML or XML element, or in a quoted attribute.",
		Example:   `'<a href="x">R&D' | html_escape  #=> "&lt;a href=&#34;x&#34;&gt;R&amp;D"`,
		Run:       rewriting(html.EscapeString, len("&amp;")),
	},
	{
		Signature: "html_unescape(text: String) -> String",
		Effects:   effect.Pure,
		Summary:   "Turns HTML's character references into the characters that they stand for.",
		Example:   `"caf&eacute; &#x26; tea" | html_unescape  #=> "café & tea"`,
		Run:       rewriting(html.UnescapeString, 2),
	},
}

// rewriting makes a builtin of a function whose result is at most growth times as long as its argument.
func rewriting(rewrite func(string) string, growth int) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		if err := c.Budget.Reserve(growth * len(args[0].Str())); err != nil {
			return value.Null(), err
		}
		return value.String(rewrite(args[0].Str())), nil
	}
}

func base64Encode(c *builtin.Context, args []value.Value) (value.Value, error) {
	data, alphabet := args[0], base64.StdEncoding
	if args[1].Str() == "url" {
		alphabet = base64.RawURLEncoding
	}
	return value.Text{WriteTo: func(w io.Writer) error {
		return pourAndClose(c, base64.NewEncoder(alphabet, w), data)
	}}.Value(), nil
}

func base64Decode(c *builtin.Context, args []value.Value) (value.Value, error) {
	text, alphabet := strings.TrimRight(args[0].Str(), "="+whiteSpace), base64.RawStdEncoding
	digits := "+/"
	if !strings.ContainsAny(text, digits) {
		alphabet, digits = base64.RawURLEncoding, "-_"
	}
	digits += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	return decode(c, "Base64", text, digits, alphabet.DecodeString)
}

func hexDecode(c *builtin.Context, args []value.Value) (value.Value, error) {
	return decode(c, "hexadecimal", args[0].Str(), "0123456789abcdefABCDEF", hex.DecodeString)
}

const whiteSpace = " \t\r\n"

func decode(c *builtin.Context, encoding, text, digits string, read func(string) ([]byte, error)) (value.Value, error) {
	if err := c.Budget.Reserve(2 * len(text)); err != nil {
		return value.Null(), err
	}
	data, err := read(strings.Map(func(r rune) rune {
		if r <= ' ' && strings.ContainsRune(whiteSpace, r) {
			return -1
		}
		return r
	}, text))
	if err == nil {
		return value.String(string(data)), nil
	}
	rest := strings.TrimLeft(text, digits+whiteSpace)
	if rest == "" {
		return value.Null(), diag.New(diag.BadValue, "the %s text ends in the middle of a byte", encoding)
	}
	_, size := utf8.DecodeRuneInString(rest)
	return value.Null(), diag.New(diag.BadValue, "the text is not %s: it has %s at index %d",
		encoding, value.Quote(rest[:size]), len(text)-len(rest))
}
