package dotnet

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// splitText is Split. Its separators come first, as one array or one by one, and then any count and options.
func splitText(c *ps.Context, s string, args []ps.Value, optionsType *ps.Type) (ps.Value, error) {
	const removeEmpty, trim = 1, 2
	limit, options, hasOptions := len(s)+1, int64(0), false
	if last := len(args) - 1; last > 0 && !isChar(args[last]) && (last == 2 || !ps.IsNumber(args[last])) {
		chosen, err := ps.Convert(c, args[last], optionsType)
		if err != nil {
			return nil, err
		}
		args, options, hasOptions = args[:last], chosen.(ps.Enum).Number, true
	}
	if len(args) == 2 && ps.IsNumber(args[1]) {
		var err error
		if limit, err = ps.ToInt(c, args[1]); err != nil {
			return nil, err
		}
		args = args[:1]
	}
	if limit < 0 {
		return nil, negative("count", limit)
	}
	cut, err := cutter(c, args, hasOptions)
	if err != nil {
		return nil, err
	}
	var pieces []string
	for more := limit > 0; more; {
		piece, rest, found := cut(s)
		isDropped := options&removeEmpty != 0 && (piece == "" || options&trim != 0 && strings.TrimSpace(piece) == "")
		if len(pieces) == limit-1 && !isDropped {
			piece, found = s, false
		}
		if options&trim != 0 {
			piece = strings.TrimSpace(piece)
		}
		if s, more = rest, found; !isDropped {
			pieces = append(pieces, piece)
		}
	}
	return ps.Strings(pieces), reserveItems(c, 2*len(pieces))
}

func isChar(v ps.Value) bool {
	text, _ := v.(string)
	return ps.TypeOf(v) == ps.CharType || ps.Length(nil, text) == 1
}

// cutter gives a function like strings.Cut for the first of some separators, or for white space if there are none.
func cutter(c *ps.Context, args []ps.Value, hasOptions bool) (func(string) (before, after string, found bool), error) {
	// Any other array is taken for one string.
	if t := ps.TypeOf(ps.Collapse(args)); t == ps.ArrayOf(ps.CharType) || t == ps.ArrayOf(ps.StringType) && hasOptions {
		args = ps.Items(args[0])
	} else if len(args) == 1 && ps.IsNull(args[0]) {
		args = nil
	}
	converted, err := ps.Convert(c, ps.NewArray(args...), ps.ArrayOf(ps.StringType))
	if err != nil {
		return nil, err
	}
	separators := sliceOf[string](converted)
	if len(separators) == 1 && separators[0] != "" {
		return func(s string) (string, string, bool) { return strings.Cut(s, separators[0]) }, nil
	}
	return func(s string) (string, string, bool) {
		for at, r := range s {
			if i := slices.IndexFunc(separators, func(sep string) bool { return sep != "" && strings.HasPrefix(s[at:], sep) }); i >= 0 {
				return s[:at], s[at+len(separators[i]):], true
			}
			if len(separators) == 0 && unicode.IsSpace(r) {
				return s[:at], s[at+utf8.RuneLen(r):], true
			}
		}
		return s, "", false
	}, nil
}
