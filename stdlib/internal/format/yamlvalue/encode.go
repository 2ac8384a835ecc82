package yamlvalue

import (
	"encoding/base64"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Encode writes one document in block style, which YAML 1.1 and 1.2 read alike.
func Encode(v value.Value, meter value.Meter) (string, error) {
	e := encoder{out: value.Buffer{Meter: meter}}
	e.value(v, 0)
	return e.out.String(), e.err
}

// An encoder writes nothing after its first error.
type encoder struct {
	out value.Buffer
	err error
}

func (e *encoder) write(pieces ...string) {
	for _, piece := range pieces {
		if e.err == nil {
			_, e.err = e.out.WriteString(piece)
		}
	}
}

func isBlock(v value.Value) bool {
	return v.IsArray() && len(v.Items()) > 0 || v.IsRecord() && v.Record().Len() > 0
}

// value writes v from the current column, which is that of depth if v is a block, up to a line end.
func (e *encoder) value(v value.Value, depth int) {
	switch {
	case e.err != nil:
	case !isBlock(v):
		e.scalar(v, depth)
	case depth >= maxDepth:
		e.err = diag.New(diag.BadValue, "the value is nested more than %d deep, which is too deep for YAML", maxDepth)
	case v.IsArray():
		for i, item := range v.Items() {
			e.write(margin(depth, i), "- ")
			e.value(item, depth+1)
		}
	default:
		for i, field := range v.Record().Values() {
			e.write(margin(depth, i))
			e.key(v.Record().Keys()[i], depth)
			if isBlock(field) {
				e.write("\n", margin(depth+1, 1))
			} else {
				e.write(" ")
			}
			e.value(field, depth+1)
		}
	}
}

// margin indents a block's members, but for the first, which continues its line.
func margin(depth, member int) string { return strings.Repeat("  ", depth*min(member, 1)) }

func (e *encoder) key(key string, depth int) {
	const maxSimpleKey = 1000 // readers look no further for the colon
	if text := inline(key); len(text) > maxSimpleKey {
		e.write("? ", text, "\n", margin(depth, 1), ":")
	} else {
		e.write(text, ":")
	}
}

func (e *encoder) scalar(v value.Value, depth int) {
	switch v.Kind() {
	case value.StringKind:
		if depth > 0 && fitsLiteral(v.Str()) {
			e.literal(v.Str(), depth)
		} else {
			e.write(inline(v.Str()), "\n")
		}
	case value.FloatKind:
		e.write(float(v.Float()), "\n")
	case value.FunctionKind, value.OpaqueKind:
		e.err = diag.New(diag.BadValue, "YAML cannot hold %s", value.Describe(v))
	default:
		e.write(v.String(), "\n")
	}
}

// float gives an exponent the point and the sign that YAML 1.1 needs.
func float(f float64) string {
	mantissa, exponent, found := strings.Cut(string(value.AppendFloat(nil, f)), "e")
	if !found {
		return mantissa
	}
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	if exponent[0] != '-' {
		exponent = "+" + exponent
	}
	return mantissa + "e" + exponent
}

// fitsLiteral reports whether text is lines that a | block shows exactly, with no further indicator.
func fitsLiteral(text string) bool {
	return strings.Contains(text, "\n") && text[0] > ' ' && utf8.ValidString(text) &&
		!strings.HasSuffix(text, "\n\n") && !strings.Contains(text+"\n", " \n") &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
}

func (e *encoder) literal(text string, depth int) {
	text, endsLine := strings.CutSuffix(text, "\n")
	if endsLine {
		e.write("|\n")
	} else {
		e.write("|-\n")
	}
	for line := range strings.SplitSeq(text, "\n") {
		e.write(margin(depth, len(line)), line, "\n")
	}
}

// inline spells a String on one line, bare only if no reader could take it for anything else.
func inline(text string) string {
	switch {
	case !utf8.ValidString(text):
		return "!!binary " + base64.StdEncoding.EncodeToString([]byte(text))
	case isPlain(text):
		return text
	}
	return strconv.Quote(text) // YAML has all of Go's escapes
}

func isPlain(text string) bool {
	switch strings.ToLower(text) {
	case "", "null", "true", "false", "yes", "no", "on", "off", "y", "n":
		return false
	}
	first, _ := utf8.DecodeRuneInString(text)
	if !unicode.IsLetter(first) && first != '/' && first != '_' && first != '$' {
		return false
	}
	return !strings.Contains(text+" ", ": ") && !strings.Contains(text, " #") && !strings.HasSuffix(text, " ") &&
		!strings.Contains(text, "<<") && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}
