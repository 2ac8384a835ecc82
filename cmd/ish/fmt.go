package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/cmd/ish/internal/reformat"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

func newFmtCommand(s *settings) *cobra.Command {
	var job reformat.Job
	command := &cobra.Command{
		Use:   "fmt [--check | --diff] [PATH... | -]",
		Short: "Rewrite scripts in the one style",
		Long: `Rewrite scripts in the one style.

A folder stands for the .ish files below it that Git does not ignore, and no PATH
for the current folder. With -, standard input is formatted to standard output.`,
		RunE: func(command *cobra.Command, paths []string) error {
			if len(paths) > 1 && slices.Contains(paths, "-") {
				return usageError(command, "- cannot be given along with other paths")
			}
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return withMachine(command, reformat.Effects, func(h *host.Handle) error {
				job.Host, job.Report = h, s.printer().Error
				if status := job.Run(paths); status != 0 {
					return diag.Exit(status)
				}
				return nil
			})
		},
	}
	command.Flags().BoolVar(&job.Check, "check", false, "change nothing; list the files that would change, and exit with 1 if any would")
	command.Flags().BoolVar(&job.Diff, "diff", false, "like --check, but print the changes")
	return command
}
