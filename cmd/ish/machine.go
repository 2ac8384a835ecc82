package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
)

// withMachine gives a command that runs no script its way to files and streams.
func withMachine(command *cobra.Command, effects effect.Set, work func(*host.Handle) error) error {
	machine, err := host.New(host.System())
	if err != nil {
		return err
	}
	budget := host.NewBudget(command.Context(), host.Limits{})
	defer budget.Close()
	return cmp.Or(work(machine.Handle(budget, effects)), machine.Close())
}
