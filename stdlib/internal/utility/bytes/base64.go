package bytes

import (
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func base64Utility() *utility.Utility {
	return &utility.Utility{
		Name: "base64", Effects: effect.ReadLocal, Flags: "d|decode i|ignore-garbage w|wrap=", Run: runBase64,
		Exact: func(c *utility.Call) bool { return len(c.Operands) <= 1 }, Touches: utility.ReadsOperands,
	}
}

func runBase64(c *utility.Call) error {
	width, err := strconv.ParseUint(cmp.Or(c.Value("w"), "76"), 10, 63)
	switch {
	case err != nil:
		return errors.New("invalid wrap size: " + c.QuoteValue(c.Value("w")))
	case len(c.Operands) > 1:
		return utility.Usage("extra operand %s", c.QuoteValue(c.Operands[1]))
	}
	return c.EachInput(c.Operands, func(_ string, r io.Reader) error {
		if c.Has("d") {
			d := &base64Decoder{out: c.Stdout, lenient: c.Has("i")}
			if _, err := io.Copy(d, r); err != nil && !errors.Is(err, errInvalid) {
				return err
			} else if err != nil || d.count > 0 {
				c.Fail("%v", errInvalid)
			}
			return nil
		}
		lines := &wrapper{out: c.Stdout, width: int(width)}
		encoder := base64.NewEncoder(base64.StdEncoding, lines)
		_, err := io.Copy(encoder, r)
		if err = cmp.Or(err, encoder.Close()); err == nil && lines.column > 0 {
			err = c.Stdout.WriteByte('\n')
		}
		return err
	})
}

// A wrapper ends a line after every width bytes, unless that is zero.
type wrapper struct {
	out           io.Writer
	width, column int
	lines         []byte
}

func (w *wrapper) Write(p []byte) (int, error) {
	if w.width == 0 {
		return w.out.Write(p)
	}
	w.lines = w.lines[:0]
	for rest := p; len(rest) > 0; {
		n := min(len(rest), w.width-w.column)
		w.lines, rest = append(w.lines, rest[:n]...), rest[n:]
		if w.column += n; w.column == w.width {
			w.lines, w.column = append(w.lines, '\n'), 0
		}
	}
	_, err := w.out.Write(w.lines)
	return len(p), err
}

var errInvalid = errors.New("invalid input")

// A base64Decoder, unlike the library's, takes padding in the middle, and gives every byte before a fault.
type base64Decoder struct {
	out     io.Writer
	lenient bool
	bits    uint
	count   int // characters of this group of four
	padded  bool
	decoded []byte
}

func (d *base64Decoder) Write(p []byte) (int, error) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	var fault error
	d.decoded = d.decoded[:0]
	for i := 0; i < len(p) && fault == nil; i++ {
		switch digit := strings.IndexByte(alphabet, p[i]); {
		case digit >= 0 && !d.padded:
			if d.bits = d.bits<<6 | uint(digit); d.count > 0 {
				d.decoded = append(d.decoded, byte(d.bits>>(6-2*d.count)))
			}
			d.count = (d.count + 1) % 4
		case p[i] == '=' && d.count >= 2:
			d.count, d.padded = (d.count+1)%4, d.count == 2
		case p[i] != '\n' && (!d.lenient || digit >= 0 || p[i] == '='):
			fault = errInvalid
		}
	}
	_, err := d.out.Write(d.decoded)
	return len(p), cmp.Or(err, fault)
}
