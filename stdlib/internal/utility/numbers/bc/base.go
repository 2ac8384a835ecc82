package bc

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

const digitNames = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// parse reads a constant. A digit that is too high for the base counts as the highest, unless it stands alone.
func (c *calculator) parse(text string, base int) number {
	if !c.afford(len(text)) {
		return whole(0)
	}
	integer, fraction, _ := strings.Cut(text, ".")
	read := func(digits string) *big.Int {
		n, _ := new(big.Int).SetString(strings.Map(func(r rune) rune { return min(r, rune(digitNames[base-1])) }, "0"+digits), base)
		return n
	}
	n := number{units: read(integer)}
	if integer = strings.TrimLeft(integer, "0"); len(integer) == 1 {
		n = whole(strings.IndexByte(digitNames, integer[0]))
	}
	part := number{read(fraction), len(fraction)}
	if base != 10 {
		divisor := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(part.scale)), nil)
		part.units.Quo(part.units.Mul(part.units, powerOfTen(part.scale)), divisor)
	}
	return c.add(n, part)
}

// format writes a number in a base. Above 16, each digit is a decimal number after a space.
func (c *calculator) format(n number, base int) string {
	if base == 10 || n.sign() == 0 {
		return n.String()
	}
	integer := n.abs().at(0)
	text := n.minus() + c.digits(integer.units, base, 0)
	if n.scale == 0 {
		return text
	}
	// The fraction has as many places as it takes to be as fine as the decimal one.
	places, unit, fine := 0, big.NewInt(1), powerOfTen(n.scale)
	for ; unit.Cmp(fine) < 0 && c.afford(n.scale); places++ {
		unit.Mul(unit, big.NewInt(int64(base)))
	}
	fraction := c.product(c.subtract(n.abs(), integer), number{units: unit}).at(0)
	return text + "." + strings.TrimPrefix(c.digits(fraction.units, base, places), " ")
}

// digits writes a whole number in at least so many places.
func (c *calculator) digits(n *big.Int, base, places int) string {
	if base <= 16 {
		text := strings.TrimPrefix(strings.ToUpper(n.Text(base)), "0")
		return strings.Repeat("0", max(places-len(text), 0)) + text
	}
	var digits []string
	width, rest, digit := len(strconv.Itoa(base-1)), new(big.Int).Set(n), new(big.Int)
	for (rest.Sign() > 0 || len(digits) < places) && c.afford(number{units: rest}.size()) {
		rest.QuoRem(rest, big.NewInt(int64(base)), digit)
		digits = append(digits, fmt.Sprintf(" %0*d", width, digit))
	}
	slices.Reverse(digits)
	return strings.Join(digits, "")
}
