package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var formatting = []*builtin.Decl{
	{
		Signature: "format(template: String, ...values: Any) -> String",
		Aliases:   []string{"sprintf", "str.format"},
		Effects:   effect.Pure,
		Summary:   "Fills in a template, as printf does.",
		Detail: "`%s` takes any value, `%d %x %X %o %b` an Int, and `%f %e %g` any number; `%%` is a percent sign. " +
			"Between may stand the flags `- + 0 #` or a space, a width, and a precision such as `.2`.",
		Example: `format("%-6s|%6.2f|%04x", "pi", 3.14159, 255)  #=> "pi    |  3.14|00ff"`,
		Run:     format,
	},
	{
		Signature: `format_number(x: Number, decimals: Int, separator: String = "") -> String`,
		Effects:   effect.Pure,
		Summary:   "Writes a number with so many decimals, and perhaps a separator between thousands.",
		Detail:    `With "." as the separator, the decimal mark is a comma.`,
		Example: `format_number(2 / 3, 2)  #=> "0.67"
format_number(1234567, 0, ",")  #=> "1,234,567"`,
		Run: formatNumber,
	},
	{
		Signature: `format_bytes(size: Number, units: "binary" | "decimal" = "binary") -> String`,
		Effects:   effect.Pure,
		Summary:   "Writes a number of bytes in the unit that suits it.",
		Example: `format_bytes(1536)  #=> "1.5 KiB"
format_bytes(2M, "decimal")  #=> "2.0 MB"`,
		Run: formatBytes,
	},
}

// maxWidth bounds a width or a precision. Package fmt takes none that is greater.
const maxWidth = 1_000_000

func format(c *builtin.Context, args []value.Value) (value.Value, error) {
	template, values := args[0].Str(), args[1:]
	out := value.Buffer{Meter: c.Budget}
	used := 0
	for {
		literal, directive, rest := cutDirective(template)
		if err := write(&out, literal); err != nil {
			return value.Null(), err
		}
		if template = rest; directive == "" {
			break
		}
		var err error
		switch {
		case directive == "%%":
			err = write(&out, "%")
		case !isDirective(directive):
			err = diag.New(diag.BadArg, "%s is not a placeholder", value.String(directive)).
				WithHint("write %%s, %%d, %%x, %%o, %%b, %%f, %%e or %%g, with a width of at most %d; %%%% is a percent sign", maxWidth)
		case used == len(values):
			err = diag.New(diag.BadArg, "there is no value for placeholder %d, %s", used+1, directive).
				WithHint("give a value for each placeholder; to pass an Array's items, write format(template, ...items)")
		default:
			err = fillIn(c, &out, directive, values[used])
			used++
		}
		if err != nil {
			return value.Null(), err
		}
	}
	if used < len(values) {
		return value.Null(), diag.New(diag.BadArg, "there is no placeholder for value %d, %s", used+1, values[used]).
			WithHint(`the template comes first, with placeholders as for printf and not {}: format("%%s: %%.2f", name, x)`)
	}
	return value.String(out.String()), nil
}

// cutDirective finds the first percent sign, and all that follows up to its verb.
func cutDirective(template string) (literal, directive, rest string) {
	literal, rest, found := strings.Cut(template, "%")
	if !found {
		return literal, "", ""
	}
	rest = strings.TrimLeft(rest, "-+ #.0123456789")
	rest = rest[len(firstCharacter(rest)):]
	return literal, template[len(literal) : len(template)-len(rest)], rest
}

func isDirective(directive string) bool {
	size, verb := directive[1:max(len(directive)-1, 1)], directive[len(directive)-1]
	width, precision, _ := strings.Cut(strings.TrimLeft(size, "-+ #0"), ".")
	fits := func(digits string) bool {
		n, err := strconv.ParseUint("0"+digits, 10, 32)
		return err == nil && n <= maxWidth
	}
	return strings.IndexByte("sdxXobfeEgG", verb) >= 0 && fits(width) && fits(precision)
}

func fillIn(c *builtin.Context, out *value.Buffer, directive string, v value.Value) (err error) {
	var operand any
	switch verb := directive[len(directive)-1]; verb {
	case 's':
		if operand, err = value.ToText(v, c.Budget); err != nil {
			return err
		}
	case 'd', 'x', 'X', 'o', 'b':
		if !v.IsInt() {
			return diag.New(diag.BadArg, "%s needs an Int, not %s", directive, value.Describe(v)).
				WithHint("%%.0f rounds a Float, and %%s takes any value")
		}
		operand = v.Int()
	default:
		if !v.IsNumber() {
			return diag.New(diag.BadArg, "%s needs a number, not %s", directive, value.Describe(v)).
				WithHint("float(text) reads a number, and %%s takes any value")
		}
		if operand = v.Number(); !strings.Contains(directive, ".") { // C's default, where Go's %g has another
			directive = directive[:len(directive)-1] + ".6" + string(verb)
		}
	}
	_, err = fmt.Fprintf(out, directive, operand)
	return err
}

func formatNumber(c *builtin.Context, args []value.Value) (value.Value, error) {
	x, decimals, separator := args[0], args[1].Int(), args[2].Str()
	if decimals < 0 || decimals > maxWidth {
		return value.Null(), diag.New(diag.BadArg, "decimals must be from 0 to %d, not %d", maxWidth, decimals)
	}
	var whole, fraction string
	if x.IsInt() { // which a Float may not hold exactly
		whole, fraction = strconv.FormatInt(x.Int(), 10), strings.Repeat("0", int(decimals))
	} else {
		whole, fraction, _ = strings.Cut(strconv.FormatFloat(x.Float(), 'f', int(decimals), 64), ".")
	}
	var pieces []string
	whole, negative := strings.CutPrefix(whole, "-")
	if negative && strings.Trim(whole+fraction, "0") != "" {
		pieces = append(pieces, "-")
	}
	for size := (len(whole)-1)%3 + 1; len(whole) > 3; size = 3 {
		pieces, whole = append(pieces, whole[:size], separator), whole[size:]
	}
	pieces = append(pieces, whole)
	switch {
	case fraction == "":
	case separator == ".":
		pieces = append(pieces, ",", fraction)
	default:
		pieces = append(pieces, ".", fraction)
	}
	out := value.Buffer{Meter: c.Budget}
	err := write(&out, pieces...)
	return value.String(out.String()), err
}

func formatBytes(_ *builtin.Context, args []value.Value) (value.Value, error) {
	base, units := 1024.0, []string{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	if args[1].Str() == "decimal" {
		base, units = 1000, []string{"kB", "MB", "GB", "TB", "PB", "EB"}
	}
	size := args[0].Number()
	if whole := math.Round(size); math.Abs(whole) < base {
		return value.String(fmt.Sprintf("%d B", int(whole))), nil
	}
	// A size that would round up to the base belongs to the next unit.
	for size /= base; math.Abs(size) >= base-0.05 && len(units) > 1; size /= base {
		units = units[1:]
	}
	return value.String(fmt.Sprintf("%.1f %s", size, units[0])), nil
}
