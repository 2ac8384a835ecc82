package text

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func column() *utility.Utility {
	return &utility.Utility{
		Name: "column", Effects: effect.ReadLocal,
		Flags: "t|table s|separator= o|output-separator= N|table-columns= d|table-noheadings R|table-right= H|table-hide= " +
			"l|table-columns-limit= L|keep-empty-lines|table-empty-lines c|output-width= x|fillrows",
		Run: runColumn, Touches: utility.ReadsOperands,
	}
}

func runColumn(c *utility.Call) error {
	width, err := strconv.ParseUint(c.Value("c"), 10, 31)
	switch {
	case !c.Has("c"):
		width = uint64(screenWidth(c))
	case err != nil:
		return fmt.Errorf("invalid columns argument: '%s'", c.Value("c"))
	}
	switch {
	case c.Has("t") && c.Has("x"):
		return errors.New("mutually exclusive arguments: --table --fillrows")
	case !c.Has("t") && c.Has("N", "R", "H"):
		return errors.New("option --table required for all --table-*")
	}
	var entries []string
	keepsEmpty := c.Has("L")
	err = c.EachInput(c.Operands, func(_ string, r io.Reader) error {
		lines := c.Lines(r, '\n')
		for lines.Scan() {
			line := lines.Text()
			if err := c.Budget.Reserve((1 + len(line)) * int(unsafe.Sizeof(line))); err != nil {
				return err
			}
			if strings.Trim(line, " \t\v\f\r") != "" {
				entries = append(entries, line)
			} else if keepsEmpty {
				entries = append(entries, "")
			}
		}
		return lines.Err()
	})
	switch {
	case err != nil || len(entries) == 0:
		return err
	case c.Has("t"):
		return printTable(c, entries)
	}
	return printGrid(c, entries, int(width))
}

func screenWidth(c *utility.Call) int {
	given, _ := parseCount(c.Env("COLUMNS"))
	if terminal := c.Host.Terminal(host.Stdout); terminal.IsTerminal && terminal.Width > 0 {
		return terminal.Width
	}
	return cmp.Or(given, 80)
}

// textWidth counts the cells of a terminal. An escape sequence that sets a colour takes none.
func textWidth(text string) (width int) {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch text = text[size:]; {
		case ' ' <= r && r <= '~':
			width++
		case r == '\x1b' && strings.HasPrefix(text, "["):
			if rest, ok := strings.CutPrefix(strings.TrimLeft(text[1:], "0123456789;"), "m"); ok {
				text = rest
			}
		default:
			width += runeWidth(r)
		}
	}
	return width
}

// printGrid sets entries side by side, at tab stops.
func printGrid(c *utility.Call, entries []string, screen int) error {
	widest := 0
	for _, entry := range entries {
		widest = max(widest, textWidth(entry))
	}
	cell := widest/tabSize + 1 // in tabs
	across := max(screen/(cell*tabSize), 1)
	down := (len(entries) + across - 1) / across
	rowStep, step := 1, down
	if c.Has("x") {
		rowStep, step = across, 1
	}
	for row := range down {
		var line strings.Builder
		for n, i := 1, row*rowStep; ; n, i = n+1, i+step {
			if line.WriteString(entries[i]); n == across || i+step >= len(entries) {
				break
			}
			line.WriteString(strings.Repeat("\t", cell-textWidth(entries[i])/tabSize))
		}
		if _, err := c.Stdout.WriteString(line.String() + "\n"); err != nil {
			return err
		}
	}
	return nil
}
