package database

import (
	"cmp"
	"fmt"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

const sampleDatabase = `db.sqlite_exec("shop.db", "create table items (id integer primary key, name text not null)")` + "\n"

var sqliteDecls = []*builtin.Decl{
	{
		Signature: "db.sqlite_query(path: String, query: String, " + paramsParam + ") -> Array<Record>",
		Effects:   effect.ReadLocal,
		Summary:   "Reads rows from a SQLite database, and writes nothing.",
		Detail: "ATTACH may come before the query. All the rows are read before any is used, so a loop over them may " +
			`change the database; to read fewer, write LIMIT. The path ":memory:" is an empty database.`,
		Example: `db.sqlite_insert("shop.db", "items", [{name: "tea", eur: 2.5}, {name: "jam", eur: 4}])
db.sqlite_query("shop.db", "select name from items where eur < ?", [3])  #=> [{name: "tea"}]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return queryDatabase(c, args, allRows)
		},
	},
	{
		Signature: "db.sqlite_exec(path: String, statements: String, " + paramsParam + ") -> {changes: Int, last_id: Int | Null, rows: Array<Record>}",
		Effects:   readWrite,
		Summary:   "Runs statements on a SQLite database, all or nothing, and creates it if need be.",
		Detail: "The statements take the items of params in turn. rows are those of the last statement that has columns, as with " +
			"RETURNING. Foreign keys are enforced. BEGIN and COMMIT may appear, but a later failure still undoes everything. What " +
			"no transaction can hold (VACUUM, and pragmas such as journal_mode and foreign_keys) must come first, and is not undone. " +
			"ATTACH and VACUUM INTO take a path, not a URI, and count as writing to it.",
		Example: sampleDatabase + `db.sqlite_exec("shop.db", "insert into items (name) values (:name)", {name: "tea"})  #=> {changes: 1, last_id: 1, rows: []}
db.sqlite_exec("shop.db", "delete from items; insert into items values (2, null)")  #!> E_BAD_VALUE NOT NULL
sql_value("shop.db", "select name from items")  #=> "tea"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return connect(c, access{path: args[0].Str(), writes: true}, func(db *connection) (value.Value, error) {
				return db.execute(args[1].Str(), args[2])
			})
		},
	},
	{
		Signature: "db.sqlite_insert(path: String, table: String, rows: Record | Stream<Record>) -> {changes: Int, last_id: Int | Null}",
		Piped:     "rows",
		Effects:   readWrite,
		Summary:   "Adds Records to a table, all or nothing.",
		Detail:    "A missing table is created, with a column of no fixed type for each field. A column that a row lacks gets its default.",
		Example:   `open("people.csv") | db.sqlite_insert("staff.db", "people")  #=> {changes: 3, last_id: 3}`,
		Run:       insert,
	},
	{
		Signature: "db.sqlite_tables(path: String) -> Array<String>",
		Effects:   effect.ReadLocal,
		Summary:   "Lists the tables and views of a SQLite database.",
		Example:   sampleDatabase + `db.sqlite_tables("shop.db")  #=> ["items"]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return connect(c, access{path: args[0].Str()}, func(db *connection) (value.Value, error) {
				names, err := db.column(tableNames)
				return value.Array(names), err
			})
		},
	},
	{
		Signature: "db.sqlite_schema(path: String, table?: String) -> " +
			"Array<{table: String, name: String, type: String, not_null: Bool, default: String | Null, primary_key: Bool}>",
		Effects: effect.ReadLocal,
		Summary: "Describes the columns of a table or view, or of all of them.",
		Detail:  "A default is given as SQL. For the statements that made the tables, query sqlite_schema.",
		Example: sampleDatabase + `db.sqlite_schema("shop.db", "items") | where(.not_null) | .name  #=> ["name"]`,
		Run:     schema,
	},
	{
		Signature: "db.sqlite_backup(path: String, destination: String) -> {path: String, bytes: Int}",
		Effects:   readWrite,
		Targets:   []builtin.Target{{Param: "path", Classes: effect.ReadLocal}, {Param: "destination", Classes: readWrite}},
		Summary:   "Copies a SQLite database as it is at one moment, even while others use it.",
		Detail:    "A database at the destination is replaced, all or nothing. Any other file there is refused.",
		Example: sampleDatabase + `db.sqlite_backup("shop.db", "copy.db")
db.sqlite_tables("copy.db")  #=> ["items"]`,
		Run: backup,
	},
}

