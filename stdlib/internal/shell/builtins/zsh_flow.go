package builtins

import (
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// soleExpression gives the value of the one argument, which is arithmetic. An error in that ends the script.
func soleExpression(c *shell.Invocation, otherwise int) (int, error) {
	switch skipDashes(c); len(c.Args) {
	case 0:
		return otherwise, nil
	case 1:
		n, err := c.Arithmetic(c.Args[0])
		return int(n), c.Abandon(err)
	}
	return 0, shell.Faultf("too many arguments")
}

func zshExit(c *shell.Invocation) error {
	status, err := soleExpression(c, c.ExitStatus())
	if err != nil {
		return err
	}
	return c.Exit(status)
}

// zshReturn outside any function or sourced file ends the script.
func zshReturn(c *shell.Invocation) error {
	status, err := soleExpression(c, c.Status)
	switch {
	case err != nil:
		return err
	case c.CanReturn():
		return c.Return(status)
	case c.Options.Has(shell.Interactive) && !c.IsSubshell():
		return shell.Status(status)
	}
	return c.Exit(status)
}

// zshLeaveLoop is break and continue.
func zshLeaveLoop(c *shell.Invocation) error {
	loops, err := soleExpression(c, 1)
	switch {
	case err != nil:
		return err
	case loops < 1:
		return c.Abort(shell.Faultf("argument is not positive: %d", loops))
	}
	return c.Jump(shell.Jump{Continue: c.Command == "continue", Loops: loops})
}

// zshSource is also the dot, which does not look in the working directory for a bare name.
func zshSource(c *shell.Invocation) error {
	const notFound = 127
	if skipDashes(c); len(c.Args) == 0 {
		return shell.Faultf("not enough arguments")
	}
	name, path := c.Args[0], ""
	found := func(candidate string) bool {
		if info, err := c.Stat(candidate); err == nil && !info.IsDir() {
			path = candidate
		}
		return path != ""
	}
	if hasFolder(name) || c.Command == "source" {
		found(name)
	}
	if path == "" && !vfs.IsAbs(name) && (!hasFolder(name) || c.Options.Has(shell.PathDirs)) {
		c.SearchPath(name, c.Value("PATH"), func(candidate string, _ bool) bool { return !found(candidate) })
	}
	if path == "" {
		return &shell.Fault{Message: "no such file or directory: " + name, Status: notFound}
	}
	text, err := c.ReadFile(path)
	if fault, failed := err.(*shell.Fault); failed { //nolint:errorlint // it is never wrapped
		fault.Status = notFound
	}
	if err != nil {
		return err
	}
	return c.Result(c.Source(path, text, c.Args[1:]))
}

func zshLet(c *shell.Invocation) error {
	if len(c.Args) == 0 {
		return shell.Faultf("not enough arguments")
	}
	for _, expression := range c.Args {
		if _, err := c.Calculate(expression); err != nil {
			return err
		}
	}
	if c.LastNumber.IsZero() {
		return shell.Status(1)
	}
	return nil
}
