package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/value"
)

// newUndoCommand makes undo or redo.
func newUndoCommand(s *settings, verb string) *cobra.Command {
	var force bool
	var step int
	command := &cobra.Command{
		Use:   verb + " [COUNT]",
		Short: map[string]string{"undo": "Take back the last runs that changed the workspace", "redo": "Take back the last undos or rollbacks"}[verb],
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			which := "count: 1"
			if len(args) > 0 {
				count, err := strconv.Atoi(args[0])
				if err != nil || count < 1 || command.Flags().Changed("step") {
					return usageError(command, "%s takes a number of steps, or else --step", verb)
				}
				which = fmt.Sprint("count: ", count)
			} else if command.Flags().Changed("step") {
				which = fmt.Sprint("id: ", step)
			}
			return s.callJournal(command, fmt.Sprintf("%s({%s, force: %t})", verb, which, force), render.Reversal(verb))
		},
	}
	command.Flags().BoolVar(&force, "force", false, "overwrite later edits; they are kept, so this too can be taken back")
	command.Flags().IntVar(&step, "step", 0, "reverse the step with this `ID`")
	s.addJournalFlags(command)
	return command
}

func (s *settings) addJournalFlags(command *cobra.Command) {
	command.Flags().BoolVar(&s.json, "json", false, "print the result as JSON")
	s.addGateFlags(command)
}

// callJournal runs a builtin in the workspace, or else in the nearest folder that has a journal, and prints its result.
func (s *settings) callJournal(command *cobra.Command, call string, describe func(value.Value) []string) error {
	gate, err := s.gate()
	if err != nil {
		return err
	}
	dir, err := gate.State()
	if err != nil {
		return err
	}
	nearest := journal.Nearest(string(dir), gate.Dir)
	if gate.IsGated() && nearest == "" {
		return diag.New(diag.BadState, "a program under the gate cannot reach the journal").
			WithHint("call undo(), redo() or journal() in ish code, or ask the operator")
	}
	if !gate.Holds() {
		s.dir = nearest
	}
	result, err := s.evaluate(ish.Script{Name: command.Name(), Source: call})
	switch {
	case err != nil:
		return diag.From(err).At(nil, diag.Range{})
	case s.json:
		return s.printer().Value(command.Context(), value.Value(result))
	}
	return s.printLines(command.Context(), describe(value.Value(result)))
}

// printLines keeps the text of files from drawing anything but itself on a terminal.
func (s *settings) printLines(ctx context.Context, lines []string) error {
	if render.ScreenOf(s.printer().Stdout).Width > 0 {
		render.MakeVisible(lines)
	}
	return s.printer().Line(ctx, strings.Join(lines, "\n"))
}
