package text

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var cutting = []*builtin.Decl{
	{
		Signature: "cut(delimiter: String, fields: Int | String | Array<Int>, lines: Text | Stream<String>) -> Stream<String>",
		Piped:     "lines",
		Effects:   effect.Pure,
		Summary:   "Keeps some of the fields of each line.",
		Detail: `Fields count from 1, may be listed as "1,3-5,8-", and come out in the order given. ` +
			`A line without the delimiter stays whole. For data with quotes, use from_csv.`,
		Example: `"root:x:0\nann:x:1000" | cut(":", [1, 3])  #=> ["root:0", "ann:1000"]`,
		Run:     cut,
	},
}

// A fieldRange counts from 1, and includes both its ends.
type fieldRange struct{ first, last int }

func cut(c *builtin.Context, args []value.Value) (value.Value, error) {
	delimiter, input := args[0].Str(), args[2]
	if delimiter == "" {
		return value.Null(), diag.New(diag.BadArg, "the delimiter is empty").WithHint("for characters, slice: line[2:5]")
	}
	ranges, err := fieldRanges(args[1])
	if err != nil {
		return value.Null(), err
	}
	return value.Stream(func(yield func(value.Value) error) error {
		var starts []int // of each field, and of where one more would be
		return eachLineOrItem(c, input, func(line string) error {
			count := strings.Count(line, delimiter) + 1
			if count == 1 {
				return yield(value.String(line))
			}
			if count >= cap(starts) {
				if err := c.Budget.Reserve(count * strconv.IntSize / 8); err != nil {
					return err
				}
			}
			starts = append(slices.Grow(starts[:0], count+1), 0)
			for field := range strings.SplitSeq(line, delimiter) {
				starts = append(starts, starts[len(starts)-1]+len(field)+len(delimiter))
			}
			out, between := value.Buffer{Meter: c.Budget}, ""
			for _, r := range ranges {
				if r.first > count {
					continue
				}
				if err := write(&out, between, line[starts[r.first-1]:starts[min(r.last, count)]-len(delimiter)]); err != nil {
					return err
				}
				between = delimiter
			}
			return yield(value.String(out.String()))
		})
	}).Value(), nil
}

func fieldRanges(fields value.Value) ([]fieldRange, error) {
	var ranges []fieldRange
	switch {
	case fields.IsInt():
		ranges = append(ranges, fieldRange{int(fields.Int()), int(fields.Int())})
	case fields.IsString():
		for item := range strings.SplitSeq(fields.Str(), ",") {
			ranges = append(ranges, parseFieldRange(strings.TrimSpace(item)))
		}
	default:
		for _, n := range fields.Items() {
			ranges = append(ranges, fieldRange{int(n.Int()), int(n.Int())})
		}
	}
	if len(ranges) == 0 || slices.ContainsFunc(ranges, func(r fieldRange) bool { return r.first < 1 || r.last < r.first }) {
		return nil, diag.New(diag.BadArg, "%s is not a list of fields", fields).
			WithHint(`fields count from 1: write 2, [1, 3] or "1,3-5,8-"`)
	}
	return ranges, nil
}

// parseFieldRange reads "2", "2-4", "2-" or "-4". An end that is not a number comes out as 0.
func parseFieldRange(text string) fieldRange {
	from, to, isRange := strings.Cut(text, "-")
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	switch {
	case !isRange:
		last = first
	case from == "":
		first = 1
	case to == "":
		last = math.MaxInt
	}
	return fieldRange{first, last}
}
