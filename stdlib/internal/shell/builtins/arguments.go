package builtins

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// eachArgument reports the failure for one argument and goes on to the next. It fails if any did.
func eachArgument(c *shell.Invocation, do func(arg string) error) (result error) {
	for _, arg := range c.Args {
		switch err := do(arg); err.(type) { //nolint:errorlint // these are never wrapped
		case nil:
		case *diag.Error:
			return err
		case shell.Status:
			result = err
		default:
			if c.Options.Has(shell.Posix) && shell.IsSpecialBuiltin(c.Command) {
				return err // which ends the shell
			}
			c.Complain(err)
			result = shell.Status(1)
		}
	}
	return result
}

// decimal reads a whole number, which may have blanks around it.
func decimal(text string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimRight(strings.TrimLeft(text, " \t\n"), " \t"))
	return n, err == nil
}

// soleNumber gives the one argument of exit, shift and their like, or a default if there is none.
func soleNumber(c *shell.Invocation, otherwise int) (int, error) {
	if len(c.Args) > 0 && c.Args[0] == "--" {
		c.Args = c.Args[1:]
	}
	if len(c.Args) == 0 {
		return otherwise, nil
	}
	n, ok := decimal(c.Args[0])
	switch {
	case !ok:
		return 0, shell.Faultf("%s: numeric argument required", c.Args[0])
	case len(c.Args) > 1 && c.Options.Has(shell.FromString):
		return 0, c.Fatal("%s: too many arguments", c.Command)
	case len(c.Args) > 1:
		return 0, c.Abandon(shell.Faultf("%s: too many arguments", c.Command))
	}
	return n, nil
}

func usage(c *shell.Invocation, synopsis string) error {
	return shell.Misuse("usage: %s %s", c.Command, synopsis)
}

// anyArgument is eachArgument for a builtin that succeeds if it does for one argument.
func anyArgument(c *shell.Invocation, do func(arg string) error) error {
	succeeded := false
	err := eachArgument(c, func(arg string) error {
		err := do(arg)
		succeeded = succeeded || err == nil
		return err
	})
	if _, failed := err.(shell.Status); failed && succeeded { //nolint:errorlint // it is never wrapped
		return nil
	}
	return err
}

// misuseIn words a misuse as the running shell does.
func misuseIn(p *shell.Proc, bash, zsh string, args ...any) error {
	if p.IsZsh() {
		return shell.Misuse(zsh, args...)
	}
	return shell.Misuse(bash, args...)
}
