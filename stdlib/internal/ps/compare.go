package ps

import (
	"cmp"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Equal is -eq on a value that is not a collection: b is converted to the type of a.
func Equal(c *Context, a, b Value, matchCase bool) (bool, error) {
	if IsNull(a) || IsNull(b) {
		return IsNull(a) && IsNull(b), nil
	}
	if text, ok := a.(string); ok {
		other, err := Text(c, b)
		return text == other || !matchCase && strings.EqualFold(text, other), err
	}
	if letter, ok := a.(Char); ok {
		if text, ok := b.(string); ok && letter < utf8.RuneSelf {
			return text == string(rune(letter)) || !matchCase && strings.EqualFold(text, string(rune(letter))), nil
		}
	}
	if isNaN(a) || isNaN(b) {
		return false, nil
	}
	if m := ownMethod(a, "Equals"); m != nil {
		same, err := m.Run(c, a, []Value{b})
		return err == nil && Truth(same), UnlessCatchable(err)
	}
	if !isOrdered(a) {
		if _, isText := b.(string); isText && TypeOf(a).definition().From != nil {
			return convertedEqual(c, a, b)
		}
		return Key(a, true) == Key(b, true), nil
	}
	order, err := compareAs(c, a, b, matchCase)
	return err == nil && order == 0, UnlessCatchable(err)
}

func convertedEqual(c *Context, a, b Value) (bool, error) {
	b, err := Convert(c, b, TypeOf(a))
	return err == nil && plainText(a) == plainText(b), UnlessCatchable(err)
}

// ownMethod finds a method of one argument that an instance's class defines.
func ownMethod(v Value, name string) *Member {
	if o, ok := v.(*Object); ok && o.Of != nil && !o.Of.IsValueType() {
		if m := o.Of.findMember(name, false, func(m *Member) bool { return m.takes(1) }); m != ObjectType.instance[fold(name)] {
			return m
		}
	}
	return nil
}

func isNaN(v Value) bool { return rankOf(v) == doubleRank && math.IsNaN(floatOf(v)) }

func isOrdered(v Value) bool {
	switch v.(type) {
	case string, bool, Switch, Char, Ordered:
		return true
	}
	return IsNumber(v)
}

// Compare orders two values as -lt does: b is converted to the type of a.
func Compare(c *Context, a, b Value, matchCase bool) (int, error) {
	switch {
	case IsNull(a) && IsNull(b):
		return 0, nil
	case IsNull(a):
		return -compareWithNull(b), nil
	case IsNull(b):
		return compareWithNull(a), nil
	}
	if m := ownMethod(a, "CompareTo"); m != nil {
		order, err := m.Run(c, a, []Value{b})
		if err != nil {
			return 0, err
		}
		return ToInt(c, order)
	}
	if !isOrdered(a) {
		if Key(a, true) == Key(b, true) {
			return 0, nil
		}
		return 0, runtimeError("NotIcomparable", `Cannot compare "%s" because it is not IComparable.`, plainText(a))
	}
	order, err := compareAs(c, a, b, matchCase)
	_, isNumber := numberIn(a)
	if r := RecordOf(err); r != nil && (!isNumber || TypeOf(b) != StringType) {
		shown, _ := Text(nil, b) // without a Context nothing fails
		return 0, runtimeError("ComparisonFailure", `Could not compare "%s" to "%s". Error: "%s"`, plainText(a), shown, r.Message())
	}
	return order, err
}

// compareWithNull puts $null between the negative numbers and all else.
func compareWithNull(v Value) int {
	if isNegative(v) {
		return -1
	}
	return 1
}

func compareAs(c *Context, a, b Value, matchCase bool) (int, error) {
	switch a := a.(type) {
	case string:
		text, err := Text(c, b)
		return CompareText(a, text, matchCase), err
	case bool, Switch:
		x, _ := asNumber(a)
		y, _ := asNumber(Truth(b))
		return compareNumbers(x, y), nil
	case Char:
		if IsNumber(b) {
			return compareNumbers(int(a), b), nil
		}
		other, err := Convert(c, b, CharType)
		if err != nil || !matchCase && unicode.ToUpper(rune(a)) == unicode.ToUpper(rune(other.(Char))) {
			return 0, err
		}
		return cmp.Compare(a, other.(Char)), nil
	case Enum:
		if IsNumber(b) {
			return compareNumbers(a.Number, b), nil
		}
	}
	if IsNumber(a) {
		n, ok := asNumber(b)
		if !ok {
			_, err := toNumeric(b, TypeOf(a))
			return 0, err
		}
		return compareNumbers(a, n), nil
	}
	other, err := Convert(c, b, TypeOf(a))
	if err != nil {
		return 0, err
	}
	return a.(Ordered).Compare(other), nil
}

func compareNumbers(a, b Value) int {
	switch max(rankOf(a), rankOf(b)) {
	case decimalRank, ulongRank:
		x, fits := decimalOf(a)
		if y, fitsToo := decimalOf(b); fits && fitsToo {
			return x.Compare(y)
		}
		fallthrough
	case doubleRank:
		return cmp.Compare(floatOf(a), floatOf(b))
	default:
		return cmp.Compare(longOf(a), longOf(b))
	}
}

// Order is the order of Sort-Object, which falls back on text and so never fails.
func Order(c *Context, a, b Value, matchCase bool) int {
	if order, err := Compare(c, a, b, matchCase); err == nil {
		return order
	}
	x, _ := Text(c, a) // a value with no text sorts first
	y, _ := Text(c, b)
	return CompareText(x, y, matchCase)
}

// CompareText orders strings as .NET does without culture data: by their code points, in upper case if the case is ignored.
// It gives the difference of the first two that differ, or else of the lengths.
func CompareText(a, b string, matchCase bool) int {
	other := strings.NewReader(b)
	for i, x := range a {
		y, _, err := other.ReadRune()
		if err != nil {
			return Length(nil, a[i:])
		}
		if x != y && !matchCase {
			x, y = unicode.ToUpper(x), unicode.ToUpper(y)
		}
		if x != y {
			return int(x - y)
		}
	}
	return -Length(nil, b[len(b)-other.Len():])
}
