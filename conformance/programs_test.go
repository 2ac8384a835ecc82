package conformance

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/check"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
)

var (
	programCount = flag.Int("programs", 150, "how many Bash programs to generate")
	firstProgram = flag.Int("first-program", 0, "the seed of the first")
)

// A programMaker makes up a Bash script of builtins that is certain to end. It stays so if lines are taken out.
type programMaker struct {
	wordMaker
	lines  []string
	serial int
	place

	asksStatus int  // one in so many commands prints $?. Where none does, the translation is at its plainest
	rough      bool // it has what keeps variables in the shell, and errors that abandon a command
}

// A place is where a command stands.
type place struct {
	indent     int
	loops      int
	nesting    int // of substitutions
	inFunction bool
	callable   int // how many functions there are
}

func (m *programMaker) line(format string, args ...any) {
	m.lines = append(m.lines, strings.Repeat("  ", m.indent)+fmt.Sprintf(format, args...))
}

func (m *programMaker) oneIn(n int) bool { return n > 0 && m.IntN(n) == 0 }
func (m *programMaker) scalar() string   { return m.pick("s", "t", "u") }
func (m *programMaker) counter() string  { return m.pick("i", "j", "k") }
func (m *programMaker) array() string    { return m.pick("a", "b") }

func (m *programMaker) fresh(prefix string) string {
	m.serial++
	return prefix + strconv.Itoa(m.serial)
}

func (m *programMaker) sum() string {
	term := func() string { return m.pick("0", "1", "2", "3", m.counter(), m.counter(), "${#"+m.array()+"[@]}") }
	if m.rough && m.oneIn(12) {
		return term() + " / " + m.counter()
	}
	return m.pick(term(), term()+m.pick(" + ", " - ", " * ")+term(), term()+" % 2")
}

func (m *programMaker) value() string {
	switch m.IntN(12) {
	case 0, 1, 2:
		return m.pick("x", "y", "''", "1", "'p q'")
	case 3:
		return `"$((` + m.sum() + `))"`
	case 4:
		return `"${` + m.scalar() + m.pick(":-", "-none", ":-none", "+set", ":+set", "#x", ":0:2") + `}"`
	case 5:
		return `"${` + m.pick(m.array()+"[*]", m.array()+"[1]-", "#"+m.scalar()) + `}"`
	case 6:
		defer func(outer place) { m.place = outer }(m.place)
		m.loops = 0
		if m.nesting++; m.nesting < 3 {
			return `"$( ` + m.simple() + m.pick("", "; "+m.simple()) + `)"`
		}
	case 7:
		if m.asksStatus > 0 {
			return "$?"
		}
	}
	return `"$` + m.pick(m.scalar(), m.scalar(), m.counter()) + `"`
}

func (m *programMaker) assignment() string {
	switch m.IntN(14) {
	case 0, 1, 2, 3:
		return m.scalar() + "=" + m.value()
	case 4:
		return m.scalar() + "+=" + m.pick("x", `"$`+m.counter()+`"`)
	case 5:
		return m.array() + m.pick("=", "+=") + "(" + m.pick("", "x y", m.value()) + ")"
	case 6, 7:
		return m.counter() + "=" + m.pick("0", "2", "$(("+m.sum()+"))")
	case 8, 9:
		return "((" + m.counter() + m.pick("++", "--", " += 2", " = "+m.sum()) + "))"
	case 10:
		return m.scalar() + "=" + m.value() + " " + m.scalar() + "=" + m.value()
	case 11:
		if m.rough {
			return m.pick("unset "+m.scalar(), "read -r "+m.scalar()+" <<< z", m.array()+"[1]=z", `: "${`+m.scalar()+`:=z}"`,
				"export "+m.scalar()+"="+m.value(), m.scalar()+"=z "+m.call(), "declare "+m.scalar()+"="+m.value())
		}
	}
	if m.inFunction {
		return m.local()
	}
	return m.scalar() + "=x"
}

func (m *programMaker) local() string {
	one := func() string {
		return m.pick(m.scalar(), m.scalar()+"=x", m.scalar()+"="+m.value(), m.counter()+"=1", m.counter()+"=$(("+m.sum()+"))")
	}
	// An array comes last, as Bash assigns it at once, before it expands the arguments that follow.
	return "local " + m.pick(one(), one(), one()+" "+one(), one()+" "+m.array()+"=(z)", m.array()+"=(z)")
}

// call passes on how much deeper calls may go.
func (m *programMaker) call() string {
	if m.callable == 0 {
		return "true"
	}
	depth := "2"
	if m.inFunction {
		depth = "$(($1 - 1))"
	}
	return fmt.Sprintf("f%d %s", m.IntN(m.callable), depth)
}

