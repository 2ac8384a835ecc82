package zsh

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func textDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.length(v: Any) -> Int",
			Effects:   effect.Pure,
			Summary:   "How many items an Array has, or how many characters a text has in the shell's locale: `${#name}`.",
			Example:   `[zsh.length("abc"), zsh.length(["abc"])]  #=> [3, 1]`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				if args[0].IsArray() {
					return value.Int(len(args[0].Items())), nil
				}
				v, err := valueOf(args[0])
				return value.Int(p.Length(v.Text)), err
			}),
		},
		{
			Signature: "zsh.lower(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "In small letters: `${(L)name}`, `$name:l`.",
			Detail:    eachDetail,
			Example:   `zsh.lower("ABC")  #=> "abc"`,
			Run:       recasing(unicode.ToLower, unicode.ToLower),
		},
		{
			Signature: "zsh.upper(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "In capitals: `${(U)name}`, `$name:u`.",
			Example:   `zsh.upper(["a", "b"])  #=> ["A", "B"]`,
			Run:       recasing(unicode.ToUpper, unicode.ToUpper),
		},
		{
			Signature: "zsh.capitalize(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "With a capital to start each run of letters and digits: `${(C)name}`.",
			Example:   `zsh.capitalize("foo_BAR")  #=> "Foo_Bar"`,
			Run:       recasing(unicode.ToUpper, unicode.ToLower),
		},
		{
			Signature: `zsh.quote(v: T, style: "backslash" | "single" | "double" | "dollar" | "minimal" | "readable" | "pattern" | "modifier" = "backslash") -> T`,
			Effects:   effect.Pure,
			Summary:   "Quotes as the flags `q`, `qq`, `qqq`, `qqqq`, `q-`, `q+` and `b` do, or the modifier `:q`.",
			Example:   `[zsh.quote("a b"), zsh.quote("a b", "single")]  #=> ["a\\ b", "'a b'"]`,
			Run:       onEach(quoted),
		},
		{
			Signature: "zsh.unquote(v: T, strict: Bool = false) -> T",
			Effects:   effect.Pure,
			Summary:   "Removes one level of quotes: `${(Q)name}`. If it is strict, as with `(X)`, they must be closed.",
			Example:   `zsh.unquote("'a b'c")  #=> "a bc"`,
			Run: onEach(func(_ *shell.Proc, text string, args []value.Value) (string, error) {
				text, unmatched := quote.ZshRemoved(text)
				if unmatched != 0 && args[0].IsTrue() {
					return "", shell.Faultf("unmatched %c", unmatched)
				}
				return text, nil
			}),
		},
		{
			Signature: "zsh.tokens(v: Any, options: String = \"\") -> String | Array<String>",
			Effects:   effect.Pure,
			Summary:   "The words and operators of a command line, with their quotes: `${(z)name}`, `${(Z:options:)name}`.",
			Example:   `zsh.tokens("a 'b c'|d")  #=> ["a", "'b c'", "|", "d"]`,
			Run: onValue(func(_ *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
				var tokens []string
				for _, text := range v.All() {
					tokens = append(tokens, quote.ZshTokens(text, args[0].Str())...)
				}
				return collapsed(tokens), nil
			}),
		},
		{
			Signature: "zsh.unescape(v: T, options: String = \"\") -> T",
			Effects:   effect.Pure,
			Summary:   "Decodes escapes as `echo` does, and more with the letters `o`, `e` and `c`: `${(g:options:)name}`.",
			Example:   `zsh.unescape("a\\tb")  #=> "a\tb"`,
			Run:       onEach(unescape),
		},
		{
			Signature: "zsh.visible(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "Spells out what cannot be printed: `${(V)name}`.",
			Example:   `zsh.visible("a\n")  #=> "a\\n"`,
			Run:       mapping(quote.ZshShown),
		},
		{
			Signature: "zsh.character(v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "The character whose code some arithmetic gives: `${(#)name}`.",
			Example:   `zsh.character("64 + 1")  #=> "A"`,
			Run: onEach(func(p *shell.Proc, text string, _ []value.Value) (string, error) {
				code, err := p.Arithmetic(text)
				if code < utf8.RuneSelf || code <= 0xff && p.CountsBytes() {
					return string([]byte{byte(code)}), err
				}
				return string(rune(code)), err
			}),
		},
		{
			Signature: "zsh.prompt(v: T, fully: Bool = false) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Expands the escapes of a prompt: `${(%)name}`. Done fully, as by `(%%)`, it follows the options for prompts.",
			Example:   `zsh.prompt("100%%")  #=> "100%"`,
			Run:       onEach(prompt),
		},
		{
			Signature: "zsh.abbreviate(v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "A quoted path, with a tilde for a home or named directory: `${(D)name}`.",
			Example:   "zsh.assign(\"HOME\", \"/home/me\")\nzsh.abbreviate(\"/home/me/src\")  #=> \"~/src\"",
			Run: onEach(func(p *shell.Proc, text string, _ []value.Value) (string, error) {
				if short := p.Abbreviate(text); short != text {
					return "~" + quote.ZshBackslashed("/"+short[1:], false)[1:], nil
				} else if text == "" {
					return "", nil
				}
				return quote.ZshBackslashed(text, false), nil
			}),
		},
		{
			Signature: "zsh.expand(v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Makes the substitutions in a text: `${(e)name}`.",
			Example:   `zsh.expand("$((1 + 2))")  #=> "3"`,
			Run: onEach(func(p *shell.Proc, text string, _ []value.Value) (string, error) {
				return p.Expand(text, shell.AsDocument)
			}),
		},
	}
}

