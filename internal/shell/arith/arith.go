// Package arith evaluates from text Bash's integer arithmetic, and Zsh's, which has floats too.
// As the shells do it evaluates while it reads, so the assignments before a syntax error take place.
package arith

import "strconv"

// maxDepth bounds the nesting of operands, through the values of variables too.
const maxDepth = 1024

// A Place is a variable or an element of an array.
type Place interface {
	Get() (string, error)
	Set(text string) error
}

// Eval gives the value of an expression, which is 0 if it is blank. It calls locate with each name or
// name[subscript] as written, and passes on the errors of locate and of each Place untouched.
func Eval(text string, locate func(reference string) (Place, error)) (int64, error) {
	e := evaluator{locate: locate}
	n := e.whole(text)
	if e.err != nil {
		return 0, e.err
	}
	return n, nil
}

// After its first error an evaluator sees only the end of the text, and touches no variable.
type evaluator struct {
	scanner
	locate   func(string) (Place, error)
	err      error
	depth    int
	skipping bool // this operand is not needed
}

func (e *evaluator) whole(text string) (n int64) {
	outer := e.scanner
	e.scanner = scanner{source: text}
	if e.take(); e.kind != end {
		n = e.expression(comma)
	}
	if e.kind != end {
		e.fail("syntax error in expression")
	}
	if e.err == nil {
		e.scanner = outer
	}
	return n
}

// take gives the token at hand, and moves on.
func (e *evaluator) take() token {
	taken := e.token
	switch e.advance(); {
	case e.kind != invalid:
	case isLetter(e.text[0]):
		e.fail("bad array subscript")
	case taken.kind == number || taken.kind == reference || taken.kind == closing:
		e.fail("syntax error: invalid arithmetic operator")
	default:
		e.fail("syntax error: operand expected")
	}
	return taken
}

func (e *evaluator) fail(problem string) { e.failAt(e.start, problem) }

func (e *evaluator) failAt(start int, problem string) {
	if e.err == nil {
		e.check(failure(e.source, problem, e.source[start:]))
	}
}

func (e *evaluator) check(err error) {
	if err != nil && e.err == nil {
		e.err, e.scanner = err, scanner{}
	}
}

// expression reads operands and the operators that bind at least as tightly as loosest.
func (e *evaluator) expression(loosest kind) int64 {
	if e.depth++; e.depth > maxDepth {
		e.fail("expression recursion level exceeded")
	}
	n := e.operand(loosest <= assignment)
	for e.kind >= loosest {
		if e.kind == assignment {
			e.fail("attempted assignment to non-variable")
			break
		}
		switch op := e.take(); op.kind {
		case comma:
			n = e.expression(assignment)
		case question:
			n = e.choice(n != 0)
		case logicalOr:
			n = truth(e.skippedIf(n != 0, logicalAnd) != 0 || n != 0)
		case logicalAnd:
			n = truth(e.skippedIf(n == 0, bitOr) != 0 && n != 0)
		case power:
			var err error
			if n, err = Power(n, e.expression(power)); err != nil {
				e.fail(err.Error())
			}
		default:
			start := e.start
			n = e.apply(op.text, n, e.expression(op.kind+1), start)
		}
	}
	e.depth--
	return n
}

func (e *evaluator) skippedIf(skip bool, loosest kind) int64 {
	outer := e.skipping
	e.skipping = outer || skip
	n := e.expression(loosest)
	e.skipping = outer
	return n
}

func (e *evaluator) choice(condition bool) int64 {
	if e.kind == end || e.kind == colon {
		e.fail("expression expected")
	}
	yes := e.skippedIf(!condition, comma)
	if e.kind != colon {
		e.fail("`:' expected for conditional expression")
	}
	if e.take(); e.kind == end {
		e.fail("expression expected")
	}
	if no := e.skippedIf(condition, question); !condition {
		return no
	}
	return yes
}

func (e *evaluator) operand(assignable bool) int64 {
	const tightest = power + 1
	switch e.kind {
	case number:
		n, problem := constant(e.text)
		if problem != "" {
			e.check(failure(e.source[:e.next], problem, e.text))
		}
		e.take()
		return n
	case reference:
		return e.variable(assignable)
	case open:
		e.take()
		n := e.expression(comma)
		if e.kind != closing {
			e.fail("missing `)'")
		}
		e.take()
		return n
	case not:
		e.take()
		return truth(e.expression(tightest) == 0)
	case complement:
		e.take()
		return ^e.expression(tightest)
	case sum:
		return sign(e.take()) * e.expression(tightest)
	case prefixStep:
		step := sign(e.take())
		place := e.place(e.take().text)
		n := e.store(place, e.load(place)+step)
		if e.kind == postfixStep {
			e.fail(e.text + ": assignment requires lvalue")
		}
		return n
	default:
		e.fail("syntax error: operand expected")
		return 0
	}
}

func (e *evaluator) variable(assignable bool) int64 {
	name := e.take().text
	if assignable && e.text == "=" {
		e.take()
		n := e.expression(assignment)
		return e.store(e.place(name), n)
	}
	place := e.place(name)
	n := e.load(place)
	switch {
	case e.kind == postfixStep:
		e.store(place, n+sign(e.token))
		e.take()
	case e.kind == assignment && assignable:
		op := e.take().text
		right := e.expression(assignment)
		n = e.store(place, e.apply(op[:len(op)-1], n, right, e.start))
	}
	return n
}

// place gives nil if variables are not to be touched.
func (e *evaluator) place(name string) Place {
	if e.skipping || e.err != nil {
		return nil
	}
	place, err := e.locate(name)
	e.check(err)
	return place
}

func (e *evaluator) load(place Place) int64 {
	if place == nil || e.err != nil {
		return 0
	}
	text, err := place.Get()
	e.check(err)
	if n, ok := Decimal(text); ok || err != nil {
		return n
	}
	return e.whole(text)
}

func (e *evaluator) store(place Place, n int64) int64 {
	if place != nil && e.err == nil {
		e.check(place.Set(strconv.FormatInt(n, 10)))
	}
	return n
}

// apply works a binary operator whose right operand is at start.
func (e *evaluator) apply(op string, a, b int64, start int) int64 {
	if b == 0 && (op == "/" || op == "%") {
		if !e.skipping {
			e.failAt(start, "division by 0")
		}
		b = 1
	}
	return binary(op, a, b)
}

// binary works an operator that cannot fail, given that there is no division by zero.
func binary(op string, a, b int64) int64 {
	switch op {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "%":
		return a % b
	case "<<":
		return a << (b & 63)
	case ">>":
		return a >> (b & 63)
	case "&":
		return a & b
	case "|":
		return a | b
	case "^":
		return a ^ b
	}
	return truth(compare(op, a, b))
}

func compare[N int64 | float64](op string, a, b N) bool {
	switch op {
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	case ">=":
		return a >= b
	case "==":
		return a == b
	}
	return a != b
}

func sign(t token) int64 {
	if t.text[0] == '-' {
		return -1
	}
	return 1
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
