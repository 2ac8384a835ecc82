package compiler

import (
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/effect"
)

// inferEffects gives each instruction and function the least effects that cover what it can reach.
// In an open program, later sources may hand any function to this one's.
func inferEffects(program *bytecode.Executable, open bool) {
	if open {
		program.Indirect = effect.All
	}
	// A function is looked at again when something that it depends on gains a class, so at most eight times for each.
	users := map[*bytecode.Function][]*bytecode.Function{}
	var indirectUsers []*bytecode.Function
	for _, f := range program.Functions {
		callsValue := false
		for _, in := range f.Code {
			if target := f.Target(in); target != nil {
				users[target] = append(users[target], f)
			}
			callsValue = callsValue || in.CallsValue()
		}
		if callsValue {
			indirectUsers = append(indirectUsers, f)
		}
	}

	var queue []*bytecode.Function
	queued := map[*bytecode.Function]bool{}
	revisit := func(functions []*bytecode.Function) {
		for _, f := range functions {
			if !queued[f] {
				queue, queued[f] = append(queue, f), true
			}
		}
	}
	for revisit(program.Functions); len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		queued[f] = false
		before, indirectBefore := f.Effects, program.Indirect
		for i, in := range f.Code {
			f.Code[i].Effects = f.Needs(in, program.Indirect)
			f.Effects |= f.Code[i].Effects
			program.Indirect |= f.Escapes(in)
		}
		if f.Effects != before {
			revisit(users[f])
		}
		if program.Indirect != indirectBefore {
			revisit(indirectUsers)
		}
	}
}
