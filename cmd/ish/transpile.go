package main

import (
	"strings"

	"github.com/spf13/cobra"
)

func newTranspileCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "transpile (FILE | -c CODE | -)",
		Short: "Translate a Bash script into ish",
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
			translation, err := session.Transpile(command.Context(), script)
			if err != nil {
				return err
			}
			return s.printer().Line(command.Context(), strings.TrimSuffix(translation.Text, "\n"))
		},
	}
	s.addCodeFlag(command)
	return command
}
