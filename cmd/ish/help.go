package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/stdlib"
)

func newHelpCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:               "help [COMMAND | BUILTIN | MODULE]",
		Short:             "Describe a command, a builtin or a module",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeHelpTopic,
		RunE: func(command *cobra.Command, args []string) error {
			topic := command.Root()
			if len(args) > 0 {
				topic = subcommand(topic, args[0])
			}
			if topic != nil {
				topic.InitDefaultHelpFlag()
				return topic.Help()
			}
			if err := s.report(ish.Script{Source: "help(args()[0])", Args: args}); err != nil {
				return diag.From(err).At(nil, diag.Range{}) // the user did not write that source
			}
			return nil
		},
	}
}

func completeHelpTopic(command *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	topics := subcommandNames(command.Root())
	for _, dialect := range []string{"bash", "zsh", "pwsh", "awk"} {
		topics = append(topics, stdlib.Library().Dialect(dialect).Library.Names()...)
	}
	slices.Sort(topics)
	topics = slices.Compact(topics)
	topics = slices.DeleteFunc(topics, func(topic string) bool { return len(args) > 0 || !strings.HasPrefix(topic, prefix) })
	return topics, cobra.ShellCompDirectiveNoFileComp
}
