package ps

import (
	"slices"
	"strings"
)

// textOperator applies one of the operators on strings, which is named without its c or i.
func textOperator(c *Context, name string, matchCase bool, left, right Value) (Value, error) {
	switch name {
	case "f":
		return formatOperator(c, left, right)
	case "like", "notlike":
		return like(c, left, right, matchCase, name == "like")
	case "match", "notmatch":
		return match(c, left, right, matchCase, name == "match")
	case "replace":
		return replace(c, left, Items(OrNull(right)), matchCase)
	case "split":
		return split(c, left, Items(OrNull(right)), matchCase)
	}
	return nil, Unsupported("the operator -%s", name)
}

func formatOperator(c *Context, left, right Value) (Value, error) {
	template, err := Text(c, left)
	if err != nil {
		return nil, err
	}
	text, err := FormatAll(c, template, Items(OrNull(right)))
	if r := RecordOf(err); r != nil && r.Exception.Type().Name == formatException {
		return nil, failure(runtimeException, "FormatError", "InvalidOperation", nil, "Error formatting a string: %s.", r.Message())
	}
	return text, err
}

func like(c *Context, left, right Value, matchCase, wanted bool) (Value, error) {
	pattern, err := Text(c, right)
	if err != nil {
		return nil, err
	}
	w, err := NewWildcard(pattern, matchCase)
	if err != nil {
		return nil, err
	}
	return Filter(c, left, func(item Value) (bool, error) {
		text, err := Text(c, item)
		return w.Match(text) == wanted, err
	})
}

func caseOption(matchCase bool) RegexOptions {
	if matchCase {
		return 0
	}
	return IgnoreCase
}

// regexOperand gives the pattern of -match or -replace. A [regex] keeps its own options.
func regexOperand(c *Context, v Value, matchCase bool) (*Regex, error) {
	if re, ok := v.(*Regex); ok {
		return re, nil
	}
	pattern, err := Text(c, v)
	if err != nil {
		return nil, err
	}
	return NewRegex(pattern, caseOption(matchCase))
}

func match(c *Context, left, right Value, matchCase, wanted bool) (Value, error) {
	re, err := regexOperand(c, right, matchCase)
	if err != nil {
		return nil, err
	}
	_, isList := left.(Enumerable)
	return Filter(c, left, func(item Value) (bool, error) {
		text, err := Text(c, item)
		if err != nil {
			return false, err
		}
		m, err := re.Match(c, text)
		if m != nil && !isList && c != nil && c.Runspace != nil {
			err = c.Runspace.SetVariable("Matches", m.Table())
		}
		return (m != nil) == wanted, err
	})
}

func replace(c *Context, left Value, operands []Value, matchCase bool) (Value, error) {
	if len(operands) > 2 {
		return nil, runtimeError("BadReplaceArgument", "The -replace operator allows only two elements to follow it, not %d.", len(operands))
	}
	operands = append(operands, "", "")
	re, err := regexOperand(c, operands[0], matchCase)
	if r := RecordOf(err); r != nil {
		return nil, failure(runtimeException, "InvalidRegularExpression", "InvalidOperation", r.Exception,
			"The regular expression pattern %s is not valid.", plainText(operands[0]))
	} else if err != nil {
		return nil, err
	}
	with, err := Replacer(c, operands[1], func(m *Match) Invocation { return Invocation{Item: m, HasItem: true} })
	if err != nil {
		return nil, err
	}
	var replaced []Value
	for _, item := range Items(OrNull(left)) {
		text, err := Text(c, item)
		if err == nil {
			text, err = re.Replace(c, text, -1, -1, with)
		}
		if err != nil {
			return nil, err
		}
		replaced = append(replaced, text)
	}
	if _, isList := left.(Enumerable); isList {
		return NewArray(replaced...), nil
	}
	return replaced[0], nil
}

// Replacer gives the function for [Regex.Replace], from a replacement or from a block and the way to run it.
func Replacer(c *Context, with Value, how func(*Match) Invocation) (func(*Match) (string, error), error) {
	if block, ok := with.(Block); ok {
		return func(m *Match) (string, error) {
			v, err := Output(c, block, how(m))
			if err != nil {
				return "", err
			}
			return Text(c, v)
		}, nil
	}
	replacement, err := Text(c, with)
	return func(m *Match) (string, error) { return m.Expand(c, replacement) }, err
}

