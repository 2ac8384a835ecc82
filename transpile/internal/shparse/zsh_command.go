package shparse

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// list reads commands up to the first that no separator follows, or to what cannot start one.
func (p *zshParser) list() (stmts []*syntax.Stmt) {
	for {
		if p.separators(); p.alias(true) {
			continue
		}
		if p.atListEnd() {
			return stmts
		}
		stmt := p.andOr()
		if stmts = append(stmts, stmt); !p.terminator(stmt) {
			return stmts
		}
	}
}

func (p *zshParser) atListEnd() bool {
	return p.done() || oneOf(p.peek(0), ");|\n") || p.at("&") && !p.at("&>") ||
		slices.ContainsFunc([]string{"}", "then", "elif", "else", "fi", "do", "done", "esac", "end"}, p.atWord)
}

func (p *zshParser) atOpener() bool {
	return p.at("{") || slices.ContainsFunc([]string{
		"if", "while", "until", "for", "foreach", "select", "repeat", "case", "function", "coproc", "time", "[[", "!",
	}, p.atWord)
}

// terminator reads what ends a statement, and says whether another may follow.
func (p *zshParser) terminator(stmt *syntax.Stmt) bool {
	p.space()
	at := p.pos()
	if op := p.accept("&|", "&!", "&"); op != "" {
		stmt.Semicolon, stmt.Background, stmt.Disown = at, true, op != "&"
		return true
	}
	if p.semicolon() {
		stmt.Semicolon = at
		return true
	}
	return p.at("\n")
}

// afterCommand skips to the operator that may follow a command, which a global alias may hold.
func (p *zshParser) afterCommand() {
	for p.space(); p.alias(false); {
		p.space()
	}
}

func joined(x *syntax.Stmt, at syntax.Pos, op syntax.BinCmdOperator, y *syntax.Stmt) *syntax.Stmt {
	return &syntax.Stmt{Position: x.Position, Cmd: &syntax.BinaryCmd{OpPos: at, Op: op, X: x, Y: y}}
}

func (p *zshParser) andOr() *syntax.Stmt {
	stmt := p.pipeline()
	for p.at("&&") || p.at("||") {
		op := syntax.AndStmt
		if p.at("||") {
			op = syntax.OrStmt
		}
		at := p.token(2)
		p.separators()
		stmt = joined(stmt, at, op, p.pipeline())
	}
	return stmt
}

// toCommand skips to the first word of a command, through any aliases.
func (p *zshParser) toCommand() {
	for p.space(); p.alias(true); {
		p.space()
	}
}

func (p *zshParser) pipeline() *syntax.Stmt {
	p.toCommand()
	start := p.pos()
	negated := p.atWord("!")
	if negated {
		p.take(1)
		if p.toCommand(); p.atListEnd() {
			colon := &syntax.Lit{ValuePos: start, ValueEnd: p.pos(), Value: ":"}
			return &syntax.Stmt{Position: start, Negated: true, Cmd: &syntax.CallExpr{Args: []*syntax.Word{wordOf(colon)}}}
		}
	}
	stmt := p.command()
	for p.at("|") && !p.at("||") {
		at, op := p.pos(), syntax.Pipe
		if p.accept("|&", "|") == "|&" {
			op = syntax.PipeAll
		}
		p.separators()
		stmt = joined(stmt, at, op, p.command())
	}
	stmt.Position, stmt.Negated = start, negated
	return stmt
}

// command reads one command with its redirections, and the space after it.
func (p *zshParser) command() *syntax.Stmt {
	p.enter()
	defer p.leave()
	p.toCommand()
	stmt := &syntax.Stmt{Position: p.pos()}
	for p.redirection(stmt) {
		p.toCommand()
	}
	if len(stmt.Redirs) == 0 && (p.atListEnd() || p.atWord("!")) {
		p.unexpected("")
	}
	if stmt.Cmd = p.compound(stmt); stmt.Cmd == nil {
		p.simple(stmt)
	}
	p.afterCommand()
	for p.redirection(stmt) {
		p.afterCommand()
	}
	return stmt
}

// simple reads assignments, words and redirections, which may turn out to start a function.
func (p *zshParser) simple(stmt *syntax.Stmt) {
	call := &syntax.CallExpr{}
	for p.toCommand(); ; p.toCommand() {
		if p.atWord("nocorrect") {
			p.take(len("nocorrect"))
		} else if assign := p.assignment(); assign != nil {
			call.Assigns = append(call.Assigns, assign)
		} else if !p.redirection(stmt) {
			break
		}
	}
	if slices.ContainsFunc([]string{"typeset", "declare", "local", "export", "readonly", "integer", "float"}, p.atWord) &&
		p.emptyParentheses(p.bareLength()) == 0 {
		stmt.Cmd = p.declaration(stmt, call.Assigns)
		return
	}
	if !p.atListEnd() && !p.atOpener() { // keywords count after assignments, as in then a=1 fi
		call.Args = p.arguments(stmt)
	}
	switch {
	case p.at("()") && len(call.Assigns) == 0:
		stmt.Cmd = p.function(stmt, &syntax.FuncDecl{Position: stmt.Position}, call.Args)
	case len(call.Args)+len(call.Assigns) > 0:
		stmt.Cmd = call
	case len(stmt.Redirs) == 0:
		p.unexpected("")
	}
}

