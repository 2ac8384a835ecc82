// Package collection holds the builtins on Arrays and Records.
package collection

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Collections",
	Summary: "These return new values and never change their arguments. Items are the same when == says so. " +
		"A key is a field name, an Array of field names or a function of the item, such as .size; " +
		"it is an error for an item to lack a named field.",
	Builtins: slices.Concat(transforms, parts, searches, edits, sorts, groups, sets, records, columns, joins),
}

// stepBatch is how many steps are counted before the budget is charged for them.
const stepBatch = 1024

// Walk is [value.Value.Each] for a loop that may neither call back into ish nor yield, and so
// must charge for the items of an Array itself. Those of a Stream are charged as they are made.
func Walk(c *builtin.Context, items value.Value, f func(value.Value) error) error {
	if !items.IsArray() {
		return items.Each(f)
	}
	for batch := range slices.Chunk(items.Items(), stepBatch) {
		if err := c.Budget.Step(len(batch)); err != nil {
			return err
		}
		for _, item := range batch {
			if err := f(item); err != nil {
				return err
			}
		}
	}
	return nil
}

// Keep appends item to a slice that will become an Array.
func Keep(c *builtin.Context, items *[]value.Value, item value.Value) (err error) {
	if *items, err = value.Grow(*items, 1, c.Budget); err == nil {
		item.Freeze()
		*items = append(*items, item)
	}
	return err
}

// apply calls fn and freezes the result, which may be a variable that the next call changes.
func apply(c *builtin.Context, fn value.Value, args ...value.Value) (value.Value, error) {
	result, err := c.Call(fn, args...)
	result.Freeze()
	return result, err
}

// sink takes the items of a Stream.
type sink = func(value.Value) error

func stream(s value.Stream) (value.Value, error) { return s.Value(), nil }

// Count reads an argument that says how many, and cannot be below least.
func Count(arg value.Value, name string, least int64) (int64, error) {
	switch n := arg.Int(); {
	case n >= least:
		return n, nil
	case least == 0:
		return 0, diag.New(diag.BadArg, "%s cannot be negative, but is %d", name, n)
	default:
		return 0, diag.New(diag.BadArg, "%s must be at least %d, but is %d", name, least, n)
	}
}
