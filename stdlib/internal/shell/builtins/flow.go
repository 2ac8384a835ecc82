package builtins

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func eval(c *shell.Invocation) error {
	if _, err := takeOptions(c, ""); err != nil {
		return err
	}
	text := strings.Join(c.Args, " ")
	if strings.Trim(text, " \t\n") == "" {
		return nil
	}
	return c.Result(c.Eval(text))
}

func source(c *shell.Invocation) error {
	if _, err := takeOptions(c, ""); err != nil {
		return err
	}
	if len(c.Args) == 0 {
		return shell.Misuse("filename argument required")
	}
	path := c.Args[0]
	if !hasFolder(path) && c.Options.Has(shell.SourcePath) {
		found := false
		c.SearchPath(c.Args[0], c.Value("PATH"), func(candidate string, _ bool) bool {
			if found = c.Host.Access(c.Abs(candidate), vfs.Read) == nil; found {
				path = candidate
			}
			return !found
		})
		if !found && c.Options.Has(shell.Posix) {
			return shell.Faultf("%s: file not found", path)
		}
	}
	text, err := c.ReadFile(path)
	if err != nil {
		return err
	}
	return c.Result(c.Source(path, text, c.Args[1:]))
}

// finalStatus gives the status that exit or return names.
func finalStatus(c *shell.Invocation, otherwise int) (int, error) {
	status, err := soleNumber(c, otherwise)
	if err != nil && !shell.Ends(err) {
		c.Complain(err)
		return 2, nil
	}
	return status & 0xff, err
}

func exit(c *shell.Invocation) error {
	status, err := finalStatus(c, c.ExitStatus())
	if err != nil {
		return err
	}
	return c.Exit(status)
}

func logout(c *shell.Invocation) error {
	if !c.Options.Has(shell.LoginShell) {
		return shell.Faultf("not login shell: use `exit'")
	}
	return exit(c)
}

func returnFrom(c *shell.Invocation) error {
	status, err := finalStatus(c, c.Status)
	switch {
	case err != nil:
		return err
	case !c.CanReturn():
		return shell.Misuse("can only `return' from a function or sourced script")
	}
	return c.Return(status)
}

// leaveLoop is break and continue.
func leaveLoop(c *shell.Invocation) error {
	loops, err := soleNumber(c, 1)
	switch {
	case shell.Ends(err):
		return err
	case err != nil:
		c.Complain(err)
		return diag.Exit(128 | c.Status)
	case loops < 1:
		return shell.Faultf("%d: loop count out of range", loops)
	}
	return c.Jump(shell.Jump{Continue: c.Command == "continue", Loops: loops})
}

// exec cannot replace the process, which other shells may share. It runs the program, and ends the shell as that ends.
func exec(c *shell.Invocation) error {
	given, err := takeOptions(c, "a:cl")
	if err != nil {
		return err
	}
	if c.KeepRedirections(); len(c.Args) == 0 {
		return nil
	}
	path := c.FindProgram(c.Args[0], shell.NoFunction)
	if info, err := c.Stat(path); err != nil {
		return cannotExec(c, 127, "not found")
	} else if info.IsDir() || c.Host.Access(c.Abs(path), vfs.Execute) != nil {
		return cannotExec(c, 126, "cannot execute: Permission denied")
	}
	argv := slices.Clone(c.Args)
	if given.has('a') {
		argv[0] = given['a']
	}
	if given.has('l') {
		argv[0] = "-" + argv[0]
	}
	env := []string{}
	if !given.has('c') {
		if level, ok := decimal(c.Value("SHLVL")); ok && !c.IsSubshell() {
			_ = c.Set("SHLVL", strconv.Itoa(level-1)) // one that is readonly stays as it is
		}
		if env, err = c.Environment(); err != nil {
			return err
		}
	}
	for name, action := range c.Traps() {
		if action != "" {
			c.SetTrap(name, "", false)
		}
	}
	if !c.IsZsh() { // so a script's $0 is absolute
		path = c.Abs(strings.TrimPrefix(path, "./"))
	}
	switch err := c.Execute(path, argv, env); e := err.(type) { //nolint:errorlint // these are never wrapped
	case nil, shell.Status:
		return diag.Exit(c.Status)
	case *shell.Fault:
		c.Complain(e)
		return diag.Exit(e.Status)
	default:
		return err
	}
}

func cannotExec(c *shell.Invocation, status int, reason string) error {
	c.Complain(shell.Faultf("%s: %s", c.Args[0], reason))
	if !c.IsSubshell() && (c.Options.Has(shell.ExecFail) || c.Options.Has(shell.Interactive)) {
		return shell.Status(status)
	}
	return diag.Exit(status)
}

func caller(c *shell.Invocation) error {
	if _, err := takeOptions(c, ""); err != nil {
		return err
	}
	calls := c.Calls()
	if len(calls) == 0 {
		return shell.Status(1)
	}
	if len(c.Args) == 0 {
		file := "NULL"
		if len(calls) > 1 {
			file = calls[1].File
		}
		return c.Print(fmt.Sprintf("%d %s\n", calls[0].From.Line, file))
	}
	n, ok := decimal(c.Args[0])
	switch {
	case !ok:
		return shell.Misuse("%s: invalid number", c.Args[0])
	case n < 0 || n >= len(calls)-1:
		return shell.Status(1)
	}
	return c.Print(fmt.Sprintf("%d %s %s\n", calls[n].From.Line, calls[n+1].Function, calls[n+1].File))
}
