package builtins

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// These builtins serve Bash's own prompt. Files that scripts source call some of them in passing.

func absent(*shell.Invocation) error {
	return shell.Misuse("ish does not have this builtin, which serves Bash's interactive prompt")
}

// complete accepts a rule, which only the Tab key would use. It cannot list rules.
func complete(c *shell.Invocation) error {
	given, err := takeOptions(c, "abcdefgjkprsuvDEIA:C:F:G:o:P:S:W:X:")
	switch {
	case err != nil:
		return err
	case given.has('p'), given == nil && len(c.Args) == 0, c.Options.Has(shell.Interactive):
		return absent(c)
	case len(c.Args) == 0 && !given.has('r') && !given.has('D') && !given.has('E') && !given.has('I'):
		return usage(c, "[option ...] name ...")
	}
	return nil
}

func compopt(*shell.Invocation) error {
	return shell.Faultf("ish runs no completion functions, and keeps no rules for them")
}

// history accepts showing and clearing the list, which in a script is empty unless it has asked for one.
func history(c *shell.Invocation) error {
	recording, _ := shell.FindSwitch(shell.SetSwitches(), "history")
	_, isCount := decimal(strings.Join(c.Args, " "))
	shows := (len(c.Args) == 0 || isCount) && !c.Options.Has(recording.Option) && !c.Options.Has(shell.Interactive)
	if shows || slices.Equal(c.Args, []string{"-c"}) {
		return nil
	}
	return absent(c)
}

// bind passes over a key binding in a script, with the warning that Bash gives.
func bind(c *shell.Invocation) error {
	if _, err := takeOptions(c, "f:m:r:u:x:"); err != nil || c.Options.Has(shell.Interactive) {
		return absent(c)
	}
	c.Complain(shell.Faultf("warning: line editing not enabled"))
	return nil
}

func suspend(*shell.Invocation) error { return shell.Faultf("cannot suspend: no job control") }
