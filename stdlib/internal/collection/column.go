package collection

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var columns = []*builtin.Decl{
	{
		Signature: "pick(rows: Stream<Record> | Record, field: String | Array<String>, ...more: String) -> Stream<Record> | Record",
		Aliases:   []string{"select"},
		Slip:      builtin.Slip{Kind: value.FunctionKind, Hint: "to keep the rows that pass a test, write where(test); to compute fields, map({name: .name})"},
		Effects:   effect.Pure,
		Summary:   "Keeps only the named fields of a Record, or of each row, in the order given.",
		Detail: "A row that lacks a field goes without it, but a field that no row has is an error. " +
			"So rows start to flow once each field has been seen.",
		Example: `[{name: "a", size: 1, ext: ".go"}] | pick("size", "name")  #=> [{size: 1, name: "a"}]
[{name: "a"}] | pick("Name")  #!> E_UNKNOWN_FIELD name`,
		Run: pick,
	},
	{
		Signature: "omit(rows: Stream<Record> | Record, field: String | Array<String>, ...more: String) -> Stream<Record> | Record",
		Effects:   effect.Pure,
		Summary:   "Drops the named fields, where they are present, from a Record or from each row.",
		Example:   `{user: "ada", password: "x"} | omit("password")  #=> {user: "ada"}`,
		Run:       omit,
	},
	{
		Signature: "rename(rows: Stream<Record> | Record, names: Record) -> Stream<Record> | Record",
		Effects:   effect.Pure,
		Summary:   `Renames fields of a Record, or of each row, as {old: "new"} says.`,
		Detail:    "Fields keep their places. It is an error if no row has an old name, or if a row would have a name twice.",
		Example:   `[{key: "go", count: 2}] | rename({key: "language"})  #=> [{language: "go", count: 2}]`,
		Run:       rename,
	},
}

func pick(c *builtin.Context, args []value.Value) (value.Value, error) {
	names := fieldNames(args[1:]...)
	var builder value.RecordBuilder
	return reshape(c, args[0], names, func(row *value.Record) (value.Value, error) {
		for _, name := range names {
			if v, present := row.Get(name); present {
				builder.Set(name, v)
			}
		}
		return builder.Build(), nil
	})
}

func omit(c *builtin.Context, args []value.Value) (value.Value, error) {
	names := fieldNames(args[1:]...)
	slices.Sort(names)
	var builder value.RecordBuilder
	return reshape(c, args[0], nil, func(row *value.Record) (value.Value, error) {
		for key, v := range row.All() {
			if _, omitted := slices.BinarySearch(names, key); !omitted {
				builder.Set(key, v)
			}
		}
		return builder.Build(), nil
	})
}

func rename(c *builtin.Context, args []value.Value) (value.Value, error) {
	names := args[1].Record()
	for old, name := range names.All() {
		if !name.IsString() {
			return value.Null(), diag.New(diag.BadArg, "the new name of %s must be a String, not %s", value.Key(old), value.Describe(name))
		}
	}
	newName := func(key string) string {
		if name, renamed := names.Get(key); renamed {
			return name.Str()
		}
		return key
	}
	var builder value.RecordBuilder
	return reshape(c, args[0], names.Keys(), func(row *value.Record) (value.Value, error) {
		for key, v := range row.All() {
			builder.Set(newName(key), v)
		}
		renamed := builder.Build()
		if kept := renamed.Record().Keys(); len(kept) < row.Len() {
			repeat := 0 // the first field that took no place of its own
			for repeat < len(kept) && kept[repeat] == newName(row.Keys()[repeat]) {
				repeat++
			}
			return value.Null(), diag.New(diag.BadArg, "two fields would be named %s", value.Key(newName(row.Keys()[repeat]))).
				WithHint("omit or rename the other one")
		}
		return renamed, nil
	})
}

// reshape applies change to one Record or to each row. Some row must have each of the required
// fields; until that is known, rows are held back, so that a later take cannot hide a misspelling.
func reshape(
	c *builtin.Context, rows value.Value, required []string, change func(*value.Record) (value.Value, error),
) (value.Value, error) {
	if rows.IsRecord() {
		for _, name := range required {
			if _, present := rows.Record().Get(name); !present {
				return value.Null(), noColumn(name, rows.Record().Keys())
			}
		}
		return change(rows.Record())
	}
	return stream(func(yield sink) error {
		unseen := slices.Clone(required)
		var seen columnSet
		var held []value.Value
		err := rows.Each(func(row value.Value) error {
			if !row.IsRecord() {
				return notRow(row)
			}
			changed, err := change(row.Record())
			switch {
			case err != nil:
				return err
			case len(unseen) == 0:
				return yield(changed)
			}
			seen.addAll(row.Record())
			unseen = slices.DeleteFunc(unseen, seen.has)
			if err := Keep(c, &held, changed); err != nil || len(unseen) > 0 {
				return err
			}
			released := value.Array(held)
			held = nil
			return released.Each(yield)
		})
		if err == nil && len(held) > 0 {
			return noColumn(unseen[0], seen.names)
		}
		return err
	})
}

func notRow(v value.Value) error {
	return diag.New(diag.BadArg, "each row must be a Record, but one is %s", value.Describe(v))
}

func noColumn(name string, known []string) error {
	const maxListed = 20
	err := diag.New(diag.UnknownField, "there is no field %s", value.Key(name)).Suggest(name, known)
	if len(err.DidYouMean) == 0 && len(known) > 0 && len(known) <= maxListed {
		return err.WithHint("the fields are %s", strings.Join(known, ", "))
	}
	return err
}

// A columnSet numbers the field names of a table in the order in which they appear.
type columnSet struct {
	names  []string
	places map[string]int
}

func (s *columnSet) has(name string) bool {
	_, present := s.places[name]
	return present
}

func (s *columnSet) add(name string) int {
	place, present := s.places[name]
	if !present {
		if s.places == nil {
			s.places = map[string]int{}
		}
		place, s.places[name] = len(s.names), len(s.names)
		s.names = append(s.names, name)
	}
	return place
}

func (s *columnSet) addAll(row *value.Record) {
	if !s.matches(row) {
		for _, key := range row.Keys() {
			s.add(key)
		}
	}
}

// matches reports whether row has just these columns, in this order, as most rows do.
func (s *columnSet) matches(row *value.Record) bool { return slices.Equal(s.names, row.Keys()) }
