package compiler

import (
	"slices"

	"github.com/ish-lang/ish/internal/resolve"

	"github.com/ish-lang/ish/grammar/ast"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

// scalarOf gives the value of a literal that is no container.
func scalarOf(node ast.Node) (value.Value, bool) {
	switch n := node.(type) {
	case *ast.Null:
		return value.Null(), true
	case *ast.Bool:
		return value.Bool(n.Value), true
	case *ast.Int:
		return value.Int(n.Value), true
	case *ast.Float:
		return value.Float(n.Value), true
	case *ast.String:
		return value.String(n.Value), true
	case *ast.Unary:
		if _, nested := n.X.(*ast.Unary); n.Op == ast.Neg && !nested {
			if v, ok := scalarOf(n.X); ok {
				negated, err := value.Neg(v)
				return negated, err == nil
			}
		}
	}
	return value.Null(), false
}

// constantOf gives the value of a literal made only of literals. Being frozen, one copy serves every use.
func (g *generator) constantOf(expr ast.Expr) (value.Value, bool) {
	var parts []ast.Expr
	var keys []string
	switch e := expr.(type) {
	case *ast.Array:
		parts = e.Items
	case *ast.Record:
		if keys, parts = plainEntries(e); len(parts) < len(e.Entries) {
			return value.Null(), false
		}
	default:
		return scalarOf(expr)
	}
	var values []value.Value
	for _, part := range parts {
		v, ok := g.constantOf(part)
		if !ok {
			return v, false
		}
		values = append(values, v)
	}
	if _, isArray := expr.(*ast.Array); isArray {
		return value.Array(values), true
	}
	return g.shape(keys).New(values...), true
}

// plainEntries gives a record's entries up to its first spread or computed key.
func plainEntries(record *ast.Record) (keys []string, values []ast.Expr) {
	for _, entry := range record.Entries {
		key, ok := entry.Key.(*ast.String)
		if !ok || entry.Computed {
			break
		}
		keys, values = append(keys, key.Value), append(values, entry.Value)
	}
	return keys, values
}

func (g *generator) template(template *ast.Template, to register) {
	parts := make([]ast.Expr, len(template.Parts))
	for i, part := range template.Parts {
		if parts[i] = part.X; part.X == nil {
			parts[i] = &ast.String{Range: part.Range, Value: part.Text}
		}
	}
	g.emit(template, op.Instruction{Op: op.Format, A: to, B: g.arguments(template, parts...), C: int32(len(parts))})
}

func (g *generator) array(at ast.Node, items []ast.Expr, to register) {
	plain := slices.IndexFunc(items, resolve.IsSpread)
	if plain < 0 {
		plain = len(items)
	}
	mark := g.free
	g.emit(at, op.Instruction{Op: op.NewArray, A: to, B: g.arguments(at, items[:plain]...), C: int32(plain)})
	for _, item := range items[plain:] {
		g.freeFrom(mark)
		if spread, ok := item.(*ast.Spread); ok {
			g.emit(item, op.Instruction{Op: op.Extend, A: to, B: g.operand(spread.X)})
		} else {
			g.emit(item, op.Instruction{Op: op.Push, A: to, B: g.operand(item)})
		}
	}
}

func (g *generator) record(record *ast.Record, to register) {
	keys, values := plainEntries(record)
	mark := g.free
	g.emit(record, op.Instruction{
		Op: op.NewRecord, A: to, B: g.arguments(record, values...), C: add(&g.code.Shapes, g.shape(keys)),
	})
	for _, entry := range record.Entries[len(keys):] {
		g.freeFrom(mark)
		if spread, ok := entry.Value.(*ast.Spread); ok {
			g.emit(entry, op.Instruction{Op: op.Merge, A: to, B: g.operand(spread.X)})
		} else if key, ok := entry.Key.(*ast.String); ok {
			g.emit(entry, op.Instruction{Op: op.SetField, A: to, B: g.operand(entry.Value), C: g.field(key.Value)})
		} else {
			key := g.operand(entry.Key)
			g.emit(entry, op.Instruction{Op: op.SetIndex, A: to, B: g.operand(entry.Value), C: key})
		}
	}
}
