package outline

import (
	"bytes"
	"slices"
	"strings"
)

// longestGuess bounds the search for the end of what may not be a literal at all.
const longestGuess = 400

// A masker finds the comments and literals of a language.
type masker struct {
	language, text string
	heredocs       []string // the words that end those which start after this line
}

// mask turns each comment into spaces, and each literal, with any line ends in it, into a run of quotes. Offsets stay.
func mask(language, text string) []byte {
	m, code := masker{language: language, text: text}, []byte(text)
	for i := 0; i < len(text); {
		end, filler := m.token(i, 0)
		for ; filler != 0 && i < end; i++ {
			if filler == '"' || code[i] != '\n' {
				code[i] = filler
			}
		}
		i = end
	}
	if language == "c" || language == "c++" {
		maskDirectives(code)
	}
	return code
}

func (m *masker) is(languages ...string) bool { return slices.Contains(languages, m.language) }

// token gives the end of what starts at i, and what to mask it with, or 0 for code.
func (m *masker) token(i, nesting int) (end int, filler byte) {
	rest, before := m.text[i:], byte('\n')
	if i > 0 {
		before = m.text[i-1]
	}
	switch rest[0] {
	case '\\':
		return min(i+2, len(m.text)), '"'
	case '\n':
		return m.heredocBodies(i + 1), ' '
	case '#':
		if m.is("python", "ruby", "ish") && before != '$' || m.is("shell") && (isSpace(before) || before == ';') {
			return m.lineEnd(i), ' '
		}
	case '=':
		if m.is("ruby") && before == '\n' && strings.HasPrefix(rest, "=begin") {
			return m.after(i, "\n=end"), ' '
		}
	case '<':
		if m.is("shell", "ruby") && before != '<' && strings.HasPrefix(rest, "<<") {
			m.noteHeredoc(rest[2:min(len(rest), longestGuess)])
		}
	case '/':
		return m.slash(i, before)
	case '"', '\'', '`':
		if end := m.quoted(i, before, nesting); end > 0 {
			return end, '"'
		}
	}
	return i + 1, 0
}

func (m *masker) slash(i int, before byte) (end int, filler byte) {
	switch rest := m.text[i:]; {
	case m.is("python", "shell"):
	case strings.HasPrefix(rest, "//") && !m.is("ruby") && before != ':': // after a colon it is a URL in JSX
		return m.lineEnd(i), ' '
	case strings.HasPrefix(rest, "/*") && !m.is("ruby", "ish"):
		end = i + 2
		for depth := 1; depth > 0 && end < len(m.text); end++ {
			if strings.HasPrefix(m.text[end:], "*/") {
				depth, end = depth-1, end+1
			} else if m.is("rust") && strings.HasPrefix(m.text[end:], "/*") {
				depth, end = depth+1, end+1
			}
		}
		return end, ' '
	case m.is("javascript", "typescript", "ruby") && expectsOperand(m.text[:i]):
		inClass := false
		for j := 1; j < min(len(rest), longestGuess) && rest[j] != '\n'; j++ {
			switch c := rest[j]; {
			case c == '\\':
				j++
			case c == '[' || c == ']':
				inClass = c == '['
			case c == '/' && !inClass:
				return i + j + 1, '"'
			}
		}
	}
	return i + 1, 0
}

// expectsOperand reports whether a slash after the text would start a regular expression.
func expectsOperand(text string) bool {
	text = strings.TrimRight(text, " \t\n")
	return text == "" || strings.ContainsAny(text[len(text)-1:], "(,=:[!&|?{;~") ||
		strings.HasSuffix(text, "=>") || strings.HasSuffix(text, "return") || strings.HasSuffix(text, "when")
}

