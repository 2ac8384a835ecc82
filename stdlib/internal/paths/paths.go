// Package paths holds the builtins that take paths apart and join them.
package paths

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Paths"}
