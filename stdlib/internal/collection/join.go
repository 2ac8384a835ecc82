package collection

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

const joinParameters = "(left: Array<T>, right: Array<U>, on: " + keyType +
	", right_on?: String | Array<String> | fn(U) -> K) -> Stream<Record>"

var joins = []*builtin.Decl{
	{
		Signature: "inner_join" + joinParameters,
		Effects:   effect.Pure,
		Summary:   "Gives a row for each pair of rows, one from each table, that have the same key.",
		Detail: "on is the key of both tables, unless right_on is given. A null key matches nothing. " +
			"Rows are in the order of the left table, and have all the columns of both, null where there was no value. " +
			"A key column that both sides name alike appears once; any other name in both gets _right added on the right.",
		Example: `let users = [{id: 1, name: "Ada"}, {id: 2, name: "Linus"}]
users | inner_join([{id: 1, name: "core"}], "id")  #=> [{id: 1, name: "Ada", name_right: "core"}]
users | inner_join([{user: 2, n: 5}], "id", "user")  #=> [{id: 2, name: "Linus", user: 2, n: 5}]`,
		Run: joinKind{}.run,
	},
	{
		Signature: "left_join" + joinParameters,
		Effects:   effect.Pure,
		Summary:   "Is inner_join, but also keeps the left rows that match nothing, with nulls for the right columns.",
		Example:   `[{id: 1}, {id: 2}] | left_join([{id: 1, n: 5}], "id")  #=> [{id: 1, n: 5}, {id: 2, n: null}]`,
		Run:       joinKind{keepsLeft: true}.run,
	},
	{
		Signature: "outer_join" + joinParameters,
		Effects:   effect.Pure,
		Summary:   "Is left_join, followed by the right rows that match nothing.",
		Example:   `[{id: 1, a: 7}] | outer_join([{id: 2, b: 8}], "id")  #=> [{id: 1, a: 7, b: null}, {id: 2, a: null, b: 8}]`,
		Run:       joinKind{keepsLeft: true, keepsRight: true}.run,
	},
}

// A joinKind says which rows are kept though they match nothing.
type joinKind struct{ keepsLeft, keepsRight bool }

func (k joinKind) run(c *builtin.Context, args []value.Value) (value.Value, error) {
	on, rightOn := args[2], args[3]
	if rightOn.IsNull() {
		rightOn = on
	}
	left, err := readTable(c, args[0], on)
	if err != nil {
		return value.Null(), err
	}
	right, err := readTable(c, args[1], rightOn)
	if err != nil {
		return value.Null(), err
	}
	if err := checkKeyTypes(left, right); err != nil {
		return value.Null(), err
	}
	return stream(func(yield sink) error {
		return k.join(c, left, right, newLayout(left, right).combiner(c, yield))
	})
}

// join calls emit with each pair of rows, in which null stands for no row.
func (k joinKind) join(c *builtin.Context, left, right *table, emit func(l, r value.Value) error) error {
	var keys value.Set
	var rowsByKey [][]int
	for i, key := range right.keys {
		if key.IsNull() {
			continue
		}
		n, added, err := number(c, &keys, key)
		if err != nil {
			return err
		}
		if added {
			rowsByKey = append(rowsByKey, nil)
		}
		rowsByKey[n] = append(rowsByKey[n], i)
	}
	matched := make([]bool, len(right.rows))
	for i, row := range left.rows {
		if n, found := keys.Find(left.keys[i]); found {
			for _, j := range rowsByKey[n] {
				matched[j] = true
				if err := emit(row, right.rows[j]); err != nil {
					return err
				}
			}
		} else if k.keepsLeft {
			if err := emit(row, value.Null()); err != nil {
				return err
			}
		}
	}
	for j, row := range right.rows {
		if k.keepsRight && !matched[j] {
			if err := emit(value.Null(), row); err != nil {
				return err
			}
		}
	}
	return nil
}

// A table is one side of a join.
type table struct {
	rows, keys []value.Value // a key with a null part is null
	keyColumns []string      // none if the key is a Function
	columns    columnSet
}

func readTable(c *builtin.Context, rows, spec value.Value) (*table, error) {
	t := &table{keyColumns: fieldNames(spec)}
	return t, EachKeyed(c, rows, spec, func(row, key value.Value) error {
		if !row.IsRecord() {
			return notRow(row)
		}
		if key.IsArray() && slices.ContainsFunc(key.Items(), value.Value.IsNull) {
			key = value.Null()
		}
		t.columns.addAll(row.Record())
		if err := Keep(c, &t.rows, row); err != nil {
			return err
		}
		return Keep(c, &t.keys, key)
	})
}

// checkKeyTypes refuses a join that can match nothing, as when ids are Ints in one file and Strings in the other.
func checkKeyTypes(left, right *table) error {
	if a, b := len(left.keyColumns), len(right.keyColumns); a != b && a > 0 && b > 0 {
		return diag.New(diag.BadArg, "on and right_on must name as many fields, but name %d and %d", a, b)
	}
	a, b := left.keyKinds(), right.keyKinds()
	if a == 0 || b == 0 || a&b != 0 {
		return nil
	}
	return diag.New(diag.BadArg, "no rows can match: the left keys are of type %s, and the right of type %s", a, b).
		WithHint(`convert one side's key with a function, such as fn(row) => str(row.id)`)
}

func (t *table) keyKinds() value.Kinds {
	var kinds value.Kinds
	for _, key := range t.keys {
		kinds |= 1 << key.Kind()
	}
	if kinds&value.Numbers != 0 {
		kinds |= value.Numbers
	}
	return kinds &^ (1 << value.NullKind)
}

// A layout places the columns of two tables in the joined rows. The left ones come first.
type layout struct {
	left, right *columnSet
	joined      columnSet
	rightPlaces []int
}

func newLayout(left, right *table) *layout {
	l := &layout{left: &left.columns, right: &right.columns}
	for _, name := range l.left.names {
		l.joined.add(name)
	}
	for _, name := range l.right.names {
		part := slices.Index(right.keyColumns, name)
		shared := part >= 0 && part < len(left.keyColumns) && left.keyColumns[part] == name
		if !shared && l.left.has(name) {
			for l.joined.has(name) || l.right.has(name) {
				name += "_right"
			}
		}
		l.rightPlaces = append(l.rightPlaces, l.joined.add(name))
	}
	return l
}

// combiner returns a function that yields two rows, either of which may be null, as one.
func (l *layout) combiner(c *builtin.Context, yield sink) func(left, right value.Value) error {
	shape, cells := value.NewShape(l.joined.names...), make([]value.Value, len(l.joined.names))
	return func(left, right value.Value) error {
		if err := c.Budget.Reserve(len(cells) * value.Size); err != nil {
			return err
		}
		clear(cells)
		l.right.eachCell(right, func(column int, v value.Value) { cells[l.rightPlaces[column]] = v })
		l.left.eachCell(left, func(column int, v value.Value) { cells[column] = v })
		return yield(shape.New(cells...))
	}
}

func (s *columnSet) eachCell(row value.Value, f func(column int, v value.Value)) {
	if row.IsNull() {
		return
	}
	record := row.Record()
	regular := s.matches(record)
	for column, v := range record.Values() {
		if !regular {
			column = s.places[record.Keys()[column]]
		}
		f(column, v)
	}
}
