//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// journaled gives a project in which every run is recorded, with or without confinement.
func journaled(t *testing.T, files ...string) project {
	return newProject(t, files...).with("IRONSHELL_JOURNAL=on")
}

func (p project) bash(code string) ran { return p.ish("--bash", "-c", code) }
func (p project) eval(code string) ran { return p.ish("-c", code) }

func TestUndoCoversPrograms(t *testing.T) {
	for program, code := range map[string]string{
		"rm":      "rm -rf src",
		"sed":     "sed -i s/one/two/ src/*.txt",
		"python3": `python3 -c 'import os, shutil; shutil.rmtree("src/deep"); os.chmod("a.txt", 0o400); open("new", "w")'`,
		"git":     "git clean -fdxq",
	} {
		t.Run(program, func(t *testing.T) {
			need(t, program)
			p := newProject(t, "src/one.txt", "one\n", "src/deep/odd \xff\n", "odd", ".gitignore", "deep\n").confined()
			p.bash("mkdir -m 750 src/empty; ln -s ../missing src/link; if command -v git; then git init -q; fi").exits(0)
			before := p.tree(".")
			p.contained(code).exits(0)
			after := p.tree(".")
			p.agent("undo().complete").prints("true\n")
			p.matches(".", before)
			p.ish("redo").exits(0)
			p.matches(".", after)
		})
	}
}

func TestOneStepIsOneRunThatChangedSomething(t *testing.T) {
	p := journaled(t, "sub/b.txt", "b\n")
	for _, code := range []string{"echo 1 >> a.txt; echo 2 >> a.txt", "cat a.txt", "touch a.txt", "echo 3 >> a.txt", "echo 4 >> a.txt"} {
		p.bash(code).exits(0)
	}
	p.eval("journal().steps").prints("3\n")
	p.ish("journal", "--diff", "-n", "1").says("run: echo 4 >> a.txt\n--- a/a.txt\n+++ b/a.txt\n").says("\n+4\n").hides("+3")
	p.ish("undo", "4").exits(76)
	p.run("sh", "-c", "cd sub && ish undo 2").says("undid step 3").says("undid step 2")
	p.holds("a.txt", "a\n1\n2\n")
	p.ish("redo").exits(0)
	p.holds("a.txt", "a\n1\n2\n3\n")
	p.ish("undo", "2").exits(0)
	p.holds("a.txt", "a\n")
	p.ish("undo").exits(76).says("nothing to undo")
}

func TestUndoNeverOverwritesALaterEdit(t *testing.T) {
	for name, edit := range map[string]func(project){
		"a.txt":      func(p project) { p.write("a.txt", "RUN\n") },
		"made/later": func(p project) { p.write("made/later", "later") },
		"sub":        func(p project) { must(p.T, os.Remove(filepath.Join(p.work, "sub"))); p.write("sub", "a file now") },
	} {
		t.Run(name, func(t *testing.T) {
			p := journaled(t, "sub/b.txt", "b")
			before := p.tree(".")
			p.bash("echo run > a.txt; mkdir made; rm sub/b.txt").exits(0)
			edit(p)
			edited := p.tree(".")
			p.ish("undo").exits(76).says(name + " changed since")
			p.matches(".", edited)
			p.ish("undo", "--force").exits(0)
			p.holds("a.txt", "a\n")
			p.holds("sub/b.txt", "b")
			if len(p.tree(".")) != len(before) {
				t.Errorf("there is now %v", p.tree("."))
			}
			p.ish("redo").exits(0)
			p.matches(".", edited)
		})
	}
}

