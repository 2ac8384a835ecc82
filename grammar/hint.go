package grammar

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/internal/parser"
)

const (
	lambdaHint      = "a lambda is `fn(x) => x + 1`, or `fn(a, b) { … }`"
	forHint         = "a loop is `for x in xs { … }`; to count, write `for i in range(n) { … }`"
	blockHint       = "a body goes in braces: `if x { … } else { … }`, `for x in xs { … }`"
	matchHint       = "write `match x { 1 => \"one\", _ => \"other\" }`"
	importHint      = "write `import \"lib.ish\" as lib` or `import {a, b} from \"lib.ish\"`; builtins need no import"
	tryHint         = "write `try { … } catch e { … }`"
	choiceHint      = "to choose a value, write `if c { a } else { b }`; for a default, `a ?? b`"
	redirectionHint = "the redirections are <, >, >>, 2>, 2>>, &>, &>>, 2>&1 and >&2"
)

// hint guesses which habit from another language led to the mistake.
func (m *mistake) hint() string {
	if m.opener.kind == parser.IshParserCOMMAND_OPEN {
		return "a command is words, as in `ls -la | wc -l > count.txt`"
	}
	return cmp.Or(m.wordHint(), m.pathHint(), m.symbolHint(), m.shapeHint(), m.placeHint(), m.shellLineHint())
}

// commentHint recognises a // that was meant to start a comment after code, and was read as division.
func (m *mistake) commentHint() string {
	for t := m.found; t.kind != 0 && !m.spansLines(min(t.End, m.found.Start), m.found.Start); {
		if t.kind == parser.IshParserSLASH_SLASH {
			// The mistake is at the // itself, or in prose after it: two words in a row.
			next := m.token(t.index + 1)
			prose := isWord(next) && m.found.index <= t.index+3 && next.Start > t.End && !isCloser(m.found.kind) && m.found.kind != antlr.TokenEOF
			if t == m.found || prose {
				return "after code, `//` divides: start the comment with `#`"
			}
		}
		if m.found.index-t.index > 3 {
			break
		}
		t = m.token(t.index - 1)
	}
	return ""
}

func isWord(t *token) bool { return t.kind == parser.IshParserNAME || isKeyword(t.kind) }

// wordHint recognises the keywords of other languages, which are plain names in ish.
func (m *mistake) wordHint() string {
	if startsString(m.found.kind) && m.previous.End == m.found.Start {
		switch m.text(m.previous) {
		case "f":
			return "double quotes interpolate without a prefix: `\"hello ${name}\"`"
		case "r":
			return "a raw string goes in single quotes, without a prefix: `'\\d+'`"
		case "b":
			return "a string holds any bytes, without a prefix: `\"\\xff\"`"
		}
	}
	callee := m.token(m.opening(m.previous).index - 1) // as in function(x) {
	if m.previous.kind != parser.IshParserPAREN_CLOSE {
		callee = m.previous
	}
	for _, t := range []*token{m.head, callee, m.found} {
		// A word that is assigned to, or has a field, is the user's own name.
		next := m.token(t.index + 1).kind
		if t.kind != parser.IshParserNAME || next == parser.IshParserDOT || isInfix(next) {
			continue
		}
		if hint := foreignWordHint(m.text(t)); hint != "" {
			return hint
		}
	}
	return ""
}

func foreignWordHint(word string) string {
	switch word {
	case "def", "function", "func", "fun":
		return "a function is `fn name(a, b) { … }`, and a lambda `fn(x) => x + 1`"
	case "lambda":
		return lambdaHint
	case "var", "const", "local":
		return "declare a name with `let x = …`, or with `let mut x = …` if it will change"
	case "elif", "elsif", "elseif":
		return "write `else if`"
	case "except", "rescue":
		return tryHint
	case "raise":
		return "write `throw \"message\"`"
	case "async", "await":
		return "ish has no `async` or `await`: a call waits for its result; `par_map` and `spawn` run things at once"
	case "then", "do":
		return blockHint
	case "switch", "case":
		return matchHint
	case "foreach", "of":
		return forHint
	case "loop":
		return "write `while true { … }`"
	case "with":
		return "a file needs no opening or closing: write `file.read(path)` or `file.write(path, text)`"
	case "new":
		return "ish has no `new`: write a record, `{name: \"a\"}`, or for an error `throw \"message\"`"
	case "class", "struct":
		return "ish has no classes: use a record, `{name: \"a\"}`, and functions"
	case "is":
		return "compare with `==` or `!=`, as in `x == null`"
	case "from", "use", "require":
		return importHint
	case "export":
		return "`pub let` and `pub fn` export from a module; `NAME=value program` in backticks sets a program's environment"
	case "dialect":
		return "`dialect \"bash\"` must be the first statement of its file"
	}
	return ""
}

