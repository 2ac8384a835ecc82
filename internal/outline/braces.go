package outline

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
)

// longestHead bounds what the rules see of a statement.
const longestHead = 500

// longFunction is the number of lines past which a script's function may be a module or a component, and so is looked into.
const longFunction = 60

// A blockReader splits masked code into statements, and offers the head of each to the rules.
type blockReader struct {
	*document
	language string
	code     []byte
	mates    map[int]int // from each opening bracket to its closing one
	rules    []rule
	preamble *regexp.Regexp // what may stand before a definition and is no part of it
	byLines  bool           // a line end may end a statement
}

// A statement runs from start to just before end. Its body, if it has one, opens at body; otherwise that equals end.
type statement struct{ start, body, end int }

func (d *document) braced(language string) {
	r := blockReader{
		document: d, language: language, code: mask(language, d.text), mates: map[int]int{}, rules: rulesOf(language),
		preamble: regexp.MustCompile(`^(?:@[\w.]+|#!?\[|(?:public|private|protected|signals)(?: slots)?:\s|[A-Z_][A-Z\d_]+\n\s*\n)`),
		byLines:  language != "rust" && language != "java" && language != "c" && language != "c++",
	}
	r.pairBrackets()
	r.block(0, len(r.code), 0, 0, false)
}

// pairBrackets pairs each kind apart, so that a stray parenthesis, as in a shell's case, does not upset the braces.
func (r *blockReader) pairBrackets() {
	var open [3][]int
	for i, c := range r.code {
		if kind := strings.IndexByte("([{", c); kind >= 0 {
			open[kind] = append(open[kind], i)
		} else if kind := strings.IndexByte(")]}", c); kind >= 0 && len(open[kind]) > 0 {
			last := len(open[kind]) - 1
			r.mates[open[kind][last]], open[kind] = i, open[kind][:last]
		}
	}
	if unclosed := open[2]; len(unclosed) > 0 {
		r.mates[unclosed[0]] = len(bytes.TrimRight(r.code, " \t\n")) - 1
	}
}

// skip gives the offset after the byte at i, or after the brackets that it opens.
func (r *blockReader) skip(i int) int {
	if closerOf(r.code[i]) == 0 {
		return i + 1
	}
	return max(r.mates[i], i) + 1
}

func (r *blockReader) skipSpace(i, to int) int {
	for i < to && isSpace(r.code[i]) {
		i++
	}
	return i
}

func (r *blockReader) block(from, to, depth, nesting int, commas bool) {
	for from = r.skipSpace(from, to); from < to && nesting < maxNesting; from = r.skipSpace(from, to) {
		if lead := r.preamble.Find(r.code[from:min(to, from+longestHead)]); lead != nil && string(lead) != "@interface" {
			if from += len(lead); r.code[from-1] == '[' {
				from = r.skip(from - 1)
			} else if from < to && r.code[from] == '(' {
				from = r.skip(from)
			}
			continue
		}
		s := r.statement(from, to, commas)
		if traits, defines := r.define(s, depth); traits&hasMembers != 0 {
			r.blocksIn(s, depth+1, nesting, traits&hasProperties != 0)
		} else if !defines { // such as extern "C", or a function that wraps a module
			r.blocksIn(s, depth, nesting, false)
		}
		from = s.end
	}
}

func (r *blockReader) blocksIn(s statement, depth, nesting int, commas bool) {
	for i := s.start; i < s.end; i++ {
		if r.code[i] == '{' {
			end := min(r.skip(i), s.end) - 1
			r.block(i+1, end, depth, nesting+1, commas)
			i = end
		}
	}
}

func (r *blockReader) statement(start, to int, commas bool) statement {
	last := start // just after the last byte that is not a space
	for i := start; i < to; {
		c, next := r.code[i], min(r.skip(i), to)
		switch {
		case c == ';', c == ',' && commas:
			return statement{start, next, next}
		case c == '{' && r.isBody(r.code[start:last], next, to):
			return statement{start, i, next}
		case c == '\n' && r.byLines:
			if next = r.skipSpace(i, to); !r.continues(r.code[start:last], r.code[next:to]) {
				return statement{start, last, last}
			}
		case !isSpace(c):
			last = next
		}
		i = next
	}
	return statement{start, last, last}
}

