package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ish-lang/ish/internal/diag"
)

const usageStatus = 2

func usageError(command *cobra.Command, format string, args ...any) *diag.Error {
	e := diag.New(diag.BadArg, format, args...).WithHint("see %s --help", command.CommandPath())
	e.Status = usageStatus
	return e
}

// asFailure takes any error without a code for one of Cobra's, and so for bad usage.
func asFailure(command *cobra.Command, err error) *diag.Error {
	if e, ok := errors.AsType[*diag.Error](err); ok {
		return e
	}
	e := usageError(command, "%w", err)
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		for _, name := range diag.Closest(unknown.GetSpecifiedName(), names) {
			e.DidYouMean = append(e.DidYouMean, "--"+name)
		}
	}
	return e
}

// heedUnreadFlags finds an --agent that parsing did not reach, so that a bad flag before it is still reported as JSON.
func (s *settings) heedUnreadFlags(args []string) {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	s.agent = s.agent || slices.Contains(args, "--agent")
}

// explainMissingScript says what a first argument that names no file may have been meant as.
func explainMissingScript(root *cobra.Command, args []string, err error) error {
	e, ok := errors.AsType[*diag.Error](err)
	if !ok || e.Code != diag.NotFound || e.Source != nil || len(args) == 0 {
		return err
	}
	name := args[0]
	if strings.ContainsAny(name, "(|`") {
		return e.WithHint("to run code, put -c before it")
	}
	if name == "" || strings.ContainsAny(name, `./\`) {
		return err
	}
	commands := subcommandNames(root)
	if slip := usageError(root, "%q is neither a command nor a file", name).Suggest(name, commands); len(slip.DidYouMean) > 0 {
		return slip
	}
	return e.WithHint("the commands are %s", strings.Join(commands, ", "))
}
