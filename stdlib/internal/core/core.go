// Package core holds the builtins for output, types, assertions and help.
package core

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Core"}
