package database

import (
	"cmp"
	"errors"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// explain gives an error of SQLite its code and its words.
func (db *connection) explain(err error) error {
	if _, coded := errors.AsType[*diag.Error](err); coded || err == nil {
		return err
	}
	if cause := cmp.Or(db.stopped, db.files.Err(), db.budget.Err()); cause != nil {
		return cause
	}
	code, _ := errors.AsType[sqlite3.ExtendedErrorCode](err)
	name := value.Quote(db.path)
	if db.copiesTo != "" {
		name += " or " + value.Quote(db.copiesTo)
	} else if db.attaches {
		name += " or a database attached to it"
	}
	var e *diag.Error
	switch words := wordsOf(err); code.Code() {
	case sqlite3.BUSY:
		e = diag.New(diag.BadState, "%s is locked by another connection", name).WithHint("try again when its transaction has ended")
	case sqlite3.NOTADB:
		e = diag.New(diag.BadValue, "%s is not a SQLite database", name).
			WithHint(`for a file of rows, write open(path, {format: "csv"}) | sql(query)`)
	case sqlite3.CORRUPT:
		e = diag.New(diag.BadValue, "%s is damaged: %s", name, words)
	case sqlite3.CONSTRAINT, sqlite3.MISMATCH, sqlite3.TOOBIG:
		e = diag.New(diag.BadValue, "%s", words)
	case sqlite3.READONLY:
		e = onlyReads()
		if code == sqlite3.READONLY_ROLLBACK {
			e = diag.New(diag.BadState, "a write to %s was cut short, and has to be rolled back before it is read", name).
				WithHint(`run db.sqlite_exec(%s, "select 1")`, value.Quote(db.path))
		} else if db.writes || db.copiesTo != "" {
			e = diag.New(diag.IO, "cannot write %s: %s", name, words)
		}
	case sqlite3.IOERR, sqlite3.FULL, sqlite3.CANTOPEN, sqlite3.PROTOCOL:
		e = diag.New(diag.IO, "cannot use %s: %s", name, words)
	default:
		e = db.withChoices(diag.New(diag.BadArg, "SQL: %s", words), words)
	}
	return e.With("sqlite_code", int(code))
}

func onlyReads() *diag.Error {
	return diag.New(diag.BadArg, "a query only reads, and this statement writes").WithHint("to change a database, use db.sqlite_exec")
}

// wordsOf gives SQLite's own message.
func wordsOf(err error) string {
	words := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "sqlite3: "), "SQL logic error: ")
	return strings.TrimPrefix(words, "constraint failed: ")
}

// missingColumn gives the column that SQLite's message says there is not.
func missingColumn(words string) (name string, ok bool) {
	if _, name, ok = strings.Cut(words, " has no column named "); ok {
		return name, true
	}
	name, ok = strings.CutPrefix(words, "no such column: ")
	if quoted, _, isQuoted := strings.Cut(name, `" - should this be`); isQuoted {
		return strings.TrimPrefix(quoted, `"`), ok
	}
	return name[strings.IndexByte(name, '.')+1:], ok
}

const (
	tableNames = `select name from sqlite_schema where type in ('table', 'view') and name not like 'sqlite\_%' escape '\' order by name`
	allColumns = `select distinct c.name from (` + tableNames + `) t, pragma_table_info(t.name) c`

	maxChoicesShown = 30
)

// withChoices says what there is, when a table or a column is missing.
func (db *connection) withChoices(e *diag.Error, words string) *diag.Error {
	what, query := "tables", tableNames
	missing, ok := strings.CutPrefix(words, "no such table: ")
	if !ok {
		what, query = "columns", allColumns
		missing, ok = missingColumn(words)
	}
	if !ok {
		return e
	}
	found, err := db.column(query)
	if err != nil {
		return e
	}
	if len(found) == 0 {
		return e.WithHint("the database has no tables")
	}
	names, shown := make([]string, len(found)), make([]string, len(found))
	for i, name := range found {
		if names[i], shown[i] = name.Str(), name.Str(); value.Key(name.Str()) != name.Str() {
			shown[i] = sqlite3.QuoteIdentifier(name.Str())
		}
	}
	if len(shown) > maxChoicesShown {
		shown = append(shown[:maxChoicesShown], "...")
	}
	return e.Suggest(missing, names).WithHint("the %s are %s", what, strings.Join(shown, ", "))
}
