package shparse

import (
	"slices"
	"strings"
)

// An expectation says what the next word is.
type expectation uint8

const (
	aCommand    expectation = iota // or a keyword
	aSimplePart                    // of a simple command that has begun
	aCloser                        // a keyword, after a compound command
	aCaseWord                      // case ▸x in
	aCaseIn                        // case x ▸in
	aCaseItem                      // a first pattern, or esac
	aPattern                       // any other pattern
	aLoopName                      // for ▸x
	aLoopIn                        // for x ▸in, or do
	aLoopWord                      // for x in ▸a
	aLoopBody                      // do, or {
	aCoprocess                     // coproc ▸name, or a command
	aFunctionBody
)

// A compound is a compound command that is still open.
type compound struct {
	closer   string
	function *definition // that it is the body of
	apart    bool        // whether what it runs may not run now, or in this shell
}

// A definition is where a function is defined.
type definition struct{ start int }

// A commandReader reads a list of commands.
type commandReader struct {
	*scanner
	nested, inSubstitution bool

	expects   expectation
	open      []compound
	simple    simpleCommand
	function  *definition // whose body comes next, or has just ended
	joiner    string      // the &&, || or | that awaits a command
	documents []document
	effects   [][]string // commands that change how the next line is read
}

func (r *commandReader) read() {
	depth := r.depth
	for r.blanks(); !r.done() && !r.closesSubstitution(); r.blanks() {
		switch c := r.peek(0); {
		case c == '#':
			r.comment()
		case c == '\n':
			r.newline()
		case r.atRedirection():
			r.redirection()
		case c == '(':
			r.leftParenthesis()
		case oneOf(c, ");&|"):
			r.operator()
		case !r.expandAlias(r.inCommandPosition()):
			r.nextWord()
		}
	}
	r.endSimple()
	if r.done() && len(r.documents) > 0 && r.refusal == nil {
		r.documentBodies()
	}
	r.unbalanced = r.unbalanced || len(r.open) > 0
	r.depth = depth
}

func (r *commandReader) closesSubstitution() bool {
	return r.inSubstitution && r.at(")") && !r.within(")") && r.expects != aPattern
}

func (r *commandReader) within(closer string) bool {
	return len(r.open) > 0 && r.open[len(r.open)-1].closer == closer
}

func (r *commandReader) inCommandPosition() bool {
	switch r.expects {
	case aCommand, aCloser, aFunctionBody, aCoprocess, aLoopBody:
		return true
	case aSimplePart:
		return !r.simple.named
	default:
		return false
	}
}

func (r *commandReader) push(closer string, next expectation) {
	c := compound{closer: closer, apart: closer == ")" || r.isApart()}
	if r.expects == aFunctionBody {
		c.function, c.apart = r.function, true
	}
	r.open = append(r.open, c)
	r.expects, r.function, r.joiner = next, nil, ""
	r.enter()
}

func (r *commandReader) pop(closer string) {
	r.expects, r.function = aCloser, nil
	if !r.within(closer) {
		r.unbalanced = true
		return
	}
	last := len(r.open) - 1
	r.function, r.open = r.open[last].function, r.open[:last]
	r.leave()
}

func (r *commandReader) isApart() bool {
	return r.nested || len(r.open) > 0 && r.open[len(r.open)-1].apart
}

func (r *commandReader) newline() {
	if r.here() > 0 && r.out[r.here()-1] == '\r' {
		r.crlfs++
	}
	r.newlines++
	if r.expects == aCloser && len(r.documents) > 0 && strings.HasSuffix(string(r.out[max(r.here()-2, 0):]), "]]") {
		r.insert(r.here(), ";") // or the parser overlooks the documents
	}
	r.endSimple()
	r.take(1)
	r.documentBodies()
	switch r.expects {
	case aSimplePart, aCloser, aCoprocess:
		r.expects, r.function = aCommand, nil
	case aLoopWord:
		r.expects = aLoopBody
	default:
	}
	if r.nested || len(r.open) > 0 || r.joiner != "" || r.expects != aCommand || r.refusal != nil {
		return
	}
	r.lineEnds = append(r.lineEnds, r.here())
	for _, command := range r.effects {
		r.shell.follow(command)
	}
	r.effects = nil
}

func (r *commandReader) operator() {
	r.endSimple()
	at := r.here()
	op := r.accept(";;&", ";;", ";&", ";", "&&", "&", "||", "|&", "|", ")")
	switch {
	case r.expects == aPattern && op == "|":
		return
	case r.expects == aPattern && op == ")":
		r.expects = aCommand
	case op == ")":
		r.pop(")")
		return
	case op == ";" && (r.expects == aLoopIn || r.expects == aLoopWord || r.expects == aLoopBody):
		r.expects = aLoopBody
	case op == ";" || op == "&":
		r.expects = aCommand
	case op[0] == ';':
		r.expects = aCaseItem
	default:
		if r.function != nil && r.expects == aCloser {
			// The parser would take what follows for part of the body.
			r.insert(r.function.start, "{ ")
			r.insert(at, "; }")
		}
		r.expects, r.joiner = aCommand, op
	}
	r.function = nil
}

