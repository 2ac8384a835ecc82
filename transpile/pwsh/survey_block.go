package pwsh

import (
	"strings"

	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// A role says how a script block is run.
type role uint8

const (
	loose  role = iota // it is a value, which anything may run at any time
	inline             // where it stands and in that scope, for each item: ForEach-Object { … }
	nested             // the same, but in a scope of its own: Sort-Object { … }
	called             // & { … }
	dotted             // . { … }
)

func (r role) takesItem() bool { return r == inline || r == nested }

// isPlain reports whether a block is only statements.
func isPlain(b *psparse.ScriptBlock) bool { return !b.HasParams && !b.HasNamedBlocks && b.End != nil }

func (s *surveyor) scriptBlock(b *psparse.ScriptBlock) {
	switch r := s.roles[b]; r {
	case inline, dotted:
		s.branch(func() { s.hasItem, s.isDotted = s.hasItem || r == inline, true; s.visit(b.End) })
	case nested:
		s.within(&scope{parent: s.scope}, func() { s.hasItem = true; s.body(b.End, nil) })
	case called:
		s.callable(b, scope{parent: s.scope})
	default:
		s.scope.noteCall()
		s.hasLooseBlocks = true
		s.callable(b, scope{isLoose: true, unlifted: s.scope.unlifted})
	}
}

func (s *surveyor) runsInline(args []psparse.Expr) {
	for _, arg := range args {
		if _, isName := arg.(*psparse.String); isName {
			return // the rest goes with a property or a method
		}
		s.dotsBlocks = !s.runs(arg, inline) || s.dotsBlocks
	}
}

// runs gives a role to the blocks in an argument, and reports whether there can be no others.
func (s *surveyor) runs(arg psparse.Node, r role) (known bool) {
	known = true
	psparse.Walk(arg, func(n psparse.Node) bool {
		switch n := n.(type) {
		case *psparse.Parameter, *psparse.Array, *psparse.Hash, *psparse.String, *psparse.Number:
			return true
		case *psparse.ScriptBlock:
			if isPlain(n) {
				s.roles[n] = r
				return false
			}
		case *psparse.Variable:
			if isConstant(n) {
				return false
			}
		}
		known = false
		s.scope.noteCall()
		return false
	})
	return known
}

func eachBlock(n psparse.Node, f func(*psparse.ScriptBlock)) {
	psparse.Walk(n, func(n psparse.Node) bool {
		switch n := n.(type) {
		case *psparse.ScriptBlock:
			f(n)
		case *psparse.Parameter, *psparse.Array, *psparse.Hash:
			return true
		}
		return false
	})
}

// within visits code that runs in a scope of its own.
func (s *surveyor) within(inner *scope, visit func()) {
	s.branch(func() {
		if s.scope, s.isDotted = inner, false; inner.parent == nil {
			s.inLoop, s.hasItem = false, false
		}
		visit()
	})
}

// callable visits a block that is called. Each of its named blocks counts as a scope like the given one.
func (s *surveyor) callable(b *psparse.ScriptBlock, like scope) {
	s.within(&scope{}, func() { s.signature(b) })
	for _, body := range []*psparse.Block{b.Begin, b.Process, b.End, b.Clean} {
		if inner := like; body != nil {
			inner.isShared = b.HasNamedBlocks || body == b.Process
			s.within(&inner, func() { s.hasItem = s.hasItem || body == b.Process; s.body(body, b.Params) })
		}
	}
}

func (s *surveyor) signature(b *psparse.ScriptBlock) {
	s.visit(nodes(b.Attributes)...)
	s.visit(nodes(b.Params)...)
}

func (s *surveyor) body(b *psparse.Block, params []*psparse.Param) {
	s.scopes[b] = s.scope
	for _, p := range params {
		v := s.variable(s.scope, p.Name, p)
		s.assure(v)
		s.constrain(v, p.Attributes)
		v.isParam = true
		isBlock := strings.HasSuffix(fold(v.typeName), "scriptblock")
		v.mayNameScript, v.holdsBlock = v.mayNameScript || !isBlock, v.holdsBlock || isBlock
	}
	s.visit(b)
}
