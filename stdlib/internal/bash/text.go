package bash

import (
	"errors"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const eachDetail = "An Array is changed item by item."

func textDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "bash.length(text: String) -> Int",
			Effects:   effect.Pure,
			Summary:   "How many characters a text has in the shell's locale: `${#name}`.",
			Example:   `bash.length("abc")  #=> 3`,
			Run:       inShell(length),
		},
		{
			Signature: "bash.trim_prefix(v: T, pattern: String) -> T",
			Effects:   effect.Pure,
			Summary:   "Removes the shortest match from the start: `${name#pattern}`.",
			Detail:    eachDetail,
			Example:   `bash.trim_prefix("a/b/c", "*/")  #=> "b/c"`,
			Run:       trimming(withoutPrefix, false),
		},
		{
			Signature: "bash.trim_longest_prefix(v: T, pattern: String) -> T",
			Effects:   effect.Pure,
			Summary:   "Removes the longest match from the start: `${name##pattern}`.",
			Detail:    eachDetail,
			Example:   `bash.trim_longest_prefix("a/b/c", "*/")  #=> "c"`,
			Run:       trimming(withoutPrefix, true),
		},
		{
			Signature: "bash.trim_suffix(v: T, pattern: String) -> T",
			Effects:   effect.Pure,
			Summary:   "Removes the shortest match from the end: `${name%pattern}`.",
			Detail:    eachDetail,
			Example:   `bash.trim_suffix(["a.tar.gz", "b.txt"], ".*")  #=> ["a.tar", "b"]`,
			Run:       trimming(withoutSuffix, false),
		},
		{
			Signature: "bash.trim_longest_suffix(v: T, pattern: String) -> T",
			Effects:   effect.Pure,
			Summary:   "Removes the longest match from the end: `${name%%pattern}`.",
			Detail:    eachDetail,
			Example:   `bash.trim_longest_suffix("a.tar.gz", ".*")  #=> "a"`,
			Run:       trimming(withoutSuffix, true),
		},
		{
			Signature: `bash.replace(v: T, pattern: String, with: String, which: "first" | "all" | "prefix" | "suffix" = "first") -> T`,
			Effects:   effect.Pure,
			Summary:   "Replaces the longest match: `${name/pattern/with}`.",
			Detail:    "In `with`, `&` is the match, and a backslash quotes `&` or a backslash. " + eachDetail,
			Example:   `bash.replace("a1b2", "[0-9]", "<&>", "all")  #=> "a<1>b<2>"`,
			Run:       inShell(replace),
		},
		{
			Signature: `bash.upper(v: T, pattern: String = "?") -> T`,
			Effects:   effect.Pure,
			Summary:   "Makes a capital of each character that matches: `${name^^}`.",
			Detail:    eachDetail,
			Example:   `bash.upper("banana", "[ab]")  #=> "BAnAnA"`,
			Run:       recasing(unicode.ToUpper, true),
		},
		{
			Signature: `bash.lower(v: T, pattern: String = "?") -> T`,
			Effects:   effect.Pure,
			Summary:   "Makes a small letter of each character that matches: `${name,,}`.",
			Detail:    eachDetail,
			Example:   `bash.lower("ABC")  #=> "abc"`,
			Run:       recasing(unicode.ToLower, true),
		},
		{
			Signature: `bash.upper_first(v: T, pattern: String = "?") -> T`,
			Effects:   effect.Pure,
			Summary:   "Like `bash.upper`, for the first character: `${name^}`.",
			Example:   `bash.upper_first("abc")  #=> "Abc"`,
			Run:       recasing(unicode.ToUpper, false),
		},
		{
			Signature: `bash.swap_case(v: T, pattern: String = "?") -> T`,
			Effects:   effect.Pure,
			Summary:   "Like `bash.upper`, but gives each letter the other case: `${name~~}`.",
			Example:   `bash.swap_case("aB")  #=> "Ab"`,
			Run:       recasing(otherCase, true),
		},
		{
			Signature: `bash.swap_first_case(v: T, pattern: String = "?") -> T`,
			Effects:   effect.Pure,
			Summary:   "Like `bash.swap_case`, for the first character: `${name~}`.",
			Example:   `bash.swap_first_case("aB")  #=> "AB"`,
			Run:       recasing(otherCase, false),
		},
		{
			Signature: `bash.lower_first(v: T, pattern: String = "?") -> T`,
			Effects:   effect.Pure,
			Summary:   "Like `bash.lower`, for the first character: `${name,}`.",
			Example:   `bash.lower_first("ABC")  #=> "aBC"`,
			Run:       recasing(unicode.ToLower, false),
		},
		{
			Signature: "bash.substring(text: String, offset: Int, length?: Int) -> String",
			Effects:   effect.Pure,
			Summary:   "Some characters of a text: `${name:offset:length}`.",
			Detail:    "A negative offset or length counts from the end.",
			Example:   `bash.substring("abcdef", 1, -2)  #=> "bcd"`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				text, err := substring(p, args[0].Str(), args[1].Int(), args[2])
				return value.String(text), err
			}),
		},
		{
			Signature: "bash.slice(name: String, offset: Int, length?: Int) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "Some elements of an array: `${name[@]:offset:length}`.",
			Detail:    "The name `@` is the positional parameters, with `$0` at 0.",
			Example:   "`set -- a b c`\nbash.slice(\"@\", 2)  #=> [\"b\", \"c\"]",
			Run:       inShell(slice),
		},
		{
			Signature: "bash.transform(v: T, operator: String) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Quotes (`Q`), decodes (`E`), expands as a prompt (`P`) or changes case (`U`, `u`, `L`): `${name@Q}`.",
			Detail:    "Null gives an empty String. " + eachDetail,
			Example:   `bash.transform("a b", "Q")  #=> "'a b'"`,
			Run:       inShell(transform),
		},
		{
			Signature: "bash.describe(reference: String, operator: String) -> String | Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The attributes (`a`), declaration (`A`) or keys and values (`K`, `k`) of a variable: `${name@a}`.",
			Detail:    "`name[@]` and `@` give an Array.",
			Example:   "`declare -ri n=1`\nbash.describe(\"n\", \"a\")  #=> \"ir\"",
			Run:       inShell(describe),
		},
		{
			Signature: `bash.literal(text: String, within: "pattern" | "regex" | "replacement" = "pattern") -> String`,
			Effects:   effect.Pure,
			Summary:   "Quotes a text so that it stands for itself.",
			Example:   `bash.matches("ab", bash.literal("a*"))  #=> false`,
			Run:       quoteWithin,
		},
		{
			Signature: "bash.matches(text: String, pattern: String) -> Bool",
			Effects:   effect.Pure,
			Summary:   "Whether a pattern matches all of a text, as in `case` and `[[ text == pattern ]]`.",
			Example:   `bash.matches("notes.md", "*.@(md|txt)")  #=> true`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				return value.Bool(wildcard.Compile(args[1].Str(), matchFlags(p)|wildcard.Extended).Match(args[0].Str())), nil
			}),
		},
		{
			Signature: "bash.matches_regex(text: String, regex: String) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Whether a POSIX extended expression matches within a text: `[[ text =~ regex ]]`.",
			Detail:    "It sets `BASH_REMATCH`.",
			Example:   "bash.matches_regex(\"v12\", \"v([0-9]+)\")\nbash.items(\"BASH_REMATCH\")  #=> [\"v12\", \"12\"]",
			Run:       inShell(matchesRegex),
		},
	}
}

