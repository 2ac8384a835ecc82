package bytes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func odUtility() *utility.Utility {
	return &utility.Utility{
		Name: "od", Effects: effect.ReadLocal, Run: runOd, Touches: utility.ReadsOperands,
		Flags: "A|address-radix= t|format= j|skip-bytes= N|read-bytes= w|width[=] v|output-duplicates endian= a b c d f h i l o s x",
	}
}

// An odType is one way to show a block.
type odType struct {
	letter      byte
	size, width int
	withText    bool
}

type od struct {
	types        []odType
	base, digits int // of offsets
	size, widest int // of a block, and of its line
	bigEndian    bool
}

func runOd(c *utility.Call) error {
	o := od{bigEndian: c.Value("endian") == "big"}
	switch radix := cmp.Or(c.Value("A"), "o")[0]; radix {
	case 'o':
		o.base, o.digits = 8, 7
	case 'd':
		o.base, o.digits = 10, 7
	case 'x':
		o.base, o.digits = 16, 6
	case 'n':
	default:
		return fmt.Errorf("invalid output address radix '%c'; it must be one character from [doxn]", radix)
	}
	if c.Has("endian") && !o.bigEndian && c.Value("endian") != "little" {
		return utility.Usage("invalid argument %s for --endian", c.QuoteValue(c.Value("endian")))
	}
	if err := cmp.Or(o.readTypes(c), o.layOut(c)); err != nil {
		return err
	}
	skip, badSkip := count(c, "j", 0)
	limit, badLimit := count(c, "N", math.MaxInt64)
	if err := cmp.Or(badSkip, badLimit); err != nil {
		return err
	}
	d := dump{out: c.Stdout, size: o.size, skip: skip, limit: limit, squeezes: !c.Has("v"), format: o.format}
	switch err := d.run(c, c.Operands); {
	case err != nil, d.inputs == 0:
		return err
	case d.skip > 0:
		return errors.New("cannot skip past end of combined input")
	case o.base == 0:
		return nil
	}
	_, err := c.Stdout.Write(append(appendNumber(nil, uint64(d.offset), o.base, o.digits), '\n'))
	return err
}

func (o *od) readTypes(c *utility.Call) error {
	letters := map[string]string{"a": "a", "b": "o1", "c": "c", "d": "u2", "f": "f4", "h": "x2", "i": "d4", "l": "d8", "o": "o2", "s": "d2", "x": "x2"}
	for _, flag := range c.Flags {
		text := letters[flag.Name]
		if flag.Name == "t" {
			text = flag.Value
		}
		for rest := text; rest != ""; {
			var t odType
			if t, rest = cutOdType(rest); t.width == 0 {
				return fmt.Errorf("invalid type string %s", c.QuoteValue(text))
			}
			o.types = append(o.types, t)
		}
	}
	if len(o.types) == 0 {
		o.types = []odType{{letter: 'o', size: 2, width: 6}}
	}
	return nil
}

// cutOdType gives a type of no width if the text starts with none.
func cutOdType(text string) (t odType, rest string) {
	t, rest = odType{letter: text[0], size: 1}, text[1:]
	if t.letter != 'a' && t.letter != 'c' {
		if i := strings.IndexAny(rest, "1248CSILFD"); i == 0 {
			t.size, rest = int("1248124848"[strings.IndexByte("1248CSILFD", rest[0])]-'0'), rest[1:]
		} else if t.size = 4; t.letter == 'f' {
			t.size = 8
		}
	}
	widths := map[byte][4]int{
		'a': {3}, 'c': {3}, 'o': {3, 6, 11, 22}, 'x': {2, 4, 8, 16}, 'u': {3, 5, 10, 20}, 'd': {4, 6, 11, 20}, 'f': {0, 0, 15, 24},
	}
	t.width = widths[t.letter][bits.TrailingZeros(uint(t.size))]
	rest, t.withText = strings.CutPrefix(rest, "z")
	return t, rest
}

func (o *od) layOut(c *utility.Call) (err error) {
	if o.size = 16; c.Has("w") {
		if o.size, err = strconv.Atoi(cmp.Or(c.Value("w"), "32")); err != nil || o.size < 0 || o.size > maxBlock {
			return fmt.Errorf("invalid -w argument '%s'", c.Value("w"))
		}
	}
	largest := slices.MaxFunc(o.types, func(a, b odType) int { return a.size - b.size }).size
	if o.size == 0 || o.size%largest != 0 {
		c.Warn("warning: invalid width %d; using %d instead", o.size, largest)
		o.size = largest
	}
	for _, t := range o.types {
		o.widest = max(o.widest, (t.width+1)*(o.size/t.size))
	}
	return c.Budget.Reserve(o.widest * len(o.types))
}

// format spreads the fields of each type over the same width, so that they line up.
func (o *od) format(line, block []byte, offset int64) []byte {
	var buffer [32]byte
	for i, t := range o.types {
		if i == 0 && o.base != 0 {
			line = appendNumber(line, uint64(offset), o.base, o.digits)
		} else {
			line = appendRepeated(line, ' ', o.digits)
		}
		start, fields := len(line), o.size/t.size
		for n := 0; n*t.size < len(block); n++ {
			text := t.append(buffer[:0], word(block[n*t.size:], t.size, o.bigEndian))
			end := start + o.widest - o.widest*(fields-n-1)/fields
			line = append(appendRepeated(line, ' ', end-len(line)-len(text)), text...)
		}
		if t.withText {
			line = append(appendRepeated(line, ' ', start+o.widest-len(line)), "  >"...)
			line = append(appendVisible(line, block), '<')
		}
		line = append(line, '\n')
	}
	return line
}

func (t odType) append(text []byte, n uint64) []byte {
	const names = "nulsohstxetxeotenqackbel bs ht nl vt ff cr so sidledc1dc2dc3dc4naksynetbcan emsubesc fs gs rs us sp"
	switch t.letter {
	case 'o':
		return appendNumber(text, n, 8, t.width)
	case 'x':
		return appendNumber(text, n, 16, t.width)
	case 'u':
		return appendNumber(text, n, 10, 0)
	case 'd':
		return strconv.AppendInt(text, signed(n, t.size), 10)
	case 'c':
		return appendCharacter(text, byte(n))
	case 'f':
		return appendFloat(text, n, t.size)
	}
	if n &= 0x7f; n <= ' ' {
		return append(text, names[3*n:3*n+3]...)
	} else if n == 0x7f {
		return append(text, "del"...)
	}
	return append(text, byte(n))
}

// appendFloat is C's %g with the fewest digits that read back, but no fewer than the type always keeps.
func appendFloat(text []byte, n uint64, size int) []byte {
	x, least := math.Float64frombits(n), 15
	if size == 4 {
		x, least = float64(math.Float32frombits(uint32(n))), 6
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		if signed(n, size) < 0 {
			text = append(text, '-')
		}
		return append(text, strings.ToLower(strings.TrimPrefix(fmt.Sprint(math.Abs(x)), "+"))...)
	}
	shortest := strconv.FormatFloat(x, 'e', -1, 8*size)
	mantissa, power, _ := strings.Cut(strings.TrimPrefix(shortest, "-"), "e")
	if exponent, _ := strconv.Atoi(power); exponent < -4 || exponent >= max(least, len(mantissa)-1) {
		return append(text, shortest...)
	}
	return strconv.AppendFloat(text, x, 'f', -1, 8*size)
}
