package main

import (
	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
)

func newExecCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "exec [flags] -- PROGRAM [ARGS...]",
		Short: "Run one program, confined to the workspace",
		Long: `Run one program, confined to the workspace, and exit with its status.

The policy is "contained" unless --policy or IRONSHELL_POLICY names another.`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(command, "exec needs a program to run")
			}
			gate, err := s.gate()
			if err != nil {
				return err
			}
			if gate.Policy == "" {
				s.policy = "contained"
			}
			return s.runScript(programScript(args))
		},
	}
	command.Flags().SetInterspersed(false)
	s.addRunFlags(command)
	return command
}

func programScript(argv []string) ish.Script {
	return ish.Script{Name: "ish", Language: "bash", Source: `exec -- "$@"`, Args: argv}
}