// each changes a text, or every item of an Array. Null counts as empty text, and stays so.
func each(p *shell.Proc, v value.Value, change func(string) (string, error)) (value.Value, error) {
	if v.IsNull() {
		return value.String(""), nil
	}
	if !v.IsArray() {
		text, err := shell.Text(v)
		if err == nil {
			text, err = change(text)
		}
		return value.String(text), err
	}
	if err := p.Host.Budget().Reserve(len(v.Items()) * value.Size); err != nil {
		return value.Null(), err
	}
	items := make([]value.Value, len(v.Items()))
	for i, item := range v.Items() {
		var err error
		if items[i], err = each(p, item, change); err != nil {
			return value.Null(), err
		}
	}
	return value.Array(items), nil
}

// matchFlags are for the patterns that heed nocasematch.
func matchFlags(p *shell.Proc) wildcard.Flags {
	if p.Options.Has(shell.NoCaseMatch) {
		return p.PatternFlags() | wildcard.FoldCase
	}
	return p.PatternFlags()
}

func trimming(trim func(*wildcard.Pattern, string, bool) string, longest bool) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		pattern := wildcard.Compile(args[1].Str(), p.PatternFlags())
		return each(p, args[0], func(text string) (string, error) { return trim(pattern, text, longest), nil })
	})
}

