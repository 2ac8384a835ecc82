package nested

import (
	"io"

	"github.com/spf13/pflag"

	"github.com/ish-lang/ish/internal/repocmd"
)

// A repoCall is a command line of ish tree, view, search, status, diff or inspect.
type repoCall struct {
	repocmd.Command
	script      Script
	json, agent bool
}

// parseRepo gives nil for any other command.
func parseRepo(args []string) (*repoCall, error) {
	for _, command := range repocmd.All() {
		if len(args) == 0 || command.Name != args[0] {
			continue
		}
		c := &repoCall{Command: command}
		flags := pflag.NewFlagSet(c.Name, pflag.ContinueOnError)
		flags.SetOutput(io.Discard)
		flags.BoolVar(&c.json, "json", false, "")
		flags.BoolVar(&c.agent, "agent", false, "")
		c.AddFlags(flags)
		err := flags.Parse(args[1:])
		if err == nil {
			c.script = Script{Name: c.Name, Args: flags.Args()}
			c.script.Source, err = c.Call(flags, flags.Args())
		}
		if err != nil {
			return nil, misuse("%v", err)
		}
		return c, nil
	}
	return nil, nil
}

func (p *program) repo(c *repoCall) error {
	if c.agent && !p.session.Settings().Agent {
		return errChoosesGate()
	}
	p.printer.JSON, p.printer.Agent = c.json, p.session.Settings().Agent
	return p.reportScript(c.script, c.Describe)
}
