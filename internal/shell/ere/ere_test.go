package ere_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/shell/internal/bashtest"
)

func TestMatchesAgreeWithBash(t *testing.T) {
	var batch bashtest.Batch
	random := bashtest.NewSource()
	pieces := strings.Fields(`a a b é . * + ? | ( ) (a|ab) (b*) {2} {1,} {,1} { } [ ] [ab] [^a] []-] [a-c] [\w] [[:alpha:]] [[:punct:]]
		[[.a.]] \w \W \s \S \. \d`)
	for range 4000 {
		anchor := func() string { return random.Pick("", "", "", "^", "$", `\<`, `\>`, `\b`) }
		pattern, text := anchor()+random.Join(4, pieces...)+anchor(), random.Join(6, "a", "a", "b", "é", " ", ".", "]", "d", `\`)
		want := "malformed"
		if re, err := ere.Compile(pattern, ere.Options{}); err == nil {
			if want = "none"; find(t, re, text) != nil {
				want = "<" + find(t, re, text)[0] + ">"
			}
		}
		batch.Add(want, pattern, text)
	}
	batch.Compare(t, `f() { [[ $2 =~ $1 ]]; case $? in 0) printf '<%s>' "$BASH_REMATCH";; 1) printf none;; *) printf malformed; esac; }`)
}

func find(t *testing.T, re *ere.Regexp, text string) []string {
	t.Helper()
	budget := host.NewBudget(t.Context(), host.Limits{})
	defer budget.Close()
	bounds, err := re.Find(text, budget)
	if err != nil {
		t.Fatal(err)
	}
	return ere.Texts(text, bounds)
}

func TestGroups(t *testing.T) {
	fold, basic, perl := ere.Options{FoldCase: true}, ere.Options{Syntax: ere.Basic, Dialect: ere.Sed}, ere.Options{Syntax: ere.Perl}
	for _, c := range []struct {
		options       ere.Options
		pattern, text string
		want          []string
	}{
		{fold, `(a|ab)(x)?`, "ab", []string{"ab", "ab", ""}},
		{fold, `\<(.)(.*)\>`, " één twee ", []string{"één twee", "é", "én twee"}},
		{fold, `^(.*)=(.*)$`, "a=\n\xff=c", []string{"a=\n\xff=c", "a=\n\xff", "c"}},
		{fold, "(\xff+)", "a\xfe\xff", []string{"\xff", "\xff"}},
		{fold, `^b`, "a\nb", nil},
		{fold, `É[A-C]`, "éb", []string{"éb"}},
		{fold, ere.Quote(`^a.[b]*(c){1}|\$`), `^a.[b]*(c){1}|\$`, []string{`^a.[b]*(c){1}|\$`}},
		{fold, `(.+)\1`, "xabAB", []string{"abAB", "ab"}},
		{ere.Options{Bytes: true}, `^(.)[^[:alpha:]]$`, "é", []string{"é", "\xc3"}},
		{basic, `*\(a*\)*b\1\{2\}+$x^`, "*abaa+$x^", []string{"*abaa+$x^", "a"}},
		{basic, `\xc3\xa9[\t]\x2e`, "é\tx é\t.", []string{"é\t."}},
		{ere.Options{Dialect: ere.Awk}, `\y[\]\101]+{`, "bA{ A]{", []string{"A]{"}},
		{ere.Options{Dialect: ere.Grep, Word: true}, "(x)\\1\n(a)\\1", "aab aa", []string{"aa", "a", ""}},
		{perl, `a|ab`, "ab", []string{"a"}},
		{perl, `(?<=id=)(\d+?)(?!\d)`, "1 id=23", []string{"23", "23"}},
		{perl, `(?<!x)a\K\w(?=(c))`, "xabc adc", []string{"d", "c"}},
		{perl, `(a)*+a`, "aaa", nil},
	} {
		re, err := ere.Compile(c.pattern, c.options)
		if err != nil {
			t.Fatal(c.pattern, err)
		}
		if got := find(t, re, c.text); !slices.Equal(got, c.want) {
			t.Errorf("%q in %q: got %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestBacktrackingObeysTheBudget(t *testing.T) {
	budget := host.NewBudget(t.Context(), host.Limits{Steps: 10_000})
	defer budget.Close()
	re, err := ere.Compile(`(a+)+\1[bc]`, ere.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if bounds, err := re.Find(strings.Repeat("a", 100), budget); err == nil {
		t.Errorf("got %v", bounds)
	}
}

func TestWhatIsUnsupportedSaysSo(t *testing.T) {
	if _, err := ere.Compile(`a{2000}`, ere.Options{}); !errors.Is(err, ere.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}
