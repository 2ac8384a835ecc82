package sh

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// isBuiltin reports whether a command is that builtin, with no assignments before it.
func (t *translator) isBuiltin(call *syntax.CallExpr, name string) bool {
	if len(call.Args) == 0 || len(call.Assigns) > 0 || t.facts.functions[name] != nil || t.facts.disablesBuiltins {
		return false
	}
	written, _ := literalOf(call.Args[0])
	return written == name
}

func (t *translator) callExpr(call *syntax.CallExpr, s *syntax.Stmt, live bool) {
	if t.options.Zsh {
		call = t.withoutGlobs(call)
	}
	switch {
	case len(call.Args) == 0 && len(s.Redirs) == 0:
		t.assignments(call.Assigns, live)
	case len(s.Redirs) == 0 && t.jump(call):
	case len(call.Args) > 0 && len(t.loops) > 0 && t.mayJump(call):
		t.awaitJump(t.gather(func() { t.simple(call.Assigns, t.wordList(call.Args), s.Redirs) }))
	case len(call.Args) > 0 && t.mayBeAlias(call.Args[0].Lit()):
		words := operand{x: t.call("bash.alias", t.list(t.wordList(call.Args))), kind: list}
		t.simple(call.Assigns, []word{{pieces: []piece{{operand: words, quoted: true}}}}, s.Redirs)
	case len(call.Args) > 0 && t.options.Zsh:
		t.sparingProgram(call.Args[0], func() { t.simple(call.Assigns, t.wordList(call.Args), s.Redirs) })
	default:
		t.simple(call.Assigns, t.wordList(call.Args), s.Redirs)
	}
}

