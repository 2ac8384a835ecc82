package database

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

const (
	sourceParams = "(path: String | Stream<Any>, query: String, " + paramsParam + ")"
	rowsParams   = "(rows: Stream<Any>, query: String, " + paramsParam + ")"
	cellType     = "Int | Float | String | Null"
)

var pipedPath = builtin.Slip{Kind: value.StringKind, Hint: "pipe an Array of rows; for a file, write sql(path, query)"}

var rowDecls = []*builtin.Decl{
	{
		Signature: "sql" + sourceParams + " -> Array<Record>",
		Effects:   effect.ReadLocal,
		Summary:   "Queries a file of rows, a SQLite database or an Array.",
		Detail: "A .csv, .tsv, .json, .jsonl, .ndjson, .yaml or .yml file is read as by open. Its table is t, and also has the " +
			`file's name: sales-2024.csv is "sales-2024" and sales_2024. Any other file is read as by db.sqlite_query.`,
		Example: `sql("people.csv", "select name from people where team = :team and age > 40", {team: "core"})  #=> [{name: "Grace"}]`,
		Run:     querying(allRows),
		Stage: &builtin.Decl{
			Signature: "sql" + rowsParams + " -> Array<Record>",
			Effects:   effect.Pure,
			Summary:   "Queries rows as the table t.",
			Detail: "There is a column for each field that any row has, which is null where a row lacks it. Of two fields that " +
				"differ only in case, the second becomes name_2. An item that is not a Record is in the column value.",
			Example: `[{k: "a", n: 1}, {k: "a", n: 2}, {k: "b"}] | sql("select k, sum(n) as n from t group by k")  #=> [{k: "a", n: 3}, {k: "b", n: null}]
[{user: {id: 7}}] | sql("select user ->> 'id' as id from t")  #=> [{id: 7}]`,
			Run:  querying(allRows),
			Slip: pipedPath,
		},
	},
	{
		Signature: "sql_value" + sourceParams + " -> " + cellType,
		Effects:   effect.ReadLocal,
		Summary:   "Gives the first column of the first row that sql would, or null if there is no row.",
		Example:   `sql_value("people.csv", "select count(*) from t")  #=> 3`,
		Run:       querying(firstValue),
		Stage: &builtin.Decl{
			Signature: "sql_value" + rowsParams + " -> " + cellType,
			Effects:   effect.Pure,
			Summary:   "Gives one value from rows as the table t.",
			Example:   `[3, 4] | sql_value("select avg(value) from t")  #=> 3.5`,
			Run:       querying(firstValue),
			Slip:      pipedPath,
		},
	},
}

func querying(read reader) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (_ value.Value, err error) {
		source, query, params := args[0], args[1].Str(), args[2]
		var aliases []string
		if source.IsString() {
			extension := filepath.Ext(source.Str())
			if !slices.Contains([]string{".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".yaml", ".yml"}, strings.ToLower(extension)) {
				return queryDatabase(c, args, read)
			}
			aliases = aliasesFor(strings.TrimSuffix(filepath.Base(source.Str()), extension))
			if source, err = c.Script.Library.Lookup("open").Run(c, []value.Value{source, value.Null()}); err != nil {
				return value.Null(), err
			}
		}
		t, err := tableOf(c, source)
		if err != nil {
			return value.Null(), err
		}
		return connect(c, access{path: inMemory, sealed: true}, func(db *connection) (value.Value, error) {
			if err := t.load(db, aliases); err != nil {
				return value.Null(), err
			}
			return t.query(db, query, params, read)
		})
	}
}

// aliasesFor gives the names that a file's table has besides t.
func aliasesFor(stem string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, stem)
	return slices.DeleteFunc([]string{stem, plain}, func(name string) bool { return hasKeyword(name, "sqlite_") }) // those are reserved
}

const valueColumn = "value"

func tableOf(c *builtin.Context, source value.Value) (*table, error) {
	rows, err := itemsOf(c, source)
	if err != nil {
		return nil, err
	}
	single := value.NewShape(valueColumn)
	for i, row := range rows {
		if !row.IsRecord() {
			rows[i] = single.New(row)
		}
	}
	t, err := newTable(rows)
	if err == nil && len(t.columns) == 0 { // a table needs one
		err = t.addColumns(valueColumn)
	}
	return t, err
}

func (t *table) load(db *connection, aliases []string) error {
	err := cmp.Or(db.Exec("begin"), t.create(db, "t"))
	for _, alias := range aliases {
		err = cmp.Or(err, db.Exec("create view if not exists "+identifiers(alias)+" as select * from t"))
	}
	if err == nil {
		_, err = t.insert(db, "t")
	}
	return cmp.Or(err, db.Exec("commit"))
}

// query takes a table with no rows to have whatever columns are asked of it, so that no rows is not an error.
func (t *table) query(db *connection, text string, params value.Value, read reader) (value.Value, error) {
	for {
		result, err := db.query(text, params, read)
		if err == nil || len(t.rows) > 0 {
			return result, err
		}
		column, isMissing := missingColumn(wordsOf(err))
		if !isMissing || db.Exec("alter table t add column "+identifiers(column)) != nil {
			return result, err
		}
	}
}
