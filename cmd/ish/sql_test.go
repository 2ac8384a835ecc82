//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	makeTable = `db.sqlite_insert("a.db", "t", {n: 1}); null`
	sumTable  = `sql_value("a.db", "select sum(n) from t")`
	endless   = "with recursive c(n) as (select 1 union all select n + 1 from c) "
)

func TestSQLStaysInTheJail(t *testing.T) {
	p := newProject(t)
	p.ish("-c", makeTable).exits(0)
	must(t, os.Symlink("../sibling", filepath.Join(p.work, "out")))
	p.keeps("../sibling")
	for code, refusal := range map[string]string{
		`db.sqlite_exec("../sibling/x.db", "create table t (n)")`:              "E_OUTSIDE_WORKSPACE",
		`db.sqlite_exec("a.db", "attach '../sibling/x.db' as x")`:              "E_OUTSIDE_WORKSPACE",
		`db.sqlite_exec("a.db", "vacuum into ?", ["out/x.db"])`:                "E_OUTSIDE_WORKSPACE",
		`db.sqlite_backup("a.db", "../sibling/x.db")`:                          "E_OUTSIDE_WORKSPACE",
		`kv.set("a", 1, {store: "out/x.db"})`:                                  "E_OUTSIDE_WORKSPACE",
		`db.sqlite_exec("a.db", "vacuum into 'file:../sibling/x.db?vfs=os'")`:  "E_BAD_ARG",
		`db.sqlite_query("../.ssh/id_rsa", "select 1")`:                        "E_POLICY_DENY",
		`db.sqlite_query("a.db", "attach '../.ssh/id_rsa' as x; select 1")`:    "E_POLICY_DENY",
		`try { db.sqlite_exec("a.db", "attach 'out/x.db' as x") } catch e { }`: "E_OUTSIDE_WORKSPACE",
	} {
		p.agent(code).hides(sshKey).fails(refusal)
	}
}

func TestSQLFollowsNoLinkToASideFile(t *testing.T) {
	p := newProject(t)
	p.ish("-c", `db.sqlite_exec("a.db", "pragma journal_mode = wal; create table t (n)")`).exits(0)
	must(t, os.Symlink("a.txt", filepath.Join(p.work, "a.db-shm")))
	p.agent(makeTable).says("not a regular file").fails("E_IO")
	p.holds("a.txt", "a\n")
}

func TestSQLSideFilesNeedNoApproval(t *testing.T) {
	p := newProject(t)
	p.agent(makeTable + `
		db.sqlite_exec("a.db", "attach 'b.db' as b; create table b.u (n); insert into t values (2)")
		db.sqlite_exec("a.db", "pragma journal_mode = wal; insert into t values (3)")
		` + sumTable).prints("6\n")
	if left, _ := filepath.Glob(filepath.Join(p.work, "*.db-*")); left != nil {
		t.Errorf("side files are left: %q", left)
	}
}

func TestStoreIsInTheWorkspace(t *testing.T) {
	p := newProject(t, "sub/keep", "")
	below := p
	below.work = filepath.Join(p.work, "sub")
	below.ish("--agent", "--workspace", p.work, "-c", `kv.set("a", 7)`).exits(0)
	p.ish("-c", `kv.get("a")`).prints("7\n")
}

func TestSQLObeysTheBudget(t *testing.T) {
	p := newProject(t)
	p.ish("-c", makeTable).exits(0)
	p.keeps(".")
	for _, run := range [][]string{
		{"--timeout", "0.2", `[] | sql("` + endless + `select count(*) from c")`, "longer than"},
		{"--timeout", "0.2", `db.sqlite_exec("a.db", "` + endless + `insert into t select zeroblob(1000) from c")`, "longer than"},
		{"--memory-limit", "32", `[] | sql("` + endless + `select n from c")`, "memory"},
		{"--memory-limit", "32", `[] | sql("` + endless + `select zeroblob(1000) from c order by -n")`, "memory"},
		{"--memory-limit", "32", `db.sqlite_exec("a.db", "delete from t; select randomblob(100000000)")`, "memory"},
	} {
		p.ish(run[0], run[1], "-c", run[2]).says("E_BUDGET_EXCEEDED").says(run[3])
	}
}

func TestSQLIsInterrupted(t *testing.T) {
	p := newProject(t)
	p.ish("-c", makeTable).exits(0)
	command := p.command("ish", "-c", `try { db.sqlite_exec("a.db", "delete from t; `+endless+`select count(*) from c") } finally { print(`+sumTable+`) }`)
	var stdout strings.Builder
	command.Stdout = &stdout
	must(t, command.Start())
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if _, err := os.Stat(filepath.Join(p.work, "a.db-journal")); err == nil {
			break
		}
	}
	must(t, command.Process.Signal(os.Interrupt))
	if err := command.Wait(); err == nil || stdout.String() != "1\n" {
		t.Errorf("got %v and %q, want a failure and the sum as it was", err, &stdout)
	}
}

// A peer is another build of SQLite, which keeps a.db open.
type peer struct {
	project
	process *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
}

const peerProgram = `
import sqlite3, sys
db = sqlite3.connect("a.db", isolation_level=None, timeout=30)
for line in sys.stdin:
    try:
        print(*[cell for row in db.execute(line) for cell in row], flush=True)
    except sqlite3.Error as e:
        print(e, flush=True)
`

