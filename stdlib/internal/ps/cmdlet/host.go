package cmdlet

import (
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// hostCmdlets are about what runs the script.
func hostCmdlets() []*engine.Cmdlet {
	return []*engine.Cmdlet{
		startTranscript(), stopTranscript(),
		{
			Name: "Clear-Host", Aliases: []string{"cls"}, Effects: effect.Pure,
			Summary: "Clears the screen, if standard output is a terminal.",
			Process: func(c *engine.Call) error {
				if !c.Host.Terminal(host.Stdout).IsTerminal {
					return nil
				}
				return c.Runspace.Print("\x1b[H\x1b[2J")
			},
		},
		{
			Name: "Get-Host", Effects: effect.Pure,
			Summary: "Gives `$Host`.",
			Process: func(c *engine.Call) error { return c.Write(c.Runspace.Variable("Host")) },
		},
		{
			Name: "Get-PSCallStack", Aliases: []string{"gcs"}, Effects: effect.Pure,
			Summary: "Lists the functions and scripts in progress, innermost first.",
			Process: func(c *engine.Call) error { return c.WriteAll(ps.NewArray(c.Stack()...)) },
		},
	}
}
