package text

import (
	"fmt"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func paste() *utility.Utility {
	return &utility.Utility{
		Name: "paste", Effects: effect.ReadLocal, Flags: "d|delimiters= s|serial z|zero-terminated",
		Run: runPaste, Exact: utility.Always, Touches: utility.ReadsOperands,
	}
}

// A cycle is joints that are used in turn.
type cycle []string

func (j cycle) at(i int) string { return j[i%len(j)] }

func parseJoints(c *utility.Call) (joints cycle, err error) {
	list := c.Value("d")
	switch {
	case !c.Has("d"):
		return cycle{"\t"}, nil
	case list == "":
		return cycle{""}, nil
	}
	for i := 0; i < len(list); i++ {
		joint := list[i : i+1]
		if joint == `\` {
			if i++; i == len(list) {
				return nil, fmt.Errorf("delimiter list ends with an unescaped backslash: %s", list)
			}
			joint = list[i : i+1]
			if known := strings.Index("btnvfr", joint); known >= 0 {
				joint = string(rune('\b' + known))
			} else if joint == "0" {
				joint = ""
			}
		}
		joints = append(joints, joint)
	}
	return joints, nil
}

func runPaste(c *utility.Call) error {
	joints, err := parseJoints(c)
	switch {
	case err != nil:
		return err
	case c.Has("s"):
		return c.EachInput(c.Operands, func(_ string, r io.Reader) error { return pasteSerially(c, joints, r) })
	}
	files, closeAll, err := openAll(c, operandsOrStdin(c))
	defer closeAll()
	if err != nil {
		return err
	}
	var row []byte
	for end := lineEnd(c); err == nil; err = write(c.Stdout, append(row, end)) {
		row = row[:0]
		found := false
		for i, f := range files {
			line, ok := f.next()
			if found = found || ok; f.err != nil {
				return f.err
			}
			if row, err = appendJoined(c, row, i > 0, joints.at(max(i-1, 0)), line); err != nil {
				return err
			}
		}
		if !found {
			break
		}
	}
	return err
}

func pasteSerially(c *utility.Call, joints cycle, r io.Reader) error {
	end := lineEnd(c)
	lines := c.Lines(r, end)
	for i := 0; lines.Scan(); i++ {
		if i > 0 {
			_, _ = c.Stdout.WriteString(joints.at(i - 1)) // the next write tells of its failure
		}
		if err := write(c.Stdout, lines.Bytes()); err != nil {
			return err
		}
	}
	if err := c.Stdout.WriteByte(end); err != nil {
		return err
	}
	return lines.Err()
}

// A source is one of several files that are read side by side.
type source struct {
	name  string // as messages show it
	lines *utility.Lines
	err   error
}

// next gives a line, which is good until the next call.
func (s *source) next() (line []byte, ok bool) {
	if s.lines.Scan() {
		return s.lines.Bytes(), true
	}
	if err := s.lines.Err(); err != nil {
		s.err = fmt.Errorf("%s: %w", s.name, err)
	}
	return nil, false
}

// openAll opens some files. Each "-" takes its lines from the same place.
func openAll(c *utility.Call, names []string) (sources []*source, closeAll func(), err error) {
	var files []*utility.Input
	closeAll = func() {
		for _, f := range files {
			_ = f.Close() // it was only read
		}
	}
	shared := c.Lines(c.Stdin, lineEnd(c))
	for _, name := range names {
		s := &source{name: c.QuoteIfNeeded(name), lines: shared}
		if name != "-" {
			in, err := c.Open(name)
			if err != nil {
				return nil, closeAll, fmt.Errorf("%s: %w", s.name, err)
			}
			files, s.lines = append(files, in), c.Lines(in, lineEnd(c))
		}
		sources = append(sources, s)
	}
	return sources, closeAll, nil
}
