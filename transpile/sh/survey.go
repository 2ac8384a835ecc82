package sh

import (
	"math"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/shell/name"
)

// facts are what holds for a whole script. Each errs on the side that leaves more to the shell.
type facts struct {
	unit     *unit
	comments []syntax.Comment
	names    map[string]bool // every name that it spells, even within text

	opaque bool // code that cannot be seen may run, or assign variables by name

	everything       pin            // applies to every variable
	pins             map[string]pin // by name
	spelt            map[string]pin // these apply if text is evaluated, as arithmetic or as a command
	associative      map[string]bool
	references       map[string]bool // declared with -n
	holdsExpression  map[string]bool
	evaluatesText    bool
	computesCommands bool

	mayTurnOn  map[string]bool
	mayTurnOff map[string]bool
	turnedOnAt map[string]int // by a command directly at the top level

	oddSeparators      bool // IFS may split a number
	marksLines         bool // traps ask where commands stand
	debugs             bool // there is a DEBUG trap
	trapsErrors        bool
	showsFunctions     bool
	spellsJump         bool // break or continue stands somewhere as plain text
	spellsExit         bool // so does exit or return
	firstTrap          int  // the start of the first top-level statement that may set one
	readsStyles        bool // zstyle is asked for some
	mathFunctions      bool // functions -M makes some, whose result is that of their last arithmetic
	textFunctions      bool // one of those takes its argument as text
	functionsJump      bool // a break or continue in one is for the loop of its caller
	resetsOptions      bool // emulate may do so at any time
	disablesBuiltins   bool
	refusesAssignments bool            // it has read-only or integer variables
	aliases            map[string]bool // by name, whether the text is computed; a hole is a computed name
	startsByReading    map[string]bool // answers of callReadsStatus

	calls
}

// A surveyor walks a script for its facts.
type surveyor struct {
	*facts
	within   *function
	topStart int // where the top-level statement in progress starts
	topCall  *syntax.CallExpr
	spelling []*syntax.Word // the words that may reach a command by way of a variable or a function
}

func survey(u *unit) *facts {
	f := &facts{
		unit: u, firstTrap: math.MaxInt, names: map[string]bool{}, pins: map[string]pin{}, spelt: map[string]pin{}, associative: map[string]bool{},
		aliases: map[string]bool{}, references: map[string]bool{}, startsByReading: map[string]bool{},
		holdsExpression: map[string]bool{}, mayTurnOn: map[string]bool{}, mayTurnOff: map[string]bool{}, turnedOnAt: map[string]int{},
		calls: calls{functions: map[string][]*function{}, declared: map[*syntax.FuncDecl]*function{}, top: &function{mentions: map[string]int{}}},
	}
	s := &surveyor{facts: f, within: f.top}
	for _, option := range u.options.Set {
		if u.options.Zsh {
			s.turnZsh(option, true, 0)
		} else {
			s.turn(option, true, 0)
		}
	}
	if u.options.Open {
		s.opaque = true
	}
	for _, stmt := range u.whole.Stmts {
		s.topStart = u.whole.Offset(stmt.Pos())
		if s.topCall, _ = stmt.Cmd.(*syntax.CallExpr); stmt.Background {
			s.topCall = nil
		}
		syntax.Walk(stmt, s.visit)
	}
	f.comments = append(f.comments, u.whole.Last...)
	slices.SortFunc(f.comments, func(a, b syntax.Comment) int { return offsetOf(a.Hash) - offsetOf(b.Hash) })
	s.conclude()
	return f
}

func (s *surveyor) conclude() {
	if s.unit.options.Zsh {
		s.concludeZsh()
	}
	if s.computesCommands {
		for _, w := range s.spelling {
			if first, _, _ := strings.Cut(outline(w.Parts), " "); takesNames(first) || first == "eval" || first == "source" || first == "trap" || first == "set" {
				s.hide(w, "a command with a computed name may be "+first)
			}
		}
	}
	if s.opaque {
		s.oddSeparators = true
		for _, option := range []string{"errexit", "nounset", "nocasematch"} {
			s.mayTurnOn[option] = true
		}
	}
	s.marksLines = s.marksLines || s.names["BASH_LINENO"]
	s.marksLines = s.marksLines && (!s.unit.fragment || s.debugs)
	s.link()
}

