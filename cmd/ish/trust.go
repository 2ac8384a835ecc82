package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/textdiff"
)

func newTrustCommand(s *settings) *cobra.Command {
	var revoke bool
	command := &cobra.Command{
		Use:   "trust [FILE]",
		Short: "Make a policy file, as it is now, the one that is enforced",
		Long: `Make a policy file, as it is now, the one that is enforced.

A copy goes into the state folder, where no script can change it. FILE is by default the
nearest .ish/policy.yaml or shield.yaml. What differs from the last copy is shown.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			gate, err := s.gate()
			if err != nil {
				return err
			}
			act := trust
			if revoke {
				act = distrust
			}
			report, err := act(command.Context(), &gate, gate.FindPolicy(strings.Join(args, "")))
			for i := 0; i < len(report) && err == nil; i++ {
				err = s.printer().Line(command.Context(), render.Visible(report[i]))
			}
			return err
		},
	}
	command.Flags().BoolVar(&revoke, "revoke", false, "remove the trusted copy instead")
	s.addWorkspaceFlag(command)
	return command
}

func trust(ctx context.Context, gate *guard.Settings, path string) (report []string, err error) {
	before, after, notes, err := gate.Trust(path)
	if err != nil {
		return nil, err
	}
	diff, err := textdiff.Compare(string(before), string(after), ctx.Err)
	if err != nil {
		return nil, err
	}
	const context = 3
	for line := range strings.Lines(diff.Unified("trusted before", "trusted now", context)) {
		report = append(report, strings.TrimRight(line, "\r\n"))
	}
	for _, note := range notes {
		report = append(report, "note: "+note)
	}
	return append(report, "trusted "+path), nil
}

func distrust(_ context.Context, gate *guard.Settings, path string) (report []string, err error) {
	dir, err := gate.Operator()
	if err != nil {
		return nil, err
	}
	found, err := dir.Distrust(path)
	if !found && err == nil {
		err = diag.New(diag.NotFound, "%s is not trusted", path)
	}
	return []string{"no longer trusted: " + path}, err
}
