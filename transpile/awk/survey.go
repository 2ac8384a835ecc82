package awk

import (
	"slices"
	"strconv"

	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/diag"
)

// facts are what must be known of the whole program before any of it is lowered: above all, which names are arrays.
type facts struct {
	source    *diag.Source
	globals   variables
	functions map[string]*function
	variables map[*awkparse.Variable]*variable // none for the special ones
	nesting   map[*awkparse.Assign]bool        // those with an operand that may itself change a variable
	changes   int                              // how many such expressions the survey has met
	spellings map[string]string                // of awk's names in ish
	taken     map[string]int                   // the names in ish, and how many have been derived from each
	sorts     bool                             // it has asort, asorti or PROCINFO
	err       *diag.Error                      // the first
}

type variables struct {
	inOrder []*variable
	byName  map[string]*variable
}

func (vs *variables) add(name string) *variable {
	if vs.byName == nil {
		vs.byName = map[string]*variable{}
	}
	v := &variable{name: name}
	vs.inOrder, vs.byName[name] = append(vs.inOrder, v), v
	return v
}

type variable struct {
	name      string
	asArray   bool
	asScalar  *awkparse.Variable // a use as one
	arguments []*variable        // for a parameter, the variables that are passed to it
}

// isArray is false for a parameter that is used both ways, and so takes whatever it is given.
func (v *variable) isArray() bool { return v.asArray && v.asScalar == nil }

type function struct {
	*awkparse.Function
	params     variables
	fewestArgs int  // in any call; the other parameters need defaults
	maySort    bool // it has the parameters for that, or a string has its name
}

// comparerArgs is how many arguments a sort passes: two keys and their values.
const comparerArgs = 4

type surveyor struct {
	*facts
	function *function
}

func survey(source *diag.Source, program *awkparse.Program) *facts {
	s := surveyor{facts: &facts{
		source: source, functions: map[string]*function{}, variables: map[*awkparse.Variable]*variable{},
		nesting: map[*awkparse.Assign]bool{}, spellings: map[string]string{}, taken: map[string]int{},
	}}
	for _, f := range program.Functions {
		s.declare(f)
	}
	for _, rule := range program.Rules {
		s.visit(rule.Pattern, rule.Until, rule.Action)
	}
	var params []*variable
	for _, f := range program.Functions {
		s.function = s.functions[f.Name]
		s.visit(f.Body)
		params = append(params, s.function.params.inOrder...)
	}
	spreadArrays(params)
	for _, v := range s.globals.inOrder {
		if v.asArray && v.asScalar != nil {
			s.fail(v.asScalar, diag.BadArg, "attempt to use array `%s' in a scalar context", v.name)
		}
	}
	return s.facts
}

// spreadArrays makes an array of each variable that is passed to a parameter that is one.
func spreadArrays(pending []*variable) {
	for ; len(pending) > 0; pending = pending[1:] {
		if !pending[0].isArray() {
			continue
		}
		for _, v := range pending[0].arguments {
			if !v.asArray {
				v.asArray, pending = true, append(pending, v)
			}
		}
	}
}

func (f *facts) fail(at awkparse.Stmt, code diag.Code, format string, args ...any) {
	if f.err == nil {
		f.err = diag.New(code, format, args...).At(f.source, at.Span())
	}
}

// spell gives the name in ish of one of the program's. The survey asks first, so the program's names come before ours.
func (f *facts) spell(name string) string {
	if f.spellings[name] == "" {
		f.spellings[name] = f.fresh(name)
	}
	return f.spellings[name]
}

// fresh gives a name that nothing else has.
func (f *facts) fresh(base string) string {
	name := base
	for f.taken[name] > 0 || isReserved(name) {
		f.taken[base] = max(f.taken[base], 1) + 1
		name = base + "_" + strconv.Itoa(f.taken[base])
	}
	f.taken[name] = 1
	return name
}

// isReserved reports whether awk would allow a name that a translation cannot use.
func isReserved(name string) bool {
	return slices.Contains([]string{
		"_", "awk", "catch", "false", "finally", "fn", "import", "let", "match", "mut", "not", "null", "pub", "throw", "true", "try",
	}, name)
}

func isSpecial(name string) bool {
	return awkparse.IsSpecialScalar(name) || awkparse.IsSpecialArray(name)
}

func (s surveyor) declare(source *awkparse.Function) {
	if s.functions[source.Name] != nil || isSpecial(source.Name) {
		s.fail(source, diag.Parse, "function name `%s' previously defined", source.Name)
	}
	f := &function{Function: source, fewestArgs: len(source.Params), maySort: len(source.Params) == comparerArgs}
	s.functions[f.Name] = f
	s.spell(f.Name)
	for _, name := range f.Params {
		if f.params.byName[name] != nil || name == f.Name || isSpecial(name) {
			s.fail(source, diag.Parse, "function `%s': cannot use `%s' as a parameter, as the name is taken", f.Name, name)
		}
		s.spell(f.params.add(name).name)
	}
}

