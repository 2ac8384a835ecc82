package files

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func split() *utility.Utility {
	return &utility.Utility{
		Name: "split", Effects: writes, Run: runSplit,
		Flags: "a|suffix-length= additional-suffix= b|bytes= C|line-bytes= d numeric-suffixes[=] x hex-suffixes[=] e|elide-empty-files " +
			"l|lines= n|number= t|separator= verbose",
		Rewrite: func(args []string) []string { // split -100
			if len(args) > 0 && len(args[0]) > 1 && strings.TrimRight(args[0], "0123456789") == "-" {
				args[0] = "-l" + args[0][1:]
			}
			return args
		},
		Touches: func(c *utility.Call) []utility.Target {
			input, prefix := splitOperands(c)
			return append(utility.Targets(reads, input), utility.Targets(effect.WriteLocal, prefix+"aa")...)
		},
	}
}

func splitOperands(c *utility.Call) (input, prefix string) {
	words := [...]string{"-", "x"}
	copy(words[:], c.Operands)
	return words[0], words[1]
}

func runSplit(c *utility.Call) error {
	way := cmp.Or(c.Last("b", "C", "l", "n"), "l")
	for _, f := range c.Flags {
		if f.Is("b", "C", "l", "n") && f.Name != way {
			return utility.Usage("cannot split in more than one way")
		}
	}
	if len(c.Operands) > 2 {
		return utility.Usage("extra operand %s", c.QuoteValue(c.Operands[2]))
	}
	separator := strings.Replace(cmp.Or(c.Value("t"), "\n"), `\0`, "\x00", 1)
	if len(separator) > 1 {
		return fmt.Errorf("multi-character separator %s", c.QuoteValue(separator))
	}
	text := choose(c.Has(way), c.Value(way), "1000")
	count := text[choose(way == "n", strings.LastIndexByte(text, '/')+1, 0):]
	n, err := c.Size(count)
	if err != nil || n == 0 {
		return fmt.Errorf("invalid number of %s: %s%s", map[string]string{"b": "bytes", "C": "bytes", "l": "lines", "n": "chunks"}[way],
			c.QuoteValue(count), choose(err == nil, ": Numerical result out of range", ""))
	}
	input, prefix := splitOperands(c)
	p, err := newPieces(c, prefix, choose(way == "n", n, 0))
	if err != nil {
		return err
	}
	in, err := c.Open(input)
	if err != nil {
		return because(err, "cannot open %s for reading", c.Quote(input))
	}
	defer in.Close()
	p.input, _ = in.Stat() // a stream that has none cannot be overwritten either
	switch way {
	case "b":
		err = p.byBytes(in, n)
	case "n":
		err = p.byChunks(in, separator[0], text[:len(text)-len(count)], n)
	default:
		err = p.byLines(in, separator[0], n, way == "C")
	}
	return cmp.Or(err, p.finish())
}

func (p *pieces) byBytes(in io.Reader, size int64) error {
	for r := bufio.NewReader(in); ; {
		if _, err := r.Peek(1); err != nil {
			return choose(errors.Is(err, io.EOF), nil, err)
		}
		if err := p.next(); err != nil {
			return err
		}
		if _, err := io.Copy(p.out, io.LimitReader(r, size)); err != nil {
			return err
		}
	}
}

// byLines puts some number of lines in each piece, or as many as fit in that number of bytes.
func (p *pieces) byLines(in io.Reader, separator byte, limit int64, inBytes bool) error {
	var room int64
	lines := p.Lines(in, separator)
	for lines.Scan() {
		line := lines.Bytes()
		for need := choose(inBytes, int64(len(line)+choose(lines.Terminated(), 1, 0)), 1); ; need -= limit {
			if need > room {
				if err := p.next(); err != nil {
					return err
				}
				room = limit
			}
			if need <= room {
				room -= need
				break
			}
			_, _ = p.out.Write(line[:limit]) // a failure is kept until the flush
			line, room = line[limit:], 0
		}
		if _, _ = p.out.Write(line); lines.Terminated() {
			_ = p.out.WriteByte(separator)
		}
	}
	return lines.Err()
}

// byChunks makes n pieces. The manner is [l/ or r/][K/]: whole lines or lines in turn, and the one piece to print.
func (p *pieces) byChunks(in io.Reader, separator byte, manner string, n int64) error {
	manner, wholeLines := strings.CutPrefix(manner, "l/")
	manner, inTurn := strings.CutPrefix(manner, "r/")
	only, err := strconv.ParseInt(strings.TrimSuffix(manner, "/"), 10, 64)
	if manner != "" && (err != nil || only < 1 || only > n) {
		return fmt.Errorf("invalid chunk number: %s", p.QuoteValue(strings.TrimSuffix(manner, "/")))
	}
	data, err := p.Host.ReadAll(in)
	if err != nil {
		return err
	}
	var lines [][]byte
	if inTurn {
		if err := p.Budget.Reserve(24 * bytes.Count(data, []byte{separator})); err != nil {
			return err
		}
		lines = bytes.SplitAfter(data, []byte{separator})
	}
	size, start := int64(len(data)), int64(0)
	for k := int64(1); k <= cmp.Or(only, n) && err == nil; k++ {
		end := max(start, choose(k == n, size, min(k*max(size/n, 1), size)))
		if wholeLines && end > start {
			rest := data[end-1:]
			end = choose(bytes.IndexByte(rest, separator) < 0, size, end+int64(bytes.IndexByte(rest, separator)))
		}
		chunk := data[start:end]
		if start = end; inTurn {
			chunk = nil
			for i := k - 1; i < int64(len(lines)); i += min(n, int64(len(lines))) {
				chunk = append(chunk, lines[i]...)
			}
		}
		switch err = p.Budget.Step(1); {
		case k == only:
			_, err = p.Stdout.Write(chunk)
		case only == 0 && (len(chunk) > 0 || !p.Has("e")):
			if err = p.next(); err == nil {
				_, err = p.out.Write(chunk)
			}
		}
	}
	return err
}
