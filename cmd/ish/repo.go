package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/repocmd"
	"github.com/ish-lang/ish/internal/value"
)

// newRepoCommands makes tree, view, search, status, diff and inspect.
func newRepoCommands(s *settings) (commands []*cobra.Command) {
	for _, c := range repocmd.All() {
		command := &cobra.Command{
			Use:   strings.TrimSpace(c.Name + " [flags] " + c.Operands),
			Short: c.Short,
			RunE:  func(command *cobra.Command, args []string) error { return s.runRepoCommand(c, command, args) },
		}
		c.AddFlags(command.Flags())
		command.Flags().BoolVar(&s.json, "json", false, "print the result and errors as JSON")
		s.addBoundsFlags(command)
		commands = append(commands, command)
	}
	return commands
}

func (s *settings) runRepoCommand(c repocmd.Command, command *cobra.Command, args []string) error {
	call, err := c.Call(command.Flags(), args)
	if err != nil {
		return usageError(command, "%v", err)
	}
	result, err := s.evaluate(ish.Script{Name: c.Name, Source: call, Args: args})
	if err != nil {
		return diag.From(err).At(nil, diag.Range{})
	}
	printer := s.printer()
	if s.json {
		return printer.Value(command.Context(), value.Value(result))
	}
	lines := c.Describe(value.Value(result))
	if render.ScreenOf(printer.Stdout).Width > 0 {
		render.MakeVisible(lines)
	}
	return printer.Line(command.Context(), strings.Join(lines, "\n"))
}
