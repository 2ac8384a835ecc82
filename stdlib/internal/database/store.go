package database

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
)

const (
	defaultStore = ".ish-kv.db"
	storeOptions = "options?: {store?: String}"

	storeID      = 0x6973686b // "ishk"
	storeVersion = 1
	storeSchema  = `pragma application_id = 0x6973686b; pragma user_version = 1;
		create table kv (key text primary key, value text not null, latin1 integer not null) without rowid`

	hasPrefix = "instr(cast(key as blob), cast(? as blob)) = 1"
)

var (
	readsStore  = []builtin.Target{{Param: "options.store", Classes: effect.ReadLocal}, {Classes: effect.ReadLocal}}
	writesStore = []builtin.Target{{Param: "options.store", Classes: readWrite}, {Classes: readWrite}}
)

var storeDecls = []*builtin.Decl{
	{
		Signature: "kv.set(key: String, value: Any, " + storeOptions + ") -> Null",
		Piped:     "value",
		Effects:   readWrite,
		Targets:   writesStore,
		Summary:   "Keeps a value under a key, exactly as it is, for this run and later ones.",
		Detail: "The store is " + defaultStore + " in the workspace, or else in the folder where the session started, unless the option " +
			"store names another file. It is a SQLite database whose user_version, now 1, is that of its layout: a table " +
			"kv(key, value, latin1). value is JSON; where latin1 is 1, each character of its strings stands for a byte.",
		Example: `kv.set("build", {ok: true, seconds: 2.0})
kv.get("build")  #=> {ok: true, seconds: 2.0}`,
		Run: set,
	},
	{
		Signature: "kv.get(key: String, " + storeOptions + ") -> Any",
		Effects:   effect.ReadLocal,
		Targets:   readsStore,
		Summary:   "Gives the value of a key, or null if it has none.",
		Example:   `kv.get("retries") ?? 3  #=> 3`,
		Run:       onStore(reads, value.Null, (*connection).get),
	},
	{
		Signature: "kv.has(key: String, " + storeOptions + ") -> Bool",
		Effects:   effect.ReadLocal,
		Targets:   readsStore,
		Summary:   "Tells whether a key has a value, even null.",
		Example: `kv.set("seen", null)
[kv.has("seen"), kv.has("other")]  #=> [true, false]`,
		Run: onStore(reads, no, func(db *connection, key value.Value) (value.Value, error) {
			found, err := db.ask(firstValue, "select 1 from kv where key = ?", key)
			return value.Bool(!found.IsNull()), err
		}),
	},
	{
		Signature: "kv.delete(key: String, " + storeOptions + ") -> Bool",
		Effects:   readWrite,
		Targets:   writesStore,
		Summary:   "Forgets a key, and tells whether it had a value.",
		Example: `kv.set("a", 1)
[kv.delete("a"), kv.delete("a")]  #=> [true, false]`,
		Run: onStore(changes, no, func(db *connection, key value.Value) (value.Value, error) {
			_, err := db.ask(firstValue, "delete from kv where key = ?", key)
			return value.Bool(db.Changes() > 0), err
		}),
	},
	{
		Signature: `kv.keys(prefix: String = "", ` + storeOptions + ") -> Array<String>",
		Effects:   effect.ReadLocal,
		Targets:   readsStore,
		Summary:   "Lists the keys that start with a prefix, sorted.",
		Example: `for key in ["job:2", "job:1", "user"] { kv.set(key, true) }
kv.keys("job:")  #=> ["job:1", "job:2"]`,
		Run: onStore(reads, func() value.Value { return value.ArrayOf() }, func(db *connection, prefix value.Value) (value.Value, error) {
			keys, err := db.column("select key from kv where "+hasPrefix+" order by cast(key as blob)", prefix)
			return value.Array(keys), err
		}),
	},
	{
		Signature: `kv.all(prefix: String = "", ` + storeOptions + ") -> Record",
		Effects:   effect.ReadLocal,
		Targets:   readsStore,
		Summary:   "Gives the keys that start with a prefix, with their values.",
		Example: `[1, 2] | kv.set("ids")
kv.all()  #=> {ids: [1, 2]}`,
		Run: onStore(reads, func() value.Value { return value.NewShape().New() }, func(db *connection, prefix value.Value) (value.Value, error) {
			return db.entries(hasPrefix, prefix)
		}),
	},
	{
		Signature: "kv.increment(key: String, by: Number = 1, " + storeOptions + ") -> Number",
		Effects:   readWrite,
		Targets:   writesStore,
		Summary:   "Adds to a number, which starts at 0, in one step that no other run can come between.",
		Example:   `[kv.increment("runs"), kv.increment("runs", 10)]  #=> [1, 11]`,
		Run:       increment,
	},
}

