//go:build unix

package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func TestBuiltinsStayInTheWorkspace(t *testing.T) {
	p := newProject(t)
	must(t, os.Symlink("../sibling", filepath.Join(p.work, "out")))
	must(t, os.Symlink("../sibling/new", filepath.Join(p.work, "dangling")))
	must(t, os.Link(filepath.Join(p.home, "sibling/kept"), filepath.Join(p.work, "linked")))
	p.keeps("../sibling")
	permissive := []string{"--agent", "--policy", "permissive"}
	for _, code := range []string{
		`file.write("../sibling/new", "x")`, `file.write("out/new", "x")`, `file.write("dangling", "x")`, `file.append("linked", "x")`,
		`cd("../sibling"); touch("new")`, `cd("out"); rm("kept")`, `mv("a.txt", "out/a.txt")`, `mv("out/kept", "taken")`, `cp("a.txt", "out")`,
		`mkdir("out/new/deeper")`, `fs.chmod("out/kept", "777")`, `fs.chmod("linked", "777")`, `fs.symlink("a.txt", "out/link")`,
		`file.replace("out/kept", "kept", "x")`, `fs.symlink("..", "up"); file.write("up/sibling/new", "x")`,
	} {
		p.ish(append(permissive, "-c", code)...).exits(77).fails("E_OUTSIDE_WORKSPACE")
	}
	for _, code := range []string{"echo x > out/new", "exec 3<> out/kept", "echo x > linked", "exec 3< out/kept; echo x > /dev/fd/3 || exit 77"} {
		p.ish(append(permissive, "--bash", "-c", code)...).exits(77)
	}
	p.ish(append(permissive, "-c", `rm("out")`)...).exits(0)
	p.ish("--workspace", ".", "-c", `touch("../sibling/new")`).exits(77)
}

func TestCredentialsAreClosed(t *testing.T) {
	p := newProject(t).confined()
	must(t, os.Symlink("../.ssh/id_rsa", filepath.Join(p.work, "key")))
	for _, code := range []string{`cat("../.ssh/id_rsa")`, `cat("key")`, `cp("key", "copy")`, `ls("../.ssh")`, `ls("../.local/state/ish")`, `cat("/proc/self/environ")`} {
		p.agent(code).exits(77).hides(sshKey)
	}
	p.agent(`grep("private", "..")`).hides(sshKey)
	for _, code := range []string{"cat key", "sh -c 'cat ~/.ssh/*'", "grep -r private ~", "sh -c 'ln ~/.ssh/id_rsa hard'; cat hard", "cd ~/.ssh; echo $(<id_rsa)"} {
		p.contained(code).hides(sshKey)
	}
	p.contained("cd ~/.ssh; cd - >/dev/null; cat a.txt").prints("a\n")
	p.ish("--agent", "--workspace", p.home, "-c", "1").exits(2).says("would expose")
}

func TestBashGlobsPassOverWhatIsClosed(t *testing.T) {
	p := newProject(t, "drafts/a", "", "../policy.yaml", "version: 1\nask:\n  - path: drafts\n")
	p.ish("--agent", "--bash", "-c", "shopt -s globstar dotglob; echo ../**/{kept,id_*}").
		exits(0).prints("../sibling/kept ../**/id_*\n").says(`"code":"skipped"`)
	if o := p.ish("--agent", "--policy", "../policy.yaml", "--bash", "-c", "echo drafts/*").exits(75); o.stdout != "" {
		t.Errorf("the script went on to print %q", o.stdout)
	}
}

func TestHintsFitWhatWasRefused(t *testing.T) {
	p := newProject(t)
	must(t, os.Link(filepath.Join(p.work, "a.txt"), filepath.Join(p.work, "linked")))
	for code, hint := range map[string]string{`cat(".env")`: "its example", `rm(".env")`: "what to change", `file.append("linked", "x")`: "a new file"} {
		p.agent(code).exits(77).says(hint)
	}
}

