package text

import (
	"regexp"
	"strconv"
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
	} else if with, err = parseTemplate(args[2].Str(), re); err != nil {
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
	with, err := parseTemplate(args[1].Str(), re)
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
	if _, err := pattern.Compile(args[0].Str()); err != nil { // so that the error shows the pattern as it was written
		return value.Null(), err
	}
	re, err := pattern.Compile("(?m)" + args[0].Str())
	if err != nil {
		return value.Null(), err
	}
	with, err := parseTemplate(args[1].Str(), re)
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

// parseTemplate reads a replacement. Unlike regexp's Expand, it ends a number at its
// last digit, and refuses to name a group that the pattern lacks.
func parseTemplate(template string, re *regexp.Regexp) (replacer, error) {
	type part struct {
		literal string
		groups  []int // the first of these that took part follows the literal
	}
	if err := refuseBackslashGroups(template, re); err != nil {
		return nil, err
	}
	var parts []part
	for template != "" {
		literal, after, found := strings.Cut(template, "$")
		name, rest := cutGroupName(after)
		if name == "" { // the end, or a dollar sign, which may be doubled
			if found {
				literal = template[:len(literal)+1]
			}
			parts, template = append(parts, part{literal: literal}), strings.TrimPrefix(after, "$")
			continue
		}
		groups := groupsNamed(re, name)
		if n, err := strconv.ParseUint(name, 10, 31); err == nil && int(n) <= re.NumSubexp() {
			groups = []int{int(n)}
		}
		if groups == nil {
			return nil, diag.New(diag.BadArg, "the replacement uses $%s, but the pattern has no such group", name).
				Suggest(name, re.SubexpNames()).
				WithHint("$0 is the whole match and $$ a dollar sign; before more text, write '${1}' or '${name}' in single quotes")
		}
		parts, template = append(parts, part{literal, groups}), rest
	}
	return func(out *value.Buffer, m match, text string) error {
		for _, p := range parts {
			captured := ""
			if group := m.firstOf(p.groups, text); !group.IsNull() {
				captured = group.Str()
			}
			if err := write(out, p.literal, captured); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// cutGroupName reads what follows a dollar sign. The name is empty if that is not a reference.
func cutGroupName(s string) (name, rest string) {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	switch {
	case s == "":
	case s[0] == '{':
		if name, rest, closed := strings.Cut(s[1:], "}"); closed {
			return name, rest
		}
		return s, ""
	case s[0] == '&': // JavaScript's whole match, which should fail rather than come out as text
		rest = s[1:]
	case isDigit(s[0]):
		rest = strings.TrimLeft(s, digits)
	default:
		rest = strings.TrimLeft(s, letters+digits)
	}
	return s[:len(s)-len(rest)], rest
}

// refuseBackslashGroups catches \1, which Python and the sed program would read as a group.
func refuseBackslashGroups(template string, re *regexp.Regexp) error {
	for n := 1; n <= min(re.NumSubexp(), 9); n++ {
		if strings.Contains(template, `\`+strconv.Itoa(n)) {
			return diag.New(diag.BadArg, `\%d does not stand for a group in a replacement`, n).
				WithHint("write $%d; for a backslash before a digit, pass a function to regex_replace", n)
		}
	}
	return nil
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