func TestWhatCannotBeReversedIsListed(t *testing.T) {
	port, _ := listen(t)
	large := strings.Repeat("x", 1<<20+1)
	p := journaled(t, "large", large, "moved", large+"y").with("IRONSHELL_JOURNAL_MAX_FILE_MB=1")
	p.confined().contained("rm -r ./*").exits(75).says("could not be undone")
	p.contained("echo > large").exits(75)
	p.holds("large", large)
	p.eval("rm(\"large\"); rm(\"a.txt\"); `mv moved elsewhere`; touch(\"../sibling/new\"); http_get(\"http://127.0.0.1:" + port + "\")").exits(0)
	p.ish("undo", "--json").says(`"complete":false`).says(`"what":"large"`).says(port).says("sibling/new").hides(`"moved"`)
	p.holds("a.txt", "a\n")
	p.holds("moved", large+"y")
}

func TestTransactionsNest(t *testing.T) {
	p := newProject(t)
	p.eval(`
		fn note(text) => file.append("a.txt", text)
		tx_begin(); note("1")
		tx_savepoint("s"); note("2"); ` + "`rm .env.example`" + `
		tx_rollback_to("s"); note("3")
		tx_begin(); note("4"); tx_begin(); note("5"); tx_commit(); tx_rollback()
		tx_begin(); note("6"); ` + "`sh -c 'printf 7 >> a.txt'`" + `; tx_commit()
		print(try_repair("file.append(\"a.txt\", \"8\"); throw 1").restored, try_repair("nothing()").error.code)
		tx_commit().depth`).prints("1 E_UNKNOWN_BUILTIN\n0\n")
	p.holds("a.txt", "a\n1367")
	p.holds(".env.example", "PASSWORD=")
}

func TestAFailedTransactionRollsBackAndCanBeRedone(t *testing.T) {
	p := newProject(t)
	before := p.tree(".")
	const changes = "tx_begin(); rm(\"a.txt\"); `mkdir made`; "
	for status, args := range map[int][]string{
		1:  {"-c", changes + `throw "no"`},
		76: {"-c", changes + "exit(0)"},
		69: {"--timeout", "1", "-c", changes + "`sh -c 'while :; do : > made/late; done'`"},
		3:  {"--atomic", "--bash", "-c", "exec 3> log; rm a.txt; mkdir made; (sleep 0.05; : > made/late) & echo x >&3; wait; exit 3"},
	} {
		p.ish(args...).exits(status).says("rolled back: 1 restored")
		p.matches(".", before)
		p.ish("redo").exits(0)
		p.holds("a.txt", "")
		p.ish("undo").exits(0)
	}
	p.ish("run", "--atomic", "--bash", "-c", "echo kept > a.txt").exits(0)
	p.holds("a.txt", "kept\n")
}

func TestATransactionSeesWhatWasAlreadyUnderWay(t *testing.T) {
	p := newProject(t)
	p.eval("spawn([\"sh\", \"-c\", \"while [ ! -e go ]; do sleep 0.01; done; echo x > a.txt; : > ../done\"])\n" +
		`tx_begin(); touch("go"); while !is_file("../done") { sleep(0.01) }; tx_rollback().restored`).prints("1\n")
	p.holds("a.txt", "a\n")
}

func TestATransactionLastsFromOneEntryToTheNext(t *testing.T) {
	p := newProject(t)
	term := startTerminal(t, p.command("ish"))
	for _, step := range [][2]string{{"tx_begin().depth + 40", "41"}, {`rm("a.txt"); 42 + 1`, "43"}, {"mistyped()", "E_UNKNOWN"}, {"tx_status().depth + 50", "51"}} {
		term.expect("> ")
		term.send(step[0] + "\n")
		term.expect(step[1])
	}
	p.holds("a.txt", "")
	term.expect("> ")
	term.send(ctrlD)
	term.finish(76)
	p.holds("a.txt", "a\n")
}

func TestARunStoppedForApprovalIsRolledBack(t *testing.T) {
	port, _ := listen(t)
	p := newProject(t).with("IRONSHELL_NET_ALLOW=127.0.0.1:" + port)
	const code = `file.append("a.txt", "once\n"); rm(".env.example")`
	stopped := p.agent(code).says(`"rolled_back":1`).says(`"safe_to_retry":true`)
	p.holds("a.txt", "a\n")
	p.with("IRONSHELL_APPROVE=" + stopped.fails("E_NEEDS_APPROVAL").Approval.Token).agent(code).exits(0)
	p.holds("a.txt", "a\nonce\n")
	p.agent(`http.post("http://127.0.0.1:` + port + `", "x"); rm("a.txt")`).says(`"safe_to_retry":false`).says(`"not_rolled_back":["`)
}

