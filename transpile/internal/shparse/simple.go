package shparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A simpleCommand is what has been read of one.
type simpleCommand struct {
	named bool
	name  string   // if it is a plain word
	words []string // only of a command that changes how the shell reads

	// What to mend if a name follows the assignments.
	elements  []extent
	arrayGaps []int

	redirections []extent
	end          int // of the last word
}

// An extent is a stretch of the scan.
type extent struct{ from, to mark }

func declares(name string) bool {
	return slices.Contains([]string{"declare", "typeset", "local", "export", "readonly"}, name)
}

// simplePart reads an assignment, name or argument. If it is plain, it is word.
func (r *commandReader) simplePart(word string) {
	c := &r.simple
	first := r.expects != aSimplePart
	r.expects, r.joiner, r.function = aSimplePart, "", nil
	start := r.mark()
	switch {
	case !c.named && r.atAssignment(nil):
		r.assignment()
	case !c.named:
		r.commandName(word, first)
	case declares(c.name) && r.atAssignment(isMeta):
		r.assignment()
	case declares(c.name):
		r.word("=[")
	case (c.name == "let" || c.name == "eval" || c.name == "alias") && r.atAssignment(isMeta):
		if r.word(""); r.at("(") && r.out[r.here()-1] == '=' {
			r.hideEach(r.array(""))
			r.word("")
		}
	default:
		r.word("")
	}
	if c.end = r.here(); c.named && changesReading(c.name) {
		c.words = append(c.words, r.since(start))
	}
}

func (r *commandReader) commandName(word string, first bool) {
	c := &r.simple
	start := r.mark()
	if _, length := r.plainWord(); first && word != "" && r.emptyParentheses(length) > 0 {
		r.functionHeader(start.at)
		return
	}
	r.hideEach(c.arrayGaps)
	for _, e := range c.elements {
		clear(r.edits[e.from.edits:e.to.edits])
		r.disguise(e.from.at, strings.Repeat("_", e.to.at-e.from.at))
	}
	start = r.mark()
	if n := r.nameLength(); n > 0 && r.peek(n) == '[' {
		// Blanks between the brackets do not end the word.
		for end := r.here() + r.closer(n+1, '[', ']', nil); r.here() < end && !r.done(); {
			r.word(" \t[")
			if r.here() < end && !r.done() {
				r.takeHidden()
			}
		}
	}
	if word == "[" {
		r.word("")
	} else {
		r.word("[")
	}
	switch {
	case first && r.emptyParentheses(0) > 0:
		r.hideSince(start)
		r.take(r.emptyParentheses(0))
		r.expects, r.function = aFunctionBody, &definition{start.at}
		return
	case word == "let" || word == "nameref" || syntax.IsKeyword(word) && (!first || word == "time"):
		r.hide(start.at, start.at+1)
	}
	c.named, c.name = true, word
}

func (s *scanner) hideEach(places []int) {
	for _, at := range places {
		s.hide(at, at+1)
	}
}

// atAssignment looks ahead for name= or name[…]=, with a subscript that no byte stops.
func (s *scanner) atAssignment(stops func(byte) bool) bool {
	n := s.nameLength()
	if n > 0 && s.peek(n) == '[' {
		n = s.closer(n+1, '[', ']', stops) + 1
	}
	return n > 0 && s.assignsAt(n)
}

func (s *scanner) assignsAt(i int) bool {
	return s.peek(i) == '=' || s.peek(i) == '+' && s.peek(i+1) == '='
}

func (r *commandReader) assignment() {
	r.take(r.nameLength())
	subscript := r.mark()
	indexed := r.accept("[") != ""
	if indexed {
		r.assignedSubscript()
		r.simple.elements = append(r.simple.elements, extent{subscript, r.mark()})
	}
	if r.accept("=", "+="); !r.at("(") {
		r.word("")
		return
	}
	value := r.mark()
	gaps := r.array("=#")
	switch {
	case indexed && len(gaps) > 1:
		r.rewrite(value, badSubstitution)
	case !r.done() && !isMeta(r.peek(0)):
		r.hideEach(gaps)
		r.word("")
	default:
		r.simple.arrayGaps = append(r.simple.arrayGaps, gaps...)
	}
}

