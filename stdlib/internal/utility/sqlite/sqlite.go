// Package sqlite has the sqlite3 utility.
package sqlite

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/database"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// All gives the family.
func All() []*utility.Utility {
	return []*utility.Utility{{
		Name: "sqlite3", Effects: effect.ReadLocal | effect.WriteLocal, Run: run,
		Flags: "bail batch readonly cmd= init= header|headers noheader separator= newline= nullvalue= list csv tabs json line column table markdown box quote",
		Rewrite: func(args []string) []string { // its long flags have one dash
			for i, arg := range args {
				takesValue := i > 0 && slices.Contains([]string{"--cmd", "--init", "--separator", "--newline", "--nullvalue"}, args[i-1])
				if len(arg) > 1 && arg[0] == '-' && arg[1] != '-' && !takesValue {
					args[i] = "-" + arg
				}
			}
			return args
		},
	}}
}

type shell struct {
	*utility.Call
	db *database.Console
	format
	bails bool
	file  *host.File // where output goes instead
	once  bool       // and only for one statement
	depth int        // of .read
}

// errQuit ends the input, with whatever status has been set.
var errQuit = errors.New("quit")

func run(c *utility.Call) (err error) {
	s := &shell{Call: c, bails: c.Has("bail"), format: format{out: c.Stdout, budget: c.Budget, mode: "list", separator: "|", newline: "\n"}}
	path, commands := ":memory:", []string(nil)
	if len(c.Operands) > 0 {
		path, commands = cmp.Or(c.Operands[0], path), c.Operands[1:]
	}
	denied := c.Host.Access(path, vfs.Write)
	if s.db, err = database.OpenConsole(c.Host, path, !c.Has("readonly") && (denied == nil || host.IsMissing(denied))); err != nil {
		return fmt.Errorf("unable to open database %q: %w", path, err)
	}
	defer func() { err = cmp.Or(err, s.redirect(""), s.db.Close()) }()
	for _, flag := range c.Flags {
		if err == nil {
			err = s.apply(flag)
		}
	}
	for _, command := range commands {
		if err == nil {
			err = s.argument(command)
		}
	}
	if err == nil && len(commands) == 0 {
		err = s.read(c.Stdin)
	}
	if errors.Is(err, errQuit) {
		return nil
	}
	return err
}

func (s *shell) apply(flag utility.Flag) error {
	switch flag.Name {
	case "bail", "batch", "readonly":
	case "cmd":
		return s.argument(flag.Value)
	case "init":
		return s.readFile(flag.Value)
	case "header", "noheader":
		s.headers, s.headersChosen = flag.Name == "header", true
	case "separator":
		s.separator = flag.Value
	case "newline":
		s.newline = flag.Value
	case "nullvalue":
		s.null = flag.Value
	default: // unlike .mode, a flag leaves these alone
		newline, headers := s.newline, s.headers
		err := s.setMode(flag.Name)
		s.newline, s.headers = newline, headers
		return err
	}
	return nil
}

func (s *shell) execute(text string) error {
	if strings.HasPrefix(text, ".") {
		return s.command(text)
	}
	err := s.db.Each(text, s.show)
	if s.once {
		return cmp.Or(err, s.redirect(""))
	}
	return err
}

// argument runs a command of the command line, whose failure is the end.
func (s *shell) argument(text string) error {
	err := s.execute(text)
	if err == nil || utility.Ends(err) || errors.Is(err, errQuit) {
		return err
	}
	label := "Error: "
	s.Status = 1
	if fault, ok := errors.AsType[*database.Fault](err); ok {
		if s.Status, label = fault.Code, "Error: in prepare, "; fault.Compiled {
			label = "Error: stepping, "
		}
	}
	s.complain(label, err)
	return errQuit
}

func (s *shell) complain(label string, err error) {
	if fault, ok := errors.AsType[*database.Fault](err); ok && fault.Code > int(sqlite3.ERROR) {
		err = fmt.Errorf("%w (%d)", err, fault.Code)
	}
	fmt.Fprintf(s.Stderr, "%s%v\n", label, err)
}

func (s *shell) readFile(name string) error {
	const deepest = 25
	if s.depth++; s.depth > deepest {
		return errors.New("files are read too deeply")
	}
	defer func() { s.depth-- }()
	f, err := s.Open(name)
	if err != nil {
		return fmt.Errorf("cannot open %q: %w", name, err)
	}
	defer f.Close()
	return s.read(f)
}

func (s *shell) read(r io.Reader) error {
	var pending strings.Builder
	var scan scanner
	trigger := regexp.MustCompile(`(?i)^\s*create\s+(temp\w*\s+)?trigger\b`)
	lines, start := s.Lines(r, '\n'), 0
	for n := 1; lines.Scan(); n++ {
		line := strings.TrimSuffix(lines.Text(), "\r")
		if pending.Len() == 0 {
			if line = strings.TrimPrefix(line, "\ufeff"); strings.HasPrefix(line, "#") {
				continue
			}
			if start = n; strings.HasPrefix(line, ".") {
				if err := s.attempt(line, n); err != nil {
					return err
				}
				continue
			}
		}
		scan.feed(line)
		if err := s.Budget.Reserve(len(line)); err != nil {
			return err
		}
		if pending.WriteString(line + "\n"); scan.isComplete(trigger) {
			if err := s.attempt(pending.String(), start); err != nil {
				return err
			}
			pending, scan = strings.Builder{}, scanner{}
		}
	}
	return cmp.Or(lines.Err(), s.attempt(pending.String(), start))
}

// attempt runs a command of a script, which goes on after a failure unless it is to bail out.
func (s *shell) attempt(text string, line int) error {
	err := s.execute(text)
	if err == nil || utility.Ends(err) || errors.Is(err, errQuit) {
		return err
	}
	label := "Error: "
	if fault, ok := errors.AsType[*database.Fault](err); ok && fault.Compiled {
		label = fmt.Sprintf("Runtime error near line %d: ", line)
	} else if ok {
		label = fmt.Sprintf("Parse error near line %d: ", line)
	}
	s.complain(label, err)
	if s.Status = 1; s.bails {
		return errQuit
	}
	return nil
}
