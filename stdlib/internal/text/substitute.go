package text

import (
	"regexp"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/pattern"
)

var substituting = []*builtin.Decl{
	{
		Signature: "regex_replace(text: String, pattern: String, replacement: String | fn(" + matchType +
			") -> (String | Number), limit?: Int) -> String",
		Aliases: []string{"str.regex_replace"},
		Effects: effect.Pure,
		Summary: "Replaces each match of a regular expression, or only the first few.",
		Detail: "In a replacement String, `$1`, `$name` and `${name}` stand for a group, `$0` for the whole match and `$$` for a dollar sign. " +
			"A function is given each match, as regex_find gives it, and its result is used as it is.",
		Example: `"ann@host" | regex_replace('(\w+)@(\w+)', '$2/$1_home')  #=> "host/ann_home"
"v1.9" | regex_replace('\d+$', fn(m) => int(m.match) + 1)  #=> "v1.10"`,
		Run: withPattern(regexReplace),
	},
	{
		Signature: "sed(pattern: String, replacement: String, text: String, options?: {global?: Bool, ...}) -> String",
		Piped:     "text",
		Effects:   effect.Pure,
		Summary:   "Replaces the first match of a regular expression on each line, or with `global` every match.",
		Detail:    "The pattern and the replacement are written as for regex_replace. Line ends stay as they are.",
		Example: `"a-b-c\nd-e" | sed("-", "+")  #=> "a+b-c\nd+e"
sed("-", "+", "a-b-c", {global: true})  #=> "a+b+c"`,
		Run: sed,
	},
	{
		Signature: "sd(pattern: String, replacement: String, text: String) -> String",
		Piped:     "text",
		Effects:   effect.Pure,
		Summary:   "Replaces every match of a regular expression, with ^ and $ matching at each line.",
		Detail:    "The pattern and the replacement are written as for regex_replace.",
		Example:   `"# a\n# b" | sd('^# ', "")  #=> "a\nb"`,
		Run:       sd,
	},
}

// A replacer writes what stands in for a match.
type replacer func(out *value.Buffer, m match, text string) error

func regexReplace(c *builtin.Context, re *regexp.Regexp, args []value.Value) (_ value.Value, err error) {
	text, limit := args[0].Str(), everyMatch
	if !args[3].IsNull() {
		if limit, err = natural(args[3], "limit"); err != nil {
			return value.Null(), err
		}
	}
	var with replacer
	if args[2].IsFunction() {
		with = calling(c, args[2], newDescriber(re, text))
	} else if with, err = expanding(args[2].Str(), re); err != nil {
		return value.Null(), err
	}
	out := value.Buffer{Meter: c.Budget}
	err = substitute(c, &out, re, text, limit, with)
	return value.String(out.String()), err
}

func sed(c *builtin.Context, args []value.Value) (value.Value, error) {
	limit, err := sedLimit(args[3])
	if err != nil {
		return value.Null(), err
	}
	re, err := pattern.Compile(args[0].Str())
	if err != nil {
		return value.Null(), err
	}
	with, err := expanding(args[1].Str(), re)
	if err != nil {
		return value.Null(), err
	}
	out := value.Buffer{Meter: c.Budget}
	for line := range strings.Lines(args[2].Str()) {
		content, lineEnd := cutLineEnd(line)
		if err := substitute(c, &out, re, content, limit, with); err != nil {
			return value.Null(), err
		}
		if err := write(&out, lineEnd); err != nil {
			return value.Null(), err
		}
	}
	return value.String(out.String()), nil
}

// sedLimit checks the options itself, to tell those who want to edit a file where to go.
func sedLimit(options value.Value) (int, error) {
	if options.IsNull() {
		return 1, nil
	}
	for _, key := range options.Record().Keys() {
		switch key {
		case "global":
		case "file":
			return 0, diag.New(diag.BadArg, "sed works on text, and has no file option").
				WithHint("use file.replace(path, old, new), or file.read(path) | sed(…) | file.write(path)")
		default:
			return 0, diag.New(diag.BadArg, "options cannot have the field %s", value.Key(key)).WithHint("it may have global")
		}
	}
	if builtin.Option(options, "global").IsTrue() {
		return everyMatch, nil
	}
	return 1, nil
}

func sd(c *builtin.Context, args []value.Value) (value.Value, error) {
	re, err := pattern.CompileMultiline(args[0].Str())
	if err != nil {
		return value.Null(), err
	}
	with, err := expanding(args[1].Str(), re)
	if err != nil {
		return value.Null(), err
	}
	out := value.Buffer{Meter: c.Budget}
	err = substitute(c, &out, re, args[2].Str(), everyMatch, with)
	return value.String(out.String()), err
}

// substitute writes text with its first limit matches replaced.
func substitute(c *builtin.Context, out *value.Buffer, re *regexp.Regexp, text string, limit int, with replacer) error {
	from := 0
	err := eachMatch(c, re, text, limit, func(m match) error {
		if err := write(out, text[from:m[0]]); err != nil {
			return err
		}
		from = m[1]
		return with(out, m, text)
	})
	if err != nil {
		return err
	}
	return write(out, text[from:])
}

func calling(c *builtin.Context, fn value.Value, d *describer) replacer {
	return func(out *value.Buffer, m match, _ string) error {
		result, err := c.Call(fn, d.describe(m))
		if err != nil {
			return err
		}
		if !result.IsString() && !result.IsNumber() {
			return diag.New(diag.BadArg, "the function must return a String or a number, not %s", value.Describe(result)).
				WithHint("to leave a match m as it is, return m.match")
		}
		text, _ := scalarText(result)
		return write(out, text)
	}
}

func expanding(replacement string, re *regexp.Regexp) (replacer, error) {
	template, err := pattern.ParseTemplate(replacement, re)
	return func(out *value.Buffer, m match, text string) error { return template.Expand(out, text, m) }, err
}