func (m *programMaker) test() string {
	switch m.IntN(8) {
	case 0:
		return "[[ " + m.value() + m.pick(" == ", " != ") + m.pick("x", "x*", "''") + " ]]"
	case 1:
		return "[ " + m.pick("-n ", "-z ", "x = ") + m.value() + " ]"
	case 2:
		return "((" + m.sum() + m.pick(" < ", " == ", " > ") + m.sum() + "))"
	case 3:
		return m.call()
	case 4:
		return "(exit " + m.pick("0", "3") + ")"
	}
	return m.pick("true", "true", ":", "false")
}

func (m *programMaker) simple() string {
	switch kind := m.IntN(12); {
	case m.oneIn(m.asksStatus):
		return "echo " + m.fresh("status") + " $?"
	case kind < 5:
		return m.assignment()
	case kind < 7:
		return m.test()
	case kind == 7:
		return m.call()
	}
	return "echo " + m.fresh("e") + " " + m.value()
}

// jump gives a command that leaves something, where there is something to leave.
func (m *programMaker) jump() string {
	switch {
	case m.loops > 0 && !m.oneIn(4):
		return m.pick("break", "continue") + m.pick("", " "+strconv.Itoa(1+m.IntN(m.loops)))
	case m.inFunction:
		return "return" + m.pick("", " 0", " 4", " $?", " $((("+m.sum()+") & 3))")
	case m.oneIn(6):
		return "exit" + m.pick("", " 5")
	}
	return m.simple()
}

func (m *programMaker) list() string {
	link := func() string { return m.pick("", "", "", "", "", "! ") + m.pick(m.test(), m.simple()) }
	text := link()
	for m.oneIn(2) {
		text += m.pick(" && ", " || ") + m.pick(link(), link(), m.jump(), "{ "+m.simple()+"; "+m.jump()+"; }")
	}
	return text
}

func (m *programMaker) condition() string {
	return m.pick(m.test(), m.test(), m.list(), m.simple()+"; "+m.test())
}

// body adds commands in a place that is changed from this one.
func (m *programMaker) body(change func()) {
	defer func(outer place) { m.place = outer }(m.place)
	if m.indent++; change != nil {
		change()
	}
	for range 1 + m.IntN(3) {
		m.statement()
	}
}

func (m *programMaker) inLoop()     { m.loops++ }
func (m *programMaker) inSubshell() { m.loops = 0 }

func (m *programMaker) loop() {
	switch turns := m.fresh("turns"); m.IntN(5) {
	case 0:
		m.line("for %s in %s; do", m.scalar(), m.pick("x y", "", `"${`+m.array()+`[@]:0:2}"`, m.value()))
	case 1:
		m.line("for %s in %s; do", m.counter(), m.pick("{1..2}", "0 1"))
	case 2:
		m.line("for ((%s = 0; %[1]s < %d; %[1]s++)); do", turns, m.IntN(3))
	case 3:
		m.line("for %s in 1; do %[1]s=0; done; while ((%[1]s++ < 2)) && { %s; }; do", turns, m.condition())
	default:
		m.line("%s=0; %s; do %[1]s=$((%[1]s + 1))", turns, m.pick("while [ $"+turns+" -lt 2 ]", "until (("+turns+" == 2))"))
	}
	m.body(m.inLoop)
	m.line("done%s", m.pick("", "", "", " < /dev/null", " || "+m.simple()))
}

func (m *programMaker) statement() {
	kind := m.IntN(16 + 8*m.indent)
	switch {
	case kind < 2:
		m.line("if %s; then", m.condition())
		for m.body(nil); m.oneIn(4); m.body(nil) {
			m.line("elif %s; then", m.condition())
		}
		if m.oneIn(2) {
			m.line("else")
			m.body(nil)
		}
		m.line("fi")
	case kind < 4:
		m.loop()
	case kind == 4:
		m.line("case %s in", m.value())
		for range 1 + m.IntN(3) {
			m.line("%s)", m.pick("x", "y | ''", "x*", "*", "[0-9]"))
			m.body(nil)
			m.line("%s", m.pick(";;", ";;", ";;", ";;", ";&", ";;&"))
		}
		m.line("esac")
	case kind == 5:
		// There is no ! here: before a group, Bash lets the ERR trap run within, and forgets it if a redirection fails.
		m.line("%s{", m.pick("", "", m.test()+" && "))
		m.body(nil)
		m.line("}%s", m.pick("", " 2> /dev/null", " > /dev/null", " < missing", " || "+m.simple(), " && "+m.simple()))
	case kind == 6:
		const copying = ` | while read -r line; do echo "piped $line"; done`
		ends := [][2]string{{"(", ")"}, {"(", ") || " + m.simple()}, {m.scalar() + "=$(", ")"}, {"{", "}" + copying}, {": | {", "}"}}[m.IntN(5)]
		m.line("%s", ends[0])
		m.body(m.inSubshell)
		m.line("%s", ends[1])
	case kind%8 == 0:
		m.line("%s", m.list())
	case kind%16 == 1:
		m.line("%s", m.jump())
	case kind%16 == 2:
		m.line("%s; %s", m.simple(), m.simple())
	default:
		m.line("%s", m.simple())
	}
}

