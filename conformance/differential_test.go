package conformance

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ish-lang/ish"
)

// The generated scripts start with these values, and print each word that they expand through show.
const wordsPrelude = `shopt -s extglob
show() { printf '<%s>' "$@"; printf %s $#; }
s='one two' t=' a:b  c: ' e= g='*.c' path=/usr/lib/é.tar.gz q="it's \"x\" \\&" n=3 m=-2 ref=s sum='n + 1'
a=(x 'y z' '' 'b*') sparse=([2]=p [5]='q:r') none=()
declare -A map=([k]='v w')
set -- 1 'b c' d:e
`

// A wordMaker makes up the words of commands.
type wordMaker struct {
	*rand.Rand
	// Under an IFS of the script's own, Bash joins $@ differently from one operator to the next, and may even
	// leak its internal markers. So there a list with an operator stays in quotes, and in an argument.
	ownIFS bool
}

func (w wordMaker) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w wordMaker) some(most int, part func() string) string {
	var out strings.Builder
	for range 1 + w.IntN(most) {
		out.WriteString(part())
	}
	return out.String()
}

func (w wordMaker) word() string {
	return w.pick("", "", "", "", "", "", "~/", "v=~:", "{a,b}", "{1..3}", "{,x}") + w.some(3, func() string { return w.part(2) })
}

func (w wordMaker) part(depth int) string {
	switch w.IntN(8) {
	case 0:
		return w.pick("a", "b", ".c", "-", "d/", "*", "?", "[ab]", "é")
	case 1:
		return w.pick(`''`, `""`, `'a b'`, `"*"`, `\ `, `\*`, `\\`, `$'\t'`, `'$s'`, `"\$\a"`, `"'"`)
	case 2, 3, 4:
		return `"` + w.pick("", "", "x ") + w.expansion(depth, true) + `"`
	}
	return w.expansion(depth, false)
}

func (w wordMaker) expansion(depth int, quoted bool) string {
	scalar := w.pick("s", "t", "e", "g", "path", "q", "n", "unset", "2", "9", "a[1]", "a[n]", "a[-1]", "map[k]", "!ref")
	list := w.pick("@", "*", "a[@]", "a[*]", "sparse[@]", "none[@]", "map[@]")
	either := w.pick(scalar, scalar, list)
	if w.ownIFS && (!quoted || depth < 2) {
		if either = scalar; depth == 2 && w.IntN(4) == 0 {
			return "${" + list + "}"
		}
	}
	switch w.IntN(12) {
	case 0:
		return "${" + w.pick("#s", "#path", "#a[@]", "#a[1]", "#", "!sparse[@]", "!map[*]", "!spa@", "n@A", "map@a") + "}"
	case 1:
		return "$((" + w.arithmetic(3) + "))"
	case 2:
		return "${" + either + w.pick("#", "##", "%", "%%") + w.pattern() + "}"
	case 3:
		return "${" + either + w.pick("/", "//", "/#", "/%") + w.pattern() + w.pick("", "/_", "/[&]", `/\&`, `/"$q"`, "/$s", "/'a b'") + "}"
	case 4:
		return "${" + either + w.pick("^", "^^", ",,", "^^[a-e]", "@Q", "@U", "@u", "@L", "@E") + "}"
	case 5:
		either = strings.Replace(either, "map[@]", "@", 1) // of an associative array, Bash takes one item when asked for none
		return "${" + either + ":" + w.pick("1", "2", "n", " -1", "(m)", "20") + w.pick("", ":0", ":1", ":n-1") + "}"
	case 6, 7:
		if depth > 0 {
			return "${" + either + w.pick("-", ":-", "+", ":+") + w.alternative(depth-1, quoted) + "}"
		}
	case 8:
		return w.pick("$(echo a b)", `$(printf '%s\n\n' "$s")`, "`echo x`")
	}
	return "${" + either + "}"
}

func (w wordMaker) alternative(depth int, quoted bool) string {
	if quoted {
		return w.pick("", "a b", "'a'", `"a b"`, `\}`, w.expansion(depth, true))
	}
	return w.pick("", "a b", "~", w.part(depth), w.part(depth))
}

