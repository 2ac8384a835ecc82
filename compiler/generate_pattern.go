package compiler

import (
	"slices"

	"github.com/ish-lang/ish/internal/resolve"

	"github.com/ish-lang/ish/grammar/ast"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

// A matcher generates the test of one pattern.
type matcher struct {
	*generator
	variables map[*resolve.Binding]register
	miss      *label
	strict    bool // a miss is an error, so a missing field may report itself
}

// reserveVariables makes room for what a pattern binds.
func (g *generator) reserveVariables(pattern ast.Pattern) map[*resolve.Binding]register {
	variables := map[*resolve.Binding]register{}
	for _, name := range resolve.PatternNames(pattern) {
		variables[g.Names[name]] = g.reserve(1)
	}
	return variables
}

// bindPattern matches, and then defines the variables.
func (m matcher) bindPattern(pattern ast.Pattern, subject register) {
	m.test(pattern, subject)
	for _, name := range resolve.PatternNames(pattern) {
		m.define(name, m.Names[name], m.variables[m.Names[name]])
	}
}

// destructure binds a pattern that must match.
func (g *generator) destructure(pattern ast.Pattern, subject register, variables map[*resolve.Binding]register) {
	var miss, end label
	matcher{g, variables, &miss, true}.bindPattern(pattern, subject)
	if len(miss.waiting) > 0 {
		g.goTo(pattern, &end)
		g.place(&miss)
		g.emit(pattern, op.Instruction{Op: op.Mismatch, A: subject, B: g.text("the pattern")})
		g.place(&end)
	}
}

func (g *generator) match(e *ast.Match, to target) {
	defer g.release(e, len(g.cleanups), to)
	subject := g.operand(e.Subject)
	var end label
	for _, arm := range e.Arms {
		g.arm(arm, subject, to, &end)
	}
	g.emit(e.Subject, op.Instruction{Op: op.Mismatch, A: subject, B: g.text("any arm of the match")})
	g.place(&end)
}

func (g *generator) arm(arm *ast.Arm, subject register, to target, end *label) {
	defer g.freeFrom(g.free)
	var miss, refused label
	held := len(g.cleanups)
	matcher{g, g.reserveVariables(arm.Pattern), &miss, false}.bindPattern(arm.Pattern, subject)
	if arm.Guard != nil {
		g.branch(arm.Guard, false, &refused)
	}
	if g.expr(arm.Body, to); to != returned {
		g.cleanUp(arm, held)
		g.goTo(arm, end)
	}
	g.place(&refused)
	g.release(arm, held, discarded)
	g.place(&miss)
}

// test jumps to miss unless the subject fits, and fills in the variables.
func (m matcher) test(pattern ast.Node, subject register) {
	defer m.freeFrom(m.free)
	switch p := pattern.(type) {
	case *ast.Ident:
		if b := m.Names[p]; b != nil {
			m.move(p, m.variables[b], subject)
		}
	case *ast.OrPattern:
		var matched label
		for _, choice := range p.Choices[:len(p.Choices)-1] {
			var next label
			matcher{m.generator, m.variables, &next, false}.test(choice, subject)
			m.goTo(choice, &matched)
			m.place(&next)
		}
		m.test(p.Choices[len(p.Choices)-1], subject)
		m.place(&matched)
	case *ast.ArrayPattern:
		m.array(p, subject)
	case *ast.RecordPattern:
		m.record(p, subject)
	default:
		v, _ := scalarOf(p)
		m.jump(p, op.Instruction{Op: op.JumpEqConst, A: subject, B: m.constant(v)}, m.miss)
	}
}

func (m matcher) array(p *ast.ArrayPattern, subject register) {
	part, bounds := m.reserve(1), m.reserve(2)
	count := len(p.Items)
	rest := slices.IndexFunc(p.Items, func(item ast.Pattern) bool {
		_, ok := item.(*ast.RestPattern)
		return ok
	})
	m.jump(p, op.Instruction{Op: op.JumpKind, A: subject, N: 1 << value.ArrayKind}, m.miss)
	m.emit(p, op.Instruction{Op: op.Len, A: part, B: subject})
	if rest < 0 {
		m.jump(p, op.Instruction{Op: op.JumpEqInt, A: part, B: int32(count)}, m.miss)
	} else {
		m.jump(p, op.Instruction{Op: op.JumpLtInt, A: part, B: int32(count - 1), N: op.When}, m.miss)
	}
	for i, item := range p.Items {
		index := i
		if rest >= 0 && i > rest {
			index -= count
		}
		if i != rest {
			m.load(item, bounds, value.Int(index))
			m.emit(item, op.Instruction{Op: op.Index, A: part, B: subject, C: bounds})
			m.test(item, part)
		} else if name := item.(*ast.RestPattern).Name; m.Names[name] != nil {
			end := value.Null()
			if i < count-1 {
				end = value.Int(i + 1 - count)
			}
			m.load(item, bounds, value.Int(i))
			m.load(item, bounds+1, end)
			m.emit(item, op.Instruction{Op: op.Slice, A: m.variables[m.Names[name]], B: subject, C: bounds})
		}
	}
}

func (m matcher) record(p *ast.RecordPattern, subject register) {
	part := m.reserve(1)
	m.jump(p, op.Instruction{Op: op.JumpKind, A: subject, N: 1 << value.RecordKind}, m.miss)
	var keys []string
	for _, field := range p.Fields {
		keys = append(keys, field.Key.Value)
		read := op.Instruction{Op: op.Field, A: part, B: subject, C: m.field(field.Key.Value)}
		if m.strict {
			m.emit(field, read)
		} else {
			read.N = op.OrUnset
			m.emit(field, read)
			m.jump(field, op.Instruction{Op: op.JumpKind, A: part, N: uint16(value.AnyKind)}, m.miss)
		}
		m.test(field.Value, part)
	}
	if p.Rest != nil && m.Names[p.Rest.Name] != nil {
		slices.Sort(keys)
		shape := add(&m.code.Shapes, m.shape(slices.Compact(keys)))
		m.emit(p.Rest, op.Instruction{Op: op.Omit, A: m.variables[m.Names[p.Rest.Name]], B: subject, C: shape})
	}
}
