package stdlib

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/process"
)

// RunCommand gives the value of a command literal. values are those that it
// interpolates, and input is what is piped into it, if command.Piped.
func RunCommand(c *builtin.Context, command *bytecode.Command, input value.Value, values []value.Value) (value.Value, error) {
	return process.RunCommand(c, command, input, values)
}
