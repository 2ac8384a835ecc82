package jq

import (
	"encoding/base32"
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// growth is the most bytes that a function makes of one byte of text.
const growth = valueSize + 8

func addTextFunctions(all map[signature]native) {
	shift := func(from, to rune) func(string) value {
		return func(s string) value {
			return strings.Map(func(r rune) rune {
				if from <= r && r < from+26 {
					return r - from + to
				}
				return r
			}, s)
		}
	}
	for name, f := range map[string]func(string) value{
		"ascii_downcase": shift('A', 'a'), "ascii_upcase": shift('a', 'A'),
		"utf8bytelength": func(s string) value { return float64(len(s)) },
		"ltrim":          func(s string) value { return strings.TrimLeftFunc(s, unicode.IsSpace) },
		"rtrim":          func(s string) value { return strings.TrimRightFunc(s, unicode.IsSpace) },
	} {
		all[signature{name, 0}] = ofText(name, 1, func(_ *machine, s string) (value, error) { return f(s), nil })
	}
	all[signature{"fromjson", 0}] = ofText("fromjson", 1, (*machine).fromJSON)
	all[signature{"explode", 0}] = ofText("explode", growth, func(_ *machine, s string) (value, error) {
		codes := make(array, 0, len(s))
		for _, r := range s {
			codes = append(codes, float64(r))
		}
		return codes, nil
	})
	for name, f := range map[string]func(s, part string) bool{"startswith": strings.HasPrefix, "endswith": strings.HasSuffix} {
		all[signature{name, 1}] = func(_ *machine, v value, args array) (value, error) {
			if s, part, ok := both[string](v, args[0]); ok {
				return f(s, part), nil
			}
			return nil, throw("%s() requires string inputs", name)
		}
	}
	all[signature{"_offsets", 1}] = offsets
}

func ofText(name string, cost int, f func(*machine, string) (value, error)) native {
	return func(m *machine, v value, _ array) (value, error) {
		if s, ok := v.(string); ok && m.reserve(cost*len(s)) {
			return f(m, s)
		}
		return nil, throw("%s input must be a string", name)
	}
}

func offsets(m *machine, v value, args array) (value, error) {
	s, part, ok := both[string](v, args[0])
	if !ok {
		return nil, cannotIndex(v, args[0])
	}
	found, letters := array{}, 0
	for i := range s {
		if m.work += len(part) / bytesPerWork; !m.tick() {
			break
		} else if part != "" && strings.HasPrefix(s[i:], part) {
			found = append(found, float64(letters))
		}
		letters++
	}
	return found, nil
}

func implode(m *machine, v value, _ array) (value, error) {
	codes, ok := v.(array)
	if !ok || slices.ContainsFunc(codes, func(code value) bool { return rank(code) != rank(0.0) }) || !m.reserve(len(codes)) {
		return nil, throw("implode input must be an array of numbers")
	}
	var text []byte
	for _, code := range codes {
		text = utf8.AppendRune(text, rune(min(whole(code.(float64)), unicode.MaxRune+1)))
	}
	return string(text), nil
}

func toNumber(m *machine, v value, _ array) (_ value, err error) {
	n := v
	if s, ok := v.(string); ok {
		n, err = m.fromJSON(s)
	}
	if _, ok := n.(float64); !ok && err == nil {
		err = wrongType(v, "cannot be parsed as a number")
	}
	return n, err
}

func split(m *machine, v value, args array) (value, error) {
	s, separator, ok := both[string](v, args[0])
	if !ok || !m.reserve(3*valueSize*strings.Count(s, separator)+len(s)) {
		return nil, throw("split input and separator must be strings")
	} else if s == "" {
		return array{}, nil
	}
	return arrayOf(strings.Split(s, separator)), nil
}

func join(m *machine, v value, args array) (value, error) {
	values, err := members(v)
	separator, ok := args[0].(string)
	if err != nil {
		return nil, err
	} else if !ok && args[0] != nil && len(values) > 1 {
		return nil, wrongTypes(m.toText(values[0]), args[0], "cannot be added")
	}
	texts, size := make([]string, len(values)), 0
	for i, v := range values {
		if rank(v) >= rank(array{}) {
			return nil, wrongTypes(strings.Join(texts[:i+1], separator), v, "cannot be added")
		} else if v != nil {
			texts[i] = m.toText(v)
		}
		if size += len(texts[i]) + len(separator); int64(size) > m.Budget.Limits().Memory {
			break
		}
	}
	if !m.reserve(size + valueSize*len(texts)) {
		return nil, m.err
	}
	return strings.Join(texts, separator), nil
}

// format is @csv and its kin.
func format(m *machine, v value, args array) (value, error) {
	name := m.toText(args[0])
	switch name {
	case "text":
		return m.toText(v), nil
	case "json":
		return m.toJSON(v), nil
	case "csv", "tsv", "sh":
		return m.row(name, v)
	}
	s := m.toText(v)
	if !m.reserve(len("&quot;") * len(s)) {
		return nil, m.err
	}
	switch name {
	case "html":
		return strings.NewReplacer("<", "&lt;", ">", "&gt;", "&", "&amp;", "'", "&apos;", `"`, "&quot;").Replace(s), nil
	case "uri":
		return strings.NewReplacer("+", "%20", "%21", "!", "%2A", "*", "%27", "'", "%28", "(", "%29", ")").Replace(url.QueryEscape(s)), nil
	case "base64":
		return base64.StdEncoding.EncodeToString([]byte(s)), nil
	case "base32":
		return base32.StdEncoding.EncodeToString([]byte(s)), nil
	case "base64d", "base32d":
		decode := base64.RawStdEncoding.DecodeString
		if name == "base32d" {
			decode = base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString
		}
		data, _, _ := strings.Cut(s, "=")
		decoded, err := decode(data)
		if err != nil {
			return nil, wrongType(s, fmt.Sprintf("is not valid %s data", strings.TrimSuffix(name, "d")))
		}
		return validText(decoded), nil
	}
	return nil, throw("%s is not a valid format", name)
}

// validText replaces each byte that is not UTF-8.
func validText(text []byte) string {
	if utf8.Valid(text) {
		return string(text)
	}
	return string([]rune(string(text)))
}

var escapers = sync.OnceValue(func() map[string]*strings.Replacer {
	return map[string]*strings.Replacer{
		"csv": strings.NewReplacer(`"`, `""`),
		"tsv": strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\r", `\r`, "\n", `\n`),
		"sh":  strings.NewReplacer("'", `'\''`),
	}
})

func (m *machine) row(style string, v value) (value, error) {
	quote, separator, problem := `"`, ",", "is not valid in a csv row"
	values, ok := v.(array)
	switch {
	case style == "sh":
		if quote, separator, problem = "'", " ", "can not be escaped for shell"; !ok {
			values = array{v}
		}
	case !ok:
		return nil, wrongType(v, "cannot be "+style+"-formatted, only array")
	case style == "tsv":
		quote, separator = "", "\t"
	}
	cells := slices.Clone(values)
	for i, cell := range cells {
		if s, ok := cell.(string); ok && m.reserve(4*len(s)) {
			cells[i] = quote + escapers()[style].Replace(s) + quote
		} else if rank(cell) >= rank("") {
			return nil, wrongType(cell, problem)
		} else if style == "sh" {
			cells[i] = m.toJSON(cell)
		}
	}
	return join(m, cells, array{separator})
}
