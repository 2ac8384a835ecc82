package text

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func uniq() *utility.Utility {
	return &utility.Utility{
		Name: "uniq", Effects: effect.ReadLocal | effect.WriteLocal, Rewrite: numberAsFlag("-f", "fsw"),
		Flags: "c|count d|repeated D all-repeated[=] group[=] u|unique i|ignore-case " +
			"f|skip-fields= s|skip-chars= w|check-chars= z|zero-terminated",
		Run: runUniq,
		Exact: func(c *utility.Call) bool {
			return c.IsC() && (len(c.Operands) == 0 || len(c.Operands) == 1 && !strings.HasPrefix(c.Operands[0], "+"))
		},
		Touches: func(c *utility.Call) []utility.Target {
			n := min(len(c.Operands), 1)
			return append(utility.Targets(effect.ReadLocal, c.Operands[:n]...), utility.Targets(effect.WriteLocal, c.Operands[n:]...)...)
		},
	}
}

// A grouper finds runs of lines that are alike, and prints some of each.
type grouper struct {
	fields, skipped, width int
	foldsCase, counts      bool
	// What is printed: a line that stands alone, one line of a run, and the others of a run.
	single, repeated, others bool
	before, between, after   bool // where an empty line goes
	end                      byte

	w      *bufio.Writer
	line   []byte // the first of the run; the latest if the others are printed
	key    []byte
	size   int
	hasRun bool // one has been printed
}

func runUniq(c *utility.Call) error {
	g := &grouper{width: math.MaxInt, foldsCase: c.Has("i"), counts: c.Has("c"), end: lineEnd(c)}
	if err := cmp.Or(g.parseKey(c), wantOperands(c, 0, 2), g.parseOutput(c)); err != nil {
		return err
	}
	names := operandsOrStdin(c)
	in, err := c.Open(names[0])
	if err == nil {
		defer in.Close()
		outputs := slices.DeleteFunc(names[1:], func(name string) bool { return name == "-" })
		err = withOutput(c, outputs, "", func(w *bufio.Writer) error { return g.run(w, c.Lines(in, g.end)) })
	} else {
		err = fmt.Errorf("%s: %w", c.QuoteIfNeeded(names[0]), err)
	}
	if errors.Is(err, host.EISDIR) && len(names) == 1 {
		return fmt.Errorf("error reading %s", c.Quote(names[0]))
	}
	return err
}

func (g *grouper) parseKey(c *utility.Call) error {
	for _, f := range c.Flags {
		n, ok := parseCount(f.Value)
		var what string
		switch f.Name {
		case "f":
			g.fields, what = n, "fields to skip"
		case "s":
			g.skipped, what = n, "bytes to skip"
		case "w":
			g.width, what = n, "bytes to compare"
		default:
			continue
		}
		if !ok {
			return fmt.Errorf("%s: invalid number of %s", f.Value, what)
		}
	}
	return nil
}

func (g *grouper) parseOutput(c *utility.Call) (err error) {
	g.others = c.Has("D", "all-repeated", "group")
	g.single, g.repeated = !c.Has("d", "D", "all-repeated"), !c.Has("u")
	method := ""
	switch {
	case c.Has("group") && c.Has("c", "d", "D", "all-repeated", "u"):
		return utility.Usage("--group is mutually exclusive with -c/-d/-D/-u")
	case g.counts && g.others:
		return utility.Usage("printing all duplicated lines and repeat counts is meaningless")
	case c.Has("group"):
		method, err = c.Choose("--group", cmp.Or(c.Value("group"), "separate"), "prepend", "append", "separate", "both")
	case c.Last("D", "all-repeated") == "all-repeated":
		method, err = c.Choose("--all-repeated", cmp.Or(c.Value("all-repeated"), "none"), "none", "prepend", "separate")
	}
	g.before, g.after = method == "prepend" || method == "both", method == "append" || method == "both"
	g.between = method != "" && method != "none"
	return err
}

func (g *grouper) keyOf(line []byte) []byte {
	at := 0
	for n := g.fields; n > 0 && at < len(line); n-- {
		at = skipWord(line, skipBlanks(line, at))
	}
	line = line[min(at+g.skipped, len(line)):]
	return line[:min(g.width, len(line))]
}

func (g *grouper) run(w *bufio.Writer, lines *utility.Lines) error {
	g.w = w
	// With no flag, a line need not wait for the end of its run.
	prompt := g.single && g.repeated && !g.counts
	for lines.Scan() {
		line := lines.Bytes()
		same := g.size > 0 && compareText(g.key, g.keyOf(line), g.foldsCase) == 0
		switch {
		case prompt:
		case !same:
			g.finishRun()
		case g.others:
			g.print(g.size == 1)
		}
		if !same {
			g.size = 0
		}
		if g.size++; !same || g.others {
			g.line = append(g.line[:0], line...)
			if g.key = g.keyOf(g.line); prompt {
				g.print(!same)
			}
		}
	}
	if !prompt {
		g.finishRun()
	}
	if g.after && g.hasRun {
		_ = w.WriteByte(g.end) // w keeps its failure
	}
	return lines.Err()
}

func (g *grouper) finishRun() {
	if g.size == 1 && g.single || g.size > 1 && g.repeated {
		g.print(!g.others)
	}
}

func (g *grouper) print(startsRun bool) {
	out := g.w.AvailableBuffer()
	if startsRun && (g.before || g.between && g.hasRun) {
		out = append(out, g.end)
	}
	if g.hasRun = true; g.counts {
		count := strconv.Itoa(g.size)
		out = append(append(append(out, "       "[min(len(count), 7):]...), count...), ' ')
	}
	_, _ = g.w.Write(append(append(out, g.line...), g.end)) // w keeps its failure
}