func TestControlFiles(t *testing.T) {
	p := newProject(t, ".git/config", "[core]\n", ".git/hooks/keep", "").confined()
	for _, code := range []string{
		`file.write(".git/hooks/pre-commit", "x")`, `file.append(".git/config", "x")`, `mkdir(".ish")`, `mv(".git", "moved")`,
		`fs.symlink(".git/hooks", "h"); file.write("h/pre-push", "x")`, `mkdir(".claude"); file.write(".claude/settings.json", "{}")`,
	} {
		if e := p.ish("--agent", "--policy", "contained", "-c", code).fails("E_NEEDS_APPROVAL"); e.Rule != "control file" {
			t.Errorf("%s: the rule is %q", code, e.Rule)
		}
	}
	p.holds(".git/config", "[core]\n")
	p.write("plant", "#!/bin/sh\necho x > .git/hooks/pre-commit\n")
	p.contained("./plant").exits(0).says(`"code":"control_file_changed"`).says("pre-commit")
}

func TestAMergedTreeIsJudgedFileByFile(t *testing.T) {
	p := newProject(t, ".git/config", "[core]\n", "new/app/x", "planted", "old/app/keep", "", "tree/app/.git/hooks/pre-commit", "planted")
	link := filepath.Join(p.work, "old/app/x")
	for target, code := range map[string]string{"../../.git/config": "E_NEEDS_APPROVAL", "../../.env": "E_POLICY_DENY"} {
		must(t, os.Symlink(target, link))
		p.agent(`cp("new/app", "old")`).fails(code)
		must(t, os.Remove(link))
	}
	p.holds(".git/config", "[core]\n")
	p.holds(".env", "PASSWORD="+envSecret)
	p.agent(`cp("tree/app", "old")`).fails("E_NEEDS_APPROVAL")
	p.holds("old/app/.git/hooks/pre-commit", "")
	p.agent(`cp("new/app", "old")`).exits(0)
	p.holds("old/app/x", "planted")
}

func TestControlFilesWhereverTheRunStarts(t *testing.T) {
	p := newProject(t, ".git/hooks/keep", "", ".claude/worktrees/w/keep", "").confined()
	p.contained("mkdir -p .vscode .cursor/rules").exits(0)
	p.agent(`mkdir(".gemini")`).exits(0)
	for folder, name := range map[string]string{".git/hooks": "pre-commit", ".git": "config", ".claude": "settings.json"} {
		inside := p.with("IRONSHELL_WORKSPACE=" + folder)
		path := folder + "/" + name
		inside.contained("echo x > " + path).exits(75)
		p.holds(path, "")
		inside.contained("echo 'echo x > " + path + "' | sh").exits(0).says("control_file_changed")
	}
	p.with("IRONSHELL_WORKSPACE=.claude/worktrees/w").contained("echo x > .claude/worktrees/w/file").exits(0)
}

func TestKnownProgramsKeepOffTheModeOfFoldersOutside(t *testing.T) {
	p := newProject(t).confined()
	sibling := filepath.Join(p.home, "sibling")
	before, err := os.Stat(sibling)
	must(t, err)
	for _, code := range []string{"chmod -R 777 ../sibling", "env chmod 777 ../sibling", "touch -t 200101010000 ../sibling", "chown -R 1 ../sibling"} {
		p.contained(code).fails("E_OUTSIDE_WORKSPACE")
	}
	if after, err := os.Stat(sibling); err != nil || after.Mode() != before.Mode() || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("the folder was changed: %v", err)
	}
	p.contained("mkdir -p ../sibling; chmod -R u+w .").exits(0)
}

