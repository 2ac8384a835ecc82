package pwsh

import (
	"strings"

	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// A scope is one of PowerShell's, as far as it can be told from the source.
type scope struct {
	parent    *scope // only where the caller is known
	variables map[string]*variable

	calls        bool // code that is written elsewhere may run below it, and so see its variables
	isExposed    bool // such code may run in it
	isLoose      bool // it belongs to a block that is a value, whose assignments may land in any scope
	isShared     bool // it is one of the named blocks of a call
	isLookedInto bool // it dot-sources, or changes variables by name
	unlifted     bool // it runs before the parameters have their ish names
}

func (s *scope) noteCall() {
	for ; s != nil && !s.calls; s = s.parent {
		s.calls = true
	}
}

// A name is what is known of all the variables that are called the same. With a dot before it, it is a property's.
type name struct {
	written       string
	variables     []*variable
	pin           reason // why none of them can be lifted
	isFree        bool   // some read may find it in the scope of a caller
	isQualified   bool   // it is used with script:
	mayNameScript bool
	holdsBlock    bool
	holdsText     bool // it is given a string, or what a command writes
	isShown       bool // it may be turned into text
}

// A variable is a name that some scope assigns.
type variable struct {
	*name
	scope    *scope
	first    psparse.Node
	isParam  bool
	typeName string
	hasRules bool // attributes, or types that differ, which only the run time can keep track of
	writes   int

	assigned    bool // while surveying: on every path to here
	loops       int  // while surveying: how many of the loops in progress bind it
	isUnsure    bool // it may be read before it is assigned
	outsideLoop bool // it is used other than in a foreach that binds it

	isRead, isUsedByFunctions bool

	isLifted bool
	ishName  string
}

// isBoundByLoops reports whether each foreach over the variable can have its own.
func (v *variable) isBoundByLoops() bool { return !v.outsideLoop && !v.isParam }

// A read is a use of a variable, and what was known there.
type read struct {
	node   *psparse.Variable
	scope  *scope
	sure   *variable // the nearest that had been assigned
	inLoop bool      // of those that bind sure
}

func (f *facts) name(written string) *name {
	key := fold(written)
	if f.names[key] == nil {
		f.names[key] = &name{written: written}
		f.ordered = append(f.ordered, f.names[key])
	}
	return f.names[key]
}

func (f *facts) variable(in *scope, written string, at psparse.Node) *variable {
	key := fold(written)
	if in.variables[key] == nil {
		v := &variable{name: f.name(written), scope: in, first: at}
		if in.variables == nil {
			in.variables = map[string]*variable{}
		}
		in.variables[key], v.variables = v, append(v.variables, v)
	}
	return in.variables[key]
}

func (s *surveyor) assure(v *variable) {
	if !v.assigned {
		v.assigned, s.trail = true, append(s.trail, v)
	}
}

// isOrdinary reports whether a variable is looked up by the usual rules, and pins one that is not.
func (s *surveyor) isOrdinary(n *psparse.Variable) bool {
	switch n.Scope {
	case "":
		return true
	case "script":
		s.name(n.Name).isQualified = true
		return true
	case "global", "local", "private", "using", "variable":
		s.name(n.Name).pin.set("is used with "+n.Scope+":", n)
	}
	return false
}

func (s *surveyor) read(n *psparse.Variable) {
	key := fold(n.Name)
	switch key {
	case "?":
		s.readsStatus = true
	case "_", "psitem":
		s.readsItem = s.readsItem || !s.hasItem
	case "iswindows", "islinux", "ismacos", "iscoreclr", "psversiontable", "psedition", "os":
		s.probesAt = min(s.probesAt, n.Start)
	}
	if !s.isOrdinary(n) {
		return
	}
	r := read{node: n, scope: s.scope}
	for in := s.scope; in != nil && r.sure == nil; in = in.parent {
		if v := in.variables[key]; v != nil && v.assigned && (n.Scope == "" || in == s.top) {
			r.sure, r.inLoop = v, v.loops > 0
		}
	}
	if v := s.top.variables[key]; r.sure == nil && v != nil && v.assigned {
		r.sure = v // so it is by the time that this function is defined
	}
	s.reads = append(s.reads, r)
}

// readsOwn reports whether a variable is the target of a += that ignores those of other scopes.
// PowerShell has that quirk wherever it keeps a function's variables in slots.
func (f *facts) readsOwn(n *psparse.Variable) bool {
	in := f.updates[n]
	return in != nil && !in.isLookedInto && !isAutomatic(fold(n.Name))
}

func (s *surveyor) assignment(n *psparse.Assign) {
	if n.Op != "=" {
		s.visit(n.Target)
	}
	if v, ok := n.Target.(*psparse.Variable); ok && n.Op != "=" && v.Scope == "" && !s.isDotted && s.scope != s.top {
		s.updates[v] = s.scope
	}
	if n.Op == "??=" {
		s.maybe(n.Value)
	} else {
		s.visit(n.Value)
	}
	if v, ok := n.Target.(*psparse.Variable); ok && fold(v.Name) == "erroractionpreference" {
		setting, _ := constantText(n.Value)
		stops := fold(setting) == "stop"
		s.stopsAtErrors = s.stopsAtErrors || stops && s.scope == s.top
		s.keepsGoing = s.keepsGoing || !stops
	}
	if n.Op != "=" && !isVariable(n.Target) {
		return // its parts have been visited
	}
	s.write(n.Target, nil, n.Value)
}

// write notes an assignment to a target. value is nil where it is not one piece of the source.
func (s *surveyor) write(target psparse.Node, rules []*psparse.Attribute, value psparse.Node) {
	switch n := target.(type) {
	case *psparse.Array:
		for _, item := range n.Items {
			s.write(item, nil, nil)
		}
	case *psparse.Paren:
		s.write(n.Body, rules, value)
	case *psparse.Cast:
		s.write(n.Operand, append(rules, &psparse.Attribute{Type: n.Type, IsType: true}), value)
	case *psparse.Attributed:
		s.visit(n.Attribute)
		s.write(n.Operand, append(rules, n.Attribute), value)
	case *psparse.Variable:
		if v := s.target(n); v != nil {
			s.constrain(v, rules)
			v.writes++
			v.outsideLoop = v.outsideLoop || v.loops == 0 || v.scope != s.scope
			v.mayNameScript = v.mayNameScript || !namesNoScript(value)
			v.holdsBlock = v.holdsBlock || is[*psparse.ScriptBlock](value)
			v.holdsText = v.holdsText || v.typeName == "" && mayGiveText(value)
			if v.scope == s.scope {
				s.assure(v)
			} else {
				v.isUsedByFunctions = true
			}
		}
	default:
		s.visit(target)
	}
}

func (s *surveyor) target(n *psparse.Variable) *variable {
	if !s.isOrdinary(n) {
		return nil
	}
	in := s.scope
	if n.Scope == "script" {
		in = s.top
	}
	s.uses[n] = s.variable(in, n.Name, n)
	return s.uses[n]
}

// constrain notes a variable's type, which a translation can apply only if it holds for every assignment.
func (s *surveyor) constrain(v *variable, rules []*psparse.Attribute) {
	isSignature := is[*psparse.Param](v.first) && !v.isParam
	for _, rule := range rules {
		switch {
		case !rule.IsType:
			v.hasRules = v.hasRules || !isSignature || strings.Contains(fold(rule.Type.Name), "validate")
		case v.typeName == "" && v.writes == 0 && !v.isParam:
			v.typeName = rule.Type.Name
		case !strings.EqualFold(v.typeName, rule.Type.Name):
			v.hasRules = true
		}
	}
	isSureOfType := len(rules) > 0 || v.assigned
	v.hasRules = v.hasRules || v.typeName != "" && (!isSureOfType || v.scope.isShared && !is[*psparse.Param](v.first))
}

func (s *surveyor) iterate(n *psparse.ForEach) {
	v := s.target(n.Variable)
	if v == nil {
		s.visit(n.Body)
		return
	}
	v.outsideLoop = v.outsideLoop || v.loops > 0 || v.typeName != "" || v.scope != s.scope
	v.loops++
	s.write(n.Variable, nil, nil)
	s.visit(n.Body)
	v.loops--
}

// namesNoScript reports whether a value is a block, or a name that is there to be seen.
func namesNoScript(value psparse.Node) bool {
	switch value.(type) {
	case *psparse.ScriptBlock, *psparse.String:
		return true
	}
	return false
}

func mayGiveText(value psparse.Node) bool {
	switch v := value.(type) {
	case *psparse.String, *psparse.Expandable, *psparse.Command, *psparse.Pipeline, *psparse.Index:
		return true
	case *psparse.Variable:
		return v.Scope == "env"
	}
	return false
}
