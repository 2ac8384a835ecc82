package compiler

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/value"
)

// A stream is never visible: it is gathered where it is made, unless what it is handed
// to is known here to read it as it comes.

// lazyKinds gives the kinds of stream that an expression may make.
func (f *facts) lazyKinds(expr ast.Expr) value.Kinds {
	if commandOf(expr) != nil {
		return 1 << value.TextKind
	}
	switch c := f.calls[expr]; {
	case c == nil:
		return 0
	case c.broadcast:
		return 1 << value.StreamKind
	case c.builtin != nil && !c.spreads:
		return c.builtin.Parsed().Result.Kinds & value.Lazy
	}
	return 0
}

func (f *facts) isLazy(expr ast.Expr) bool { return f.lazyKinds(expr) != 0 }

// streamsIntoLoop reports whether a for loop reads expr as it comes: item by item, or line by line.
func (f *facts) streamsIntoLoop(expr ast.Expr) bool {
	return f.isLazy(expr) && f.lazyKinds(expr) != value.Lazy
}

// passesLazily reports whether argument i reaches the callee without being gathered.
func (f *facts) passesLazily(c *call, i int) bool {
	switch {
	case c.broadcast:
		return f.isLazy(c.args[i])
	case c.builtin == nil, !f.isLazy(c.args[i]), c.spreads:
		return false
	case commandOf(c.args[i]) != nil && i != c.piped:
		return false // as a value, it loses its trailing newlines
	}
	param := c.builtin.Parsed().Param(i)
	return param != nil && param.Type.Kinds&f.lazyKinds(c.args[i]) != 0
}

// commandOf returns the command literal that expr is, or ends in.
func commandOf(expr ast.Expr) *ast.Command {
	if pipe, ok := expr.(*ast.Pipe); ok {
		expr = pipe.Stage
	}
	command, _ := expr.(*ast.Command)
	return command
}

func isSpread(expr ast.Expr) bool {
	_, spread := expr.(*ast.Spread)
	return spread
}

func hasSpread(exprs []ast.Expr) bool { return slices.ContainsFunc(exprs, isSpread) }
