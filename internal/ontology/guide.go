package ontology

import _ "embed" // for the guide

// Guide is all that a model needs to write ish, in under 1,000 tokens.
//
//go:embed guide.md
var Guide string
