package arith

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// ZshOptions are those of Zsh's options that arithmetic heeds.
type ZshOptions uint8

// The options.
const (
	CPrecedences ZshOptions = 1 << iota
	CBases
	OctalZeroes
	ForceFloat
	MathFunctions // zsh/mathfunc is loaded
)

// maxValues is how far the value of one variable may lead to that of another.
const maxValues = 256

// A ZshPlace is a variable or an element of an array.
type ZshPlace interface {
	// Number gives the value of an integer or float variable, and false for any other.
	Number() (Number, bool)
	// Get gives the text, which is evaluated in its turn.
	Get() (string, error)
	// SetNumber assigns, and gives the number as the type of the variable has made it.
	// A variable that does not exist is to become a float, or an integer in the format's base.
	SetNumber(Number, Format) (Number, error)
}

// A ZshShell is what an expression can reach. Its errors are passed on untouched.
type ZshShell interface {
	// Locate is given a name or name[subscript] as written, or one of $, ? and #.
	Locate(reference string) (ZshPlace, error)
	// Function gives what functions -M has defined under a name.
	Function(name string) (Function, bool)
}

// A Function is one that a script has defined.
type Function struct {
	Min, Max int  // how many arguments; Max is negative if there is no limit
	Text     bool // all that is between the parentheses is one argument, and is not evaluated
	Call     func(args []string) (Number, error)
}

// A Result is the value of an expression, and how it asked to be written: r.Text(r.Number, options).
type Result struct {
	Number
	Format
}

// EvalZsh gives the value of an expression whose $… have been expanded. It is 0 if that is blank.
func EvalZsh(text string, options ZshOptions, shell ZshShell) (Result, error) {
	e := zshEvaluator{options: options, shell: shell}
	if e.result.Number = e.whole(text); e.err != nil {
		return Result{}, e.err
	}
	return e.result, nil
}

// ApplyZsh works an operator that stands between two operands.
func ApplyZsh(op string, a, b Number) (Number, error) {
	var e zshEvaluator
	n := e.apply(op, a, b)
	return n, e.err
}

// After its first error a zshEvaluator sees only the end of the text, and touches no variable.
type zshEvaluator struct {
	zshScanner
	options       ZshOptions
	shell         ZshShell
	result        Result
	err           error
	depth, values int
	skipping      bool // this operand is not needed
}

// An operand is a number, or a variable that has yet to be read.
type operand struct {
	Number
	name  string
	place ZshPlace
}

func (e *zshEvaluator) check(err error) {
	if err != nil && e.err == nil {
		e.err, e.zshScanner = err, zshScanner{}
	}
}

func (e *zshEvaluator) fail(format string, args ...any) {
	e.check(fmt.Errorf("bad math expression: "+format, args...))
}

func (e *zshEvaluator) expected(what string) {
	const shown = 10
	switch at := e.at; {
	case at == "":
		e.fail("%s expected at end of string", what)
	case len(at) > shown:
		e.fail("%s expected at `%s...'", what, at[:shown])
	default:
		e.fail("%s expected at `%s'", what, at)
	}
}

func (e *zshEvaluator) whole(text string) (n Number) {
	if e.values++; e.values > maxValues {
		e.check(fmt.Errorf("math recursion limit exceeded: %s", text))
		return n
	}
	outer := e.zshScanner
	e.zshScanner = zshScanner{rest: text}
	if e.advance(true); e.kind != end {
		n = e.value(e.expression(commaLevel))
	}
	switch e.kind {
	case end:
	case closing:
		e.fail("unexpected ')'")
	case colon:
		e.fail("':' without '?'")
	default:
		e.fail("illegal character: %c", e.at[0])
	}
	if e.values--; e.err == nil {
		e.zshScanner = outer
	}
	return n
}

// expression reads operands and the operators that bind at least as tightly as loosest.
func (e *zshEvaluator) expression(loosest level) operand {
	if e.depth++; e.depth > maxDepth*4 {
		e.check(errors.New("stack overflow"))
	}
	left := e.operand()
	for {
		op, binds := e.token, e.binding()
		if binds < loosest {
			break
		}
		e.advance(true)
		left = operand{Number: e.operate(left, op, binds)}
	}
	e.depth--
	return left
}

// operate reads what is to the right of an operator. As in Zsh, a variable to its left is read only after that.
func (e *zshEvaluator) operate(left operand, op token, binds level) Number {
	switch op.kind {
	case question:
		return e.choice(!e.value(left).IsZero())
	case assignment:
		return e.assign(left, strings.TrimSuffix(op.text, "="))
	case logicalAnd, logicalOr:
		a := e.value(left)
		return e.apply(op.text, a, e.skippedIf(settles(op.text, a), binds+1))
	case power:
		binds--
	}
	right := e.value(e.expression(binds + 1))
	return e.apply(op.text, e.value(left), right)
}

// settles reports whether an operator needs no more than its left operand.
func settles(op string, a Number) bool {
	return op == "&&" && a.Int() == 0 || op == "||" && a.Int() != 0
}

func (e *zshEvaluator) skippedIf(skip bool, loosest level) Number {
	outer := e.skipping
	e.skipping = outer || skip
	n := e.value(e.expression(loosest))
	e.skipping = outer
	return n
}

