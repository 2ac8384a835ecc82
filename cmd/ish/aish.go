package main

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ish-lang/ish/internal/aish"
)

func newAishCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:                "aish COMMAND [ARGS...]",
		Short:              "Take the command line of AgentShell, as the link aish does",
		Long:               aish.Usage,
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			own, err := aish.Translate(args)
			if errors.Is(err, pflag.ErrHelp) {
				return s.printer().Line(command.Context(), aish.Usage)
			} else if err != nil {
				return err
			}
			root := newRootCommand(s)
			root.SetArgs(own)
			if command, err = root.ExecuteC(); err != nil {
				return aish.Failure(args, asFailure(command, err))
			}
			return nil
		},
	}
}
