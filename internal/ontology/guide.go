package ontology

import (
	_ "embed" // for the guide
	"strings"
)

// Guide is all that a model needs to write ish, in under 1,000 tokens.
//
//go:embed guide.md
var Guide string

// Language is the part of the [Guide] that holds without the ish command.
func Language() string {
	start, end := strings.Index(Guide, "```"), strings.Index(Guide, "\nWith `--agent`")
	return "ish, by example:\n\n" + strings.TrimSpace(Guide[start:end])
}
