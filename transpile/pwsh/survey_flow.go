package pwsh

import "github.com/ish-lang/ish/transpile/internal/psparse"

// flow follows the nodes whose parts may not run.
func (s *surveyor) flow(n psparse.Node) bool {
	switch n := n.(type) {
	case *psparse.If:
		s.conditional(n.Clauses, n.Else)
	case *psparse.While:
		if n.Do {
			s.loop(func() { s.visit(n.Body) })
			s.maybe(n.Cond)
		} else {
			s.visit(n.Cond)
			s.loop(func() { s.visit(n.Body) })
		}
	case *psparse.For:
		s.visit(n.Init, n.Cond)
		s.loop(func() { s.visit(n.Body) })
		s.maybe(n.Step)
	case *psparse.ForEach:
		s.visit(n.Items)
		s.loop(func() { s.iterate(n) })
	case *psparse.Switch:
		s.visit(n.Subject)
		s.loop(func() { s.clauses(n) })
	case *psparse.Try:
		s.attempt(n)
	case *psparse.Jump:
		s.visit(n.Value)
		s.dead = true
		s.straysFromLoops = s.straysFromLoops || !s.inLoop && (n.Keyword == "break" || n.Keyword == "continue")
	case *psparse.Chain:
		s.visit(n.Left)
		s.maybe(n.Right)
	case *psparse.Ternary:
		s.visit(n.Cond)
		s.maybe(n.Then)
		s.maybe(n.Else)
	case *psparse.Binary:
		if n.Op != "and" && n.Op != "or" && n.Op != "??" {
			return true
		}
		s.visit(n.Left)
		s.maybe(n.Right)
	default:
		return true
	}
	return false
}

// An outcome is what one branch assigns, unless it never reaches its end.
type outcome struct {
	assigned []*variable
	dead     bool
}

// branch visits code that may not run, and forgets what it assigned.
func (s *surveyor) branch(visit func()) outcome {
	mark, dead, outer := len(s.trail), s.dead, s.surroundings
	s.dead = false
	visit()
	result := outcome{append([]*variable(nil), s.trail[mark:]...), s.dead}
	for _, v := range result.assigned {
		v.assigned = false
	}
	s.trail, s.dead, s.surroundings = s.trail[:mark], dead, outer
	return result
}

// join keeps what all the branches assign.
func (s *surveyor) join(outcomes []outcome) {
	counts, live := map[*variable]int{}, 0
	for _, o := range outcomes {
		if !o.dead {
			live++
			for _, v := range o.assigned {
				counts[v]++
			}
		}
	}
	for v, count := range counts {
		if count == live {
			s.assure(v)
		}
	}
	s.dead = s.dead || live == 0
}

func (s *surveyor) maybe(n psparse.Node) outcome { return s.branch(func() { s.visit(n) }) }

func (s *surveyor) loop(visit func()) { s.branch(func() { s.inLoop = true; visit() }) }

func (s *surveyor) conditional(clauses []psparse.Clause, otherwise *psparse.Block) {
	s.visit(clauses[0].Cond)
	outcomes := []outcome{s.maybe(clauses[0].Body)}
	for _, c := range clauses[1:] {
		outcomes = append(outcomes, s.branch(func() { s.visit(c.Cond, c.Body) }))
	}
	if otherwise == nil {
		return
	}
	s.join(append(outcomes, s.maybe(otherwise)))
}

func (s *surveyor) clauses(n *psparse.Switch) {
	s.hasItem = true
	for _, c := range n.Clauses {
		if block, ok := c.Cond.(*psparse.ScriptBlock); ok && isPlain(block) {
			s.roles[block] = nested
		}
		s.branch(func() { s.visit(c.Cond, c.Body) })
	}
	if n.Default != nil {
		s.visit(n.Default)
	}
}

func (s *surveyor) attempt(n *psparse.Try) {
	outcomes := []outcome{s.maybe(n.Body)}
	for _, c := range n.Catches {
		outcomes = append(outcomes, s.branch(func() { s.hasItem = true; s.visit(c.Body) }))
	}
	if n.Finally != nil {
		s.visit(n.Finally)
	}
	s.join(outcomes)
}
