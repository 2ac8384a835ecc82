package text

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func printableStrings() *utility.Utility {
	return &utility.Utility{
		Name: "strings", Effects: effect.ReadLocal, Rewrite: numberAsFlag("-n", "ntes"),
		Flags: "a|all f|print-file-name n|bytes= t|radix= o w|include-all-whitespace e|encoding= s|output-separator=",
		Run:   runStrings, Touches: utility.ReadsOperands,
	}
}

// A stringFinder looks for runs of printable characters.
type stringFinder struct {
	c                *utility.Call
	shortest         int
	size, low        int // of a character, and which of its bytes may be other than zero
	eightBit, spaces bool
	radix, end       string
	showsName        bool
}

func runStrings(c *utility.Call) error {
	f := stringFinder{c: c, spaces: c.Has("w"), showsName: c.Has("f"), radix: c.Value("t"), end: "\n"}
	if c.Last("o", "t") == "o" {
		f.radix = "o"
	}
	if c.Has("s") {
		f.end = c.Value("s")
	}
	switch encoding := cmp.Or(c.Value("e"), "s"); encoding {
	case "s", "S":
		f.size, f.eightBit = 1, encoding == "S"
	case "l":
		f.size = 2
	case "b":
		f.size, f.low = 2, 1
	case "L":
		f.size = 4
	case "B":
		f.size, f.low = 4, 3
	default:
		return utility.Usage("invalid encoding %s", c.QuoteValue(encoding))
	}
	var ok bool
	if f.shortest, ok = parseCount(cmp.Or(c.Value("n"), "4")); !ok || f.shortest == 0 {
		return fmt.Errorf("invalid minimum string length %s", c.Value("n"))
	}
	if !slices.Contains([]string{"", "o", "d", "x"}, f.radix) {
		return utility.Usage("invalid radix %s", c.QuoteValue(f.radix))
	}
	return c.EachInput(c.Operands, f.scan)
}

func (f *stringFinder) isPrintable(unit []byte) bool {
	for i, b := range unit {
		if b != 0 && i != f.low {
			return false
		}
	}
	b := unit[f.low]
	return ' ' <= b && b <= '~' || b == '\t' || b > 0x7f && f.eightBit || '\n' <= b && b <= '\r' && f.spaces
}

func (f *stringFinder) scan(name string, r io.Reader) error {
	if name == "-" {
		name = "{standard input}"
	}
	in := bufio.NewReaderSize(r, blockSize)
	var run []byte
	for offset := 0; ; {
		unit, err := in.Peek(f.size)
		step := 1
		if err == nil && f.isPrintable(unit) {
			if run, err = grow(f.c, run, 1); err == nil {
				run, step = append(run, unit[f.low]), f.size
			}
		} else if len(run) > 0 {
			f.print(name, offset-len(run)*f.size, run)
			run = run[:0]
		}
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			return nil
		} else if err != nil {
			return err
		}
		step, _ = in.Discard(step) // they have been peeked at
		offset += step
	}
}

func (f *stringFinder) print(name string, offset int, run []byte) {
	if len(run) < f.shortest {
		return
	}
	if f.showsName {
		f.c.Printf("%s: ", name)
	}
	if f.radix != "" {
		f.c.Printf("%7"+f.radix+" ", offset)
	}
	f.c.Printf("%s%s", run, f.end)
}
