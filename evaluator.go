package ish

import (
	"cmp"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

// newEvaluator gives a script a machine apart from its own, behind the same gate.
func (s *Session) newEvaluator(facts builtin.Script) builtin.Evaluator {
	machine, scope := s.newMachine(), new(resolve.Scope)
	facts.Continues = false
	return func(code string, budget *host.Budget) (value.Value, error) {
		if err := budget.Work(host.CompileSteps(code)); err != nil {
			return value.Null(), err
		}
		program, err := compileIsh(&ast.Source{Name: "<code>", Text: code}, "", s.host.Handle(budget, effect.ReadLocal), s.library(), scope)
		if err != nil {
			return value.Null(), err
		}
		result, err := machine.Run(program, &facts, budget)
		scope.Commit(machine.IsSet)
		if err == nil {
			return result, refuseFunctions(result, 0, budget)
		}
		for _, detail := range diag.From(err).Details {
			err = cmp.Or(refuseFunctions(value.OfDetail(detail), 0, budget), err)
		}
		return value.Null(), err
	}
}

// refuseFunctions keeps a function from leaving its machine: on another it would find the wrong globals.
func refuseFunctions(v value.Value, depth int, budget *host.Budget) error {
	var parts []value.Value
	switch {
	case v.IsFunction():
		return diag.New(diag.BadValue, "code in a String cannot give back a Function").WithHint("call it there, and give back its result")
	case depth > value.MaxDepth:
		return value.TooDeep()
	case v.IsArray():
		parts = v.Items()
	case v.IsRecord():
		parts = v.Record().Values()
	}
	for _, part := range parts {
		if err := cmp.Or(budget.Step(1), refuseFunctions(part, depth+1, budget)); err != nil {
			return err
		}
	}
	return nil
}
