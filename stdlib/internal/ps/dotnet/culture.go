package dotnet

import (
	"strings"
	"time"
	"unicode"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	formatProviderType = &ps.Type{Name: "System.IFormatProvider"}
	cultureType        = &ps.Type{Name: globalization + "CultureInfo", Aliases: []string{"cultureinfo"}, Interfaces: []*ps.Type{formatProviderType}}
	textInfoType       = &ps.Type{Name: globalization + "TextInfo"}
	numberFormatType   = &ps.Type{Name: globalization + "NumberFormatInfo", Interfaces: []*ps.Type{formatProviderType}}
	dateFormatType     = &ps.Type{Name: globalization + "DateTimeFormatInfo", Interfaces: []*ps.Type{formatProviderType}}
)

// A singleton is the only value of its type.
type singleton struct {
	of   *ps.Type
	text string
}

func (s singleton) Type() *ps.Type { return s.of }
func (s singleton) String() string { return s.text }

func single(t *ps.Type) singleton { return singleton{t, t.Name} }

// fixed gives a type's values properties that are the same for all of them.
func fixed(t *ps.Type, namesAndValues ...ps.Value) {
	for i := 0; i < len(namesAndValues); i += 2 {
		property(t, namesAndValues[i].(string), func(ps.Value) ps.Value { return namesAndValues[i+1] })
	}
}

// Culture gives the invariant culture.
func Culture() ps.Value { return singleton{of: cultureType} }

func cultureNamed(name string) (ps.Value, error) {
	if name != "" {
		return nil, ps.Fail(globalization+"CultureNotFoundException",
			"Only the invariant culture is supported. (Parameter 'name')\n%s is an invalid culture identifier.", name)
	}
	return Culture(), nil
}

func defineCulture() {
	ps.Register(formatProviderType, cultureType, textInfoType, numberFormatType, dateFormatType)
	t := cultureType
	constructor(t, "new(string, bool?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) { return cultureNamed(a.text(0)) })
	for _, name := range []string{"GetCultureInfo", "CreateSpecificCulture"} {
		static(t, name+"(string)", func(_ *ps.Context, a arguments) (ps.Value, error) { return cultureNamed(a.text(0)) })
	}
	t.Constant("InvariantCulture", Culture())
	thread := staticClass("System.Threading.Thread")
	thread.Constant("CurrentThread", single(thread))
	for _, name := range []string{"CurrentCulture", "CurrentUICulture"} {
		get := func(*ps.Context, ps.Value) (ps.Value, error) { return Culture(), nil }
		set := func(c *ps.Context, _, v ps.Value) error {
			_, err := ps.Convert(c, v, t)
			return err
		}
		t.StaticProperty(name, get).Set = set
		thread.Property(name, get).Set = set
	}
	static(thread, "Sleep(int)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return ps.Void, c.Host.Sleep(time.Duration(a.int(0)) * time.Millisecond)
	})
	const name = "Invariant Language (Invariant Country)"
	fixed(t, "LCID", 127, "Name", "", "DisplayName", name, "EnglishName", name, "TwoLetterISOLanguageName", "iv",
		"TextInfo", single(textInfoType), "NumberFormat", single(numberFormatType), "DateTimeFormat", single(dateFormatType))

	fixed(textInfoType, "ListSeparator", ",")
	query(textInfoType, "ToTitleCase(string)", func(_ singleton, a arguments) string { return titleCase(a.text(0)) })
	query(textInfoType, "ToUpper(string)", func(_ singleton, a arguments) string { return upper(a.text(0)) })
	query(textInfoType, "ToLower(string)", func(_ singleton, a arguments) string { return lower(a.text(0)) })

	numberFormatType.Constant("InvariantInfo", single(numberFormatType))
	fixed(numberFormatType, "NumberDecimalSeparator", ".", "NumberGroupSeparator", ",", "CurrencySymbol", "¤", "PercentSymbol", "%")
	dateFormatType.Constant("InvariantInfo", single(dateFormatType))
	fixed(dateFormatType, "ShortDatePattern", "MM/dd/yyyy", "LongDatePattern", "dddd, dd MMMM yyyy", "ShortTimePattern", "HH:mm", "LongTimePattern", "HH:mm:ss")
	calendarNames("Month", "int", 1, 13, func(n int) string { return time.Month(n).String() })
	calendarNames("Day", "DayOfWeek", 0, 7, func(n int) string { return time.Weekday(n).String() })
}

// calendarNames adds the members that give the names of months or of days.
func calendarNames(unit, parameter string, first, end int, name func(int) string) {
	for _, form := range []string{"", "Abbreviated"} {
		names := func() (names []string) {
			for n := first; n < end; n++ {
				if names = append(names, name(n)); form != "" {
					names[n-first] = name(n)[:3]
				}
			}
			return append(names, make([]string, first)...) // a calendar may have a thirteenth month
		}
		property(dateFormatType, form+unit+"Names", func(singleton) ps.Value { return ps.Strings(names()) })
		method(dateFormatType, "Get"+form+unit+"Name("+parameter+")", func(_ *ps.Context, _ singleton, a arguments) (ps.Value, error) {
			if n := a.int(0) + a.enum(0) - first; 0 <= n && n < len(names()) {
				return names()[n], nil
			}
			return nil, outOfRange("month", "Valid values are between 1 and 13, inclusive.")
		})
	}
}

// titleCase starts each word with a capital, and leaves alone one that is all capitals.
func titleCase(text string) string {
	runes := []rune(text)
	for start := 0; start < len(runes); start++ {
		if !unicode.IsLetter(runes[start]) {
			continue
		}
		end := start
		for end < len(runes) && (runes[end] == '\'' || unicode.In(runes[end], unicode.Letter, unicode.Mark, unicode.Number)) {
			end++
		}
		if word := string(runes[start:end]); strings.ContainsFunc(word, unicode.IsLower) {
			copy(runes[start:end], []rune(lower(word)))
			runes[start] = unicode.ToTitle(runes[start])
		}
		start = end
	}
	return string(runes)
}
