package arith

import (
	"errors"
	"strings"
)

// A Shape says what a Node is.
type Shape uint8

// The shapes, with what each has for Text and for Operands.
const (
	Constant  Shape = iota
	Reference       // a name or name[subscript] as written, or one of $, ? and #
	Character       // #reference; the reference
	Call            // the function's name; its arguments
	Group           // parentheses; what is in them
	Unary           // the operator; one
	Binary          // the operator; two
	Choice          // the condition and two branches
	Update          // the operator before the =, if any; a Reference and a value. ++a is a += 1
	Postfix         // + or -; a Reference
)

// A Node is part of one of Zsh's expressions, for a translator to read.
type Node struct {
	Shape    Shape
	Text     string
	Number   Number // of a Constant
	Operands []*Node
}

// Contains reports whether the node or one below it is wanted.
func (n *Node) Contains(wanted func(*Node) bool) bool {
	for _, operand := range n.Operands {
		if operand.Contains(wanted) {
			return true
		}
	}
	return wanted(n)
}

// ParseZsh gives the tree of an expression, and the format that it asks for. A blank one is the constant 0.
func ParseZsh(text string, options ZshOptions) (*Node, Format, error) {
	p := zshParser{zshEvaluator{zshScanner: zshScanner{rest: text}, options: options}}
	root := &Node{}
	if p.advance(true); p.kind != end {
		root = p.expression(commaLevel)
	}
	if p.kind != end {
		p.expected("operator")
	}
	return root, p.result.Format, p.err
}

// IsZshOperand reports whether text keeps its meaning when it is pasted beside an operator.
func IsZshOperand(text string) bool {
	n, _, err := ParseZsh(text, 0)
	return err != nil || n.Shape != Binary && n.Shape != Choice && n.Shape != Update
}

// A zshParser borrows the evaluator's scanner, and touches no shell.
type zshParser struct{ zshEvaluator }

func (p *zshParser) expression(loosest level) *Node {
	depth := p.depth
	p.deepen()
	left := p.operand()
	for op, binds := p.token, p.binding(); binds >= loosest; op, binds = p.token, p.binding() {
		p.deepen()
		switch p.advance(true); op.kind {
		case question:
			yes := p.expression(assignmentLevel)
			p.require(colon, "':'")
			p.advance(true)
			left = &Node{Shape: Choice, Operands: []*Node{left, yes, p.expression(questionLevel)}}
		case assignment:
			left = p.changing(Update, strings.TrimSuffix(op.text, "="), left, p.expression(assignmentLevel))
		case power:
			left = &Node{Shape: Binary, Text: op.text, Operands: []*Node{left, p.expression(binds)}}
		default:
			left = &Node{Shape: Binary, Text: op.text, Operands: []*Node{left, p.expression(binds + 1)}}
		}
	}
	p.depth = depth
	return left
}

func (p *zshParser) deepen() {
	const deepest = 200
	if p.depth++; p.depth > deepest {
		p.check(errors.New("the expression is too deep"))
	}
}

func (p *zshParser) require(k kind, what string) {
	if p.kind != k {
		p.expected(what)
	}
}

func (p *zshParser) changing(shape Shape, op string, operands ...*Node) *Node {
	if operands[0].Shape != Reference {
		p.fail("lvalue required")
	}
	return &Node{Shape: shape, Text: op, Operands: operands}
}

func (p *zshParser) operand() *Node {
	n := &Node{}
	switch op := p.token; op.kind {
	case number:
		n.Number = p.constant
	case reference:
		n.Shape, n.Text = Reference, op.text
	case character:
		n.Shape, n.Text = Character, op.text
	case call:
		n = p.call(op.text)
	case open:
		p.advance(true)
		n.Shape, n.Operands = Group, []*Node{p.expression(commaLevel)}
		p.require(closing, "')'")
	case prefixStep:
		p.advance(true)
		return p.changing(Update, op.text[:1], p.expression(unaryLevel), &Node{Number: Int(1)})
	case not, complement, sum:
		p.advance(true)
		return &Node{Shape: Unary, Text: op.text, Operands: []*Node{p.expression(unaryLevel)}}
	default:
		p.expected("operand")
	}
	for p.advance(false); p.kind == postfixStep; p.advance(false) {
		n = p.changing(Postfix, p.text[:1], n)
	}
	return n
}

func (p *zshParser) call(text string) *Node {
	name, inside, _ := strings.Cut(text, "(")
	inside, closed := strings.CutSuffix(inside, ")")
	n, outer := &Node{Shape: Call, Text: name}, p.zshScanner
	if p.zshScanner = (zshScanner{rest: inside}); !closed {
		p.expected("')'")
	}
	for p.advance(true); p.kind != end; p.advance(true) {
		if n.Operands = append(n.Operands, p.expression(assignmentLevel)); p.kind != end {
			p.require(comma, "operator")
		}
	}
	if p.err == nil {
		p.zshScanner = outer
	}
	return n
}
