// Package web holds the builtins that make HTTP requests.
package web

import "github.com/ish-lang/ish/internal/builtin"

// Family declares them.
var Family = builtin.Family{Title: "HTTP"}