// symbolHints are tried in order, so a symbol comes before those that it contains.
var symbolHints = [...]struct{ symbols, hint string }{
	{"=== !== <>", "compare with `==` or `!=`"},
	{"++ --", "write `x += 1` or `x -= 1`"},
	{"/*", "a comment starts with `#` and runs to the end of its line"},
	{"**", "a power is `a ^ b`; to spread, write `...x`"},
	{"|>", "the pipe is `|`"},
	{":=", "declare a name with `let x = …`"},
	{"%= ^= //= ??= ||= &&= |=", "the assignments are =, +=, -=, *= and /=; write the rest in full, as in `x = x % 2`"},
	{"=~", "to test a string, call `contains`, `glob_match` or `regex_match`"},
	{"...", ""}, // not the .. below
	{"..", "a range is `range(1, 5)` and a slice `xs[1:5]`; strings join with `+`"},
	{"::", "a module's member is `module.name`; a slice has no step"},
	{"?.[ ?[", "write `a[i] ?? null` for an index that may be missing"},
	{"$(", "a command goes in backticks, and its output is its value: let day = `date`"},
	{"${ $", "a variable has no `$`: write `x`, `\"${x}\"` inside a string, or `env(\"HOME\")` for the environment"},
	{"&& ?? ?.", ""}, // not the & and ? below
	{"<< >> & ~", "`&&`, `||` and `!` are logical; bitwise operations are functions such as `bit_and`; `spawn` runs a program in the background"},
	{"?", choiceHint},
	{"\\", "a line continues without a backslash: after an operator, inside brackets, or before a leading `|`"},
	{`"""`, "a string in plain quotes may span lines"},
}

// symbolHint recognises the operators of other languages, which ish reads as several tokens.
func (m *mistake) symbolHint() string {
	if m.found.kind == parser.IshParserGREATER && m.previous.kind == parser.IshParserNAME {
		return "" // the end of Array<Array<Int>>
	}
	at := m.found.Start
	if m.previous.kind == parser.IshParserMINUS && (endsStatement(m.found.kind) || isCloser(m.found.kind)) {
		at = m.previous.Start // x-- is whole until an operand fails to follow
	}
	for _, entry := range symbolHints {
		for symbol := range strings.FieldsSeq(entry.symbols) {
			if covers(m.source.Text, at, symbol) {
				return entry.hint
			}
		}
	}
	return ""
}

// covers reports whether text has symbol at a place that includes the given offset.
func covers(text string, offset int, symbol string) bool {
	return strings.Contains(text[max(offset-len(symbol)+1, 0):min(offset+len(symbol), len(text))], symbol)
}

