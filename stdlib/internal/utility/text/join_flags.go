package text

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func newJoiner(c *utility.Call) (*joiner, error) {
	j := &joiner{
		orderCheck: newOrderCheck(c), files: [2]joinFile{{index: 0, key: -1}, {index: 1, key: -1}}, separator: noSeparator,
		joint: " ", filler: c.Value("e"), end: lineEnd(c), foldsCase: c.Has("i"), showsPairs: !c.Has("v"),
	}
	for _, f := range c.Flags {
		if err := j.apply(f); err != nil {
			return nil, err
		}
	}
	for i := range j.files {
		j.files[i].key = max(j.files[i].key, 0)
	}
	if j.separator != noSeparator {
		j.joint = string([]byte{byte(j.separator)})
	}
	if err := wantOperands(c, 2, 2); err != nil {
		return nil, err
	}
	if c.Operands[0] == "-" && c.Operands[1] == "-" {
		return nil, errors.New("both files cannot be standard input")
	}
	return j, nil
}

func (j *joiner) fieldNumber(text string, highest int) (int, error) {
	n, ok := parseCount(text)
	if !ok || n == 0 || highest > 0 && n > highest {
		return 0, fmt.Errorf("invalid field number: %s", j.c.QuoteValue(text))
	}
	return n - 1, nil
}

func (j *joiner) apply(f utility.Flag) error {
	switch f.Name {
	case "t":
		return setSeparator(j.c, &j.separator, cmp.Or(f.Value, "\n"))
	case "o":
		return j.parseFormat(f.Value)
	case "a", "v":
		file, err := j.fieldNumber(f.Value, len(j.files))
		j.files[file].showsUnpaired = true
		return err
	case "1", "2", "j":
		key, err := j.fieldNumber(f.Value, 0)
		for i, name := range [...]string{"1", "2"} {
			if old := j.files[i].key; err == nil && f.Is(name, "j") {
				if j.files[i].key = key; old >= 0 && old != key {
					return fmt.Errorf("incompatible join fields %d, %d", old+1, key+1)
				}
			}
		}
		return err
	}
	return nil
}

func (j *joiner) parseFormat(list string) error {
	if list == "auto" {
		j.isAuto = true
		return nil
	}
	for spec := range strings.SplitSeq(strings.NewReplacer(" ", ",", "\t", ",").Replace(list), ",") {
		switch {
		case spec == "0":
			j.format = append(j.format, outputField{})
		case spec == "" || spec[0] < '0' || spec[0] > '2':
			return fmt.Errorf("invalid file number in field spec: %s", j.c.QuoteValue(spec))
		case spec[0] == '0' || !strings.HasPrefix(spec[1:], "."):
			return fmt.Errorf("invalid field specifier: %s", j.c.QuoteValue(spec))
		default:
			field, err := j.fieldNumber(spec[2:], 0)
			if err != nil {
				return err
			}
			j.format = append(j.format, outputField{&j.files[spec[0]-'1'], field})
		}
	}
	return nil
}
