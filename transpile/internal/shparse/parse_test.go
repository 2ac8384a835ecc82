package shparse

import (
	"os/exec"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/diag"
)

func parse(text string) *Script { return Parse(&diag.Source{Text: text}, Options{}) }

const aliasing = "shopt -s expand_aliases\n"

// mends has scripts that Bash accepts, each with its mended text if that differs.
var mends = [][2]string{
	{"echo $((a) | b)", "echo $( (a) | b)"},
	{"((a); (b))", "( (a); (b))"},
	{`echo $((a $op "b")) $(( )) $[1 2]`, `echo $(("a $op b")) $((0 )) $["1 2"]`},
	{"((a[i]++, b = c ? d : -e, 16#ff))"},
	{"for ((i = 0; i $lt 3;)); do :; done", `for ((i = 0;" i $lt 3";)); do :; done`},
	{`m[x.y]=${m[a 'b$']}${s:1:}`, `m["x.y"]=${m["a b\$"]}${s:1:0}`},
	{"let 'a = 1' b=(1+2) c++; let"},
	{"echo ${a b} ${#a-b} ${a~~} ${###} ${!-a}", "echo " + badSubstitution + " " + badSubstitution + " ${a~~} ${###} ${!-a}"},
	{"export a-b=1 c[; for 1 in a; do a[1]=x b=(1 2) c; done"},
	{"declare 2>f a=1 >g", "declare   a=1 2>f >g"},
	{"cat <<E\nx", "cat <<E\nx\nE\n"},
	{"cat <<$E\nx\n$E\n", "cat <<" + spareDelimiter + "\nx\n" + spareDelimiter + "\n"},
	{"a=$(cat <<E\nx\nE)", "a=$(cat <<E\nx\nE\n)"},
	{"cat <<E\n$(if)\nE\n", "cat <<E\n" + badSubstitution + "\nE\n"},
	{"a+b() { :; }; 'q'() (:); function f (:)", "a+b() { :; }; 'q'() (:); function f() (:)"},
	{"f() { :; } && f", "{ f() { :; } ; }&& f"},
	{"! ! a; time ! b; !", "a; ! time b; ! : "},
	{"a=([k]+=v [e]= [x]* =y)", "a=([k]+=v [e]='' [x]* =y)"},
	{"echo `a \\`b \\\\\\$c\\``", `echo $(a $(b $c))`},
	{"echo `if`", "echo $(eval -- 'if')"},
	{"[[ a =~ (b c|#)$ ]]; echo @(')'|b) '\r\n' \xff\n\n"},
}

// refusals has scripts that Bash refuses, each with a part of the message.
var refusals = [][2]string{
	{"if a; then fi", "`then` must be followed by a command"},
	{"f() echo", "compound command"},
	{"in", "`in` can only"},
	{"()", "must be followed by a command"},
	{"echo a(b)", "unexpected `(`"},
	{"a=(b; c)", "unexpected `;`"},
	{"a | ! b", "`!`"},
	{"echo ${a", "without matching"},
	{"if a; then\r\nb\r\nfi\r\n", "CRLF"},
	{"\x7fELF\x00", "binary"},
}

