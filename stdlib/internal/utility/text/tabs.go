package text

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const tabSize = 8

func expand() *utility.Utility {
	return &utility.Utility{
		Name: "expand", Effects: effect.ReadLocal, Flags: "i|initial t|tabs=", Rewrite: numberAsFlag("-t", "t"),
		Run: runExpand, Exact: hasPlainTabs, Touches: utility.ReadsOperands,
	}
}

func unexpand() *utility.Utility {
	return &utility.Utility{
		Name: "unexpand", Effects: effect.ReadLocal, Flags: "a|all first-only t|tabs= tab-stops=", Rewrite: numberAsFlag("--tab-stops=", "t"),
		Run: runUnexpand, Exact: hasPlainTabs, Touches: utility.ReadsOperands,
	}
}

func hasPlainTabs(c *utility.Call) bool {
	_, err := parseTabs(c)
	return err == nil && len(c.Operands) < 2 && (c.IsC() || c.IsUTF8())
}

// tabStops are some columns, and then maybe one at every interval from an origin.
type tabStops struct {
	columns          []int
	origin, interval int
}

func parseTabs(c *utility.Call) (t tabStops, err error) {
	list := strings.Join(append(c.Values("t"), c.Values("tab-stops")...), ",")
	items := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
	last := 0
	for i, item := range items {
		digits := strings.TrimLeft(item[:1], "/+") + item[1:]
		n, rest, _ := cutCount(digits)
		switch repeats := digits != item; {
		case rest != "":
			return t, fmt.Errorf("tab size contains invalid character(s): %s", c.QuoteValue(rest))
		case repeats && i < len(items)-1:
			return t, fmt.Errorf("'%c' specifier only allowed with the last value", item[0])
		case n == 0:
			return t, errors.New("tab size cannot be 0")
		case repeats || len(items) == 1:
			if t.interval = n; item[0] == '+' {
				t.origin = last
			}
		case n <= last:
			return t, errors.New("tab sizes must be ascending")
		default:
			t.columns, last = append(t.columns, n), n
		}
	}
	if len(items) == 0 {
		t.interval = tabSize
	}
	return t, nil
}

// after gives the first stop past a column, if there is one.
func (t tabStops) after(column int) (stop int, ok bool) {
	if i, _ := slices.BinarySearch(t.columns, column+1); i < len(t.columns) {
		return t.columns[i], true
	}
	if t.interval == 0 {
		return column + 1, false
	}
	return column + t.interval - (column-t.origin)%t.interval, true
}

func columnAfter(column int, b byte) int {
	if b == '\b' {
		return max(column-1, 0)
	}
	return column + 1
}

// mapTabs is mapLines for a change that keeps a last line unterminated.
func mapTabs(c *utility.Call, convert func(stops tabStops, out, line []byte) ([]byte, error)) error {
	stops, err := parseTabs(c)
	if err != nil {
		return err
	}
	return mapLines(c, '\n', func(out []byte, line *utility.Lines) ([]byte, error) {
		out, err := convert(stops, out, line.Bytes())
		if line.Terminated() {
			out = append(out, '\n')
		}
		return out, err
	})
}

func runExpand(c *utility.Call) error {
	onlyIndent := c.Has("i")
	return mapTabs(c, func(stops tabStops, out, line []byte) (_ []byte, err error) {
		column := 0
		for i, b := range line {
			switch {
			case b == '\t':
				stop, _ := stops.after(column)
				if out, err = pad(c, out, stop-column); err != nil {
					return nil, err
				}
				column = stop
			case onlyIndent && b != ' ':
				return append(out, line[i:]...), nil
			default:
				out, column = append(out, b), columnAfter(column, b)
			}
		}
		return out, nil
	})
}

func runUnexpand(c *utility.Call) error {
	onlyIndent := c.Has("first-only") || !c.Has("a", "t")
	return mapTabs(c, func(stops tabStops, out, line []byte) ([]byte, error) {
		for at, column := 0, 0; at < len(line); at++ {
			out, at, column = stops.appendBlanks(out, line, at, column)
			if onlyIndent || at == len(line) || isBlank(line[at]) {
				return append(out, line[at:]...), nil
			}
			out, column = append(out, line[at]), columnAfter(column, line[at])
		}
		return out, nil
	})
}

// appendBlanks appends a run of blanks, as far as there are stops, with a tab for each stop that it reaches.
// One space that stands alone between words stays a space.
func (t tabStops) appendBlanks(out, line []byte, at, column int) (_ []byte, end, endColumn int) {
	start, kept := at, at
	for ; at < len(line) && isBlank(line[at]); at++ {
		stop, ok := t.after(column)
		if !ok {
			break
		}
		if column++; line[at] == '\t' || column == stop {
			out, column, kept = append(out, '\t'), stop, at+1
		}
	}
	if start > 0 && at == start+1 && kept == at && line[start] == ' ' {
		out[len(out)-1] = ' '
	}
	return append(out, line[kept:at]...), at, column
}
