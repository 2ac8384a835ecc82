// Package sed is the stream editor, with GNU's extensions.
package sed

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	statusUnreadable = 2
	statusFailure    = 4
)

// A failure is an error of input or output that ends the editing.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// All gives the family.
func All() []*utility.Utility {
	return []*utility.Utility{{
		Name: "sed", Effects: effect.ReadLocal | effect.WriteLocal,
		Flags: "n|quiet|silent e|expression= f|file= E|r|regexp-extended i|in-place[=] s|separate z|null-data " +
			"l|line-length= u|unbuffered follow-symlinks",
		Run: run, Exact: isExact, Touches: touches,
	}}
}

func inputs(c *utility.Call) []string {
	if c.Has("e", "f") || len(c.Operands) == 0 {
		return c.Operands
	}
	return c.Operands[1:]
}

func readScript(c *utility.Call, meter ere.Meter) (*script, error) {
	var pieces []piece
	expressions := 0
	addExpression := func(text string) {
		expressions++
		number := expressions
		pieces = append(pieces, piece{text, func(at int) string { return fmt.Sprintf("-e expression #%d, char %d", number, at) }})
	}
	for _, f := range c.Flags {
		switch f.Name {
		case "e":
			addExpression(f.Value)
		case "f":
			text, err := c.ReadFile(f.Value)
			if err != nil {
				return nil, failure{fmt.Errorf("couldn't open file %s: %w", f.Value, err)}
			}
			source := strings.TrimSuffix(string(text), "\n")
			pieces = append(pieces, piece{source, func(at int) string {
				return fmt.Sprintf("file %s line %d", f.Value, 1+strings.Count(source[:at], "\n"))
			}})
		}
	}
	if pieces == nil && len(c.Operands) == 0 {
		return nil, utility.Usage("no script was given")
	} else if pieces == nil {
		addExpression(c.Operands[0])
	}
	options := ere.Options{Syntax: ere.Basic, Dialect: ere.Sed, Bytes: !c.IsUTF8()}
	if c.Has("E") {
		options.Syntax = ere.Extended
	}
	return parse(pieces, options, meter)
}

func isExact(c *utility.Call) bool {
	if !c.IsC() || c.Has("f", "u", "follow-symlinks") || c.Value("i") != "" || c.Env("COLS") != "" {
		return false
	}
	s, err := readScript(c, c.Budget)
	if err != nil || s.odd || slices.ContainsFunc(s.commands, func(c command) bool { return c.name == 'R' || c.written() != "" }) {
		return false
	}
	return !c.Has("i") || !slices.ContainsFunc(inputs(c), func(name string) bool {
		info, err := c.Host.Lstat(name)
		return err != nil || !info.Mode().IsRegular() || info.Mode()&0o200 == 0
	})
}

// free is the meter of a forecast, which has no budget.
type free struct{}

func (free) Step(int) error    { return nil }
func (free) Reserve(int) error { return nil }

func touches(c *utility.Call) []utility.Target {
	classes := effect.ReadLocal
	if c.Has("i") {
		classes |= effect.WriteLocal
	}
	targets := append(utility.Targets(classes, inputs(c)...), utility.Targets(effect.ReadLocal, c.Values("f")...)...)
	if c.Has("f") {
		return targets
	}
	if s, err := readScript(c, free{}); err == nil {
		for _, command := range s.commands {
			if name := command.written(); name != "" {
				targets = append(targets, utility.Targets(effect.WriteLocal, name)...)
			} else if command.name == 'r' || command.name == 'R' {
				targets = append(targets, utility.Targets(effect.ReadLocal, command.text)...)
			}
		}
	}
	return targets
}

func run(c *utility.Call) (err error) {
	e := &editor{Call: c, separator: '\n', bytes: !c.IsUTF8()}
	if c.Has("z") {
		e.separator = 0
	}
	if e.width, err = strconv.Atoi(cmp.Or(c.Value("l"), "70")); err != nil {
		return fmt.Errorf("invalid line length: %s", c.Value("l"))
	}
	if e.script, err = readScript(c, c.Budget); err == nil {
		e.quiet = e.quiet || c.Has("n")
		if err = e.openFiles(); err == nil {
			err = e.editAll(inputs(c))
		}
		if closeErr := e.closeFiles(); err == nil || errors.Is(err, errQuit) {
			err = closeErr
		}
	}
	if f, ok := errors.AsType[failure](err); ok {
		c.Warn("%v", f.error)
		c.Status, err = statusFailure, nil
	}
	return err
}

func (e *editor) editAll(names []string) error {
	out := &sink{w: e.Stdout.Writer}
	switch {
	case len(names) == 0 && e.Has("i"):
		return failure{errors.New("no input files")}
	case len(names) == 0:
		return e.edit([]string{"-"}, out)
	case !e.Has("i", "s"):
		return e.edit(names, out)
	}
	for _, name := range names {
		var err error
		if e.Has("i") {
			err = e.editInPlace(name)
		} else {
			err = e.edit([]string{name}, out)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *editor) editInPlace(name string) error {
	in, err := e.Host.Open(name)
	if info, statErr := e.Host.Stat(name); statErr == nil && !info.Mode().IsRegular() {
		err = failure{fmt.Errorf("couldn't edit %s: not a regular file", name)}
	}
	if in != nil {
		_ = in.Close() // a file that cannot be read must not be replaced by nothing
	}
	if _, failed := errors.AsType[failure](err); failed || utility.Ends(err) {
		return err
	} else if err != nil {
		e.Warn("can't read %s: %v", name, err)
		e.Status = statusUnreadable
		return nil
	}
	if suffix := e.Value("i"); suffix != "" {
		if err := e.backUp(name, suffix); err != nil {
			return failure{fmt.Errorf("cannot rename %s: %w", name, err)}
		}
	}
	var ended error
	err = e.rewriteFile(name, func(w io.Writer) error {
		out := &sink{w: bufio.NewWriter(w)}
		if ended = e.edit([]string{name}, out); ended != nil && !errors.Is(ended, errQuit) {
			return ended
		}
		return out.w.Flush()
	})
	if err != nil && !errors.Is(err, ended) {
		return failure{fmt.Errorf("couldn't edit %s: %w", name, err)}
	}
	return ended
}

// rewriteFile also replaces a file that is read-only, which the host would refuse.
func (e *editor) rewriteFile(name string, write func(io.Writer) error) error {
	const ownerWrites = 0o200
	old, err := e.Host.Stat(name)
	if err != nil || old.Mode()&ownerWrites != 0 {
		return e.Host.Replace(name, write)
	}
	if err := e.Host.Chmod(name, old.Mode()|ownerWrites); err != nil {
		return err
	}
	return cmp.Or(e.Host.Replace(name, write), e.Host.Chmod(name, old.Mode()))
}

// backUp copies a file to its name with a suffix, or to the suffix with its name for each star.
func (e *editor) backUp(name, suffix string) error {
	backup := name + suffix
	if strings.Contains(suffix, "*") {
		backup = strings.ReplaceAll(suffix, "*", name)
	}
	if path.Clean(backup) == path.Clean(name) {
		return nil
	}
	return e.Host.Copy(name, backup)
}