// shapeHint recognises a construct by the token that is out of place.
func (m *mistake) shapeHint() string {
	inParens := m.opener.kind == parser.IshParserPAREN_OPEN
	switch found := m.found.kind; {
	case inParens && m.token(m.closing(m.opener).index+1).kind == parser.IshParserFAT_ARROW && !m.in(parser.IshParserRULE_signature, parser.IshParserRULE_parameter),
		found == parser.IshParserFAT_ARROW && !m.in(parser.IshParserRULE_matching, parser.IshParserRULE_record, parser.IshParserRULE_entry),
		found == parser.IshParserARROW && !m.in(parser.IshParserRULE_arm),
		found == parser.IshParserPIPE && inParens && m.found == m.head,
		m.previous.kind == parser.IshParserFN && !isKeyword(found):
		return lambdaHint
	case found == parser.IshParserSLASH && inParens && m.found == m.head:
		return "a pattern or a path is a String, as in `regex_match(text, '\\d+')` or `ls(\"/tmp\")`"
	case found == parser.IshParserNAMED_FN:
		return "only a statement can name a function; " + lambdaHint
	case found == parser.IshParserLESS && m.afterType():
		return "a type is a plain name: write `Array`, not `Array<Int>`"
	case found == parser.IshParserCOLON && m.in(parser.IshParserRULE_arguments):
		return "arguments have no names: pass them in order, and options as a record, `{name: value}`"
	case m.in(parser.IshParserRULE_group) && (found == parser.IshParserCOMMA || found == parser.IshParserTRAILING_COMMA):
		return "ish has no tuples: write an Array, `[a, b]`"
	case found == parser.IshParserFOR && m.found != m.head:
		return "ish has no comprehensions, and a loop is not a value: write `xs | where(…) | map(fn(x) => …)`"
	case found == parser.IshParserIF && m.found != m.head && endsOperand(m.previous.kind):
		return choiceHint
	case found == parser.IshParserELSE && !m.in(parser.IshParserRULE_matching):
		return "`else` follows the `}` of an `if`, with no `;` between them"
	case m.previous.kind == parser.IshParserDOT:
		return m.dotHint()
	case isKeyword(found) && m.isMeantAsName():
		return fmt.Sprintf("%s is a reserved word: choose another name", m.finding())
	case isKeyword(m.previous.kind) && m.previous == m.head && m.head.kind != parser.IshParserLET && found == parser.IshParserASSIGN:
		return fmt.Sprintf("%s is a reserved word: choose another name", quote(m.text(m.previous)))
	case found == parser.IshParserMUT || m.previous.kind == parser.IshParserPUB:
		return "a declaration is `let x = …`, `let mut x = …` or `fn f() { … }`, with `pub` before it to export it"
	case m.touchesString() && isWord(m.found):
		return "inside double quotes, write a quote as `\\\"`; text that holds a `'` goes in double quotes"
	}
	return ""
}

// afterType reports whether the previous token is a type's name.
func (m *mistake) afterType() bool {
	before := m.token(m.previous.index - 1).kind
	return m.previous.kind == parser.IshParserNAME &&
		(before == parser.IshParserCOLON || before == parser.IshParserARROW || before == parser.IshParserPIPE)
}

func (m *mistake) isMeantAsName() bool {
	switch m.previous.kind {
	case parser.IshParserFN, parser.IshParserLET, parser.IshParserMUT, parser.IshParserFOR:
		return true
	}
	return m.in(parser.IshParserRULE_signature, parser.IshParserRULE_parameter) && m.found == m.head
}

func (m *mistake) dotHint() string {
	follows := endsOperand(m.token(m.previous.index - 1).kind)
	switch {
	case m.found.kind == parser.IshParserNUMBER && !follows:
		return "a number needs a digit before its point: `0.5`"
	case m.token(m.previous.index-1).kind == parser.IshParserNUMBER:
		return "a number needs a digit after its point: `1.0`"
	case endsStatement(m.found.kind):
		return ""
	case follows:
		return "an index, or a field with an unusual name, goes in brackets: `xs[0]`, `r[\"two words\"]`"
	case m.token(m.found.index+1).kind == parser.IshParserBRACKET_CLOSE:
		return "a stage already goes through an Array's items: write `xs | .name`, or `flatten` for Arrays inside it"
	default:
		return "`.name` is a field of the row; for the row itself, write a lambda: `fn(x) => x[0]`"
	}
}

