package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/value"
)

// newObserveCommands gives three names for one command, as output is recognised by its content.
func newObserveCommands(s *settings) []*cobra.Command {
	return []*cobra.Command{
		newObserveCommand(s, "test", "Run tests, and show only the counts and the failures", "go test ./..."),
		newObserveCommand(s, "build", "Run a build, and show only its errors and warnings", "make -j4"),
		newObserveCommand(s, "observe", "Run any program, and show a summary of its output", "docker compose logs"),
	}
}

func newObserveCommand(s *settings, name, short, example string) *cobra.Command {
	command := &cobra.Command{
		Use:   name + " [flags] -- PROGRAM [ARGS...]",
		Short: short,
		Long: short + `.

The program gets exactly these arguments, and no input. The status is its own, 124 after
a time-out, or 127 if it is not found. The summary's last line says how to see all the output.`,
		Example: "  ish " + name + " -- " + example,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(command, "%s needs a program to run", name)
			}
			return s.observe(args)
		},
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	flags.BoolVar(&s.json, "json", false, "print the counts and failures as JSON")
	flags.Func("timeout", "end the program and its descendants after `SECONDS`", s.setTimeout)
	s.addBoundsFlags(command)
	return command
}

// observe runs a program and prints a summary. The limit on time is the program's, so that its output so far is shown.
func (s *settings) observe(argv []string) error {
	script := ish.Script{Name: "ish", Source: render.ObserveCall(s.limits.Time.Seconds()), Args: argv}
	s.limits.Time = 0
	result, err := s.evaluate(script)
	if err != nil {
		return diag.From(err).At(nil, diag.Range{})
	}
	printer := s.printer()
	err = printer.Observation(context.Background(), value.Value(result))
	// Under the gate a plain ish would run inside the first, where the same id is another handle.
	if gate, _ := s.gate(); gate.IsGated() && builtin.Option(value.Value(result), "handle").IsString() {
		printer.Note("ish: this one is confined and keeps its handles apart, so put env before that ish -c")
	}
	return err
}
