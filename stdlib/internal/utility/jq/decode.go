package jq

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A syntaxError is worded as jq words it, since scripts show it to people.
type syntaxError string

func (e syntaxError) Error() string { return string(e) }

// A decoder reads a series of JSON values. It takes its text a line at a time, as no token spans lines.
type decoder struct {
	*machine
	more   func() ([]byte, error) // gives io.EOF at the end
	text   []byte
	at     int
	lines  int // that have ended before text
	ended  bool
	shapes [maxNesting + 1]*shape // the last at each depth, which the next object is likely to have
}

func (d *decoder) fail(problem string) error {
	line, column := d.lines+1, d.at
	if d.at > 0 && d.text[d.at-1] == '\n' {
		line, column = line+1, 0
	}
	if d.ended {
		problem += " at EOF"
	}
	return syntaxError(fmt.Sprintf("%s at line %d, column %d", problem, line, column))
}

// take gives the next byte that is not a space, or io.EOF.
func (d *decoder) take() (byte, error) {
	for !d.ended {
		for d.at < len(d.text) {
			b := d.text[d.at]
			if d.at++; b != ' ' && b != '\n' && b != '\t' && b != '\r' {
				return b, nil
			}
		}
		line := 0
		if bytes.HasSuffix(d.text, []byte{'\n'}) {
			line = 1
		}
		text, err := d.more()
		if d.ended = errors.Is(err, io.EOF); err != nil {
			return 0, err
		}
		d.text, d.at, d.lines = text, 0, d.lines+line
	}
	return 0, io.EOF
}

// within is take inside an array or an object.
func (d *decoder) within() (byte, error) {
	b, err := d.take()
	if errors.Is(err, io.EOF) {
		err = d.fail("Unfinished JSON term")
	}
	return b, err
}

// next gives io.EOF when no value is left.
func (d *decoder) next() (value, error) {
	b, err := d.take()
	if err != nil {
		return nil, err
	}
	return d.value(b, 0)
}

func (d *decoder) value(first byte, depth int) (value, error) {
	if !d.tick() {
		return nil, d.err
	}
	switch first {
	case '"':
		return d.string()
	case '[', '{':
		if depth == maxNesting {
			return nil, d.fail("Exceeds depth limit for parsing")
		} else if first == '[' {
			return d.array(depth + 1)
		}
		return d.object(depth + 1)
	case ']', '}':
		return nil, d.fail("Unmatched '" + string(first) + "'")
	case ',':
		return nil, d.fail("Expected value before ','")
	case ':':
		return nil, d.fail("Expected string key before ':'")
	}
	return d.literal()
}

func (d *decoder) literal() (value, error) {
	start := d.at - 1
	for d.at < len(d.text) && ('0' <= d.text[d.at] && d.text[d.at] <= '9' || strings.IndexByte(" \t\r\n[]{},:\"", d.text[d.at]) < 0) {
		d.at++
	}
	word, problem := d.text[start:d.at], "Invalid literal"
	switch {
	case string(word) == "null":
		return nil, nil
	case string(word) == "true", string(word) == "false":
		return word[0] == 't', nil
	case word[0] != 't' && word[0] != 'f' && (word[0] != 'n' || string(word) == "nan"):
		if f, err := strconv.ParseFloat(string(word), 64); (err == nil || errors.Is(err, strconv.ErrRange)) && !bytes.ContainsAny(word, "xX_") {
			return f, nil
		}
		problem = "Invalid numeric literal"
	}
	d.ended, d.at = d.at == len(d.text), min(d.at+1, len(d.text))
	return nil, d.fail(problem)
}

func (d *decoder) string() (string, error) {
	start, plain := d.at, true
	for ; d.at < len(d.text) && d.text[d.at] != '"'; d.at++ {
		if b := d.text[d.at]; b == '\\' && d.at+1 < len(d.text) {
			d.at, plain = d.at+1, false
		} else if b < ' ' {
			return "", d.unescaped()
		}
	}
	if d.ended = d.at == len(d.text); d.ended {
		return "", d.fail("Unfinished string")
	}
	d.at++
	if inside := d.text[start : d.at-1]; !d.reserve(len(inside)) || plain && utf8.Valid(inside) {
		return string(inside), d.err
	}
	var s string
	if json.Unmarshal(d.text[start-1:d.at], &s) != nil {
		return "", d.fail("Invalid escape")
	}
	return s, nil
}

// unescaped gives the error for a control character in a string, which is placed at the string's end.
func (d *decoder) unescaped() error {
	for {
		switch b, err := d.take(); {
		case errors.Is(err, io.EOF):
			return d.fail("Unfinished string")
		case err != nil:
			return err
		case b == '"':
			return d.fail("Invalid string: control characters from U+0000 through U+001F must be escaped")
		}
	}
}

// members calls read with the first byte of each member, up to the closing bracket.
func (d *decoder) members(closer byte, member string, read func(first byte) error) error {
	b, err := d.within()
	for err == nil && b != closer {
		if err = read(b); err == nil {
			b, err = d.within()
		}
		switch {
		case err != nil, b == closer:
		case b != ',':
			return d.unexpected(b, "Expected separator between values")
		default:
			if b, err = d.within(); b == closer {
				return d.fail("Expected another " + member)
			}
		}
	}
	return err
}

// unexpected reads past a token that is out of place, so that the error points at its end.
func (d *decoder) unexpected(first byte, problem string) error {
	if first != '[' && first != '{' {
		if _, err := d.value(first, 0); err != nil {
			return err
		} else if first != '"' {
			d.at = min(d.at+1, len(d.text))
		}
	}
	return d.fail(problem)
}

func (d *decoder) array(depth int) (value, error) {
	items := array{}
	err := d.members(']', "array element", func(first byte) error {
		item, err := d.value(first, depth)
		items = append(items, item)
		return err
	})
	return items, err
}

func (d *decoder) object(depth int) (value, error) {
	const mostAhead = 16
	o := newObject(0)
	if like := d.shapes[depth]; like != nil {
		o.shape, o.values = like, make(array, 0, min(len(like.keys), mostAhead))
	}
	err := d.members('}', "key-value pair", func(first byte) error {
		if first != '"' {
			return d.unexpected(first, "Object keys must be strings")
		}
		key, err := d.string()
		if err != nil {
			return err
		}
		b, err := d.within()
		switch {
		case b == ':':
			b, err = d.within()
		case b == ',' || b == '}':
			err = d.fail("Objects must consist of key:value pairs")
		case err == nil:
			err = d.unexpected(b, "Expected separator between values")
		}
		if err != nil {
			return err
		}
		v, err := d.value(b, depth)
		o.put(key, v)
		return err
	})
	d.shapes[depth] = o.shape
	return o, err
}

// fromJSON reads the one value in a text.
func (m *machine) fromJSON(text string) (value, error) {
	rest := []byte(text)
	d := decoder{machine: m, more: func() (line []byte, err error) {
		for line = range bytes.Lines(rest) {
			rest = rest[len(line):]
			return line, nil
		}
		return nil, io.EOF
	}}
	v, err := d.next()
	if errors.Is(err, io.EOF) {
		err = syntaxError("Expected JSON value")
	} else if err == nil {
		if _, err = d.next(); errors.Is(err, io.EOF) {
			return v, nil
		} else if err == nil {
			err = syntaxError("Unexpected extra JSON values")
		}
	}
	if problem, ok := errors.AsType[syntaxError](err); ok {
		return nil, throw("%s (while parsing '%s')", problem, text)
	}
	return nil, err
}
