package text

import (
	"regexp"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/pattern"
)

const matchType = "{match: String, groups: Array<String | Null>, named: Record, start: Int, end: Int}"

var matching = []*builtin.Decl{
	{
		Signature: "regex_match(text: String, pattern: String) -> Bool",
		Aliases:   []string{"str.regex_match"},
		Effects:   effect.Pure,
		Summary:   "Tells whether a regular expression matches anywhere in the text.",
		Example:   `"v1.20" | regex_match('^v\d+\.\d+$')  #=> true`,
		Run:       withPattern(regexMatch),
	},
	{
		Signature: "regex_find(text: String, pattern: String) -> " + matchType + " | Null",
		Aliases:   []string{"str.regex_find"},
		Effects:   effect.Pure,
		Summary:   "Gives the first match of a regular expression, or null if there is none.",
		Detail: "`groups[0]` is the first group, and a group that took no part is null. " +
			"`text[m.start:m.end]` is `m.match`.",
		Example: `"took 35ms" | regex_find('(\d+)(?<unit>m?s)')  #=> {match: "35ms", groups: ["35", "ms"], named: {unit: "ms"}, start: 5, end: 9}`,
		Run:     withPattern(regexFind),
	},
	{
		Signature: "regex_find_all(text: String, pattern: String) -> Stream<" + matchType + ">",
		Aliases:   []string{"str.regex_find_all"},
		Effects:   effect.Pure,
		Summary:   "Gives every match of a regular expression, as regex_find gives one.",
		Example:   `"a1 b22" | regex_find_all('\d+') | .match  #=> ["1", "22"]`,
		Run:       withPattern(regexFindAll),
	},
	{
		Signature: "regex_split(text: String, pattern: String, limit?: Int) -> Array<String>",
		Aliases:   []string{"str.regex_split"},
		Effects:   effect.Pure,
		Summary:   "Splits text at each match of a regular expression.",
		Detail:    "The limit is the greatest number of pieces, as for split.",
		Example:   `"a, b;c" | regex_split('[,;]\s*')  #=> ["a", "b", "c"]`,
		Run:       withPattern(regexSplit),
	},
	{
		Signature: "regex_parse(lines: Text | Stream<String>, pattern: String, options?: {strict?: Bool}) -> Stream<Record>",
		Aliases:   []string{"str.regex_parse"},
		Effects:   effect.Pure,
		Summary:   "Turns each line that matches a regular expression into a Record of its named groups.",
		Detail:    "Other lines are skipped, unless `strict` makes them an error. Fields are Strings, or null for a group that took no part.",
		Example:   `"# ports\nweb=80\ndb=5432" | regex_parse('^(?<name>\w+)=(?<port>\d+)$')  #=> [{name: "web", port: "80"}, {name: "db", port: "5432"}]`,
		Run:       withPattern(regexParse),
	},
	{
		Signature: "regex_escape(text: String) -> String",
		Aliases:   []string{"str.regex_escape"},
		Effects:   effect.Pure,
		Summary:   "Gives a regular expression that matches exactly the text.",
		Example:   `regex_escape("1+1.go")  #=> "1\\+1\\.go"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			if err := c.Budget.Reserve(2 * len(args[0].Str())); err != nil {
				return value.Null(), err
			}
			return value.String(regexp.QuoteMeta(args[0].Str())), nil
		},
	},
}

// withPattern compiles a builtin's second argument for it.
func withPattern(run func(*builtin.Context, *regexp.Regexp, []value.Value) (value.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		re, err := pattern.Compile(args[1].Str())
		if err != nil {
			return value.Null(), err
		}
		return run(c, re, args)
	}
}

func regexMatch(_ *builtin.Context, re *regexp.Regexp, args []value.Value) (value.Value, error) {
	return value.Bool(re.MatchString(args[0].Str())), nil
}

func regexFind(_ *builtin.Context, re *regexp.Regexp, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	m := re.FindStringSubmatchIndex(text)
	if m == nil {
		return value.Null(), nil
	}
	return newDescriber(re, text).describe(m), nil
}

func regexFindAll(c *builtin.Context, re *regexp.Regexp, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	return value.Stream(func(yield func(value.Value) error) error {
		d := newDescriber(re, text)
		return eachMatch(c, re, text, everyMatch, func(m match) error { return yield(d.describe(m)) })
	}).Value(), nil
}

func regexSplit(c *builtin.Context, re *regexp.Regexp, args []value.Value) (value.Value, error) {
	limit, err := pieceLimit(args[2])
	if err != nil {
		return value.Null(), err
	}
	text, from := args[0].Str(), 0
	var pieces []value.Value
	err = eachMatch(c, re, text, limit, func(m match) (err error) {
		if m[1] == 0 || m[0] == len(text) || len(pieces) == limit-1 {
			return nil // an empty match at either end splits nothing, nor does one past the limit
		}
		if pieces, err = value.Grow(pieces, 2, c.Budget); err == nil {
			pieces, from = append(pieces, value.String(text[from:m[0]])), m[1]
		}
		return err
	})
	return value.Array(append(pieces, value.String(text[from:]))), err
}

func regexParse(c *builtin.Context, re *regexp.Regexp, args []value.Value) (value.Value, error) {
	names := namedGroupsOf(re)
	if len(names.numbers) == 0 {
		return value.Null(), diag.New(diag.BadArg, "the pattern has no named groups").
			WithHint(`name each column: '(?<key>\w+)=(?<value>.*)'`)
	}
	input, strict := args[0], builtin.Option(args[2], "strict").IsTrue()
	return value.Stream(func(yield func(value.Value) error) error {
		number := 0
		return eachLineOrItem(c, input, func(line string) error {
			number++
			switch m := re.FindStringSubmatchIndex(line); {
			case m != nil:
				return yield(names.record(m, line))
			case strict:
				return diag.New(diag.BadValue, "line %d does not match: %s", number, value.String(line))
			default:
				return c.Budget.Step(1)
			}
		})
	}).Value(), nil
}
