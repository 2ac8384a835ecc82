package ish_test

import (
	"bytes"
	"crypto/sha256"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ish-lang/ish"
)

func restored(t *testing.T, tool *ish.Tool, options ish.Options) (_ *ish.Tool, omitted []string) {
	t.Helper()
	var err error
	if options.Restore, omitted, err = tool.Session.Snapshot(t.Context()); err != nil {
		t.Fatal(err)
	}
	return newTool(t, options), omitted
}

// Each case takes a snapshot of a snapshot after every step, and must answer its last step as a session that took none.
func TestRestoredSessionsGoOnAsTheOriginal(t *testing.T) {
	for _, steps := range [][]string{
		{"ish", `let data = {z: [1, 2.0, "é", null, true], a: {}, bytes: base64_decode("/wA=")}; let mut n: Int = 1`, `n += 1`, `print(to_json(data.z), keys(data), base64_encode(data.bytes), n); n = "no"`},
		{"ish", `let k = 1; fn f() => k`, `let k = 2; fn g() => f() + k`, `fn f() => 100`, `[f(), g()]`},
		{"ish", `fn counter() { let mut n = 0; {next: fn() { n += 1; n }, peek: fn() => n} }; let c = counter()`, `c.next()`, `c.next(); c.peek()`},
		{"ish", `let mut fs = [upper]`, `[1] | map(fn(x) => x)`, `fs += [fn(s) => s + "!"]`, `fs | map(fn(f) => f("a"))`},
		{"ish", `fn make() { let even = fn(n) => n == 0 || !even(n - 1); even }; let even = make()`, `even(4)`},
		{"ish", `let a = 1`, `let a = int("x"); let b = 2`, `let c = (`, `print(a); try { 1 } catch e {}`},
		{"ish", `let mut wide = ["x"]; for i in range(200) { wide = [wide, wide] }`, `let mut deep = []; for i in range(20000) { deep = [deep] }`, `len(wide) + len(deep)`},
		{"ish", `file.write("m.ish", "let mut n = 0\npub fn next() { n += 1; n }")`, `import "m.ish" as m; m.next(); rm("m.ish")`, `m.next()`},
		{"ish", `mkdir("sub"); cd("sub"); set_env("A", "1")`, `[path_basename(pwd()), env("A"), env("GIVEN")]`},
		{"bash", `s=$'a\xff'; declare -ir n=4; a=([2]=x [9]=y); declare -A m=([k]=v [j]=w); declare -n r=s; declare -lx low=AB; declare u; unset IFS`, `declare -p s n a m r low u IFS; n=5`},
		{"bash", "f() { local x=$1; echo \"<$x>\"; }; g() {\nread -r l <<E\nhere $1\nE\necho $l\n}; export -f f", `f 1; g 2; declare -F; declare -f f`},
		{"bash", `set -uo pipefail +B -- p q; shopt -s extglob expand_aliases; alias hi='echo hey'; trap 'echo bye' EXIT; umask 027; export E=1; unset GIVEN; false`, `echo $? $- $@ $E ${GIVEN-gone} $SHLVL; shopt extglob; hi; umask; exit`},
		{"zsh", `typeset -A h=(a 1); typeset -F2 x=1.5; typeset -U u=(1 1 2); path+=(/x); f() { print $0 $1 }; setopt extendedglob; alias -g G='| read v'`, `u+=(2); print $h[a] $x $u $PATH; f 1; setopt; print z G; print $v`},
		{"pwsh", `$h = [ordered]@{b = 1, 2L, 2.5; a = [pscustomobject]@{N = 'x'}}; $same = $h; $h.self = $h; $block = { $args[0] * 2 }; Set-Alias hi Greet
			function Greet([string]$Name = 'you') { "hi $Name" }; function Each { param([Parameter(ValueFromPipeline)]$x) process { $x + 1 } }; filter Twice { $_ * 2 }`,
			`$same.c = 1; $h.self.Keys -join ','; $h.b[1].GetType().Name; $h.a.N; & $block 4; hi -Name me; Greet; 1, 2 | Each | Twice`},
	} {
		var answers [2]string
		for i := range answers {
			options := ish.Options{Dir: t.TempDir(), Env: []string{"GIVEN=yes", "PATH=/nowhere"}}
			tool := newTool(t, options)
			for _, code := range steps[1:] {
				for range 2 * i {
					var omitted []string
					if tool, omitted = restored(t, tool, options); omitted != nil {
						t.Errorf("before %s a snapshot omitted %q", code, omitted)
					}
				}
				answers[i] = shown(t, tool, steps[0], code)
			}
		}
		if answers[0] != answers[1] || answers[0] == "" {
			t.Errorf("%q:\nwant %s\n got %s", steps, answers[0], answers[1])
		}
	}
}

func TestSnapshotSaysWhatItOmits(t *testing.T) {
	options := ish.Options{Dir: t.TempDir(), Commands: testCommands()}
	tool := newTool(t, options)
	shown(t, tool, "ish", `let jobs = [spawn(["waits"]), 1]`)
	shown(t, tool, "bash", `exec 3>log; waits &`)
	shown(t, tool, "pwsh", `$when = Get-Date; class A {}`)
	tool, omitted := restored(t, tool, options)
	if diff := cmp.Diff([]string{
		"the Job in the variable jobs, which becomes null",
		"bash: background jobs", "bash: descriptors that exec opened",
		"pwsh: the [datetime] in $when, which becomes $null", "pwsh: classes, enums and imported modules",
	}, omitted); diff != "" {
		t.Error(diff)
	}
	if got := shown(t, tool, "ish", "jobs"); got != "[null, 1]" {
		t.Errorf("got %s", got)
	}
}

