package numbers

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func seq() *utility.Utility {
	return &utility.Utility{
		Name: "seq", Effects: effect.Pure, Flags: "f|format= s|separator= w|equal-width", InOrder: true,
		Rewrite: endFlagsAtNumber, Run: runSeq, Exact: seqIsExact,
	}
}

// seqIsExact leaves fractions to the system's seq where its long double is not that of x86.
func seqIsExact(c *utility.Call) bool {
	s, err := newSequence(c)
	return err == nil && c.IsC() && (runtime.GOARCH == "amd64" || s.isSmallAndWhole() && !c.Has("f"))
}

// endFlagsAtNumber keeps a negative number from being read as flags.
func endFlagsAtNumber(args []string) []string {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case len(arg) < 2 || arg[0] != '-' || arg == "--":
			return args
		case arg[1] == '.' || cnumber.CountDigits(arg[1:], 10) > 0:
			return slices.Insert(args, i, "--")
		case arg[1] == '-' && !strings.Contains(arg, "=") && arg[2] != 'e', arg[1] != '-' && strings.IndexAny(arg, "fs") == len(arg)-1:
			i++ // past the flag's value
		}
	}
	return args
}

// A bound is an operand, and how it looks when written without an exponent.
type bound struct {
	text   string
	value  cnumber.Float
	before int // characters before the point
	places int // digits after it; negative if that cannot be told
}

func parseBound(c *utility.Call, text string) (bound, error) {
	value, size, _ := cnumber.ParseFloat(text)
	b := bound{text: strings.TrimLeft(text, " \t\n+"), value: value}
	lower := strings.ToLower(b.text)
	switch {
	case size == 0 || size < len(text) || !value.IsNaN() && !value.IsFinite() && !strings.Contains(lower, "inf"):
		return b, utility.Usage("invalid floating point argument: %s", c.QuoteValue(text))
	case value.IsNaN():
		return b, utility.Usage("invalid %s argument: %s", c.QuoteValue("not-a-number"), c.QuoteValue(text))
	case strings.Contains(lower, "x") && strings.ContainsAny(lower, ".p"):
		b.places = -1
	case !strings.Contains(lower, "x") && value.IsFinite():
		mantissa, power, _ := strings.Cut(lower, "e")
		whole, fraction, _ := strings.Cut(mantissa, ".")
		exponent, _ := strconv.ParseInt(power, 10, 16) // which gives 0 for none, and saturates
		if b.before = len(whole) + max(int(exponent), 0); strings.TrimPrefix(whole, "-") == "" {
			b.before++
		}
		b.places = max(len(fraction)-int(exponent), 0)
	}
	return b, nil
}

type sequence struct {
	c                 *utility.Call
	first, step, last bound
	format            format
	separator         string
	started           bool
}

func newSequence(c *utility.Call) (s *sequence, err error) {
	one := bound{text: "1", value: cnumber.FloatOfInt(1), before: 1}
	s = &sequence{c: c, first: one, step: one, separator: "\n"}
	if c.Has("s") {
		s.separator = c.Value("s")
	}
	switch n := len(c.Operands); {
	case n == 0:
		return nil, utility.Usage("missing operand")
	case n > 3:
		return nil, utility.Usage("extra operand %s", c.QuoteValue(c.Operands[3]))
	}
	bounds := [...][]*bound{{&s.last}, {&s.first, &s.last}, {&s.first, &s.step, &s.last}}[len(c.Operands)-1]
	for i, b := range bounds {
		if *b, err = parseBound(c, c.Operands[i]); err != nil {
			return nil, err
		}
	}
	if s.step.value.Sign() == 0 {
		return nil, utility.Usage("invalid Zero increment value: %s", c.QuoteValue(c.Operands[1]))
	}
	return s, s.chooseFormat()
}

