package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/hosts"
)

func newSkillCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "skill",
		Short: "Print the instructions that a coding agent gets",
		RunE: func(command *cobra.Command, _ []string) error {
			return usageError(command, "skill needs a command: print")
		},
	}
	command.AddCommand(&cobra.Command{
		Use:       "print HOST",
		Short:     "Print them for claude, codex, gemini, cursor or opencode, or as generic Markdown",
		Args:      cobra.ExactArgs(1),
		ValidArgs: hosts.SkillNames(),
		RunE: func(command *cobra.Command, args []string) error {
			text, err := hosts.Skill(args[0])
			if err != nil {
				return err
			}
			return s.printer().Line(command.Context(), strings.TrimSuffix(text, "\n"))
		},
	})
	return command
}