func (r *commandReader) leftParenthesis() {
	switch {
	case r.expects == aCaseItem:
		r.take(1)
		r.expects = aPattern
	case r.expects == aLoopName && r.accept("((") != "":
		for r.arithmetic(inLoop); r.accept(";") != ""; {
			r.arithmetic(inLoop)
		}
		r.expect("))")
		r.expects = aLoopBody
	case r.expects == aSimplePart:
		r.refuse(r.here(), "unexpected `(` in a command", "quote it if it is part of an argument")
	case r.opensArithmetic(0):
		r.push("))", aCommand)
		r.take(2)
		r.arithmetic(inParentheses)
		r.expect("))")
		r.pop("))")
	default:
		r.push(")", aCommand)
		if r.take(1); r.at("(") || r.at(")") {
			r.insert(r.here(), " ")
		}
	}
}

func (r *commandReader) nextWord() {
	word, _ := r.plainWord()
	switch r.expects {
	case aCaseWord, aCaseIn:
		r.word("")
		r.expects++
	case aCaseItem, aPattern:
		if r.word(""); word == "esac" && r.expects == aCaseItem {
			r.pop(word)
		} else {
			r.expects = aPattern
		}
	case aLoopName:
		r.name()
		r.expects = aLoopIn
	case aLoopIn, aLoopBody:
		r.word("")
		if word == "in" {
			r.expects = aLoopWord
			return
		}
		if r.expects = aCommand; word == "{" && r.within("done") {
			r.open[len(r.open)-1].closer = "}"
		}
	case aLoopWord:
		r.word("")
	case aSimplePart:
		r.simplePart(word)
	default:
		r.firstWord(word)
	}
}

// firstWord reads a word where a keyword counts as one.
func (r *commandReader) firstWord(word string) {
	switch {
	case r.opener(word):
	case r.expects == aFunctionBody:
		r.refuse(r.here(), "the body of a function must be a compound command", "put it in braces: name() { …; }")
	case slices.Contains([]string{"then", "elif", "else", "do"}, word):
		r.word("")
		r.expects, r.function = aCommand, nil
	case slices.Contains([]string{"fi", "done", "esac", "}"}, word):
		r.word("")
		r.pop(word)
	case word == "in":
		r.refuse(r.here(), "`in` can only be used in a `for`, `select` or `case`", "")
	case word == "!" || word == "time" && r.joiner != "|" && r.joiner != "|&":
		r.pipelinePrefix()
	case word == "function":
		start := r.here()
		r.word("")
		r.blanks()
		r.functionHeader(start)
	case word == "coproc":
		r.word("")
		r.expects = aCoprocess
	case r.expects == aCoprocess && r.namesCoprocess():
		r.word("")
		r.expects = aCommand
	default:
		r.simplePart(word)
	}
}

// opener reads a keyword that opens a compound command, if word is one.
func (r *commandReader) opener(word string) bool {
	switch word {
	case "{":
		r.push("}", aCommand)
	case "if":
		r.push("fi", aCommand)
	case "while", "until":
		r.push("done", aCommand)
	case "for", "select":
		r.push("done", aLoopName)
	case "case":
		r.push("esac", aCaseWord)
	case "[[":
		r.push("]]", aCommand)
		r.test()
		r.pop("]]")
		return true
	default:
		return false
	}
	r.word("")
	return true
}

func (r *commandReader) namesCoprocess() bool {
	_, length := r.plainWord()
	r.next += length
	gap := r.span(0, isBlank)
	r.next += gap
	next, _ := r.plainWord()
	named := r.at("(") || slices.Contains([]string{"{", "if", "while", "until", "for", "select", "case", "[["}, next)
	r.next -= length + gap
	return named && length > 0
}

// pipelinePrefix reads any number of ! and time, and leaves at most one of each.
func (r *commandReader) pipelinePrefix() {
	start := r.mark()
	negated, timed, last := false, "", ""
	for ; ; r.blanks() {
		word, length := r.plainWord()
		switch {
		case word == "!":
			negated = !negated
		case word == "time":
			timed = max(timed, "time ")
		case word == "-p" && last == "time":
			timed = "time -p "
		case word == "--" && (last == "time" || last == "-p"):
		default:
			if negated {
				timed = "! " + timed
			}
			if r.done() || oneOf(r.peek(0), "\n;#") {
				timed += ": "
			}
			if timed != r.since(start) {
				r.rewrite(start, timed)
			}
			r.expects = aCommand
			return
		}
		r.take(length)
		last = word
	}
}

// name reads the name of a function or of a loop's variable. Bash checks it only when it runs.
func (r *commandReader) name() {
	start := r.mark()
	if word, length := r.plainWord(); word != "" {
		r.take(length)
	} else {
		r.word("")
	}
	if r.here() > start.at {
		r.hideSince(start)
	}
}

// functionHeader reads a function's name, and the parentheses if it has them.
func (r *commandReader) functionHeader(start int) {
	r.name()
	if n := r.emptyParentheses(0); n > 0 {
		r.take(n)
	} else {
		r.insert(r.here(), "()")
	}
	r.expects, r.function, r.joiner = aFunctionBody, &definition{start}, ""
}

// emptyParentheses looks ahead from index i, and gives the length of "( )" or 0.
func (s *scanner) emptyParentheses(i int) int {
	start := i
	for _, c := range []byte("()") {
		if i += s.span(i, isBlank); s.peek(i) != c {
			return 0
		}
		i++
	}
	return i - start
}