func makeProgram(seed int) []string {
	m := &programMaker{wordMaker: wordMaker{Rand: rand.New(rand.NewPCG(uint64(seed), 2))}}
	m.asksStatus, m.rough = []int{0, 4, 12}[m.IntN(3)], m.oneIn(3)
	options := m.pick(":", ":", ":", "set -e", "set -u", "set -o pipefail", "set -euo pipefail")
	if m.line("%s", options); strings.Contains(options, "u") {
		m.line("a=() b=()") // within (( )), Bash's error for the length of an unset array is unlike any other
	}
	m.line("%s", m.pick(":", ":", ":", `trap 'echo "exit $?"' EXIT`, `trap 'echo "exit ${s-}"' EXIT`, `trap 'echo "error $?"' ERR`))
	for _, start := range []string{"s=x", "t=y", "u=", "i=0", "j=1", "k=2", "a=(x)", "b=()"} {
		if !m.oneIn(6) {
			m.line("%s", start)
		}
	}
	m.callable = m.IntN(4)
	for n := range m.callable {
		m.line("f%d() { (($1 > 0)) || return 0", n)
		m.body(func() {
			for m.inFunction = true; m.oneIn(2); {
				m.line("%s", m.local())
			}
		})
		m.line("}")
	}
	for range 2 + m.IntN(6) {
		m.statement()
	}
	m.line("%s", m.pick("", `echo "$s $t $u $i $j $k ${a[*]} ${b[*]}"`))
	return m.lines
}

// programDifference says how ish differs from Bash on a script, or gives "".
func programDifference(t *testing.T, dir string, lines []string) string {
	outcome := func(run shellRun) (string, string) {
		path := filepath.Join(dir, "program.sh")
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		var stdout, stderr sharedBuffer
		status := run(t, ish.Options{Dir: dir, Env: []string{"PATH=" + dir}, Stdout: &stdout, Stderr: &stderr, Limits: limits}, ish.Script{Path: path})
		return fmt.Sprintf("%q, status %d", &stdout, status), stderr.String()
	}
	want, _ := outcome(runUnderBash)
	if got, stderr := outcome(runDirectly); got != want {
		return fmt.Sprintf("directly %s\n    bash %s\n%s", got, want, stderr)
	}
	if got, stderr := outcome(runChecked); got != want {
		return fmt.Sprintf("as text %s\n   bash %s\n%s", got, want, stderr)
	}
	return ""
}

// runChecked is runAsText, but it prints the checker's findings, so that a script can be shrunk to their cause.
// Those about dead code are left out: these scripts do have some.
func runChecked(t *testing.T, options ish.Options, script ish.Script) int {
	translation, err := sessionFor(t, options).Transpile(t.Context(), script)
	var file *ast.File
	if err == nil {
		file, err = grammar.Parse(&ast.Source{Name: "translation", Text: translation.Text})
	}
	if err != nil {
		fmt.Fprintln(options.Stdout, err)
		return 0
	}
	for _, finding := range check.Program(resolve.File(file, resolve.Options{Library: stdlib.Library()})).Findings {
		if code := finding.Code; code != "W_UNUSED" && code != "W_UNREACHABLE" {
			fmt.Fprintln(options.Stdout, finding.Error)
		}
	}
	return runDirectly(t, options, ish.Script{Name: script.Path, Source: translation.Text, Language: "ish"})
}

// shrink takes out whole commands, and what encloses others, for as long as the script still shows a fault.
func shrink(lines []string, faulty func([]string) bool) []string {
	depth := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " ")) }
	for before := 0; before != len(lines); {
		before = len(lines)
		for i := 0; i < len(lines); i++ {
			attempts := [][]string{slices.Concat(lines[:i], lines[i+1:])}
			for end := i + 1; end < len(lines) && depth(end) >= depth(i) && len(attempts) < 8; end++ {
				if depth(end) == depth(i) && depth(end-1) > depth(i) {
					attempts = append(attempts, slices.Concat(lines[:i], lines[end+1:]), slices.Concat(lines[:i], lines[i+1:end], lines[end+1:]))
				} else if end == i+1 && depth(end) == depth(i) && !strings.HasPrefix(strings.TrimSpace(lines[i]), "case") {
					break
				}
			}
			if n := slices.IndexFunc(attempts, faulty); n >= 0 {
				lines, i = attempts[n], i-1
			}
		}
	}
	return lines
}

// TestGeneratedPrograms compares what made-up scripts do in real Bash, in ish, and in the ish that they print as.
func TestGeneratedPrograms(t *testing.T) {
	for seed := *firstProgram; seed < *firstProgram+*programCount; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			dir, lines := t.TempDir(), makeProgram(seed)
			if programDifference(t, dir, lines) != "" {
				lines = shrink(lines, func(lines []string) bool {
					return exec.Command("bash", "-nc", strings.Join(lines, "\n")).Run() == nil && programDifference(t, dir, lines) != ""
				})
				t.Errorf("\n%s\n%s", strings.Join(lines, "\n"), programDifference(t, dir, lines))
			}
		})
	}
}
