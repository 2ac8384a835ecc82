package compare

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func compareBytes() *utility.Utility {
	return &utility.Utility{
		Name: "cmp", Effects: effect.ReadLocal, Trouble: statusTrouble,
		Flags: "s|quiet|silent l|verbose b|print-bytes n|bytes= i|ignore-initial=",
		Run:   runCmp,
		Exact: func(c *utility.Call) bool { return c.IsC() && c.HasOnly("s") && len(c.Operands) == 2 },
		Touches: func(c *utility.Call) []utility.Target {
			return utility.Targets(effect.ReadLocal, c.Operands[:min(2, len(c.Operands))]...)
		},
	}
}

func byteCount(text string) (int64, bool) {
	unit := int64(1)
	if i := strings.IndexAny(text, "kKMG"); i > 0 && i == len(text)-1 {
		text, unit = text[:i], 1<<(10*max(1, strings.IndexByte("kKMG", text[i])))
	}
	n, err := strconv.ParseInt(text, 0, 64)
	return n * unit, err == nil && n >= 0 && n <= math.MaxInt64/unit
}

func runCmp(c *utility.Call) error {
	switch {
	case len(c.Operands) == 0:
		return usage(c, "missing operand after '%s'", append([]string{c.Name}, c.Args...)[len(c.Args)])
	case len(c.Operands) > 4:
		return usage(c, "extra operand '%s'", c.Operands[4])
	case c.Has("s") && c.Has("l"):
		return usage(c, "options -l and -s are incompatible")
	}
	limit, ok := byteCount(cmp.Or(c.Value("n"), strconv.Itoa(math.MaxInt)))
	if !ok {
		return usage(c, "invalid --bytes value '%s'", c.Value("n"))
	}
	operands := [4]string{1: "-"}
	operands[2], operands[3], _ = strings.Cut(c.Value("i"), ":")
	operands[3] = cmp.Or(operands[3], operands[2])
	copy(operands[:], c.Operands)
	var readers [2]*bufio.Reader
	longest := limit
	for i, name := range operands[:2] {
		skip, ok := byteCount(cmp.Or(operands[2+i], "0"))
		if !ok {
			return usage(c, "invalid --ignore-initial value '%s'", operands[2+i])
		}
		in, err := c.Open(name)
		if err != nil && c.Has("s") && errors.Is(err, fs.ErrNotExist) {
			c.Status = statusTrouble
			return nil
		} else if err == nil {
			defer in.Close()
			_, err = io.Copy(io.Discard, io.LimitReader(in, skip))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if info, err := in.Stat(); err == nil && in.IsRegular() {
			longest = min(longest, max(0, info.Size()-skip))
		}
		readers[i] = bufio.NewReaderSize(io.LimitReader(in, limit), 32<<10)
	}
	if operands[0] == operands[1] && operands[2] == operands[3] {
		return nil
	}
	p := comparison{Call: c, names: operands[:2], width: len(strconv.FormatInt(longest, 10))}
	return p.run(readers)
}

type comparison struct {
	*utility.Call
	names       []string
	width       int // of an offset in a listing
	done, lines int
	midLine     bool
}

func (p *comparison) run(readers [2]*bufio.Reader) error {
	for {
		var blocks [2][]byte
		for i, r := range readers {
			if _, err := r.Peek(1); err != nil && !errors.Is(err, io.EOF) {
				return fmt.Errorf("%s: %w", p.names[i], err)
			}
			blocks[i], _ = r.Peek(r.Buffered())
		}
		n := min(len(blocks[0]), len(blocks[1]))
		switch a, b := blocks[0][:n], blocks[1][:n]; {
		case n == 0 && len(blocks[0]) < len(blocks[1]):
			p.reportEnd(p.names[0])
		case n == 0 && len(blocks[0]) > 0:
			p.reportEnd(p.names[1])
		case n > 0 && (bytes.Equal(a, b) || p.reportBytes(a, b)):
			p.done, p.lines, p.midLine = p.done+n, p.lines+bytes.Count(a, []byte{'\n'}), a[n-1] != '\n'
			_, _ = readers[0].Discard(n) // that much is buffered
			_, _ = readers[1].Discard(n)
			continue
		}
		return nil
	}
}

// reportBytes reports whether the comparison goes on.
func (p *comparison) reportBytes(a, b []byte) bool {
	p.Status = statusDiffer
	for i := range a {
		switch x, y, at := a[i], b[i], p.done+i+1; {
		case x == y:
		case p.Has("s"):
			return false
		case p.Has("l") && p.Has("b"):
			p.Printf("%*d %3o %-4s %3o %s\n", p.width, at, x, visible(x), y, visible(y))
		case p.Has("l"):
			p.Printf("%*d %3o %3o\n", p.width, at, x, y)
		default:
			unit, detail := "byte", ""
			if locale := p.Locale("LC_MESSAGES"); p.Has("b") {
				detail = fmt.Sprintf(" is %3o %s %3o %s", x, visible(x), y, visible(y))
			} else if locale == "C" || locale == "POSIX" {
				unit = "char"
			}
			p.Printf("%s %s differ: %s %d, line %d%s\n", p.names[0], p.names[1], unit, at, p.lines+bytes.Count(a[:i], []byte{'\n'})+1, detail)
			return false
		}
	}
	return true
}

func (p *comparison) reportEnd(name string) {
	switch p.Status = statusDiffer; {
	case p.Has("s"):
	case p.done == 0:
		p.Warn("EOF on %s which is empty", name)
	case p.Has("l"):
		p.Warn("EOF on %s after byte %d", name, p.done)
	case p.midLine:
		p.Warn("EOF on %s after byte %d, in line %d", name, p.done, p.lines+1)
	default:
		p.Warn("EOF on %s after byte %d, line %d", name, p.done, p.lines)
	}
}

func visible(b byte) string {
	switch {
	case b >= 0x80:
		return "M-" + visible(b-0x80)
	case b < ' ' || b == 0x7f:
		return "^" + string(b^0x40)
	}
	return string(b)
}
