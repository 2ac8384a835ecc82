package shparse

import (
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/diag"
)

func parseZsh(text string) *Script { return Parse(&diag.Source{Text: text}, Options{Zsh: true}) }

// outline spells the fields of a tree that are set, apart from its places.
func outline(s *Script, x any) string {
	switch x := x.(type) {
	case *syntax.Lit:
		return x.Value
	case *syntax.Word:
		parts := outline(s, x.Parts)
		return "<" + parts[1:len(parts)-1] + ">"
	case *syntax.ParamExp:
		return "$" + outline(s, s.Param(x))
	case *ZshSubscript:
		return outline(s, struct{ From, To *ZshIndex }{&x.From, x.To})
	case syntax.Pos:
		return ""
	case byte:
		return string(x)
	case fmt.Stringer:
		return x.String()
	}
	var items []string
	switch v := reflect.Indirect(reflect.ValueOf(x)); v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			items = append(items, outline(s, v.Index(i).Interface()))
		}
		return "[" + strings.Join(items, " ") + "]"
	case reflect.Struct:
		for field, value := range v.Fields() {
			if value.Kind() == reflect.Bool && value.Bool() {
				items = append(items, field.Name)
			} else if !value.IsZero() && field.Type != reflect.TypeFor[syntax.Pos]() {
				items = append(items, field.Name+":"+outline(s, value.Interface()))
			}
		}
		name := strings.TrimPrefix(v.Type().Name(), "Zsh")
		if len(items) == 1 && (name == "Stmt" || name == "CallExpr" || name == "Index" || name == "Flag") {
			_, only, _ := strings.Cut(items[0], ":")
			return only
		}
		return choose(name == "Param", "", name) + "{" + strings.Join(items, " ") + "}"
	default:
		return fmt.Sprint(x)
	}
}

// zshWords has words, each with its outline.
var zshWords = [][2]string{
	{`$a[1,-2]x`, `${Name:a Subscripts:[{From:<1> To:<-2>}]} x`},
	{`$#a$+b[k]$#`, `${Length Name:a} ${IsSet Name:b Subscripts:[{From:<k>}]} ${Name:#}`},
	{`$=a$~~b$^c$10`, `${Split:1 Name:a} ${GlobSubst:2 Name:b} ${RcExpand:1 Name:c} ${Name:10}`},
	{`$f:t:r:z`, `${Name:f Modifiers:[Modifier{Name:t} Modifier{Name:r}]} :z`},
	{`${f:h2:gs/a/&b/}`, `${Name:f Modifiers:[Modifier{Name:h Count:2} Modifier{Name:s Global Old:<a> New:<&b>}]}`},
	{`${(@s.:.j[,]q-)a}`, `${Flags:[@ Flag{Name:s Args:[:]} Flag{Name:j Args:[,]} q-] Name:a}`},
	{`${(l:$n::0:)a}`, `${Flags:[Flag{Name:l Number:<${Name:n}> Args:[0]}] Name:a}`},
	{`${${a#b}[1][2]}`, `${Nested:${Name:a Op:# Word:<b>} Subscripts:[{From:<1>} {From:<2>}]}`},
	{`${"$(a)"}`, `${Nested:DblQuoted{Parts:[CmdSubst{Stmts:[[<a>]]}]}}`},
	{`${:-{a} b}${#:-c}`, `${Op::- Word:<{a} b>} ${Length Op::- Word:<c>}`},
	{`${a::=b}${a:^^b}`, `${Name:a Op:::= Word:<b>} ${Name:a Op::^^ Word:<b>}`},
	{`${a//#b\//}${a:/b}`, `${Name:a Op:// Word:<#b\/> With:<>} ${Name:a Op::/ Word:<b>}`},
	{`${a: -1:$n:u}`, `${Name:a Op:: Word:< -1> With:<${Name:n}> Modifiers:[Modifier{Name:u}]}`},
	{`${a[(i+1),(n:2:I)z]}`, `${Name:a Subscripts:[{From:<(i+1)> To:Index{Flags:[Flag{Name:n Number:<2>} I] Word:<z>}}]}`},
	{`"${a:-'\b'}${a#'b'}"`, `DblQuoted{Parts:[${Name:a Op::- Word:<'\\b'>} ${Name:a Op:# Word:<SglQuoted{Value:b}>}]}`},
	{`${a b}${a:n}`, "${Bad:bad substitution Name:a} ${Bad:unrecognized modifier `n' Name:a}"},
	{`$(([#16] 1.5*$a))$[b[1]]`, `ArithmExp{X:<[#16] 1.5* ${Name:a}>} ArithmExp{Bracket X:<b[1]>}`},
	{`$((a) )`, `CmdSubst{Stmts:[Subshell{Stmts:[[<a>]]}]}`},
	{`$(<f)`, `CmdSubst{Stmts:[[Redirect{Op:< Word:<f>}]]}`},
	{"`a \\`b\\``", `CmdSubst{Stmts:[[<a> <CmdSubst{Stmts:[[<b>]]}>]]}`},
	{`=(a)`, `ProcSubst{Op:=( Stmts:[[<a>]]}`},
	{`(#i)(a|b c)<1-9>*(.N)`, `(#i)(a|b c)<1-9>*(.N)`},
}

