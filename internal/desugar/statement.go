package desugar

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
)

func (r *rewriter) block(block *ast.Block) *ast.Block {
	if block == nil {
		return nil
	}
	defer r.enter()()
	for _, stmt := range block.Stmts {
		switch s := stmt.(type) {
		case *ast.FuncDecl:
			r.declare(s.Name)
		case *ast.Import:
			if s.Alias != nil {
				r.imported[s.Alias.Name] = true
			}
		}
	}
	return blockOf(block, mapped(block.Stmts, r.statement)...)
}

func (r *rewriter) statement(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		return statement(r.alone(s.X))
	case *ast.Let:
		let := *s
		let.Value = r.initial(s.Pattern, s.Value)
		return &let
	case *ast.FuncDecl:
		decl := *s
		decl.Func = r.function(s.Func)
		return &decl
	case *ast.For:
		return r.recoverableLoop(r.forLoop(s))
	case *ast.While:
		loop := *s
		loop.Cond, loop.Body = r.condition(s.Cond), r.block(s.Body)
		return r.recoverableLoop(&loop)
	}
	return stmt
}

// forLoop leaves a range of numbers to ish's own, which the VM counts through by itself.
func (r *rewriter) forLoop(s *ast.For) ast.Stmt {
	defer r.enter()()
	loop := *s
	loop.Items = r.items(s.Items)
	items := loop.Items.(*ast.Call)
	counts := r.isRange(s.Items) && slices.ContainsFunc(items.Args, isInt)
	r.declare(s.Pattern)
	if loop.Body = r.block(s.Body); !counts {
		return &loop
	}
	names, numbers := &ast.ArrayPattern{Range: items.Range}, &ast.Call{Range: items.Range, Fn: hidden(items, "arr.range")}
	for _, name := range []string{"the start", "the end", "the step"} {
		names.Items, numbers.Args = append(names.Items, hidden(items, name)), append(numbers.Args, hidden(items, name))
	}
	loop.Items = numbers
	return statement(blockOf(s, &ast.Let{Range: items.Range, Pattern: names, Value: call(items, "bounds", items.Args...)}, &loop))
}

func isInt(x ast.Expr) bool {
	_, ok := x.(*ast.Int)
	return ok
}

// alone rewrites an expression that is a statement.
func (r *rewriter) alone(x ast.Expr) ast.Expr {
	if assign, ok := x.(*ast.Assign); ok && assign.Op == ast.NoOp {
		if name, ok := assign.Target.(*ast.Ident); ok && r.inScope[name.Name] == 0 {
			return &ast.Assign{Range: assign.Range, Target: name, Value: r.initial(name, assign.Value)}
		}
	}
	if endsInCommand(x) {
		return r.recoverable(call(x, "write", r.stream(x)))
	}
	if flow := r.flow(x); flow != nil {
		return r.recoverable(flow)
	}
	return r.recoverable(r.expr(x))
}

// initial rewrites the first value of the variables that it declares. If that fails, they are null.
func (r *rewriter) initial(pattern ast.Pattern, x ast.Expr) ast.Expr {
	defer r.declare(pattern)
	x = r.recoverable(r.expr(x))
	try, isTry := x.(*ast.Try)
	if names, ok := pattern.(*ast.ArrayPattern); ok && isTry && r.recovers {
		nulls := &ast.Array{Range: names.Range}
		for _, name := range names.Items {
			nulls.Items = append(nulls.Items, &ast.Null{Range: name.Span()})
		}
		try.Catch.Stmts = append(try.Catch.Stmts, statement(nulls))
	}
	return x
}

func (r *rewriter) recoverable(x ast.Expr) ast.Expr {
	if !r.recovers || cannotFail(x) {
		return x
	}
	return recovering(statement(x))
}

func (r *rewriter) recoverableLoop(loop ast.Stmt) ast.Stmt {
	if !r.recovers {
		return loop
	}
	return statement(recovering(loop))
}

const errorName = "the error"

func recovering(stmt ast.Stmt) *ast.Try {
	handler := statement(call(stmt, "recover", hidden(stmt, errorName)))
	return &ast.Try{Range: stmt.Span(), Body: blockOf(stmt, stmt), Error: hidden(stmt, errorName), Catch: blockOf(stmt, handler)}
}

