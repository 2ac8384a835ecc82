package bytes

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func hexdumpUtility() *utility.Utility {
	return &utility.Utility{
		Name: "hexdump", Effects: effect.ReadLocal, Run: runHexdump, Touches: utility.ReadsOperands,
		Flags: "C|canonical b|one-byte-octal c|one-byte-char d|two-bytes-decimal o|two-bytes-octal x|two-bytes-hex " +
			"e|format= n|length= s|skip= v|no-squeezing",
	}
}

// A hexUnit is a part of a format, such as 8/2 "%04x ".
type hexUnit struct {
	times, size int
	isCounted   bool
	pieces      []hexPiece
}

// A hexPiece is text, and then a conversion if verb is not empty.
type hexPiece struct {
	text, verb string
	layout     string // for Go's fmt
	width      int
	size       int
}

type hexdump struct {
	formats [][]hexUnit
	last    *hexUnit // what is written at the end
	size    int
}

func runHexdump(c *utility.Call) error {
	var h hexdump
	for _, text := range hexFormats(c) {
		if err := h.add(text); err != nil {
			return err
		}
	}
	skip, badSkip := count(c, "s", 0)
	limit, badLimit := count(c, "n", math.MaxInt64)
	if err := cmp.Or(badSkip, badLimit); err != nil || h.size == 0 {
		return err
	}
	d := dump{out: c.Stdout, size: h.size, skip: skip, limit: limit, squeezes: !c.Has("v"), format: h.format}
	if err := d.run(c, c.Operands); err != nil || h.last == nil || d.offset == 0 {
		return err
	}
	line, _ := h.last.append(nil, []byte{0}, 0, d.offset)
	_, err := c.Stdout.Write(line)
	return err
}

func hexFormats(c *utility.Call) (formats []string) {
	plain := func(fields string) []string { return []string{`"%07.7_Ax\n"`, `"%07.7_ax " ` + fields + ` "\n"`} }
	named := map[string][]string{
		"b": plain(`16/1 "%03o "`), "c": plain(`16/1 "%3_c "`), "d": plain(`8/2 "  %05u "`), "o": plain(`8/2 " %06o "`), "x": plain(`8/2 "   %04x "`),
		"C": {`"%08.8_Ax\n"`, `"%08.8_ax  " 8/1 "%02x " "  " 8/1 "%02x "`, `"  |" 16/1 "%_p" "|\n"`},
	}
	for _, flag := range c.Flags {
		if formats = append(formats, named[flag.Name]...); flag.Name == "e" {
			formats = append(formats, flag.Value)
		}
	}
	if formats == nil {
		return plain(`8/2 "%04x "`)
	}
	return formats
}

func (h *hexdump) add(format string) error {
	unitPattern := regexp.MustCompile(`^\s*(\d{0,4})\s*(?:/\s*([1248]))?\s*"([^"]*)"\s*`)
	var units []hexUnit
	for rest := format; rest != ""; {
		match := unitPattern.FindStringSubmatch(rest)
		if match == nil {
			return fmt.Errorf("bad format {%s}", format)
		}
		rest = rest[len(match[0]):]
		u := hexUnit{isCounted: match[1] != ""}
		u.times, _ = strconv.Atoi(cmp.Or(match[1], "1"))
		size, _ := strconv.Atoi(match[2]) // zero if it is left out
		text, _ := quote.AppendDecoded(nil, match[3], quote.Format)
		if err := u.parse(string(text), size); err != nil {
			return err
		}
		if slices.ContainsFunc(u.pieces, func(p hexPiece) bool { return strings.HasPrefix(p.verb, "_A") }) {
			h.last = &u
			break
		}
		units = append(units, u)
	}
	if h.formats, h.size = append(h.formats, units), max(h.size, bytesOf(units)); h.size > maxBlock {
		return fmt.Errorf("a format may take %d bytes at most", maxBlock)
	}
	return nil
}

func bytesOf(units []hexUnit) (total int) {
	for _, u := range units {
		total += u.times * u.size
	}
	return total
}

func (u *hexUnit) parse(text string, size int) error {
	conversion := regexp.MustCompile(`^%([-+ #0]*(\d{0,2})(?:\.\d{1,2})?)([diouxXc]|_[cp]|_[aA][dox])`)
	for text != "" {
		before, _, converts := strings.Cut(text, "%")
		p := hexPiece{text: before}
		if text = text[len(before):]; converts {
			match := conversion.FindStringSubmatch(text)
			if match == nil {
				return fmt.Errorf("bad conversion character %s", text[:min(len(text), 2)])
			}
			text, p.verb = text[len(match[0]):], match[3]
			p.width, _ = strconv.Atoi(match[2])
			switch letter := p.verb[len(p.verb)-1:]; {
			case letter == "c", letter == "p":
				p.layout, p.size = "%"+match[1]+"s", 1
			case p.verb[0] == '_':
				p.layout = "%" + match[1] + letter
			default:
				p.layout, p.size = "%"+match[1]+strings.NewReplacer("i", "d", "u", "d").Replace(letter), cmp.Or(size, 4)
			}
		}
		u.pieces, u.size = append(u.pieces, p), u.size+p.size
	}
	u.size = max(u.size, size)
	return nil
}

func (h *hexdump) format(line, block []byte, offset int64) []byte {
	for _, units := range h.formats {
		at := 0
		for i, u := range units {
			if i == len(units)-1 && !u.isCounted && u.size > 0 {
				u.times += (h.size - bytesOf(units)) / u.size // it fills the block
			}
			line, at = u.append(line, block, at, offset)
		}
	}
	return line
}

// append gives the place in the block that it has reached. Conversions past the end are blank.
func (u hexUnit) append(line, block []byte, at int, offset int64) ([]byte, int) {
	for range u.times {
		for _, p := range u.pieces {
			if line = append(line, p.text...); at >= len(block) {
				line = appendRepeated(line, ' ', p.width)
			} else if p.verb != "" {
				line = fmt.Appendf(line, p.layout, p.operand(block[at:], offset+int64(at)))
			}
			at += p.size
		}
	}
	if n := len(u.pieces); u.times > 1 && n > 0 && u.pieces[n-1].verb == "" && strings.IndexByte(" \t\n", line[len(line)-1]) >= 0 {
		line = line[:len(line)-1]
	}
	return line, at
}

func (p hexPiece) operand(rest []byte, offset int64) any {
	switch p.verb {
	case "c":
		return rest[:1]
	case "_c":
		return appendCharacter(nil, rest[0])
	case "_p":
		return appendVisible(nil, rest[:1])
	case "d", "i":
		return signed(word(rest, p.size, false), p.size)
	case "o", "u", "x", "X":
		return word(rest, p.size, false)
	}
	return offset
}