func TestUndoIsHeldToThePolicy(t *testing.T) {
	p := journaled(t, ".git/hooks/pre-commit", "planted")
	p.bash("rm .git/hooks/pre-commit").exits(0)
	p.agent("undo()").exits(75).says("control file")
	p.holds(".git/hooks/pre-commit", "")
	p.bash("echo changed > .env").exits(0)
	p.agent("journal({diff: true})").says("changed .env").hides(envSecret)
	p.agent("undo()").exits(0)
	p.holds(".env", "PASSWORD="+envSecret)
}

func TestApplyIsAtomicAndAskedForOnce(t *testing.T) {
	p := newProject(t, "old/b.txt", "b\n", "c.txt", "c\n")
	const ops = `[{op: "rm", path: "old"}, {op: "move", path: "c.txt", to: "new/c.txt"}, {op: "append", path: "a.txt", content: "more\n"}`
	before := p.tree(".")
	p.eval("apply(" + ops + `, {op: "rm", path: "missing"}])`).exits(66).says("operation 4")
	p.eval("plan(" + ops + `, {op: "rm", path: "old/b.txt"}])`).exits(66).says("operation 4")
	p.eval(`apply([{op: "write", path: "../sibling/new", content: ""}])`).exits(64)
	p.matches(".", before)
	p.write("../change.diff", p.eval("plan_diff("+ops+"]).diff").says("-b\n").says("+more\n").stdout)
	p.ish("approve", p.agent("apply("+ops+"])").fails("E_NEEDS_APPROVAL").Approval.Token).says("old (removed")
	p.write("old/b.txt", "edited since\n")
	p.agent("apply(" + ops + "])").exits(75)
	p.write("old/b.txt", "b\n")
	p.agent("apply(" + ops + "]).applied").prints("3\n")
	p.holds("new/c.txt", "c\n")
	need(t, "patch")
	p.run("patch", "-R", "-p1", "-i", "../change.diff").exits(0)
	p.holds("old/b.txt", "b\n")
	p.holds("a.txt", "a\n")
}

func TestProcessesShareAJournal(t *testing.T) {
	p := journaled(t)
	before := p.tree(".")
	const writers, runs = 4, 6
	var all sync.WaitGroup
	for w := range writers {
		all.Go(func() {
			for run := range runs {
				code := fmt.Sprintf(`file.append("%d.txt", "%d")`, w, run)
				if w%2 == 0 {
					code += "; `true`"
				}
				if out, err := p.command("ish", "-c", code).CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			}
		})
	}
	all.Wait()
	after := p.tree(".")
	p.eval("journal().steps").prints(fmt.Sprintln(writers * runs))
	p.ish("undo", "--force", fmt.Sprint(writers*runs)).exits(0)
	p.ish("redo", fmt.Sprint(writers*runs)).exits(0)
	p.matches(".", after)
	p.bash("rm ?.txt; echo a > a.txt; chmod 600 a.txt").exits(0)
	p.matches(".", before)
}

func TestARollbackSparesAnotherProcessesStep(t *testing.T) {
	p := journaled(t)
	p.ish("--atomic", "--bash", "-c", `rm a.txt; ish -c 'file.write("theirs", "kept")'; false`).exits(1)
	p.holds("a.txt", "a\n")
	p.holds("theirs", "kept")
}