func (e *zshEvaluator) choice(condition bool) Number {
	yes := e.skippedIf(!condition, assignmentLevel)
	if e.kind != colon {
		e.fail("':' expected")
	}
	e.advance(true)
	if no := e.skippedIf(condition, questionLevel); !condition {
		return no
	}
	return yes
}

func (e *zshEvaluator) assign(left operand, op string) Number {
	skip := false
	if op == "&&" || op == "||" {
		skip = settles(op, e.load(&left))
	}
	n := e.skippedIf(skip, assignmentLevel)
	if op == "" {
		return e.store(&left, n)
	}
	n = e.apply(op, e.load(&left), n)
	e.store(&left, n) // only plain assignment takes the type of the variable
	return n
}

func (e *zshEvaluator) operand() (o operand) {
	switch op := e.token; op.kind {
	case number:
		if o.Number = e.constant; op.text[0] != '#' {
			o.Number = e.forced(e.constant)
		}
	case reference:
		o.name = op.text
	case call:
		o.Number = e.call(op.text)
	case character:
		o.Number = e.firstCharacter(op.text)
	case open:
		e.advance(true)
		if o = e.expression(commaLevel); e.kind != closing {
			e.fail("')' expected")
		}
	case not, complement, sum, prefixStep:
		e.advance(true)
		return operand{Number: e.unary(op, e.expression(unaryLevel))}
	default:
		e.expected("operand")
	}
	for e.advance(false); e.kind == postfixStep; e.advance(false) {
		n := e.load(&o)
		e.store(&o, e.apply("+", n, Int(sign(e.token))))
		o = operand{Number: n}
	}
	if e.kind != end && e.kind != invalid && e.kind != closing && e.kind != colon && e.binding() == 0 {
		e.expected("operator")
	}
	return o
}

func (e *zshEvaluator) unary(op token, o operand) Number {
	switch n := e.load(&o); {
	case op.kind == prefixStep:
		n = e.apply("+", n, Int(sign(op)))
		e.store(&o, n)
		return n
	case op.kind == not:
		return Int(truth(n.IsZero()))
	case op.kind == complement:
		return Int(^n.Int())
	case op.text == "+":
		return n
	case n.isFloat:
		return Float(-n.Float())
	default:
		return Int(-n.Int())
	}
}

func (e *zshEvaluator) forced(n Number) Number {
	if e.options&ForceFloat != 0 {
		return Float(n.Float())
	}
	return n
}

// locate reports whether the operand is a variable that may be touched.
func (e *zshEvaluator) locate(o *operand) bool {
	if o.name == "" || e.skipping || e.err != nil {
		return false
	}
	if o.place == nil {
		var err error
		o.place, err = e.shell.Locate(o.name)
		e.check(err)
	}
	return e.err == nil
}

func (e *zshEvaluator) value(o operand) Number { return e.load(&o) }

func (e *zshEvaluator) load(o *operand) Number {
	if !e.locate(o) {
		return o.Number
	}
	if n, ok := o.place.Number(); ok {
		return e.forced(n)
	}
	text, err := o.place.Get()
	e.check(err)
	if n, ok := Decimal(text); ok && len(text) < maxDigits || err != nil {
		return e.forced(Int(n))
	}
	return e.forced(e.whole(text))
}

func (e *zshEvaluator) store(o *operand, n Number) Number {
	if o.name == "" {
		e.fail("lvalue required")
	}
	if !e.locate(o) {
		return n
	}
	n, err := o.place.SetNumber(n, e.result.Format)
	e.check(err)
	return n
}

func (e *zshEvaluator) firstCharacter(name string) Number {
	o := operand{name: name}
	if !e.locate(&o) {
		return Number{}
	}
	text, err := o.place.Get()
	e.check(err)
	return Int(FirstCode(text))
}

func (e *zshEvaluator) apply(op string, a, b Number) Number {
	x, y := a.Int(), b.Int()
	switch op {
	case ",":
		return b
	case "&&":
		return Int(truth(x != 0 && y != 0))
	case "||":
		return Int(truth(x != 0 || y != 0))
	case "^^":
		return Int(truth((x != 0) != (y != 0)))
	case "&", "|", "^", "<<", ">>":
		return Int(binary(op, x, y))
	}
	switch {
	case e.skipping:
		return Number{}
	case a.isFloat, b.isFloat, op == "**" && y < 0:
		return e.applyFloat(op, a.Float(), b.Float())
	case op == "**":
		x, _ = Power(x, y)
		return Int(x)
	case y == 0 && (op == "/" || op == "%"):
		e.check(errors.New("division by zero"))
		return Number{}
	}
	return Int(binary(op, x, y))
}

func (e *zshEvaluator) applyFloat(op string, a, b float64) Number {
	switch op {
	case "+":
		return Float(a + b)
	case "-":
		return Float(a - b)
	case "*":
		return Float(a * b)
	case "/":
		return Float(a / b)
	case "%":
		return Float(math.Mod(a, b))
	case "**":
		if a < 0 && b != math.Trunc(b) {
			e.fail("imaginary power")
		}
		return Float(pow(a, b))
	}
	return Int(truth(compare(op, a, b)))
}
