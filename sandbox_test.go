//go:build unix

package ish_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/confine"
)

// A sandboxCase is a script, and what it prints followed by its value or the code of its error.
type sandboxCase struct{ language, source, want string }

func runSandboxed(t *testing.T, options ish.Options, cases ...sandboxCase) {
	t.Helper()
	for _, c := range cases {
		var stdout, stderr bytes.Buffer
		options.Stdout, options.Stderr = &stdout, &stderr
		result := outcome(newSession(t, options).Run(t.Context(), ish.Script{Language: c.language, Source: c.source}))
		if got := strings.TrimSpace(stdout.String() + strings.TrimSuffix(result, "null")); got != c.want {
			t.Errorf("%s\n got: %s\nwant: %s\n%s", c.source, got, c.want, &stderr)
		}
	}
}

func folderWith(t *testing.T, name, content string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestSandboxShowsNothingOfTheMachine(t *testing.T) {
	home := folderWith(t, "private", "x")
	options := ish.Options{Dir: home, Env: []string{"HOME=" + home, "PRIVATE=x"}, Sandbox: &ish.Sandbox{User: "ada", Hostname: "box"}}
	runSandboxed(t, options,
		sandboxCase{"bash", `echo $USER $UID $GROUPS $HOSTNAME $$ $PPID $PWD ~ ~root ${PRIVATE-unset} /*`,
			"ada 1000 1000 box 100 1 /home/ada /home/ada /root unset /bin /dev /etc /home /tmp /usr"},
		sandboxCase{"bash", `umask; ulimit -n; p=` + fmt.Sprint(os.Getpid()) + `; ((p != $$)) && kill -0 $p || [[ -e ` + home + ` ]] || echo neither`, "0022\nunlimited\nneither"},
		sandboxCase{"zsh", `print -P %n %M $USERNAME; zmodload zsh/stat; zstat -s +uid ~`, "ada box ada\nada"},
		sandboxCase{"pwsh", `[Environment]::MachineName, [Environment]::UserName, $PID, @(Get-Process).Count -join ' '`, "box ada 100 1"},
		sandboxCase{"ish", `[sys.hostname(), ps() | map(.pid), env("PRIVATE")]`, `["box", [100], null]`},
		sandboxCase{"ish", `let s = safety_status(); [s.base, s.programs, s.workspace]`, `["sandbox", null, null]`},
		sandboxCase{"ish", `tx_begin()`, "E_UNIMPLEMENTED"},
		sandboxCase{"ish", `handles()`, "E_UNIMPLEMENTED"},
		sandboxCase{"ish", "`git status`", "E_TOOL_MISSING"},
	)
	if entries, _ := os.ReadDir(home); len(entries) != 1 {
		t.Errorf("the real home now holds %v", entries)
	}
}

func TestSandboxRunsPrograms(t *testing.T) {
	runSandboxed(t, ish.Options{Sandbox: &ish.Sandbox{}},
		sandboxCase{"bash", `printf '#!/usr/bin/env bash\necho $0 $2\n' > s; ./s; echo $?; chmod +x s; ./s a b`, "126\n./s b"},
		sandboxCase{"bash", `printf '#!/usr/bin/head -n2\none\ntwo\n' > s; chmod +x s; PATH=$PWD:$PATH s`, "#!/usr/bin/head -n2\none"},
		sandboxCase{"bash", `echo '#!/bin/absent' > s; echo '#!./t' > t; echo 'echo plain' > u; chmod +x ?; ./s; echo $?; ./t; echo $?; ./u`, "127\n126\nplain"},
		sandboxCase{"bash", `cp /bin/tr copy; ln -s /bin/tr link; echo a | ./copy a b | ./link b c; : > /bin/tr || type -p tr`, "c\n/usr/bin/tr"},
		sandboxCase{"bash", `mkfifo p; echo through > p & cat p <(head -c3 /dev/zero | wc -c); head -c9 /dev/urandom | wc -c`, "through\n3\n9"},
		sandboxCase{"bash", `umask 027; : > a; touch b; mkdir c; umask 0; touch d; stat -c %a a b c d`, "640\n640\n750\n666"},
	)
}

func TestSandboxQuota(t *testing.T) {
	for _, mode := range []ish.MountMode{ish.ReadWrite, ish.Overlay} {
		for _, c := range []sandboxCase{
			{"bash", `yes > f || echo caught`, "E_BUDGET_EXCEEDED"},
			{"bash", `(for i in {1..20}; do : > $i; done) || echo caught`, "E_BUDGET_EXCEEDED"},
			{"bash", `printf %900s > a; printf %900s > /tmp/b`, "E_BUDGET_EXCEEDED"},
			{"bash", `for i in {1..20}; do printf %900s > $i; rm $i; done; echo fits`, "fits"},
			{"pwsh", `try { Set-Content f ('x' * 2000) } catch { 'caught' }`, "E_BUDGET_EXCEEDED"},
		} {
			box := &ish.Sandbox{Mounts: []ish.Mount{{Dir: ".", Mode: mode}}, MaxFileSize: 1000, MaxFiles: 10, MaxBytes: 1500}
			runSandboxed(t, ish.Options{Dir: t.TempDir(), Sandbox: box}, c)
		}
	}
}

// servers gives the address of one that answers "listed" or redirects to the other, which counts its requests.
func servers(t *testing.T) (listed, other string, reached *atomic.Int32) {
	t.Helper()
	reached = new(atomic.Int32)
	second := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	first := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/away" {
			http.Redirect(w, r, second.URL, http.StatusFound)
			return
		}
		fmt.Fprint(w, "listed")
	}))
	t.Cleanup(first.Close)
	t.Cleanup(second.Close)
	return first.Listener.Addr().String(), second.Listener.Addr().String(), reached
}