// zshCommands has scripts, each with the outline of its last statement.
var zshCommands = [][2]string{
	{`{a b}`, `Block{Stmts:[[<a> <b>]]}`},
	{`{} always { a }`, `TryClause{Try:Block{} Always:Block{Stmts:[[<a>]]}}`},
	{`if [[ a ]] { b } elif (c) { } else { d }`, `IfClause{Cond:[TestClause{X:<a>}] Then:[[<b>]] Else:IfClause{Cond:[Subshell{Stmts:[[<c>]]}] Else:IfClause{Then:[[<d>]]}}}`},
	{`if a=1 then b=2 fi`, `IfClause{Cond:[[Assign{Name:a Value:<1>}]] Then:[[Assign{Name:b Value:<2>}]]}`},
	{`{ while a }`, `Block{Stmts:[WhileClause{Short Cond:[[<a>]]}]}`},
	{`until ((a)) b`, `WhileClause{Until Short Cond:[ArithmCmd{X:<a>}] Do:[[<b>]]}`},
	{`for a b (c d) e`, `ForClause{Short Loop:WordIter{Names:[a b] Items:[<c> <d>]} Do:[[<e>]]}`},
	{"foreach a (b)\nc\nend", `ForClause{Foreach Loop:WordIter{Name:a Items:[<b>]} Do:[[<c>]]}`},
	{`for ((;a;)) { }`, `ForClause{Braces Loop:CStyleLoop{Cond:<a>}}`},
	{`repeat 2; do a; done`, `RepeatClause{Count:<2> Do:[[<a>]]}`},
	{`case a { (b|c)d) ;| ( e | f g ) h }`, `CaseClause{Braces Word:<a> Items:[CaseItem{Op:;;& Patterns:[<(b|c)d>]} CaseItem{Op:;; Patterns:[<e> <f   g>] Stmts:[[<h>]]}]}`},
	{`() { a } b`, `FuncDecl{Parens Body:Block{Stmts:[[<a>]]} Args:[<b>]}`},
	{`function a 'b' {}`, `FuncDecl{RsrvWord Names:[a b] Body:Block{}}`},
	{`a b () c`, `FuncDecl{Parens Names:[a b] Body:[<c>]}`},
	{`a[1,2]=(b [k]=c) 1+=d`, `[Assign{Name:a Index:<1 , 2> Array:ArrayExpr{Elems:[ArrayElem{Value:<b>} ArrayElem{Index:<k> Value:<c>}]}} Assign{Append Name:1 Value:<d>}]`},
	{`integer -g a b=1`, `DeclClause{Variant:integer Args:[Assign{Naked Value:<-g>} Assign{Naked Name:a} Assign{Name:b Value:<1>}]}`},
	{`nocorrect noglob a &!`, `Stmt{Cmd:[<noglob> <a>] Background Disown}`},
	{`a >!b 2>>|c >&|d >>&e {f}<&-`, `Stmt{Cmd:[<a>] Redirs:[Redirect{Op:>| Word:<b>} Redirect{Op:>>| N:2 Word:<c>} Redirect{Op:&>| Word:<d>} Redirect{Op:&>> Word:<e>} Redirect{Op:<& N:{f} Word:<->}]}`},
	{`! a |& b`, `Stmt{Cmd:BinaryCmd{Op:|& X:[<a>] Y:[<b>]} Negated}`},
	{`[[ ! a = (b|c) || -a d && (e<f) ]]`, `TestClause{X:BinaryTest{Op:|| X:UnaryTest{Op:! X:BinaryTest{Op:= X:<a> Y:<(b|c)>}} Y:BinaryTest{Op:&& X:UnaryTest{Op:-e X:<d>} Y:ParenTest{X:BinaryTest{Op:< X:<e> Y:<f>}}}}}`},
	{"a <<E\n$b[1]\nE", "Stmt{Cmd:[<a>] Redirs:[Redirect{Op:<< Word:<E> Hdoc:<${Name:b Subscripts:[{From:<1>}]} \n>}]}"},
	{"alias a='a b ' c=d\na c c", `[<a> <b> <d> <c>]`},
	{"alias a=b; a", `[<a>]`},
	{"alias -g G='| b'\na G 'G'", `BinaryCmd{Op:| X:[<a>] Y:[<b> <SglQuoted{Value:G}>]}`},
	{"alias -s c=b\na.c", `[<b> <a.c>]`},
	{"alias a=b\nsetopt no_aliases\na", `[<a>]`},
	{"setopt RC_QUOTES\n'a''b'", `[<SglQuoted{Value:a'b}>]`},
}