// placeHint recognises a construct by the rule that failed.
func (m *mistake) placeHint() string {
	switch found := m.found.kind; {
	case m.head.kind == parser.IshParserIMPORT:
		return importHint
	case m.previous.kind == parser.IshParserFOR:
		return forHint
	case m.in(parser.IshParserRULE_forLoop):
		return "a loop binds one pattern, as in `for [a, b] in pairs` or `for {name, size} in rows`; `enumerate(xs)` numbers the items"
	case m.in(parser.IshParserRULE_binding) && found == parser.IshParserCOMMA,
		m.head.kind == parser.IshParserLET && found == parser.IshParserPAREN_OPEN && m.expects(parser.IshParserNAME),
		m.in(parser.IshParserRULE_file, parser.IshParserRULE_block) && found == parser.IshParserCOMMA:
		return "several values go in an Array: `let [a, b] = [1, 2]`"
	case m.in(parser.IshParserRULE_binding):
		return "a `let` needs a value: `let mut x = null`"
	case m.in(parser.IshParserRULE_attempt) && m.expects(parser.IshParserCATCH):
		return tryHint
	case m.previous.kind == parser.IshParserCATCH:
		return "write `catch e { … }`, without parentheses"
	case m.in(parser.IshParserRULE_arm, parser.IshParserRULE_matching):
		return matchHint
	case m.expects(parser.IshParserBLOCK_OPEN) && !m.expects(parser.IshParserCOMMAND_OPEN):
		if m.expects(parser.IshParserFAT_ARROW) {
			return "a function's body goes in braces or after `=>`: `fn f(x) -> Int { x }`, `fn(x) => x`"
		}
		return blockHint
	case m.in(parser.IshParserRULE_pipe) && m.token(m.found.index+1).kind == parser.IshParserFAT_ARROW:
		return "a line that starts with `|` continues the one before: start a match arm with its pattern"
	case m.in(parser.IshParserRULE_pipe) && m.text(m.found) == "{":
		return "to make a record of each row, write `| map({name: .name})` or `| pick(\"name\")`"
	case m.in(parser.IshParserRULE_pipe):
		return "a stage is a function's name, a call, a `.field`, a lambda or a command; `||` is logical or"
	case m.opener.kind == parser.IshParserBRACE_OPEN && m.in(parser.IshParserRULE_record, parser.IshParserRULE_entry):
		return m.recordHint()
	}
	return m.stageHint()
}

func (m *mistake) recordHint() string {
	before, second := m.token(m.opener.index-1).kind, m.token(m.head.index+1).kind
	switch {
	case m.found.kind == parser.IshParserNUMBER && m.token(m.found.index+1).kind == parser.IshParserCOLON:
		return fmt.Sprintf("a record's keys are strings: write `\"%s\"`", shorten(m.text(m.found)))
	case m.spansLines(m.previous.End, m.found.Start) && m.found != m.head && m.token(m.found.index+1).kind == parser.IshParserCOLON:
		return "commas part the fields of a record, even across lines"
	case before == parser.IshParserIF || before == parser.IshParserWHILE || before == parser.IshParserIN:
		return "an expression must come before the block's `{`"
	case m.startsStatement(m.opener) && m.head.index == m.opener.index+1 && isWord(m.head) && second != parser.IshParserCOLON && second != parser.IshParserASSIGN:
		return "a `{` here starts a record, as ish has no bare blocks; for a scope, write `if true { … }`"
	default:
		return "a record is `{name: value, \"two words\": value}`"
	}
}

// stageHint recognises a call or an index after a complete stage or lambda.
func (m *mistake) stageHint() string {
	suffix := m.found.kind == parser.IshParserPAREN_OPEN || m.found.kind == parser.IshParserBRACKET_OPEN || m.found.kind == parser.IshParserDOT
	if suffix && endsOperand(m.previous.kind) && m.previous.End == m.found.Start {
		return "to call or index the result of a stage or a lambda, put it in parentheses: `(xs | lines)[0]`; a stage makes one call"
	}
	return ""
}

// pathHint recognises a statement that starts with a program's path.
func (m *mistake) pathHint() string {
	for _, prefix := range []string{"./", "../", "~/", "/bin/", "/usr/"} {
		if m.startsStatement(m.head) && strings.HasPrefix(m.source.Text[m.head.Start:], prefix) {
			return m.backtickHint()
		}
	}
	// Options and paths after a name make a shell line, whatever symbols they hold.
	if rest := m.source.Text[m.head.End:]; m.isShellLine() && (strings.HasPrefix(rest, " -") || strings.HasPrefix(rest, " .") || strings.HasPrefix(rest, " ~")) {
		return m.backtickHint()
	}
	return ""
}

