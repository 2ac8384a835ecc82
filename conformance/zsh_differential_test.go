package conformance

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const zshWordsPrelude = `show() { print -rn -- $#; printf '<%s>' "$@"; }
s='one two' t=' a:b  c: ' e= g='*.c' file=/usr/lib/é.tar.gz q="it's \"x\" \\&" n=3 m=-2 ref=a lines=$'b\n\na 1\n' csv=x,,y10,y9
a=(x 'y z' '' 'b*' x) b=(10 9 B a x) one=(solo) none=()
typeset -A map=(k 'v w' j 1)
set -- 1 'b c' '' d:e
`

// A zshWordMaker makes up the words of Zsh's commands.
type zshWordMaker struct{ wordMaker }

func (w zshWordMaker) word() string {
	return w.pick("", "", "", "", "", "", "", "", "~/", "{a,b}", "{1..$n}", "{,x}", "{08..11..2}") + w.some(2, func() string { return w.part(2) })
}

func (w zshWordMaker) part(depth int) string {
	switch w.IntN(10) {
	case 0:
		return w.pick("a", ".c", "-é", `''`, `'a b'`, `"*"`, `\*`, `$'\t'`, `"\$\a"`)
	case 1:
		return w.pick("$(echo a b)", `$(printf ' %s \n\n' "$s")`, `"$(echo a b)"`, "$a[2]", "$#a", `"$@"`, "$*", "${(ko)map[@]}", "${(kv)map[(I)k]}", "$file:t", "$^b", "$=t",
			`${1+"$@"}`, `${=1+"$@"}`, `${=e:-a "b c"}`, `"${e:-"$@"}"`, "${e:-*.c}", "${~g}")
	case 2, 3, 4, 5:
		return `"` + w.pick("", "", "x ") + w.expansion(depth, true) + `"`
	}
	return w.expansion(depth, false)
}

func (w zshWordMaker) expansion(depth int, quoted bool) string {
	subject := w.pick(strings.Fields("s t e g file q n unset 2 lines csv a a b b one none map @ *")...)
	flags, operator := w.flags(), w.operator(depth, quoted)
	// With an offset, Zsh forgets the subscript of a nested expansion.
	if depth > 0 && w.IntN(3) == 0 && strings.IndexAny(operator, "12$ ") != 1 {
		subject = w.expansion(depth-1, quoted)
	}
	switch {
	case subject == "map":
		subject += w.pick("", "[k]", "[no]", "[@]", "[(I)?]", "[(r)v*]", "[(i)k]", "[(R)x]")
	case subject != "2" && w.IntN(3) == 0:
		subject += w.pick("[@]", "[@]", "[*]", "[1]", "[n]", "[-1]", "[9]", "[2,3]", "[2,-1]", "[3,2]", "[m,9]", "[(i)x]", "[(I)?]", "[(r)b*]")
	}
	// Zsh marks an empty text within a nested expansion or a default, and then splits or counts its own mark.
	if !strings.ContainsAny(subject+operator, "${+^") && w.IntN(3) == 0 {
		flags = w.pick(flags+"#", flags+"^", map[int]string{2: "="}[depth])
	}
	return "${" + flags + subject + operator + "}"
}

func (w zshWordMaker) flags() string {
	if w.IntN(2) == 0 {
		return ""
	}
	return "(" + w.some(2, func() string {
		return w.pick(strings.Fields("@ @ @ f F s:,: s.:. j:-: o O Oa n i u U L C M S R V z w c l:4: r:5::.::+:")...)
	}) + w.pick("", "", "", w.pick("q", "qq", "qqq", "qqqq", "q-", "q+", "b", "Q")) + ")"
}

func (w zshWordMaker) operator(depth int, quoted bool) string {
	pattern := w.some(2, func() string {
		return w.pick("*", "?", "o", "x", ".", "[a-e]", "(b|one)", "<->", "${g}", "${~g}", `\*`)
	})
	switch w.IntN(12) {
	case 0:
		return w.pick("#", "##", "%", "%%", ":#") + pattern
	case 1:
		return w.pick("/", "//", "/#", "/%", ":/") + pattern + w.pick("", "/_", "/$s", "/'a b'", "/$b")
	case 2:
		return ":" + w.pick("1", "2", "$n", " -1", "20") + w.pick("", ":0", ":1", ":2")
	case 3:
		word := w.pick("", "a b", "'a'", "$b")
		if depth > 0 {
			word = w.pick(word, w.expansion(depth-1, quoted))
		}
		return w.pick("-", ":-", "+", ":+") + word
	case 4:
		return w.some(2, func() string { return w.pick(":h", ":t", ":r", ":e", ":u", ":h2", ":t2", ":s/o/0/", ":gs/ /+&/", ":q") })
	case 5:
		return w.pick(":|", ":*", ":^", ":^^") + w.pick("a", "b", "one")
	}
	return ""
}

func (w zshWordMaker) command() string {
	switch w.IntN(8) {
	case 0:
		return "v=" + w.part(2) + `; show "$v"`
	case 1:
		return "list=(" + w.part(2) + " " + w.part(1) + `); show "${list[@]}"`
	}
	return "show " + w.word()
}

// TestGeneratedZshWords compares what made-up words expand to in real Zsh, in ish, and in the ish that they print as.
func TestGeneratedZshWords(t *testing.T) {
	const commands = 300
	for seed, setting := range []string{":", "eval :", "IFS=:", "setopt extended_glob"} {
		t.Run(setting, func(t *testing.T) {
			w := zshWordMaker{wordMaker{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}}
			var script strings.Builder
			script.WriteString(zshWordsPrelude + setting + "\n")
			lines := make([]string, commands)
			for i := range lines {
				lines[i] = w.command()
				fmt.Fprintf(&script, "printf %q\n( %s )\n", separator, lines[i])
			}
			compareWords(t, runUnderZsh, "words.zsh", script.String(), lines)
		})
	}
}
