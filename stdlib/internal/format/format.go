// Package format holds the builtins that read and write JSON, CSV, YAML and TOML.
package format

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Data formats"}
