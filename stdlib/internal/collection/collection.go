// Package collection holds the builtins for Arrays and Records.
package collection

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "Collections"}