func (f *facts) pinName(name string, to pin) {
	p := f.pins[name]
	p.raise(to)
	f.pins[name] = p
}

// mayExit reports whether the failure of a command may matter although nothing reads its status.
func (f *facts) mayExit() bool { return f.mayTurnOn["errexit"] || f.trapsErrors }

// isCertain reports whether an option is on at an offset, and stays so.
func (f *facts) isCertain(option string, offset int) bool {
	at, ok := f.turnedOnAt[option]
	return ok && at <= offset && !f.mayTurnOff[option] && !f.unit.options.Open
}

func (s *surveyor) offset(node syntax.Node) int { return s.unit.whole.Offset(node.Pos()) }

// hide notes something after which no variable can be lifted.
func (s *surveyor) hide(node syntax.Node, reason string) {
	s.opaque = true
	s.unit.note(s.offset(node), reason+", so every variable stays in the shell")
}

// expose notes something that may read any variable by name.
func (s *surveyor) expose(node syntax.Node, what string) {
	s.everything.raise(pin{mirrored, "may be read by " + what, s.offset(node)})
}

func (s *surveyor) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Comment:
		s.comments = append(s.comments, *n)
	case *syntax.Lit:
		s.noteNames(n.Value)
	case *syntax.SglQuoted:
		s.noteNames(n.Value)
	case *syntax.ExtGlob:
		s.pinAll(n.Pattern.Value, n, "is used in an extended pattern", strings.Contains(n.Pattern.Value, "$"))
	case *syntax.FuncDecl:
		outer := s.within
		s.within = s.declare(n, outer)
		for _, name := range namesOf(n) {
			s.names[name] = true
		}
		if s.unit.options.Zsh {
			s.zshFunction(n)
		}
		syntax.Walk(n.Body, s.visit)
		if s.within = outer; namesOf(n)[0] == anonymous {
			outer.mention(anonymous, s.topStart)
		}
		for _, w := range n.Args {
			s.data(w)
			syntax.Walk(w, s.visit)
		}
		return false
	case *syntax.Word:
		if s.unit.options.Zsh {
			s.zshWord(n)
		}
	case *syntax.ParamExp:
		if s.parameter(n); s.unit.options.Zsh {
			s.zshParameter(n)
		}
	case *syntax.Assign:
		s.assign(n)
	case *syntax.WordIter:
		s.data(n.Items...)
	case *syntax.ForClause:
		if header, ok := n.Loop.(*syntax.WordIter); ok && header.Name != nil && (n.Select || !name.IsValid(header.Name.Value)) {
			s.pinName(header.Name.Value, pin{shellsOwn, "is set by select", s.offset(n)})
		}
	case *syntax.Redirect:
		s.redirect(n)
	case *syntax.CoprocClause:
		if n.Name != nil {
			s.pinAll(n.Name.Lit()+" "+n.Name.Lit()+"_PID", n, "is set by coproc", true)
		}
	case *syntax.UnaryTest:
		if w, ok := n.X.(*syntax.Word); ok && (n.Op == syntax.TsVarSet || n.Op == syntax.TsRefVar) {
			s.tested(w)
		}
	case *syntax.DeclClause:
		s.declaration(n)
	case *syntax.CallExpr:
		s.call(n)
	}
	return true
}

// namesIn gives the runs of text that could name a variable.
func namesIn(text string) (names []string) {
	for text != "" {
		n := name.Length(text)
		if n > 0 {
			names = append(names, text[:n])
		}
		text = text[max(n, 1):]
	}
	return names
}

func (s *surveyor) noteNames(text string) {
	if s.unit.fragment && len(text) > 200 { // nothing is lifted there, and a long text is not code
		return
	}
	for _, word := range namesIn(text) {
		s.names[word] = true
	}
	if strings.Contains(text, "$?") {
		s.names["?"] = true
	}
}