func (s *sequence) chooseFormat() (err error) {
	switch c := s.c; {
	case c.Has("f") && c.Has("w"):
		return utility.Usage("format string may not be specified when printing equal width strings")
	case c.Has("f"):
		if s.format, err = parseFormat(c, c.Value("f")); err == nil && strings.IndexByte("efgaEFGA", s.format.verb) < 0 {
			return fmt.Errorf("format %s has unknown %%%c directive", c.QuoteValue(c.Value("f")), s.format.verb)
		}
	case min(s.first.places, s.step.places, s.last.places) < 0:
		s.format = format{verb: 'g', precision: -1}
	default:
		s.format = format{verb: 'f', flags: "0", precision: max(s.first.places, s.step.places)}
		if c.Has("w") {
			s.format.width = max(s.first.before, s.last.before) + s.format.precision + min(s.format.precision, 1)
		}
	}
	return err
}

func runSeq(c *utility.Call) error {
	s, err := newSequence(c)
	switch {
	case err != nil:
		return err
	case !c.Has("f") && s.isSmallAndWhole():
		err = s.countSmall()
	case !c.Has("f", "w") && s.isLargeAndWhole():
		err = s.countLarge()
	default:
		err = s.countFloats()
	}
	if err == nil && s.started {
		err = c.Stdout.WriteByte('\n')
	}
	return err
}

func (s *sequence) isSmallAndWhole() bool {
	const limit = math.MaxInt64 / 2
	first, step, last := s.first.value, s.step.value.Abs().Int64(), s.last.value
	isMinusZero := first.Sign() == 0 && first.Signbit()
	return s.format.precision == 0 && s.last.places == 0 && !isMinusZero && max(first.Abs().Int64(), step) < limit &&
		(last.Abs().Int64() < limit || !last.IsFinite() && step == 1) // by ones, the limit is centuries away
}

// isLargeAndWhole reports whether GNU's would count in decimal digits, of which there may be any number.
func (s *sequence) isLargeAndWhole() bool {
	const longestStep = 200
	isPlain := func(b bound) bool { return cnumber.CountDigits(b.text, 10) == len(b.text) }
	return len(s.separator) == 1 && isPlain(s.first) && isPlain(s.step) && s.step.value.Int64() <= longestStep &&
		(isPlain(s.last) || !s.last.value.IsFinite() && s.last.value.Sign() > 0)
}

// next gives a buffer to which a number is to be appended.
func (s *sequence) next() []byte {
	out := s.c.Stdout.AvailableBuffer()
	if s.started {
		out = append(out, s.separator...)
	}
	s.started = true
	return out
}

func (s *sequence) countSmall() (err error) {
	step, last := s.step.value.Int64(), s.last.value.Int64()
	for n := s.first.value.Int64(); err == nil && (step > 0 && n <= last || step < 0 && n >= last); n += step {
		if s.format.width == 0 {
			_, err = s.c.Stdout.Write(strconv.AppendInt(s.next(), n, 10))
		} else {
			_, err = s.c.Stdout.Write(fmt.Appendf(s.next(), "%0*d", s.format.width, n))
		}
	}
	return err
}

func (s *sequence) countLarge() (err error) {
	n, _ := new(big.Int).SetString(s.first.text, 10)
	last, ends := new(big.Int).SetString(s.last.text, 10)
	for step := big.NewInt(s.step.value.Int64()); err == nil && (!ends || n.Cmp(last) <= 0); n.Add(n, step) {
		_, err = s.c.Stdout.Write(n.Append(s.next(), 10))
	}
	return err
}

func (s *sequence) countFloats() error {
	first, step, last := s.first.value, s.step.value, s.last.value
	if first.Cmp(last) == step.Sign() {
		return nil
	}
	if !first.IsFinite() && !step.IsFinite() {
		return errors.New("the first number and the increment cannot both be infinite")
	}
	previous := ""
	for i, x := int64(1), first; ; i, x = i+1, first.Add(step.Mul(cnumber.FloatOfInt(i))) {
		text, isPast := s.format.number(x), x.Cmp(last) == step.Sign()
		if isPast { // by a rounding error, if it is printed as the last number
			shown, size, _ := cnumber.ParseFloat(text)
			if size < len(text) || shown.Cmp(last) != 0 || text == previous {
				return nil
			}
		}
		previous = text
		if _, err := s.c.Stdout.Write(append(s.next(), s.format.before+text+s.format.after...)); err != nil || isPast {
			return err
		}
		if err := s.c.Budget.Step(1); err != nil {
			return err
		}
	}
}