func withoutPrefix(pattern *wildcard.Pattern, text string, longest bool) string {
	return text[max(pattern.Prefix(text, longest), 0):]
}

func withoutSuffix(pattern *wildcard.Pattern, text string, longest bool) string {
	if start := pattern.Suffix(text, longest); start >= 0 {
		return text[:start]
	}
	return text
}

func replace(p *shell.Proc, args []value.Value) (value.Value, error) {
	r := replacer{proc: p, pattern: wildcard.Compile(args[1].Str(), matchFlags(p)), with: args[2].Str(), which: args[3].Str()}
	if args[1].Str() == "" && (r.which == "first" || r.which == "all") {
		return each(p, args[0], func(text string) (string, error) { return text, nil })
	}
	return each(p, args[0], r.replace)
}

type replacer struct {
	proc        *shell.Proc
	pattern     *wildcard.Pattern
	with, which string
}

func (r *replacer) find(text string) (start, end int) {
	switch r.which {
	case "prefix":
		end = r.pattern.Prefix(text, true)
		return min(end, 0), end
	case "suffix":
		return r.pattern.Suffix(text, true), len(text)
	}
	return r.pattern.Find(text)
}

func (r *replacer) replace(text string) (string, error) {
	start, end := r.find(text)
	if start < 0 {
		return text, nil
	}
	var out strings.Builder
	out.Grow(len(text) + len(r.with))
	for copies := int64(strings.Count(r.with, "&")); start >= 0; start, end = r.find(text) {
		if err := r.proc.Host.Budget().Reserve(value.Product(copies+1, int64(end+len(r.with)))); err != nil {
			return "", err
		}
		out.WriteString(text[:start])
		r.substitute(&out, text[start:end])
		if text = text[end:]; start == end { // the next match must start further on
			size := advance(text, 1, r.proc.CountsBytes())
			out.WriteString(text[:size])
			text = text[size:]
		}
		if text == "" || r.which != "all" {
			break
		}
	}
	out.WriteString(text)
	return out.String(), nil
}

func (r *replacer) substitute(out *strings.Builder, match string) {
	for i := 0; i < len(r.with); i++ {
		switch rest := r.with[i:]; {
		case rest[0] == '&' && r.proc.Options.Has(shell.PatsubReplacement):
			out.WriteString(match)
			continue
		case strings.HasPrefix(rest, `\&`), strings.HasPrefix(rest, `\\`):
			i++
		}
		out.WriteByte(r.with[i])
	}
}

func quoteWithin(_ *builtin.Context, args []value.Value) (value.Value, error) {
	switch text := args[0].Str(); args[1].Str() {
	case "regex":
		return value.String(ere.Quote(text)), nil
	case "replacement":
		return value.String(quote.Chars(text, `\&`)), nil
	default:
		return value.String(wildcard.Quote(text)), nil
	}
}

func matchesRegex(p *shell.Proc, args []value.Value) (value.Value, error) {
	re, err := ere.Compile(args[1].Str(), ere.Options{FoldCase: p.Options.Has(shell.NoCaseMatch), Bytes: p.CountsBytes()})
	if err != nil {
		if p.BadTest = true; errors.Is(err, ere.ErrUnsupported) {
			p.Warn("%s: %v", args[1].Str(), err)
		}
		return value.Bool(false), nil
	}
	bounds, err := re.Find(args[0].Str(), p.Host.Budget())
	if err != nil {
		return value.Null(), err
	}
	return value.Bool(bounds != nil), p.SetValues("BASH_REMATCH", ere.Texts(args[0].Str(), bounds)...)
}

func otherCase(r rune) rune {
	if unicode.IsUpper(r) {
		return unicode.ToLower(r)
	}
	return unicode.ToUpper(r)
}
