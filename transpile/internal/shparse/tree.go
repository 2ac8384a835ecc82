package shparse

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The operators of ${name~} and ${name~~}, which swap case. The parser has none for them.
const (
	ToggleFirst syntax.ParExpOperator = 1000 + iota
	ToggleAll
)

// repair puts back in the tree what the parser was not shown, and regroups its tests.
func (d draft) repair(root syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Lit:
			n.Value = d.restore(n.Value, int(n.Pos().Offset()))
		case *syntax.SglQuoted:
			n.Value = d.restore(n.Value, int(n.Pos().Offset()))
		case *syntax.Comment:
			n.Text = d.restore(n.Text, int(n.Pos().Offset()))
		case *syntax.Assign:
			if n.Name != nil && strings.HasSuffix(n.Name.Value, "_") {
				if at := int(n.Pos().Offset()); strings.HasPrefix(d.seen[at:], n.Name.Value) {
					n.Name.Value = d.text[at : at+len(n.Name.Value)]
				}
			}
		case *syntax.ParamExp:
			if n.Param != nil && n.Param.Value == "*" {
				if c := d.text[n.Param.Pos().Offset()]; oneOf(c, "#!") {
					n.Param.Value = string(c)
				}
			}
			d.restoreToggle(n)
		case *syntax.TestClause:
			n.X = regroup(n.X)
		case *syntax.ParenTest:
			n.X = regroup(n.X)
		}
		return true
	})
}

func (d draft) restoreToggle(p *syntax.ParamExp) {
	if p.Exp == nil || p.Exp.Op != syntax.UpperFirst && p.Exp.Op != syntax.UpperAll {
		return
	}
	after := p.Rbrace
	if p.Exp.Word != nil {
		after = p.Exp.Word.Pos()
	}
	switch {
	case d.text[after.Offset()-1] != '~':
	case p.Exp.Op == syntax.UpperFirst:
		p.Exp.Op = ToggleFirst
	default:
		p.Exp.Op = ToggleAll
	}
}

// regroup gives !, && and || their precedence. The parser lets each take all that follows it.
func regroup(x syntax.TestExpr) syntax.TestExpr {
	var or, and *syntax.BinaryTest // each lacks its right side
	complete := func(left *syntax.BinaryTest, right syntax.TestExpr) syntax.TestExpr {
		if left == nil {
			return right
		}
		left.Y = right
		return left
	}
	for {
		operand, link := firstOperand(x)
		operand = complete(and, operand)
		if link == nil {
			return complete(or, operand)
		}
		x = link.Y
		if link.Op == syntax.AndTest {
			link.X, and = operand, link
		} else {
			link.X = complete(or, operand)
			or, and = link, nil
		}
	}
}

// firstOperand splits x at its first && or ||, if it has one.
func firstOperand(x syntax.TestExpr) (syntax.TestExpr, *syntax.BinaryTest) {
	switch x := x.(type) {
	case *syntax.UnaryTest:
		if x.Op == syntax.TsNot {
			var link *syntax.BinaryTest
			x.X, link = firstOperand(x.X)
			return x, link
		}
	case *syntax.BinaryTest:
		if x.Op == syntax.AndTest || x.Op == syntax.OrTest {
			return x.X, x
		}
	}
	return x, nil
}
