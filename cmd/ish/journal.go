package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/render"
)

func newJournalCommand(s *settings) *cobra.Command {
	var diff bool
	var last int
	command := &cobra.Command{
		Use:   "journal",
		Short: "List what runs have changed in the workspace, newest first",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.callJournal(command, fmt.Sprintf("journal({last: %d, diff: %t})", last, diff), render.Journal)
		},
	}
	command.Flags().BoolVar(&diff, "diff", false, "show what each step changed, line by line")
	command.Flags().IntVarP(&last, "last", "n", 20, "list only this `MANY` steps")
	s.addJournalFlags(command)
	return command
}
