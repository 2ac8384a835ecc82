package builtins

import "github.com/ish-lang/ish/stdlib/internal/shell"

func unset(c *shell.Invocation) error {
	given, err := takeOptions(c, "fnv")
	if err != nil {
		return err
	}
	if given.has('f') && given.has('v') {
		return shell.Faultf("cannot simultaneously unset a function and a variable")
	}
	return eachArgument(c, func(word string) error {
		name, subscript, valid := shell.SplitReference(word)
		switch {
		case given.has('f'), given == nil && (!valid || subscript == "" && c.Attributed(name) == nil):
			return unsetFunction(c, word)
		case !valid:
			return notIdentifier(word)
		case c.Attributed(name) == nil:
			return nil
		case given.has('n') && c.Attributed(name).Is(shell.NameRef):
			return c.Undeclare(name)
		case given.has('n'):
			return nil
		}
		ref, err := c.Locate(word)
		if err != nil {
			return abandonArithmetic(c, err)
		}
		return ref.Unset()
	})
}

func unsetFunction(c *shell.Invocation, name string) error {
	f, ok := c.Functions.Get(name)
	if ok && f.Attrs.Has(shell.ReadOnly) {
		return shell.Faultf("%s: cannot unset: readonly function", name)
	}
	if ok {
		c.Functions.Delete(name)
	}
	return nil
}

func let(c *shell.Invocation) error {
	if len(c.Args) > 0 && c.Args[0] == "--" {
		c.Args = c.Args[1:]
	}
	if len(c.Args) == 0 {
		return shell.Faultf("expression expected")
	}
	var last int64
	for _, expression := range c.Args {
		var err error
		if last, err = c.Arithmetic(expression); err != nil {
			return err
		}
	}
	if last == 0 {
		return shell.Status(1)
	}
	return nil
}
