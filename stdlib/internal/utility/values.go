package utility

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
)

// Choose gives the one of some words that the value of a flag is, or begins.
func (c *Call) Choose(flag, value string, words ...string) (string, error) {
	if slices.Contains(words, value) {
		return value, nil
	}
	matches := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !strings.HasPrefix(w, value) })
	if len(matches) == 1 {
		return matches[0], nil
	}
	fault, valid := "invalid", ""
	if len(matches) > 1 {
		fault = "ambiguous"
	}
	for _, word := range words {
		valid += "\n  - " + c.QuoteValue(word)
	}
	return "", Usage("%s argument %s for %s\nValid arguments are:%s", fault, c.QuoteValue(value), c.QuoteValue(flag), valid)
}

// Size reads a count that may end in a unit: b for 512, K or KiB for 1024, KB for 1000, and so on from M to Y.
// The error shows the text, and is to follow words such as "invalid number of bytes: ".
func (c *Call) Size(text string) (int64, error) {
	number, negative := cnumber.CutSign(text)
	digits := cnumber.CountDigits(number, 10)
	factor, known := unitSize(number[digits:])
	n, ok := new(big.Int).SetString(number[:digits], 10)
	if !ok && number == text && text != "" { // a unit alone
		n, ok = big.NewInt(1), true
	}
	switch {
	case negative || !known || !ok:
		return 0, errors.New(c.QuoteValue(text))
	case !n.Mul(n, factor).IsUint64():
		return 0, fmt.Errorf("%s: Value too large for defined data type", c.QuoteValue(text))
	}
	return int64(min(n.Uint64(), math.MaxInt64)), nil
}

func unitSize(unit string) (size *big.Int, known bool) {
	switch unit {
	case "":
		return big.NewInt(1), true
	case "b":
		return big.NewInt(512), true
	}
	power := 1 + max(strings.IndexByte("KMGTPEZY", unit[0]), strings.IndexByte("km", unit[0]))
	base := map[string]int64{"": 1024, "iB": 1024, "B": 1000}[unit[1:]]
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(power)), nil), power > 0 && base > 0
}