// zshErrors has scripts, in which ▸ marks the error, and whether more text could mend each.
var zshErrors = map[string]bool{
	"a ▸}": false, "a; ▸fi": false, "a | ▸| b": false, "a ▸;;": false, "[[ ▸a b ]]": false, "for ▸- in a; b": false,
	"a >▸;": false, "a b(c;d▸)": false, "alias a='b |'\na ▸)": false, "a `b` ▸)": false, "a <<E\n▸$(b\nE\n": false,
	"a ▸'b": true, "a ▸${b": true, "▸{ a": true, "▸if a; then b": true, "a &▸&": true, "▸case a in b)": true, "a=▸(b": true, "function ▸`b": true,
}

func TestZshTrees(t *testing.T) {
	for _, c := range zshWords {
		s := parseZsh(": " + c[0])
		if s.Err != nil {
			t.Errorf("%s: %v", c[0], s.Err)
		} else if got := outline(s, s.Stmts[0].Cmd); got != "[<:> <"+c[1]+">]" {
			t.Errorf("%s gives\n%s, not\n%s", c[0], got, c[1])
		}
	}
	for _, c := range zshCommands {
		s := parseZsh(c[0])
		if s.Err != nil {
			t.Errorf("%s: %v", c[0], s.Err)
		} else if got := outline(s, s.Stmts[len(s.Stmts)-1]); got != c[1] {
			t.Errorf("%s gives\n%s, not\n%s", c[0], got, c[1])
		}
	}
}

func TestZshErrors(t *testing.T) {
	for marked, incomplete := range zshErrors {
		before, after, _ := strings.Cut(marked, "▸")
		s := parseZsh(before + after)
		if s.Err == nil || s.Err.Incomplete != incomplete || s.Err.Range.Start != len(before) {
			t.Errorf("%q gives %#v", marked, s.Err)
		}
	}
	if s := parseZsh("a\nb; c\nd; )"); len(s.Stmts) != 3 {
		t.Errorf("%d commands are kept, not the 3 on the lines before the error", len(s.Stmts))
	}
}

func TestZshAcceptsTheSame(t *testing.T) {
	if _, err := exec.LookPath("zsh"); err != nil {
		t.Skip("zsh is not installed")
	}
	for _, c := range zshCommands {
		if out, err := exec.CommandContext(t.Context(), "zsh", "-fnc", "f() {\n"+c[0]+"\n}").CombinedOutput(); err != nil {
			t.Errorf("zsh refuses %q: %s", c[0], out)
		}
	}
}

func TestZshLimits(t *testing.T) {
	for _, opener := range []string{"(", "{ ", "$(", "${", `"${a:-`, "$a[", "$((", "if ", "a() ", "time ", "\"$(a[)\"\n", ":<<E\n$("} {
		if s := parseZsh(strings.Repeat(opener, 20_000)); s.Err == nil {
			t.Errorf("%q may be repeated without limit", opener)
		}
	}
}

func FuzzZsh(f *testing.F) {
	for _, c := range append(zshCommands, zshWords...) {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := parseZsh(text)
		for _, stmt := range s.Stmts {
			for node := range syntax.Preorder(stmt) {
				if start, end := node.Pos().Offset(), node.End().Offset(); start > end || int(end) > len(s.Text) {
					t.Fatalf("%T is at %d to %d in %q", node, start, end, s.Text)
				}
				if x, ok := node.(*syntax.ParamExp); ok && s.Param(x) == nil {
					t.Fatal("an expansion has no ZshParam")
				}
			}
		}
	})
}
