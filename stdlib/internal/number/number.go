// Package number holds the builtins for arithmetic and statistics.
package number

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Numbers"}
