package text

import (
	"math"
	"regexp"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/pattern"
)

// everyMatch is the limit that is no limit.
const everyMatch = math.MaxInt

var matchShape = value.NewShape("match", "groups", "named", "start", "end")

// A match holds the byte offsets of the start and end of the whole, and then of each group.
type match []int

// group gives null for a group that took no part.
func (m match) group(n int, text string) value.Value {
	if m[2*n] < 0 {
		return value.Null()
	}
	return value.String(text[m[2*n]:m[2*n+1]])
}

// firstOf gives the first of the groups that took part, or null.
func (m match) firstOf(numbers []int, text string) value.Value {
	for _, n := range numbers {
		if group := m.group(n, text); !group.IsNull() {
			return group
		}
	}
	return value.Null()
}

// eachMatch yields up to limit matches in order.
//
// Package regexp cannot resume a search, and it returns all its matches in one slice. So
// where there are very many, the search starts over, having reserved room for the number that now seems likely.
func eachMatch(c *builtin.Context, re *regexp.Regexp, text string, limit int, yield func(match) error) error {
	const firstBatch, sliceHeader, offsetPair = 1 << 14, 24, 16
	matchSize := int64(sliceHeader + offsetPair*(re.NumSubexp()+1))
	for batch, done := min(limit, firstBatch), 0; ; {
		matches := re.FindAllStringSubmatchIndex(text, batch)
		for _, m := range matches[done:] {
			if err := yield(m); err != nil {
				return err
			}
		}
		if done = len(matches); done < batch || done == limit {
			return nil
		}
		expected := float64(done) * float64(len(text)) / float64(matches[done-1][1])
		batch = min(limit, 2*int(min(expected, float64(32*done))))
		if err := c.Budget.Reserve(value.Product(int64(batch), matchSize)); err != nil {
			return err
		}
	}
}

// A describer makes Records of the matches in one text, which must come in order.
type describer struct {
	re     *regexp.Regexp
	text   string
	names  namedGroups
	offset int // the end of the last match, in bytes
	index  int // and in code points
}

func newDescriber(re *regexp.Regexp, text string) *describer {
	return &describer{re: re, text: text, names: namedGroupsOf(re)}
}

func (d *describer) describe(m match) value.Value {
	start := d.index + utf8.RuneCountInString(d.text[d.offset:m[0]])
	d.offset, d.index = m[1], start+utf8.RuneCountInString(d.text[m[0]:m[1]])
	groups := make([]value.Value, 0, 8)
	for n := range d.re.NumSubexp() {
		groups = append(groups, m.group(n+1, d.text))
	}
	return matchShape.New(m.group(0, d.text), value.ArrayOf(groups...), d.names.record(m, d.text),
		value.Int(start), value.Int(d.index))
}

// namedGroups lays out the Record of a pattern's named groups.
type namedGroups struct {
	shape   *value.Shape
	numbers [][]int // for each field, the groups that have its name: alternatives may share one
}

func namedGroupsOf(re *regexp.Regexp) namedGroups {
	var g namedGroups
	var keys []string
	for n, name := range re.SubexpNames() {
		if name != "" && re.SubexpIndex(name) == n {
			keys, g.numbers = append(keys, name), append(g.numbers, pattern.GroupsNamed(re, name))
		}
	}
	g.shape = value.NewShape(keys...)
	return g
}

func (g namedGroups) record(m match, text string) value.Value {
	fields := make([]value.Value, 0, 8)
	for _, numbers := range g.numbers {
		fields = append(fields, m.firstOf(numbers, text))
	}
	return g.shape.New(fields...)
}