func TestSandboxNetwork(t *testing.T) {
	listed, other, reached := servers(t)
	runSandboxed(t, ish.Options{Sandbox: &ish.Sandbox{}}, sandboxCase{"ish", `http.get("http://` + other + `")`, "E_POLICY_DENY"})
	runSandboxed(t, ish.Options{Sandbox: &ish.Sandbox{Hosts: []string{listed}, Env: []string{"http_proxy=http://" + other}}},
		sandboxCase{"ish", `http.get("http://` + listed + `").body`, "listed"},
		sandboxCase{"ish", `http.get("http://` + listed + `/away")`, "E_POLICY_DENY"},
		sandboxCase{"pwsh", `try { Invoke-RestMethod http://` + other + ` } catch { 'caught' }`, "E_POLICY_DENY"},
	)
	if reached.Load() != 0 {
		t.Error("a server that was not listed was reached")
	}
}

func TestSandboxConfinesRealPrograms(t *testing.T) {
	if support := confine.Probe(); !support.Files || !support.Loopback {
		t.Skip("programs cannot be confined here:", support.Missing)
	}
	for _, name := range []string{"perl", "curl"} {
		if _, err := exec.LookPath("/usr/bin/" + name); err != nil {
			t.Skip("there is no", name)
		}
	}
	work, shown, private := folderWith(t, "own", "own\n"), folderWith(t, "shown", "shown\n"), folderWith(t, "private", "private\n")
	listed, other, reached := servers(t)
	options := ish.Options{Dir: work, Env: []string{"PATH=/usr/bin", "PRIVATE=x"}, Sandbox: &ish.Sandbox{
		Mounts:   []ish.Mount{{Dir: ".", At: "/work", Mode: ish.ReadWrite}, {Dir: shown}},
		Programs: []string{"perl", "curl"}, Hosts: []string{listed}, Env: []string{"SHOWN=" + shown, "HIDDEN=" + private},
	}}
	runSandboxed(t, options,
		sandboxCase{"bash", `perl -pe1 own $SHOWN/shown $HIDDEN/private; perl -e 'print $ENV{PRIVATE}, <$ENV{HIDDEN}/*>'`, "own\nshown"},
		sandboxCase{"bash", `perl -e 'print open(F, ">$_/new") ? 1 : 0 for ".", @ENV{qw(TMPDIR SHOWN HIDDEN)}'; echo '' n*`, "1100 new"},
		sandboxCase{"bash", `echo a > /tmp/in; perl -pe '$_ = uc' < /tmp/in > out & wait; echo b | perl -pe1 | cat out -`, "A\nb"},
		sandboxCase{"bash", `cd /tmp; perl -e1; echo $?`, "126"},
		sandboxCase{"bash", `curl -s ` + listed + `; curl -fs ` + other + ` || curl -fs --noproxy '*' ` + other + ` || echo ' only'`, "listed only"},
	)
	if reached.Load() != 0 {
		t.Error("a server that was not listed was reached")
	}
}
