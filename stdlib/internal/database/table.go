package database

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// maxColumns is SQLite's limit.
const maxColumns = 2000

// A table is Records on their way into SQLite.
type table struct {
	rows    []value.Value
	columns []string          // a name for each field that any row has
	names   map[string]string // of columns, by field
	taken   nameSet
}

func newTable(rows []value.Value) (*table, error) {
	t := &table{rows: rows, names: map[string]string{}, taken: nameSet{}}
	var last []string
	for i, row := range rows {
		if !row.IsRecord() {
			return nil, diag.New(diag.BadArg, "rows[%d] must be a Record, not %s", i, value.Describe(row))
		}
		if fields := row.Record().Keys(); !slices.Equal(fields, last) {
			if err := t.addColumns(fields...); err != nil {
				return nil, err
			}
			last = fields
		}
	}
	return t, nil
}

func (t *table) addColumns(fields ...string) error {
	for _, field := range fields {
		if _, known := t.names[field]; known {
			continue
		}
		if err := checkText("the field", field); err != nil {
			return err
		}
		if len(t.columns) == maxColumns {
			return diag.New(diag.BadArg, "the rows have more than %d fields, the most that a table can", maxColumns)
		}
		t.names[field] = t.taken.add(field, foldName)
		t.columns = append(t.columns, t.names[field])
	}
	return nil
}

// foldName ignores case as SQLite does, for ASCII only.
func foldName(name string) string {
	folded := []byte(name)
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}

func identifiers(names ...string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = sqlite3.QuoteIdentifier(name)
	}
	return strings.Join(quoted, ", ")
}

// create declares no types, so that SQLite converts nothing.
func (t *table) create(db *connection, name string) error {
	return db.Exec("create table if not exists " + identifiers(name) + " (" + identifiers(t.columns...) + ")")
}

// maxInserts bounds the statements that are kept for rows with different fields.
const maxInserts = 64

// insert names only the fields that each row has, so that the other columns get their defaults.
func (t *table) insert(db *connection, name string) (changes int64, err error) {
	type insert struct {
		fields []string
		*sqlite3.Stmt
	}
	var inserts []insert
	for _, row := range t.rows {
		fields := row.Record().Keys()
		at := slices.IndexFunc(inserts, func(i insert) bool { return slices.Equal(i.fields, fields) })
		if at < 0 {
			if len(inserts) == maxInserts {
				err, inserts = inserts[0].Close(), inserts[1:]
			}
			s, _, prepareErr := db.Prepare(t.insertText(name, fields))
			if err := cmp.Or(err, prepareErr); err != nil {
				return 0, err
			}
			at, inserts = len(inserts), append(inserts, insert{fields, s})
		}
		for i, v := range row.Record().Values() {
			if err := db.bind(inserts[at].Stmt, i+1, v); err != nil {
				return 0, err
			}
		}
		if err := inserts[at].Exec(); err != nil {
			return 0, err
		}
		changes += db.Changes()
	}
	return changes, nil
}

func (t *table) insertText(name string, fields []string) string {
	if len(fields) == 0 {
		return "insert into " + identifiers(name) + " default values"
	}
	columns := make([]string, len(fields))
	for i, field := range fields {
		columns[i] = t.names[field]
	}
	return "insert into " + identifiers(name) + " (" + identifiers(columns...) + ") values (?" + strings.Repeat(", ?", len(fields)-1) + ")"
}