// mayBeAlias reports whether a command's name may be an alias whose text the parser could not know.
func (t *translator) mayBeAlias(name string) bool {
	computed, known := t.facts.aliases[name]
	return name != "" && name != "alias" && !strings.Contains(name, `\`) && (computed || !known && t.facts.aliases[hole])
}

// jump lowers a break, continue or return that bytecode can make, and reports whether the command was one.
func (t *translator) jump(call *syntax.CallExpr) bool {
	continues := t.isBuiltin(call, "continue")
	if continues || t.isBuiltin(call, "break") {
		count, known := jumpCount(call.Args[1:])
		switch {
		case known && len(t.loops) > 0:
			t.branch(continues, count)
		case known && t.loopBeyond && t.captured && !t.wrapped:
			t.do(&ast.Return{Range: t.at, X: t.int(0)})
		case known && t.loopBeyond: // there is nothing that it can leave
			t.ok()
		default:
			return false
		}
		return true
	}
	if !t.isBuiltin(call, "return") || t.function == nil || t.wrapped || len(call.Args) > 2 {
		return false
	}
	leave := &ast.Return{Range: t.at}
	if len(call.Args) == 2 && t.written(call.Args[1]) != "$?" {
		written, _ := literalOf(call.Args[1])
		status, err := strconv.ParseUint(written, 10, 8)
		if err != nil {
			return false
		}
		leave.X = t.int(int64(status))
	}
	t.do(leave)
	return true
}

// simple lowers a simple command: as a command literal, if one can spell it.
func (t *translator) simple(assigns []*syntax.Assign, words []word, redirs []*syntax.Redirect) {
	redirects := t.lowerRedirects(redirs)
	input, spelt, ok := t.literalRedirects(redirects)
	if !ok || len(words) == 0 || !t.isPlainEnvironment(assigns) || slices.ContainsFunc(words, func(w word) bool { return w.array != nil }) {
		args := []ast.Expr{t.list(words), nil, nil}
		if len(redirects) > 0 || len(assigns) > 0 {
			args[1] = t.redirections(redirects)
		}
		if len(assigns) > 0 {
			args[2] = t.lambda(t.gather(func() {
				for _, assign := range assigns {
					t.prefixAssignment(assign, len(words) > 0)
				}
			}))
		}
		t.do(t.call("bash.run", args...))
		return
	}
	program := &ast.Program{Range: t.at, Redirects: spelt}
	for _, assign := range assigns {
		value := t.spell(t.assignedPieces(assign.Value), false)
		program.Env = append(program.Env, &ast.EnvVar{Range: t.at, Name: assign.Name.Value, Value: value})
	}
	for _, w := range words {
		program.Words = append(program.Words, t.commandWord(w.pieces))
	}
	var command ast.Expr = &ast.Command{Range: t.at, Programs: []*ast.Program{program}}
	if input != nil {
		command = &ast.Pipe{Range: t.at, X: input, Stage: command}
	}
	t.do(command)
}

// isPlainEnvironment reports whether assignments before a command can be computed first and all at once.
func (t *translator) isPlainEnvironment(assigns []*syntax.Assign) bool {
	for i, assign := range assigns {
		if assign.Append || assign.Index != nil || assign.Array != nil || strings.Contains(assign.Name.Value, "[") {
			return false
		}
		if assign.Value != nil && i > 0 && (t.substitutes(assign.Value) || mentionsAny(assign.Value, assigns[:i])) {
			return false
		}
	}
	return true
}

func mentionsAny(node syntax.Node, earlier []*syntax.Assign) bool {
	return contains(node, func(node syntax.Node) bool {
		lit, ok := node.(*syntax.Lit)
		return ok && slices.ContainsFunc(earlier, func(a *syntax.Assign) bool { return a.Name != nil && a.Name.Value == lit.Value })
	})
}

func (t *translator) pipeline(c *syntax.BinaryCmd) {
	var stages []*syntax.Stmt
	var flatten func(s *syntax.Stmt, withErrors bool)
	flatten = func(s *syntax.Stmt, withErrors bool) {
		if inner, ok := s.Cmd.(*syntax.BinaryCmd); ok && (inner.Op == syntax.Pipe || inner.Op == syntax.PipeAll) && len(s.Redirs) == 0 && !s.Negated {
			flatten(inner.X, inner.Op == syntax.PipeAll)
			flatten(inner.Y, withErrors)
			return
		}
		if withErrors {
			both := *s
			both.Redirs = append(slices.Clip(s.Redirs), &syntax.Redirect{
				OpPos: s.End(), Op: syntax.DplOut, N: &syntax.Lit{ValuePos: s.Pos(), ValueEnd: s.End(), Value: "2"},
				Word: &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{ValuePos: s.End(), ValueEnd: s.End(), Value: "1"}}},
			})
			s = &both
		}
		stages = append(stages, s)
	}
	flatten(&syntax.Stmt{Cmd: c}, false)

	var bodies []ast.Expr
	for i, stage := range stages {
		if t.options.Zsh {
			stage = withPipes(stage, i == 0, i == len(stages)-1)
		}
		if _, simple := stage.Cmd.(*syntax.CallExpr); simple && (t.facts.debugs || len(bodies) == 0) {
			t.mark(stage)
		}
		marksLines := t.facts.marksLines
		if _, simple := stage.Cmd.(*syntax.CallExpr); simple {
			t.facts.marksLines = false
		}
		if t.options.Zsh && i == len(stages)-1 {
			bodies = append(bodies, t.lastStage(stage))
		} else {
			bodies = append(bodies, t.subshell(func() { t.statement(stage, true) }))
		}
		t.facts.marksLines = marksLines
	}
	whole := t.joinStages(bodies)
	if whole == nil {
		whole = t.call("bash.pipe", bodies...)
	}
	if t.options.Zsh {
		t.doAside(whole, stages[len(stages)-1])
	} else {
		t.do(whole)
	}
}

// joinStages gives one command literal for all the stages, or nil.
func (t *translator) joinStages(bodies []ast.Expr) (joined ast.Expr) {
	var programs []*ast.Program
	for i, body := range bodies {
		x := soleExpression(body.(*ast.Func).Body.(*ast.Block))
		command := ast.LastCommand(x)
		if command == nil || i > 0 && x != command || len(command.Programs) > 1 && t.facts.namesPipeStatus() ||
			!t.isInert(x, i == 0, t.facts.isCertain("pipefail", t.at.Start)) {
			return nil
		}
		if programs = append(programs, command.Programs...); i == 0 {
			joined = x
		}
	}
	whole := ast.LastCommand(joined)
	whole.Range, whole.Programs = t.at, programs
	return joined
}

// isInert reports whether the words of a command that belongs in a subshell can as well be expanded outside it.
// The subshell is decisive if its failure is that of the whole command.
func (t *translator) isInert(command ast.Expr, maySubstitute, decisive bool) bool {
	// An unset variable ends the subshell, so it may as well end the script if the subshell's failure would.
	mayReadUnset := !t.facts.mayTurnOn["nounset"] || decisive && !t.survivable && t.facts.isCertain("errexit", t.at.Start)
	inert := !t.options.Zsh || !mayMatchNothing(command)
	ast.Inspect(command, func(node ast.Node) bool {
		switch callee := calleeOf(node); callee {
		case "get":
			inert = inert && (!t.options.Zsh || readsInertly(node.(*ast.Call), true))
		case "var", "value", "arg", "count", "indirect":
			inert = inert && readsInertly(node.(*ast.Call), mayReadUnset)
		case "capture", "read_file":
			inert = inert && maySubstitute
			return false
		case "assign", "append", "increment", "fail", "input_from", "output_to", "file_from", "number", "int", "operand", "divide", "remainder", "power",
			"evaluate", "arithmetic", "store", "update", "math", "associate", "expand":
			inert = false
		default:
			if inner, ok := node.(*ast.Command); ok && inner != ast.LastCommand(command) {
				inert = inert && maySubstitute
			}
		}
		return inert
	})
	return inert
}

func readsInertly(call *ast.Call, mayReadUnset bool) bool {
	if len(call.Args) == 0 {
		return true
	}
	switch name := call.Args[0].(type) {
	case *ast.String:
		if name.Value == "BASHPID" || name.Value == "BASH_SUBSHELL" || name.Value == "ZSH_SUBSHELL" || name.Value == "RANDOM" {
			return false
		}
	case *ast.Int:
		mayReadUnset = mayReadUnset || name.Value == 0
	}
	return calleeOf(call) != "indirect" && len(call.Args) < 2 && mayReadUnset
}

// substitution lowers $( … ).
func (t *translator) substitution(c *syntax.CmdSubst) ast.Expr {
	if c.TempFile || c.ReplyVar {
		return t.refuse(c, "${ …; } needs Bash 5.3, and is not supported")
	}
	if len(c.Stmts) == 1 {
		if s := c.Stmts[0]; s.Cmd == nil && len(s.Redirs) == 1 && s.Redirs[0].Op == syntax.RdrIn && s.Redirs[0].N == nil {
			return t.call("bash.read_file", t.fields(t.pieces(s.Redirs[0].Word.Parts, unquoted)).x)
		}
	}
	marksLines := t.facts.marksLines
	t.facts.marksLines = marksLines && (len(c.Stmts) > 1 || t.facts.mayTurnOn["functrace"])
	body := t.subshell(func() {
		t.captured = true
		t.commands(c.Stmts, offsetOf(c.Right), true)
	})
	t.facts.marksLines = marksLines
	if x := soleExpression(body.Body.(*ast.Block)); ast.LastCommand(x) != nil && t.isInert(x, true, c == t.decisive) {
		return x
	}
	return t.call("bash.capture", body)
}

func (t *translator) processSubstitution(c *syntax.ProcSubst) ast.Expr {
	name := map[syntax.ProcOperator]string{syntax.CmdIn: "bash.input_from", syntax.CmdOut: "bash.output_to", syntax.CmdInTemp: "zsh.file_from"}[c.Op]
	return t.call(name, t.subshell(func() { t.statements(c.Stmts, offsetOf(c.Rparen), true) }))
}
