package dotnet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineStringStatics() {
	t := ps.StringType
	t.Constant("Empty", "")
	constructor(t, "new(char[], int?, int?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		units := unitsOf(a[0])
		if a.has(1) && !a.has(2) && len(units) == 1 {
			return repeated(c, ps.FromUnits(units), a.int(1))
		}
		from, to, err := a.span(1, len(units))
		return ps.FromUnits(units[from:to]), err
	})
	function(t, "IsNullOrEmpty(string)", func(a arguments) bool { return a.text(0) == "" })
	function(t, "IsNullOrWhiteSpace(string)", func(a arguments) bool { return strings.TrimSpace(a.text(0)) == "" })
	function(t, "Copy(string)", func(a arguments) string { return a.text(0) })
	function(t, "Equals(string, string, StringComparison?)", func(a arguments) bool { return comparer(a.enum(2)).equal(a.text(0), a.text(1)) })
	function(t, "CompareOrdinal(string, string)", func(a arguments) int { return byOrdinal.compare(a.text(0), a.text(1)) })
	function(t, "Compare(string, string, StringComparison?, bool?, IFormatProvider?)", func(a arguments) int {
		return comparer(a.enum(2)).ignoring(a.bool(3)).compare(a.text(0), a.text(1))
	})
	static(t, "Compare(string, int, string, int, int, StringComparison?, bool?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		part := func(i int) string {
			length := ps.Length(c, a.text(i))
			from := min(max(a.int(i+1), 0), length)
			return ps.Slice(c, a.text(i), from, min(from+max(a.int(4), 0), length))
		}
		return comparer(a.enum(5)).ignoring(a.bool(6)).compare(part(0), part(2)), nil
	})
	t.StaticMethod("Join", 2, -1, func(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) {
		return joinText(c, args[0], args[1:])
	})
	t.StaticMethod("Concat", 1, -1, func(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) { return joinText(c, "", args) })
	t.StaticMethod("Format", 1, -1, func(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) { return formatText(c, args) })
	staticClass(automation+"Language.NullString", "NullString").Constant("Value", nil)
}

// spread reads arguments that may be given as one array.
func spread(args []ps.Value) []ps.Value {
	if len(args) == 1 {
		return ps.Items(ps.OrNull(args[0]))
	}
	return args
}

func joinText(c *ps.Context, separator ps.Value, args []ps.Value) (string, error) {
	between, err := ps.Text(c, separator)
	if err != nil {
		return "", err
	}
	items := slices.Clone(spread(args))
	for i, item := range items {
		if _, isDouble := item.(float64); isDouble { // .NET shows more digits than PowerShell
			items[i], _ = ps.ToString(c, item)
		}
	}
	return ps.Join(c, items, between)
}

// formatText takes the arguments of String.Format, the first of which may be a culture.
func formatText(c *ps.Context, args []ps.Value) (string, error) {
	if len(args) > 1 && (ps.IsNull(args[0]) || ps.TypeOf(args[0]).Is(formatProviderType)) {
		args = args[1:]
	}
	template, err := ps.Text(c, args[0])
	if err != nil {
		return "", err
	}
	return ps.FormatAll(c, template, spread(args[1:]))
}
