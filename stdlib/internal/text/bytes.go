package text

import (
	"math"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var numbering = []*builtin.Decl{
	{
		Signature: "ord(character: String) -> Int",
		Effects:   effect.Pure,
		Summary:   "Gives the code point of a character.",
		Example:   `"aé" | chars | map(ord)  #=> [97, 233]`,
		Run:       ord,
	},
	{
		Signature: "chr(code_point: Int) -> String",
		Effects:   effect.Pure,
		Summary:   "Gives the character that has a code point.",
		Example:   `chr(0x20ac)  #=> "€"`,
		Run:       chr,
	},
	{
		Signature: "byte_len(text: String) -> Int",
		Aliases:   []string{"str.byte_len"},
		Effects:   effect.Pure,
		Summary:   "Counts the bytes in a String, where len counts code points.",
		Example:   `"né" | byte_len  #=> 3`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Int(len(args[0].Str())), nil
		},
	},
	{
		Signature: "to_bytes(text: String) -> Stream<Int>",
		Aliases:   []string{"str.to_bytes"},
		Effects:   effect.Pure,
		Summary:   "Gives the bytes of a String as numbers.",
		Example:   `"né" | to_bytes  #=> [110, 195, 169]`,
		Run:       toBytes,
	},
	{
		Signature: "from_bytes(bytes: Stream<Int>) -> String",
		Aliases:   []string{"str.from_bytes"},
		Effects:   effect.Pure,
		Summary:   "Makes a String of bytes, which are numbers from 0 to 255.",
		Example:   `[104, 105, 255] | from_bytes  #=> "hi\xff"`,
		Run:       fromBytes,
	},
}

func ord(_ *builtin.Context, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case size == 0 || size < len(text):
		return value.Null(), diag.New(diag.BadArg, "%s is not one character", args[0]).
			WithHint("for each character of a text, write chars | map(ord)")
	case r == utf8.RuneError && size == 1:
		return value.Null(), diag.New(diag.BadValue, "%s is not UTF-8, so it has no code point", args[0]).
			WithHint("to_bytes gives the number of any byte")
	}
	return value.Int(int(r)), nil
}

func chr(_ *builtin.Context, args []value.Value) (value.Value, error) {
	n := args[0].Int()
	if n < 0 || n > unicode.MaxRune || !utf8.ValidRune(rune(n)) {
		return value.Null(), diag.New(diag.BadArg, "%d is not the code point of a character", n)
	}
	return value.String(string(rune(n))), nil
}

func toBytes(_ *builtin.Context, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	return value.Stream(func(yield func(value.Value) error) error {
		for i := range len(text) {
			if err := yield(value.Int(int(text[i]))); err != nil {
				return err
			}
		}
		return nil
	}).Value(), nil
}

func fromBytes(c *builtin.Context, args []value.Value) (value.Value, error) {
	out := value.Buffer{Meter: c.Budget}
	err := args[0].Each(func(item value.Value) error {
		if !item.IsInt() || item.Int() < 0 || item.Int() > math.MaxUint8 {
			return diag.New(diag.BadArg, "a byte must be an Int from 0 to 255, not %s", value.Describe(item))
		}
		_, err := out.Write([]byte{byte(item.Int())})
		return err
	})
	return value.String(out.String()), err
}
