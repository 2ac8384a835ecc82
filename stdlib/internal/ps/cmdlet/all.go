// Package cmdlet has PowerShell's built-in commands, each declared as an [engine.Cmdlet].
package cmdlet

import (
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// All declares the cmdlets afresh.
func All() []*engine.Cmdlet {
	return slices.Concat(objectCmdlets(), sessionCmdlets(), hostCmdlets(), dataCmdlets(), fileCmdlets(), systemCmdlets())
}