func TestMends(t *testing.T) {
	for _, c := range mends {
		want := c[1]
		if want == "" {
			want = c[0]
		}
		s := parse(c[0])
		if s.Err != nil || s.Text != want {
			t.Errorf("%q: got %q, %v; want %q", c[0], s.Text, s.Err, want)
		}
		for node := range syntax.Preorder(&syntax.File{Stmts: s.Stmts}) {
			if lit, ok := node.(*syntax.Lit); ok && !strings.Contains(s.Text, lit.Value) {
				t.Errorf("%q: the literal %q is not restored", c[0], lit.Value)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range append([][2]string{{"\xff\xfea\x00", "UTF-16"}, {strings.Repeat("$(", 100_000), "1000 levels"}}, refusals...) {
		if s := parse(c[0]); s.Err == nil || !strings.Contains(s.Err.Message, c[1]) || len(s.Stmts) > 0 {
			t.Errorf("%.40q: got %v, want %q", c[0], s.Err, c[1])
		}
	}
}

func bash(t *testing.T, args ...string) ([]byte, error) {
	t.Helper()
	if exec.CommandContext(t.Context(), "bash", "-c", "((BASH_VERSINFO >= 5))").Run() != nil {
		t.Skip("needs bash 5")
	}
	return exec.CommandContext(t.Context(), "bash", args...).Output()
}

func TestBashAgrees(t *testing.T) {
	for i, c := range append(mends[:len(mends):len(mends)], refusals[:len(refusals)-1]...) {
		if _, err := bash(t, "-O", "extglob", "-nc", c[0]); (err == nil) != (i < len(mends)) {
			t.Errorf("%q: bash -n gave %v", c[0], err)
		}
	}
}

func TestAliases(t *testing.T) {
	for _, c := range [][3]string{
		{"alias a=b; a\n", "a; x=1 a a; 'a'", "b ; x=1 b a; 'a'"},
		{"alias a='b ' b='b -l' c=d\n", "a c c", "b -l  d c"},
		{"if :; then alias a='{ b |'; fi\n", "a c; }", "{ b | c; }"},
		{"f() { alias a=b; }; alias c=$d e=f; unalias e\n", "a; c; e", "a; c; e"},
	} {
		if s := parse(aliasing + c[0] + c[1]); s.Err != nil || s.Text != aliasing+c[0]+c[2] {
			t.Errorf("%q: got %q, %v", c, s.Text, s.Err)
		}
	}
}

func TestLinesBeforeAnError(t *testing.T) {
	text := byteOrderMark + aliasing + "alias a='b c'\na $((1 2))\nd; if e; then\n"
	s := parse(text)
	if len(s.Stmts) != 3 || s.Err == nil || !s.Err.Incomplete || s.Err.Range.Start != strings.Index(text, "then") {
		t.Fatalf("got %d commands and %+v", len(s.Stmts), s.Err)
	}
}

func TestPrecedenceInTests(t *testing.T) {
	x := parse("[[ ! a && b || c ]]").Stmts[0].Cmd.(*syntax.TestClause).X.(*syntax.BinaryTest)
	if x.Op != syntax.OrTest || x.X.(*syntax.BinaryTest).X.(*syntax.UnaryTest).Op != syntax.TsNot {
		t.Error("not grouped as ((! a) && b) || c")
	}
}

func TestOtherForms(t *testing.T) {
	w := Word(&diag.Source{Text: `#a (b); "c d"$e`})
	if w.Err != nil || len(w.Word.Parts) != 3 || w.Word.Parts[0].(*syntax.Lit).Value != "#a (b); " {
		t.Errorf("Word: %+v", w)
	}
	if f := parse("echo 'a $b'").Fragment(5, 11, true); f.Offset(f.Word.Parts[1].Pos()) != 8 {
		t.Errorf("Fragment: %+v", f)
	}
	if e := Elements(&diag.Source{Text: "[a]+=b [c]=d"}); len(e.Elems) != 2 || !e.Appends(e.Elems[0]) || e.Appends(e.Elems[1]) {
		t.Errorf("Elements: %+v", e)
	}
}

func TestDescribeMatchesBash(t *testing.T) {
	for _, body := range []string{
		"{ a=1 b >x 2>&1; if a; b; then c; elif d; then e; else f & fi; } >out",
		"{ for i; do y; done; for ((i=0;;i++)); do z; done; while a; do b |& c; done; }",
		"{ case $x in a|b) c; d;; e) ;& esac; [[ a && ( -f c || ! d == e ) ]]; (( x + 1 )); }",
		"{ g() { h; }; local a=(1  [2]=3); cat <<E >f\nx $y\nE\ncat <<-'E' | b\n\tx\n\tE\n}",
		"( a; b )",
	} {
		want, err := bash(t, "-c", "f() "+body+"\ndeclare -f f")
		if got := "f () \n" + Describe(body) + "\n"; err != nil || got != string(want) {
			t.Errorf("got\n%s\nwant\n%s%v", got, want, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range append(mends[:len(mends):len(mends)], refusals...) {
		f.Add(c[0])
	}
	f.Add(aliasing + "alias a='b ' b='c \"'\na b\"")
	f.Fuzz(func(t *testing.T, text string) {
		source := &diag.Source{Text: text}
		for _, s := range []*Script{parse(text), Word(source), Document(source), Elements(source)} {
			if s.Err != nil && s.Err.Range.End > len(text) {
				t.Errorf("the error is outside the source: %v", s.Err)
			}
		}
		Describe(text)
	})
}
