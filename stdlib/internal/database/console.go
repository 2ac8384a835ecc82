package database

import (
	"cmp"
	"errors"

	"github.com/ncruces/go-sqlite3"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/database/hostvfs"
)

// A Console is a connection for the sqlite3 utility, whose statements run as they come, in no transaction but their own.
type Console struct{ db *connection }

// OpenConsole opens a file, or ":memory:". Close it.
func OpenConsole(h *host.Handle, path string, writes bool) (*Console, error) {
	db := &connection{access: access{path: path, writes: writes}, budget: h.Budget(), files: hostvfs.New(h, func(string) bool { return writes })}
	err := db.guarded(func() error {
		if err := db.open(); err != nil {
			return err
		}
		// As in most builds of sqlite3, "text" is a string where it names no column.
		_, inSchemas := db.Config(sqlite3.DBCONFIG_DQS_DDL, true)
		_, inQueries := db.Config(sqlite3.DBCONFIG_DQS_DML, true)
		return cmp.Or(inSchemas, inQueries, db.Exec("pragma foreign_keys = off"))
	})
	if err != nil {
		return nil, cmp.Or(err, db.close())
	}
	return &Console{db}, nil
}

// Close rolls back what has not been committed.
func (c *Console) Close() error { return c.db.close() }

// A Fault is SQLite's own complaint about a statement.
type Fault struct {
	Words    string
	Code     int
	Compiled bool // it failed only as it ran
}

func (f *Fault) Error() string { return f.Words }

// Each compiles the statements of a text in turn, and gives them to run, until one fails.
func (c *Console) Each(text string, run func(*sqlite3.Stmt) error) error {
	db := c.db
	var fault *Fault
	err := db.guarded(func() error {
		for text = skipBlank(text); text != ""; text = skipBlank(text) {
			s, rest, err := db.compile(text, nil)
			compiled := err == nil
			if text = rest; compiled {
				err = cmp.Or(run(s.Stmt), s.Close())
			}
			if code, isOwn := errors.AsType[sqlite3.ErrorCode](err); isOwn && cmp.Or(db.stopped, db.files.Err()) == nil {
				fault = &Fault{wordsOf(err), int(code), compiled}
				return nil
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	if db.stopped = nil; fault != nil {
		return fault
	}
	return err
}
