package psparse

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// A numeral is a number as it was written, in lower case.
type numeral struct {
	negative bool
	base     int
	digits   string // with any point and exponent
	suffix   string
	shift    uint // of kb, mb, gb, tb or pb
}

func endsNumber(r rune) bool { return endsWord(r) || isDash(r) || isAny(r, "!#%*+./<=>]?:`") }

// scanNumeral reads a number if there is one and ends allows what follows it.
func (p *parser) scanNumeral(ends func(rune) bool) (n numeral, ok bool) {
	ok = p.attempt(func() bool {
		if n.negative = isDash(p.peek()); n.negative || p.at("+") {
			p.next()
		}
		n.base, n.digits = p.digits()
		if n.digits == "" {
			return false
		}
		n.suffix = strings.ToLower(p.take(unicode.IsLetter))
		for i, multiplier := range [...]string{"kb", "mb", "gb", "tb", "pb"} {
			if suffix, found := strings.CutSuffix(n.suffix, multiplier); found && n.shift == 0 {
				n.suffix, n.shift = suffix, 10*uint(i+1)
			}
		}
		switch n.suffix {
		case "", "d", "l", "u", "ul", "s", "us", "y", "uy", "n":
			return ends(p.peek())
		}
		return false
	})
	return n, ok
}

func (p *parser) digits() (base int, digits string) {
	switch {
	case p.accept("0x") || p.accept("0X"):
		return 16, p.take(func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) })
	case p.accept("0b") || p.accept("0B"):
		return 2, p.take(func(r rune) bool { return isAny(r, "01") })
	}
	start := p.pos
	whole := p.take(isDigit)
	if !p.at("..") && p.accept(".") {
		whole += p.take(isDigit)
	}
	if whole == "" {
		return 10, ""
	}
	p.attempt(func() bool {
		if !isAny(p.next(), "eE") {
			return false
		}
		_ = p.accept("+") || p.accept("-")
		return p.take(isDigit) != ""
	})
	return 10, strings.ToLower(p.text[start:p.pos])
}

// number reads a number, or gives nil.
func (p *parser) number(ends func(rune) bool) *Number {
	start := p.pos
	n, ok := p.scanNumeral(ends)
	if !ok {
		return nil
	}
	number := &Number{Span: p.from(start), Value: n.value(), Text: p.text[start:p.pos]}
	if number.Value == nil {
		p.failAt(number, "this number does not fit its type")
	}
	return number
}

// value gives nil for a number that is out of range.
func (n numeral) value() any {
	const longest = 10_000
	if len(n.digits) > longest {
		return nil
	}
	if n.suffix == "d" {
		return n.decimal()
	}
	if n.base == 10 && strings.ContainsAny(n.digits, ".e") {
		f := n.float()
		switch {
		case math.IsInf(f, 0):
			return nil
		case n.suffix == "":
			return f
		}
		rounded, _ := big.NewFloat(math.RoundToEven(f)).Int(nil)
		return sized(rounded, n.suffix)
	}
	i, _ := new(big.Int).SetString(n.digits, n.base)
	if width := n.signedWidth(); width > 0 && i.Bit(width-1) == 1 {
		if i.Sub(i, new(big.Int).Lsh(big.NewInt(1), uint(width))); width == 64 && n.suffix == "" {
			n.suffix = "l"
		}
	}
	v := sized(n.scaled(i), n.suffix)
	if v != nil || n.suffix != "" || n.base != 10 {
		return v
	}
	if d := n.decimal(); d != nil {
		return d
	}
	n.digits += "."
	return n.value()
}

// signedWidth gives the width of a number whose digits fill a signed type, so that its first bit is its sign.
func (n numeral) signedWidth() int {
	if n.base == 10 {
		return 0
	}
	width, narrowest := len(n.digits), 8
	if n.base == 16 {
		width, narrowest = 4*width, 32
	}
	full := width == map[string]int{"y": 8, "s": 16, "l": 64}[n.suffix]
	if n.suffix == "" || n.suffix == "n" {
		full = width >= narrowest && width&(width-1) == 0
	}
	if !full {
		return 0
	}
	return width
}

func (n numeral) scaled(i *big.Int) *big.Int {
	if n.negative {
		i.Neg(i)
	}
	return i.Lsh(i, n.shift)
}

func (n numeral) float() float64 {
	f, _ := strconv.ParseFloat(n.digits, 64) // infinite if out of range
	if n.negative {
		f = -f
	}
	return math.Ldexp(f, int(n.shift))
}

func (n numeral) decimal() any {
	const maxScale, maxBits, maxExponent = 28, 96, 1000
	mantissa, exponent, _ := strings.Cut(n.digits, "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent)
	if n.base != 10 || power > maxExponent || power < -maxExponent {
		return nil
	}
	r, _ := new(big.Rat).SetString(n.digits)
	r.Mul(r, new(big.Rat).SetInt(n.scaled(big.NewInt(1))))
	if new(big.Int).Quo(r.Num(), r.Denom()).BitLen() > maxBits {
		return nil
	}
	return Decimal(r.FloatString(min(max(len(fraction)-power, 0), maxScale)))
}

// sized gives i as the first type that the suffix allows and that holds it, or nil.
func sized(i *big.Int, suffix string) any {
	signed := func(bits int) bool { return i.IsInt64() && i.Int64()>>(bits-1) == i.Int64()>>63 }
	unsigned := func(bits int) bool { return i.Sign() >= 0 && i.BitLen() <= bits }
	switch {
	case suffix == "" && signed(32):
		return int(i.Int64())
	case (suffix == "" || suffix == "l") && signed(64):
		return i.Int64()
	case suffix == "s" && signed(16):
		return int16(i.Int64())
	case suffix == "y" && signed(8):
		return int8(i.Int64())
	case suffix == "u" && unsigned(32):
		return uint32(i.Uint64())
	case (suffix == "u" || suffix == "ul") && unsigned(64):
		return i.Uint64()
	case suffix == "us" && unsigned(16):
		return uint16(i.Uint64())
	case suffix == "uy" && unsigned(8):
		return uint8(i.Uint64())
	case suffix == "n":
		return i
	}
	return nil
}
