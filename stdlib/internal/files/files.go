// Package files holds the builtins that list, read, search and edit files.
package files

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Files"}
