package database

import (
	"cmp"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/ncruces/go-sqlite3"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// parameters are null, a Record, or an Array whose items the statements of a text take in turn.
type parameters struct {
	values value.Value
	used   int
}

const parameterHint = "give an Array for ?, or a Record for :name"

func (p *parameters) bind(db *connection, s *sqlite3.Stmt) error {
	for i := 1; i <= s.BindCount(); i++ {
		v, err := p.next(s, i)
		if err == nil {
			err = db.bind(s, i, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parameters) next(s *sqlite3.Stmt, i int) (value.Value, error) {
	if p.values.IsArray() && p.used < len(p.values.Items()) {
		p.used++
		return p.values.Items()[p.used-1], nil
	}
	name := cmp.Or(s.BindName(i), "?")
	if !p.values.IsRecord() || name[0] == '?' {
		if name == "?" {
			name = strconv.Itoa(p.used + 1)
		}
		return value.Null(), diag.New(diag.BadArg, "the parameter %s has no value", name).WithHint(parameterHint)
	}
	for _, key := range []string{name[1:], name} {
		if v, ok := p.values.Record().Get(key); ok {
			return v, nil
		}
	}
	return value.Null(), diag.New(diag.BadArg, "the parameter %s has no value", name).Suggest(name[1:], p.values.Record().Keys())
}

func (p *parameters) checkAllUsed() error {
	if p.values.IsArray() && p.used < len(p.values.Items()) {
		return diag.New(diag.BadArg, "the SQL takes %d of the %d parameters given", p.used, len(p.values.Items())).
			WithHint("a ? in quotes is text; for a list, write in (select value from json_each(?)) and give [list]")
	}
	return nil
}

func (db *connection) bind(s *sqlite3.Stmt, i int, v value.Value) error {
	switch v.Kind() {
	case value.NullKind:
		return s.BindNull(i)
	case value.BoolKind:
		return s.BindBool(i, v.IsTrue())
	case value.IntKind:
		return s.BindInt64(i, v.Int())
	case value.FloatKind:
		return s.BindFloat(i, v.Float())
	case value.StringKind:
		if !utf8.ValidString(v.Str()) {
			return s.BindBlob(i, []byte(v.Str()))
		}
		return s.BindText(i, v.Str())
	case value.ArrayKind, value.RecordKind:
		text, err := jsonvalue.Append(nil, v, jsonvalue.Options{}, db.budget)
		if err != nil {
			return err
		}
		return s.BindRawText(i, text)
	}
	return diag.New(diag.BadArg, "SQL has no value for %s", value.Describe(v))
}

func (db *connection) cell(s *sqlite3.Stmt, i int) (value.Value, error) {
	var bytes []byte
	switch s.ColumnType(i) {
	case sqlite3.NULL:
		return value.Null(), nil
	case sqlite3.INTEGER:
		return value.Int(s.ColumnInt64(i)), nil
	case sqlite3.FLOAT:
		return value.Finite(s.ColumnFloat(i))
	case sqlite3.TEXT:
		bytes = s.ColumnRawText(i)
	default:
		bytes = s.ColumnRawBlob(i)
	}
	if err := db.budget.Reserve(len(bytes)); err != nil {
		return value.Null(), err
	}
	return value.String(string(bytes)), nil
}

// A reader runs a statement for its result.
type reader func(*connection, *sqlite3.Stmt) (value.Value, error)

func allRows(db *connection, s *sqlite3.Stmt) (_ value.Value, err error) {
	var (
		rows, cells []value.Value
		shape       *value.Shape
	)
	for s.Step() {
		if shape == nil { // not before, as a step compiles again if the schema has changed
			cells = make([]value.Value, s.ColumnCount())
			names, taken := make([]string, len(cells)), nameSet{}
			for i := range names {
				names[i] = taken.add(s.ColumnName(i), func(name string) string { return name })
			}
			shape = value.NewShape(names...)
		}
		for i := range cells {
			if cells[i], err = db.cell(s, i); err != nil {
				return value.Null(), err
			}
		}
		if rows, err = value.Grow(rows, 1, db.budget); err == nil {
			err = db.budget.Reserve(len(cells) * value.Size)
		}
		if err != nil {
			return value.Null(), err
		}
		rows = append(rows, shape.New(cells...))
	}
	return value.Array(rows), s.Err()
}

func firstValue(db *connection, s *sqlite3.Stmt) (value.Value, error) {
	if !s.Step() {
		return value.Null(), s.Err()
	}
	return db.cell(s, 0)
}

// ask runs a statement of our own.
func (db *connection) ask(read reader, text string, params ...value.Value) (result value.Value, err error) {
	err = db.eachStatement(text, value.ArrayOf(params...), func(s statement) (err error) {
		result, err = read(db, s.Stmt)
		return err
	})
	return result, err
}

// column gives the first column of a query of our own.
func (db *connection) column(text string, params ...value.Value) ([]value.Value, error) {
	rows, err := db.ask(allRows, text, params...)
	if err != nil {
		return nil, err
	}
	cells := make([]value.Value, len(rows.Items()))
	for i, row := range rows.Items() {
		cells[i] = row.Record().Values()[0]
	}
	return cells, nil
}

// A nameSet keeps names apart as from_csv does: a repeated one becomes name_2.
type nameSet map[string]bool

func (taken nameSet) add(name string, fold func(string) string) string {
	unique := name
	for n := 2; taken[fold(unique)]; n++ {
		unique = fmt.Sprintf("%s_%d", name, n)
	}
	taken[fold(unique)] = true
	return unique
}
