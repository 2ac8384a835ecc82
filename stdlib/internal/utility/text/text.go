// Package text has the utilities that select, order and reshape lines: head, sort, cut and their like.
package text

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// All gives the family.
func All() []*utility.Utility {
	return []*utility.Utility{
		head(), tail(), wc(), tr(), sort(), uniq(), cut(), paste(), column(), comm(), join(),
		tac(), rev(), nl(), fold(), expand(), unexpand(), shuf(), printableStrings(), iconv(),
	}
}

const blockSize = 64 << 10

var blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}

// eachBlock calls use with each piece of a stream, which it may change and must not keep. It may return io.EOF to stop.
func eachBlock(r io.Reader, use func(block []byte) error) error {
	return eachBlockOf(blockSize, r, use)
}

func eachBlockOf(size int, r io.Reader, use func(block []byte) error) (err error) {
	block := blocks.Get().(*[blockSize]byte)
	defer blocks.Put(block)
	for err == nil {
		var n int
		if n, err = r.Read(block[:size]); n > 0 {
			err = cmp.Or(use(block[:n]), err)
		}
	}
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		return nil
	}
	return err
}

// mapLines writes what convert appends to out for each line of the operands.
func mapLines(c *utility.Call, end byte, convert func(out []byte, line *utility.Lines) ([]byte, error)) error {
	var out []byte
	return c.EachInput(c.Operands, func(_ string, r io.Reader) (err error) {
		lines := c.Lines(r, end)
		for lines.Scan() {
			if out, err = convert(out[:0], lines); err != nil {
				return err
			}
			if err := write(c.Stdout, out); err != nil {
				return err
			}
		}
		return lines.Err()
	})
}

func write(w io.Writer, text []byte) error {
	_, err := w.Write(text)
	return err
}

// grow makes room for n more bytes, within the budget.
func grow(c *utility.Call, buffer []byte, n int) ([]byte, error) {
	if n <= cap(buffer)-len(buffer) {
		return buffer, nil
	}
	size := max(len(buffer)+min(n, math.MaxInt/2), cap(buffer)+cap(buffer)/2)
	if err := c.Budget.Reserve(size); err != nil {
		return buffer, err
	}
	return append(make([]byte, 0, size), buffer...), nil
}

// pad appends n spaces, if n is positive.
func pad(c *utility.Call, out []byte, n int) ([]byte, error) { return repeat(c, out, ' ', n) }

func repeat(c *utility.Call, out []byte, b byte, n int) ([]byte, error) {
	out, err := grow(c, out, n)
	for ; n > 0 && err == nil; n-- {
		out = append(out, b)
	}
	return out, err
}

// appendAll appends the rest of a stream.
func appendAll(c *utility.Call, text []byte, r io.Reader) (_ []byte, err error) {
	if text, err = grow(c, text, int(remaining(r))+1); err != nil {
		return text, err
	}
	err = eachBlock(r, func(block []byte) error {
		if text, err = grow(c, text, len(block)+1); err == nil {
			text = append(text, block...)
		}
		return err
	})
	return text, err
}

// remaining gives how much of a plain file is left to read, or 0. Some, such as those of /proc, hold more than they say.
func remaining(r io.Reader) int64 {
	in, ok := r.(*utility.Input)
	if !ok || !in.IsRegular() {
		return 0
	}
	info, err := in.Stat()
	if err != nil {
		return 0
	}
	at, err := in.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0
	}
	return max(info.Size()-at, 0)
}

// terminate adds the end of a last line that lacks it.
func terminate(text []byte, end byte) []byte {
	if len(text) > 0 && text[len(text)-1] != end {
		return append(text, end)
	}
	return text
}

// lineEnd is what ends a line, given the flag -z.
func lineEnd(c *utility.Call) byte {
	if c.Has("z") {
		return 0
	}
	return '\n'
}

func operandsOrStdin(c *utility.Call) []string {
	if len(c.Operands) == 0 {
		return []string{"-"}
	}
	return c.Operands
}

// wantOperands checks their number.
func wantOperands(c *utility.Call, least, most int) error {
	switch n := len(c.Operands); {
	case n > most:
		return utility.Usage("extra operand %s", c.QuoteValue(c.Operands[most]))
	case n >= least:
		return nil
	case n == 0:
		return utility.Usage("missing operand")
	default:
		return utility.Usage("missing operand after %s", c.QuoteValue(c.Operands[n-1]))
	}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// isBlank says what parts fields. A newline can be within a line under -z.
func isBlank(b byte) bool { return b == ' ' || b == '\t' || b == '\n' }

func skipBlanks(line []byte, at int) int {
	for at < len(line) && isBlank(line[at]) {
		at++
	}
	return at
}

func skipWord(line []byte, at int) int {
	for at < len(line) && !isBlank(line[at]) {
		at++
	}
	return at
}

func upper(b byte) byte {
	if 'a' <= b && b <= 'z' {
		return b - 'a' + 'A'
	}
	return b
}

// compareText compares bytes, and may ignore the case of ASCII letters.
func compareText(a, b []byte, foldCase bool) int {
	if !foldCase {
		return bytes.Compare(a, b)
	}
	for i := range min(len(a), len(b)) {
		if order := int(upper(a[i])) - int(upper(b[i])); order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}

// cutCount reads the digits that a text starts with. A count too large for any input is as good as endless.
func cutCount(text string) (n int, rest string, ok bool) {
	digits, rest := cutDigits(strings.TrimPrefix(strings.TrimLeft(text, " \t"), "+"))
	n, _ = strconv.Atoi(digits) // which saturates
	return min(n, math.MaxInt/2), rest, digits != ""
}

func parseCount(text string) (int, bool) {
	n, rest, ok := cutCount(text)
	return n, ok && rest == ""
}

func cutDigits[T string | []byte](text T) (digits, rest T) {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

// numberAsFlag makes a Rewrite that reads -5 as a flag with that value. It passes the values of the short flags
// that are among valued.
func numberAsFlag(flag, valued string) func([]string) []string {
	return func(args []string) []string {
		for i := 0; i < len(args) && args[i] != "--"; i++ {
			switch arg := args[i]; {
			case len(arg) < 2 || arg[0] != '-' || arg[1] == '-':
			case isDigit(arg[1]):
				args[i] = flag + arg[1:]
			case strings.IndexAny(arg, valued) == len(arg)-1:
				i++
			}
		}
		return args
	}
}