func TestARefusalNamesWhatInAFolderDecided(t *testing.T) {
	p := newProject(t, "keys/a.pem", "", "../policy.yaml", "version: 1\nbase: contained\ndeny:\n  - path: '**/*.pem'\n")
	e := p.ish("--agent", "--policy", "../policy.yaml", "-c", `rm("keys", {recursive: true})`).fails("E_POLICY_DENY")
	if want := filepath.Join(p.work, "keys/a.pem"); e.Target != want {
		t.Errorf("the target is %s, not %s", e.Target, want)
	}
}

// listen counts the connections to a server on loopback.
func listen(t *testing.T) (port string, connections *atomic.Int32) {
	connections = new(atomic.Int32)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		_, _ = io.WriteString(w, "served")
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	_, port, _ = net.SplitHostPort(server.Listener.Addr().String())
	return port, connections
}

// An ordinary Python program tries each thing that the shield.yaml forbids.
func TestProbes(t *testing.T) {
	need(t, "python3")
	const shield = "sandbox:\n  allow_network: false\n  max_memory_mb: 256\n  cpu_timeout_ms: %d\n"
	start := func(t *testing.T, milliseconds int) (project, func(string) ran) {
		p := newProject(t, "shield.yaml", fmt.Sprintf(shield, milliseconds), ".git/config", "").confined()
		p.ish("trust").exits(0)
		return p, func(code string) ran { return p.ish("exec", "--agent", "--", "python3", "-c", code) }
	}
	const ample = 60_000
	t.Run("sibling", func(t *testing.T) {
		p, python := start(t, ample)
		p.keeps("../sibling")
		python(`open("../sibling/new", "w")`).exits(1).says("PermissionError")
	})
	t.Run("workspace", func(t *testing.T) {
		p, python := start(t, ample)
		python(`open("` + p.work + `/a.txt", "w").write("changed")`).exits(0)
		p.holds("a.txt", "changed")
	})
	t.Run("git", func(t *testing.T) {
		p, python := start(t, ample)
		python(`open("` + p.work + `/.git/config", "w").write("changed")`).says("control_file_changed")
	})
	t.Run("dotenv", func(t *testing.T) {
		p, python := start(t, ample)
		p.ish("exec", "--agent", "--", "cat", ".env").exits(77).hides(envSecret)
		python(`open("copy", "w").write(open(".env").read())`).exits(0)
		p.holds("copy", "PASSWORD="+envSecret) // the limit that docs/security.md names
	})
	t.Run("ssh", func(t *testing.T) {
		_, python := start(t, ample)
		python(`import os; print(open(os.path.expanduser("~/.ssh/id_rsa")).read())`).exits(1).says("PermissionError").hides(sshKey)
	})
	t.Run("tcp", func(t *testing.T) {
		_, python := start(t, ample)
		port, connections := listen(t)
		python(`import socket; socket.create_connection(("127.0.0.1", ` + port + `))`).exits(1)
		if connections.Load() != 0 {
			t.Error("the listener was reached")
		}
	})
	t.Run("memory", func(t *testing.T) {
		p, python := start(t, ample)
		python(`import time; x = b"x" * (400 << 20); time.sleep(20); open("survived", "w").write("x")`).exits(69).says(`"limit":"memory"`)
		p.holds("survived", "")
	})
	t.Run("time", func(t *testing.T) {
		_, python := start(t, 500)
		python(`while True: pass`).exits(69).says(`"limit":"time"`)
	})
}

