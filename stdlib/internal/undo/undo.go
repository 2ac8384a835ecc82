// Package undo has the builtins that take changes back: the journal, transactions and plans.
package undo

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/snapshot"
	"github.com/ish-lang/ish/internal/value"
)

// Family is the builtins that take changes back.
var Family = builtin.Family{
	Title:    "Undo",
	Summary:  "These cover the workspace, or else the starting folder. [Undo](undo.md) says how.",
	Builtins: slices.Concat(steps, transactions, plans),
}

const (
	which    = "which: Int | {count?: Int, id?: Int, force?: Bool} = 1"
	lossType = "Array<{what: String, why: String}>"
	reversed = "{restored: Int, removed: Int, complete: Bool, steps: Array<{id: Int, what: String}>, irreversible: " + lossType + "}"
	// Outside agent mode only transactions are recorded.
	aStep = "tx_begin()\nfile.write(\"new.txt\", \"x\")\ntx_commit()\n"
)

var anywhere = []builtin.Target{{Classes: effect.WriteLocal}}

var steps = []*builtin.Decl{
	{
		Signature: "undo(" + which + ") -> " + reversed,
		Effects:   effect.WriteLocal,
		Targets:   anywhere,
		Summary:   "Takes back the last runs that changed something, or the step with an `id`.",
		Detail:    "If a file has been edited since, it changes nothing and fails with E_BAD_STATE, unless `force` is true.",
		Example:   aStep + "undo().removed  #=> 1\nis_file(\"new.txt\")  #=> false",
		Run:       reversing(false),
	},
	{
		Signature: "redo(" + which + ") -> " + reversed,
		Aliases:   []string{"session_redo"},
		Effects:   effect.WriteLocal,
		Targets:   anywhere,
		Summary:   "Takes back the last undos or rollbacks.",
		Example:   aStep + "undo()\nredo().restored  #=> 1",
		Run:       reversing(true),
	},
	{
		Signature: "journal(options?: {last?: Int, diff?: Bool}) -> {enabled: Bool, steps: Int, entries: Array<Record>}",
		Effects:   effect.ReadLocal,
		Summary:   "Says how many steps can be undone, and lists the last 20, oldest first.",
		Detail: "An entry has `id`, `time`, `kind`, `what`, `undone`, `reverses`, `complete`, `irreversible`, the count of paths `changed`, " +
			"the first 100 `changes`, and if asked the `diff`.",
		Example: aStep + `journal().entries[0].changes  #=> [{path: "new.txt", change: "added"}]`,
		Run:     list,
	},
}

func reversing(redo bool) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		r, count := journal.Reversal{Redo: redo, Count: 1, Force: builtin.Option(args[0], "force").IsTrue()}, args[0]
		if count.IsRecord() {
			count = builtin.Option(args[0], "count")
		}
		switch id := builtin.Option(args[0], "id"); {
		case id.IsInt() && count.IsInt():
			return value.Null(), diag.New(diag.BadArg, "give a count or an id, not both")
		case id.IsInt() && id.Int() < 1, count.IsInt() && count.Int() < 1:
			return value.Null(), diag.New(diag.BadArg, "steps are counted from 1")
		case id.IsInt():
			r.ID = id.Int()
		case count.IsInt():
			r.Count = int(count.Int())
		}
		r.Admit = func(paths []string) error {
			targets := make([]host.Target, len(paths))
			for i, path := range paths {
				targets[i] = host.Target{Path: path, Classes: effect.WriteLocal}
			}
			return c.Host.Batch("restore", "", targets)
		}
		result, err := c.Script.Journal.Reverse(r)
		taken := make([]value.Value, len(result.Steps))
		for i, step := range result.Steps {
			taken[i] = value.NewShape("id", "what").New(value.Int(step.ID), value.String(step.What))
		}
		record := counts(result)
		record.Set("steps", value.Array(taken))
		record.Set("irreversible", losses(result.Lost))
		return record.Build(), err
	}
}

func counts(result journal.Result) (record *value.RecordBuilder) {
	restored, removed := result.Count()
	record = new(value.RecordBuilder)
	record.Set("restored", value.Int(restored))
	record.Set("removed", value.Int(removed))
	record.Set("complete", value.Bool(len(result.Lost) == 0))
	return record
}

func losses(lost []journal.Loss) value.Value {
	shape, records := value.NewShape("what", "why"), make([]value.Value, len(lost))
	for i, loss := range lost {
		records[i] = shape.New(value.String(loss.What.String()), value.String(loss.Why))
	}
	return value.Array(records)
}

func list(c *builtin.Context, args []value.Value) (value.Value, error) {
	what := journal.Listing{Last: 20, Diff: builtin.Option(args[0], "diff").IsTrue(), Hides: c.Host.Hides}
	if last := builtin.Option(args[0], "last"); last.IsInt() {
		what.Last = int(max(last.Int(), 0))
	}
	listed, undoable, err := c.Script.Journal.List(what)
	entries := make([]value.Value, len(listed))
	for i, step := range listed {
		var entry value.RecordBuilder
		entry.Set("id", value.Int(step.ID))
		entry.Set("time", value.Int(step.Time.Unix()))
		entry.Set("kind", value.String(string(step.Kind)))
		entry.Set("what", value.String(step.What))
		entry.Set("undone", value.Bool(step.Reversed))
		if entry.Set("reverses", value.Null()); step.Reverses != 0 {
			entry.Set("reverses", value.Int(step.Reverses))
		}
		entry.Set("complete", value.Bool(len(step.Lost) == 0))
		entry.Set("irreversible", losses(step.Lost))
		entry.Set("changed", value.Int(len(step.Changes)))
		if entry.Set("changes", changes(step.Changes)); what.Diff {
			entry.Set("diff", value.String(step.Diff))
		}
		entries[i] = entry.Build()
	}
	return value.NewShape("enabled", "steps", "entries").New(value.Bool(c.Script.Journal.On), value.Int(undoable), value.Array(entries)), err
}

func changes(all []snapshot.Change) value.Value {
	const listed = 100
	shape, records := value.NewShape("path", "change"), make([]value.Value, min(len(all), listed))
	for i := range records {
		records[i] = shape.New(value.String(all[i].Path.String()), value.String(journal.Verb(all[i])))
	}
	return value.Array(records)
}