// quoted gives the end of the literal whose quote is at i, or 0 if it starts none.
func (m *masker) quoted(i int, before byte, nesting int) int {
	rest, quote := m.text[i:], m.text[i:i+1]
	script := m.is("javascript", "typescript")
	switch {
	case m.is("python", "java", "ish") && strings.HasPrefix(rest, quote+quote+quote):
		return m.closing(i+3, rest[:3], "", true, nesting)
	case m.is("rust") && quote == `"`:
		if lead := strings.TrimRight(m.text[:i], "#"); strings.HasSuffix(lead, "r") {
			return m.after(i+1, quote+m.text[len(lead):i])
		}
		return m.closing(i+1, quote, "", true, nesting)
	case m.is("rust"): // a character, unless it is a lifetime
		if len(rest) < 3 || rest[1] != '\\' && rest[2] != '\'' && rest[1] < 0x80 {
			return 0
		}
	case m.is("c", "c++") && quote == `"` && before == 'R':
		if word, _, ok := strings.Cut(rest[1:min(len(rest), 18)], "("); ok {
			return m.after(i, ")"+word+quote)
		}
	case m.is("shell", "ish") && quote == "'" && before != '$':
		return m.after(i+1, quote)
	case m.is("shell") && quote == `"`:
		return m.closing(i+1, quote, "$(", true, nesting)
	case m.is("ruby") && (before == '$' || before == '?'):
		return 0
	case m.is("ruby") && quote == `"`:
		return m.closing(i+1, quote, "#{", true, nesting)
	case m.is("ish"), script && quote == "`":
		return m.closing(i+1, quote, "${", true, nesting)
	case quote == "'" && isWord(before) && (script || before >= '0' && before <= '7'): // JSX text, or 1'000
		return 0
	}
	return m.closing(i+1, quote, "", m.is("shell", "ruby"), nesting)
}

// closing gives the end of a literal that has escapes, and code after each hole. It is 0 if a line ends too soon.
func (m *masker) closing(i int, quote, hole string, multiline bool, nesting int) int {
	for i < len(m.text) {
		switch rest := m.text[i:]; {
		case rest[0] == '\\':
			i += 2
		case rest[0] == '\n' && !multiline:
			return 0
		case strings.HasPrefix(rest, quote):
			return i + len(quote)
		case hole != "" && nesting < maxNesting && strings.HasPrefix(rest, hole):
			i += len(hole)
			for depth := 1; depth > 0 && i < len(m.text); i, _ = m.token(i, nesting+1) {
				if c := m.text[i]; c == hole[1] {
					depth++
				} else if c == closerOf(hole[1]) {
					depth--
				}
			}
		default:
			i++
		}
	}
	return len(m.text)
}

func (m *masker) noteHeredoc(rest string) {
	word := strings.TrimLeft(rest, "-~")
	if m.is("shell") {
		word = strings.TrimLeft(word, ` \`)
	}
	word = strings.TrimLeft(word, `'"`)
	length := 0
	for length < len(word) && isWord(word[length]) {
		length++
	}
	line, _, _ := strings.Cut(word, "\n")
	isShift := length == 0 || word[0] <= '9' || strings.Contains(line, "))") && m.is("shell") || m.is("ruby") && rest[0] >= 'a' && rest[0] <= 'z'
	if !isShift {
		m.heredocs = append(m.heredocs, word[:length])
	}
}

// heredocBodies gives the end of those that start at i.
func (m *masker) heredocBodies(i int) int {
	for len(m.heredocs) > 0 && i < len(m.text) {
		end := m.lineEnd(i)
		if strings.TrimSpace(m.text[i:end]) == m.heredocs[0] {
			m.heredocs = m.heredocs[1:]
		}
		i = min(end+1, len(m.text))
	}
	return i
}

func (m *masker) lineEnd(i int) int {
	if at := strings.IndexByte(m.text[i:], '\n'); at >= 0 {
		return i + at
	}
	return len(m.text)
}

func (m *masker) after(i int, closer string) int {
	if at := strings.Index(m.text[i:], closer); at >= 0 {
		return i + at + len(closer)
	}
	return len(m.text)
}

// maskDirectives blanks the preprocessor's lines, and any #else that would open or close a brace for the second time.
func maskDirectives(code []byte) {
	var depths []int // of braces, at each open #if
	depth, skipFrom := 0, 0
	for line := range bytes.Lines(code) {
		directive, isDirective := bytes.CutPrefix(bytes.TrimSpace(line), []byte("#"))
		switch directive = bytes.TrimSpace(directive); {
		case !isDirective && skipFrom == 0:
			depth += bytes.Count(line, []byte("{")) - bytes.Count(line, []byte("}"))
			continue
		case !isDirective:
		case bytes.HasPrefix(directive, []byte("if")):
			depths = append(depths, depth)
		case len(depths) == 0:
		case bytes.HasPrefix(directive, []byte("el")) && skipFrom == 0 && depth != depths[len(depths)-1]:
			skipFrom = len(depths)
		case bytes.HasPrefix(directive, []byte("endif")):
			if depths = depths[:len(depths)-1]; len(depths) < skipFrom {
				skipFrom = 0
			}
		}
		for i := range line {
			line[i] = ' '
		}
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f' }

func isWord(c byte) bool {
	return c == '_' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// closerOf gives the mate of an opening bracket, or 0.
func closerOf(c byte) byte {
	switch c {
	case '(':
		return ')'
	case '[', '{':
		return c + 2
	}
	return 0
}
