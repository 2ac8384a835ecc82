package psparse_test

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

func parse(text string) (*psparse.Script, error) {
	return psparse.Parse(&diag.Source{Name: "script", Text: text})
}

// sketch shows a tree with the fields that are set, and without its spans.
func sketch(v reflect.Value) string {
	switch n := v.Interface().(type) {
	case *psparse.Number:
		return fmt.Sprint(n.Value)
	case *psparse.String:
		if n.Quoting == psparse.Bare {
			return n.Value
		}
		return fmt.Sprintf("%q", n.Value)
	case *psparse.Variable:
		return map[bool]string{false: "$", true: "@"}[n.Splat] + strings.TrimPrefix(n.Scope+":"+n.Name, ":")
	case *psparse.TypeName:
		return "<" + n.Name + ">"
	case psparse.Span, psparse.Quoting:
		return ""
	case byte:
		return string(n)
	case string:
		return n
	}
	if v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		return sketch(v.Elem())
	}
	var parts []string
	if v.Kind() == reflect.Slice {
		for _, item := range v.Seq2() {
			parts = append(parts, sketch(item))
		}
		return strings.Join(parts, " ")
	}
	for field, value := range v.Fields() {
		switch {
		case value.IsZero():
		case value.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		case sketch(value) != "":
			parts = append(parts, sketch(value))
		}
	}
	if name := v.Type().Name(); name != "Block" {
		return name + "(" + strings.Join(parts, " ") + ")"
	}
	return "{" + strings.Join(parts, " ") + "}"
}

// eachLine reads lines of a script, ==> and what comes of it. In both, ´ stands for a backtick; ¶ ends a line.
func eachLine(cases string, check func(text, want string)) {
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		text, want, _ := strings.Cut(strings.NewReplacer("´", "`", "¶", "\n").Replace(line), "==>")
		check(strings.TrimRight(text, " "), strings.TrimSpace(want))
	}
}

const trees = `
1 + 2 * 3 - 4                        ==> Binary(- Binary(+ 1 Binary(* 2 3)) 4)
-not $a -ieq 1 -and $b -cmatch 'x'   ==> Binary(and Binary(eq Unary(not $a) 1) Binary(cmatch $b "x"))
'{0}' -f 1, 2..3                     ==> Binary(f "{0}" Binary(.. Array(1 2) 3))
$a ?? $b ? 1 : ,2                    ==> Ternary(Binary(?? $a $b) 1 Array(2))
[int]$a.b[0]++                       ==> Cast(<int> Unary(++ Index(Member($a b) 0) Postfix))
[a.b[int, [c[]]]]::new(1, 2).$x      ==> Member(Call(Member(TypeLiteral(<a.b[int,c[]]>) new Static) 1 2) $x)
${a}?.b?[1]; $a?.b                   ==> Index(Member($a b Optional) 1 Optional) Member($a? b)
$a.Where{ 1 }; $a::m[int]()          ==> Call(Member($a Where) ScriptBlock({1})) Call(Member($a m Static) <int>)
$a, [int]$b = $c += if (1) { 2 }     ==> Assign(= Array($a Cast(<int> $b)) Assign(+= $c If(Clause(1 {2}))))
"a$Env:b.c$(1)´t"                    ==> Expandable("a" $env:b ".c" SubExpr({1}) "\t")
@{ a = 1; 'b' = f¶ $c = @() }        ==> Hash(Entry(a 1) Entry("b" Command(f)) Entry($c SubExpr({} AsArray)))
f 1+2 -a -b:1,2 -1 @c $d.e $d/e      ==> Command(f 1+2 Parameter(a) Parameter(b Array(1 2)) -1 @c Member($d e) Expandable($d "/e"))
./$a .$b                             ==> Command(./$a . $b)
"$($a[´"b´"] + ""c"" + "")"          ==> Expandable(SubExpr({Binary(+ Binary(+ Index($a "b") "c") "")}))
f --a=b -c"d e" -- -f                ==> Command(f --a=b -cd e -- -f)
f --% $a "|" | g                     ==> Pipeline(Element(Command(f Verbatim($a "|"))) Element(Command(g)))
& $f; . ./a.ps1; .\b.ps1; 7z; ..\c   ==> Command(& $f) Command(. ./a.ps1) Command(.\b.ps1) Command(7z) Command(..\c)
f 2>&1 >> a b *> $null               ==> Pipeline(Element(Command(f b) Redirect(2) Redirect(1 Append a) Redirect(* $null)))
a && b || c; d &                     ==> Chain(|| Chain(&& Command(a) Command(b)) Command(c)) Background(Command(d))
:l for ($i;;$j) { break l }          ==> For(l $i $j {Jump(break l)})
do { } until (1); foreach ($a in b) { } ==> While(1 {} Do Until) ForEach($a Command(b) {})
switch -r -file a { b { } default { 1 } } ==> Switch(Regex File a Clause(b {}) {1})
try { } catch [a], [b] { } finally { 1 } ==> Try({} Catch(<a> <b> {}) {1})
filter f([int]$a = 1) { 2 }          ==> Function(f Filter ScriptBlock(Param(a Attribute(<int> IsType) 1) HasParams {2}))
{ [a(1, b, c = 2)] param() end { } } ==> ScriptBlock(Attribute(<a> 1 NamedArg(b) NamedArg(c 2)) HasParams HasNamedBlocks {})
class a : b { static $c; a() : base(1) { } } ==> Class(a <b> Property(Param(c) Static) Method(a CallsBase 1 ScriptBlock({})))
enum e : byte { a; b = 2 }           ==> Enum(e <byte> NamedArg(a) NamedArg(b 2))`

