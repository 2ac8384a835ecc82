// Package system holds the builtins for the environment and facts about the machine.
package system

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
)

// Family declares them.
var Family = builtin.Family{
	Title:    "System",
	Summary:  "The environment belongs to the session, and the programs that it starts inherit it. Sizes are in bytes.",
	Builtins: slices.Concat(environment, identity, resources),
}
