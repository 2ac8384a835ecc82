package bc

import (
	"errors"
	"math"
	"math/big"
	"strings"

	"github.com/ish-lang/ish/internal/host"
)

// maxDigits bounds a number, since one operation on it cannot be interrupted.
const maxDigits = 500_000

var errTooLong = errors.New("a number would have more than 500000 digits")

// A fault is a mistake in a running program. It ends the line's statements, and not bc.
type fault string

func (f fault) Error() string { return string(f) }

// A number is units / 10^scale. Numbers are never changed.
type number struct {
	units *big.Int
	scale int
}

func whole(n int) number { return number{units: big.NewInt(int64(n))} }

func truth(b bool) number {
	if b {
		return whole(1)
	}
	return whole(0)
}

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

func (n number) sign() int { return n.units.Sign() }

func (n number) negated() number { return number{new(big.Int).Neg(n.units), n.scale} }

func (n number) abs() number { return number{new(big.Int).Abs(n.units), n.scale} }

// at gives n with another scale, cut off and not rounded.
func (n number) at(scale int) number {
	switch {
	case scale > n.scale:
		return number{new(big.Int).Mul(n.units, powerOfTen(scale-n.scale)), scale}
	case scale < n.scale:
		return number{new(big.Int).Quo(n.units, powerOfTen(n.scale-scale)), scale}
	}
	return n
}

// integer drops the fraction, and brings the rest into the range of 32 bits.
func (n number) integer() int {
	units := n.at(0).units
	if units.BitLen() > 31 {
		return units.Sign() * math.MaxInt32
	}
	return int(units.Int64())
}

func (n number) compare(m number) int {
	scale := max(n.scale, m.scale)
	return n.at(scale).units.Cmp(m.at(scale).units)
}

// size estimates the digits of n.
func (n number) size() int { return max(n.units.BitLen()*3/10, n.scale) }

func (n number) String() string {
	if n.sign() == 0 || n.scale == 0 {
		return n.units.String()
	}
	digits := n.abs().units.String()
	digits = strings.Repeat("0", max(n.scale-len(digits), 0)) + digits
	point := len(digits) - n.scale
	return n.minus() + digits[:point] + "." + digits[point:]
}

func (n number) minus() string {
	if n.sign() < 0 {
		return "-"
	}
	return ""
}

// A calculator does arithmetic under a budget. After its first error every result is zero.
type calculator struct {
	budget *host.Budget
	scale  int
	err    error
}

func (c *calculator) fail(err error) number {
	if c.err == nil {
		c.err = err
	}
	return whole(0)
}

// afford charges for an operation whose result has about so many digits, and reports whether to go on.
func (c *calculator) afford(digits int) bool {
	const digitsPerStep, longDigits = 16, 4096 // multiplying long numbers costs more for each digit
	if c.err == nil && digits > maxDigits {
		c.err = errTooLong
	}
	if c.err == nil {
		c.err = c.budget.Step(1 + digits/digitsPerStep*(1+digits/longDigits))
	}
	return c.err == nil
}

// length counts significant digits.
func (c *calculator) length(n number) number {
	if !c.afford(n.size()) {
		return whole(0)
	}
	return whole(max(len(n.abs().units.String()), n.scale))
}

func (c *calculator) add(a, b number) number {
	if !c.afford(max(a.size(), b.size())) {
		return whole(0)
	}
	scale := max(a.scale, b.scale)
	return number{new(big.Int).Add(a.at(scale).units, b.at(scale).units), scale}
}

func (c *calculator) subtract(a, b number) number { return c.add(a, b.negated()) }

func (c *calculator) product(a, b number) number {
	if !c.afford(a.size() + b.size()) {
		return whole(0)
	}
	return number{new(big.Int).Mul(a.units, b.units), a.scale + b.scale}
}

func (c *calculator) multiply(a, b number) number {
	exact := c.product(a, b)
	return exact.at(min(exact.scale, max(c.scale, a.scale, b.scale)))
}

func (c *calculator) divide(a, b number) number {
	if b.sign() == 0 {
		return c.fail(fault("Divide by zero"))
	}
	if !c.afford(a.size() + b.scale + c.scale) {
		return whole(0)
	}
	return number{new(big.Int).Quo(a.at(b.scale+c.scale).units, b.units), c.scale}
}

func (c *calculator) remainder(a, b number) number {
	if b.sign() == 0 {
		return c.fail(fault("Modulo by zero"))
	}
	return c.subtract(a, c.product(c.divide(a, b), b))
}

func (c *calculator) power(a number, exponent int) number {
	count := max(exponent, -exponent)
	digits := 0.0
	if a.scale > 0 || a.units.BitLen() > 1 {
		digits = float64(count) * max(float64(a.units.BitLen())*0.3, float64(a.scale))
	}
	if !c.afford(int(min(digits, maxDigits+1))) {
		return whole(0)
	}
	exact := number{new(big.Int).Exp(a.units, big.NewInt(int64(count)), nil), a.scale * count}
	if exponent < 0 {
		if a.sign() == 0 {
			return c.fail(fault("divide by zero"))
		}
		return c.divide(whole(1), exact)
	}
	return exact.at(min(exact.scale, max(c.scale, a.scale)))
}

func (c *calculator) sqrt(a number) number {
	scale := max(c.scale, a.scale)
	switch {
	case a.sign() < 0:
		return c.fail(fault("Square root of a negative number"))
	case a.sign() == 0 || a.compare(whole(1)) == 0:
		return a.at(0)
	case !c.afford(a.size() + 2*scale):
		return whole(0)
	}
	return number{new(big.Int).Sqrt(a.at(2 * scale).units), scale}
}