func TestTrees(t *testing.T) {
	eachLine(trees, func(text, want string) {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			script, err := parse(strings.ReplaceAll(text, "\n", lineEnd))
			if err != nil {
				t.Errorf("%s\n%v", text, err)
			} else if got := sketch(reflect.ValueOf(script.Body.End.Stmts)); got != want {
				t.Errorf("%s\n got %s\nwant %s", text, got, want)
			}
		}
	})
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]any{
		"2147483647": 2147483647, "2147483648": int64(2147483648), "-2147483648": -2147483648, "1.": 1.0, "1e2l": int64(100),
		"0xffffffff": -1, "0x0ffffffff": int64(4294967295), "0xffy": int8(-1), "0b11111111": -1, "255uy": uint8(255), "2n": big.NewInt(2),
		"2GB": int64(2 << 30), "1.5kb": 1536.0, "1.50d": psparse.Decimal("1.50"), "9223372036854775808": psparse.Decimal("9223372036854775808"),
		"1" + strings.Repeat("0", 30): 1e30,
	} {
		script, err := parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := script.Body.End.Stmts[0].(*psparse.Number).Value; !reflect.DeepEqual(got, want) {
			t.Errorf("%s is the %T %[2]v, want the %T %[3]v", text, got, want)
		}
	}
}

func TestHeading(t *testing.T) {
	script, err := parse("#Requires -Version 7\n<# a #> using namespace System.IO\n1 #requires -x\n")
	if err != nil {
		t.Fatal(err)
	}
	got := sketch(reflect.ValueOf(script.Requires)) + sketch(reflect.ValueOf(script.Using))
	if want := "Command(requires Parameter(Version) 7)Using(namespace System.IO)"; got != want || len(script.Comments) != 3 {
		t.Errorf("got %s and %d comments, want %s and 3", got, len(script.Comments), want)
	}
}

// A … marks an error that more input could mend.
const mistakes = `
if (1) {¶2                 ==> 1:8 this has no closing ´}´ …
'a                         ==> 1:1 this has no closing ´'´ …
1 +                        ==> 1:4 expected a value, found the end of the text …
f |¶                       ==> 2:1 expected a command or an expression, found the end of the text …
try { }                    ==> 1:8 expected ´catch´ or ´finally´, found the end of the text …
@"¶a¶ "@                   ==> 1:1 this has no closing ´"@´: it must be at the very start of a line …
if ($a == 1) { }           ==> 1:8 unexpected ´==´: compare with -eq, -ne, -lt, -le, -gt or -ge
if ($a <= 1) { }           ==> 1:8 unexpected ´<=´: compare with -eq, -ne, -lt, -le, -gt or -ge
sort < a                   ==> 1:6 unexpected ´<´: compare with -lt, and pipe a file in with Get-Content
if (1) { } else if (2) { } ==> 1:17 expected ´{´, found ´if´: write elseif as one word
$a -equals 1               ==> 1:4 -equals is not an operator between two values
"$a: b"                    ==> 1:2 this variable has no name: before a colon, write the name in braces: ${name}:
1 = 2                      ==> 1:1 only a variable, a property or an element can be assigned
f | 1                      ==> 1:5 an expression can only be the first element of a pipeline
foreach ($a in 1) { } | f  ==> 1:23 unexpected ´|´: to pipe the output of a statement, put it in $( … )
@{ a = 1; A = 2 }          ==> 1:11 the key "A" is already in this hashtable
param($a, $A)              ==> 1:11 there is already a parameter $A
f 1>&2                     ==> 1:3 a stream can only be merged into the output, as in 2>&1
256uy                      ==> 1:1 this number does not fit its type
1; using module a          ==> 1:4 ´using´ must come before every other statement`

func TestMistakes(t *testing.T) {
	eachLine(mistakes, func(text, want string) {
		_, err := parse(text)
		if !diag.Is(err, diag.Parse) {
			t.Errorf("%s\ngave %v", text, err)
			return
		}
		e := diag.From(err)
		got := strings.TrimPrefix(e.String(), "script:") + " " + strings.TrimSuffix(e.Message+": "+e.Hint, ": ")
		if e.Incomplete {
			got += " …"
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	})
}

// TestLongInput would overflow the stack, or take minutes, if recursion or going back had no bounds.
func TestLongInput(t *testing.T) {
	for _, piece := range []string{
		"(", "{", "$(", `"$(`, "@{a=", "-", "!", ",", "[a]", "[a[", "[a({", "$a=", "1+", "1?1:", "$a[", "a|", "a&&", "1,", "[a]\n",
		"if(1){", "\n", " ", "#requires -a\n", "<##>", "-a ", "a.", "$a.b[c", "$a.b[c[", "1", "f -a'b'", "$a.b(",
	} {
		start := time.Now()
		if _, err := parse(strings.Repeat(piece, 100_000)); err != nil && !diag.Is(err, diag.Parse) || time.Since(start) > 10*time.Second {
			t.Errorf("%q over and over gave %v after %v", piece, err, time.Since(start))
		}
	}
}

func FuzzParse(f *testing.F) {
	eachLine(trees+mistakes, func(text, _ string) { f.Add(text) })
	files, _ := filepath.Glob("../../../conformance/cases/pwsh/*.txt")
	for _, file := range files {
		cases, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for c := range strings.SplitSeq(string(cases), "\n=== ") {
			_, c, _ = strings.Cut(c, "\n")
			c, _, _ = strings.Cut(c, "\n--- ")
			f.Add(c)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkRange := func(r diag.Range) {
			if r.Start < 0 || r.End < r.Start || r.End > len(text) {
				t.Fatalf("%v is not within the text", r)
			}
		}
		script, err := parse(text)
		if err != nil {
			checkRange(diag.From(err).Range)
			return
		}
		psparse.Walk(script.Body, func(n psparse.Node) bool { checkRange(n.Range()); return true })
	})
}
