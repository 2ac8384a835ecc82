package grammar_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

// mistakes pairs source with the start of `line:column message`, and a part of the hint.
// An empty hint means that there must be none.
var mistakes = []struct{ source, want, hint string }{
	// What was expected and what was found
	{"a\nlet = 3", "2:5 expected a name or a pattern, found `=`", ""},
	{"f(é 2)", "1:5 expected `,` or `)`, found `2`", ""},
	{"f(1,,2)", "1:5 expected an expression, found `,`", ""},
	{"[,]", "1:2 expected an expression or `]`, found `,`", ""},
	{"{a: }", "1:5 expected an expression, found `}`", ""},
	{"a[1,]", "1:4 expected `]`, found `,`", ""},
	{`"${}"`, "1:4 expected an expression, found `}`", ""},
	{"* 2", "1:1 expected a statement, found `*`", ""},
	{"a not b", "1:7 expected `in`, found `b`", ""},
	{"let a: = 1", "1:8 expected a type, found `=`", ""},
	{"1 + return 2", "1:5 expected a value after `+`, found `return`", ""},
	{"let x\n1", "1:6 expected `=`, found the end of the line", "needs a value"},
	{"xs | 1", "1:6 expected a stage after `|`, found `1`", "a stage is"},
	{"match x { 1 => 2 3 => 4 }", "1:18 expected the end of the arm", "match x"},
	{"fn f() { 1 } f()", "1:14 expected the end of the statement", "newline or `;`"},

	// Brackets and quotes
	{"f(1]", "1:4 expected `,` or `)`, found `]`", ""},
	{"x)", "1:2 this `)` closes nothing", ""},
	{"a\n}}", "2:1 this `}` closes nothing", ""},
	{"print(f(1)\nlet x = 2", "1:6 this `(` is never closed", "before line 2"},
	{"if a {\n  f(1\n}", "2:4 this `(` is never closed", "before line 3"},
	{"fn f() {\n  if x {\n  1\n}", "1:8 this `{` is never closed", ""},
	{`f("abc`, "1:3 this string is never closed", ""},
	{"f('abc", "1:3 this string is never closed", "close it"},
	{"x = `ls", "1:5 this command is never closed", ""},
	{`"${a"`, "1:2 this `${` is never closed", ""},
	{"print(\"abc)\nprint(\"x\")", "1:7 this string runs on to line 2", "closing quote"},
	{"print('it's')", "1:11 expected", "double quotes"},

	// Lambdas and functions
	{"xs | map(x => x)", "1:12 expected", "fn(x) =>"},
	{"reduce((a, b) => a + b)", "1:10 expected", "fn(x) =>"},
	{"f = () => 1", "1:6 expected", "fn(x) =>"},
	{"map(lambda x: x)", "1:12 expected", "fn(x) =>"},
	{"map(|x| x)", "1:5 expected", "fn(x) =>"},
	{"def f(x):", "1:5 expected", "fn name("},
	{"func f() {}", "1:6 expected", "fn name("},
	{"g = function(x) { x }", "1:17 expected", "fn name("},
	{"f = fn g() {}", "1:5 expected", "only a statement"},
	{"async fn f() {}", "1:7 expected", "no `async`"},
	{"x = await f()", "1:11 expected", "no `async`"},
	{"fn f(x): Int {}", "1:8 expected `{` or `=>`", "-> Int"},
	{"fn f(x: Array<Int>) {}", "1:14 expected", "plain name"},
	{"fn f(a = 1, b) {}", "1:13 the required parameter `b`", "default"},
	{"fn f(...a, b) {}", "1:6 `...a` must be the last", ""},
	{"fn(...a = 1) {}", "1:4 `...a` cannot have a default", "empty Array"},
	{"f(a=1)", "1:4 an assignment is not a value", "{a: …}"},
	{"f(a: 1)", "1:4 expected", "no names"},

	// The shell
	{"git status", "1:5 expected", "`git status`"},
	{"ls -la src", "1:8 expected", "`ls -la src`"},
	{"cd ..", "1:5 expected", `cd("dir")`},
	{"./run.sh x", "1:2 expected", "`./run.sh x`"},
	{`ls "."`, "1:4 expected", `ls(".")`},
	{"xs | take 5", "1:11 expected", "take(…)"},
	{"echo $HOME", "1:6 expected", "no `$`"},
	{"d = $(date)", "1:5 expected", "backticks"},

	// Statements
	{"var x = 1", "1:5 expected", "let mut"},
	{"const x = 1", "1:7 expected", "let mut"},
	{"x := 1", "1:3 expected", "let x"},
	{"mut x = 1", "1:1 expected", "let mut"},
	{"let match = 1", "1:5 expected", "`match` is a reserved"},
	{"match = 1", "1:7 expected", "`match` is a reserved"},
	{"let a, b = 1, 2", "1:6 expected", "let [a, b]"},
	{"if a {} elif b {}", "1:9 expected", "else if"},
	{"if a {}\nelif (b) {}", "2:10 expected", "else if"},
	{"if a {}; else {}", "1:10 expected", "no `;`"},
	{"if x:\n  y", "1:5 expected `{`, found `:`", "braces"},
	{"for (let i = 0; i < 3; i += 1) {}", "1:5 expected", "range(n)"},
	{"for i, x in xs {}", "1:6 expected `in`", "[a, b]"},
	{"try {} except e {}", "1:8 expected `catch` or `finally`", "catch e"},
	{"try {}\nexcept e {}", "1:7 expected `catch` or `finally`", "catch e"},
	{"try {} catch (e) {}", "1:14 expected `{`", "without parentheses"},
	{"match x { else => 1 }", "1:11 expected a pattern", "_ =>"},
	{"match x { 1 => 2\n| 3 => 4 }", "2:3 expected a stage", "match arm"},
	{"import os", "1:8 expected a string or `{`", "builtins need no import"},
	{`import "${a}"`, "1:9 this string must be a constant", `\${`},
	{"a\ndialect \"bash\"", "2:9 expected", "first statement"},
	{"{ let x = 1 }", "1:3 expected a field name", "no bare blocks"},
	{"#[cfg(unix)]\nfn f() {}", "1:1 ish has no `#[cfg]`", "`if`"},
	{"let [...a, ...b] = c", "1:12 a pattern can have only one", ""},
	{"let {...a, b} = c", "1:6 `...` must come last", ""},

	// Operators
	{"a ? b : c", "1:3 expected", "if c { a } else { b }"},
	{"a if c else b", "1:3 expected", "if c { a } else { b }"},
	{"x++", "1:3 expected an expression", "+= 1"},
	{"i--\nprint(i)", "1:4 expected an expression", "-= 1"},
	{"2 ** 3", "1:4 expected", "a ^ b"},
	{"a === b", "1:5 expected", "`==`"},
	{"a & b", "1:3 expected", "`&&`"},
	{"xs |> f", "1:5 expected", "the pipe is"},
	{"x %= 2", "1:4 expected", "in full"},
	{"for i in 1..5 {}", "1:12 expected", "range(1, 5)"},
	{"a < b <= c", "1:7 comparisons do not chain", "a < b && b <= c"},
	{"a == b | f == c", "1:12 comparisons do not chain", "&&"},
	{"if x = 1 {}", "1:6 an assignment is not a value", "`==`"},
	{"return x = 1", "1:10 an assignment is not a value", "`==`"},
	{"a = b = 1", "1:7 assignments do not chain", "statement for each"},
	{"f() = 1", "1:1 cannot assign", "a target is"},
	{"a?.b = 1", "1:1 cannot assign", "a target is"},
	{"[a, b] = p", "1:1 cannot assign", "`let`"},
	{"c && x = 1", "1:1 cannot assign", "if c"},
	{"xs | f(a)(b)", "1:10 expected", "one call"},
	{"xs.0", "1:4 expected a name", "xs[0]"},

	// Literals and comments
	{"(1, 2)", "1:3 expected", "no tuples"},
	{"[x for x in xs]", "1:4 expected", "no comprehensions"},
	{"fn() => {1: 2}", "1:10 expected a field name", `"1"`},
	{"{a: 1\nb: 2}", "2:1 expected `,` or `}`", "commas"},
	{"{a = 1}", "1:4 expected", "{name: value"},
	{`f"a{x}"`, "1:2 expected", "${name}"},
	{`"a\u{d800}"`, "1:3 this escape names no Unicode character", `\u{e9}`},
	{".5", "1:2 expected", "0.5"},
	{"0755", "1:1 a number cannot start with 0", "0o755"},
	{"1kb", "1:1 `1kb` is not a number", "10k"},
	{"1__0", "1:1 `1__0` is not a number", "1_000"},
	{"0b12", "1:1 `0b12` is not a number", "0b101"},
	{"1e999", "1:1 this number is out of range for a Float", ""},
	{"1e-999", "1:1 this number is out of range for a Float", ""},
	{"1 - 9223372036854775808", "1:5 this number is out of range for an Int", "at most"},
	{"-9223372036854775809", "1:1 this number is out of range for an Int", "at most"},
	{"9999999999G", "1:1 this number is out of range for an Int", "at most"},
	{"x /* c */", "1:4 expected", "`#`"},
	{"x = 1 // the count", "1:14 expected", "`#`"},
	{"x = 1 // don't", "1:13 this string is never closed", "`#`"},
	{"if x { // why\n}", "1:8 expected", "`#`"},
	{"f(a // b, c d)", "1:13 expected", ""},

	// Files as people save them
	{"\xff\xfea\x00", "1:1 the source is encoded as UTF-16", "UTF-8"},
	{"\x00a\x00b", "1:1 the source is encoded as UTF-16", "UTF-8"},
	{"abc\x00", "1:4 found a NUL byte", "UTF-8"},
	{"caf\xe9", "1:4 the byte 0xe9 is not UTF-8", "UTF-8"},
	{"f(“a”)", "1:3 found the curly quote “", "straight"},
	{"a\u00a0+ b", "1:2 found a non-breaking space", "plain space"},
	{"a – b", "1:3 found the dash", "`-`"},
	{"a\u200b", "1:2 found an invisible character (U+200B)", "delete"},
	{"a\rb", "1:2 found a carriage return", "CRLF"},
	{"`ls\u00a0-l`", "1:4 found a non-breaking space", "in quotes"},

	// Commands
	{"` `", "1:3 expected a program to run", "words"},
	{"`a |`", "1:5 expected a program to run", "words"},
	{"`a >`", "1:5 expected a file name after `>`", "words"},
	{"`a 2>&1x`", "1:8 expected a space", "words"},
	{"`X=1`", "1:2 this command names no program", "one program"},
	{"`> f`", "1:2 this command names no program", "file.write"},
	{"`a && b`", "1:4 a command cannot hold an unquoted `&&`", "`a` && `b`"},
	{"`a || b`", "1:4 a command cannot hold an unquoted `||`", "`a` || `b`"},
	{"`a; b`", "1:3 a command cannot hold an unquoted `;`", "own backticks"},
	{"`a &`", "1:4 a command cannot hold an unquoted `&`", "spawn"},
	{"`a $HOME`", "1:4 a command cannot hold an unquoted `$HOME`", `${env("HOME")}`},
	{"`a $1`", "1:4 a command cannot hold an unquoted `$1`", "args()"},
	{"`a $(b)`", "1:4 a command cannot hold an unquoted `$(`", "interpolate"},
	{"`a <<EOF`", "1:4 a command cannot hold an unquoted `<<`", "pipe the text"},
	{"`a <(b)`", "1:4 a command cannot hold an unquoted `<(`", "temporary file"},
	{"`(a)`", "1:2 a command cannot hold an unquoted `(`", "subshells"},
	{"`a 3> f`", "1:4 a command has no redirection `3>`", "2>&1"},
	{"`a # b`", "1:4 a command cannot hold a comment", "'#'"},
}

