// Command ish runs programs in the ish shell language. docs/cli.md is its manual.
package main

import (
	"os"

	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/aish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/trial"
)

func main() {
	host.ServeLaunch()
	trial.ServeMount()
	process.PaceCollector()
	process.SurviveClosedPipes()

	var shared settings
	if isBashName(os.Args[0]) {
		if err := shared.actAsBash(os.Args[0], os.Args[1:]); err != nil {
			shared.fail(diag.From(err))
		}
		return
	}
	root := newRootCommand(&shared)
	given := os.Args[1:]
	if aish.IsName(os.Args[0]) {
		given = append([]string{"aish"}, given...)
	}
	args := markScriptArgs(root, given)
	shared.dashed = len(args) == len(given)
	root.SetArgs(args)
	if command, err := root.ExecuteC(); err != nil {
		shared.heedUnreadFlags(args)
		shared.fail(asFailure(command, err))
	}
}

func (s *settings) fail(failure *diag.Error) {
	s.printer().Error(failure)
	process.Exit(failure)
}