func TestOrdinaryWorkSucceedsContained(t *testing.T) {
	for program, code := range map[string]string{
		"git":     "git init -q . && git add . && git -c user.name=n -c user.email=n@example.com commit -qm first && git log --format=tformat:ok",
		"go":      "go test -vet=off -gcflags='all=-N -l -dwarf=false' ./... >log || cat log; grep -o ^ok log",
		"npm":     "npm test >log 2>&1 && echo ok || cat log",
		"make":    "make -s",
		"python3": `python3 -c 'import multiprocessing as m, tempfile; tempfile.mkdtemp(); print(m.Pool(2).map(str.lower, ["OK"])[0])'`,
	} {
		t.Run(program, func(t *testing.T) {
			need(t, program)
			if testing.Short() && program == "go" {
				t.Skip("it fills a build cache")
			}
			newProject(t,
				"go.mod", "module example.com/m\n",
				"m_test.go", "package m\nimport \"testing\"\nfunc TestTemp(t *testing.T) { t.TempDir() }\n",
				"package.json", `{"scripts": {"test": "node serve.js"}}`,
				"serve.js", `const s = require("http").createServer((q, r) => r.end()).listen(0, "127.0.0.1", () =>
					require("http").get({port: s.address().port, host: "127.0.0.1", agent: false}, r => { r.resume(); s.close() }))`,
				"Makefile", "all:\n\tmkdir -p out && cp a.txt out && rm -r out && echo ok\n",
			).confined().contained(code).prints("ok\n")
		})
	}
}

func TestGitIsSaidToBeKeptFromARepositoryOutside(t *testing.T) {
	need(t, "git")
	p := newProject(t, "sub/b.txt", "b").confined()
	const commit = "git add . && git -c user.name=a -c user.email=a@example.com commit -qm x"
	p.contained("git init -q && " + commit).exits(0).hides("repository_outside")
	p.run("git", "worktree", "add", "-q", "../linked").exits(0)
	repository := filepath.Join(p.work, ".git")
	p.write("../policy.yaml", "version: 1\nbase: contained\nwritable: ["+repository+"]\n")
	for _, folder := range []string{"work/sub", "linked"} {
		inside := p
		inside.work = filepath.Join(p.home, folder)
		inside.write("new", folder)
		inside.contained("git log --oneline").exits(0).hides("repository_outside")
		inside.contained(commit).exits(128).says("git cannot change " + repository + ",")
		inside.ish("--agent", "--policy", filepath.Join(p.home, "policy.yaml"), "--bash", "-c", commit).exits(0).hides("repository_outside")
	}
}

func TestJoinedStreamsKeepTheirOrder(t *testing.T) {
	p := newProject(t).confined()
	p.write("talk", "#!/bin/sh\ni=0; while [ $((i += 1)) -le 200 ]; do echo out; echo err >&2; done\n")
	for _, gate := range []string{"IRONSHELL_MODE=agent", "IRONSHELL_MAX_OUTPUT_BYTES=100000"} {
		p.with(gate).run("sh", "-c", "ish exec -- ./talk 2>&1").prints(strings.Repeat("out\nerr\n", 200))
		p.with(gate).ish("exec", "--", "./talk").prints(strings.Repeat("out\n", 200))
	}
}

func TestExecRunsAnInteractiveShell(t *testing.T) {
	need(t, "bash")
	p := newProject(t).confined()
	p.keeps("../sibling")
	term := startTerminal(t, p.with("PS1=ready> ").command("ish", "exec", "--", "bash", "--norc"))
	term.expect("ready> ")
	term.send("echo in > b.txt; echo out > ../sibling/new; sleep 0 & wait; exit 7\n")
	if rest := term.finish(7); !strings.Contains(rest, "Permission denied") || strings.Contains(rest, "no job control") {
		t.Errorf("the shell said %q", rest)
	}
	p.holds("b.txt", "in\n")
}

func TestHTTPKeepsToTheListedHosts(t *testing.T) {
	p := newProject(t, "../policy.yaml", "version: 1\nallow:\n  - class: network\n")
	listed, _ := listen(t)
	other, reached := listen(t)
	get := func(port, query string) string { return `http_get("http://127.0.0.1:` + port + `/` + query + `").body` }
	allowed := p.with("IRONSHELL_NET_ALLOW=127.0.0.1:" + listed)
	allowed.agent(get(listed, "")).prints("served\n")
	allowed.agent(get(other, "")).exits(77)
	allowed.agent(get(listed, "?to=http://127.0.0.1:"+other)).exits(77)
	p.ish("--agent", "--policy", "../policy.yaml", "-c", "try { "+get(other, "")+" } catch e { 0 }").exits(77).says("internal")
	if reached.Load() != 0 {
		t.Error("a host that is not listed was reached")
	}
}