// simpleMatch is the one option of -split that is not one of a Regex.
const simpleMatch = 1 << 20

var splitOptionsType = &Type{Name: automation + "SplitOptions", Base: EnumType, Flags: true, Labels: []Label{
	{"IgnoreCase", int64(IgnoreCase)}, {"Multiline", int64(Multiline)}, {"ExplicitCapture", int64(ExplicitCapture)}, {"Singleline", int64(Singleline)},
	{"IgnorePatternWhitespace", int64(IgnorePatternWhitespace)}, {"CultureInvariant", 512}, {"SimpleMatch", simpleMatch}, {"RegexMatch", 2 * simpleMatch},
}}

func split(c *Context, left Value, operands []Value, matchCase bool) (Value, error) {
	if len(operands) == 0 || len(operands) > 3 {
		return nil, runtimeError("BadOperatorArgument", "Bad argument to operator '-split': %d elements follow it.", len(operands))
	}
	operands = append(operands, 0, 0)
	count, err := ToInt(c, operands[1])
	if err != nil {
		return nil, err
	}
	if isSeparator, ok := operands[0].(Block); ok {
		return splitEach(c, left, func(text string) ([]string, error) { return splitWhere(c, text, isSeparator, count) })
	}
	re, err := separatorOf(c, operands[0], operands[2], caseOption(matchCase), count < 0)
	if err != nil {
		return nil, err
	}
	return splitEach(c, left, func(text string) ([]string, error) { return re.Split(c, text, -1, max(count, -count)) })
}

func separatorOf(c *Context, separator, how Value, options RegexOptions, backward bool) (*Regex, error) {
	pattern, err := Text(c, separator)
	if err != nil {
		return nil, err
	}
	if how, err = Convert(c, how, splitOptionsType); err != nil {
		return nil, err
	}
	if options |= RegexOptions(how.(Enum).Number); options&simpleMatch != 0 {
		pattern = EscapeRegex(pattern)
	}
	if backward {
		options |= RightToLeft
	}
	return NewRegex(pattern, options)
}

func splitEach(c *Context, v Value, split func(string) ([]string, error)) (Value, error) {
	var all []string
	for _, item := range Items(OrNull(v)) {
		text, err := Text(c, item)
		if err != nil {
			return nil, err
		}
		pieces, err := split(text)
		if err != nil {
			return nil, err
		}
		all = append(all, pieces...)
	}
	return Strings(all), c.reserve(len(all), 2*valueSize)
}

// splitWhere splits at the characters that a block accepts. A negative count starts from the end.
func splitWhere(c *Context, text string, isSeparator Block, count int) ([]string, error) {
	units := Units(text)
	turn := func(units []uint16) []uint16 {
		if count < 0 {
			slices.Reverse(units)
		}
		return units
	}
	var pieces []string
	start := 0
	for i, unit := range turn(units) {
		if len(pieces)+1 == max(count, -count) {
			break
		}
		verdict, err := Evaluate(c, isSeparator, plainText(Char(unit)))
		if err != nil {
			return nil, err
		}
		if Truth(verdict) {
			pieces, start = append(pieces, FromUnits(turn(units[start:i]))), i+1
		}
	}
	if pieces = append(pieces, FromUnits(turn(units[start:]))); count < 0 {
		slices.Reverse(pieces)
	}
	return pieces, nil
}

// SplitWords is -split with nothing on its left.
func SplitWords(c *Context, v Value) (Value, error) {
	return splitEach(c, v, func(text string) ([]string, error) {
		if words := strings.Fields(text); len(words) > 0 {
			return words, nil
		}
		return []string{""}, nil
	})
}

// EscapeRegex gives a pattern that matches only the text.
func EscapeRegex(text string) string {
	var pattern strings.Builder
	for _, b := range []byte(text) {
		if i := strings.IndexByte("\t\n\f\r", b); i >= 0 {
			pattern.WriteByte('\\')
			b = "tnfr"[i]
		} else if strings.IndexByte(`\*+?|{[()^$.# `, b) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(b)
	}
	return pattern.String()
}
