package shparse

import "strings"

// A setting is a place where arithmetic may stand.
type setting uint8

const (
	inParentheses setting = iota // (( … ))
	inBrackets                   // $[ … ]
	inLoop                       // for (( …; …; … ))
	inOffset                     // ${a: … :1}
	inLength                     // ${a:1: … }
	inBraces                     // ${a[ … ]}
	inAssignment                 // a[ … ]=1
)

func (where setting) isSubscript() bool { return where >= inBraces }

// opensArithmetic looks ahead at the parenthesis at index i. As in Bash, (( is
// two parentheses unless the second is closed just before the first.
func (s *scanner) opensArithmetic(i int) bool {
	if s.peek(i+1) != '(' {
		return false
	}
	end := s.closer(i+2, '(', ')', nil)
	return end < 0 || s.peek(end+1) == ')'
}

// subscript reads what follows a [, and says whether it is closed and not empty.
func (s *scanner) subscript(where setting) bool {
	if s.accept("@]", "*]") != "" {
		return true
	}
	empty := s.at("]")
	s.arithmetic(where)
	return s.accept("]") != "" && !empty
}

// An expression follows arithmetic token by token, to learn whether the parser
// can make a tree of it. If not, it becomes one string for the run time.
type expression struct {
	*scanner
	where  setting
	open   []byte // each (, [ and ? that is not closed yet
	tokens int

	last       string // the last operator, or "" at the start
	hasOperand bool   // whether an operand has ended since
	variable   bool   // whether that operand is a variable or an element
	assignable []bool // whether an assignment may follow it, for each open [ too
	irregular  bool
	requoting  []edit // what it takes to put the text between double quotes
}

// arithmetic reads an expression, up to the token that ends it.
func (s *scanner) arithmetic(where setting) {
	depth := s.depth
	s.enter()
	start := s.here()
	quote := len(s.edits)
	s.insert(start, "") // keeps the place of an opening quote, before any other insertion
	e := expression{scanner: s, where: where, assignable: []bool{false}}
	for !s.done() && !e.ends() {
		e.token()
	}
	s.depth = depth
	// Blanks around the key of an associative array are part of it.
	padded := where.isSubscript() && s.here() > start && (isSpace(s.out[start]) || isSpace(s.out[s.here()-1]))
	switch {
	case e.tokens == 0 && !where.isSubscript():
		if where != inLoop {
			s.edits[quote].draft = verbatim("0")
		}
	case padded || e.irregular || !e.hasOperand || len(e.open) > 0 || e.tokens > maxNesting:
		s.edits[quote].draft = verbatim(`"`)
		s.edits = append(s.edits, e.requoting...)
		s.insert(s.here(), `"`)
	case quote == len(s.edits)-1:
		s.edits = s.edits[:quote]
	}
}

func (e *expression) ends() bool {
	inside := func(bracket string) bool { return strings.Contains(string(e.open), bracket) }
	switch e.peek(0) {
	case ')':
		return (e.where == inParentheses || e.where == inLoop) && !inside("(")
	case ';':
		return e.where == inLoop
	case ']':
		return (e.where == inBrackets || e.where.isSubscript()) && !inside("[")
	case ':':
		return e.where == inOffset && len(e.open) == 0
	case '}':
		return e.where == inOffset || e.where == inLength || e.where == inBraces && e.peek(1) != ']'
	}
	return false
}

func (e *expression) require(ok bool) { e.irregular = e.irregular || !ok }

func (e *expression) token() {
	c := e.peek(0)
	if isSpace(c) || e.at("\\\n") {
		e.unit(unquoted)
		return
	}
	e.tokens++
	if isNameByte(c) || isQuoting(c) {
		e.operand()
		return
	}
	op := e.accept("<<=", ">>=", "++", "--", "**", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
		"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=")
	if op == "" {
		op = string(e.rest()[:1])
		e.take(1)
	}
	e.operator(op)
}

func (e *expression) operator(op string) {
	follows, variable := e.hasOperand, e.variable
	e.hasOperand, e.variable = false, false
	switch op {
	case "(":
		e.require(!follows)
		e.push('(')
	case "[":
		e.require(variable && isNameByte(e.out[e.here()-2]))
		e.push('[')
		e.assignable = append(e.assignable, false)
	case "?":
		e.require(follows)
		e.push('?')
	case ")":
		e.require(e.pop('(') && follows)
		e.hasOperand = true
	case "]":
		if e.pop('[') {
			e.assignable = e.assignable[:len(e.assignable)-1]
			e.hasOperand, e.variable = true, true
		}
		e.require(e.hasOperand && follows)
	case ":":
		e.require(e.pop('?') && follows)
	case "++", "--":
		e.require(variable || !follows && e.nameLength() > 0)
		e.hasOperand = follows
	case "!", "~":
		e.require(!follows)
	case "+", "-":
	case "*", "/", "%", "**", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&", "|", "^", "&&", "||", ",":
		e.require(follows)
	default:
		e.require(isAssignment(op) && variable && e.assignable[len(e.assignable)-1])
	}
	e.last = op
}

func isAssignment(op string) bool {
	return strings.HasSuffix(op, "=") && op != "==" && op != "!=" && op != "<=" && op != ">="
}

func (e *expression) push(bracket byte) {
	e.open = append(e.open, bracket)
	e.enter()
}

// pop closes a bracket, and any ? that was left open within it.
func (e *expression) pop(bracket byte) bool {
	for n := len(e.open); n > 0 && (e.open[n-1] == bracket || e.open[n-1] == '?'); n-- {
		found := e.open[n-1] == bracket
		e.open = e.open[:n-1]
		e.leave()
		if found {
			return true
		}
		e.irregular = true
	}
	return false
}

func (e *expression) operand() {
	e.require(!e.hasOperand)
	start, name := e.here(), e.nameLength()
	if isDigit(e.peek(0)) {
		e.take(e.span(0, func(c byte) bool { return isNameByte(c) || c == '#' }))
	}
	for isNameByte(e.peek(0)) || isQuoting(e.peek(0)) {
		e.operandPart()
	}
	e.hasOperand, e.variable = true, name > 0 && e.here() == start+name
	if e.last == "++" || e.last == "--" {
		e.require(e.variable)
	}
	e.assignable[len(e.assignable)-1] = e.last == "" || len(e.last) == 1 && oneOf(e.last[0], "([,?") || isAssignment(e.last)
}

func (e *expression) operandPart() {
	start := e.here()
	requote := func(start, end int, text string) {
		e.requoting = append(e.requoting, edit{start, end, verbatim(text)})
	}
	isKey := e.where.isSubscript()
	switch {
	case e.accept(`"`, `$"`) != "":
		requote(start, e.here(), "")
		for !e.done() && !e.at(`"`) {
			e.unit(inQuotes)
		}
		if e.expect(`"`) {
			requote(e.here()-1, e.here(), "")
		}
	case e.at("$'"):
		e.unit(unquoted)
		requote(start, start, `"`)
		requote(e.here(), e.here(), `"`)
	case e.at("'"):
		e.singleQuotes()
		text := string(e.out[start:])
		if isKey {
			text = strings.Trim(text, "'")
		}
		e.require(isKey || len(e.assignable) > 1)
		requote(start, e.here(), escapeForDoubleQuotes(text))
	case e.at(`\`) && !e.at("\\\n"):
		e.irregular = true
		if e.take(2); isKey {
			requote(start, e.here(), escapeForDoubleQuotes(string(e.out[start+1:])))
		}
	default:
		e.unit(unquoted)
	}
}

func escapeForDoubleQuotes(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(text)
}