func cannotFail(x ast.Expr) bool {
	switch x := x.(type) {
	case nil, *ast.Ident, *ast.Null, *ast.Bool, *ast.Int, *ast.Float, *ast.String, *ast.Func, *ast.Branch, *ast.Block:
		return true
	case *ast.Return:
		return cannotFail(x.X)
	case *ast.Assign:
		return cannotFail(x.Value)
	}
	return false
}

// flow rewrites an expression that holds statements, and gives nil for any other.
func (r *rewriter) flow(x ast.Expr) ast.Expr {
	switch x := x.(type) {
	case *ast.Block:
		return r.block(x)
	case *ast.If:
		return &ast.If{Range: x.Range, Cond: r.condition(x.Cond), Then: r.block(x.Then), Else: r.flow(x.Else)}
	case *ast.Match:
		return &ast.Match{Range: x.Range, Subject: r.expr(x.Subject), Arms: mapped(x.Arms, r.arm)}
	case *ast.Try:
		return r.try(x)
	}
	return nil
}

func (r *rewriter) arm(arm *ast.Arm) *ast.Arm {
	defer r.enter()()
	r.declare(arm.Pattern)
	rewritten := *arm
	if arm.Guard != nil {
		rewritten.Guard = r.condition(arm.Guard)
	}
	if rewritten.Body = r.flow(arm.Body); rewritten.Body == nil {
		rewritten.Body = r.expr(arm.Body)
	}
	return &rewritten
}

// try tells the run time of its body, since a statement that fails in a function that it calls must not go on either.
func (r *rewriter) try(try *ast.Try) ast.Expr {
	leave := r.enter()
	r.recovers = false
	body := &ast.Try{Range: try.Body.Range, Body: r.block(try.Body), Finally: blockOf(try, statement(call(try, "leave_try")))}
	leave()
	rewritten := &ast.Try{Range: try.Range, Body: blockOf(try.Body, statement(call(try, "enter_try")), statement(body)), Finally: r.block(try.Finally)}
	if try.Catch == nil {
		return rewritten
	}
	defer r.enter()()
	caught := call(try.Catch, "caught", hidden(try.Catch, errorName))
	first := []ast.Stmt{statement(caught), statement(&ast.Null{Range: try.Catch.Range})} // an empty catch has no value
	if try.Error != nil {
		r.declare(try.Error)
		first = []ast.Stmt{&ast.Let{Range: try.Error.Range, Mut: true, Pattern: try.Error, Value: caught}}
	}
	rewritten.Error = hidden(try.Catch, errorName)
	rewritten.Catch = blockOf(try.Catch, append(first, r.block(try.Catch).Stmts...)...)
	return rewritten
}

func (r *rewriter) function(f *ast.Func) *ast.Func {
	defer r.enter()()
	rewritten := *f
	rewritten.Params = mapped(f.Params, func(p *ast.Param) *ast.Param {
		param := *p
		param.Default = r.expr(p.Default)
		r.declare(p.Name)
		return &param
	})
	if r.recovers = true; endsInCommand(f.Body) {
		rewritten.Body = r.recoverable(r.expr(f.Body))
	} else {
		rewritten.Body = r.alone(f.Body)
	}
	return &rewritten
}

func (r *rewriter) assign(assign *ast.Assign) ast.Expr {
	var put *ast.Call
	switch target := assign.Target.(type) {
	case *ast.Field:
		put = call(assign, "put", r.expr(target.X), text(target.Name, target.Name.Name), r.expr(assign.Value))
	case *ast.Index:
		put = call(assign, "put_index", r.expr(target.X), r.expr(target.Key), r.expr(assign.Value))
	case *ast.Ident:
		x := r.expr(assign.Value)
		if assign.Op != ast.NoOp {
			x = call(assign, operators[assign.Op], new(*target), x)
		}
		return &ast.Assign{Range: assign.Range, Target: target, Value: x}
	}
	if assign.Op != ast.NoOp {
		put.Args = append(put.Args, text(assign, assign.Op.String()))
	}
	return put
}
