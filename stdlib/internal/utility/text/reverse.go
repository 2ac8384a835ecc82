package text

import (
	"bytes"
	"cmp"
	"io"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func tac() *utility.Utility {
	return &utility.Utility{
		Name: "tac", Effects: effect.ReadLocal, Flags: "b|before s|separator=", CannotOpen: "failed to open %s for reading",
		Run: runTac, Touches: utility.ReadsOperands,
		Exact: func(c *utility.Call) bool { return len(c.Operands) < 2 && isSmallInput(c) },
	}
}

func runTac(c *utility.Call) error {
	separator := []byte("\n")
	if c.Has("s") {
		separator = []byte(cmp.Or(c.Value("s"), "\x00"))
	}
	kept := len(separator) // with the record before it
	if c.Has("b") {
		kept = 0
	}
	return c.EachInput(c.Operands, func(_ string, r io.Reader) error {
		text, err := appendAll(c, nil, r)
		for at := len(text); err == nil; {
			if at = bytes.LastIndex(text[:at], separator); at < 0 {
				return write(c.Stdout, text)
			}
			text, err = text[:at+kept], write(c.Stdout, text[at+kept:])
		}
		return err
	})
}

func rev() *utility.Utility {
	return &utility.Utility{Name: "rev", Effects: effect.ReadLocal, CannotOpen: "cannot open %s", Run: runRev, Touches: utility.ReadsOperands}
}

func runRev(c *utility.Call) error {
	return mapLines(c, '\n', func(out []byte, line *utility.Lines) ([]byte, error) {
		for text := line.Bytes(); len(text) > 0; {
			_, size := utf8.DecodeLastRune(text)
			text, out = text[:len(text)-size], append(out, text[len(text)-size:]...)
		}
		if line.Terminated() {
			out = append(out, '\n')
		}
		return out, nil
	})
}
