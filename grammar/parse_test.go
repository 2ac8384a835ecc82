package grammar_test

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
)

// shapes pairs source with its dump. In both, ´ stands for a backtick.
var shapes = []struct{ source, want string }{
	// Numbers
	{`42; 1_000; 0xff; 0XFF; 0b1_01; 0o755; 0; 0e0`, `42; 1000; 255; 255; 5; 493; 0; 0f`},
	{`10k; 2M; 3G; 1.5k; 1.1k; 0.001k; 1.2345k; 0k`, `10000; 2000000; 3000000000; 1500; 1100; 1; 1234.5f; 0`},
	{`2.5e3; 1e-2; 1E+2; 0.5; 0x1e+1`, `2500f; 0.01f; 100f; 0.5f; (+ 30 1)`},
	{`9223372036854775807; -9223372036854775808; -0x8000000000000000; -1`, `9223372036854775807; -9223372036854775808; -9223372036854775808; (- 1)`},
	{`- -9223372036854775808 + 1`, `(+ (- -9223372036854775808) 1)`},

	// Strings
	{`""; ''; 'a\n${b}"'; "it's"`, `""; ""; "a\\n${b}\""; "it's"`},
	{`"\n\t\r\0\\\"\$\x41\xff\u{e9}\u{1F600}"`, `"\n\t\r\x00\\\"$A\xffé😀"`},
	{`"\d \xZZ \x4 \u0041 \é $x $ \${y} $"`, `"\\d \\xZZ \\x4 \\u0041 \\é $x $ ${y} $"`},
	{`"a${b}${c}d"; "${x}"; "\\${x}"; "$${x}"`, `(template "a" $b $c "d"); (template $x); (template "\\" $x); (template "$" $x)`},
	{`"${ {a: "}"}.a }"`, `(template $(. (record (: "a" "}")) a))`},
	{"\"${\n  a\n  + b\n}\n# c\n// d\"", `(template $(+ a b) "\n# c\n// d")`},
	{"'\xff\x00' + \"\xfe\" # \xfd", `(+ "\xff\x00" "\xfe")`},

	// Names
	{`größe + 名前 + नाम + _1`, `(+ (+ (+ größe 名前) नाम) _1)`},
	{`let from = as + dialect; iffy`, `(let from (+ as dialect)); iffy`},
	{`a.if?.in.null`, `(. (?. (. a if) in) null)`},
	{"a.or\nb", `(. a or); b`},

	// Arrays and records
	{`[]; [1,]; [...a, b]`, `(array); (array 1); (array (spread a) b)`},
	{`{}; {a, b,}; {if: 1, true: 2}`, `(record); (record (: "a" a) (: "b" b)); (record (: "if" 1) (: "true" 2))`},
	{`{"a b": 1, [k]: 2, "${k}": 3, ...r}`, `(record (: "a b" 1) ([]: k 2) ([]: (template $k) 3) (: (spread r)))`},
	{`{a: if b { 1 } else { 2 }}`, `(record (: "a" (if b {1} {2})))`},

	// Operators
	{`a ?? b || c && not d == e + f * -g ^ h`, `(?? a (|| b (&& c (not (== d (+ e (* f (- (^ g h)))))))))`},
	{`a ^ b * c + d < e and f or g ?? h`, `(?? (|| (&& (< (+ (* (^ a b) c) d) e) f) g) h)`},
	{`a - b - c; a / b // c % d; a ?? b ?? c`, `(- (- a b) c); (% (// (/ a b) c) d); (?? (?? a b) c)`},
	{`a ^ b ^ c; -2 ^ 2; 2 ^ -1 * 3; (-2) ^ 2`, `(^ a (^ b c)); (- (^ 2 2)); (* (^ 2 (- 1)) 3); (^ (- 2) 2)`},
	{`!a == b; not a == b; not not a`, `(== (! a) b); (not (== a b)); (not (not a))`},
	{`a not in b; not a in b; (a < b) == c`, `(not in a b); (not (in a b)); (== (< a b) c)`},
	{`-f(a, ...b,)(c).d[e]`, `(- (index (. (call (call f a (spread b)) c) d) e))`},
	{`a[1:2]; a[:2]; a[1:]; a[:]`, `(slice a 1 2); (slice a - 2); (slice a 1 -); (slice a - -)`},

	// Assignments and jumps
	{`a = b | c; r.a[0].b += 1; a -= 1; a *= 2; a /= 3`, `(= a (| b c)); (+= (. (index (. r a) 0) b) 1); (-= a 1); (*= a 2); (/= a 3)`},
	{`f = fn(x) => n += x`, `(= f (func (param x) (+= n x)))`},
	{`a ?? return; a || throw b | c; a && b && continue; break outer`, `(?? a (return)); (|| a (throw (| b c))); (&& (&& a b) (continue)); (break outer)`},
	{`a ?? b || return c ?? d`, `(?? a (|| b (return (?? c d))))`},
	{`f ?? fn(x) => x | g`, `(?? f (func (param x) (| x g)))`},
	{"return\n1; return {a}", `(return); 1; (return (record (: "a" a)))`},

	// Pipelines
	{`xs | len + 1; xs | len * 2 + 1; xs | len > 0`, `(+ (| xs len) 1); (+ (* (| xs len) 2) 1); (> (| xs len) 0)`},
	{`[1] + [2] | sum; a | len + 1 | f; 2 == xs | len`, `(| (+ (array 1) (array 2)) sum); (| (+ (| a len) 1) f); (== 2 (| xs len))`},
	{`xs | first ?? 0; !xs | f; not xs | f`, `(?? (| xs first) 0); (| (! xs) f); (not (| xs f))`},
	{`x | a.b.c(1) | .a?.b[0] | ?.c`, `(| (| (| x (call (. (. a b) c) 1)) (index (?. (. row a) b) 0)) (?. row c))`},
	{`x | split(",")[0].a | f`, `(| (. (index (| x (call split ",")) 0) a) f)`},
	{`x | where(.a > 1 && !.b)`, `(| x (call where (&& (> (. row a) 1) (! (. row b)))))`},
	{`x | fn(a) => a > 1 && b | f`, `(| (| x (func (param a) (&& (> a 1) b))) f)`},
	{`x | fn(a) => fn(b) => b ?? throw c | f`, `(| (| x (func (param a) (func (param b) (?? b (throw c))))) f)`},
	{`x | fn(a) { a | g } | fn(b) => n += (b | h)`, `(| (| x (func (param a) {(| a g)})) (func (param b) (+= n (| b h))))`},
	{`if a { b } else { c } | f`, `(| (if a {b} {c}) f)`},

	// Functions
	{`pub fn f(a: Int | null, b = 1, ...c: Array,) -> String { a }`, `(pub-def f (func (param a (type Int null)) (param b 1) (...param c (type Array)) (type String) {a}))`},
	{`fn f(x) => x; fn(x: Int = 1) -> Int => x`, `(def f (func (param x) x)); (func (param x (type Int) 1) (type Int) x)`},
	{`fn() => {}; fn() => { x }; fn() => {a, b}; fn() => {...a}`, `(func (record)); (func {x}); (func (record (: "a" a) (: "b" b))); (func (record (: (spread a))))`},
	{`fn() => {"a${b}": 1}; fn() => { "a" }`, `(func (record ([]: (template "a" $b) 1))); (func {"a"})`},
	{`fn() => {[a[0]]: 1}; fn() => { [a, b] }; fn() => {for: 1}`, `(func (record ([]: (index a 0) 1))); (func {(array a b)}); (func (record (: "for" 1)))`},
	{`fn() => { l: while a {} }; fn() {}`, `(func {(while l a {})}); (func {})`},

	// Statements and control flow
	{``, ``},
	{";\n;a;;b;\n", `a; b`},
	{`pub let mut x: Int = 1`, `(pub-let-mut x (type Int) 1)`},
	{`outer: for {a} in b { for [c] in {d} { continue outer } }`, `(for outer (recordpattern (fieldpattern "a" a)) b {(for (arraypattern c) (record (: "d" d)) {(continue outer)})})`},
	{`if a { 1 } else if b { 2 } else {}`, `(if a {1} (if b {2} {}))`},
	{`1 + match a { _ => 2 } * try { 3 } catch { 4 }`, `(+ 1 (* (match a (arm _ 2)) (try-catch {3} {4})))`},
	{`try {} catch e {} finally {}; try {} finally {}`, `(try-catch-finally {} e {} {}); (try-finally {} {})`},
	{`import "a"; import 'b' as c; import {d, as as from,} from "e"`, `(import a); (import b c); (import e (importname d) (importname as from))`},

	// Patterns
	{`match a { -1 | 2.5 | -0.5 | "s" | true | null => 1, }`, `(match a (arm (orpattern -1 2.5f -0.5f "s" true null) 1))`},
	{`match a { [b, ..., c] if d => { e }, [...f] => n += 1; _ => return }`, `(match a (arm (arraypattern b (restpattern) c) d {e}) (arm (arraypattern (restpattern f)) (+= n 1)) (arm _ (return)))`},
	{`let {a, in: [b], "c d": e, ...f} = g`, `(let (recordpattern (fieldpattern "a" a) (fieldpattern "in" (arraypattern b)) (fieldpattern "c d" e) (restpattern f)) g)`},
	{`match {a} {}`, `(match (record (: "a" a)))`},

	// Newlines
	{"a\n-b\n(c)\n[d]\n{e}\n!f", `a; (- b); c; (array d); (record (: "e" e)); (! f)`},
	{"a -\nb +\n\n# c\nd", `(+ (- a b) d)`},
	{"a\n# one\n\n  // two 'x\n  | b\n&& c\n|| d\n?? e\nor f", `(?? (|| (&& (| a b) c) d) (|| e f))`},
	{"let a =\n fn() =>\n b |\n c", `(let a (func (| b c)))`},
	{"f(\na\n+ b,\n{\nc\n:\nd,\n},\n)", `(call f (+ a b) (record (: "c" d)))`},
	{"f(fn() {\na\nb\n})", `(call f (func {a; b}))`},
	{"try { a }\ncatch { b }\n\nfinally { c }", `(try-catch-finally {a} {b} {c})`},
	{"fn f()\n{\nif a\n{\nb\n}\nelse\nif c\n{\nd\n}\n{e}\n}", `(def f (func {(if a {b} (if c {d})); (record (: "e" e))}))`},
	{"let f = fn() => a\n{b}", `(let f (func a)); (record (: "b" b))`},
	{"match a {\n1\n| 2 |\n3 =>\nb\nc if d => {\ne\n}\n{f} => g,\n-1 => h\n}", `(match a (arm (orpattern 1 2 3) b) (arm c d {e}) (arm (recordpattern (fieldpattern "f" f)) g) (arm -1 h))`},
	{"l:\nfor a in b {}", `(for l a b {})`},
	{"// first\na // b\n//", `(// a b)`},

	// Commands
	{`´ ls  -la *.go ~/a|wc ´`, `(command (program ls -la *.go ~/a) (program wc))`},
	{`´a {} [%s] b=c d#e #f $ g$ h$/ // é´`, `(command (program a {} [%s] b=c d#e #f $ g$ h$/ // é))`},
	{`´a b'c ´'"d\t${e}"\ \*${f} "" ''´`, "(command (program a b+‹c ´›+‹d\t›+‹$e›+‹ ›+‹*›+$f ‹› ‹›))"},
	{`´a "$HOME;" ${´b ${c}´}´`, `(command (program a ‹$HOME;› $(command (program b $c))))`},
	{"´a \\\n b \\\n c\\\nd |\n e´", `(command (program a b c+d) (program e))`},
	{`´A=1 B= C="x"y D=${d} "E"=2 F=3´`, `(command (program (A= 1) (B= ) (C= ‹x›+y) (D= $d) ‹E›+=2 F=3))`},
	{`´<i a>o b >> p 2>e 2>> ${f} a2>q´`, `(command (program a b a2 (0< i) (1> o) (1>> p) (2> e) (2>> $f) (1> q)))`},
	{`´a &>o &>> p 2>&1 >&2 1>&2|b´`, `(command (program a (1&> o) (1&>> p) (2>&1) (1>&2) (1>&2)) (program b))`},
	{`if !´a´ { x | ´b´ | c }`, `(if (! (command (program a))) {(| (| x (command (program b))) c)})`},
}

func ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

func parse(t *testing.T, text string) *ast.File {
	t.Helper()
	file, err := grammar.Parse(&ast.Source{Name: "test.ish", Text: text})
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return file
}

func TestShapes(t *testing.T) {
	for _, c := range shapes {
		source, want := ticks(c.source), ticks(c.want)
		for _, text := range []string{source, source + "\n", "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")} {
			file := parse(t, text)
			if got := dump(file); got != want {
				t.Errorf("%q\n got %s\nwant %s", text, got, want)
			}
			checkNesting(t, file)
		}
	}
}

// checkNesting checks that each node lies within its parent.
func checkNesting(t *testing.T, file *ast.File) {
	t.Helper()
	ast.Inspect(file, func(parent ast.Node) bool {
		ast.Children(parent, func(child ast.Node) {
			if in, out := child.Span(), parent.Span(); in.Start < out.Start || in.End > out.End || in.Start > in.End {
				t.Errorf("%q: %T at %v is outside %T at %v", file.Source.Text, child, in, parent, out)
			}
		})
		return true
	})
}

func TestRanges(t *testing.T) {
	// Each want is the text of every node within the first statement, parents first.
	for source, want := range map[string]string{
		`(a + é) * -(c)`:            `(a + é) * -(c)·a + é·a·é·-(c)·c`,
		`(f)(...x).y[1:]`:           `(f)(...x).y[1:]·(f)(...x).y·(f)(...x)·f·...x·x·y·1`,
		`(x) | m.f(1)[0] | .a`:      `(x) | m.f(1)[0] | .a·(x) | m.f(1)[0]·(x) | m.f(1)·x·m.f(1)·m.f·m·f·1·0·.a··a`,
		`x = fn(a: T = 1) => (a)`:   `x = fn(a: T = 1) => (a)·x·fn(a: T = 1) => (a)·a: T = 1·a·T·T·1·a`,
		`pub fn f() { return } # c`: `f·fn f() { return }·{ return }·return·return`,
		`l: for [a, ...b] in c {}`:  `l·[a, ...b]·a·...b·b·c·{}`,
		`{a, "b": "x${c}"}`:         `{a, "b": "x${c}"}·a·a·a·"b": "x${c}"·"b"·"x${c}"·c`,
		`match a { -1 if b => c }`:  `match a { -1 if b => c }·a·-1 if b => c·-1·b·c`,
		"` A=b c'd' 2> e `":         "` A=b c'd' 2> e `·A=b c'd' 2> e·A=b·b·c'd'·2> e·e",
	} {
		stmt := parse(t, source).Body.Stmts[0]
		var texts []string
		ast.Inspect(stmt, func(node ast.Node) bool {
			if at := node.Span(); node != ast.Node(stmt) {
				texts = append(texts, source[at.Start:at.End])
			}
			return true
		})
		if got := strings.Join(texts, "·"); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestRangesThatAreNotNodes(t *testing.T) {
	binary := parse(t, `"a${b}c" not  in d`).Body.Stmts[0].(*ast.ExprStmt).X.(*ast.Binary)
	got := []ast.Range{binary.OpRange}
	for _, part := range binary.X.(*ast.Template).Parts {
		got = append(got, part.Range)
	}
	want := []ast.Range{{Start: 9, End: 16}, {Start: 1, End: 2}, {Start: 2, End: 6}, {Start: 6, End: 7}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCommentsAndDialect(t *testing.T) {
	source := "\uFEFF#!/usr/bin/env ish\r\ndialect \"bash\" # a\r\n  // b\r\nf(\"# no\", #\xff\r\n)#"
	file := parse(t, source)
	var got []string
	for _, comment := range file.Comments {
		if got = append(got, comment.Text); source[comment.Start:comment.End] != comment.Text {
			t.Errorf("%q has the range %v", comment.Text, comment.Range)
		}
	}
	if want := []string{"#!/usr/bin/env ish", "# a", "// b", "#\xff", "#"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if file.Dialect == nil || file.Dialect.Name != "bash" || dump(file) != `(call f "# no")` {
		t.Errorf("got dialect %v and body %s", file.Dialect, dump(file))
	}
}

func TestConcurrentUse(t *testing.T) {
	var trees [4][]*ast.Block
	var group sync.WaitGroup
	for i := range trees {
		group.Go(func() {
			for _, c := range shapes {
				if file, err := grammar.Parse(&ast.Source{Text: ticks(c.source)}); err == nil {
					trees[i] = append(trees[i], file.Body)
				}
			}
		})
	}
	group.Wait()
	for _, other := range trees {
		if len(other) != len(shapes) || !reflect.DeepEqual(other, trees[0]) {
			t.Error("goroutines disagree")
		}
	}
}