// characters parts a text in the shell's locale.
func characters(p *shell.Proc, text string) []string {
	if !p.CountsBytes() {
		return strings.Split(text, "")
	}
	bytes := make([]string, len(text))
	for i := range bytes {
		bytes[i] = text[i : i+1]
	}
	return bytes
}

// recasing changes the first of each run of letters and digits in one way, and the rest in another.
func recasing(first, rest func(rune) rune) builtin.Func {
	return onEach(func(p *shell.Proc, text string, _ []value.Value) (string, error) {
		out, change, bytes := make([]byte, 0, len(text)), first, p.CountsBytes()
		for text != "" {
			r, size := utf8.DecodeRuneInString(text)
			if r >= utf8.RuneSelf && bytes || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				out, change = append(out, text[:size]...), first
			} else {
				out, change = utf8.AppendRune(out, change(r)), rest
			}
			text = text[size:]
		}
		return string(out), nil
	})
}

func quoted(p *shell.Proc, text string, args []value.Value) (string, error) {
	switch extended := p.Options.Has(shell.ExtendedGlob); args[0].Str() {
	case "single":
		if p.Options.Has(shell.RCQuotes) {
			return "'" + strings.ReplaceAll(text, "'", "''") + "'", nil
		}
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'", nil
	case "double":
		return `"` + quote.Chars(text, "$`\"\\") + `"`, nil
	case "dollar":
		return quote.ZshDollared(text), nil
	case "minimal":
		return quote.ZshMinimal(text, extended), nil
	case "readable":
		return quote.ZshListed(text), nil
	case "pattern":
		return quote.Chars(text, `#^*()|[]<>?~\`), nil
	default:
		if text == "" && args[0].Str() == "modifier" {
			return "", nil
		}
		return quote.ZshBackslashed(text, extended), nil
	}
}

func unescape(_ *shell.Proc, text string, args []value.Value) (string, error) {
	var known quote.ZshEscapes
	for _, letter := range args[0].Str() {
		known |= map[rune]quote.ZshEscapes{'o': quote.BareOctal, 'e': quote.KeyNames, 'c': quote.Carets}[letter]
	}
	decoded, _ := quote.AppendZshDecoded(nil, text, known)
	return string(decoded), nil
}

func prompt(p *shell.Proc, text string, args []value.Value) (_ string, err error) {
	if args[0].IsTrue() && p.Options.Has(shell.PromptSubst) {
		text, err = p.Expand(text, shell.AsDocument)
	}
	return p.ExpandPrompt(text), err
}
