package shparse

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// condition reads [[ … ]].
func (p *zshParser) condition() *syntax.TestClause {
	c := &syntax.TestClause{Left: p.token(2), X: p.anyCondition()}
	c.Right = p.closing("]]", c.Left)
	return c
}

func (p *zshParser) anyCondition() syntax.TestExpr {
	return p.conditions(syntax.OrTest, func() syntax.TestExpr { return p.conditions(syntax.AndTest, p.oneCondition) })
}

func (p *zshParser) conditions(op syntax.BinTestOperator, operand func() syntax.TestExpr) syntax.TestExpr {
	x := operand()
	for p.lines(); p.at(op.String()); p.lines() {
		x = &syntax.BinaryTest{X: x, Op: op, OpPos: p.token(2), Y: operand()}
	}
	return x
}

func (p *zshParser) atOperand() bool {
	p.lines()
	return p.atWordStart() && !p.atWord("]]")
}

func (p *zshParser) oneCondition() syntax.TestExpr {
	p.enter()
	defer p.leave()
	switch {
	case !p.atOperand():
		p.unexpected("a condition")
		return p.nonEmpty(nil)
	case p.atWord("!"):
		return &syntax.UnaryTest{Op: syntax.TsNot, OpPos: p.token(1), X: p.oneCondition()}
	case p.at("("):
		group := &syntax.ParenTest{Lparen: p.token(1), X: p.anyCondition()}
		group.Rparen = p.closing(")", group.Lparen)
		return group
	}
	var words []*syntax.Word
	for p.atOperand() {
		words = append(words, p.word(false))
	}
	if len(words) == 1 && oneOf(p.peek(0), "<>") {
		words = append(words, wordOf(p.literal(1)))
		if p.atOperand() {
			words = append(words, p.word(false))
		}
	}
	return p.conditionOf(words)
}

func (p *zshParser) conditionOf(words []*syntax.Word) syntax.TestExpr {
	first := words[0].Lit()
	switch len(words) {
	case 1:
		if _, known := unaryCondition(first); !known {
			return words[0]
		}
	case 2:
		if op, known := unaryCondition(first); known {
			return &syntax.UnaryTest{OpPos: words[0].Pos(), Op: op, X: words[1]}
		}
	case 3:
		if op, known := binaryCondition(words[1].Lit()); known {
			return &syntax.BinaryTest{OpPos: words[1].Pos(), Op: op, X: words[0], Y: words[2]}
		}
	}
	// A module may define any condition whose name starts with a dash.
	for _, word := range words[:min(len(words), 2)] {
		if name := word.Lit(); len(name) > 1 && name[0] == '-' {
			return &syntax.UnaryTest{OpPos: words[0].Pos(), Op: UnknownCondition, X: word}
		}
	}
	if !p.done() {
		at := words[0].Pos().Offset()
		p.refuse(int(at), "condition expected", "the operator and a closing ]] each need spaces around them")
	}
	return words[0]
}

func unaryCondition(name string) (op syntax.UnTestOperator, known bool) {
	switch name {
	case "-a":
		return syntax.TsExists, true
	case "-h":
		return syntax.TsSmbLink, true
	}
	for op := syntax.TsExists; op <= syntax.TsVarSet && strings.HasPrefix(name, "-"); op++ {
		if op.String() == name {
			return op, true
		}
	}
	return 0, false
}

func binaryCondition(name string) (op syntax.BinTestOperator, known bool) {
	switch name {
	case "-regex-match":
		return syntax.TsReMatch, true
	case "-pcre-match":
		return PCREMatch, true
	}
	return spelt(name, syntax.TsMatch, syntax.TsMatchShort, syntax.TsNoMatch, syntax.TsReMatch, syntax.TsBefore, syntax.TsAfter,
		syntax.TsEql, syntax.TsNeq, syntax.TsLeq, syntax.TsGeq, syntax.TsLss, syntax.TsGtr, syntax.TsNewer, syntax.TsOlder, syntax.TsDevIno)
}

// spelt finds the operator that is written as name.
func spelt[Op interface{ String() string }](name string, ops ...Op) (op Op, found bool) {
	for _, op := range ops {
		if op.String() == name {
			return op, true
		}
	}
	return op, false
}
