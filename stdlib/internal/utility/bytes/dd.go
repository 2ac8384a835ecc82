package bytes

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func ddUtility() *utility.Utility {
	return &utility.Utility{Name: "dd", Effects: effect.ReadLocal | effect.WriteLocal, Run: runDD}
}

// A blockCopy is a run of dd.
type blockCopy struct {
	*utility.Call
	input, output, status   string
	size, count, skip, seek int64
	choices                 []string // such as conv=notrunc

	whole, partial, copied int64
}

func runDD(c *utility.Call) error {
	d := &blockCopy{Call: c, input: "-", size: 512, count: math.MaxInt64}
	for _, operand := range c.Operands {
		if err := d.set(operand); err != nil {
			return err
		}
	}
	if d.size == 0 || max(d.skip, d.seek) > math.MaxInt64/d.size {
		return errors.New("the block size or an offset is out of range")
	}
	in, err := c.Open(d.input)
	if err != nil {
		return fmt.Errorf("failed to open %s: %w", c.Quote(d.input), err)
	}
	defer in.Close()
	if d.output == "" && d.seek > 0 {
		return utility.Usage("seek needs of=FILE")
	} else if d.output == "" {
		return d.copy(c.Stdout, in)
	}
	out, err := d.create()
	if err != nil {
		return fmt.Errorf("failed to open %s: %w", c.Quote(d.output), err)
	}
	return cmp.Or(d.copy(out, in), out.Close())
}

func (d *blockCopy) set(operand string) (err error) {
	name, value, _ := strings.Cut(operand, "=")
	number := map[string]*int64{"bs": &d.size, "count": &d.count, "skip": &d.skip, "seek": &d.seek}[name]
	switch {
	case number != nil:
		if *number, err = d.Size(value); err != nil {
			return fmt.Errorf("invalid number: %w", err)
		}
	case name == "if":
		d.input = value
	case name == "of":
		d.output = value
	case name == "status":
		d.status, err = d.Choose(name, value, "none", "noxfer", "progress")
	default:
		for word := range strings.SplitSeq(value, ",") {
			choice := name + "=" + word
			if !slices.Contains([]string{"conv=notrunc", "conv=ucase", "conv=lcase", "iflag=fullblock"}, choice) {
				return utility.Usage("unrecognized operand %s", d.QuoteValue(operand))
			}
			d.choices = append(d.choices, choice)
		}
	}
	return err
}

func (d *blockCopy) create() (*host.File, error) {
	offset, keeps := d.seek*d.size, slices.Contains(d.choices, "conv=notrunc")
	if offset == 0 && !keeps {
		return d.Host.Create(d.output)
	}
	if !keeps {
		if err := d.Host.Truncate(d.output, offset); err != nil {
			return nil, err
		}
	}
	out, err := d.Host.OpenFile(d.output, host.ForUpdating, nil)
	if err == nil {
		if _, err = out.Seek(offset, io.SeekStart); err != nil {
			_ = out.Close() // nothing was written
		}
	}
	return out, err
}

func (d *blockCopy) copy(out io.Writer, in *utility.Input) (err error) {
	if in.IsRegular() {
		_, err = in.Seek(d.skip*d.size, io.SeekCurrent)
	} else {
		_, err = io.CopyN(io.Discard, in, d.skip*d.size)
	}
	if err == nil {
		err = d.Budget.Reserve(int(min(d.size, math.MaxInt)))
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	block, least := make([]byte, d.size), 1
	if slices.Contains(d.choices, "iflag=fullblock") {
		least = len(block)
	}
	for d.whole+d.partial < d.count {
		n, err := io.ReadAtLeast(in, block, least)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("error reading %s: %w", d.Quote(d.input), err)
		}
		if _, err := out.Write(d.recase(block[:n])); err != nil {
			return err
		}
		if d.copied += int64(n); n == len(block) {
			d.whole++
		} else {
			d.partial++
		}
	}
	d.report()
	return nil
}

func (d *blockCopy) recase(block []byte) []byte {
	for choice, first := range map[string]byte{"conv=ucase": 'a', "conv=lcase": 'A'} {
		if !slices.Contains(d.choices, choice) {
			continue
		}
		for i, b := range block {
			if first <= b && b <= first+'z'-'a' {
				block[i] ^= 'a' - 'A'
			}
		}
	}
	return block
}

func (d *blockCopy) report() {
	if d.status == "none" {
		return
	}
	fmt.Fprintf(d.Stderr, "%d+%d records in\n%[1]d+%[2]d records out\n", d.whole, d.partial)
	if d.status != "noxfer" {
		fmt.Fprintf(d.Stderr, "%d bytes copied\n", d.copied)
	}
}
