package sh

import (
	"math/big"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// A mode says who has a variable.
type mode uint8

const (
	lifted    mode = iota // ish alone
	mirrored              // ish, which tells the shell of each change, as something may read it by name
	shellsOwn             // the shell alone
)

// A pin is a reason why a variable cannot be lifted.
type pin struct {
	mode   mode
	reason string // completes "$name …"
	offset int
}

func (p *pin) raise(to pin) {
	if to.mode > p.mode {
		*p = to
	}
}

type variableKey struct {
	name  string
	owner *function // nil for a global
}

// A variable is a global, or a function's local. Planning gathers the facts, and [unit.plan] decides.
type variable struct {
	variableKey
	pin
	ishName string

	users                    []*function // the functions that use a global
	userSet                  big.Int     // the same, by number
	usedAtTop                bool
	holdsText, holdsList     bool
	usedAsScalar, usedAsList bool
	large                    bool // as an Int, it may be anything
	writes, sureReads        int
	readOnly                 bool
	mayBeEmpty               bool // it, or one of its elements
	boundByLoop, outsideLoop bool
	unsure                   map[int]bool // reads that may come before any assignment, by offset
	appendsUnsurely          bool         // one of those is a +=
	setAt                    int          // the offset of the top-level statement after which it is certain to have a value
	declaredAt               int          // in Zsh, that of a declaration which is certain to make it
}

func (v *variable) kind() kind {
	switch {
	case v.holdsList:
		return list
	case v.holdsText:
		return text
	}
	return integer
}

// bits bounds the magnitude of an Int.
func (v *variable) bits() int {
	if v.large {
		return anyBits
	}
	return counterBits
}

// isLoopOnly reports whether each for can have the variable to itself.
func (v *variable) isLoopOnly() bool {
	return v.ishName != "" && v.mode == lifted && v.boundByLoop && !v.outsideLoop
}

// An occurrence is what a node of the tree does with a variable.
type occurrence struct {
	*variable
	role   role
	offset int // of a read
}

type role uint8

const (
	reading role = iota
	writing
	appending
	declaring // it makes the variable local
)

func (t *translator) variable(name string) *variable {
	key := variableKey{name: name}
	if t.function != nil && t.function.locals[name] {
		key.owner = t.function
	}
	v := t.variables[key]
	if v == nil {
		v = &variable{variableKey: key, setAt: len(t.source.Text) + 1, pin: pin{offset: t.at.Start}}
		if !t.planning {
			v.mode = shellsOwn
		}
		t.variables[key], t.ordered = v, append(t.ordered, v)
	}
	switch f := t.function; {
	case f == nil:
		v.usedAtTop = true
	case t.planning && key.owner == nil && f.number > 0 && v.userSet.Bit(f.number) == 0:
		v.users = append(v.users, f)
		v.userSet.SetBit(&v.userSet, f.number, 1)
	}
	return v
}

func (t *translator) pinVariable(name string, at syntax.Node, reason string) {
	if t.planning {
		offset := t.at.Start
		if at != nil {
			offset = t.span(at).Start
		}
		t.variable(name).raise(pin{shellsOwn, reason, offset})
	}
}

// byName gives back a name that the shell is going to look up itself.
func (t *translator) byName(name string, at syntax.Node) string {
	t.pinVariable(name, at, "is used in a way that only the shell has")
	return name
}

// spelt notes a name in text that the shell may evaluate as arithmetic.
func (t *translator) spelt(name string, at syntax.Node) {
	t.pinVariable(name, at, "is named in text that may be evaluated as arithmetic")
}

// evaluatesText notes that a value is evaluated as arithmetic, so that a name in any value may be looked up.
func (t *translator) evaluatesText() { t.facts.evaluatesText = true }

func (t *translator) occurs(node ast.Expr, v *variable, r role, offset int) ast.Expr {
	if t.planning && r != declaring && !slices.Contains(t.binding, v) {
		v.outsideLoop = true
	}
	if t.planning || v.mode != shellsOwn {
		t.occurrences[node] = occurrence{v, r, offset}
	}
	return node
}

// own gives the ish variable for a read, or nil if the shell must be asked.
func (t *translator) own(v *variable, at syntax.Node) ast.Expr {
	if t.planning || v.mode == shellsOwn || v.unsure[t.span(at).Start] {
		return nil
	}
	return t.occurs(t.ident(v.ishName), v, reading, 0)
}

func (t *translator) asked(x ast.Expr, v *variable, at syntax.Node) ast.Expr {
	if t.planning {
		t.occurs(x, v, reading, t.span(at).Start)
	}
	return x
}

// read gives a scalar's value. The reader is the builtin that gives it if the shell has it.
func (t *translator) read(name string, at syntax.Node, reader string) operand {
	v := t.variable(name)
	v.usedAsScalar = true
	x := t.own(v, at)
	if x == nil {
		return operand{x: t.asked(t.call(reader, t.str(name)), v, at), bits: anyBits}
	}
	return operand{x, v.kind(), v.bits()}
}

func (t *translator) readNumber(name string, at syntax.Node) operand {
	o := t.read(name, at, "bash.number")
	if o.kind == integer {
		return o
	}
	t.evaluatesText()
	if calleeOf(o.x) == "number" {
		return unbounded(o.x)
	}
	return unbounded(t.call("bash.int", o.x))
}

func (t *translator) readList(name string, at syntax.Node) operand {
	v := t.variable(name)
	v.usedAsList = true
	if x := t.own(v, at); x != nil {
		return operand{x: x, kind: list}
	}
	return operand{x: t.asked(t.call("bash.items", t.str(name)), v, at), kind: list}
}

func (t *translator) lengthOfList(name string, p *syntax.ParamExp) ast.Expr {
	if p.Index == nil {
		return t.call("bash.count")
	}
	v := t.variable(name)
	v.usedAsList = true
	if x := t.own(v, p); x != nil {
		return t.call("len", x)
	}
	return t.asked(t.call("bash.count", t.str(name)), v, p)
}

func (t *translator) readElement(name string, at syntax.Node, key ast.Expr, required bool) operand {
	reader := "bash.get"
	if required {
		reader = "bash.var"
	}
	v := t.variable(name)
	if v.usedAsList = true; required && t.facts.mayTurnOn["nounset"] || t.facts.associative[name] {
		t.byName(name, at)
	}
	x := t.own(v, at)
	if x == nil {
		return operand{x: t.asked(t.call(reader, t.str(name), key), v, at)}
	}
	var missing ast.Expr = t.null()
	if required {
		missing = t.str("")
	}
	return operand{x: t.binary(&ast.Index{Range: t.at, X: x, Key: key}, ast.Coalesce, missing)}
}

func (t *translator) planWrite(v *variable, value operand) {
	v.writes++
	v.mayBeEmpty = v.mayBeEmpty || value.kind != integer && !t.isFilled(value.x)
	v.holdsText, v.holdsList = v.holdsText || value.kind == text, v.holdsList || value.kind == list
	v.usedAsScalar = v.usedAsScalar || value.kind != list
	v.large = v.large || value.bits > smallBits
}

// assignTo gives a variable a value. The setter is the builtin that does so in the shell.
func (t *translator) assignTo(v *variable, setter string, value operand) {
	if t.planning {
		t.planWrite(v, value)
		t.do(t.occurs(t.call(setter, t.str(v.name), value.x), v, writing, 0))
		return
	}
	if v.mode != shellsOwn && v.kind() == text {
		value.x = t.asText(value)
	}
	if v.mode != lifted {
		value.x = t.call(setter, t.str(v.name), value.x)
	}
	if v.mode == shellsOwn {
		t.do(value.x)
		return
	}
	assign := &ast.Assign{Range: t.at, Target: t.ident(v.ishName), Value: value.x}
	if sum, ok := value.x.(*ast.Binary); ok && v.kind() == integer && (sum.Op == ast.Add || sum.Op == ast.Sub) {
		if old, ok := sum.X.(*ast.Ident); ok && old.Name == v.ishName {
			assign.Op, assign.Value = sum.Op, sum.Y
		}
	}
	t.do(t.occurs(assign, v, writing, 0))
}

func (t *translator) appendTo(v *variable, value operand, at syntax.Node) {
	if value.kind != list {
		value = operand{x: t.asText(value)}
	}
	if t.planning {
		t.planWrite(v, value)
		t.do(t.occurs(t.call("bash.append", t.str(v.name), value.x), v, appending, t.span(at).Start))
		return
	}
	if v.mode != lifted {
		value.x = t.call("bash.append", t.str(v.name), value.x)
	}
	if v.mode == shellsOwn {
		t.do(value.x)
		return
	}
	t.do(t.occurs(&ast.Assign{Range: t.at, Target: t.ident(v.ishName), Op: ast.Add, Value: value.x}, v, writing, 0))
}

// planDeclaration notes what local, export or readonly means for a variable.
func (t *translator) planDeclaration(v *variable, setter string, assign *syntax.Assign, options []*syntax.Assign) {
	at := t.span(assign).Start
	readOnly := setter == "bash.readonly" || slices.ContainsFunc(options, func(a *syntax.Assign) bool { return strings.Contains(a.Value.Lit(), "r") })
	switch v.readOnly = v.readOnly || readOnly; {
	case readOnly && (assign.Naked || len(t.loops) > 0 || t.function != nil && setter != "bash.local"):
		v.raise(pin{shellsOwn, "is made read-only", at})
	case setter == "bash.export":
		t.facts.pinName(v.name, pin{mirrored, "is exported", at})
	}
	if setter == "bash.local" {
		// The value is computed before the variable is local.
		marker := t.occurs(t.null(), v, declaring, 0)
		if assign.Naked || !mentionsAny(orEmpty(assign), []*syntax.Assign{assign}) {
			t.do(marker)
		}
	}
}

// orEmpty gives the value of an assignment as a node.
func orEmpty(assign *syntax.Assign) syntax.Node {
	switch {
	case assign.Array != nil:
		return assign.Array
	case assign.Value != nil:
		return assign.Value
	}
	return &syntax.Lit{}
}
