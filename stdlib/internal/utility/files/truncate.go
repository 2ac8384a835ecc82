package files

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func truncate() *utility.Utility {
	return &utility.Utility{
		Name: "truncate", Effects: writes | removes, Flags: "c|no-create r|reference= s|size=", Run: runTruncate,
		Touches: func(c *utility.Call) []utility.Target {
			return append(utility.Targets(effect.Destructive, c.Operands...), utility.Targets(reads, c.Values("r")...)...)
		},
	}
}

func runTruncate(c *utility.Call) error {
	text, op := cmp.Or(strings.TrimSpace(c.Value("s")), choose(c.Has("s"), " ", "+0")), byte('=')
	if strings.ContainsAny(text[:1], "+-<>/%") {
		text, op = text[1:], text[0]
	}
	amount, err := c.Size(strings.NewReplacer("g", "G", "t", "T").Replace(text))
	switch {
	case err != nil:
		return fmt.Errorf("Invalid number: %s", c.QuoteValue(c.Value("s"))) //nolint:staticcheck // GNU's words
	case amount == 0 && (op == '/' || op == '%'):
		return errors.New("division by zero")
	case !c.Has("s", "r"):
		return utility.Usage("you must specify either %s or %s", c.QuoteValue("--size"), c.QuoteValue("--reference"))
	case c.Has("r") && op == '=':
		return utility.Usage("you must specify a relative %s with %s", c.QuoteValue("--size"), c.QuoteValue("--reference"))
	case len(c.Operands) == 0:
		return utility.Usage("missing file operand")
	}
	return each(c, c.Operands, func(name string) error {
		var size int64
		info, err := c.Host.Stat(name)
		if isMissing(err) && c.Has("c") {
			return nil
		}
		if c.Has("r") {
			if info, err = c.Host.Stat(c.Value("r")); err != nil {
				return because(err, "cannot stat %s", c.Quote(c.Value("r")))
			}
		}
		if err == nil {
			size = info.Size()
		}
		return because(c.Host.Truncate(name, resize(size, op, amount)), "cannot open %s for writing", c.Quote(name))
	})
}

func resize(size int64, op byte, amount int64) int64 {
	switch op {
	case '+':
		return size + min(amount, math.MaxInt64-size)
	case '-':
		return max(size-amount, 0)
	case '<':
		return min(size, amount)
	case '>':
		return max(size, amount)
	case '/':
		return size / amount * amount
	case '%':
		return divideUp(size, amount) * amount
	}
	return amount
}
