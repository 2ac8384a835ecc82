package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/state"
)

func newApproveCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "approve [TOKEN...]",
		Short: "Grant what a refusal asked for, or list the requests that are waiting",
		Long: `Grant what a refusal asked for, or list the requests that are waiting.

A grant lasts an hour, and works for one run of exactly that action.`,
		RunE: func(command *cobra.Command, args []string) error {
			gate, err := s.gate()
			if err != nil {
				return err
			}
			dir, err := gate.Operator()
			if err != nil {
				return err
			}
			var requests []state.Request
			verb, tokens := "granted", strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' })
			if len(tokens) == 0 {
				verb = "waiting"
				requests, err = dir.Waiting()
			} else {
				requests, err = dir.Grant(tokens...)
			}
			for i := 0; i < len(requests) && err == nil; i++ {
				r := requests[i]
				line := fmt.Sprintf("%s %s: %s (%s) in %s", verb, r.Token, r.What, strings.Join(r.Classes, ", "), r.Workspace)
				err = s.printer().Line(command.Context(), render.Visible(line))
			}
			return err
		},
	}
}
