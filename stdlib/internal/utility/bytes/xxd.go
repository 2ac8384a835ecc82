package bytes

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func xxdUtility() *utility.Utility {
	return &utility.Utility{
		Name: "xxd", Effects: effect.ReadLocal | effect.WriteLocal, Run: runXxd, Flags: "b c= d g= i l= n= o= p r s= u",
		Rewrite: func(args []string) []string {
			words := strings.Fields("-bits -cols -groupsize -include -len -name -offset -ps -plain -postscript -revert -seek -upper")
			args = slices.Clone(args)
			for i, arg := range args {
				if slices.Contains(words, arg) {
					args[i] = arg[:2]
				}
			}
			return args
		},
	}
}

type xxd struct {
	columns, group int
	base, digits   int // of a byte
	offsetBase     int
	shift          int64 // added to the offsets that are shown
	upper          bool
}

func runXxd(c *utility.Call) error {
	if len(c.Operands) > 2 {
		return utility.Usage("extra operand %s", c.QuoteValue(c.Operands[2]))
	}
	act, input := xxdDump, c.Operands[:min(len(c.Operands), 1)]
	if c.Has("r") {
		act = xxdRevert
	}
	if len(c.Operands) < 2 || c.Operands[1] == "-" {
		return act(c, input, c.Stdout)
	}
	return c.Host.Replace(c.Operands[1], func(w io.Writer) error { return act(c, input, w) })
}

func xxdDump(c *utility.Call, input []string, out io.Writer) error {
	x := xxd{columns: 16, group: 2, base: 16, digits: 2, offsetBase: 16, upper: c.Has("u")}
	format := x.line
	switch {
	case c.Has("p"):
		x.columns, format = 30, x.plain
	case c.Has("i"):
		x.columns, format = 12, x.array
	case c.Has("b"):
		x.columns, x.group, x.base, x.digits = 6, 1, 2, 8
	}
	if c.Has("d") {
		x.offsetBase = 10
	}
	columns, badColumns := count(c, "c", int64(x.columns))
	group, badGroup := count(c, "g", int64(x.group))
	shift, badShift := count(c, "o", 0)
	skip, badSkip := count(c, "s", 0)
	limit, badLimit := count(c, "l", math.MaxInt64)
	if err := cmp.Or(badColumns, badGroup, badShift, badSkip, badLimit); err != nil {
		return err
	}
	if columns > maxBlock || columns > 256 && !c.Has("p") && !c.Has("i") {
		return errors.New("invalid number of columns (max. 256)")
	}
	d := dump{size: cmp.Or(int(columns), x.columns), skip: skip, limit: limit, format: format, out: out}
	x.columns, x.group, x.shift = d.size, cmp.Or(int(min(group, maxBlock)), d.size), shift
	if c.Has("p") && columns == 0 {
		x.columns = 0
	}
	name := ""
	if c.Has("i") && !c.Has("p") {
		name, x.shift = arrayName(c, input), -skip
	}
	if name != "" {
		fmt.Fprintf(out, "unsigned char %s[] = {\n", name)
	}
	err := d.run(c, input)
	if d.inputs == 0 {
		c.Status = 2
	} else if x.columns == 0 || c.Has("i") && d.offset > skip {
		fmt.Fprintln(out)
	}
	if name != "" {
		fmt.Fprintf(out, "};\nunsigned int %s_len = %d;\n", name, max(d.offset-skip, 0))
	}
	return err
}

func arrayName(c *utility.Call, input []string) string {
	name := []byte(cmp.Or(c.Value("n"), strings.TrimPrefix(strings.Join(input, ""), "-")))
	for i, b := range name {
		if (b < '0' || b > '9') && (b|0x20 < 'a' || b|0x20 > 'z') {
			name[i] = '_'
		}
	}
	if len(name) > 0 && name[0] <= '9' {
		return "__" + string(name)
	}
	return string(name)
}

func (x *xxd) appendByte(line []byte, b byte) []byte {
	if x.upper && x.base == 16 {
		return fmt.Appendf(line, "%02X", b)
	}
	return appendNumber(line, uint64(b), x.base, x.digits)
}

func (x *xxd) line(line, block []byte, offset int64) []byte {
	line = append(appendNumber(line, uint64(offset+x.shift), x.offsetBase, 8), ':')
	for i := range x.columns {
		if i%x.group == 0 {
			line = append(line, ' ')
		}
		if i < len(block) {
			line = x.appendByte(line, block[i])
		} else {
			line = appendRepeated(line, ' ', x.digits)
		}
	}
	return append(appendVisible(append(line, "  "...), block), '\n')
}

func (x *xxd) plain(line, block []byte, _ int64) []byte {
	for _, b := range block {
		line = x.appendByte(line, b)
	}
	if x.columns == 0 {
		return line
	}
	return append(line, '\n')
}

func (x *xxd) array(line, block []byte, offset int64) []byte {
	separator, prefix := ",\n  ", "0x"
	if offset+x.shift == 0 {
		separator = "  "
	}
	if x.upper {
		prefix = "0X"
	}
	for _, b := range block {
		line, separator = x.appendByte(append(append(line, separator...), prefix...), b), ", "
	}
	return line
}

func xxdRevert(c *utility.Call, input []string, out io.Writer) error {
	if c.Has("b") || c.Has("i") || c.Has("s") {
		return errors.New("sorry, cannot revert this type of hexdump")
	}
	return c.EachInput(input, func(_ string, r io.Reader) error {
		var digits, decoded []byte
		var written int64
		lines := c.Lines(r, '\n')
		for lines.Scan() {
			line := lines.Bytes()
			if !c.Has("p") {
				address, rest, _ := bytes.Cut(line, []byte(":"))
				offset, err := strconv.ParseInt(string(bytes.TrimSpace(address)), 16, 64)
				if err != nil {
					continue
				}
				if offset < written {
					return errors.New("sorry, cannot seek backwards")
				}
				if _, err := io.CopyN(out, zeros{c.Budget}, offset-written); err != nil {
					return err
				}
				line, _, _ = bytes.Cut(bytes.TrimSpace(rest), []byte("  "))
				digits, written = digits[:0], offset
			}
			for _, b := range line {
				if '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'f' {
					digits = append(digits, b)
				}
			}
			whole := len(digits) &^ 1
			decoded, _ = hex.AppendDecode(decoded[:0], digits[:whole]) // they are all digits
			digits, written = append(digits[:0], digits[whole:]...), written+int64(len(decoded))
			if _, err := out.Write(decoded); err != nil {
				return err
			}
		}
		return lines.Err()
	})
}

// zeros fills the gaps of a dump.
type zeros struct{ budget *host.Budget }

func (z zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), z.budget.Step(1)
}