func no() value.Value { return value.Bool(false) }

// A use is what a builtin does to a store.
type use int

const (
	reads   use = iota
	changes     // one that exists
	creates
)

// onStore makes a builtin of a key or a prefix, and options. Where there is no store, it gives what absent does.
func onStore(u use, absent func() value.Value, job func(*connection, value.Value) (value.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		path := vfs.Join(c.Host.Workspace(), defaultStore)
		if named := builtin.Option(args[len(args)-1], "store"); named.IsString() {
			path = named.Str()
		}
		if u != creates {
			if _, err := c.Host.Stat(path); diag.Is(err, diag.NotFound) {
				return absent(), nil
			}
		}
		checked := func(db *connection) (value.Value, error) {
			isEmpty, err := db.checkStore()
			if isEmpty && u != creates {
				return absent(), nil
			}
			if isEmpty {
				err = db.Exec(storeSchema)
			}
			if err != nil {
				return value.Null(), err
			}
			return job(db, args[0])
		}
		if u == reads {
			return connect(c, access{path: path}, checked)
		}
		return transact(c, path, checked)
	}
}

// checkStore refuses a database that is neither a store that we know how to read, nor empty.
func (db *connection) checkStore() (isEmpty bool, err error) {
	var facts [3]int64
	for i, query := range []string{"pragma application_id", "pragma user_version", "select count(*) from sqlite_schema"} {
		fact, err := db.ask(firstValue, query)
		if err != nil {
			return false, err
		}
		facts[i] = fact.Int()
	}
	switch id, version := facts[0], facts[1]; {
	case facts == [3]int64{}:
		return true, nil
	case id != storeID:
		return false, diag.New(diag.BadValue, "%s is a database, but not a key-value store", value.Quote(db.path)).WithHint("give the store a file of its own")
	case version != storeVersion:
		return false, diag.New(diag.BadValue, "the store %s has version %d, and this ish knows version %d", value.Quote(db.path), version, storeVersion).
			WithHint("use a newer ish")
	}
	return false, nil
}

// entries gives a Record of the keys that meet a condition.
func (db *connection) entries(condition string, param value.Value) (value.Value, error) {
	rows, err := db.ask(allRows, "select key, cast(value as text), latin1 from kv where "+condition+" order by cast(key as blob)", param)
	if err != nil {
		return value.Null(), err
	}
	var found value.RecordBuilder
	for _, row := range rows.Items() {
		cells := row.Record().Values()
		v, err := decode(cells[1].Str(), cells[2].Int() != 0, db.budget)
		if diag.Is(err, diag.BadValue) {
			err = diag.New(diag.BadValue, "the value of %s in %s is damaged: %s", cells[0], value.Quote(db.path), diag.From(err).Message)
		}
		if err != nil {
			return value.Null(), err
		}
		found.Set(cells[0].Str(), v)
	}
	return found.Build(), nil
}

func (db *connection) get(key value.Value) (value.Value, error) {
	found, err := db.entries("key = ?", key)
	return builtin.Option(found, key.Str()), err
}

func (db *connection) put(key value.Value, e encoded) error {
	_, err := db.ask(firstValue, "replace into kv values (?, ?, ?)", key, value.String(e.json), value.Bool(e.latin1))
	return err
}

func set(c *builtin.Context, args []value.Value) (value.Value, error) {
	e, err := encode(args[1], c.Budget)
	if err != nil {
		return value.Null(), err
	}
	return onStore(creates, nil, func(db *connection, key value.Value) (value.Value, error) {
		return value.Null(), db.put(key, e)
	})(c, args)
}

func increment(c *builtin.Context, args []value.Value) (value.Value, error) {
	return onStore(creates, nil, func(db *connection, key value.Value) (value.Value, error) {
		total, err := db.get(key)
		switch {
		case err != nil:
			return total, err
		case total.IsNull():
			total = value.Int(0)
		case !total.IsNumber():
			return total, diag.New(diag.BadValue, "the key %s holds %s, not a number", key, value.Describe(total))
		}
		if total, err = value.Add(total, args[1], c.Budget); err != nil {
			return total, err
		}
		e, err := encode(total, c.Budget)
		if err != nil {
			return total, err
		}
		return total, db.put(key, e)
	})(c, args)
}
