package numbers

import (
	"fmt"
	"math"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	unitLetters    = "KMGTPEZY"
	mostDigits     = 27 // of 999Y
	mostPlainPower = 18 // of ten, that a long double holds exactly
)

// A scaler converts a number between units. It rounds at each step where GNU's does.
type scaler struct {
	c                      *utility.Call
	from, to, rounding     string
	fromUnit, toUnit       int64
	precision, zeroPadding int
}

func (s *scaler) convert(text string) (string, error) {
	x, places, err := s.parse(text)
	if err != nil {
		return "", err
	}
	x = x.Mul(cnumber.FloatOfInt(s.fromUnit)).Quo(cnumber.FloatOfInt(s.toUnit))
	if s.precision >= 0 {
		places = s.precision
	}
	general := format{verb: 'g', precision: -1}
	switch _, magnitude := reduce(x, 10); {
	case s.to == "none" && magnitude+places > mostPlainPower && places > 0:
		return "", fmt.Errorf("value/precision too large to be printed: '%s/%d' (consider using --to)", general.number(x), places)
	case s.to == "none" && magnitude > mostPlainPower:
		return "", fmt.Errorf("value too large to be printed: '%s' (consider using --to)", general.number(x))
	case magnitude >= mostDigits:
		return "", fmt.Errorf("value too large to be printed: '%s' (cannot handle values > 999Y)", general.number(x))
	case s.to == "none":
		return s.print(s.round(x, places), places), nil
	}
	return s.withUnit(x), nil
}

func baseOf(scale string) int64 {
	if strings.HasPrefix(scale, "iec") {
		return 1024
	}
	return 1000
}

func power(base int64, exponent int) cnumber.Float {
	x := cnumber.FloatOfInt(1)
	for range exponent {
		x = x.Mul(cnumber.FloatOfInt(base))
	}
	return x
}

func isBelow(x cnumber.Float, limit int64) bool { return x.Abs().Cmp(cnumber.FloatOfInt(limit)) < 0 }

// reduce divides x until it is below the base, and says how often.
func reduce(x cnumber.Float, base int64) (_ cnumber.Float, times int) {
	for ; !isBelow(x, base); times++ {
		x = x.Quo(cnumber.FloatOfInt(base))
	}
	return x, times
}

func valueOf(digits string) cnumber.Float {
	x := cnumber.FloatOfInt(0)
	for _, digit := range strings.TrimLeft(digits, "0") {
		x = x.Mul(cnumber.FloatOfInt(10)).Add(cnumber.FloatOfInt(int64(digit - '0')))
	}
	return x
}

// parse gives a number, and the decimal places that it keeps.
func (s *scaler) parse(text string) (x cnumber.Float, places int, err error) {
	rest, negative := strings.CutPrefix(text, "-")
	whole, rest := cutDigits(rest)
	rest, hasPoint := strings.CutPrefix(rest, ".")
	fraction, rest := cutDigits(rest)
	switch {
	case fraction == "" && (hasPoint || whole == ""):
		return x, 0, fmt.Errorf("invalid number: %s", s.c.QuoteValue(text))
	case len(strings.TrimLeft(whole, "0")) > mostDigits || len(fraction) > mostDigits:
		return x, 0, fmt.Errorf("value too large to be converted: %s", s.c.QuoteValue(text))
	}
	if x = valueOf(whole).Add(valueOf(fraction).Quo(power(10, len(fraction)))); negative {
		x = x.Mul(cnumber.FloatOfInt(-1))
	}
	if rest == "" && s.from != "iec-i" {
		return x, len(fraction), nil
	}
	factor, err := s.parseUnit(text, strings.TrimLeft(rest, " \t"))
	if err != nil {
		return x, 0, err
	}
	return x.Mul(factor), 0, nil
}

func (s *scaler) parseUnit(number, unit string) (factor cnumber.Float, err error) {
	letter := unit[:min(len(unit), 1)]
	exponent, base := strings.Index(unitLetters, letter)+len(letter), baseOf(s.from)
	rest, isBinary := strings.CutPrefix(unit[len(letter):], "i")
	if !isBinary || s.from != "auto" && s.from != "iec-i" {
		rest, isBinary = unit[len(letter):], false
	}
	switch quoted := s.c.QuoteValue(number); {
	case !strings.Contains(unitLetters, letter):
		return factor, fmt.Errorf("invalid suffix in input: %s", quoted)
	case s.from == "none":
		return factor, fmt.Errorf("rejecting suffix in input: %s (consider using --from)", quoted)
	case s.from == "iec-i" && !isBinary:
		return factor, fmt.Errorf("missing 'i' suffix in input: %s (e.g Ki/Mi/Gi)", quoted)
	case rest != "":
		return factor, fmt.Errorf("invalid suffix in input %s: %s", quoted, s.c.QuoteValue(rest))
	case isBinary:
		base = 1024
	}
	return power(base, exponent), nil
}

func (s *scaler) round(x cnumber.Float, places int) cnumber.Float {
	factor, sign := power(10, places), int64(x.Sign())
	scaled := x.Mul(factor)
	if !isBelow(scaled, math.MaxInt64) { // it has no bits left for a fraction
		return scaled.Quo(factor)
	}
	if s.rounding == "nearest" {
		scaled = scaled.Add(cnumber.FloatOf(float64(sign) / 2))
	}
	n := scaled.Int64()
	away := s.rounding == "from-zero" || s.rounding == "up" && sign > 0 || s.rounding == "down" && sign < 0
	if away && cnumber.FloatOfInt(n).Cmp(scaled) != 0 {
		n += sign
	}
	return cnumber.FloatOfInt(n).Quo(factor)
}

func (s *scaler) withUnit(x cnumber.Float) string {
	base := baseOf(s.to)
	x, exponent := reduce(x, base)
	switch {
	case s.precision >= 0:
		x = s.round(x, min(3*exponent, s.precision))
	case isBelow(x, 10):
		x = s.round(x, 1)
	default:
		x = s.round(x, 0)
	}
	x, carried := reduce(x, base)
	if exponent += carried; exponent == 0 {
		return s.print(x, max(s.precision, 0))
	}
	places, unit := max(s.precision, 0), (unitLetters + "R")[exponent-1:exponent]
	if s.precision < 0 && isBelow(x, 10) {
		places = 1
	}
	if s.to == "iec-i" {
		unit += "i"
	}
	return s.print(x, places) + unit
}

func (s *scaler) print(x cnumber.Float, places int) string {
	return format{verb: 'f', flags: "0", width: s.zeroPadding, precision: places}.number(x)
}
