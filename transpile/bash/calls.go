package bash

import (
	"math"

	"mvdan.cc/sh/v3/syntax"
)

// A function is a declaration of a shell function, or the top level.
type function struct {
	name   string
	body   *syntax.Stmt
	locals map[string]bool

	mentions  map[string]int // the words that may be commands, with the start of the first top-level statement that has each
	callees   []*function
	reachable map[*function]bool
	firstCall int
}

// calls is what may call what.
type calls struct {
	top       *function
	functions map[string][]*function
	declared  map[*syntax.FuncDecl]*function
	all       []*function
	trapped   []string // the words of traps, which may run within any function
}

func (c *calls) declare(decl *syntax.FuncDecl, outer *function) *function {
	f := &function{name: decl.Name.Value, body: decl.Body, locals: map[string]bool{}, firstCall: math.MaxInt}
	c.functions[f.name], c.declared[decl], c.all = append(c.functions[f.name], f), f, append(c.all, f)
	if outer != c.top {
		outer.callees = append(outer.callees, f) // as a lambda, it would capture the locals around it
	}
	return f
}

// mention notes a word that may name a function.
func (c *calls) mention(word string, within *function, topStart int) {
	if within.mentions == nil {
		within.mentions = map[string]int{}
	}
	if _, known := within.mentions[word]; !known {
		within.mentions[word] = topStart
	}
}

// link works out the calls, once every function is known.
func (c *calls) link() {
	named := func(word string) []*function {
		if word == anyCommand {
			return c.all
		}
		return c.functions[word]
	}
	for _, f := range c.all {
		for word := range f.mentions {
			f.callees = append(f.callees, named(word)...)
		}
		for _, word := range c.trapped {
			f.callees = append(f.callees, c.functions[word]...)
		}
		f.callees = append(f.callees, c.functions["command_not_found_handle"]...)
	}
	var reach func(f *function, at int)
	reach = func(f *function, at int) {
		if at < f.firstCall {
			f.firstCall = at
			for _, callee := range f.callees {
				reach(callee, at)
			}
		}
	}
	for word, at := range c.top.mentions {
		for _, f := range named(word) {
			reach(f, at)
		}
	}
	for _, f := range c.functions["command_not_found_handle"] {
		reach(f, 0)
	}
}

// anyCommand is the mention of a command whose name is computed.
const anyCommand = hole + "*"

// reaches reports whether a call of one function may lead to another. The top level, as nil, leads to all.
func (c *calls) reaches(from, to *function) bool {
	if from == nil {
		return true
	}
	if from.reachable == nil {
		from.reachable = map[*function]bool{}
		for todo := from.callees; len(todo) > 0; todo = todo[1:] {
			if f := todo[0]; !from.reachable[f] {
				from.reachable[f] = true
				todo = append(todo[:len(todo):len(todo)], f.callees...)
			}
		}
	}
	return from.reachable[to]
}
