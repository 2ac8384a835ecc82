package jq

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// inputs are the values that the files of a command line hold, read as one text.
type inputs struct {
	*machine
	names      []string
	raw, slurp bool
	decoder    decoder
	events     filter // takes each value apart, for --stream
	queue      array

	file    *utility.Input
	lines   *utility.Lines
	name    string
	number  int // of the lines of the file that have ended
	text    []byte
	failed  bool // a file could not be read
	slurped bool
}

func (in *inputs) line() ([]byte, error) {
	for in.lines == nil || !in.lines.Scan() {
		if in.lines != nil {
			in.report(in.lines.Err())
			in.close()
		}
		if in.err != nil {
			return nil, in.err
		} else if len(in.names) == 0 {
			return nil, io.EOF
		}
		var err error
		in.name, in.names, in.number = in.names[0], in.names[1:], 0
		if in.file, err = in.Open(in.name); err == nil {
			in.lines = in.Lines(in.file, '\n')
		}
		in.report(err)
	}
	if in.text = append(in.text[:0], in.lines.Bytes()...); in.number == 0 && !in.raw {
		in.text = bytes.TrimPrefix(in.text, []byte("\uFEFF"))
	}
	if in.lines.Terminated() {
		in.text, in.number = append(in.text, '\n'), in.number+1
	}
	return in.text, nil
}

func (in *inputs) report(err error) {
	if utility.Ends(err) || err != nil && in.Stdout.Flush() != nil {
		in.err = err
	} else if err != nil {
		in.Warn("error: Could not open file %s: %v", in.name, err)
		in.failed = true
	}
}

func (in *inputs) close() {
	if in.lines != nil {
		_ = in.file.Close() // it was only read
		in.lines = nil
	}
}

// next gives io.EOF when no value is left.
func (in *inputs) next() (value, error) {
	if !in.slurp {
		return in.one()
	} else if in.slurped {
		return nil, io.EOF
	}
	in.slurped = true
	for all := (array{}); ; {
		v, err := in.one()
		switch {
		case errors.Is(err, io.EOF) && in.raw:
			return join(in.machine, all, array{""})
		case errors.Is(err, io.EOF):
			return all, nil
		case err != nil:
			return nil, err
		}
		all = append(all, v)
	}
}

func (in *inputs) one() (value, error) {
	if in.raw {
		line, err := in.line()
		if in.reserve(len(line)); !in.slurp {
			line = bytes.TrimSuffix(line, []byte{'\n'})
		}
		return validText(line), err
	}
	if len(in.queue) == 0 {
		v, err := in.decoder.next()
		if err != nil || in.events == nil {
			return v, err
		} else if in.queue, err = in.collect(in.events, nil, v); err != nil {
			return nil, err
		}
	}
	v := in.queue[0]
	in.queue = in.queue[1:]
	return v, nil
}

// place says how far the reading has come.
func (in *inputs) place() string {
	name, _ := inputName(in.machine, nil, nil)
	if name == nil {
		return "<unknown>"
	}
	return fmt.Sprintf("%s:%d", name, in.number)
}

func inputName(m *machine, _ value, _ array) (value, error) {
	switch m.inputs.name {
	case "":
		return nil, nil
	case "-":
		return "<stdin>", nil
	}
	return m.inputs.name, nil
}

func inputLine(m *machine, _ value, _ array) (value, error) { return float64(m.inputs.number), nil }

func catchable(err error) error {
	if problem, ok := errors.AsType[syntaxError](err); ok {
		return throw("%s", problem)
	}
	return err
}

func input(m *machine, _ value, _ array) (value, error) {
	v, err := m.inputs.next()
	if errors.Is(err, io.EOF) {
		return nil, throw("No more inputs")
	}
	return v, catchable(err)
}

func (m *machine) remainingInputs(_ *frame, in item, emit sink) error {
	for m.tick() {
		v, err := m.inputs.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return catchable(err)
		} else if err := emit(in.made(v)); err != nil {
			return err
		}
	}
	return m.err
}

func environment(m *machine, _ value, _ array) (value, error) {
	variables, err := m.Host.Environ()
	all := newObject(len(variables))
	for _, variable := range variables {
		name, text, _ := strings.Cut(variable, "=")
		all.put(name, validText([]byte(text)))
	}
	return all, err
}

func (m *machine) complain(format string, args ...any) {
	_, _ = fmt.Fprintf(m.Stderr, format, args...) // there is nowhere left to complain
}

func debug(m *machine, v value, _ array) (value, error) {
	m.complain("%s\n", m.toJSON(array{"DEBUG:", v}))
	return v, nil
}

func toStderr(m *machine, v value, _ array) (value, error) {
	m.complain("%s", m.toJSON(v))
	return v, nil
}

// halted ends the run with a status.
type halted int

func (halted) Error() string { return "halt" }

func halt(m *machine, v value, args array) (value, error) {
	if len(args) == 0 {
		return nil, halted(0)
	}
	status, ok := args[0].(float64)
	if !ok {
		return nil, wrongType(v, "halt_error/1: number required")
	} else if s, ok := v.(string); ok {
		m.complain("%s", s)
	} else if v != nil {
		m.complain("%s\n", m.toJSON(v))
	}
	return nil, halted(whole(status) & 0xff)
}
