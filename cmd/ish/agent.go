package main

import (
	"cmp"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/agentapi"
	"github.com/ish-lang/ish/internal/diag"
)

func newAgentCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "agent",
		Short: "Serve the HTTP API for agents, or answer one of its requests",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return usageError(command, "agent needs a command: serve, execute, schema or builtins")
		},
	}
	s.addBoundsFlags(command) // so that they may come first, as in ish --sandbox agent serve
	command.AddCommand(newAgentServeCommand(s), newAgentExecuteCommand(s), newAgentSchemaCommand(s), newAgentBuiltinsCommand(s))
	return command
}

func newAgentServeCommand(s *settings) *cobra.Command {
	command := &cobra.Command{Use: "serve", Short: "Serve the API over HTTP", Args: cobra.NoArgs}
	address := addListenFlags(command, 3002)
	s.addAPIFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		return serveHTTP(command.Context(), *address, "Agent API", "/api/v1", func(env []string) (service, error) {
			server := s.newAPI(env)
			return server, server.Check()
		})
	}
	return command
}

func newAgentExecuteCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:     "execute [JSON]",
		Short:   "Answer one request, from the argument or standard input, with no server",
		Example: `  ish agent execute '{"action": "call", "builtin": "ls", "args": ["docs"]}'`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			var request string
			if len(args) > 0 && args[0] != "-" {
				request = args[0]
			} else if request, err = process.ReadStdin(s.limits); err != nil {
				return err
			}
			reply := s.newAPI(os.Environ()).Execute(process.UntilSignal(command.Context()), []byte(request))
			if err := reply.Write(os.Stdout); err != nil {
				return diag.New(diag.IO, "cannot write to standard output: %w", err)
			}
			return diag.Exit(reply.ExitCode)
		},
	}
	s.addAPIFlags(command)
	return command
}

func (s *settings) addAPIFlags(command *cobra.Command) {
	command.Flags().Func("request-timeout", "end a request's code after `SECONDS` (default 300)", s.setTimeout)
	command.Flags().Func("memory-limit", "end a run if the server needs over `MB` (default 1024)", s.setMemoryLimit)
	s.addBoundsFlags(command)
}

func (s *settings) newAPI(env []string) *agentapi.Server {
	gate, _ := s.gate() // starting a session reports what is wrong with it
	return agentapi.New(agentapi.Config{
		Config: s.serverConfig(env, cmp.Or(s.limits.Time, 300*time.Second)), MaxValue: gate.Output, Version: buildVersion(),
	})
}

func newAgentSchemaCommand(s *settings) *cobra.Command {
	var format, category string
	command := &cobra.Command{
		Use:   "schema",
		Short: "Print the builtins as tools for a model, or the API's OpenAPI document",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			schema, err := s.newAPI(nil).Schema(format, category)
			if err != nil {
				return err
			}
			s.json = true
			return s.printer().Value(command.Context(), schema)
		},
	}
	command.Flags().StringVarP(&format, "format", "f", "compact", "the `FORMAT`: compact, json, openai, claude, gemini or openapi")
	command.Flags().StringVar(&category, "module", "", "only the builtins of the module or category `NAME`")
	return command
}

func newAgentBuiltinsCommand(s *settings) *cobra.Command {
	var category string
	command := &cobra.Command{
		Use:   "builtins",
		Short: "List the builtins with their effects",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			rows, err := agentapi.Builtins(category)
			if err != nil {
				return err
			}
			return s.printer().Value(command.Context(), rows)
		},
	}
	command.Flags().StringVarP(&category, "category", "c", "", "only the builtins of the category or module `NAME`")
	command.Flags().BoolVar(&s.json, "json", false, "print JSON")
	return command
}