func (s *surveyor) pinAll(text string, at syntax.Node, reason string, applies bool) {
	if !applies {
		return
	}
	for _, word := range namesIn(text) {
		s.pinName(word, pin{shellsOwn, reason, s.offset(at)})
	}
}

func (s *surveyor) parameter(p *syntax.ParamExp) {
	if p.Param == nil {
		return
	}
	s.names[p.Param.Value] = true
	if p.Exp != nil && p.Exp.Op >= syntax.AlternateUnset && p.Exp.Op <= syntax.AssignUnsetOrNull && !strings.HasSuffix(p.Exp.Op.String(), "?") {
		s.data(p.Exp.Word)
	}
	switch {
	case p.Excl && p.Exp != nil && (p.Exp.Op == syntax.AssignUnset || p.Exp.Op == syntax.AssignUnsetOrNull):
		s.hide(p, "${!name=…} assigns a variable by its computed name")
	case p.Names != 0, p.Excl && (p.Index == nil || everyElement(p) == "" || p.Exp != nil):
		s.expose(p, "an indirect expansion")
		s.marksLines = s.marksLines || s.names["LINENO"]
	case p.Exp != nil && p.Exp.Op == syntax.OtherParamOps && p.Exp.Word != nil && p.Exp.Word.Lit() == "P":
		s.expose(p, "a prompt's expansion")
	}
}

func (s *surveyor) assign(a *syntax.Assign) {
	if a.Array != nil {
		for _, e := range a.Array.Elems {
			s.data(e.Value)
		}
	}
	if s.data(a.Value); a.Name == nil || a.Value == nil {
		return
	}
	written := outline(a.Value.Parts)
	if a.Name.Value == "IFS" && strings.ContainsAny(written, "-0123456789") {
		s.oddSeparators = true
	}
	if a.Name.Value == "PS4" {
		s.expose(a, "PS4")
	}
	if isExpression(written) && strings.ContainsAny(strings.TrimLeft(written, "+- "), "+-*/%<>=&|^?,") {
		s.holdsExpression[a.Name.Value] = true
	}
}

// isExpression reports whether the outline of a word could be arithmetic.
func isExpression(written string) bool {
	operand := false
	for text := written; text != ""; {
		n := len(text) - len(strings.TrimLeft(text, hole+"#@_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))
		switch {
		case n > 0 && operand, n == 0 && !strings.ContainsRune(" \t\n+-*/%<>=!&|^~?:,()[]$", rune(text[0])):
			return false
		case n > 0:
			operand = true
		case text[0] > ' ':
			operand = false
		}
		text = text[max(n, 1):]
	}
	return written != "" && !strings.ContainsAny(written[:1], "*/%")
}

// data notes words that may end up as a variable's value, and so be taken for the name of another or of a command.
func (s *surveyor) data(words ...*syntax.Word) {
	for _, w := range words {
		if w == nil {
			continue
		}
		written := outline(w.Parts)
		s.spelling = append(s.spelling, w)
		s.within.mention(written, s.topStart)
		s.spellsJump = s.spellsJump || strings.Contains(written, "break") || strings.Contains(written, "continue")
		s.spellsExit = s.spellsExit || written == "exit" || written == "return"
		if !isExpression(written) {
			continue
		}
		to := pin{mirrored, "is named in text that may be evaluated", s.offset(w)}
		if strings.Contains(written, "=") || strings.Contains(written, "++") || strings.Contains(strings.TrimLeft(written, "-"), "--") {
			to.mode = shellsOwn
		}
		for _, word := range namesIn(written) {
			if !strings.HasPrefix(written, "--") && to.mode > s.spelt[word].mode {
				s.spelt[word] = to
			}
		}
	}
}

func (s *surveyor) redirect(r *syntax.Redirect) {
	if r.N != nil {
		s.pinAll(r.N.Value, r, "holds a descriptor", true)
	}
	if r.Op == syntax.WordHdoc {
		s.data(r.Word)
	}
}
