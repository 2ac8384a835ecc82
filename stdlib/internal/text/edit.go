package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var editing = []*builtin.Decl{
	{
		Signature: "trim(text: String, characters?: String) -> String",
		Aliases:   []string{"str.trim"},
		Effects:   effect.Pure,
		Summary:   "Removes white space, or any of the given characters, from both ends.",
		Example: `"  a b\n" | trim  #=> "a b"
"[a]" | trim("[]")  #=> "a"`,
		Run: trimming(start | end),
	},
	{
		Signature: "trim_start(text: String, characters?: String) -> String",
		Aliases:   []string{"str.trim_start"},
		Effects:   effect.Pure,
		Summary:   "Removes white space, or any of the given characters, from the start.",
		Example:   `"00120" | trim_start("0")  #=> "120"`,
		Run:       trimming(start),
	},
	{
		Signature: "trim_end(text: String, characters?: String) -> String",
		Aliases:   []string{"str.trim_end"},
		Effects:   effect.Pure,
		Summary:   "Removes white space, or any of the given characters, from the end.",
		Example:   `"/srv/www//" | trim_end("/")  #=> "/srv/www"`,
		Run:       trimming(end),
	},
	{
		Signature: "strip_prefix(text: String, prefix: String) -> String",
		Aliases:   []string{"str.strip_prefix"},
		Effects:   effect.Pure,
		Summary:   "Removes the prefix once, if the text starts with it.",
		Example:   `["v1.2", "1.3"] | map(fn(tag) => strip_prefix(tag, "v"))  #=> ["1.2", "1.3"]`,
		Run:       stripping(strings.TrimPrefix),
	},
	{
		Signature: "strip_suffix(text: String, suffix: String) -> String",
		Aliases:   []string{"str.strip_suffix"},
		Effects:   effect.Pure,
		Summary:   "Removes the suffix once, if the text ends with it.",
		Example:   `"digit.git" | strip_suffix(".git")  #=> "digit"`,
		Run:       stripping(strings.TrimSuffix),
	},
	{
		Signature: "starts_with(text: String, prefix: String | Array<String>) -> Bool",
		Aliases:   []string{"str.starts_with"},
		Effects:   effect.Pure,
		Summary:   "Tells whether the text starts with the prefix, or with one of several.",
		Example:   `"fix: typo" | starts_with("fix:")  #=> true`,
		Run:       hasAffix(strings.HasPrefix),
	},
	{
		Signature: "ends_with(text: String, suffix: String | Array<String>) -> Bool",
		Aliases:   []string{"str.ends_with"},
		Effects:   effect.Pure,
		Summary:   "Tells whether the text ends with the suffix, or with one of several.",
		Example:   `"ci.yml" | ends_with([".yaml", ".yml"])  #=> true`,
		Run:       hasAffix(strings.HasSuffix),
	},
	{
		Signature: "replace(text: String, from: String, to: String, limit?: Int) -> String",
		Aliases:   []string{"str.replace"},
		Effects:   effect.Pure,
		Summary:   "Replaces each occurrence of some exact text, or only the first few.",
		Example: `"a.b.c" | replace(".", "/")  #=> "a/b/c"
"a.b.c" | replace(".", "/", 1)  #=> "a/b.c"`,
		Run: replace,
	},
	{
		Signature: "repeat(text: String, times: Int) -> String",
		Aliases:   []string{"str.repeat"},
		Effects:   effect.Pure,
		Summary:   "Repeats text.",
		Example:   `"ab" | repeat(3)  #=> "ababab"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Repeat(args[0], args[1].Int(), c.Budget)
		},
	},
}

// sides says which ends of a text to work on.
type sides uint8

const (
	start sides = 1 << iota
	end
)

func trimming(at sides) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		text := args[0].Str()
		if !args[1].IsNull() {
			return value.String(trimCharacters(text, args[1].Str(), at)), nil
		}
		switch at {
		case start:
			return value.String(strings.TrimLeftFunc(text, unicode.IsSpace)), nil
		case end:
			return value.String(strings.TrimRightFunc(text, unicode.IsSpace)), nil
		default:
			return value.String(strings.TrimSpace(text)), nil
		}
	}
}

// trimCharacters differs from strings.Trim in telling one byte that is not UTF-8 from another.
func trimCharacters(text, set string, at sides) string {
	unwanted := map[string]bool{}
	for char := range characters(set) {
		unwanted[char] = true
	}
	for at&start != 0 && unwanted[firstCharacter(text)] {
		text = text[len(firstCharacter(text)):]
	}
	for at&end != 0 {
		_, size := utf8.DecodeLastRuneInString(text)
		if !unwanted[text[len(text)-size:]] {
			break
		}
		text = text[:len(text)-size]
	}
	return text
}

func stripping(strip func(text, affix string) string) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		return value.String(strip(args[0].Str(), args[1].Str())), nil
	}
}

func hasAffix(has func(text, affix string) bool) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		text := args[0].Str()
		if args[1].IsString() {
			return value.Bool(has(text, args[1].Str())), nil
		}
		return value.Bool(slices.ContainsFunc(args[1].Items(), func(affix value.Value) bool {
			return has(text, affix.Str())
		})), nil
	}
}

func replace(c *builtin.Context, args []value.Value) (value.Value, error) {
	text, from, to := args[0].Str(), args[1].Str(), args[2].Str()
	if from == "" {
		return value.Null(), diag.New(diag.BadArg, "the text to replace is empty").
			WithHint("to put something between characters, write chars | join(…)")
	}
	count := strings.Count(text, from)
	if !args[3].IsNull() {
		limit, err := natural(args[3], "limit")
		if err != nil {
			return value.Null(), err
		}
		count = min(count, limit)
	}
	if count == 0 {
		return args[0], nil
	}
	if err := c.Budget.Reserve(len(text) - count*len(from) + value.Product(int64(count), int64(len(to)))); err != nil {
		return value.Null(), err
	}
	return value.String(strings.Replace(text, from, to, count)), nil
}
