package files

import (
	"bytes"
	"io"
	"strconv"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func cat() *utility.Utility {
	return &utility.Utility{
		Name: "cat", Effects: reads, Touches: utility.ReadsOperands, Run: runCat,
		Flags: "A|show-all b|number-nonblank e E|show-ends n|number s|squeeze-blank t T|show-tabs u v|show-nonprinting",
		Exact: func(c *utility.Call) bool { return !c.IsTerminal(host.Stdin) || len(c.Operands) > 0 },
	}
}

func runCat(c *utility.Call) error {
	var out io.Writer = c.Stdout
	if !c.HasOnly("u") {
		m := &marker{
			out: c.Stdout, number: c.Has("n", "b"), numberEmpty: !c.Has("b"), squeeze: c.Has("s"),
			ends: c.Has("A", "e", "E"), tabs: c.Has("A", "t", "T"), controls: c.Has("A", "e", "t", "v"),
		}
		defer m.releaseReturn()
		out = m
	}
	return c.EachInput(c.Operands, func(name string, r io.Reader) error {
		if feedsItself(c, r.(*utility.Input)) {
			c.Fail("%s: input file is output file", c.QuoteIfNeeded(name))
			return nil
		}
		_, err := io.Copy(out, r)
		return err
	})
}

// feedsItself reports whether copying a file to standard output would never end.
func feedsItself(c *utility.Call, in *utility.Input) bool {
	output, err := c.Host.StreamFile(host.Stdout).Stat()
	if err != nil || !output.Mode().IsRegular() {
		return false
	}
	if input, err := in.Stat(); err != nil || !vfs.SameFile(input, output) {
		return false
	}
	at, err := in.Seek(0, io.SeekCurrent)
	return err == nil && at < output.Size()+int64(c.Stdout.Buffered())
}

// A marker numbers lines and shows what cannot be seen. A line may run on from one file into the next.
type marker struct {
	out                          *utility.Output
	number, numberEmpty, squeeze bool
	ends, tabs, controls         bool

	lines             int64
	midLine, wasEmpty bool
	heldReturn        bool // it is shown as ^M if a line feed follows
	buffer            []byte
}

func (m *marker) Write(p []byte) (int, error) {
	m.buffer = m.buffer[:0]
	for line := range bytes.Lines(p) {
		text, ended := bytes.CutSuffix(line, []byte("\n"))
		if !m.midLine {
			isEmpty := len(text) == 0
			if isEmpty && m.wasEmpty && m.squeeze {
				continue
			}
			if m.wasEmpty = isEmpty; m.number && (m.numberEmpty || !isEmpty) {
				m.addNumber()
			}
		}
		m.addText(text)
		if m.midLine = !ended; ended {
			m.buffer = append(append(m.buffer, choose(m.heldReturn, "^M", "")...), choose(m.ends, "$\n", "\n")...)
			m.heldReturn = false
		}
	}
	_, err := m.out.Write(m.buffer)
	return len(p), err
}

func (m *marker) addNumber() {
	const padding = "      "
	var scratch [20]byte
	m.lines++
	digits := strconv.AppendInt(scratch[:0], m.lines, 10)
	m.buffer = append(append(append(m.buffer, padding[min(len(digits), len(padding)):]...), digits...), '\t')
}

func (m *marker) addText(text []byte) {
	if m.ends && !m.controls && len(text) > 0 {
		m.buffer = append(m.buffer, choose(m.heldReturn, "\r", "")...)
		text, m.heldReturn = bytes.CutSuffix(text, []byte("\r"))
	}
	if !m.tabs && !m.controls {
		m.buffer = append(m.buffer, text...)
		return
	}
	for _, b := range text {
		show := choose(b == '\t', m.tabs, m.controls)
		if show && b >= 0x80 {
			m.buffer, b = append(m.buffer, "M-"...), b-0x80
		}
		if show && (b < ' ' || b == 0x7f) {
			m.buffer, b = append(m.buffer, '^'), b^0x40
		}
		m.buffer = append(m.buffer, b)
	}
}

func (m *marker) releaseReturn() {
	if m.heldReturn {
		_ = m.out.WriteByte('\r') // a failure is kept
	}
}