// isBody tells a definition's braces from those of a type or a value in its head.
func (r *blockReader) isBody(head []byte, after, to int) bool {
	if len(head) == 0 {
		return true
	}
	before := head[len(head)-1]
	if r.language == "rust" && before == ',' { // it ends a where clause
		return true
	}
	if strings.IndexByte(":<|&,=?$", before) >= 0 || bytes.HasSuffix(head, []byte(" extends")) {
		return false
	}
	next := r.skipSpace(after, to)
	isInitializer := !r.byLines && isWord(before) && next < to && (r.code[next] == ',' || r.code[next] == '{')
	return !isInitializer
}

// continues reports whether a statement goes on past a line end.
func (r *blockReader) continues(before, after []byte) bool {
	switch {
	case len(after) == 0:
		return false
	case after[0] == '{':
		return true
	case r.language == "shell":
		return false
	}
	word := firstWord(string(after[:min(len(after), len("implements "))]))
	return strings.IndexByte("=,.+-*/&|?:<", before[len(before)-1]) >= 0 || bytes.HasSuffix(before, []byte("=>")) ||
		strings.IndexByte(".?:|&=>+", after[0]) >= 0 || word == "extends" || word == "implements"
}

// define adds the symbol that a statement defines, if any.
func (r *blockReader) define(s statement, depth int) (traits int, defines bool) {
	head, lines := r.head(s), r.line(s.end-1)-r.line(s.start)+1
	if r.language != "shell" && isControl(firstWord(head)) {
		return 0, false
	}
	for i := range r.rules {
		rule := &r.rules[i]
		if rule.traits&needsBody != 0 && s.body == s.end || rule.traits&needsLines != 0 && (lines == 1 || r.byLines && depth > 0) {
			continue
		}
		kind, name := rule.match(head)
		if kind == "" {
			continue
		}
		switch {
		case rule.traits&isTitled != 0, strings.HasPrefix(name, `"`):
			name = r.title(s)
		case name == "[]": // a computed name
			open := s.start + bytes.IndexByte(r.code[s.start:s.end], '[')
			name = r.text[open:r.skip(open)]
		case name == "" && !r.byLines && kind != "namespace": // typedef struct { … } name;
			name = firstWord(strings.TrimSpace(string(r.code[s.end:min(len(r.code), s.end+longestHead)])))
		}
		r.add(kind, cmp.Or(name, "(anonymous)"), s.start, s.end-1, depth)
		if rule.traits&isTitled != 0 && (kind == "it" || kind == "test") || kind == "enum" && r.language != "java" {
			return 0, true
		}
		if lines > longFunction && (kind == "function" || kind == "const") && r.byLines {
			return rule.traits | hasMembers, true
		}
		return rule.traits, true
	}
	return 0, false
}

// head gives a statement up to its body, on one line, with brackets emptied and type parameters dropped.
func (r *blockReader) head(s statement) string {
	var head []byte
	angles := 0
	for i := s.start; i < s.body && len(head) < longestHead; i = r.skip(i) {
		switch c := r.code[i]; {
		case c == '<' && !bytes.HasSuffix(bytes.TrimRight(head, "< "), []byte("operator")):
			angles++
		case c == '>' && angles > 0 && r.code[i-1] != '=' && r.code[i-1] != '-':
			angles--
		case angles > 0:
		case closerOf(c) != 0:
			head = append(head, c, closerOf(c))
		case !isSpace(c):
			head = append(head, c)
		case len(head) > 0 && head[len(head)-1] != ' ':
			head = append(head, ' ')
		}
	}
	return strings.TrimRight(string(head), " ;,")
}

// title gives the first string of a statement, as it is written.
func (r *blockReader) title(s statement) string {
	code := r.code[s.start:min(s.end, s.start+longestHead)]
	start := bytes.IndexByte(code, '"')
	if start < 0 {
		return ""
	}
	return r.text[s.start+start : s.start+len(code)-len(bytes.TrimLeft(code[start:], `"`))]
}
