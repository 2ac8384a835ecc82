// Package awk translates awk to ish's syntax tree.
//
// Variables, functions, control flow and arithmetic become ish's own. The rules become functions,
// which awk.run calls; that and all else that is particular to awk is in the dialect's module.
//
// To embed ish, use the root package's Session.
package awk

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/diag"
)

// A Result is a translation. With an Err, it has no File.
type Result struct {
	File     *ast.File
	Warnings []*diag.Error
	Err      *diag.Error
}

type translator struct {
	*facts
	at        ast.Range // of the node in progress
	out       *[]ast.Stmt
	function  *function // nil in a rule
	special   string    // the kind of the rule in progress
	enclosing []*breakable
	ranges    []string // the variables that say whether each range pattern is open
}

// Translate translates a program.
func Translate(source *diag.Source) Result {
	program, err := awkparse.Parse(source)
	if err != nil {
		return Result{Err: err}
	}
	t := &translator{facts: survey(source, program)}
	if t.err != nil {
		return Result{Err: t.err}
	}
	body := t.gather(func() { t.program(program) })
	if t.err != nil {
		return Result{Err: t.err}
	}
	body.Range = ast.Range{End: len(source.Text)}
	return Result{File: &ast.File{Range: body.Range, Source: source, Dialect: &ast.Dialect{Name: "awk"}, Body: body}, Warnings: program.Warnings}
}

func (t *translator) program(program *awkparse.Program) {
	var run *ast.Call
	functions := t.gather(func() {
		for _, f := range program.Functions {
			t.define(t.functions[f.Name])
		}
		run = t.call("run",
			t.assigner(), t.rules(program, "BEGIN", "begin"), t.rules(program, "", "each_record"), t.rules(program, "END", "end"),
			t.rules(program, "BEGINFILE", "begin_file"), t.rules(program, "ENDFILE", "end_file"), t.comparer(program))
	})
	t.at = ast.Range{}
	for _, v := range t.globals.inOrder {
		t.emit(&ast.Let{Mut: !v.isArray(), Pattern: t.ident(t.spell(v.name)), Value: t.initial(v)})
	}
	for _, name := range t.ranges {
		t.emit(&ast.Let{Mut: true, Pattern: t.ident(name), Value: t.bool(false)})
	}
	*t.out = append(*t.out, functions.Stmts...)
	t.emit(&ast.Remark{})
	t.do(run)
}

func (t *translator) initial(v *variable) ast.Expr {
	if v.isArray() {
		return t.call("array")
	}
	return t.null()
}

func (t *translator) declare(name string, params []*ast.Param, lower func()) ast.Expr {
	t.emit(&ast.Remark{})
	t.emit(&ast.FuncDecl{Range: t.at, Name: t.ident(name), Func: &ast.Func{Range: t.at, Params: params, Body: t.gather(lower)}})
	return t.ident(name)
}

func (t *translator) define(f *function) {
	t.at, t.function = f.Range, f
	params := make([]*ast.Param, len(f.Params))
	for i, v := range f.params.inOrder {
		if params[i] = t.param(t.spell(v.name)); i >= f.fewestArgs {
			params[i].Default = t.initial(v)
		}
	}
	t.declare(t.spell(f.Name), params, func() {
		if t.statement(f.Body); !t.endsInReturn() {
			t.do(t.null()) // or ish would give the value of the last statement
		}
	})
	t.function = nil
}

func (t *translator) endsInReturn() bool {
	last, _ := (&ast.Block{Stmts: *t.out}).Last().(*ast.ExprStmt)
	if last == nil {
		return false
	}
	_, returns := last.X.(*ast.Return)
	return returns
}

// rules declares one function for all the rules of a kind, and gives its name, or nil if there are none.
func (t *translator) rules(program *awkparse.Program, special, name string) ast.Expr {
	var rules []*awkparse.Rule
	for _, rule := range program.Rules {
		if rule.Special == special {
			rules = append(rules, rule)
		}
	}
	if rules == nil {
		return nil
	}
	t.at, t.special = rules[0].Range, special
	return t.declare(t.fresh(name), nil, func() {
		for _, rule := range rules {
			t.rule(rule)
		}
	})
}

func (t *translator) rule(rule *awkparse.Rule) {
	defer t.leave(t.enter(rule))
	switch {
	case rule.Pattern == nil:
		t.statement(rule.Action)
	case rule.Until == nil:
		t.do(t.when(t.condition(rule.Pattern), func() { t.statement(rule.Action) }))
	default:
		open := t.fresh("in_range")
		t.ranges = append(t.ranges, open)
		t.do(t.when(t.binary(t.ident(open), ast.Or, t.condition(rule.Pattern)), func() {
			t.do(t.assign(open, t.not(t.condition(rule.Until))))
			t.statement(rule.Action)
		}))
	}
}

// assigner declares the function by which name=value on the command line reaches a variable.
func (t *translator) assigner() ast.Expr {
	name, text := t.fresh("name"), t.fresh("text")
	var arms []*ast.Arm
	for _, v := range t.globals.inOrder {
		if !v.isArray() {
			arms = append(arms, &ast.Arm{Range: t.at, Pattern: t.str(v.name), Body: t.assign(t.spell(v.name), t.ident(text))})
		}
	}
	return t.dispatcher("assign", []string{name, text}, arms)
}

// comparer declares the function by which a sort calls one of the program's by its name.
func (t *translator) comparer(program *awkparse.Program) ast.Expr {
	params := []string{t.fresh("order"), t.fresh("key1"), t.fresh("value1"), t.fresh("key2"), t.fresh("value2")}
	var arms []*ast.Arm
	for _, f := range program.Functions {
		if t.sorts && t.functions[f.Name].maySort {
			call := &ast.Call{Range: t.at, Fn: t.ident(t.spell(f.Name))}
			for _, param := range params[1:][:min(len(f.Params), comparerArgs)] {
				call.Args = append(call.Args, t.ident(param))
			}
			arms = append(arms, &ast.Arm{Range: t.at, Pattern: t.str(f.Name), Body: t.call("num", call)})
		}
	}
	return t.dispatcher("compare", params, arms)
}

// dispatcher declares a function that matches its first parameter, and gives its name, or nil if there are no arms.
func (t *translator) dispatcher(name string, paramNames []string, arms []*ast.Arm) ast.Expr {
	if arms == nil {
		return nil
	}
	var params []*ast.Param
	for _, param := range paramNames {
		params = append(params, t.param(param))
	}
	arms = append(arms, &ast.Arm{Range: t.at, Pattern: t.ident("_"), Body: t.null()})
	return t.declare(t.fresh(name), params, func() { t.do(&ast.Match{Range: t.at, Subject: t.ident(paramNames[0]), Arms: arms}) })
}
