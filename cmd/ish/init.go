package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/hosts"
)

func newInitCommand(s *settings) *cobra.Command {
	var setup hosts.Setup
	var yes, noGlobal bool
	command := &cobra.Command{
		Use:   "init [HOST...]",
		Short: "Have coding agents run their commands in this project through ish",
		Long: `Have coding agents run their commands in this project through ish.

Each HOST gets a hook, an MCP entry and short instructions, and the project a contained
policy. The hosts are claude, codex, gemini, cursor and opencode, and by default all.
Existing settings are kept. If a file cannot be parsed, nothing is written.`,
		ValidArgs: hosts.Names(),
		RunE: func(command *cobra.Command, names []string) (err error) {
			if len(names) == 0 {
				names = hosts.Names()
			}
			for _, name := range names {
				found, err := hosts.Find(name)
				if err != nil {
					return err
				}
				setup.Hosts = append(setup.Hosts, found)
			}
			if setup.Gate, err = s.gate(); err != nil {
				return err
			}
			if !noGlobal {
				setup.Global = func() bool {
					return yes || !setup.DryRun && hasPerson() && confirm("also change the hosts' skills in your home folder?")
				}
			}
			return withMachine(command, effect.ReadLocal|effect.WriteLocal|effect.Destructive, func(machine *host.Handle) error {
				report, err := setup.Run(machine)
				if len(report) == 0 {
					return err
				}
				return cmp.Or(err, s.printLines(command.Context(), report))
			})
		},
	}
	flags := command.Flags()
	flags.BoolVarP(&yes, "yes", "y", false, "include the skills in the home folder without asking")
	flags.BoolVar(&noGlobal, "no-global", false, "leave the hosts' files in the home folder alone")
	flags.BoolVar(&setup.Force, "force", false, "replace or remove ish's own entries and instructions where they have been edited")
	flags.BoolVarP(&setup.DryRun, "dry-run", "n", false, "say what would change, and write nothing")
	flags.BoolVar(&setup.Remove, "remove", false, "take out what init put in")
	s.addWorkspaceFlag(command)
	flags.Lookup("workspace").Usage = "set up `DIR` rather than the working directory"
	return command
}
