package dotnet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A comparer is a StringComparer. Its number is that of the same StringComparison, of which only the case matters.
type comparer int

const byOrdinal comparer = 4

var (
	comparerType        = &ps.Type{Name: "System.StringComparer", Interfaces: []*ps.Type{icomparerType, genericComparerType}}
	icomparerType       = &ps.Type{Name: collections + "IComparer"}
	genericComparerType = &ps.Type{Name: generic + "IComparer`1"}
)

func (comparer) Type() *ps.Type { return comparerType }

func (how comparer) matchesCase() bool { return how&1 == 0 }

// ignoring gives the comparer that ignores case, if that is wanted.
func (how comparer) ignoring(wanted bool) comparer {
	if wanted {
		return how | 1
	}
	return how
}

// fold keeps the number of UTF-16 units, so that a position in the result is one in the text.
func (how comparer) fold(text string) string {
	if how.matchesCase() {
		return text
	}
	return upper(text)
}

func (how comparer) compare(a, b string) int { return ps.CompareText(a, b, how.matchesCase()) }

func (how comparer) equal(a, b string) bool {
	return a == b || !how.matchesCase() && strings.EqualFold(a, b)
}

func defineComparers() {
	names := []any{"CurrentCulture", "CurrentCultureIgnoreCase", "InvariantCulture", "InvariantCultureIgnoreCase", "Ordinal", "OrdinalIgnoreCase"}
	enumeration("System.StringComparison", false, names...)
	for i, name := range names {
		comparerType.Constant(name.(string), comparer(i))
	}
	query(comparerType, "Compare(string, string)", func(how comparer, a arguments) int { return how.compare(a.text(0), a.text(1)) })
	query(comparerType, "Equals(string, string)", func(how comparer, a arguments) bool { return how.equal(a.text(0), a.text(1)) })
	function(comparerType, "FromComparison(StringComparison)", func(a arguments) comparer { return comparer(a.enum(0)) })
	ps.Register(comparerType, icomparerType, genericComparerType, &ps.Type{Name: "System.IEquatable`1"})
	// A script block serves as any delegate.
	for _, name := range []string{"System.Action`1", "System.Func`2", "System.Predicate`1", "System.Comparison`1", "System.Converter`2",
		"System.Text.RegularExpressions.MatchEvaluator"} {
		t := staticClass(name)
		t.From = func(_ *ps.Context, _ *ps.Type, v ps.Value) (ps.Value, error) {
			if block, ok := v.(ps.Block); ok {
				return block, nil
			}
			return nil, nil
		}
	}
}

// delegate calls a script block as .NET does.
func delegate(c *ps.Context, block ps.Value, args ...ps.Value) (ps.Value, error) {
	v, err := ps.Output(c, block.(ps.Block), ps.Invocation{Args: args, NewScope: true})
	return ps.OrNull(v), err
}

// An ordering compares items for a sort, and keeps the first error.
type ordering struct {
	c   *ps.Context
	by  ps.Value // nothing, a StringComparer, a script block, or an object with a Compare method
	err error
}

func (o *ordering) compare(a, b ps.Value) int {
	if o.err != nil {
		return 0
	}
	var order ps.Value
	switch by := ps.OrNull(o.by).(type) {
	case nil:
		order, o.err = ps.Compare(o.c, a, b, true)
	case ps.Block:
		order, o.err = delegate(o.c, by, a, b)
	default:
		order, o.err = ps.Call(o.c, by, "Compare", a, b)
	}
	n, err := ps.ToInt(o.c, order)
	o.err = cmp.Or(o.err, err, o.c.Budget.Step(1))
	return n
}

// sortedPlaces gives the positions of keys in sorted order.
func sortedPlaces(c *ps.Context, keys []ps.Value, by ps.Value) ([]int, error) {
	places := make([]int, len(keys))
	for i := range places {
		places[i] = i
	}
	o := ordering{c: c, by: by}
	slices.SortStableFunc(places, func(i, j int) int { return o.compare(keys[i], keys[j]) })
	return places, o.err
}

func arranged(items []ps.Value, places []int) []ps.Value {
	result := make([]ps.Value, len(places))
	for i, place := range places {
		result[i] = items[place]
	}
	return result
}

// same is .NET's Equals, which a class may define.
func same(c *ps.Context, a, b ps.Value) (bool, error) {
	if o, ok := a.(*ps.Object); ok && o.Of != nil {
		return ps.Equal(c, a, b, true)
	}
	return ps.Key(a, true) == ps.Key(b, true), nil
}
