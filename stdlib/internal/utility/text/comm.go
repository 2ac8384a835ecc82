package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func comm() *utility.Utility {
	return &utility.Utility{
		Name: "comm", Effects: effect.ReadLocal,
		Flags: "1 2 3 check-order nocheck-order output-delimiter= total z|zero-terminated",
		Run:   runComm, Touches: utility.ReadsOperands,
		Exact: func(c *utility.Call) bool { return c.IsC() && !slices.Equal(c.Operands, []string{"-", "-"}) },
	}
}

// An orderCheck watches that the two files of comm or join are sorted. Unless it is told otherwise, it minds
// only once a line has gone without a partner.
type orderCheck struct {
	c             *utility.Call
	always, never bool
	unpaired      bool
	warned        [2]bool
}

func newOrderCheck(c *utility.Call) orderCheck {
	choice := c.Last("check-order", "nocheck-order")
	return orderCheck{c: c, always: choice == "check-order", never: choice == "nocheck-order"}
}

func (o *orderCheck) minds(file int) bool {
	return !o.never && !o.warned[file] && (o.always || o.unpaired)
}

func (o *orderCheck) complain(file int, complaint error) error {
	if o.always {
		return complaint
	}
	o.c.Warn("%v", complaint)
	o.warned[file] = true
	return nil
}

func (o *orderCheck) verdict() error {
	if o.warned[0] || o.warned[1] {
		return errors.New("input is not in sorted order")
	}
	return nil
}

// A commFile keeps the last two lines that were read.
type commFile struct {
	*source
	previous, line []byte
	ended          bool
}

func (f *commFile) advance(file int, order *orderCheck) error {
	line, ok := f.next()
	if f.ended = !ok; ok {
		f.previous, f.line = f.line, f.previous
		f.line = append(f.line[:0], line...)
	}
	if f.err == nil && order.minds(file) && bytes.Compare(f.previous, f.line) > 0 {
		return order.complain(file, fmt.Errorf("file %d is not in sorted order", file+1))
	}
	return f.err
}

func runComm(c *utility.Call) error {
	joint := "\t"
	switch joints := slices.Compact(c.Values("output-delimiter")); {
	case len(joints) > 1:
		return errors.New("multiple output delimiters specified")
	case len(joints) == 1:
		joint = cmp.Or(joints[0], "\x00")
	}
	if err := wantOperands(c, 2, 2); err != nil {
		return err
	}
	sources, closeAll, err := openAll(c, c.Operands)
	defer closeAll()
	if err != nil {
		return err
	}
	var shown [3]bool
	var indents [3]string
	for column, count := 0, 0; column < len(shown); column++ {
		if shown[column] = !c.Has(strconv.Itoa(column + 1)); shown[column] {
			indents[column] = strings.Repeat(joint, count)
			count++
		}
	}
	order, end := newOrderCheck(c), lineEnd(c)
	var totals [3]int
	err = compareFiles(sources, &order, func(column int, line []byte) error {
		if totals[column]++; !shown[column] {
			return nil
		}
		return write(c.Stdout, append(append(append(c.Stdout.AvailableBuffer(), indents[column]...), line...), end))
	})
	if err == nil && c.Has("total") {
		c.Printf("%d%s%d%[2]s%[4]d%[2]stotal%[5]c", totals[0], joint, totals[1], totals[2], end)
	}
	return cmp.Or(err, order.verdict())
}

// compareFiles calls emit with each line, and its column: 0 or 1 for the file that alone has it, 2 for both.
func compareFiles(sources []*source, order *orderCheck, emit func(column int, line []byte) error) error {
	files := [2]commFile{{source: sources[0]}, {source: sources[1]}}
	for column := 2; ; {
		for i := range files {
			if column == i || column == 2 {
				if err := files[i].advance(i, order); err != nil {
					return err
				}
			}
		}
		switch sign := bytes.Compare(files[0].line, files[1].line); {
		case files[0].ended && files[1].ended:
			return nil
		case files[1].ended || !files[0].ended && sign < 0:
			column, order.unpaired = 0, true
		case files[0].ended || sign > 0:
			column, order.unpaired = 1, true
		default:
			column = 2
		}
		if err := emit(column, files[column%2].line); err != nil {
			return err
		}
	}
}
