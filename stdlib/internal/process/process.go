// Package process holds the builtins that start and watch programs.
package process

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Processes"}
