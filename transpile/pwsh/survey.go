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
	usesModule                        bool
	hasLooseBlocks                    bool // which any use of an object may run, as its member or its delegate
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
			f.usesModule = true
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
