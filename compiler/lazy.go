package compiler

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

// A stream is never visible: it is gathered where it is made, unless what it is handed
// to is known here to read it as it comes.

// lazyKinds gives the kinds of stream that an expression may make.
func (f *facts) lazyKinds(expr ast.Expr) value.Kinds {
	if commandOf(expr) != nil {
		return 1 << value.TextKind
	}
	switch c := f.Calls[expr]; {
	case c == nil:
		return 0
	case c.Broadcast:
		return 1 << value.StreamKind
	case c.Builtin != nil && !c.Spreads:
		return c.Builtin.Parsed().Result.Kinds & value.Lazy
	}
	return 0
}

func (f *facts) isLazy(expr ast.Expr) bool { return f.lazyKinds(expr) != 0 }

// streamsIntoLoop reports whether a for loop reads expr as it comes: a
// Stream item by item, and a command or standard input line by line.
func (f *facts) streamsIntoLoop(expr ast.Expr) bool {
	c := f.Calls[expr]
	return f.lazyKinds(expr) == 1<<value.StreamKind || commandOf(expr) != nil ||
		f.isLazy(expr) && c.Builtin.FunctionName() == "stdin"
}

// passesLazily reports whether argument i reaches the callee without being gathered.
func (f *facts) passesLazily(c *resolve.Call, i int) bool {
	switch {
	case c.Broadcast:
		return f.isLazy(c.Args[i])
	case c.Builtin == nil, !f.isLazy(c.Args[i]), c.Spreads:
		return false
	case commandOf(c.Args[i]) != nil && i != c.Piped:
		return false // as a value, it loses its trailing newlines
	}
	param := c.Builtin.Parsed().Param(i)
	return param != nil && param.Type.Kinds&f.lazyKinds(c.Args[i]) != 0
}

// commandOf returns the command literal that expr is, or ends in.
func commandOf(expr ast.Expr) *ast.Command {
	if pipe, ok := expr.(*ast.Pipe); ok {
		expr = pipe.Stage
	}
	command, _ := expr.(*ast.Command)
	return command
}
