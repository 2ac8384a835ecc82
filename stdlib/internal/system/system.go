// Package system holds the builtins for the environment and facts about the machine.
package system

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "System"}
