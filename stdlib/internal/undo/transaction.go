package undo

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/value"
)

const rolledBack = "restored: Int, removed: Int, complete: Bool, irreversible: " + lossType

var transactions = []*builtin.Decl{
	{
		Signature: "tx_begin() -> {active: Bool, depth: Int, transaction: String | Null, savepoints: Array<String>}",
		Effects:   effect.ReadLocal,
		Summary:   "Starts a transaction, which may be within another. An uncaught error rolls it back.",
		Example:   "tx_begin().depth  #=> 1\ntx_commit()",
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			if err := c.Script.Journal.Begin(); err != nil {
				return value.Null(), err
			}
			return status(c, args)
		},
	},
	{
		Signature: "tx_commit() -> {committed: Bool, depth: Int}",
		Effects:   effect.ReadLocal,
		Summary:   "Ends the innermost transaction and keeps its changes, which an outer one can still roll back.",
		Example:   "tx_commit()  #!> E_BAD_STATE no transaction is open",
		Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
			err := c.Script.Journal.Commit()
			return value.NewShape("committed", "depth").New(value.Bool(true), value.Int(c.Script.Journal.Status().Depth)), err
		},
	},
	{
		Signature: "tx_rollback() -> {" + rolledBack + ", rolled_back: Bool}",
		Effects:   effect.WriteLocal,
		Summary:   "Ends the innermost transaction and takes back its changes, those of programs too.",
		Example:   "tx_begin()\nmkdir(\"a/b\")\ntx_rollback().removed  #=> 2",
		Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
			result, err := c.Script.Journal.Rollback()
			return rollback(result, "rolled_back", value.Bool(true)), err
		},
	},
	{
		Signature: "tx_savepoint(name: String) -> {savepoint: String}",
		Effects:   effect.ReadLocal,
		Summary:   "Names the present point of the innermost transaction.",
		Example:   "tx_begin()\ntx_savepoint(\"safe\")\ntx_status().savepoints  #=> [\"safe\"]\ntx_commit()",
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.NewShape("savepoint").New(args[0]), c.Script.Journal.Savepoint(args[0].Str())
		},
	},
	{
		Signature: "tx_rollback_to(name: String) -> {" + rolledBack + ", rolled_back_to: String}",
		Effects:   effect.WriteLocal,
		Summary:   "Takes back what was done since a savepoint. It and the transaction stay.",
		Example:   "tx_begin()\ntx_savepoint(\"safe\")\ntouch(\"x\")\ntx_rollback_to(\"safe\").removed  #=> 1\ntx_commit()",
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			result, err := c.Script.Journal.RollbackTo(args[0].Str())
			return rollback(result, "rolled_back_to", args[0]), err
		},
	},
	{
		Signature: "tx_status() -> {active: Bool, depth: Int, transaction: String | Null, savepoints: Array<String>}",
		Effects:   effect.ReadLocal,
		Summary:   "Describes the innermost transaction.",
		Example:   "tx_status().active  #=> false",
		Run:       status,
	},
	{
		Signature: "try_repair(code: String | Function) -> {ok: Bool, value?: Any, error?: Record, retryable?: Bool, restored?: Int, complete?: Bool, irreversible?: " + lossType + "}",
		Effects:   effect.All,
		Summary:   "Runs code in a transaction of its own, and gives its value, or its error once it has been rolled back.",
		Detail:    "Code in a String sees the directory and the environment, but no variables, and cannot give back a Function; a Function sees variables too. `restored` counts every path that was put right.",
		Example:   "try_repair(fn() { touch(\"x\"); throw \"no\" }).restored  #=> 1\ntry_repair(\"6 * 7\")  #=> {ok: true, value: 42}",
		Run:       tryRepair,
	},
}

func status(c *builtin.Context, _ []value.Value) (value.Value, error) {
	s, id := c.Script.Journal.Status(), value.Null()
	if s.Depth > 0 {
		id = value.String(s.ID)
	}
	return value.NewShape("active", "depth", "transaction", "savepoints").New(value.Bool(s.Depth > 0), value.Int(s.Depth), id, value.Strings(s.Savepoints)), nil
}

func rollback(result journal.Result, field string, what value.Value) value.Value {
	record := counts(result)
	record.Set("irreversible", losses(result.Lost))
	record.Set(field, what)
	return record.Build()
}

func tryRepair(c *builtin.Context, args []value.Value) (value.Value, error) {
	var outcome value.Value
	result, failure, err := c.Script.Journal.Atomically(func() (err error) {
		if args[0].IsString() {
			outcome, err = c.Script.NewEvaluator()(args[0].Str(), c.Budget)
		} else {
			outcome, err = c.Call(args[0])
		}
		return err
	})
	if failure == nil {
		return value.NewShape("ok", "value").New(value.Bool(true), outcome), err
	}
	e := diag.From(failure)
	restored, removed := result.Count()
	return value.NewShape("ok", "error", "retryable", "restored", "complete", "irreversible").New(
		value.Bool(false), value.OfError(e), value.Bool(e.Retryable), value.Int(restored+removed), value.Bool(len(result.Lost) == 0), losses(result.Lost),
	), err
}
