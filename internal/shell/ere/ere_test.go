package ere_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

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
		if re, err := ere.Compile(pattern, false); err == nil {
			if want = "none"; re.Find(text) != nil {
				want = "<" + re.Find(text)[0] + ">"
			}
		}
		batch.Add(want, pattern, text)
	}
	batch.Compare(t, `f() { [[ $2 =~ $1 ]]; case $? in 0) printf '<%s>' "$BASH_REMATCH";; 1) printf none;; *) printf malformed; esac; }`)
}

func TestGroups(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          []string
	}{
		{`(a|ab)(x)?`, "ab", []string{"ab", "ab", ""}},
		{`\<(.)(.*)\>`, " één twee ", []string{"één twee", "é", "én twee"}},
		{`^(.*)=(.*)$`, "a=\n\xff=c", []string{"a=\n\xff=c", "a=\n\xff", "c"}},
		{"(\xff+)", "a\xfe\xff", []string{"\xff", "\xff"}},
		{`^b`, "a\nb", nil},
		{`É[A-C]`, "éb", []string{"éb"}},
		{ere.Quote(`^a.[b]*(c){1}|\$`), `^a.[b]*(c){1}|\$`, []string{`^a.[b]*(c){1}|\$`}},
	} {
		re, err := ere.Compile(c.pattern, true)
		if err != nil {
			t.Fatal(err)
		}
		if got := re.Find(c.text); !slices.Equal(got, c.want) {
			t.Errorf("%q in %q: got %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestBytes(t *testing.T) {
	re, err := ere.CompileBytes(`^(.)[^[:alpha:]]$`, false)
	if err != nil || !slices.Equal(re.Find("é"), []string{"é", "\xc3"}) {
		t.Errorf("got %q, %v", re.Find("é"), err)
	}
}

func TestWhatIsUnsupportedSaysSo(t *testing.T) {
	for _, pattern := range []string{`(a)\1`, `a{2000}`} {
		if _, err := ere.Compile(pattern, false); !errors.Is(err, ere.ErrUnsupported) {
			t.Errorf("%s: got %v", pattern, err)
		}
	}
}
