package pwsh

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// PowerShell's jumps leave whatever stands between them and their loop, even a call. Each is first lowered
// as ish's own. If a lambda then closes around it, it becomes a call that unwinds, which its loop must catch.

// An exit is a break, a continue or a return that is still ish's own.
type exit struct {
	keyword string
	label   string
	target  *loop // nil for a return, and for a jump with no loop in sight
	inTry   bool
	stmt    *ast.ExprStmt
	block   *ast.Block
}

// returning says what the ish function in progress does with its result.
type returning uint8

const (
	dropsResult  returning = iota // it is the script
	writesResult                  // unless that is null
	givesResult                   // it is a method
)

func (t *translator) jump(j *psparse.Jump) {
	switch j.Keyword {
	case "exit":
		t.do(t.call("exit", t.optionalValue(j.Value)))
	case "throw":
		t.throw(j)
	case "return":
		t.exit(exit{keyword: "return"}, &ast.Return{Range: t.at, X: t.result(j.Value)})
	default:
		t.leaveLoop(j)
	}
}

func (t *translator) optionalValue(s psparse.Stmt) ast.Expr {
	if s == nil {
		return nil
	}
	return t.value(s)
}

func (t *translator) throw(j *psparse.Jump) {
	switch {
	case j.Value != nil:
		t.do(&ast.Throw{Range: t.at, X: t.value(j.Value)})
	case t.handled != nil && t.isTypedCatch:
		t.do(t.call("rethrow", t.use(t.handled), t.bool(true)))
	case t.handled != nil:
		t.do(&ast.Throw{Range: t.at, X: t.use(t.handled)})
	default:
		t.do(t.call("throw"))
	}
}

// result gives what follows ish's return, which may be nil.
func (t *translator) result(s psparse.Stmt) ast.Expr {
	switch {
	case s == nil || t.returns == givesResult:
		return t.optionalValue(s)
	case !isOutput(s) && !isPipeline(s):
		t.statement(s)
		return nil
	}
	x := t.written(s)
	if endsInCommand(x) {
		return t.pipe(x, t.call("write"))
	}
	if t.returns == writesResult && !t.inTry { // a finally may write too, and must come second
		return returned(x, isNeverNull)
	}
	return x
}

// returned gives the x of pwsh.write(x) if that passes a test, and otherwise the whole.
func returned(written ast.Expr, test func(ast.Expr) bool) ast.Expr {
	if calleeOf(written) == "write" {
		if x := written.(*ast.Call).Args[0]; test(x) {
			return x
		}
	}
	return written
}

func (t *translator) leaveLoop(j *psparse.Jump) {
	label, isConstant := constantText(j.Value)
	if j.Value != nil && !isConstant {
		for _, l := range t.loops {
			l.catches = true
		}
		t.do(t.call(j.Keyword, t.template(ast.TemplatePart{Range: t.at, X: t.value(j.Value)})))
		return
	}
	e := exit{keyword: j.Keyword, label: label}
	branch := &ast.Branch{Range: t.at, Continue: j.Keyword == "continue"}
	for _, l := range slices.Backward(t.loops) {
		if label == "" || fold(label) == fold(l.label) {
			if e.target = l; label != "" {
				branch.Label = t.ident(l.ishLabel)
			}
			break
		}
	}
	t.exit(e, branch)
}

func (t *translator) exit(e exit, x ast.Expr) {
	e.stmt, e.block, e.inTry = t.do(x), t.out, t.inTry
	t.exits = append(t.exits, e)
}

// escape makes calls of the exits since a mark that pass a test, and forgets the others.
func (t *translator) escape(mark int, test func(exit) bool) {
	for _, e := range t.exits[mark:] {
		if !test(e) {
			continue
		}
		call := t.call(e.keyword)
		if call.Range = e.stmt.Range; e.label != "" {
			call.Args = []ast.Expr{t.str(e.label)}
		}
		if e.target != nil {
			e.target.catches = true
		}
		switch r, _ := e.stmt.X.(*ast.Return); {
		case r == nil || r.X == nil:
		case t.returns == givesResult:
			call.Args = []ast.Expr{r.X}
		case isNeverNull(r.X):
			e.precede(&ast.ExprStmt{Range: r.Range, X: t.call("write", r.X)})
		default:
			e.precede(&ast.ExprStmt{Range: r.Range, X: r.X})
		}
		e.stmt.X = call
	}
	t.exits = t.exits[:mark]
}

func (e exit) precede(stmts ...ast.Stmt) {
	e.block.Stmts = slices.Insert(e.block.Stmts, slices.Index(e.block.Stmts, ast.Stmt(e.stmt)), stmts...)
}

// enclosed makes a lambda of statements that belong to the function in progress.
func (t *translator) enclosed(lower func()) *ast.Func {
	mark := len(t.exits)
	return t.enclose(mark, t.gather(lower))
}

func (t *translator) enclose(mark int, body *ast.Block) *ast.Func {
	t.escape(mark, func(exit) bool { return true })
	return &ast.Func{Range: t.at, Body: body}
}