func queryDatabase(c *builtin.Context, args []value.Value, read reader) (value.Value, error) {
	return connect(c, access{path: args[0].Str()}, func(db *connection) (value.Value, error) {
		return db.query(args[1].Str(), args[2], read)
	})
}

// itemsOf gathers an Array or a Stream, and takes anything else as one item.
func itemsOf(c *builtin.Context, v value.Value) ([]value.Value, error) {
	if v.HasItems() {
		return v.Gather(c.Budget)
	}
	return []value.Value{v}, nil
}

func insert(c *builtin.Context, args []value.Value) (value.Value, error) {
	path, name := args[0].Str(), args[1].Str()
	rows, err := itemsOf(c, args[2])
	if err := cmp.Or(err, checkText("the table", name)); err != nil {
		return value.Null(), err
	}
	t, err := newTable(rows)
	if err != nil {
		return value.Null(), err
	}
	for _, row := range rows {
		for _, field := range row.Record().Keys() {
			if t.names[field] != field {
				return value.Null(), diag.New(diag.BadArg, "the field %s differs from another only in case, which SQL ignores", value.Key(field))
			}
		}
	}
	return transact(c, path, func(db *connection) (value.Value, error) {
		if len(t.columns) > 0 {
			if err := t.create(db, name); err != nil {
				return value.Null(), err
			}
		}
		changes, err := t.insert(db, name)
		return value.NewShape("changes", "last_id").New(value.Int(changes), db.lastID()), err
	})
}

const columnFacts = `select t.name, c.name, c.type, c."notnull", c.dflt_value, c.pk > 0
	from (` + tableNames + `) t, pragma_table_xinfo(t.name) c
	where c.hidden != 1 and (?1 is null or t.name = ?1 collate nocase) order by t.name, c.cid`

func schema(c *builtin.Context, args []value.Value) (value.Value, error) {
	return connect(c, access{path: args[0].Str()}, func(db *connection) (value.Value, error) {
		rows, err := db.ask(allRows, columnFacts, args[1])
		if err != nil {
			return value.Null(), err
		}
		if len(rows.Items()) == 0 && args[1].IsString() {
			words := "no such table: " + args[1].Str()
			return value.Null(), db.withChoices(diag.New(diag.BadArg, "%s", words), words)
		}
		shape := value.NewShape("table", "name", "type", "not_null", "default", "primary_key")
		columns := make([]value.Value, len(rows.Items()))
		for i, row := range rows.Items() {
			v := row.Record().Values()
			columns[i] = shape.New(v[0], v[1], v[2], value.Bool(v[3].Int() != 0), v[4], value.Bool(v[5].Int() != 0))
		}
		return value.Array(columns), nil
	})
}

// pagesPerStep is how much of a backup is made between two looks at the budget.
const pagesPerStep = 1024

func backup(c *builtin.Context, args []value.Value) (value.Value, error) {
	from, to := args[0].Str(), args[1].Str()
	if to == "" || to == inMemory || to == from || c.Host.SameFile(from, to) {
		return value.Null(), diag.New(diag.BadArg, "the destination must be another file, not %s", args[1])
	}
	return connect(c, access{path: from, copiesTo: to}, func(db *connection) (value.Value, error) {
		// Reading first also keeps a bad source from creating the destination.
		size, err := db.ask(firstValue, "select page_count * page_size from pragma_page_count, pragma_page_size")
		if err != nil {
			return value.Null(), err
		}
		copying, err := db.BackupInit("main", fmt.Sprintf("%s&_pragma=busy_timeout(%d)", db.files.URI(to), lockWait.Milliseconds()))
		if err != nil {
			return value.Null(), err
		}
		for done := false; !done && err == nil; {
			if err = db.budget.Step(pagesPerStep); err == nil {
				done, err = copying.Step(pagesPerStep)
			}
		}
		return value.NewShape("path", "bytes").New(args[1], size), cmp.Or(err, copying.Close())
	})
}