func failure(t *testing.T, text string) *diag.Error {
	t.Helper()
	file, err := grammar.Parse(&ast.Source{Name: "test.ish", Text: text})
	if file != nil || !diag.Is(err, diag.Parse) {
		t.Fatalf("%.200q: got %v, want E_PARSE", text, err)
	}
	return diag.From(err)
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		err := failure(t, c.source)
		line, column := err.Source.Position(err.Range.Start)
		got := fmt.Sprintf("%d:%d %s", line, column, err.Message)
		if !strings.HasPrefix(got, c.want) || !strings.Contains(err.Hint, c.hint) || (c.hint == "") != (err.Hint == "") {
			t.Errorf("%q\n got %s (%s)\nwant %s (%s)", c.source, got, err.Hint, c.want, c.hint)
		}
	}
}

func TestIncomplete(t *testing.T) {
	for want, sources := range map[bool][]string{
		true: {
			"f(", "[1,", "{a:", "fn f() {", "match x { 1 =>", `"a`, `"a\`, `"${`, "'a", "return 'a", "`a", "`a |", "`a 'b", "`a \\",
			"1 +", "1 -", "a &&", "xs |", "x =", "let x =", "fn(x) =>", "if x", "if x {} else", "try {}", "1 + # c",
		},
		false: {"let", "let x", "x.", "i--", "f(1]", "x)", "f(1 2", "f(1\nlet x = 2", "x = 1 // don't", "`a && ", "it's"},
	} {
		for _, source := range sources {
			for _, text := range []string{source, source + "\n"} {
				if err := failure(t, text); err.Incomplete != want {
					t.Errorf("%q: Incomplete is %v for %v", text, err.Incomplete, err)
				}
			}
		}
	}
}
