package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/guard"
)

func newAuditCommand(s *settings) *cobra.Command {
	verify := &cobra.Command{
		Use:   "verify [LOG]",
		Short: "Check that no entry of the audit log was changed, moved or removed",
		Long: `Check that no entry of the audit log was changed, moved or removed.

LOG is by default that of IRONSHELL_AUDIT_LOG, or else the workspace's.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			gate, err := s.gate()
			if err != nil {
				return err
			}
			if len(args) > 0 {
				gate.Env = append(gate.Env, "IRONSHELL_AUDIT_LOG="+args[0])
			}
			entries, err := guard.Office{Settings: &gate}.VerifyLog()
			if err != nil {
				return err
			}
			return s.printer().Line(command.Context(), fmt.Sprintf("the log is whole; entries: %d", entries))
		},
	}
	s.addWorkspaceFlag(verify)
	command := &cobra.Command{
		Use:   "audit",
		Short: "Check the audit log",
		RunE: func(command *cobra.Command, _ []string) error {
			return usageError(command, "audit needs a command: verify")
		},
	}
	command.AddCommand(verify)
	return command
}
