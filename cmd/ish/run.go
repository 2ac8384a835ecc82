package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/repl"
	"github.com/ish-lang/ish/internal/value"
)

func newRunCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "run [flags] [FILE | -c CODE | -] [ARGS...]",
		Short: "Run a script, even one that has the name of a command",
		RunE:  s.run,
	}
	s.makeRunner(command)
	return command
}

// makeRunner gives a command the flags and arguments that [settings.run] takes.
func (s *settings) makeRunner(command *cobra.Command) {
	command.Args = cobra.ArbitraryArgs
	command.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	command.Annotations = map[string]string{passesArgs: ""}
	command.Flags().SetInterspersed(false)
	s.addCodeFlag(command)
	s.addShellFlags(command)
	s.addRunFlags(command)
	command.Flags().BoolVar(&s.explain, "explain", false, "list what the script may do, and run nothing")
	command.Flags().BoolVar(&s.noRC, "no-rc", false, "start the REPL without running init.ish")
}

func (s *settings) run(command *cobra.Command, args []string) error {
	if len(args) == 0 && !command.Flags().Changed(codeFlag) && term.IsTerminal(int(os.Stdin.Fd())) {
		if s.explain {
			return usageError(command, "--explain needs a script: FILE, -c CODE, or - for standard input")
		}
		if s.atomic {
			return usageError(command, "--atomic needs a script; at the prompt, use tx_begin()")
		}
		if s.shell() != "" {
			return s.interact(&ish.Script{Name: "ish", Language: s.shell()})
		}
		return s.interact(nil)
	}
	script, err := s.script(command, args)
	if err == nil {
		err = s.carryIn(command, &script)
	}
	if err != nil {
		return err
	}
	if script.Prelude = environmentPrelude(); s.explain {
		return s.explainScript(command.Context(), script)
	}
	return s.runHeld(script)
}

func (s *settings) runScript(script ish.Script) error {
	result, err := s.evaluate(script)
	if err != nil {
		return err
	}
	return s.resultPrinter().Value(context.Background(), value.Value(result))
}

// report prints all the text that a script of ish's own gives, in any mode.
func (s *settings) report(script ish.Script) error {
	result, err := s.evaluate(script)
	switch {
	case err != nil:
		return err
	case s.json:
		return s.printer().Value(context.Background(), value.Value(result))
	}
	return s.printer().Line(context.Background(), result.String())
}

func (s *settings) evaluate(script ish.Script) (ish.Value, error) {
	session, err := s.newSession()
	if err != nil {
		return ish.Value{}, err
	}
	return s.evaluateIn(session, script)
}

func (s *settings) evaluateIn(session *ish.Session, script ish.Script) (result ish.Value, err error) {
	script.Atomic = s.atomic
	err = process.Supervise(session, func(ctx context.Context, _ <-chan struct{}) error {
		result, err = session.Run(ctx, script)
		return err
	})
	return result, err
}

// interact starts the REPL. If shell is not nil, it runs first, and every entry is in its language.
func (s *settings) interact(shell *ish.Script) error {
	session, err := s.newSession()
	if err != nil {
		return err
	}
	return process.Supervise(session, func(ctx context.Context, quit <-chan struct{}) error {
		return repl.Run(ctx, repl.Config{
			Session: session, Printer: s.resultPrinter(), SkipRC: s.noRC, Sandboxed: s.sandboxOption() != nil, Shell: shell, Quit: quit,
		})
	})
}
