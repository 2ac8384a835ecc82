package builtins

import (
	"bytes"
	"io"
	"math"
	"strconv"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// A mapping says which lines mapfile keeps, and where it puts them.
type mapping struct {
	count, skip, origin int64
	quantum             int64 // lines for each run of the callback
}

func parseMapping(given options) (mapping, error) {
	m := mapping{quantum: 5000}
	for _, option := range []struct {
		letter  byte
		to      *int64
		least   int64
		meaning string
	}{
		{'n', &m.count, 0, "line count"}, {'s', &m.skip, 0, "line count"},
		{'O', &m.origin, 0, "array origin"}, {'c', &m.quantum, 1, "callback quantum"},
	} {
		if text, ok := given[option.letter]; ok {
			if *option.to, ok = decimalOperand(text); !ok || *option.to < option.least || *option.to > math.MaxUint32 {
				return m, shell.Faultf("%s: invalid %s", text, option.meaning)
			}
		}
	}
	return m, nil
}

func mapfile(c *shell.Invocation) error {
	given, err := takeOptions(c, "d:u:n:O:tC:c:s:")
	if err != nil {
		return err
	}
	m, err := parseMapping(given)
	if err != nil {
		return err
	}
	_, input, err := inputOption(c, given)
	if err != nil {
		return err
	}
	name := "MAPFILE"
	if len(c.Args) > 0 {
		if name = c.Args[0]; name == "" {
			return shell.Misuse("empty array variable name")
		}
	}
	array, err := indexedArrayNamed(c, name)
	if err == nil {
		err = array.SetArray(nil, given.has('O'))
	}
	if err != nil {
		return err
	}
	return m.fill(c, array, input, given)
}

func (m mapping) fill(c *shell.Invocation, array shell.Ref, input shell.Input, given options) error {
	var (
		delimiter, trims = delimiterOption(given), given.has('t')
		callback, calls  = given['C']
		buffer           []byte
	)
	for n := -m.skip; m.count == 0 || n < m.count; n++ {
		line, err := input.AppendUntil(buffer[:0], delimiter)
		switch buffer = line; {
		case err != nil && err != io.EOF: //nolint:errorlint // a wrapped EOF is a failure
			return shell.OSFault("read error", err)
		case len(line) == 0:
			return nil
		case n < 0:
			continue
		case trims && err == nil:
			line = line[:len(line)-1]
		}
		line, _, _ = bytes.Cut(line, []byte{0}) // no variable holds a NUL
		text, index := string(line), m.origin+n
		if calls && (n+1)%m.quantum == 0 {
			if err := c.Eval(callback + " " + strconv.FormatInt(index, 10) + " " + quote.Verbatim(text)); err != nil {
				return err
			}
		}
		if err := array.At(index).Set(text); err != nil {
			return err
		}
	}
	return nil
}
