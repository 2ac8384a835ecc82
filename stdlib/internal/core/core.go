// Package core holds the builtins for output, types, assertions and help.
package core

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
)

// Family declares them.
var Family = builtin.Family{
	Title:    "Core",
	Summary:  "Output, types and conversions, assertions, and what a script can learn about itself and the library.",
	Builtins: slices.Concat(output, types, conversions, assertions, script, helps),
}
