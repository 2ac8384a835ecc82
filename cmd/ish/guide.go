package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/ontology"
)

func newGuideCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "guide",
		Short: "Print what a model needs to write ish",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.printer().Line(command.Context(), strings.TrimSpace(ontology.Guide))
		},
	}
}
