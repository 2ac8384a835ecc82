package ps

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text converts v to a string, as "$v" does. c may be nil.
func Text(c *Context, v Value) (string, error) {
	switch v := v.(type) {
	case string:
		return v, nil
	case float64, float32:
		return numberText(v, true), nil
	case *Type:
		return v.String(), nil
	case interface{ Expanded() string }: // a date reads one way in a string and another from ToString
		return v.Expanded(), nil
	case *Object:
		if v.Type() == CustomObjectType && addedMember(v, "ToString") == nil {
			return objectText(c, v)
		}
	case Enumerable:
		if _, hasText := v.(fmt.Stringer); !hasText {
			return joinWith(c, Items(v), separator(c), listedText)
		}
	}
	return ToString(c, v)
}

// ToString gives what v's ToString() does. c may be nil.
func ToString(c *Context, v Value) (string, error) {
	if _, isTyped := v.(Typed); isTyped && c != nil {
		m := addedMember(v, "ToString")
		if m == nil {
			m = TypeOf(v).findMember("ToString", false, func(m *Member) bool { return m.takes(0) })
		}
		if m != nil && m.Run != nil && m != ObjectType.instance["tostring"] {
			text, err := m.Run(c, v, nil)
			if err != nil {
				return "", err
			}
			return Text(nil, text)
		}
	}
	return plainText(v), nil
}

// plainText is the text of a value whose type has no ToString of its own.
func plainText(v Value) string {
	switch v := v.(type) {
	case nil, void:
		return ""
	case string:
		return v
	case bool, Switch:
		if Truth(v) {
			return "True"
		}
		return "False"
	case Char:
		return FromUnits([]uint16{uint16(v)})
	case *Type:
		return v.Name
	case fmt.Stringer:
		return v.String()
	case *Object:
		if v.Type().Is(ExceptionType) {
			return exceptionText(v)
		}
		if v.Type() == CustomObjectType {
			return ""
		}
	}
	if IsNumber(v) {
		return numberText(v, false)
	}
	return TypeOf(v).Name
}

func separator(c *Context) string {
	if c != nil && c.Runspace != nil {
		if ofs := c.Runspace.Variable("OFS"); !IsNull(ofs) {
			return plainText(ofs)
		}
	}
	return " "
}

// itemText is the text of a value within another. It never looks into a collection, so cycles end.
func itemText(c *Context, v Value) (string, error) {
	if _, nested := v.(Enumerable); nested {
		return ToString(c, v)
	}
	return Text(c, v)
}

// listedText is the text of an item, when a collection becomes a string. A custom object has none there.
func listedText(c *Context, v Value) (string, error) {
	switch v.(type) {
	case *Object, *Type:
		return ToString(c, v)
	}
	return itemText(c, v)
}

func objectText(c *Context, o *Object) (string, error) {
	names := PropertyNames(o)
	if len(names) == 0 {
		return "", nil
	}
	fields := make([]string, len(names))
	for i, name := range names {
		v, _ := o.Get(name)
		if m := addedMember(o, name); m != nil && m.Kind == "ScriptProperty" {
			v = automation + "PSScriptProperty" // it is not run
		} else if m != nil && c != nil {
			var err error
			if v, err = Get(c, o, name); err != nil {
				return "", err
			}
		}
		spell := itemText
		if _, nested := v.(*Object); nested {
			spell = ToString
		}
		text, err := spell(c, v)
		if err != nil {
			return "", err
		}
		fields[i] = name + "=" + text
	}
	return "@{" + strings.Join(fields, "; ") + "}", nil
}

// Expand makes an expandable string of its parts.
func Expand(c *Context, parts []Value) (string, error) { return joinWith(c, parts, "", Text) }

// Join is -join.
func Join(c *Context, items []Value, separator string) (string, error) {
	return joinWith(c, items, separator, itemText)
}

func joinWith(c *Context, items []Value, separator string, spell func(*Context, Value) (string, error)) (string, error) {
	texts, size := make([]string, len(items)), 0
	for i, item := range items {
		text, err := spell(c, item)
		if err != nil {
			return "", err
		}
		texts[i], size = text, size+len(text)+len(separator)
	}
	if err := c.reserve(size, 1); err != nil {
		return "", err
	}
	return pairSurrogates(strings.Join(texts, separator)), nil
}

// Half of a surrogate pair is kept in a string as the three bytes that UTF-8 would give it, which start with this one.
const surrogateLead = 0xED

func surrogateAt(s string) (unit uint16, ok bool) {
	if len(s) < 3 || s[0] != surrogateLead || s[1] < 0xA0 {
		return 0, false
	}
	return 0xD000 | uint16(s[1]&0x3F)<<6 | uint16(s[2]&0x3F), true
}

// StartsWithHalf reports whether s starts with half of a character, which may complete a string that it is joined to.
func StartsWithHalf(s string) bool {
	_, isHalf := surrogateAt(s)
	return isHalf
}

// Units gives the UTF-16 units of a string.
func Units(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for s != "" {
		if unit, ok := surrogateAt(s); ok {
			units, s = append(units, unit), s[3:]
			continue
		}
		r, size := utf8.DecodeRuneInString(s)
		units, s = utf16.AppendRune(units, r), s[size:]
	}
	return units
}

// FromUnits undoes [Units].
func FromUnits(units []uint16) string {
	text := make([]byte, 0, len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if i+1 < len(units) && utf16.DecodeRune(r, rune(units[i+1])) != utf8.RuneError {
			r = utf16.DecodeRune(r, rune(units[i+1]))
			i++
		}
		if utf16.IsSurrogate(r) {
			text = append(text, surrogateLead, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}

// pairSurrogates mends the characters whose halves have been put side by side.
func pairSurrogates(s string) string {
	if strings.IndexByte(s, surrogateLead) < 0 {
		return s
	}
	return FromUnits(Units(s))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Length counts the UTF-16 units of a string.
func Length(c *Context, s string) int {
	if isNarrow(c, s) {
		return len(s)
	}
	return len(subjectOf(s).units)
}

// isNarrow reports whether each unit of s is one byte. The thread remembers long strings, so that a loop over one is linear.
func isNarrow(c *Context, s string) bool {
	if c == nil || c.Context == nil || len(s) < 64 {
		return isASCII(s)
	}
	return c.Runes.Count(s) == len(s)
}
