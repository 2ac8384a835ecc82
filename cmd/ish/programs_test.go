package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

const programInputs = `
-- a.txt --
alpha
beta
gamma beta
-- b.txt --
alpha
betx
-- unit.sh --
setUp() { three=3; }
testPasses() { assertEquals 3 "$three"; assertContains abc b; }
testFails() { assertEquals "on purpose" 1 2; }
testSkips() { startSkipping; assertEquals 1 2; }
-- suite.bats --
setup() { three=3; }
@test "adds" { [ $((three + 1)) -eq 4 ]; }
@test "fails" { echo why; [ 1 -eq 2 ]; }
@test "skips" { skip "not now"; }
-- configure.ac --
AC_INIT([demo], [1.0])
AC_PROG_SED
AC_PROG_AWK
AC_ARG_ENABLE([extra], [], [EXTRA=$enableval], [EXTRA=no])
AC_SUBST([EXTRA])
AC_CONFIG_FILES([settings])
AC_OUTPUT
-- settings.in --
@SED@ @AWK@ @EXTRA@ @prefix@
`

// An outcome is what a run of a script is judged by.
type outcome struct {
	stdout string
	status int
}

func runIn(t *testing.T, dir string, argv ...string) outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = dir, append(os.Environ(), noRaceSleep), &stderr, time.Second
	stdout, err := cmd.Output()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		t.Fatalf("%q: %v", argv, err)
	}
	if stderr.Len() > 0 {
		t.Logf("%q: %s", argv, &stderr)
	}
	return outcome{string(stdout), cmd.ProcessState.ExitCode()}
}

func needPrograms(t *testing.T, names ...string) {
	t.Helper()
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("it runs the scripts of a Linux system, which takes a while")
	}
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			t.Skipf("%s is not installed", name)
		}
	}
}

func writeInput(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestRealPrograms(t *testing.T) {
	// Each script gets the command that runs shell scripts as its arguments.
	for _, test := range []struct{ needs, script string }{
		{"zgrep gzip", `gzip a.txt b.txt; "$@" "$(type -P zgrep)" -n beta a.txt.gz b.txt.gz`},
		{"zdiff gzip diff", `gzip a.txt b.txt; "$@" "$(type -P zdiff)" a.txt.gz b.txt.gz`},
		{"ldd sed", `set -o pipefail; "$@" "$(type -P ldd)" "$BASH" a.txt | sed 's/(0x.*//'`},
		{"shunit2", `"$@" "$(type -P shunit2)" unit.sh`},
		{"bats", `"$@" "$(type -P bats)" suite.bats`},
		{"autoconf", `autoconf && "$@" ./configure --enable-extra --prefix=/opt/demo && cat settings`},
	} {
		needs := strings.Fields(test.needs)
		t.Run(needs[0], func(t *testing.T) {
			needPrograms(t, append(needs, "bash")...)
			t.Parallel()
			under := func(shell ...string) outcome {
				dir := t.TempDir()
				for _, file := range txtar.Parse([]byte(programInputs)).Files {
					writeInput(t, filepath.Join(dir, file.Name), string(file.Data))
				}
				return runIn(t, dir, append([]string{"bash", "-c", test.script, "bash"}, shell...)...)
			}
			if got, want := under("ish", "run"), under("bash"); got != want || want.stdout == "" {
				t.Errorf("got %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestInstalledScriptsTranspile(t *testing.T) {
	needPrograms(t, "bash")
	t.Parallel()
	shebang := regexp.MustCompile(`^#! ?(/usr)?/bin/(env )?(ba)?sh\s`)
	entries, _ := os.ReadDir("/usr/bin") // with none, the test is skipped
	dir, translated := t.TempDir(), []string{}
	for _, entry := range entries {
		path := filepath.Join("/usr/bin", entry.Name())
		// Some begin as a shell script and go on in another language.
		if !entry.Type().IsRegular() || !shebang.Match(headOf(path)) || runIn(t, dir, "bash", "-O", "extglob", "-n", path).status != 0 {
			continue
		}
		result := runIn(t, dir, "ish", "transpile", path)
		if result.status != 0 {
			t.Errorf("%s does not transpile", path)
			continue
		}
		translated = append(translated, "./"+entry.Name()+".ish")
		writeInput(t, filepath.Join(dir, entry.Name()+".ish"), result.stdout)
	}
	if len(translated) == 0 {
		t.Skip("/usr/bin has no shell scripts")
	}
	for _, command := range [][]string{{"ish", "check"}, {"ish", "fmt", "--check"}} {
		if result := runIn(t, dir, append(command, translated...)...); result.status != 0 {
			t.Errorf("%q: %+v", command, result)
		}
	}
}

// headOf gives the start of a file, or nothing if it cannot be read.
func headOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head := make([]byte, 32)
	n, _ := file.Read(head)
	return head[:n]
}

// These need a process of their own: they are about its end, its limits or its surroundings.
func TestBashAsAProcess(t *testing.T) {
	const budgetExceeded = 69
	// The program waits for a line that is only written once ish has ended. It gives up in time if the test fails.
	const waiter = `timeout 30 sh -c 'read line < go; echo $line > answer'`
	for name, test := range map[string]struct {
		script string
		leaves bool // a waiter
		want   outcome
	}{
		"a list leaves its last program":    {script: `cd . && ` + waiter + ` &`, leaves: true},
		"a pipeline leaves its programs":    {script: `( :; ` + waiter + ` | cat ) > /dev/null &`, leaves: true},
		"a substitution leaves its program": {script: `exec 3< <(` + waiter + `)`, leaves: true},
		"shell code is waited for":          {script: `{ sleep 0.1; echo late; } &`, want: outcome{"late\n", 0}},
		"the directory is removed":          {script: `mkdir d; cd d; rmdir ../d; cat <<< alive`, want: outcome{"alive\n", 0}},
		"no bash is on the path":            {script: `PATH=.; bash -ec 'echo $0 $1; false; :' a b; sh <<< "exit 3$?"`, want: outcome{"a b\n", 31}},
		"pipelines multiply":                {script: `f() { f | f; }; f`, want: outcome{"", budgetExceeded}},
	} {
		t.Run(name, func(t *testing.T) {
			needPrograms(t, "bash", "sh", "timeout", "mkfifo")
			t.Parallel()
			dir := t.TempDir()
			writeInput(t, filepath.Join(dir, "script.sh"), test.script)
			afterwards := ":"
			if test.leaves {
				afterwards = "handshake"
			}
			got := runIn(t, dir, "bash", "-c", `
				handshake() { timeout 10 sh -c 'echo hello > go; read line < answer' || echo the program has gone; }
				mkfifo go answer; ish run script.sh > out 2> /dev/null; status=$?; cat out; `+afterwards+`; exit $status`)
			if got != test.want {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}
