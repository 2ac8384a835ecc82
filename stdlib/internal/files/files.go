// Package files holds the builtins that list, read, search and edit files.
package files

import (
	"math"
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Files",
	Summary: "Paths in results are spelt as the argument was. Where a glob is allowed, a name that exists as it is wins, and braces may combine in 1,000 ways. " +
		"A folder that cannot be read is an error, unless skip_unreadable is set. " +
		"The editors (file.replace, patch, insert, delete_lines and edit) change a file wholly or not at all. They keep its mode, " +
		"symbolic links, encoding, byte order mark and final newline or lack of one, and LF in their arguments stands for the file's own line end.",
	Builtins: slices.Concat(listing, inspecting, reading, excerpting, searching, writing, managing, editors, comparing),
}

// natural reads an Int that must not be negative, and gives absent for null.
func natural(v value.Value, name string, absent int) (int, error) {
	switch {
	case v.IsNull():
		return absent, nil
	case v.Int() < 0:
		return 0, diag.New(diag.BadArg, "%s must not be negative, but is %d", name, v.Int())
	}
	return int(min(v.Int(), math.MaxInt)), nil
}

// oneOrMany gives the items of an Array, none for null, and otherwise just v.
func oneOrMany(v value.Value) []value.Value {
	switch {
	case v.IsNull():
		return nil
	case v.IsArray():
		return slices.Clone(v.Items())
	}
	return []value.Value{v}
}

// lineOf gives the text of an item that stands for a line.
func lineOf(item value.Value) (string, error) {
	switch item.Kind() {
	case value.StringKind:
		return item.Str(), nil
	case value.IntKind, value.FloatKind, value.BoolKind:
		return item.String(), nil
	default:
		return "", diag.New(diag.BadArg, "a line must be a String, a number or a Bool, not %s", value.Describe(item)).
			WithHint("pick a field first (| .name), or make the rows text (| to_csv, | to_json)")
	}
}
