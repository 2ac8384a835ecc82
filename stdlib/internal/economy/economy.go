// Package economy has the builtins that spare a model tokens: counts, pages, digests and handles.
package economy

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
)

// Family declares them.
var Family = builtin.Family{
	Title:    "Tokens and handles",
	Summary:  "These keep results small for a model. [Output for agents](agent-output.md) says how.",
	Builtins: slices.Concat(measures, handles),
}
