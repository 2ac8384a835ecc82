// Package text holds the builtins for Strings and regular expressions.
package text

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Text"}