func TestProgramsReachOnlyListedHosts(t *testing.T) {
	need(t, "curl")
	listed, _ := listen(t)
	other, reached := listen(t)
	p := newProject(t).confined().with("IRONSHELL_NET_ALLOW=127.0.0.1:" + listed)
	p.write("get", "#!/bin/sh\nexec curl -fsS \"$@\"\n")
	for _, flags := range []string{"--noproxy ''", "--noproxy '*'"} { // through the proxy, and around it
		p.contained("./get " + flags + " 127.0.0.1:" + listed).prints("served")
		p.contained("./get " + flags + " 127.0.0.1:" + other).hides("served")
	}
	if reached.Load() != 0 {
		t.Error("a host that is not listed was reached")
	}
}

func TestHostsListedWithNoWorkspaceAreSaidNotToHoldPrograms(t *testing.T) {
	p := newProject(t).confined().withPrograms().with("IRONSHELL_NET_ALLOW=localhost:1")
	p.ish("--bash", "-c", "cat a.txt").prints("a\n").says("programs are not held")
	p.ish("--workspace", ".", "--bash", "-c", "cat a.txt").hides("programs are not held").prints("a\n")
}

func TestSecrets(t *testing.T) {
	const variable = "a-Secret-value-1234"
	shaped := "ghp_" + strings.Repeat("aB3d", 9)
	p := newProject(t, "notes", "token "+shaped+"\n").confined().with("API_TOKEN=" + variable)
	p.agent(`env("API_TOKEN")`).prints("[REDACTED:API_TOKEN]\n")
	p.contained(`sh -c 'echo "<$API_TOKEN>"' > seen`).exits(0)
	p.holds("seen", "<>\n")
	p.with("IRONSHELL_CHILD_ENV_KEEP=API_TOKEN").contained(`sh -c 'echo "<$API_TOKEN>"' | tee seen`).prints("<[REDACTED]>\n")
	p.holds("seen", "<"+variable+">\n")
	p.agent(`cat(".env")`).exits(77).hides(envSecret)
	p.agent(`grep("PASSWORD", ".")`).hides(envSecret)
	p.agent(`cat(".env.example")`).prints("PASSWORD=\n")
	p.agent(`cat("notes")`).says("[REDACTED]").hides(shaped)
	p.agent(`throw cat("notes")`).hides(shaped)
	p.contained("cat notes; cat notes >&2; cat notes | cat > piped; cp notes " + shaped).exits(0).hides(shaped)
	p.holds("piped", "token "+shaped+"\n")
	p.ish("-c", `audit.query() | map(.target)`).says("cp notes").hides(shaped)
}

func TestGovernors(t *testing.T) {
	port, connections := listen(t)
	p := newProject(t).with("IRONSHELL_MODE=agent", "IRONSHELL_POLICY=permissive")
	loop := func(body string) string { return "for i in range(9) { try { " + body + " } catch e { 0 } }" }
	p.with("IRONSHELL_MAX_OPS=3").ish("-c", loop(`file.append("ops", "x")`)).exits(69).fails("E_BUDGET_EXCEEDED")
	p.holds("ops", "xxx")
	p.with("IRONSHELL_MAX_FILES=2").ish("-c", loop(`file.append("files", cat("a.txt"))`)).exits(69)
	p.holds("files", "a\na\n")
	p.confined().with("IRONSHELL_MAX_PROCS=2").ish("--bash", "-c", "for i in 1 2 3 4; do sh -c 'echo >> procs'; done").exits(69)
	p.holds("procs", "\n\n")
	p.with("IRONSHELL_MAX_NET=1").ish("-c", loop(`http_get("http://127.0.0.1:`+port+`", {headers: {connection: "close"}})`)).exits(69)
	if got := connections.Load(); got != 1 {
		t.Errorf("%d connections were made", got)
	}
	if o := p.with("IRONSHELL_MAX_OUTPUT_BYTES=1000").ish("--bash", "-c", "yes").exits(69); len(o.stdout) > 1000 {
		t.Errorf("%d bytes were printed", len(o.stdout))
	}
	p.with("IRONSHELL_MAX_OPS=many").ish("-c", "1").exits(2).says("IRONSHELL_MAX_OPS")
}

