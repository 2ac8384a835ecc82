package stdlib

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/awk"
	"github.com/ish-lang/ish/stdlib/internal/bash"
	"github.com/ish-lang/ish/stdlib/internal/process"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// RunCommand gives the value of a command literal. values are those that it
// interpolates, and input is what is piped into it, if command.Piped.
func RunCommand(c *builtin.Context, command *bytecode.Command, input value.Value, values []value.Value) (value.Value, error) {
	if command.Dialect != "" {
		return bash.RunCommand(c, command, input, values)
	}
	return process.RunCommand(c, command, input, values)
}

// EndShell follows a run that has used a shell, and gives the outcome in place of err.
func EndShell(c *builtin.Context, dialect string, err error) error {
	if runspace, ok := (*c.Thread.Shell()).(*engine.Runspace); ok {
		return runspace.End(err)
	}
	if dialect == "awk" {
		return awk.End(c, err)
	}
	return bash.End(c, dialect != "", err)
}
