package jsonvalue

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Options say how JSON is laid out.
type Options struct {
	Indent   int  // spaces for each level; if 0, there is no white space at all
	SortKeys bool // by their bytes, rather than in each Record's order
}

// Append appends v as JSON, with no final newline. It refuses what JSON cannot
// hold: Functions, opaque values and Strings that are not UTF-8.
func Append(dst []byte, v value.Value, options Options, meter value.Meter) ([]byte, error) {
	e := encoder{out: dst, meter: meter, sortKeys: options.SortKeys}
	if options.Indent > 0 {
		e.layout = layout{newline: "\n", indent: strings.Repeat(" ", options.Indent), colon: " "}
	}
	return e.encode(v)
}

// A layout is the white space in a piece of JSON.
type layout struct {
	newline string // starts each member's line, margin included; empty if all is on one line
	indent  string // follows newline once for each level
	colon   string // follows a colon
	comma   string // follows a comma
}

type encoder struct {
	layout
	sortKeys bool
	out      []byte
	meter    value.Meter
	failedAt []string // the steps to a value that was refused, innermost first
}

func (e *encoder) encode(v value.Value) ([]byte, error) {
	const maxShownSteps = 20
	err := e.value(v, 0)
	if diag.Is(err, diag.BadValue) && len(e.failedAt) > 0 && len(e.failedAt) <= maxShownSteps {
		slices.Reverse(e.failedAt)
		diag.From(err).Message += ", at " + strings.Join(e.failedAt, "")
	}
	return e.out, err
}

// grow makes room for about n bytes. Shared parts can make a small value very long, so it asks the meter.
func (e *encoder) grow(n int) error {
	const slack = 32 // for a number or some punctuation
	if n+slack <= cap(e.out)-len(e.out) {
		return nil
	}
	more := len(e.out) + n + slack
	if err := e.meter.Reserve(len(e.out) + more); err != nil {
		return err
	}
	e.out = slices.Grow(e.out, more)
	return nil
}

func (e *encoder) value(v value.Value, depth int) error {
	switch v.Kind() {
	case value.NullKind:
		e.out = append(e.out, "null"...)
	case value.BoolKind:
		e.out = strconv.AppendBool(e.out, v.IsTrue())
	case value.IntKind:
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	case value.FloatKind:
		e.out = value.AppendFloat(e.out, v.Float())
	case value.StringKind:
		return e.string(v.Str())
	case value.ArrayKind:
		return e.members("[]", nil, v.Items(), depth)
	case value.RecordKind:
		keys, fields := v.Record().Keys(), v.Record().Values()
		if e.sortKeys && !slices.IsSorted(keys) {
			keys, fields = slices.Sorted(slices.Values(keys)), make([]value.Value, len(keys))
			for i, key := range keys {
				fields[i], _ = v.Record().Get(key)
			}
		}
		return e.members("{}", keys, fields, depth)
	default:
		return diag.New(diag.BadValue, "JSON cannot hold %s", value.Describe(v))
	}
	return nil
}

func (e *encoder) string(s string) error {
	if err := e.grow(len(s)); err != nil {
		return err
	}
	var isText bool
	if e.out, isText = appendString(e.out, s); !isText {
		return diag.New(diag.BadValue, "JSON cannot hold %s, which is not UTF-8", value.String(s)).
			WithHint("encode bytes as base64 first, or read the text with its encoding")
	}
	return nil
}

// members writes an Array, whose keys are nil, or a Record.
func (e *encoder) members(brackets string, keys []string, values []value.Value, depth int) error {
	if depth == value.MaxDepth {
		return value.TooDeep()
	}
	e.out = append(e.out, brackets[0])
	for i, v := range values {
		if err := e.grow(depth * len(e.indent)); err != nil {
			return err
		}
		if i > 0 {
			e.out = append(append(e.out, ','), e.comma...)
		}
		e.startLine(depth + 1)
		if keys != nil {
			if err := e.string(keys[i]); err != nil {
				return err
			}
			e.out = append(append(e.out, ':'), e.colon...)
		}
		if err := e.value(v, depth+1); err != nil {
			if keys != nil {
				e.failedAt = append(e.failedAt, "."+value.Key(keys[i]))
			} else {
				e.failedAt = append(e.failedAt, "["+strconv.Itoa(i)+"]")
			}
			return err
		}
	}
	if len(values) > 0 {
		e.startLine(depth)
	}
	e.out = append(e.out, brackets[1])
	return nil
}

func (e *encoder) startLine(depth int) {
	if e.newline == "" {
		return
	}
	e.out = append(e.out, e.newline...)
	for range depth {
		e.out = append(e.out, e.indent...)
	}
}
