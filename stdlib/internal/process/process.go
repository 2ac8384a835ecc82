// Package process runs command literals, and holds the builtins that start and watch programs.
package process

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Processes",
	Summary: "A command literal is the usual way to run a program. These are for when you need its exit code and " +
		"both of its outputs, a time limit, or to leave it running. No shell is involved.",
	Builtins: slices.Concat(running, observing, background, table),
}
