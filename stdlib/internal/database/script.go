package database

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A script runs statements in one transaction, which starts with the first that can be part of one.
type script struct {
	db      *connection
	begun   bool
	nested  bool // its own BEGIN is open
	changes int64
	rows    value.Value

	changesAtBegin int64
}

func (db *connection) execute(text string, params value.Value) (value.Value, error) {
	s := script{db: db, rows: value.ArrayOf()}
	err := db.eachStatement(text, params, s.run)
	switch {
	case err != nil:
	case s.nested:
		err = diag.New(diag.BadArg, "BEGIN has no COMMIT").WithHint("a transaction cannot outlast the call, and each call is one already")
	case s.begun:
		err = db.Exec("commit")
	}
	if err != nil {
		return value.Null(), err
	}
	return value.NewShape("changes", "last_id", "rows").New(value.Int(s.changes), db.lastID(), s.rows), nil
}

func (db *connection) lastID() value.Value {
	if id := db.LastInsertRowID(); id != 0 {
		return value.Int(id)
	}
	return value.Null()
}

// standsAlone reports whether a transaction would make the statement fail, or do nothing.
func (s statement) standsAlone() bool {
	settings := []string{"auto_vacuum", "encoding", "foreign_keys", "journal_mode", "page_size", "synchronous", "temp_store"}
	return hasKeyword(s.text, "vacuum") || s.pragma == "wal_checkpoint" || s.sets && slices.Contains(settings, s.pragma)
}

func (s *script) run(next statement) error {
	switch {
	case next.isLast && (next.detaches || next.sets && next.pragma == "foreign_keys"):
		return nil // the connection is about to end
	case next.standsAlone() && s.begun:
		return diag.New(diag.BadArg, "%s cannot be part of a transaction", value.String(strings.TrimSpace(next.text))).
			WithHint("put it first, or in a call of its own")
	case !next.standsAlone() && !next.attaches && !s.begun:
		if err := s.db.Exec("begin immediate"); err != nil {
			return err
		}
		s.begun = true
	}
	if next.transaction != "" {
		return s.nest(next.transaction)
	}
	before := s.db.TotalChanges()
	rows, err := allRows(s.db, next.Stmt)
	if next.ColumnCount() > 0 {
		s.rows = rows
	}
	if s.db.TotalChanges() != before && next.changesRows() {
		s.changes += s.db.Changes()
	}
	return err
}

// changesRows tells the statements that SQLite counts changes for from those that only cause some, as CREATE VIRTUAL TABLE does.
func (s statement) changesRows() bool {
	return slices.ContainsFunc([]string{"insert", "update", "delete", "replace", "with"}, func(k string) bool { return hasKeyword(s.text, k) })
}

// nest turns the script's own transactions, which every dump has, into parts of ours.
func (s *script) nest(operation string) error {
	if s.nested == (operation == "BEGIN") {
		return diag.New(diag.BadArg, "%s is out of place: each BEGIN needs one COMMIT or ROLLBACK after it", operation)
	}
	switch s.nested = !s.nested; operation {
	case "BEGIN":
		s.changesAtBegin = s.changes
		return s.db.Exec("savepoint ish_script")
	case "ROLLBACK":
		s.changes = s.changesAtBegin
		return s.db.Exec("rollback to ish_script; release ish_script")
	}
	return s.db.Exec("release ish_script")
}