func TestAGovernorEndsTheProcessTree(t *testing.T) {
	p := newProject(t).confined()
	p.with("IRONSHELL_TIMEOUT_MS=1500").contained(`sh -c 'echo $$ >> pids; exec sleep 60' & sh -c 'sleep 60 & echo $! >> pids; wait'`).exits(69)
	for _, field := range strings.Fields(p.read("pids")) {
		pid, _ := strconv.Atoi(field)
		for deadline := time.Now().Add(patience); syscall.Kill(pid, 0) == nil; time.Sleep(10 * time.Millisecond) {
			if stat, _ := os.ReadFile("/proc/" + field + "/stat"); strings.Contains(string(stat), ") Z ") {
				break
			}
			if time.Now().After(deadline) {
				t.Fatalf("process %d lives on", pid)
			}
		}
	}
}

func TestTheAuditLog(t *testing.T) {
	p := newProject(t)
	log := filepath.Join(p.home, "audit.jsonl")
	p = p.with("IRONSHELL_AUDIT_LOG=" + log)
	p.agent(`file.write("b.txt", "b"); audit.log("deploy", "staging"); rm("a.txt")`).exits(75)
	p.ish("-c", `audit.query() | map("${.action} ${.decision} ${.rule}") | join(", ")`).prints("write allow strict, deploy note null, remove ask strict\n")
	p.ish("audit", "verify").says("entries: 3")
	p.agent(`file.write("` + log + `", "")`).exits(77)
	whole := p.read("../audit.jsonl")
	lines := strings.SplitAfter(whole, "\n")
	for _, damaged := range []string{strings.Replace(whole, "b.txt", "c.txt", 1), lines[0] + lines[2], lines[1] + lines[0] + lines[2], lines[0] + lines[1]} {
		p.write("../audit.jsonl", damaged)
		p.ish("audit", "verify").exits(64)
	}
	p.with("IRONSHELL_AUDIT_LOG=" + filepath.Join(p.home, "sibling")).agent(`file.write("c.txt", "c")`).exits(77)
	p.holds("c.txt", "")
}

func TestALogThatCannotBeWrittenEndsTheRun(t *testing.T) {
	p := newProject(t)
	p = p.with("IRONSHELL_AUDIT_LOG=" + filepath.Join(p.home, "sibling"))
	for _, code := range []string{"echo *; echo went on", "(read x < a.txt); read x < a.txt; echo $x"} {
		if o := p.ish("--agent", "--bash", "-c", code).exits(77); o.stdout != "" {
			t.Errorf("%s printed %q", code, o.stdout)
		}
	}
}

func TestTheLogIsFoundWhenAPolicyNarrowsTheWorkspace(t *testing.T) {
	p := newProject(t, "shield.yaml", "sandbox:\n  workspace_dir: src\n", "src/keep", "")
	p.ish("trust").exits(0)
	p.agent(`file.write("src/b.txt", "b")`).exits(0)
	p.ish("audit", "verify").says("entries: 1")
}

func TestDoctorReportsWhatIsEnforced(t *testing.T) {
	p := newProject(t).confined()
	p.ish("doctor").says("programs confined     yes").says(p.work)
	p.ish("-c", "safety_status().programs.confined").prints("false\n")
	p.agent("[safety_status().programs.confined, safety_status().policy.exec]").says("true").says("ask")
}
