package conformance

import (
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
)

// TestMain holds every result that any case sees to the type that its builtin declares.
func TestMain(m *testing.M) {
	host.ServeLaunch()
	// Real shells would inherit what nohup or & ignores. A signal that is caught reaches them as the default.
	for _, sig := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(sig) {
			signal.Notify(make(chan os.Signal, 1), sig)
		}
	}
	for _, family := range stdlib.Library().Families {
		for _, decl := range family.Builtins {
			if checkResults(decl); decl.Stage != nil {
				checkResults(decl.Stage)
			}
		}
	}
	os.Exit(m.Run())
}

func checkResults(decl *builtin.Decl) {
	run, declared := decl.Run, decl.Parsed().Result
	check := func(t *builtin.Type, v value.Value) error {
		if err := t.Check(v, "its result"); err != nil {
			// This code cannot be caught, so no case can hide it.
			return diag.New(diag.BudgetExceeded, "%s is declared wrongly: %v", decl.FunctionName(), err)
		}
		return nil
	}
	decl.Run = func(c *builtin.Context, args []value.Value) (value.Value, error) {
		result, err := run(c, args)
		if err == nil {
			err = check(declared, result)
		}
		if err == nil {
			watched.see(decl, func() value.Value { return result })
		}
		item := streamedItem(declared)
		if err != nil || item == nil || !result.HasItems() || result.IsArray() {
			return result, err
		}
		return value.Stream(func(yield func(value.Value) error) error {
			return result.Each(func(v value.Value) error {
				if err := check(item, v); err != nil {
					return err
				}
				watched.see(decl, func() value.Value { return value.ArrayOf(v) })
				return yield(v)
			})
		}).Value(), nil
	}
}

func streamedItem(t *builtin.Type) *builtin.Type {
	for _, choice := range append([]*builtin.Type{t}, t.Choices...) {
		if choice.Kinds.Has(value.StreamKind) && choice.Item != nil {
			return choice.Item
		}
	}
	return nil
}
