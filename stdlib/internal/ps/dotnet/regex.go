package dotnet

import (
	"fmt"
	"slices"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const regularExpressions = "System.Text.RegularExpressions."

var (
	matchesType  = &ps.Type{Name: regularExpressions + "MatchCollection", Interfaces: []*ps.Type{ps.IListType}}
	capturesType = &ps.Type{Name: regularExpressions + "CaptureCollection", Interfaces: []*ps.Type{ps.IListType}}
	groupsType   = &ps.Type{Name: regularExpressions + "GroupCollection", Interfaces: []*ps.Type{ps.IListType}}
	wildcardType = &ps.Type{Name: automation + "WildcardPattern", Aliases: []string{"WildcardPattern"}}
)

// groups are those of a match, which can be indexed by name.
type groups struct{ match *ps.Match }

func (groups) Type() *ps.Type { return groupsType }

func (g groups) Each(f func(ps.Value) error) error { return arrayOf(nil, g.match.Groups()).Each(f) }

func (g groups) Index(c *ps.Context, key ps.Value) (ps.Value, error) {
	if n, ok := key.(int); ok && n < 0 {
		key = n + len(g.match.Groups())
	}
	name, err := ps.Text(c, key)
	if group := g.match.Named(name); group != nil {
		return group, err
	}
	return new(ps.Group), err
}

func (groups) SetIndex(*ps.Context, ps.Value, ps.Value) error { return readOnlyCollection() }

func arrayOf[T any](t *ps.Type, items []T) *ps.Array {
	array := &ps.Array{Of: t, Items: make([]ps.Value, len(items))}
	for i, item := range items {
		array.Items[i] = item
	}
	return array
}

func orFailed(m *ps.Match, err error) (ps.Value, error) {
	if m == nil {
		m = &ps.Match{Group: ps.Group{Name: "0"}}
	}
	return m, err
}

// A search is a call of one of a Regex's methods, static or not.
type search struct {
	*ps.Context
	re           *ps.Regex
	text         string
	with         ps.Value
	start, count int
}

func defineRegex() {
	t := ps.RegexType
	ps.Register(t, ps.CaptureType, ps.GroupType, ps.MatchType, matchesType, capturesType, groupsType)
	options := enumeration(regularExpressions+"RegexOptions", true, "None", "IgnoreCase", "Multiline", "ExplicitCapture", 4, "Compiled", 8, "Singleline", 16,
		"IgnorePatternWhitespace", 32, "RightToLeft", 64, "ECMAScript", 256, "CultureInvariant", 512, "NonBacktracking", 1024)
	constructor(t, "new(string, RegexOptions?, object?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) { return compile(c, a[0], a[1:]) })
	property(t, "Options", func(re *ps.Regex) ps.Enum { return ps.Enum{Of: options, Number: int64(re.Options)} })
	property(t, "RightToLeft", func(re *ps.Regex) bool { return re.Options&ps.RightToLeft != 0 })
	query(t, "GetGroupNames()", func(re *ps.Regex, _ arguments) ps.Value { return ps.Strings(re.Names) })
	query(t, "GetGroupNumbers()", func(re *ps.Regex, _ arguments) ps.Value { return arrayOf(ps.ArrayOf(ps.IntType), re.Numbers) })
	query(t, "GroupNameFromNumber(int)", func(re *ps.Regex, a arguments) string { return counterpart(re.Numbers, a.int(0), re.Names, "") })
	query(t, "GroupNumberFromName(string)", func(re *ps.Regex, a arguments) int { return counterpart(re.Names, a.text(0), re.Numbers, -1) })
	function(t, "Escape(string)", func(a arguments) string { return ps.EscapeRegex(a.text(0)) })
	static(t, "Unescape(string)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		text, err := regexp2.Unescape(a.text(0))
		if err != nil {
			return nil, ps.Fail(regularExpressions+"RegexParseException", "Invalid pattern '%s'. Unrecognized escape sequence.", a.text(0))
		}
		return text, nil
	})
	regexMethod("IsMatch", "", "", func(s search) (ps.Value, error) {
		m, err := s.re.MatchFrom(s.Context, s.text, s.start)
		return m != nil, err
	})
	regexMethod("Match", "", "", func(s search) (ps.Value, error) { return orFailed(s.re.MatchFrom(s.Context, s.text, s.start)) })
	regexMethod("Matches", "", "", func(s search) (ps.Value, error) {
		all, err := s.re.MatchesFrom(s.Context, s.text, s.start, -1)
		return arrayOf(matchesType, all), err
	})
	regexMethod("Count", "", "", func(s search) (ps.Value, error) {
		all, err := s.re.MatchesFrom(s.Context, s.text, s.start, -1)
		return len(all), err
	})
	regexMethod("Split", "", "int?, ", func(s search) (ps.Value, error) {
		pieces, err := s.re.Split(s.Context, s.text, s.start, s.count)
		return ps.Strings(pieces), err
	})
	regexMethod("Replace", "object, ", "int?, ", func(s search) (ps.Value, error) {
		with, err := ps.Replacer(s.Context, s.with, func(m *ps.Match) ps.Invocation { return ps.Invocation{Args: []ps.Value{m}, NewScope: true} })
		if err != nil {
			return nil, err
		}
		return s.re.Replace(s.Context, s.text, s.start, s.count, with)
	})
	defineMatches()
	defineWildcard()
}

func counterpart[K comparable, V any](keys []K, key K, values []V, otherwise V) V {
	if i := slices.Index(keys, key); i >= 0 {
		return values[i]
	}
	return otherwise
}

// compile takes a pattern, and then any options and time-out.
func compile(c *ps.Context, pattern ps.Value, a arguments) (*ps.Regex, error) {
	source := ps.RegexSource{Pattern: pattern.(string), Options: ps.RegexOptions(a.enum(0)), Timeout: ps.MatchTimeout}
	if a.has(1) {
		ticks, err := ps.Get(c, a[1], "Ticks")
		if err != nil {
			return nil, err
		}
		if n, _ := ticks.(int64); 0 < n && n < int64(ps.MatchTimeout/100) {
			source.Timeout = time.Duration(n * 100)
		}
	}
	return source.Compile()
}

// regexMethod adds both forms of a method, given the parameters that it has for a replacement and for a count, if any.
func regexMethod(name, with, count string, run func(search) (ps.Value, error)) {
	static(ps.RegexType, fmt.Sprint(name, "(string, string, ", with, "RegexOptions?, object?)"), func(c *ps.Context, a arguments) (ps.Value, error) {
		re, err := compile(c, a[1], a[len(a)-2:])
		if err != nil {
			return nil, err
		}
		return run(search{c, re, a.text(0), a[2], -1, -1})
	})
	method(ps.RegexType, fmt.Sprint(name, "(string, ", with, count, "int?)"), func(c *ps.Context, re *ps.Regex, a arguments) (ps.Value, error) {
		last := len(a) - 1
		s := search{c, re, a.text(0), a[1], a.intOr(last, -1), -1}
		if count != "" {
			s.count = a.intOr(last-1, -1)
		}
		if a.int(last) < 0 || s.start > ps.Length(c, s.text) {
			return nil, outOfRange("startat", "Start index cannot be less than 0 or greater than input length.")
		}
		return run(s)
	})
}

func defineMatches() {
	type capture interface{ Place() *ps.Capture }
	type group interface{ Whole() *ps.Group }
	property(ps.CaptureType, "Index", func(c capture) int { return c.Place().Index })
	property(ps.CaptureType, "Length", func(c capture) int { return c.Place().Length })
	property(ps.CaptureType, "Value", func(c capture) string { return c.Place().Value })
	fixed(ps.CaptureType, "ValueSpan", nil) // which PowerShell lists, and cannot read
	property(ps.GroupType, "Success", func(g group) bool { return g.Whole().Success })
	property(ps.GroupType, "Name", func(g group) string { return g.Whole().Name })
	property(ps.GroupType, "Captures", func(g group) ps.Value { return arrayOf(capturesType, g.Whole().Captures()) })
	property(ps.MatchType, "Groups", func(m *ps.Match) groups { return groups{m} })
	method(ps.MatchType, "NextMatch()", func(c *ps.Context, m *ps.Match, _ arguments) (ps.Value, error) { return orFailed(m.Next(c)) })
	method(ps.MatchType, "Result(string)", func(c *ps.Context, m *ps.Match, a arguments) (ps.Value, error) {
		if !m.Success {
			return nil, ps.Fail("System.NotSupportedException", "Result cannot be called on a failed Match.")
		}
		return m.Expand(c, a.text(0))
	})
	property(groupsType, "Keys", func(g groups) ps.Value {
		var names []string
		for _, group := range g.match.Groups() {
			names = append(names, group.Name)
		}
		return ps.Strings(names)
	})
	property(groupsType, "Values", func(g groups) ps.Value { return arrayOf(nil, g.match.Groups()) })
	query(groupsType, "ContainsKey(string)", func(g groups, a arguments) bool { return g.match.Named(a.text(0)) != nil })
	for _, t := range []*ps.Type{matchesType, capturesType, groupsType} {
		defineCollection(t)
		method(t, "Item(object)", func(c *ps.Context, self ps.Value, a arguments) (ps.Value, error) { return ps.Index(c, self, a[0]) })
	}
}

type wildcardPattern struct{ *ps.Wildcard }

func (wildcardPattern) Type() *ps.Type { return wildcardType }

func defineWildcard() {
	t := wildcardType
	ps.Register(t)
	const ignoreCase = 2
	enumeration(automation+"WildcardOptions", true, "None", "Compiled", "IgnoreCase", "CultureInvariant", 4)
	read := func(_ *ps.Context, a arguments) (ps.Value, error) {
		w, err := ps.NewWildcard(a.text(0), a.enum(1)&ignoreCase == 0)
		return wildcardPattern{w}, err
	}
	constructor(t, "new(string, WildcardOptions?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) { return read(c, a) })
	static(t, "Get(string, WildcardOptions)", read)
	query(t, "IsMatch(string)", func(w wildcardPattern, a arguments) bool { return w.Match(a.text(0)) })
	function(t, "Escape(string)", func(a arguments) string { return ps.EscapeWildcard(a.text(0)) })
	function(t, "Unescape(string)", func(a arguments) string { return ps.UnescapeWildcard(a.text(0)) })
	function(t, "ContainsWildcardCharacters(string)", func(a arguments) bool { return ps.IsWildcard(a.text(0)) })
}
