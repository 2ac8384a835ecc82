package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/mcpserver"
)

func newMCPCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp stdio | serve | tools",
		Short: "Offer ish to a model as tools of the Model Context Protocol",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return usageError(command, "mcp needs stdio, serve or tools")
		},
	}
	s.addBoundsFlags(command) // so that they may come first, as in ish --agent mcp stdio
	stdio := &cobra.Command{
		Use: "stdio", Short: "Serve one client on standard input and output", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			in, out, err := process.ClaimStreams()
			if err != nil {
				return err
			}
			return mcpserver.ServeStream(process.UntilSignal(command.Context()), s.mcpConfig(os.Environ()), in, out)
		},
	}
	overHTTP := &cobra.Command{Use: "serve", Short: "Serve clients over Streamable HTTP", Args: cobra.NoArgs}
	front := addListenFlags(overHTTP, 3001)
	overHTTP.RunE = func(command *cobra.Command, _ []string) error {
		return serveHTTP(command.Context(), *front, "MCP", mcpserver.Path, func(env []string) (service, error) {
			return mcpserver.NewHandler(s.mcpConfig(env))
		})
	}
	for _, server := range []*cobra.Command{stdio, overHTTP} {
		s.addBoundsFlags(server)
		server.Flags().Func("timeout", "end every run and job after `SECONDS`", s.setTimeout)
		server.Flags().Func("memory-limit", "end a run if the server needs over `MB` (default 1024)", s.setMemoryLimit)
	}
	list := &cobra.Command{
		Use: "tools", Short: "Print the tools that a client is offered, as JSON", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			tools, err := mcpserver.Tools(s.mcpConfig(os.Environ()).Options)
			if err != nil {
				return err
			}
			return s.printer().Line(command.Context(), string(tools))
		},
	}
	s.addBoundsFlags(list)
	command.AddCommand(stdio, overHTTP, list)
	return command
}

func (s *settings) mcpConfig(env []string) mcpserver.Config {
	return mcpserver.Config{Config: s.serverConfig(env, 2*time.Minute), Version: buildVersion()}
}
