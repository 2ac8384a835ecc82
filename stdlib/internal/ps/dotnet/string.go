package dotnet

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func upper(text string) string { return mapCase(text, strings.ToUpper, 'ı') }
func lower(text string) string { return mapCase(text, strings.ToLower, 'İ') }

// mapCase keeps the Turkish letter that Go would turn into ASCII, and any half of a surrogate pair.
func mapCase(text string, convert func(string) string, kept rune) string {
	var out strings.Builder
	for {
		i := strings.IndexFunc(text, func(r rune) bool { return r == kept || r == utf8.RuneError })
		if i < 0 {
			return out.String() + convert(text)
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		out.WriteString(convert(text[:i]) + text[i:i+size])
		text = text[i+size:]
	}
}

func unitsOf(chars ps.Value) []uint16 {
	units := make([]uint16, len(ps.Items(chars)))
	for i, char := range sliceOf[ps.Char](chars) {
		units[i] = uint16(char)
	}
	return units
}

func charText(char ps.Value) string { return ps.FromUnits(unitsOf(char)) }

func charsOf(c *ps.Context, text string) (ps.Value, error) {
	return ps.Convert(c, text, ps.ArrayOf(ps.CharType))
}

func defineString() {
	t := ps.StringType
	t.Property("Length", func(c *ps.Context, self ps.Value) (ps.Value, error) { return ps.Length(c, self.(string)), nil })
	query(t, "ToUpper(cultureinfo?)", func(s string, _ arguments) string { return upper(s) })
	query(t, "ToLower(cultureinfo?)", func(s string, _ arguments) string { return lower(s) })
	query(t, "ToUpperInvariant()", func(s string, _ arguments) string { return upper(s) })
	query(t, "ToLowerInvariant()", func(s string, _ arguments) string { return lower(s) })
	query(t, "Clone()", func(s string, _ arguments) string { return s })
	query(t, "CompareTo(string)", func(s string, a arguments) int { return byOrdinal.compare(s, a.text(0)) })
	query(t, "Equals(object, StringComparison?)", func(s string, a arguments) bool {
		other, isText := a[0].(string)
		if !isText && a.has(1) {
			other, _ = ps.Text(nil, a[0]) // without a Context nothing fails
		}
		return (isText || a.has(1)) && comparer(a.enum(1)).equal(s, other)
	})
	for name, test := range map[string]func(s, part string) bool{"Contains": strings.Contains, "StartsWith": strings.HasPrefix, "EndsWith": strings.HasSuffix} {
		query(t, name+"(string, StringComparison?, bool?, IFormatProvider?)", func(s string, a arguments) bool {
			how := comparer(a.enum(1)).ignoring(a.bool(2))
			switch reach := min(len(s), utf8.UTFMax*len(a.text(0))); name { // so as to fold no more than can match
			case "StartsWith":
				s = s[:reach]
			case "EndsWith":
				s = s[len(s)-reach:]
			}
			return test(how.fold(s), how.fold(a.text(0)))
		})
	}
	for name, trim := range map[string]func(string, func(rune) bool) string{"Trim": strings.TrimFunc, "TrimStart": strings.TrimLeftFunc, "TrimEnd": strings.TrimRightFunc} {
		query(t, name+"(char...)", func(s string, a arguments) string { return trim(s, anyOf(charText(a[0]))) })
	}
	method(t, "IndexOf(string, int?, int?, StringComparison?)", searcher(false, strings.Index))
	method(t, "LastIndexOf(string, int?, int?, StringComparison?)", searcher(true, strings.LastIndex))
	method(t, "IndexOfAny(char[], int?, int?)", searcher(false, strings.IndexAny))
	method(t, "LastIndexOfAny(char[], int?, int?)", searcher(true, strings.LastIndexAny))
	method(t, "Substring(int, int?)", substring)
	method(t, "Remove(int, int?)", removeText)
	method(t, "Insert(int, string)", func(c *ps.Context, s string, a arguments) (ps.Value, error) {
		at, length := a.int(0), ps.Length(c, s)
		if at < 0 || at > length {
			return nil, outOfRange("startIndex", "Specified argument was out of the range of valid values.")
		}
		return ps.Join(c, []ps.Value{ps.Slice(c, s, 0, at), ps.Slice(c, s, at, length)}, a.text(1))
	})
	method(t, "Replace(string, string, StringComparison?, bool?, IFormatProvider?)", func(c *ps.Context, s string, a arguments) (ps.Value, error) {
		return replaceText(c, s, a.text(0), a.text(1), comparer(a.enum(2)).ignoring(a.bool(3)))
	})
	method(t, "ReplaceLineEndings(string?)", func(c *ps.Context, s string, a arguments) (ps.Value, error) {
		s = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n").Replace(s)
		if !a.has(0) {
			return s, nil
		}
		return replaceText(c, s, "\n", a.text(0), byOrdinal)
	})
	method(t, "PadLeft(int, char?)", padder(func(s, padding string) string { return padding + s }))
	method(t, "PadRight(int, char?)", padder(func(s, padding string) string { return s + padding }))
	method(t, "ToCharArray(int?, int?)", func(c *ps.Context, s string, a arguments) (ps.Value, error) {
		part, err := substring(c, s, a)
		if err != nil {
			return nil, err
		}
		return charsOf(c, part.(string))
	})
	method(t, "GetEnumerator()", func(c *ps.Context, s string, _ arguments) (ps.Value, error) {
		chars, err := charsOf(c, s)
		return enumerate(chars), err
	})
	method(t, "Chars(int)", func(c *ps.Context, s string, a arguments) (ps.Value, error) {
		if a.int(0) < 0 || a.int(0) >= ps.Length(c, s) {
			return nil, outsideArray()
		}
		return ps.Index(c, s, a[0])
	})
	splitOptions := enumeration("System.StringSplitOptions", true, "None", "RemoveEmptyEntries", "TrimEntries")
	t.Method("Split", 0, -1, func(c *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
		return splitText(c, self.(string), args, splitOptions)
	})
	enumeration("System.Text.NormalizationForm", false, "FormC", 1, "FormD", "FormKC", 5, "FormKD")
	form := func(a arguments) norm.Form {
		return [...]norm.Form{2: norm.NFD, 5: norm.NFKC, 6: norm.NFKD, 7: norm.NFC}[a.enum(0)&7]
	}
	query(t, "Normalize(NormalizationForm?)", func(s string, a arguments) string { return form(a).String(s) })
	query(t, "IsNormalized(NormalizationForm?)", func(s string, a arguments) bool { return form(a).IsNormalString(s) })
}

// anyOf tests for some characters, or for white space if there are none.
func anyOf(chars string) func(rune) bool {
	if chars == "" {
		return unicode.IsSpace
	}
	return func(r rune) bool { return strings.ContainsRune(chars, r) }
}

// searcher makes a method like IndexOf. One that looks backward starts at the last character that it may match.
func searcher(backward bool, find func(s, part string) int) func(*ps.Context, string, arguments) (ps.Value, error) {
	return func(c *ps.Context, s string, a arguments) (ps.Value, error) {
		part, how, length := a.text(0), byOrdinal, ps.Length(c, s)
		if len(a) > 3 {
			how = comparer(a.enum(3))
		} else {
			part = charText(a[0])
		}
		from := a.int(1)
		to := from + a.intOr(2, length-from)
		if backward {
			to = min(a.intOr(1, length)+1, length)
			from = to - a.intOr(2, to)
		}
		switch {
		case backward && s == "":
			return find(s, part), nil
		case a.int(1) < 0 || a.int(1) > length:
			return nil, outOfRange("startIndex", "Index was out of range. Must be non-negative and less than or equal to the size of the collection.")
		case from < 0 || to < from || to > length:
			return nil, outOfRange("count", "Count must be positive and count must refer to a location within the string/array/collection.")
		}
		for size := 64 + len(part); ; size *= 2 { // a window that grows folds little more than it must
			start, end := from, min(to, from+size)
			if backward {
				start, end = max(from, to-size), to
			}
			window := how.fold(ps.Slice(c, s, start, end))
			if at := find(window, how.fold(part)); at >= 0 {
				return start + len(ps.Units(window[:at])), nil
			}
			if size >= to-from {
				return -1, nil
			}
		}
	}
}

func substring(c *ps.Context, s string, a arguments) (ps.Value, error) {
	from, length := a.int(0), ps.Length(c, s)
	count := a.intOr(1, length-from)
	switch {
	case from < 0:
		return nil, negative("startIndex", from)
	case from > length:
		return nil, outOfRange("startIndex", "startIndex cannot be larger than length of string.")
	case count < 0:
		return nil, negative("length", count)
	case from+count > length:
		return nil, outOfRange("length", "Index and length must refer to a location within the string.")
	}
	return ps.Slice(c, s, from, from+count), nil
}

func removeText(c *ps.Context, s string, a arguments) (ps.Value, error) {
	length := ps.Length(c, s)
	from, to, err := a.span(0, length)
	if a.int(0) > length && !a.has(1) {
		return substring(c, s, a) // which fails in the same words
	}
	if err != nil {
		return nil, outOfRange("count", "Index and count must refer to a location within the string.")
	}
	return ps.Slice(c, s, 0, from) + ps.Slice(c, s, to, length), nil
}

func replaceText(c *ps.Context, s, old, with string, how comparer) (string, error) {
	if old == "" {
		return "", ps.Fail("System.ArgumentException", "The value cannot be an empty string. (Parameter 'oldValue')")
	}
	if how.matchesCase() {
		if err := c.Budget.Reserve(len(s) + strings.Count(s, old)*len(with)); err != nil {
			return "", err
		}
		return strings.ReplaceAll(s, old, with), nil
	}
	re, err := ps.NewRegex(ps.EscapeRegex(old), ps.IgnoreCase)
	if err != nil {
		return "", err
	}
	return re.Replace(c, s, -1, -1, func(*ps.Match) (string, error) { return with, nil })
}

func repeated(c *ps.Context, text string, count int) (string, error) {
	if count < 0 {
		return "", negative("count", count)
	}
	if err := c.Budget.Reserve(count * len(text)); err != nil {
		return "", err
	}
	return strings.Repeat(text, count), nil
}

func padder(join func(s, padding string) string) func(*ps.Context, string, arguments) (ps.Value, error) {
	return func(c *ps.Context, s string, a arguments) (ps.Value, error) {
		if a.int(0) < 0 {
			return nil, negative("totalWidth", a.int(0))
		}
		fill := " "
		if a.has(1) {
			fill = charText(a[1])
		}
		padding, err := repeated(c, fill, max(0, a.int(0)-ps.Length(c, s)))
		return join(s, padding), err
	}
}
