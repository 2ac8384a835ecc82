// Package bc is the calculator language, with GNU's extensions. A line is parsed into closures and run at once.
package bc

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	mainProgram       = "(main)"
	defaultLineLength = 70
)

// Utility declares bc.
func Utility() *utility.Utility {
	return &utility.Utility{Name: "bc", Effects: effect.ReadLocal, Flags: "l|mathlib q|quiet", Run: run, Touches: utility.ReadsOperands}
}

// A console is the streams of a program.
type console struct {
	utility    *utility.Call
	stdin      *bufio.Reader
	column     int
	lineLength int // 0 for no limit
}

func run(c *utility.Call) error {
	m := &machine{
		calculator: calculator{budget: c.Budget},
		console:    console{utility: c, stdin: bufio.NewReader(c.Stdin), lineLength: lineLength(c)},
		symbols:    map[string]*symbol{}, last: symbol{value: whole(0)}, inputBase: 10, outputBase: 10,
	}
	if c.Has("l") {
		m.loadLibrary()
	}
	var err error
	for i := 0; i < len(c.Operands) && err == nil; i++ {
		err = m.runFile(c.Operands[i])
	}
	if err == nil {
		err = m.run("(standard_in)", m.stdin)
	}
	if errors.Is(err, errHalt) {
		return nil
	}
	return err
}

func lineLength(c *utility.Call) int {
	text, isSet := c.LookupEnv("BC_LINE_LENGTH")
	if n, _ := strconv.Atoi(text); isSet && (n == 0 || n >= 3) {
		return n
	}
	return defaultLineLength
}

func (m *machine) runFile(name string) error {
	in, err := m.utility.Open(name)
	if err != nil {
		return fmt.Errorf("%s: %w", m.utility.QuoteIfNeeded(name), err)
	}
	defer in.Close()
	return m.run(name, bufio.NewReader(in))
}

// run goes on after a mistake in the program, which changes no status.
func (m *machine) run(name string, in *bufio.Reader) error {
	p := &parser{scanner: &scanner{in: in, budget: m.budget, line: 1}, m: m}
	for {
		item := p.item()
		switch {
		case p.err != nil && !errors.Is(p.err, io.EOF):
			return p.err
		case errors.Is(p.mistake, errHalt):
			return errHalt
		case p.mistake != nil:
			m.complain(fmt.Sprintf("%s %d: %v", name, p.line, p.mistake))
			p.resume()
			continue
		case item == nil:
			return nil
		}
		m.running = mainProgram
		item()
		if f, ok := errors.AsType[fault](m.err); ok {
			m.complain(fmt.Sprintf("Runtime error (func=%s): %v", m.running, f))
		} else if m.err != nil {
			return m.err
		}
		m.err = nil
	}
}

func (m *machine) complain(line string) {
	_, _ = io.WriteString(m.utility.Stderr, line+"\n") // there is nowhere left to complain
}

func (m *machine) warn(text string) {
	m.complain(fmt.Sprintf("Runtime warning (func=%s): %s", m.running, text))
}

// write breaks long lines with a backslash, as the scanner can read them back.
func (m *machine) write(text string) {
	out := m.utility.Stdout.AvailableBuffer()
	for _, b := range []byte(text) {
		if m.column++; b == '\n' {
			m.column = 0
		} else if m.column == m.lineLength-1 {
			out, m.column = append(out, "\\\n"...), 1
		}
		out = append(out, b)
	}
	if m.err == nil {
		_, m.err = m.utility.Stdout.Write(out)
	}
}

func (m *machine) show(n number, end string) {
	if m.afford(n.size()) {
		m.write(m.format(n, m.outputBase) + end)
		m.last.value = n
	}
}

// read gives the next number on standard input.
func (m *machine) read() number {
	s := scanner{in: m.stdin, budget: m.budget}
	for negative := false; ; {
		switch t := s.scan(); t.kind {
		case endOfInput:
			if errors.Is(s.err, io.EOF) {
				return m.fail(fault("read() found no number"))
			}
			return m.fail(s.err)
		case constant:
			if negative {
				return m.parse(t.text, m.inputBase).negated()
			}
			return m.parse(t.text, m.inputBase)
		default:
			negative = t.text == "-"
		}
	}
}
