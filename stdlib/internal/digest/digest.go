// Package digest holds the builtins for hashes and encodings.
package digest

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Hashes and encodings"}