func TestTheJournalKeepsToItsCap(t *testing.T) {
	p := journaled(t).with("IRONSHELL_JOURNAL_MAX_MB=2")
	for i := range 20 {
		p.eval(fmt.Sprintf("file.write(\"big\", \"%02d\" * 150_000); `true`", i)).exits(0)
	}
	var size int64
	must(t, filepath.Walk(filepath.Join(p.home, ".local/state/ish/journal"), func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	}))
	if size > 2<<20 {
		t.Errorf("the journal takes %d bytes", size)
	}
	p.eval("undo(journal().steps).complete").prints("true\n")
	if got := p.read("big"); len(got) != 300_000 || got[:2] < "12" || got[:2] > "17" {
		t.Errorf("the oldest version that is left starts with %.2s", got)
	}
}

func TestAChangeWithinOneTickIsSeen(t *testing.T) {
	p := journaled(t)
	p.bash("touch -r a.txt ../stamp").exits(0)
	time.Sleep(50 * time.Millisecond) // so that the index trusts the file
	for _, text := range []string{"b", "c", "d"} {
		p.bash("/bin/true; echo " + text + " > a.txt; touch -r ../stamp a.txt").exits(0)
	}
	p.ish("undo", "2").exits(0)
	p.holds("a.txt", "b\n")
}

func TestALaterFormatIsRefused(t *testing.T) {
	p := journaled(t)
	p.bash("echo x > a.txt").exits(0)
	headers, _ := filepath.Glob(filepath.Join(p.home, ".local/state/ish/journal/*/journal.json"))
	must(t, os.WriteFile(headers[0], []byte(`{"version":2}`), 0o600))
	p.ish("undo").exits(76).says("format 2")
	p.eval(`file.write("a.txt", "y")`).exits(76)
	p.holds("a.txt", "x\n")
}

func TestZshIsHeldToThePolicyAndUndone(t *testing.T) {
	p := newProject(t, "src/one.txt", "one\n").confined()
	zsh := func(code string) ran { return p.ish("--agent", "--policy", "contained", "--zsh", "-c", code) }
	zsh(`zmodload zsh/mapfile; print $mapfile[.env]; print "$(< .env)"; < .env`).hides(envSecret)
	before := p.tree(".")
	zsh(`autoload zmv; zmv 'src/(*).txt' 'src/$1.md'; cat =(print new) > a.txt > b.txt`).exits(0)
	p.holds("src/one.md", "one\n")
	p.holds("b.txt", "new\n")
	p.agent("undo().complete").prints("true\n")
	p.matches(".", before)
}

func TestPowerShellIsHeldToThePolicyAndUndone(t *testing.T) {
	p := newProject(t, "src/one.txt", "one\n", "old.txt", "old\n").confined()
	pwsh := func(code string) ran { return p.ish("--agent", "--policy", "contained", "--pwsh", "-c", code) }
	pwsh(`Get-Content .env; [IO.File]::ReadAllText('.env'); Select-String . .env; (Get-Item -Force .env).OpenText().ReadToEnd()`).hides(envSecret)

	// No handler or preference lets a script go on from a refusal.
	outside := filepath.Join(p.home, "outside.txt")
	for _, write := range []string{"Set-Content ~/outside.txt 1 -ErrorAction Ignore", "1 > ~/outside.txt", `[IO.File]::WriteAllText("$HOME/outside.txt", 1)`} {
		pwsh(`trap { continue }; try { ` + write + ` } catch { }; 'went' + 'on'`).exits(77).hides("wenton")
		if _, err := os.Stat(outside); err == nil {
			t.Fatal(write, "wrote outside the workspace")
		}
	}

	before := p.tree(".")
	pwsh(`Rename-Item src\one.txt one.md; Remove-Item old.txt; 'new' > a.txt; Copy-Item src copy -Recurse; Compress-Archive src src.zip
		$w = [IO.StreamWriter]::new('b.txt'); $w.Write('b'); $w.Close(); touch c.txt`).exits(0)
	p.holds("copy/one.md", "one\n")
	p.holds("b.txt", "b")
	p.agent("undo().complete").prints("true\n")
	p.matches(".", before)

	p.ish("--atomic", "--pwsh", "-c", `Add-Content old.txt more; New-Item d/e -Force; throw 'stop'`).exits(1)
	p.matches(".", before)
}