func (s *scanner) assignedSubscript() {
	if s.accept("]") != "" {
		s.insert(s.here()-1, badSubstitution)
	} else {
		s.subscript(inAssignment)
	}
}

// array reads ( … ), and gives the places of the bytes to hide if it is to be a string after all.
func (s *scanner) array(plain string) (gaps []int) {
	gaps = append(gaps, s.here())
	s.take(1)
	for !s.done() {
		switch c := s.peek(0); {
		case c == ')':
			s.take(1)
			return append(gaps, s.here()-1)
		case isSpace(c):
			gaps = append(gaps, s.here())
			s.take(1)
		case s.at("\\\n"):
			s.take(2)
		case c == '#':
			s.comment()
		case isMeta(c) && (!oneOf(c, "<>") || s.peek(1) != '('):
			s.refuse(s.here(), "unexpected `"+string(c)+"` in an array", "quote it if it is part of an element")
		case c == '[' && plain != "":
			s.keyedElement()
		default:
			s.word(plain)
		}
	}
	s.unbalanced = true
	return nil
}

func (s *scanner) keyedElement() {
	if end := s.closer(1, '[', ']', nil); end < 0 || !s.assignsAt(end+1) {
		s.takeHidden()
		s.word("=#")
		return
	}
	s.take(1)
	s.assignedSubscript()
	if s.accept("=", "+=") == "+=" {
		s.disguise(s.here()-2, " ")
	}
	value := s.here()
	if s.word("=#"); s.here() == value {
		s.insert(value, "''") // or the parser takes the next element for the value
	}
}

func (r *commandReader) atRedirection() bool {
	n := r.span(0, isDigit)
	if r.at("{") {
		if n = 1 + r.span(1, isNameByte); n == 1 || r.peek(n) != '}' {
			return false
		}
		n++
	}
	return oneOf(r.peek(n), "<>") && r.peek(n+1) != '(' || r.at("&>")
}

func (r *commandReader) redirection() {
	start := r.mark()
	r.take(r.span(0, func(c byte) bool { return !isMeta(c) }))
	op := r.accept("<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>")
	r.blanks()
	switch {
	case r.at("#"):
	case op == "<<" || op == "<<-":
		r.delimiter(op == "<<-")
	default:
		r.word("")
	}
	switch r.expects {
	case aCommand, aCoprocess, aSimplePart:
		r.expects, r.joiner = aSimplePart, ""
		r.simple.redirections = append(r.simple.redirections, extent{start, r.mark()})
	case aFunctionBody:
		r.firstWord("")
	default:
	}
}

func (r *commandReader) endSimple() {
	c := r.simple
	r.simple = simpleCommand{}
	if len(c.words) > 0 && !r.isApart() && (!r.at("|") || r.at("||")) {
		c.words[0] = c.name
		r.effects = append(r.effects, c.words)
	}
	if declares(c.name) {
		r.postpone(c.redirections, c.end)
	}
}

// postpone moves redirections to end, the only place where the parser allows them in a declaration.
func (r *commandReader) postpone(redirections []extent, end int) {
	for _, e := range redirections {
		if e.from.at >= end {
			return
		}
		edits := r.edits[e.from.edits:e.to.edits]
		if i := slices.IndexFunc(r.documents, func(d document) bool { return d.word == e.from.edits }); i >= 0 && len(edits) > 0 {
			// The delimiter stays an edit of its own, as it may yet be renamed.
			word := edits[0]
			edits[0] = edit{}
			r.insert(end, " "+string(r.out[e.from.at:word.start]))
			r.documents[i].word = len(r.edits)
			r.insert(end, word.text)
		} else {
			moved, _ := apply(r.out, e.from.at, e.to.at, edits)
			clear(edits)
			r.edits = append(r.edits, edit{end, end, moved.between(" ", "")})
		}
		r.replace(e.from.at, e.to.at, " ")
	}
}