// lookup binds a name. For a special one it gives a variable that nothing keeps.
func (s surveyor) lookup(use *awkparse.Variable) (v *variable) {
	if s.function != nil {
		v = s.function.params.byName[use.Name]
	}
	switch {
	case v != nil:
	case isSpecial(use.Name):
		s.sorts = s.sorts || use.Name == "PROCINFO"
		return new(variable)
	case use.Name == "SYMTAB", use.Name == "FUNCTAB":
		s.fail(use, diag.Unimplemented, "%s is not supported", use.Name)
		return new(variable)
	case s.functions[use.Name] != nil:
		s.fail(use, diag.Parse, "function `%s' called with space between name and `(', or used as a variable or an array", use.Name)
		return new(variable)
	default:
		if v = s.globals.byName[use.Name]; v == nil {
			v = s.globals.add(use.Name)
			s.spell(use.Name)
		}
	}
	s.variables[use] = v
	return v
}

func (s surveyor) visitArray(x awkparse.Expr) {
	if use, ok := x.(*awkparse.Variable); ok {
		s.lookup(use).asArray = true
	} else {
		s.visit(x)
	}
}

func (s surveyor) visitAll(exprs []awkparse.Expr) {
	for _, x := range exprs {
		s.visit(x)
	}
}

func (s surveyor) visit(nodes ...awkparse.Stmt) {
	for _, node := range nodes {
		switch n := node.(type) {
		case *awkparse.String:
			if f := s.functions[n.Value]; f != nil {
				f.maySort, f.fewestArgs = true, min(f.fewestArgs, comparerArgs)
			}
		case *awkparse.Variable:
			s.lookup(n).asScalar = n
		case *awkparse.Field:
			s.visit(n.Index)
		case *awkparse.Element:
			s.visitArray(n.Array)
			s.visitAll(n.Keys)
		case *awkparse.In:
			s.visit((*awkparse.Element)(n))
		case *awkparse.Group:
			s.visitAll(n.Items)
		case *awkparse.Unary:
			s.visit(n.X)
		case *awkparse.Binary:
			s.visit(n.X, n.Y)
		case *awkparse.Concat:
			s.visitAll(n.Parts)
		case *awkparse.Choice:
			s.visit(n.Cond, n.Then, n.Else)
		case *awkparse.Assign:
			before := s.changes
			s.visit(n.Target, n.Value)
			s.nesting[n] = s.changes > before
			s.changes++
		case *awkparse.Call:
			s.visitCall(n)
		case *awkparse.Getline:
			s.visit(n.Command, n.Target, n.File)
			s.changes++
		case *awkparse.Block:
			s.visit(n.Stmts...)
		case *awkparse.Print:
			s.visitAll(n.Args)
			s.visit(n.To)
		case *awkparse.If:
			s.visit(n.Cond, n.Then, n.Else)
		case *awkparse.Loop:
			s.visit(n.Init, n.Cond, n.Post, n.Body)
		case *awkparse.ForIn:
			s.visitArray(n.Array)
			s.visit(n.Key, n.Body)
		case *awkparse.Switch:
			s.visit(n.Subject)
			for _, c := range n.Cases {
				s.visit(c.Value, c.Body)
			}
		case *awkparse.Delete:
			s.visitArray(n.Target)
		case *awkparse.Jump:
			s.visit(n.Value)
		}
	}
}

func (s surveyor) visitCall(call *awkparse.Call) {
	f := s.functions[call.Name]
	s.sorts = s.sorts || call.Name == "asort" || call.Name == "asorti"
	if f != nil || call.Name == "sub" || call.Name == "gsub" || call.Name == "match" || roleOf(call.Name, 1) == arrayRole {
		s.changes++
	}
	switch {
	case f != nil:
		f.fewestArgs = min(f.fewestArgs, len(call.Args))
	case !awkparse.IsBuiltin(call.Name):
		s.fail(call, diag.UnknownName, "function `%s' not defined", call.Name)
	}
	for i, arg := range call.Args {
		use, isName := arg.(*awkparse.Variable)
		switch role := roleOf(call.Name, i); {
		case role == arrayRole:
			s.visitArray(arg)
		case isName && f != nil && i < len(f.Params):
			param := f.params.inOrder[i]
			param.arguments = append(param.arguments, s.lookup(use))
		case isName && role == eitherRole:
			s.lookup(use)
		default:
			s.visit(arg)
		}
	}
}