func (w wordMaker) pattern() string {
	return w.some(2, func() string {
		return w.pick("*", "?", "o", ".", `\/`, "' '", "[a-e]", "[![:alpha:]]", "+([a-z])", "@(b|one)", "$g", `"$g"`, `"*"`, "${s% *}")
	})
}

func (w wordMaker) arithmetic(depth int) string {
	if depth == 0 {
		return w.pick("0", "1", "7", "010", "0x1f", "2#11", "9223372036854775807", "n", "m", "$n", "$m", "sum", "$sum", "unset", "${#s}", "$1")
	}
	inner := func() string { return w.arithmetic(w.IntN(depth)) }
	switch w.IntN(8) {
	case 0:
		return w.pick("- ", "!", "~") + inner()
	case 1:
		return "(" + inner() + ")"
	case 2:
		return inner() + " ? " + inner() + " : " + inner()
	case 3:
		return "(i = " + inner() + ", " + w.pick("i++ + i", "--i", "i *= 3", "i ** 2") + ")"
	}
	return inner() + " " + w.pick(strings.Fields("+ - * / % << >> < >= == != & | ^ && ||")...) + " " + inner()
}

func (w wordMaker) command() string {
	switch kind := w.IntN(8); {
	case w.ownIFS:
	case kind == 0:
		return "v=" + w.part(2) + w.part(1) + `; show "$v"`
	case kind == 1:
		return "list=(" + w.part(2) + " " + w.part(1) + `); show "${list[@]}"`
	case kind == 2:
		return "case " + w.part(1) + " in " + w.pattern() + "*) show yes;; esac"
	}
	return "show " + w.word()
}

// TestGeneratedWords compares what made-up words expand to in real Bash, in ish, and in the ish that they print as.
func TestGeneratedWords(t *testing.T) {
	const commands = 300
	for seed, setting := range []string{":", "IFS=:", "IFS=': '", "IFS=", "unset IFS", "set -f", "shopt -s nullglob"} {
		t.Run(setting, func(t *testing.T) {
			w := wordMaker{rand.New(rand.NewPCG(uint64(seed), 1)), strings.HasPrefix(setting, "IFS=")}
			var script strings.Builder
			script.WriteString(wordsPrelude + setting + "\n")
			lines := make([]string, commands)
			for i := range lines {
				lines[i] = w.command()
				fmt.Fprintf(&script, "printf %q\nfor _ in once; do %s; done\n", separator, lines[i])
			}
			compareWords(t, runUnderBash, "words.sh", script.String(), lines)
		})
	}
}

// separator is printed before each generated command.
const separator = "\n#"

// compareWords holds what each line of a script prints to what it does under the real shell.
func compareWords(t *testing.T, peer shellRun, file, script string, lines []string) {
	want := strings.Split(printedWords(t, peer, file, script), separator)
	for name, run := range map[string]shellRun{"directly": runDirectly, "as text": runAsText} {
		got := strings.Split(printedWords(t, run, file, script), separator)
		if len(got) != len(lines)+1 || len(want) != len(lines)+1 {
			t.Fatalf("%s: %d commands of %d ran, and under the real shell %d", name, len(got)-1, len(lines), len(want)-1)
		}
		for i, line := range lines {
			if got[i+1] != want[i+1] {
				t.Errorf("%s: %s\n got %s\nwant %s", name, line, got[i+1], want[i+1])
			}
		}
	}
}

// printedWords runs a script in a folder that has files for its globs.
func printedWords(t *testing.T, run shellRun, file, script string) string {
	dir := (&testCase{files: map[string]string{"a.c": "", "b.c": "", "b c": "", ".h.c": "", "d/x": ""}}).folder(t)
	path := filepath.Join(t.TempDir(), file)
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	var stdout sharedBuffer
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=/home/some one", "LC_ALL=C.UTF-8"}
	run(t, ish.Options{Dir: dir, Env: env, Stdout: &stdout, Limits: limits}, ish.Script{Path: path})
	return stdout.String()
}
