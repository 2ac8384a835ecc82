package main

import (
	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/observe"
)

func newBenchmarkCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "benchmark",
		Short: "Summarise the bundled captures of real tools, and report tokens saved and facts lost",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			table, lost, err := observe.Benchmark()
			if err == nil {
				err = s.printer().Line(command.Context(), table)
			}
			if err == nil && lost > 0 {
				return diag.Exit(1)
			}
			return err
		},
	}
}
