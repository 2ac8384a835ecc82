package pwsh

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func literalDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "pwsh.literal(data: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "What an Array or a Record becomes: an array or a hashtable, which variables share.",
			Example:   `[1, 2].GetType().Name  #=> "Object[]"`,
			Run:       computing(func(_ *ps.Context, args []value.Value) (ps.Value, error) { return ps.FromIsh(args[0]), nil }),
		},
		{
			Signature: "pwsh.table(...entries: Record | Array) -> Any",
			Effects:   effect.Pure,
			Summary:   "A hashtable: `@{ … }`. An entry whose key is not a string is an Array of the key and the value.",
			Example:   `pwsh.table({a: 1}, [2, "b"])[2]  #=> "b"`,
			Run:       computing(func(_ *ps.Context, args []value.Value) (ps.Value, error) { return tableOf(ps.HashtableType, args) }),
		},
		{
			Signature: "pwsh.ordered(...entries: Record | Array) -> Any",
			Effects:   effect.Pure,
			Summary:   "The same for `[ordered]@{ … }`.",
			Example:   "pwsh.ordered({b: 1, a: 2})[1]  #=> 2",
			Run:       computing(func(_ *ps.Context, args []value.Value) (ps.Value, error) { return tableOf(ps.OrderedType, args) }),
		},
		{
			Signature: "pwsh.object(...entries: Record | Array) -> Any",
			Effects:   effect.Pure,
			Summary:   "The same for `[pscustomobject]@{ … }`.",
			Example:   `"${pwsh.object({a: 1})}"  #=> "@{a=1}"`,
			Run: computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
				if len(args) == 1 && args[0].IsRecord() {
					if o := ps.ObjectOfRecord(args[0].Record()); o != nil {
						return o, nil
					}
				}
				table, err := tableOf(ps.OrderedType, args)
				if err != nil {
					return nil, err
				}
				return ps.ObjectOf(c, table)
			}),
		},
		{
			Signature: "pwsh.text(...parts: Any) -> String",
			Effects:   effect.Pure,
			Summary:   "What a template becomes: an expandable string.",
			Example:   `"${[1, 2]} ${true}"  #=> "1 2 True"`,
			Run:       computing(func(c *ps.Context, args []value.Value) (ps.Value, error) { return ps.Expand(c, ps.AllFromIsh(args)) }),
		},
		{
			Signature: "pwsh.range(from: Any, to: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "An array of the numbers or the letters from one to the other: `1..5`.",
			Example:   `"${pwsh.range("c", "a")}"  #=> "c b a"`,
			Run:       operating(".."),
		},
		{
			Signature: "pwsh.count(from: Any, to: Any) -> Stream<Any>",
			Effects:   effect.Pure,
			Summary:   "What `pwsh.range` becomes in a loop or before a stage, where it needs no array.",
			Example:   "pwsh.range(1, 2G) | take(2)  #=> [1, 2]",
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				span, err := ps.SpanOf(engine.Of(c).Context(c), ps.FromIsh(args[0]), ps.FromIsh(args[1]))
				return streamOf(span.Each), err
			},
		},
		{
			Signature: "pwsh.bounds(from: Any, to: Any) -> Array<Int>",
			Effects:   effect.Pure,
			Summary:   "The arguments of ish's `range` for a loop over numbers from one to the other.",
			Example:   `pwsh.bounds(3, "1")  #=> [3, 0, -1]`,
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				span, err := ps.SpanOf(engine.Of(c).Context(c), ps.FromIsh(args[0]), ps.FromIsh(args[1]))
				return value.ArrayOf(value.Int(span.First), value.Int(span.Last+span.Step()), value.Int(span.Step())), err
			},
		},
		{
			Signature: "pwsh.items(collection: Stream | Any) -> Stream<Any>",
			Effects:   effect.Pure,
			Summary:   "What a `for` loop goes through: the items of a collection or a Stream, nothing for null, and any other value once.",
			Example:   `pwsh.items("ab")  #=> ["ab"]`,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				if args[0].Kind() == value.StreamKind {
					return args[0], nil
				}
				collection := ps.FromIsh(args[0])
				if collection == nil {
					return value.ArrayOf(), nil
				}
				return streamOf(func(f func(ps.Value) error) error { return ps.Each(collection, f) }), nil
			},
		},
		{
			Signature: "pwsh.unpack(collection: Any, count: Int) -> Array",
			Effects:   effect.Pure,
			Summary:   "The values for `$a, $b = …`. The last has all that is left, and those that are missing are null.",
			Example:   "let [first, rest] = pwsh.unpack([1, 2, 3], 2)\n\"${rest}\"  #=> \"2 3\"",
			Run:       unpack,
		},
		{
			Signature: "pwsh.or_null(x: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "Null for the output of a command that gave none, as `??` and `?.` need; otherwise the value.",
			Example:   "pwsh.value(fn() {}) ?? 1  #=> 1",
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				if args[0].Kind() == value.OpaqueKind && ps.IsNull(ps.FromIsh(args[0])) {
					return value.Null(), nil
				}
				return args[0], nil
			},
		},
	}
}

func streamOf(each func(f func(ps.Value) error) error) value.Value {
	return value.Stream(func(yield func(value.Value) error) error {
		return each(func(item ps.Value) error { return yield(ps.ToIsh(item)) })
	}).Value()
}

func tableOf(of *ps.Type, entries []value.Value) (*ps.Table, error) {
	table := ps.NewTable(of)
	for _, entry := range entries {
		if entry.IsRecord() {
			for key, field := range entry.Record().All() {
				if err := table.AddLiteral(key, ps.FromIsh(field)); err != nil {
					return nil, err
				}
			}
		} else if pair := entry.Items(); len(pair) != 2 {
			return nil, diag.New(diag.BadArg, "an entry is a key and a value, not %d items", len(pair))
		} else if err := table.AddLiteral(ps.FromIsh(pair[0]), ps.FromIsh(pair[1])); err != nil {
			return nil, err
		}
	}
	return table, nil
}

func unpack(c *builtin.Context, args []value.Value) (value.Value, error) {
	count := args[1].Int()
	if count < 1 {
		return value.Null(), diag.New(diag.BadArg, "count must be at least 1, not %d", count)
	}
	if err := c.Budget.Reserve(value.Product(count, int64(value.Size))); err != nil {
		return value.Null(), err
	}
	items, values := ps.Items(ps.FromIsh(args[0])), make([]value.Value, count)
	for i := range min(len(values), len(items)) {
		values[i] = ps.ToIsh(items[i])
	}
	if last := len(values) - 1; len(items) > len(values) {
		values[last] = ps.ToIsh(ps.NewArray(append([]ps.Value(nil), items[last:]...)...))
	}
	return value.ArrayOf(values...), nil
}
