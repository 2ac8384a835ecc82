package sh

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// A function is a declaration of a shell function, the top level, or a junction that stands for several functions.
type function struct {
	name   string
	body   *syntax.Stmt
	locals map[string]bool
	line   int // from which Zsh counts those within it
	number int // its bit in a set of functions

	mentions  map[string]int // the words that may be commands, with the start of the first top-level statement that has each
	callees   []*function
	reachable *big.Int // the functions that a call of it may lead to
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

// anyCommand is the mention of a command whose name is computed.
const anyCommand = hole + "*"

func (c *calls) declare(decl *syntax.FuncDecl, outer *function) *function {
	f := &function{name: namesOf(decl)[0], body: decl.Body, locals: map[string]bool{}, number: len(c.all) + 1, firstCall: math.MaxInt}
	c.declared[decl], c.all = f, append(c.all, f)
	for _, name := range namesOf(decl) {
		c.functions[name] = append(c.functions[name], f)
	}
	if outer != c.top {
		outer.callees = append(outer.callees, f) // as a lambda, it would capture the locals around it
	}
	return f
}

// mention notes a word that may name a function.
func (f *function) mention(word string, topStart int) {
	if f.mentions == nil {
		f.mentions = map[string]int{}
	}
	if _, known := f.mentions[word]; !known {
		f.mentions[word] = topStart
	}
}

// link works out the calls, once every function is known. Junctions keep their number in step with the script's length.
func (c *calls) link() {
	if len(c.all) == 0 {
		return
	}
	junction := func(callees []*function) *function { return &function{callees: callees, firstCall: math.MaxInt} }
	named := map[string]*function{anyCommand: junction(c.all)}
	for name, declarations := range c.functions {
		if named[name] = declarations[0]; len(declarations) > 1 {
			named[name] = junction(declarations)
		}
	}
	unbidden := junction(slices.Clone(c.functions["command_not_found_handle"]))
	for _, word := range c.trapped {
		unbidden.callees = append(unbidden.callees, c.functions[word]...)
	}
	for _, f := range c.all {
		f.callees = append(f.callees, unbidden)
		for word := range f.mentions {
			if callee := named[word]; callee != nil {
				f.callees = append(f.callees, callee)
			}
		}
	}
	named["command_not_found_handle"].calledAt(0)
	first := c.top.mentions
	for _, word := range slices.SortedFunc(maps.Keys(first), func(a, b string) int { return cmp.Compare(first[a], first[b]) }) {
		named[word].calledAt(first[word])
	}
}

func (f *function) calledAt(offset int) {
	if f != nil && offset < f.firstCall {
		f.firstCall = offset
		for _, callee := range f.callees {
			callee.calledAt(offset)
		}
	}
}

// findReachable gives each function its set. Those that call each other, found as by Tarjan, share one.
func (c *calls) findReachable() {
	var stack []*function
	depths := map[*function]int{}
	var visit func(f *function) (lowest int)
	visit = func(f *function) int {
		if f.reachable != nil {
			return math.MaxInt
		}
		if depth, open := depths[f]; open {
			return depth
		}
		depth := len(stack)
		depths[f], stack = depth, append(stack, f)
		lowest := depth
		for _, callee := range f.callees {
			lowest = min(lowest, visit(callee))
		}
		if lowest < depth {
			return lowest
		}
		set := new(big.Int)
		for _, member := range stack[depth:] {
			for _, callee := range member.callees {
				if set.SetBit(set, callee.number, 1); callee.reachable != nil && callee.reachable != set {
					set.Or(set, callee.reachable)
				}
			}
			member.reachable = set
		}
		stack = stack[:depth]
		return math.MaxInt
	}
	for _, f := range c.all {
		visit(f)
	}
}

// firstReached gives one of a set of functions that a call of f may lead to, or nil.
func (c *calls) firstReached(f *function, among *big.Int) *function {
	if f.reachable == nil { // the survey did not see it, so it may call anything
		f.reachable = big.NewInt(-1)
	}
	if both := new(big.Int).And(f.reachable, among); both.Sign() != 0 {
		return c.all[both.TrailingZeroBits()-1]
	}
	return nil
}
