package shparse

const (
	specialParameters = "@*#?-$!"
	badSubstitution   = "${" + BadSubstitution + "}"
)

// parameter reads ${…}.
func (s *scanner) parameter(q quoting) {
	s.enter()
	defer s.leave()
	start := s.mark()
	s.take(2)
	valid := s.parameterBody(q) && s.at("}")
	s.operand(q, false)
	switch {
	case !s.expect("}"):
		s.undo(start)
		s.unclosed(start.at, "matching `${` with `}`")
	case !valid:
		s.rewrite(start, badSubstitution)
	}
}

// parameterBody reads as far as it is valid, and says whether it is.
func (s *scanner) parameterBody(q quoting) bool {
	for s.at("\\\n") {
		s.unit(q)
	}
	var prefix string
	switch c := s.peek(1); {
	case s.at("#") && (isNameByte(c) || oneOf(c, specialParameters) && s.peek(2) == '}'),
		s.at("!") && (isNameByte(c) || oneOf(c, "@*#?")):
		prefix = s.accept("#", "!")
	case s.at("#") && oneOf(c, "%:=+/") && s.peek(2) == '}':
		return false
	case s.at("##"), s.at("!-"):
		s.take(1)
		s.disguise(s.here()-1, "*") // or the parser takes it for a prefix
		return s.parameterOperator(q)
	}
	switch c := s.peek(0); {
	case isDigit(c):
		s.take(s.span(0, isDigit))
	case isNameByte(c):
		for isNameByte(s.peek(0)) || s.at("\\\n") {
			s.unit(q)
		}
		if prefix == "!" && (s.at("*}") || s.at("@}")) {
			s.take(1)
		} else if s.accept("[") != "" && !s.subscript(inBraces) {
			return false
		}
	case oneOf(c, specialParameters) && !s.at("${") && !s.at("$("):
		s.take(1)
	default:
		return false
	}
	return s.at("}") || prefix != "#" && s.parameterOperator(q)
}

func (s *scanner) parameterOperator(q quoting) bool {
	switch op := s.accept(":-", ":=", ":?", ":+", "-", "=", "?", "+", "#", "%", "//", "/", "^", ",", "~~", "~", ":", "@"); op {
	case "":
		return false
	case "@":
		return s.accept("Q", "E", "P", "A", "K", "a", "k", "u", "U", "L") != ""
	case ":":
		if s.at("}") {
			return false
		}
		if s.arithmetic(inOffset); s.accept(":") != "" {
			s.arithmetic(inLength)
		}
		return true
	case "//":
		if s.at("/") {
			s.takeHidden() // the pattern cannot be empty
		}
	case "~", "~~":
		s.disguise(s.here()-len(op), "^^"[:len(op)])
		if s.at("^") {
			s.takeHidden()
		}
	case "#", "%", "/", "^", ",":
	default:
		s.operand(q, s.shell.posix && q != unquoted)
		return true
	}
	s.operand(q, false)
	return true
}

// operand reads up to the closing brace.
func (s *scanner) operand(q quoting, plainApostrophes bool) {
	for !s.done() && !s.at("}") {
		switch {
		case plainApostrophes && s.at("'"):
			s.takeHidden()
		case s.at("${"):
			s.parameter(q)
		default:
			s.unit(unquoted)
		}
	}
}
