package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/httpfront"
	"github.com/ish-lang/ish/internal/serve"
)

// addListenFlags adds the flags of an HTTP server, and gives what they will fill in.
func addListenFlags(command *cobra.Command, port int) *httpfront.Config {
	config, flags := &httpfront.Config{}, command.Flags()
	flags.StringVar(&config.Host, "host", "127.0.0.1", "listen on this `ADDRESS`")
	flags.IntVar(&config.Port, "port", port, "listen on this `PORT`; 0 is any that is free")
	flags.StringVar(&config.Token, "token", "", "the bearer `TOKEN`; IRONSHELL_API_TOKEN keeps it out of the list of processes")
	flags.StringSliceVar(&config.Origins, "cors", nil, "let web pages call the server: all, or only those of these `ORIGINS`")
	flags.Lookup("cors").NoOptDefVal = httpfront.AnyOrigin
	return config
}

// serverConfig says how a server's conversations start. timeout is that of a call which names none.
func (s *settings) serverConfig(env []string, timeout time.Duration) serve.Config {
	options := ish.Options{Dir: host.System().Dir, Env: env, Limits: s.limits, Agent: s.agent, Policy: s.policy, Workspace: s.workspace}
	options.Sandbox = s.sandboxOption()
	return serve.Config{Options: options, Timeout: timeout}
}

// A service is what an HTTP server serves. Closing it ends its clients' sessions.
type service interface {
	http.Handler
	Close() error
}

// serveHTTP serves until a signal comes. start is given the environment for scripts, and path is shown after the address.
func serveHTTP(ctx context.Context, config httpfront.Config, name, path string, start func(env []string) (service, error)) error {
	config.Env = os.Environ()
	front, err := httpfront.Listen(config)
	if err != nil {
		return err
	}
	defer front.Close()
	handler, err := start(front.Env)
	if err != nil {
		return err
	}
	ctx = process.UntilSignal(ctx)
	if front.Minted {
		fmt.Fprintf(os.Stderr, "%s bearer token: %s\n", name, front.Token)
	}
	fmt.Fprintf(os.Stderr, "%s listening on %s%s\n", name, front.URL(), path)
	return cmp.Or(front.Serve(ctx, handler), handler.Close())
}
