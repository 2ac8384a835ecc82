package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/hosts"
)

// blockStatus is the only failure of a hook that keeps a host from running the command.
const blockStatus = 2

func newHookCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "hook HOST",
		Short: "Answer a coding agent's hook, so that ish runs its command",
		Long: `Answer a coding agent's hook, so that ish runs its command.

It reads the host's JSON from standard input. ish init sets it up.`,
		Args:      cobra.ExactArgs(1),
		ValidArgs: hosts.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := s.answerHook(args[0]); err != nil {
				return withStatus(blockStatus, diag.From(err))
			}
			return nil
		},
	}
	command.AddCommand(newHookRunCommand(s))
	return command
}

func (s *settings) answerHook(name string) error {
	agent, err := hosts.Find(name)
	gate, gateErr := s.gate()
	if err = cmp.Or(err, gateErr); err != nil {
		return err
	}
	reply, err := agent.Hook(os.Stdin, gate.Workspace)
	if err == nil {
		_, err = fmt.Println(reply) // not through the printer, whose redaction would change the command
	}
	return err
}

func newHookRunCommand(s *settings) *cobra.Command {
	var dirFD int
	command := &cobra.Command{
		Use:   "run --workspace DIR -- COMMAND",
		Short: "Run an agent's Bash command, as the hook has the host do",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			handBack := host.Claim(dirFD) // before the script's shell can
			gate, err := s.gate()
			if err != nil {
				return err
			}
			for name, text := range gate.HookedEnv() {
				err = cmp.Or(err, os.Setenv(name, text))
			}
			s.workspace = ""
			session, sessionErr := s.newSession()
			if err = cmp.Or(err, sessionErr); err != nil {
				return err
			}
			return process.Supervise(session, func(ctx context.Context, _ <-chan struct{}) error {
				_, err := session.Run(ctx, ish.Script{Name: "bash", Language: "bash", Source: args[0], ShellOptions: []string{"command"}})
				if dir, _ := session.Place(); handBack != nil && dir != gate.Dir {
					fmt.Fprint(handBack, dir+"/") // a substitution would drop a name's last newline
				}
				return err
			})
		},
	}
	command.Flags().IntVar(&dirFD, "dir-fd", 0, "if the working directory changes, write it to the descriptor `N`")
	s.addWorkspaceFlag(command)
	_ = command.MarkFlagRequired("workspace") // it has just been added
	return command
}
