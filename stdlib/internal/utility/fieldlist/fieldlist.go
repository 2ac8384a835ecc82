// Package fieldlist reads lists such as 1,3-5,8-, by which cut and numfmt pick parts of a line.
package fieldlist

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A Range counts from 0, and leaves out End.
type Range struct{ Start, End int }

// A List is in order, and its ranges do not overlap.
type List []Range

// A Unit has the words for what a list counts.
type Unit struct{ plural, value, span, number string }

// The units.
var (
	Fields    = Unit{"fields", "field value", "field range", "field number"}
	Positions = Unit{"byte/character positions", "byte/character position", "byte or character range", "byte/character offset"}
)

// Parse reads ranges that are parted by commas or blanks.
func Parse(c *utility.Call, text string, unit Unit) (List, error) {
	var list List
	for {
		r, rest, err := cutRange(c, text, unit)
		if err != nil {
			return nil, err
		}
		if list = append(list, r); rest == "" {
			return list.merged(), nil
		}
		text = rest[1:]
	}
}

func cutRange(c *utility.Call, text string, unit Unit) (r Range, rest string, err error) {
	first, rest := cutNumber(text)
	last := first
	rest, isSpan := strings.CutPrefix(rest, "-")
	if isSpan {
		last, rest = cutNumber(rest)
	}
	start, startErr := strconv.Atoi(cmp.Or(first, "1"))
	end, endErr := strconv.Atoi(cmp.Or(last, strconv.Itoa(math.MaxInt)))
	switch {
	case startErr != nil:
		err = utility.Usage("%s %s is too large", unit.number, c.QuoteValue(first))
	case endErr != nil:
		err = utility.Usage("%s %s is too large", unit.number, c.QuoteValue(last))
	case strings.HasPrefix(rest, "-"):
		err = utility.Usage("invalid %s", unit.span)
	case rest != "" && !strings.ContainsAny(rest[:1], ", \t"):
		err = utility.Usage("invalid %s %s", unit.value, c.QuoteValue(rest))
	case start == 0 || first == "" && !isSpan:
		err = utility.Usage("%s are numbered from 1", unit.plural)
	case first == "" && last == "":
		err = utility.Usage("invalid range with no endpoint: -")
	case end < start:
		err = utility.Usage("invalid decreasing range")
	}
	return Range{start - 1, end}, rest, err
}

func cutNumber(text string) (digits, rest string) {
	n := cnumber.CountDigits(text, 10)
	return text[:n], text[n:]
}

func (l List) merged() List {
	slices.SortFunc(l, func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
	merged := l[:1]
	for _, r := range l[1:] {
		if last := &merged[len(merged)-1]; r.Start < last.End {
			last.End = max(last.End, r.End)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

// Complement gives all that is not in the list.
func (l List) Complement() (others List) {
	start := 0
	for _, r := range l {
		if start < r.Start {
			others = append(others, Range{start, r.Start})
		}
		start = r.End
	}
	if start < math.MaxInt {
		others = append(others, Range{start, math.MaxInt})
	}
	return others
}

// Has reports whether an index is in the list.
func (l List) Has(i int) bool {
	return slices.ContainsFunc(l, func(r Range) bool { return r.Start <= i && i < r.End })
}
