package database

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"
	"github.com/ncruces/go-sqlite3/ext/rtree"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/database/hostvfs"
)

const (
	inMemory  = ":memory:"
	lockWait  = 10 * time.Second
	maxMemory = 2 << 30 // SQLite is built with 32-bit addresses
)

// An access says what a connection may do with files.
type access struct {
	path     string
	writes   bool   // to the database, and those that it attaches
	copiesTo string // a file that it may write all the same
	sealed   bool   // it may attach nothing
}

// A connection lasts for one call of a builtin, and no ish code runs meanwhile. So a script never
// waits for its own locks, and between calls a database is a file like any other.
type connection struct {
	*sqlite3.Conn
	access
	budget *host.Budget
	files  *hostvfs.VFS

	stopped  error  // why we made SQLite fail
	compiled traits // of the latest statement
	attaches bool

	lightAsks int // see [connection.trace]
}

// connect does a job on a database. What the job has not committed is rolled back.
func connect(c *builtin.Context, a access, job func(*connection) (value.Value, error)) (value.Value, error) {
	if err := cmp.Or(checkText("the path", a.path), checkText("the path", a.copiesTo)); err != nil {
		return value.Null(), err
	}
	if a.path == "" {
		return value.Null(), diag.New(diag.BadArg, "the path is empty")
	}
	for {
		db := &connection{access: a, budget: c.Budget}
		db.files = hostvfs.New(c.Host, func(name string) bool { return a.writes || name == a.copiesTo })
		var result value.Value
		err := db.guarded(func() (err error) {
			if err = db.open(); err == nil {
				result, err = job(db)
			}
			return err
		})
		overtaken := db.stopped == nil && db.files.Overtaken()
		if err = cmp.Or(err, db.close()); !overtaken {
			return result, err
		}
	}
}

func checkText(what, text string) error {
	if strings.ContainsRune(text, 0) {
		return diag.New(diag.BadArg, "%s %s holds a NUL byte", what, value.String(text))
	}
	return nil
}

func (db *connection) open() (err error) {
	ctx := sqlite3.WithMaxMemory(db.budget.Context(), min(db.budget.Limits().Memory, maxMemory))
	if db.Conn, err = sqlite3.OpenContext(ctx, db.files.URI(db.path)); err != nil {
		return err
	}
	db.SetInterrupt(meter{ctx, db})
	if db.budget.Limits().Steps > 0 {
		if err := db.Trace(sqlite3.TRACE_ROW|sqlite3.TRACE_PROFILE, db.trace); err != nil {
			return err
		}
	}
	if !db.writes { // before anything reads the database; see hostvfs.snapshot
		_, err = db.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, true)
	}
	if !db.writes || db.files.NeedsOwnIndex(false) {
		err = cmp.Or(err, db.Exec("pragma locking_mode = exclusive"))
	}
	return cmp.Or(err, db.BusyTimeout(lockWait), db.Exec("pragma temp_store = memory"),
		fts5.Register(db.Conn), rtree.Register(db.Conn), db.SetAuthorizer(db.authorize))
}

func (db *connection) close() error {
	defer db.files.Close()
	if db.Conn == nil {
		return nil
	}
	for _, statement := range slices.Collect(db.Stmts()) {
		_ = db.guarded(statement.Close) // it only repeats the failure of its last step
	}
	return db.guarded(db.Close)
}

// guarded gives a failure its code. The library panics when SQLite runs out of memory or stack.
func (db *connection) guarded(do func() error) (err error) {
	defer func() {
		switch cause := recover(); {
		case cause == nil:
		case fmt.Sprint(cause) == sqlite3.NOMEM.Error():
			err = db.budget.OutOfMemory()
		default:
			err = diag.New(diag.BadArg, "SQLite gave up on the statement: %v", cause).WithHint("it may be too long or nested too deeply")
		}
	}()
	return db.explain(do())
}

// A meter charges the budget whenever SQLite asks whether to go on: for each statement and row, and each thousand instructions.
type meter struct {
	context.Context
	db *connection
}

func (m meter) Err() error {
	steps := 1000 // one for each instruction
	if m.db.lightAsks > 0 {
		m.db.lightAsks--
		steps = host.BuiltinSteps
	}
	if m.db.stopped == nil {
		m.db.stopped = m.db.budget.Work(steps)
	}
	return m.db.stopped
}

// trace foresees the asks that stand for no instructions: one after a row, and two to begin the next statement.
func (db *connection) trace(event sqlite3.TraceEvent, _, _ any) error {
	if db.lightAsks = 1; event == sqlite3.TRACE_PROFILE {
		db.lightAsks = 2
	}
	return nil
}

// transact makes a job all or nothing.
func transact(c *builtin.Context, path string, job func(*connection) (value.Value, error)) (value.Value, error) {
	return connect(c, access{path: path, writes: true}, func(db *connection) (value.Value, error) {
		if err := db.Exec("begin immediate"); err != nil {
			return value.Null(), err
		}
		result, err := job(db)
		if err != nil {
			return result, err
		}
		return result, db.Exec("commit")
	})
}
