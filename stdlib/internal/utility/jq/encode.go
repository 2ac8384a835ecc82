package jq

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// maxNesting is the deepest JSON that is read or written.
const maxNesting = 256

// An encoder writes JSON as jq 1.6 does.
type encoder struct {
	indent                string
	sorted, ascii, colour bool

	out  []byte
	most int         // the size of out at which more is asked
	more func() bool // makes room, and reports whether to go on; nil stops
}

func (e *encoder) value(v value, depth int) bool {
	if len(e.out) > e.most && (e.more == nil || !e.more()) {
		return false
	}
	colour := [...]string{"1;30", "0;39", "0;39", "0;32", "1;39", "1;39"}[rank(v)]
	e.paint(colour)
	defer e.paint("0")
	if depth > maxNesting {
		e.out = append(e.out, "<stripped: exceeds max depth>"...)
		return true
	}
	switch v := v.(type) {
	case nil:
		e.out = append(e.out, "null"...)
	case bool:
		e.out = strconv.AppendBool(e.out, v)
	case float64:
		e.out = appendNumber(e.out, v)
	case string:
		e.text(v)
	case array:
		return e.members("[]", len(v), depth, func(i int) value { return v[i] })
	case *object:
		keys := v.keys()
		if e.sorted {
			keys = v.sortedKeys()
		}
		return e.members("{}", len(keys), depth, func(i int) value {
			if e.key(keys[i]); e.sorted {
				return v.get(keys[i])
			}
			return v.values[i]
		})
	}
	return true
}

func (e *encoder) members(brackets string, count, depth int, begin func(i int) value) bool {
	e.out = append(e.out, brackets[0])
	for i := range count {
		if i > 0 {
			e.out = append(e.out, ',')
		}
		if e.newline(depth + 1); !e.value(begin(i), depth+1) {
			return false
		}
		e.paint("1;39")
	}
	if count > 0 {
		e.newline(depth)
		e.paint("1;39")
	}
	e.out = append(e.out, brackets[1])
	return true
}

func (e *encoder) key(key string) {
	e.paint("0")
	e.paint("34;1")
	e.text(key)
	e.paint("0")
	e.paint("1;39")
	if e.out = append(e.out, ':'); e.indent != "" {
		e.out = append(e.out, ' ')
	}
	e.paint("0")
}

func (e *encoder) paint(colour string) {
	if e.colour {
		e.out = append(e.out, "\x1b["+colour+"m"...)
	}
}

func (e *encoder) newline(depth int) {
	if e.indent != "" {
		e.out = append(e.out, '\n')
		for range depth {
			e.out = append(e.out, e.indent...)
		}
	}
}

func (e *encoder) text(s string) {
	e.out = append(e.out, '"')
	for _, r := range s {
		if ' ' <= r && r <= '~' && r != '"' && r != '\\' {
			e.out = append(e.out, byte(r))
		} else if i := bytes.IndexRune([]byte("\"\\\b\f\n\r\t"), r); i >= 0 {
			e.out = append(e.out, '\\', `"\bfnrt`[i])
		} else if r >= utf8.RuneSelf && !e.ascii {
			e.out = utf8.AppendRune(e.out, r)
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				e.out = fmt.Appendf(e.out, `\u%04x`, unit)
			}
		}
	}
	e.out = append(e.out, '"')
}

func appendNumber(out []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return append(out, "null"...)
	case size > 0 && size < 1e15 && f == math.Trunc(f):
		return strconv.AppendInt(out, int64(f), 10)
	case size == 0 || 1e-4 <= size && size < 1e15:
		return strconv.AppendFloat(out, f, 'f', -1, 64)
	}
	f = max(-math.MaxFloat64, min(f, math.MaxFloat64))
	const mostZeros = 15
	if plain := strconv.AppendFloat(nil, f, 'f', -1, 64); math.Abs(f) > 1 && len(plain)-len(bytes.TrimRight(plain, "0")) <= mostZeros {
		return append(out, plain...)
	}
	return strconv.AppendFloat(out, f, 'e', -1, 64)
}

func (m *machine) toJSON(v value) string {
	e := encoder{most: 1 << 10}
	e.more = func() bool {
		e.most = 2 * len(e.out)
		return m.reserve(2 * e.most)
	}
	e.value(v, 0)
	return string(e.out)
}

func (m *machine) toText(v value) string {
	if s, ok := v.(string); ok {
		return s
	}
	return m.toJSON(v)
}
