package builtins

import "github.com/ish-lang/ish/stdlib/internal/shell"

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

// history accepts clearing the list, which is always empty.
func history(c *shell.Invocation) error {
	if len(c.Args) == 1 && c.Args[0] == "-c" {
		return nil
	}
	return absent(c)
}

func suspend(*shell.Invocation) error { return shell.Faultf("cannot suspend: no job control") }
