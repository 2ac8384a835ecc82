package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/lsp"
)

func newLSPCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server for an editor, on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := lsp.Serve(os.Stdin, os.Stdout, buildVersion()); err != nil {
				failure := diag.From(err)
				failure.Status = 1 // as the protocol asks
				return failure
			}
			return nil
		},
	}
	command.Flags().Bool("stdio", true, "use standard input and output, the only transport; some editors pass this")
	return command
}
