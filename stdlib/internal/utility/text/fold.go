package text

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func fold() *utility.Utility {
	return &utility.Utility{
		Name: "fold", Effects: effect.ReadLocal, Flags: "b|bytes s|spaces w|width=", Rewrite: numberAsFlag("-w", "w"),
		Run: runFold, Touches: utility.ReadsOperands,
		Exact: func(c *utility.Call) bool { return (c.IsC() || c.IsUTF8()) && len(c.Values("w")) < 2 },
	}
}

// A folder breaks lines as their bytes arrive, since its input often has no end of line at all.
type folder struct {
	width, column     int
	inBytes, atBlanks bool
	text              []byte // not yet written
	start             int    // of the unfinished line in text
}

func runFold(c *utility.Call) error {
	given := "80"
	if c.Has("w") {
		given = c.Value("w")
	}
	width, err := parseBounded(c, "number of columns", given, 1, math.MaxInt)
	if err != nil {
		return err
	}
	return c.EachInput(c.Operands, func(_ string, r io.Reader) error {
		f := folder{width: int(width), inBytes: c.Has("b"), atBlanks: c.Has("s")}
		err := eachBlock(r, func(block []byte) (err error) {
			if f.text, err = grow(c, f.text, 2*len(block)); err != nil {
				return err
			}
			for _, b := range block {
				f.add(b)
			}
			if f.start > 0 {
				err = write(c.Stdout, f.text[:f.start])
				f.text, f.start = append(f.text[:0], f.text[f.start:]...), 0
			}
			return err
		})
		return cmp.Or(err, write(c.Stdout, f.text))
	})
}

func (f *folder) columnAfter(b byte) int {
	switch {
	case b > '\r' || f.inBytes:
	case b == '\b':
		return max(f.column-1, 0)
	case b == '\r':
		return 0
	case b == '\t':
		return f.column + tabSize - f.column%tabSize
	}
	return f.column + 1
}

func (f *folder) add(b byte) {
	if b == '\n' {
		f.text = append(f.text, b)
		f.start, f.column = len(f.text), 0
		return
	}
	for f.columnAfter(b) > f.width && f.start < len(f.text) {
		f.breakLine()
	}
	f.text, f.column = append(f.text, b), f.columnAfter(b)
}

func (f *folder) breakLine() {
	at := len(f.text)
	if f.atBlanks {
		if i := bytes.LastIndexAny(f.text[f.start:], " \t"); i >= 0 {
			at = f.start + i + 1
		}
	}
	f.text, f.start, f.column = slices.Insert(f.text, at, '\n'), at+1, 0
	for _, b := range f.text[f.start:] {
		f.column = f.columnAfter(b)
	}
}