func TestSnapshotLeavesOutTheOptions(t *testing.T) {
	tool := newTool(t, ish.Options{Env: []string{"TOKEN=first-secret"}, Builtins: []ish.Builtin{giving("mine() -> Int", ish.Pure, 1, nil)}})
	shown(t, tool, "bash", "x=1")
	shown(t, tool, "zsh", "x=1")
	data, _, err := tool.Session.Snapshot(t.Context())
	if err != nil || bytes.Contains(data, []byte("first-secret")) {
		t.Fatalf("the snapshot has the starting environment, or failed: %v", err)
	}
	if got := shown(t, newTool(t, ish.Options{Env: []string{"TOKEN=second"}, Restore: data}), "bash", "echo $x $TOKEN"); got != "1 second" {
		t.Errorf("got %s", got)
	}
	shown(t, tool, "ish", "fn f() => mine()")
	data, _, _ = tool.Session.Snapshot(t.Context())
	if _, err := ish.NewSession(ish.Options{Restore: data}); codeOf(err) != "E_UNKNOWN_BUILTIN" {
		t.Errorf("without its builtin, a snapshot gave %v", err)
	}
}

func TestDamagedSnapshotsAreRefused(t *testing.T) {
	tool := newTool(t, ish.Options{Sandbox: &ish.Sandbox{}})
	shown(t, tool, "ish", `fn make() { let mut n = [{a: "b"}]; fn() { n += [1] } }; let f = make()`)
	data, _, err := tool.Session.Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	restore := func(data []byte) error {
		session, err := ish.NewSession(ish.Options{Sandbox: &ish.Sandbox{}, Restore: data})
		if err == nil {
			err = session.Close()
		}
		return err
	}
	resealed := func(data []byte) []byte {
		sum := sha256.Sum256(data[:len(data)-sha256.Size])
		return slices.Concat(data[:len(data)-sha256.Size], sum[:])
	}
	for i := 0; i < len(data); i += 3 {
		changed := slices.Clone(data)
		changed[i] ^= 2
		if cut, flipped := restore(data[:i]), restore(changed); codeOf(cut) != "E_BAD_VALUE" || codeOf(flipped) != "E_BAD_VALUE" {
			t.Fatalf("at byte %d, a cut gave %v and a change %v", i, cut, flipped)
		}
		if err := restore(resealed(changed)); err != nil && (codeOf(err) == "" || codeOf(err) == "E_UNKNOWN") {
			t.Fatalf("with a good checksum, a change at byte %d gave %v", i, err)
		}
	}
	data[len("ish snapshot\n")+3]++
	if err := restore(resealed(data)); codeOf(err) != "E_UNIMPLEMENTED" || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer version gave %v", err)
	}
}

func TestSnapshotKeepsFiles(t *testing.T) {
	lower := t.TempDir()
	for _, name := range []string{"kept", "changed", "moved", "removed"} {
		if err := os.WriteFile(filepath.Join(lower, name), []byte(name+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	box := ish.Sandbox{
		Mounts: []ish.Mount{{Dir: lower, At: "/over", Mode: ish.Overlay}, {Dir: lower, At: "/real", Mode: ish.ReadWrite}},
		Files:  map[string]string{"in/a": "first\n", "gone": ""}, MaxBytes: 1000,
	}
	tool := newTool(t, ish.Options{Sandbox: &box})
	if got := shown(t, tool, "bash", `rm gone /over/removed; echo more >>/over/changed; mv /over/moved /over/here; mkdir empty; mkfifo pipe
		ln in/a hard; ln -s in/a soft; printf %600s >locked; chmod 0 locked; touch -d 2001-02-03 hard; cd in`); got != "" {
		t.Fatal(got)
	}
	const look = `pwd; echo again >>a; cat ~/hard /over/* /dev/null; stat -c '%N %A %h %s' ~/* /over/*; date -r ~/empty +%s%N; printf %600s >more`
	other, omitted := restored(t, tool, ish.Options{Sandbox: &box})
	want, got := shown(t, tool, "bash", look), shown(t, other, "bash", look)
	if got != want || !strings.Contains(got, "first\nagain") || !strings.Contains(got, "E_BUDGET_EXCEEDED") {
		t.Errorf("want %s\ngot %s", want, got)
	}
	if !slices.Equal(omitted, []string{"the real files under /real"}) {
		t.Errorf("it omitted %q", omitted)
	}
	data, _, _ := tool.Session.Snapshot(t.Context())
	for other, code := range map[*ish.Sandbox]string{nil: "E_BAD_ARG", {}: "E_BAD_ARG", {Mounts: box.Mounts, MaxBytes: 100}: "E_BUDGET_EXCEEDED"} {
		if _, err := ish.NewSession(ish.Options{Sandbox: other, Restore: data}); codeOf(err) != code {
			t.Errorf("%+v gave %v, want %s", other, err, code)
		}
	}
}
