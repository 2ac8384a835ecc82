package value

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendText appends v as print shows it: a String as it is, and anything else as a literal.
func AppendText(dst []byte, v Value, meter Meter) ([]byte, error) {
	switch {
	case v.IsString():
		if len(v.Str()) > cap(dst)-len(dst) {
			if err := meter.Reserve(len(dst) + len(v.Str())); err != nil {
				return dst, err
			}
		}
		return append(dst, v.Str()...), nil
	case v.IsInt():
		return strconv.AppendInt(dst, v.Int(), 10), nil
	}
	return AppendLiteral(dst, v, meter)
}

// ToText is [AppendText] into a new string.
func ToText(v Value, meter Meter) (string, error) {
	if v.IsString() {
		return v.Str(), nil
	}
	text, err := AppendText(nil, v, meter)
	return string(text), err
}

// AppendLiteral appends v as it is written in source.
func AppendLiteral(dst []byte, v Value, meter Meter) ([]byte, error) {
	p := printer{out: dst, meter: meter, allowed: len(dst) + 4096}
	err := p.print(v, 0)
	return p.out, err
}

// String gives v as a literal, cut short if it is long. It is for messages.
func (v Value) String() string {
	const limit = 60
	if v.IsString() {
		v = String(v.Str()[:min(len(v.Str()), 2*limit)])
	}
	p := printer{meter: refusal{}, allowed: 2 * limit}
	if p.print(v, 0) != nil || utf8.RuneCount(p.out) > limit {
		text := string(p.out)
		return text[:skip(text, 0, limit)] + "…"
	}
	return string(p.out)
}

type refusal struct{}

func (refusal) Reserve(int) error { return errors.ErrUnsupported }

// Describe names a value in a message: `null`, `the Int 3`, `an Array`.
func Describe(v Value) string {
	switch v.Kind() {
	case NullKind:
		return "null"
	case BoolKind, IntKind, FloatKind, StringKind:
		return fmt.Sprintf("the %s %s", v.Kind(), v)
	case ArrayKind, StreamKind:
		return "an Array"
	case FunctionKind:
		if name := v.Function().Code.FunctionName(); name != Anonymous {
			return "the function " + name
		}
		return "a function"
	default:
		return "a " + v.TypeName()
	}
}

type printer struct {
	out     []byte
	meter   Meter
	allowed int // the length past which to ask the meter again: shared parts can make a small value print long
}

func (p *printer) print(v Value, depth int) error {
	if depth > MaxDepth {
		return TooDeep()
	}
	if len(p.out) > p.allowed {
		p.allowed = 2 * len(p.out)
		if err := p.meter.Reserve(p.allowed); err != nil {
			return err
		}
	}
	switch v.Kind() {
	case NullKind:
		p.out = append(p.out, "null"...)
	case BoolKind:
		p.out = strconv.AppendBool(p.out, v.IsTrue())
	case IntKind:
		p.out = strconv.AppendInt(p.out, v.Int(), 10)
	case FloatKind:
		p.out = AppendFloat(p.out, v.Float())
	case StringKind:
		p.out = appendQuoted(p.out, v.Str())
	case ArrayKind:
		return p.list("[]", nil, v.Items(), depth)
	case RecordKind:
		return p.list("{}", v.Record().Keys(), v.Record().Values(), depth)
	case FunctionKind:
		p.out = fmt.Appendf(p.out, "<fn %s>", v.Function().Code.FunctionName())
	case OpaqueKind:
		p.out = fmt.Appendf(p.out, "<%s>", v.Opaque())
	default:
		p.out = fmt.Appendf(p.out, "<%s>", v.Kind())
	}
	return nil
}

func (p *printer) list(brackets string, keys []string, values []Value, depth int) error {
	p.out = append(p.out, brackets[0])
	for i, v := range values {
		if i > 0 {
			p.out = append(p.out, ", "...)
		}
		if keys != nil {
			p.out = append(append(p.out, Key(keys[i])...), ": "...)
		}
		if err := p.print(v, depth+1); err != nil {
			return err
		}
	}
	p.out = append(p.out, brackets[1])
	return nil
}

// AppendFloat appends the shortest text that reads back as the same Float, and never as an Int.
func AppendFloat(dst []byte, f float64) []byte {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, 64), "e")
		power, _ := strconv.Atoi(exponent)
		return fmt.Appendf(dst, "%se%d", mantissa, power)
	}
	start := len(dst)
	dst = strconv.AppendFloat(dst, f, 'f', -1, 64)
	if bytes.IndexByte(dst[start:], '.') < 0 {
		dst = append(dst, ".0"...)
	}
	return dst
}

// Key spells a Record's key: bare if it is a name, and otherwise quoted.
func Key(key string) string {
	for i, r := range key {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || r < '0' || r > '9') {
			return Quote(key)
		}
	}
	if key == "" {
		return `""`
	}
	return key
}

// Quote spells s as a string literal.
func Quote(s string) string { return string(appendQuoted(nil, s)) }

func appendQuoted(dst []byte, s string) []byte {
	const special, escaped = "\n\t\r\x00\\\"", `ntr0\"`
	dst = append(dst, '"')
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch i := strings.IndexByte(special, s[0]); {
		case i >= 0:
			dst = append(dst, '\\', escaped[i])
		case strings.HasPrefix(s, "${"):
			dst = append(dst, `\$`...)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			dst = fmt.Appendf(dst, `\x%02x`, s[0])
		case unicode.IsControl(r), r == '\uFEFF':
			dst = fmt.Appendf(dst, `\u{%x}`, r)
		default:
			dst = append(dst, s[:size]...)
		}
		s = s[size:]
	}
	return append(dst, '"')
}
