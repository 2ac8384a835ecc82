package main

import (
	"github.com/spf13/cobra"
)

func newRootCommand(s *settings) *cobra.Command {
	cobra.MousetrapHelpText = "" // a double click on Windows opens the REPL
	var showVersion bool
	root := &cobra.Command{
		Use: "ish [flags] [FILE | -c CODE | -] [ARGS...]",
		Long: `ish is a typed shell language.

It runs FILE, CODE or standard input, and prints the last value. Whatever follows
FILE or CODE belongs to the script. With no script, on a terminal, it starts the REPL.
A Bash, Zsh or PowerShell script is known by its extension or its #! line, or by
--bash, --zsh or --pwsh.`,
		Example: `  ish -c 'ls() | where(.size > 1M) | sort_by("size", "desc")'
  ish --json report.ish 2024
  ish deploy.sh staging
  ish --pwsh -c 'Get-ChildItem *.rs | Measure-Object'
  ish help sort_by`,
		RunE: func(command *cobra.Command, args []string) error {
			if showVersion {
				return s.printer().Line(command.Context(), "ish "+buildVersion())
			}
			if s.shell() != "" { // then the first argument is surely a script
				return s.run(command, args)
			}
			return explainMissingScript(command, args, s.run(command, args))
		},
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	s.makeRunner(root)
	root.Flags().BoolVarP(&showVersion, "version", "V", false, "print the version")
	root.AddCommand(newRunCommand(s), newTranspileCommand(s), newFmtCommand(s), newCheckCommand(s), newLSPCommand(), newDisasmCommand(s), newCompletionCommand(s))
	root.AddCommand(newExecCommand(s), newApproveCommand(s), newTrustCommand(s), newAuditCommand(s), newDoctorCommand(s))
	root.AddCommand(newUndoCommand(s, "undo"), newUndoCommand(s, "redo"), newJournalCommand(s), newTryCommand(s))
	root.AddCommand(append(newObserveCommands(s), newBenchmarkCommand(s))...)
	root.AddCommand(newRepoCommands(s)...)
	root.AddCommand(newAgentCommand(s))
	root.AddCommand(newMCPCommand(s))
	root.AddCommand(newInitCommand(s), newHookCommand(s), newSkillCommand(s))
	help := newHelpCommand(s)
	root.AddCommand(help, newGuideCommand(s), newAishCommand(s))
	root.SetHelpCommand(help)
	return root
}

// subcommand finds a subcommand by its name, or gives nil.
func subcommand(root *cobra.Command, name string) *cobra.Command {
	for _, command := range root.Commands() {
		if command.Name() == name {
			return command
		}
	}
	return nil
}

func subcommandNames(root *cobra.Command) []string {
	var names []string
	for _, command := range root.Commands() {
		if !command.Hidden {
			names = append(names, command.Name())
		}
	}
	return names
}
