// Package date holds the builtins for dates and times.
package date

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Dates"}
