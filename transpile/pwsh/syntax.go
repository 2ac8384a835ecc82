package pwsh

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// These ask questions of PowerShell's tree.

func fold(name string) string { return strings.ToLower(name) }

// abbreviates reports whether a parameter that was written so may be the one with a folded name.
func abbreviates(written, name string) bool { return strings.HasPrefix(name, fold(written)) }

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func nodes[N psparse.Node](items []N) []psparse.Node {
	return mapped(items, func(n N) psparse.Node { return n })
}

// contains reports whether a node, or any within it, passes a test.
func contains(root psparse.Node, test func(psparse.Node) bool) (found bool) {
	psparse.Walk(root, func(n psparse.Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

func is[N psparse.Node](n psparse.Node) bool {
	_, ok := n.(N)
	return ok
}

func constantText(n psparse.Node) (string, bool) {
	if s, ok := n.(*psparse.String); ok {
		return s.Value, true
	}
	return "", false
}

// typeLiteral gives the name in [Name], or "" for any other node.
func typeLiteral(n psparse.Node) string {
	if literal, ok := n.(*psparse.TypeLiteral); ok {
		return literal.Type.Name
	}
	return ""
}

// isNamed reports whether a node is the variable with a folded name.
func isNamed(n psparse.Node, key string) bool {
	v, ok := n.(*psparse.Variable)
	return ok && v.Scope == "" && fold(v.Name) == key
}

func isConstant(n psparse.Node) bool {
	return is[*psparse.Number](n) || is[*psparse.String](n) || isNamed(n, "null") || isNamed(n, "true") || isNamed(n, "false")
}

// isVariable reports whether the target of an assignment is a variable, with or without a type.
func isVariable(target psparse.Node) bool {
	switch n := target.(type) {
	case *psparse.Cast:
		return isVariable(n.Operand)
	case *psparse.Attributed:
		return isVariable(n.Operand)
	case *psparse.Paren:
		return isVariable(n.Body)
	}
	return is[*psparse.Variable](target)
}

func isIncrement(n psparse.Node) bool {
	u, ok := n.(*psparse.Unary)
	return ok && (u.Op == "++" || u.Op == "--")
}

func isVoid(n psparse.Node) bool {
	cast, ok := n.(*psparse.Cast)
	return ok && strings.TrimPrefix(fold(cast.Type.Name), "system.") == "void"
}

// isOutput reports whether a statement is an expression whose value is written.
func isOutput(s psparse.Stmt) bool { return is[psparse.Expr](s) && !isIncrement(s) && !isVoid(s) }

// isRisky reports whether a statement is of a kind that data often makes fail: a division, a method call or a conversion.
func isRisky(s psparse.Stmt) bool {
	switch s := s.(type) {
	case *psparse.Binary:
		return s.Op == "/" || s.Op == "%"
	case *psparse.Cast:
		return !is[*psparse.Hash](s.Operand)
	case *psparse.Call:
		return fold(plainName(s.Method)) != "new"
	}
	return false
}

func isPipeline(s psparse.Stmt) bool { return is[*psparse.Command](s) || is[*psparse.Pipeline](s) }

// only gives the one statement of a block, or nil.
func only(b *psparse.Block) psparse.Stmt {
	if b == nil || len(b.Stmts) != 1 {
		return nil
	}
	return b.Stmts[0]
}

func splitTraps(stmts []psparse.Stmt) (traps []*psparse.Trap, others []psparse.Stmt) {
	for _, stmt := range stmts {
		if trap, ok := stmt.(*psparse.Trap); ok {
			traps = append(traps, trap)
		} else {
			others = append(others, stmt)
		}
	}
	return traps, others
}

func qualifiedName(v *psparse.Variable) string {
	if v.Scope == "" {
		return v.Name
	}
	return v.Scope + ":" + v.Name
}

func isWordCharacter(r rune) bool {
	return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// isIdentifier reports whether ish can write a name as it is, if only after a dot.
func isIdentifier(name string) bool {
	return name != "" && name[0] > '9' && !strings.ContainsFunc(name, func(r rune) bool { return !isWordCharacter(r) })
}

// identifierFor gives a name that ish allows for a variable or a label.
func identifierFor(written string) string {
	name := strings.Map(func(r rune) rune {
		if isWordCharacter(r) {
			return r
		}
		return '_'
	}, written)
	if !isIdentifier(name) {
		name = "_" + name
	}
	switch name {
	case "and", "break", "catch", "continue", "else", "false", "finally", "fn", "for", "if", "import", "in", "let", "match", "mut",
		"not", "null", "or", "pub", "return", "throw", "true", "try", "while", "dialect", "_", "pwsh":
		return name + "_"
	}
	return name
}
