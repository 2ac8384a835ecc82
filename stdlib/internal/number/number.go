// Package number holds the builtins for arithmetic and statistics.
package number

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Numbers",
	Summary: "A result that is not a number, or does not fit its type, is an error. " +
		"Statistics skip nulls, such as blank cells, as SQL does: a null is neither zero nor counted. " +
		"Their optional key, a field name or a function such as .size, picks the number out of each item.",
	Builtins: slices.Concat(statistics, rounding, functions, bitwise, chance),
}