func (p *zshParser) arguments(stmt *syntax.Stmt) (words []*syntax.Word) {
	for p.atArgument(stmt) {
		words = append(words, p.word(true))
	}
	return words
}

// atArgument reads on to the next word of a command, if it has one.
func (p *zshParser) atArgument(stmt *syntax.Stmt) bool {
	for p.afterCommand(); p.redirection(stmt); {
		p.afterCommand()
	}
	return p.atWordStart() && !p.atClosingBrace()
}

func (p *zshParser) declaration(stmt *syntax.Stmt, before []*syntax.Assign) *syntax.DeclClause {
	d := &syntax.DeclClause{Assigns: before, Variant: p.literal(p.nameLength())}
	for p.atArgument(stmt) {
		assign := p.assignment()
		if assign == nil {
			assign = &syntax.Assign{Naked: true, Value: p.word(true)}
			if name, ok := assign.Value.Parts[0].(*syntax.Lit); ok && syntax.ValidName(assign.Value.Lit()) {
				assign.Name, assign.Value = name, nil
			}
		}
		d.Args = append(d.Args, assign)
	}
	return d
}

// assignment reads one, or gives nil if none comes next.
func (p *zshParser) assignment() *syntax.Assign {
	name := p.parameterNameLength()
	if name == 0 || !p.assignsAt(name) && !p.atKey(name) {
		return nil
	}
	a := &syntax.Assign{Name: p.literal(name)}
	if p.at("[") {
		a.Index = p.assignedIndex()
	}
	if a.Append = p.accept("+") != ""; !p.at("=(") {
		if p.require("="); p.atWordStart() {
			a.Value = p.word(false)
		}
		return a
	}
	p.take(1)
	a.Array = p.arrayValue()
	return a
}

// atKey looks ahead, from index i, for [key]= or [key]+=.
func (p *zshParser) atKey(i int) bool {
	if p.peek(i) != '[' {
		return false
	}
	end := p.matching(i, '[', ']')
	return end > 0 && p.assignsAt(end+1)
}

func (p *zshParser) assignedIndex() *syntax.Word {
	start := p.token(1)
	subscript := p.zshSubscript(p.done)
	index := p.nonEmpty(subscript.parts())
	p.closing("]", start)
	p.nodes.subscripts[index] = subscript
	return index
}

func (p *zshParser) arrayValue() *syntax.ArrayExpr {
	array := &syntax.ArrayExpr{Lparen: p.token(1)}
	for p.atListedWord() {
		elem := &syntax.ArrayElem{}
		if p.atKey(0) {
			start := p.token(1)
			elem.Index = p.text(asUnquoted, p.outside('[', ']', "]"))
			p.closing("]", start)
			p.accept("+=", "=")
		}
		elem.Value = p.word(false)
		array.Elems = append(array.Elems, elem)
	}
	array.Rparen = p.closing(")", array.Lparen)
	return array
}

// atListedWord reads on to the next word between parentheses, if there is one.
func (p *zshParser) atListedWord() bool {
	for p.separators(); p.alias(false); {
		p.separators()
	}
	return p.atWordStart()
}

// function reads what follows the names of a function.
func (p *zshParser) function(stmt *syntax.Stmt, f *syntax.FuncDecl, names []*syntax.Word) *syntax.FuncDecl {
	for _, word := range names {
		text, literal := constantText(word.Parts, false)
		name := &syntax.Lit{ValuePos: word.Pos(), ValueEnd: word.End(), Value: text}
		if !literal {
			name.Value = p.written(word)
			p.nodes.names[name] = word
		}
		f.Names = append(f.Names, name)
	}
	if len(names) == 1 {
		f.Name, f.Names = f.Names[0], nil
	}
	f.Parens = p.accept("()") != ""
	p.separators()
	switch p.toCommand(); {
	case len(names) == 0 && p.at("{"):
		f.Body = &syntax.Stmt{Position: p.pos(), Cmd: p.block()}
	case f.RsrvWord && !p.at("{"):
		f.Body = p.andOr()
	default:
		f.Body = p.command()
	}
	if len(names) == 0 {
		f.Args = p.arguments(stmt)
	}
	return f
}

func (p *zshParser) keywordFunction(stmt *syntax.Stmt) *syntax.FuncDecl {
	f := &syntax.FuncDecl{Position: p.token(len("function")), RsrvWord: true}
	var names []*syntax.Word
	for p.space(); p.atWordStart() && !p.at("{") && !p.at("("); p.space() {
		if len(names) == 0 && (p.atWord("-T") || p.atWord("--")) {
			p.take(2)
		} else {
			names = append(names, p.word(false))
		}
	}
	return p.function(stmt, f, names)
}
