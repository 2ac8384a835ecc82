package pwsh

import (
	"math"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// facts are what holds for a whole script. Names in them are folded.
type facts struct {
	catalog  builtin.Catalog
	commands map[string]bool // the functions and aliases that the script defines
	types    map[string]bool // its classes and enums

	top      *scope
	scopes   map[*psparse.Block]*scope
	names    map[string]*name
	ordered  []*name
	reads    []read
	uses     map[*psparse.Variable]*variable
	roles    map[*psparse.ScriptBlock]role
	updates  map[*psparse.Variable]*scope // the targets of += and the like, in functions
	invoked  []*psparse.Variable          // the x of each `& $x`
	taken    map[string]bool              // ish names
	opaque   reason                       // why code that is not in the script may use its variables
	probesAt int                          // where it first asks what the machine has

	strict, keepsGoing, stopsAtErrors bool
	dotsBlocks, makesClosures         bool
	readsStatus, readsItem            bool // $?, and $_ in a function or a block that is a value
	showsFunctions, showsBlocks       bool
	straysFromLoops                   bool // a break or a continue has no loop in its function
}

// A reason says why something must stay dynamic. The zero reason is none.
type reason struct {
	text   string
	offset int
}

func (r *reason) set(text string, at psparse.Node) {
	if r.text == "" {
		*r = reason{text, at.Range().Start}
	}
}

// A surveyor goes through a script in the order that it runs.
type surveyor struct {
	*facts
	surroundings
	trail []*variable // those that are sure to have been assigned, in order
	dead  bool        // what follows cannot be reached
}

type surroundings struct {
	scope    *scope
	inLoop   bool
	hasItem  bool
	isDotted bool // in a block that runs in the scope around it
}

func survey(script *psparse.Script, options Options) *facts {
	f := &facts{
		catalog: options.Catalog, commands: map[string]bool{}, types: map[string]bool{}, top: &scope{},
		scopes: map[*psparse.Block]*scope{}, names: map[string]*name{}, uses: map[*psparse.Variable]*variable{},
		roles: map[*psparse.ScriptBlock]role{}, taken: map[string]bool{}, updates: map[*psparse.Variable]*scope{}, probesAt: math.MaxInt,
	}
	body := script.Body
	if options.Open {
		f.opaque.set("shares its scope with other scripts", body)
		f.readsStatus = true
	}
	if body.HasNamedBlocks {
		f.opaque.set("has named blocks", body)
	}
	for _, using := range script.Using {
		if using.Kind == "module" {
			f.opaque.set("uses a module", using)
		}
	}
	psparse.Walk(body, f.noteDefinition)
	s := &surveyor{facts: f, surroundings: surroundings{scope: f.top}}
	if body.HasNamedBlocks {
		s.callable(body, scope{})
	} else {
		s.within(&scope{unlifted: true}, func() { s.signature(body) })
		s.body(body.End, body.Params)
	}
	f.decide()
	return f
}

func (f *facts) noteDefinition(n psparse.Node) bool {
	switch n := n.(type) {
	case *psparse.Function:
		f.commands[fold(n.Name[strings.LastIndexByte(n.Name, ':')+1:])] = true
		for _, a := range n.Body.Attributes {
			if fold(a.Type.Name) == "alias" {
				f.noteCommands(a.Args)
			}
		}
	case *psparse.Command:
		switch name, _ := constantText(n.Name); fold(name) {
		case "set-alias", "new-alias", "sal", "nal", "remove-alias":
			f.noteCommands(n.Args)
		}
	case *psparse.Variable:
		if n.Scope == "function" || n.Scope == "alias" {
			f.commands[fold(n.Name)], f.showsFunctions = true, true
		}
	case *psparse.Class:
		f.types[fold(n.Name)] = true
	case *psparse.Enum:
		f.types[fold(n.Name)] = true
	}
	return true
}

func (f *facts) noteCommands(names []psparse.Expr) {
	for _, x := range names {
		if name, ok := constantText(x); ok {
			f.commands[fold(name)] = true
		}
	}
}

func (s *surveyor) visit(nodes ...psparse.Node) {
	for _, n := range nodes {
		psparse.Walk(n, s.enter)
	}
}

// enter reports whether the parts of a node are left to be visited in their written order.
func (s *surveyor) enter(n psparse.Node) bool {
	switch n := n.(type) {
	case *psparse.Variable:
		s.read(n)
	case *psparse.Assign:
		s.assignment(n)
	case *psparse.ScriptBlock:
		s.scriptBlock(n)
	case *psparse.Function:
		s.callable(n.Body, scope{})
	case *psparse.Method:
		s.within(&scope{unlifted: true}, func() { s.visit(nodes(n.BaseArgs)...) })
		for _, p := range n.Body.Params {
			s.name(p.Name).isFree = s.name(p.Name).isFree || n.CallsBase
		}
		s.callable(n.Body, scope{})
	case *psparse.Property:
		s.within(&scope{}, func() { s.visit(&n.Param) })
	case *psparse.Block:
		s.block(n)
	default:
		return s.inspect(n) && s.flow(n)
	}
	return false
}

// block takes the traps first, as they may run at any point.
func (s *surveyor) block(b *psparse.Block) {
	traps, others := splitTraps(b.Stmts)
	for _, trap := range traps {
		s.keepsGoing = true
		s.within(&scope{parent: s.scope}, func() { s.inLoop, s.hasItem = true, true; s.body(trap.Body, nil) })
	}
	for _, stmt := range others {
		if len(traps) > 0 {
			s.maybe(stmt)
		} else {
			s.visit(stmt)
		}
		s.show(stmt)
	}
}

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
