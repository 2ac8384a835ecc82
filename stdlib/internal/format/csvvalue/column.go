package csvvalue

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/value"
)

// cellKinds is the set of things that the cells of a column can be read as.
type cellKinds uint8

const (
	whole    cellKinds = 1 << iota // fits an Int
	fraction                       // fits a Float, with no digit lost
	boolean
	numeric = whole | fraction
	anyKind = numeric | boolean
)

// A notation says which of the point and the comma starts the decimals. The other groups thousands.
type notation uint8

const (
	decimalPoint notation = iota
	decimalComma
)

func (n notation) marks() (decimal, group string) {
	if n == decimalComma {
		return ",", "."
	}
	return ".", ","
}

// A column gathers what its cells could be, and then reads them.
type column struct {
	name     string
	could    [2]cellKinds // in each notation
	filled   bool
	hasComma bool
	marked   string // the first cell with a point or a comma
	markedAt int

	kind     value.Kind
	notation notation
}

func (c *column) observe(cell string, line int) {
	if c.filled && c.could == [2]cellKinds{} {
		return
	}
	if cell = strings.TrimSpace(cell); cell == "" {
		return
	}
	c.filled = true
	if _, ok := smallInt(cell); ok {
		c.could[decimalPoint] &= numeric
		c.could[decimalComma] &= numeric
		return
	}
	for n, could := range c.could {
		if could != 0 {
			c.could[n] &= classify(cell, notation(n))
		}
	}
	c.hasComma = c.hasComma || strings.Contains(cell, ",")
	if c.marked == "" && strings.ContainsAny(cell, ".,") {
		c.marked, c.markedAt = cell, line
	}
}

// proves reports whether the column has decimals in a notation, and makes no sense in the other.
func (c *column) proves(n notation) bool {
	return c.marked != "" && c.could[n] == fraction && c.could[1-n] == 0
}

// settle picks the narrowest kind that holds every cell in a notation.
func (c *column) settle(n notation) {
	switch c.notation = n; {
	case !c.filled || c.could[n] == 0:
		c.kind = value.StringKind
	case c.could[n]&whole != 0:
		c.kind = value.IntKind
	case c.could[n] == fraction:
		c.kind = value.FloatKind
	default:
		c.kind = value.BoolKind
	}
}

// read converts a cell that the column has observed.
func (c *column) read(cell string) value.Value {
	if cell = strings.TrimSpace(cell); cell == "" {
		return value.Null()
	}
	switch c.kind {
	case value.BoolKind:
		return value.Bool(len(cell) == len("true"))
	case value.IntKind:
		n, ok := smallInt(cell)
		if !ok {
			n, _ = strconv.ParseInt(plainNumber(cell, c.notation), 10, 64)
		}
		return value.Int(n)
	default:
		f, _ := strconv.ParseFloat(plainNumber(cell, c.notation), 64)
		return value.Float(f)
	}
}

// exactDigits is how many digits every Float keeps.
const exactDigits = 15

// smallInt reads the commonest kind of number quickly: a few digits, with no zero in front.
func smallInt(cell string) (n int64, ok bool) {
	if len(cell) > exactDigits || len(cell) > 1 && cell[0] == '0' {
		return 0, false
	}
	for i := range len(cell) {
		digit := cell[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	return n, true
}

func plainNumber(cell string, n notation) string {
	decimal, group := n.marks()
	return strings.Replace(strings.ReplaceAll(untypeset(cell, group), group, ""), decimal, ".", 1)
}

// untypeset respells the minus sign, and the no-break spaces and apostrophes that group thousands in some countries.
func untypeset(cell, group string) string {
	if utf8.RuneCountInString(cell) == len(cell) {
		return cell
	}
	return strings.Map(func(r rune) rune {
		switch r {
		case '−':
			return '-'
		case '\u00a0', '\u202f', '’':
			return rune(group[0])
		}
		return r
	}, cell)
}

func isNumeral(cell string) bool {
	cell = strings.TrimSpace(cell)
	return (classify(cell, decimalPoint)|classify(cell, decimalComma))&numeric != 0
}

// classify says what a cell can be read as without loss: 01234, +1555 and 12e3 are likely to be codes.
func classify(cell string, n notation) cellKinds {
	const printedDigits = 17 // the most that programs print of a Float
	if strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") {
		return boolean
	}
	decimal, group := n.marks()
	front, rest := cutDigits(strings.TrimPrefix(untypeset(cell, group), "-"))
	if len(front) > 1 && front[0] == '0' {
		return 0
	}
	digits := len(strings.TrimPrefix(front, "0"))
	for strings.HasPrefix(rest, group) {
		var three string
		if three, rest = cutDigits(rest[1:]); len(three) != 3 || digits == 0 || len(front) > 3 {
			return 0
		}
		digits += 3
	}
	if rest == "" && front != "" {
		return wholeKinds(plainNumber(cell, n))
	}
	decimals := ""
	if after, found := strings.CutPrefix(rest, decimal); found {
		if decimals, rest = cutDigits(after); decimals == "" {
			return 0
		}
	}
	switch {
	case front == "" && decimals == "":
		return 0
	case rest == "":
		if digits == 0 {
			decimals = strings.TrimLeft(decimals, "0")
		}
		if digits+len(strings.TrimRight(decimals, "0")) > printedDigits {
			return 0
		}
		return fraction
	case rest[0] != 'e' && rest[0] != 'E', decimals == "" && !strings.ContainsAny(rest, "+-"), strings.Contains(rest, group):
		return 0
	}
	if _, err := strconv.ParseFloat(plainNumber(cell, n), 64); err != nil {
		return 0
	}
	return fraction
}

func wholeKinds(number string) cellKinds {
	const exact = 1 << 53
	switch n, err := strconv.ParseInt(number, 10, 64); {
	case err != nil:
		return 0
	case n > exact || n < -exact:
		return whole
	}
	return numeric
}

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	return text[:i], text[i:]
}
