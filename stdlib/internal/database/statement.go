package database

import (
	"cmp"
	"errors"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// traits are what SQLite tells of a statement while it compiles it.
type traits struct {
	transaction  string // BEGIN, COMMIT or ROLLBACK
	pragma       string // its name, in lower case
	sets         bool   // the pragma has an argument
	attaches     bool
	detaches     bool
	computesFile bool // what it attaches is not named by a literal
}

// authorize notes a statement's traits, and keeps SQLite on the host's files. A URI could name another VFS, and
// is the only way to. VACUUM comes here too, with an ATTACH that it compiles once it knows the name.
func (db *connection) authorize(action sqlite3.AuthorizerActionCode, first, second, _, _ string) sqlite3.AuthorizerReturnCode {
	var refusal error
	switch action {
	case sqlite3.AUTH_TRANSACTION:
		db.compiled.transaction = first
	case sqlite3.AUTH_DETACH:
		db.compiled.detaches = true
	case sqlite3.AUTH_PRAGMA:
		db.compiled.pragma, db.compiled.sets = strings.ToLower(first), second != ""
		// SQLite takes any prefix of a mode's name.
		if db.compiled.pragma == "journal_mode" && strings.HasPrefix(strings.ToLower(second), "o") {
			refusal = diag.New(diag.BadArg, "the journal cannot be turned off, as a failure could then not be rolled back")
		}
	case sqlite3.AUTH_ATTACH:
		db.attaches, db.compiled.attaches, db.compiled.computesFile = true, true, first == ""
		if db.sealed {
			refusal = diag.New(diag.BadArg, "a query over rows cannot attach a database").WithHint("use db.sqlite_query")
		} else if strings.HasPrefix(first, "file:") {
			refusal = diag.New(diag.BadArg, "a database is named by a path, not by a URI such as %s", value.String(first))
		}
	}
	if refusal == nil {
		return sqlite3.AUTH_OK
	}
	db.stopped = refusal
	return sqlite3.AUTH_DENY
}

// A statement is compiled, and has its parameters.
type statement struct {
	*sqlite3.Stmt
	traits
	text   string
	isLast bool
}

// eachStatement compiles the statements of a text in turn, since one may depend on what the last did.
func (db *connection) eachStatement(text string, params value.Value, run func(statement) error) error {
	if err := checkText("the SQL", text); err != nil {
		return err
	}
	if text = skipBlank(text); text == "" {
		return diag.New(diag.BadArg, "there is no SQL statement")
	}
	given := &parameters{values: params}
	for text != "" {
		s, rest, err := db.compile(text, given)
		if err != nil {
			return err
		}
		if text = skipBlank(rest); text == "" {
			s.isLast, err = true, given.checkAllUsed()
		}
		if err == nil {
			err = run(s)
		}
		if err := cmp.Or(err, s.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (db *connection) compile(text string, given *parameters) (s statement, rest string, err error) {
	if s, rest, err = db.prepare(text); err != nil {
		return s, "", err
	}
	if s.pragma == "journal_mode" && s.sets && db.writes && db.files.NeedsOwnIndex(true) {
		err = db.Exec("pragma locking_mode = exclusive")
	}
	if err == nil && given != nil {
		err = given.bind(db, s.Stmt)
	}
	if err != nil || !s.computesFile {
		return s, rest, err
	}
	// With its parameters spelt out by SQLite, the name can be judged.
	if s, _, err = db.prepare(s.ExpandedSQL()); err == nil && s.computesFile {
		err = diag.New(diag.BadArg, "ATTACH takes a path, as a literal or a parameter").WithHint("for a scratch database, attach ':memory:'")
	}
	return s, rest, err
}

// prepare compiles the first statement of a text. SQLite copies all that it is given, so a long
// script is offered in growing parts, until the statement is seen to end before the part does.
func (db *connection) prepare(text string) (s statement, rest string, err error) {
	for size := 4096; ; size *= 4 {
		part := text
		if end := strings.IndexByte(text[min(size, len(text)):], ';'); end >= 0 {
			part = text[:size+end+1]
		}
		db.compiled = traits{}
		s.Stmt, rest, err = db.Prepare(part)
		if len(part) == len(text) || db.stopped != nil || err == nil && rest != "" {
			s.traits, s.text = db.compiled, part[:len(part)-len(rest)]
			if err == nil && s.Stmt == nil {
				err = diag.New(diag.BadArg, "there is no SQL statement")
			}
			return s, text[len(part)-len(rest):], err
		}
		if errors.Is(err, sqlite3.BUSY) {
			return s, "", err
		}
		_ = s.Close() // it never ran
	}
}

func hasKeyword(text, keyword string) bool {
	return strings.EqualFold(text[:min(len(text), len(keyword))], keyword)
}

// skipBlank drops the space, comments and empty statements at the start of a text.
func skipBlank(text string) string {
	for {
		switch text = strings.TrimLeft(text, " \t\n\f\r;\ufeff"); {
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
		default:
			return text
		}
	}
}

// query runs statements that only read, and gives what read makes of the last.
func (db *connection) query(text string, params value.Value, read reader) (result value.Value, err error) {
	err = db.eachStatement(text, params, func(s statement) (err error) {
		switch {
		case !s.ReadOnly() && (s.pragma != "journal_mode" || s.sets):
			return onlyReads()
		case s.isLast:
			result, err = read(db, s.Stmt)
			return err
		case s.ColumnCount() > 0:
			return diag.New(diag.BadArg, "only the last statement of a query may give rows").WithHint("make a call for each")
		}
		return s.Exec()
	})
	return result, err
}