func (m *mistake) startsStatement(t *token) bool {
	before := m.token(t.index - 1).kind
	return before == 0 || endsStatement(before) || before == parser.IshParserBLOCK_OPEN
}

// isShellLine reports whether the statement starts as a shell's would: a name, a space and no operator of ish.
func (m *mistake) isShellLine() bool {
	if m.head.kind != parser.IshParserNAME || m.head == m.found || !m.startsStatement(m.head) {
		return false
	}
	second := m.token(m.head.index + 1)
	spaced := m.token(second.index+1).Start > second.End
	return second.Start > m.head.End && (!isInfix(second.kind) || !spaced) &&
		second.kind != parser.IshParserASSIGN && second.kind != parser.IshParserNOT
}

// shellLineHint recognises words in a row: a shell's command, or a call without parentheses.
func (m *mistake) shellLineHint() string {
	second := m.token(m.head.index + 1)
	switch name := shorten(m.text(m.head)); {
	case m.isShellLine() && startsString(second.kind) && name != "echo":
		return fmt.Sprintf("a call needs parentheses: `%s(%s)`", name, m.restOfLine(second))
	case m.isShellLine() && name == "echo":
		return "write `print(\"text ${x}\")`"
	case m.isShellLine() && name == "cd":
		return m.backtickHint()
	case m.isShellLine():
		return fmt.Sprintf("%s; to call a function, write `%s(…)`", m.backtickHint(), name)
	case m.previous.kind == parser.IshParserNAME && m.token(m.previous.index-1).kind == parser.IshParserPIPE && m.found.kind != antlr.TokenEOF:
		return fmt.Sprintf("a stage's arguments go in parentheses: `| %s(…)`; a program goes in backticks", shorten(m.text(m.previous)))
	case m.previous.kind == parser.IshParserBRACE_CLOSE && m.in(parser.IshParserRULE_file, parser.IshParserRULE_block):
		return "put a newline or `;` between statements"
	}
	return ""
}

func (m *mistake) backtickHint() string {
	if m.text(m.head) == "cd" {
		return "no program can change the directory: write `cd(\"dir\")`"
	}
	return fmt.Sprintf("to run a program, put it in backticks: `%s`", m.restOfLine(m.head))
}

func (m *mistake) restOfLine(from *token) string {
	return strings.TrimSpace(shorten(m.source.Text[from.Start:]))
}

// shellHint says what ish has in place of a piece of shell syntax in a command.
func shellHint(syntax string) string {
	switch syntax {
	case "&&", "||":
		return fmt.Sprintf("join whole commands in ish: `a` %s `b`", syntax)
	case ";":
		return "give each command its own backticks: `a`; `b`; for the character itself, write \\;"
	case "&":
		return "`spawn` runs a program in the background; for the character itself, put the word in quotes"
	case "|&":
		return "write `2>&1 |`"
	case "$(":
		return "interpolate a command: `echo ${`date`}`"
	case "(", ")":
		return "a command has no subshells; for the character itself, put the word in quotes"
	case "<<":
		return "pipe the text in: \"text\" | `program`"
	case "<(", ">(":
		return "use a pipe or a temporary file"
	case "$'":
		return "double quotes have escapes: \"a\\tb\""
	case "$?":
		return "a failure raises an error; `sh([…]).exit_code` gives the status instead"
	}
	switch name, isVariable := strings.CutPrefix(syntax, "$"); {
	case !isVariable:
		return redirectionHint
	case isVariableName(name):
		name = shorten(name)
		return fmt.Sprintf("write `${%s}` for a variable of ish, or `${env(\"%[1]s\")}` for the environment; in quotes, `$%[1]s` is text", name)
	default:
		return "the script's arguments are `${args()}`; for the characters themselves, put the word in quotes"
	}
}