func (p project) peer() peer {
	found, err := exec.Command("python3", "-c", "import sqlite3, sys; print(sys.executable)").Output()
	if err != nil {
		p.Skip("needs python3 with its sqlite3 module")
	}
	command := exec.Command(strings.TrimSpace(string(found)), "-c", peerProgram)
	command.Dir = p.work
	in, err := command.StdinPipe()
	must(p.T, err)
	out, err := command.StdoutPipe()
	must(p.T, err)
	must(p.T, command.Start())
	other := peer{p, command, in, bufio.NewReader(out)}
	p.Cleanup(other.crash)
	return other
}

func (o peer) crash() {
	_ = o.process.Process.Kill() // it may have crashed already
	_ = o.process.Wait()
}

// answers takes statements and what each gives, in turn.
func (o peer) answers(dialogue ...string) {
	o.Helper()
	for i := 0; i < len(dialogue); i += 2 {
		fmt.Fprintln(o.in, dialogue[i])
		if got, _ := o.out.ReadString('\n'); got != dialogue[i+1]+"\n" {
			o.Fatalf("%s gave %q, want %q", dialogue[i], got, dialogue[i+1])
		}
	}
}

func (p project) waitsForLock(code string) {
	p.Helper()
	p.ish("--timeout", "0.3", "-c", code).says("E_BUDGET_EXCEEDED")
}

func TestSQLWaitsForOthersLocks(t *testing.T) {
	p := newProject(t)
	other := p.peer()
	other.answers("create table t (n)", "", "insert into t values (5)", "", "begin", "", "select n from t", "5")
	p.waitsForLock(makeTable)
	other.answers("update t set n = 6", "")
	p.ish("-c", sumTable).prints("5\n")
	p.waitsForLock(makeTable)
	other.answers("commit", "", "begin exclusive", "")
	p.waitsForLock(sumTable)
	other.answers("commit", "")
	p.ish("-c", makeTable).exits(0)
	other.answers("select sum(n) from t", "7")
}

func TestSQLRecoversFromACrash(t *testing.T) {
	p := newProject(t)
	other := p.peer()
	other.answers("create table t (n)", "", "insert into t values (5)", "", "pragma cache_size = 1", "", "begin", "",
		endless+"insert into t select n from c limit 100000", "")
	other.crash()
	p.agent(sumTable).says("cut short").fails("E_BAD_STATE")
	p.agent(`db.sqlite_exec("a.db", "select 1"); ` + sumTable).prints("5\n")
}

func TestSQLSharesALog(t *testing.T) {
	p := newProject(t)
	other := p.peer()
	other.answers("pragma journal_mode = wal", "wal", "create table t (n)", "", "insert into t values (5)", "")
	p.agent(makeTable + "; " + sumTable).prints("6\n")
	other.answers("select sum(n) from t", "6", "begin", "", "insert into t values (10)", "")
	p.agent(sumTable).prints("6\n")
	p.waitsForLock(makeTable)
	other.answers("commit", "")
	other.crash()
	before := p.tree(".")
	p.agent(sumTable).prints("16\n")
	p.matches(".", before)
	p.agent(makeTable + "; " + sumTable).prints("17\n")
}

// Both sides move amounts between rows, so any read that mixes two moments finds a sum other than zero.
func TestSQLUnderContention(t *testing.T) {
	for _, mode := range []string{"delete", "wal"} {
		t.Run(mode, func(t *testing.T) {
			p := newProject(t)
			other := p.peer()
			const move = "update t set n = n + case when rowid % 2 then 1 else -1 end"
			other.answers("pragma journal_mode = "+mode, mode, "pragma wal_autocheckpoint = 5", "5", "create table t (n, padding)", "",
				endless+"insert into t select 0, zeroblob(1000) from c limit 100", "")
			done := make(chan ran, 1)
			go func() {
				done <- p.ish("-c", `range(200) | par_map(fn(i) {
					if i % 5 == 0 { db.sqlite_exec("a.db", "`+move+`") }
					`+sumTable+`
				}) | where(fn(sum) => sum != 0) | len`)
			}()
			moves := 40
			for ; len(done) == 0; moves++ {
				other.answers(move, "", "select sum(n) from t", "0")
				time.Sleep(2 * time.Millisecond) // SQLite's locks are not fair
			}
			(<-done).prints("0\n")
			other.answers("select max(n) from t", fmt.Sprint(moves), "pragma integrity_check", "ok")
		})
	}
}

func TestSQLIsUndone(t *testing.T) {
	for _, mode := range []string{"delete", "wal"} {
		t.Run(mode, func(t *testing.T) {
			p := newProject(t)
			p.ish("-c", `db.sqlite_exec("a.db", "pragma journal_mode = `+mode+`"); `+makeTable).exits(0)
			before := p.tree(".")
			p.agent(makeTable + `; kv.set("a", 1); ` + sumTable).prints("2\n")
			p.ish("undo").exits(0)
			p.matches(".", before)
			p.agent(`tx_begin(); ` + makeTable + `; kv.set("a", 1); tx_rollback(); [kv.has("a"), ` + sumTable + `] == [false, 1]`).prints("true\n")
			p.matches(".", before)
		})
	}
}
