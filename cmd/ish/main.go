// Command ish runs programs in the ish shell language. docs/cli.md is its manual.
package main

import (
	"os"

	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/host"
)

func main() {
	host.ServeLaunch()
	process.PaceCollector()
	process.SurviveClosedPipes()

	var shared settings
	root := newRootCommand(&shared)
	root.SetArgs(markScriptArgs(root, os.Args[1:]))
	if command, err := root.ExecuteC(); err != nil {
		failure := asFailure(command, err)
		shared.printer().Error(failure)
		process.Exit(failure)
	}
}
