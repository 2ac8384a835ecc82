package main

import (
	"strings"

	"github.com/spf13/cobra"
)

func newDisasmCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "disasm (FILE | -c CODE | -)",
		Short: "List a script's instructions and their effects, without running it",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) > 1 || (len(args) == 1) == command.Flags().Changed(codeFlag) {
				return usageError(command, "disasm takes one script: FILE, -c CODE, or - for standard input")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			script, err := s.script(command, args)
			if err != nil {
				return err
			}
			session, err := s.newSession()
			if err != nil {
				return err
			}
			defer session.Close()
			listing, err := session.Disassemble(command.Context(), script)
			if err != nil {
				return err
			}
			return s.printer().Line(command.Context(), strings.TrimSuffix(listing, "\n"))
		},
	}
	s.addCodeFlag(command)
	s.addShellFlags(command)
	return command
}
