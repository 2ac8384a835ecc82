package builtins

import (
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func alias(c *shell.Invocation) error {
	given, err := takeOptions(c, "p")
	if err != nil {
		return err
	}
	if given.has('p') || len(c.Args) == 0 {
		c.Args = append(c.Aliases.Names(), c.Args...)
	}
	return eachArgument(c, func(word string) error {
		if name, text, _ := strings.Cut(word, "="); name != "" && name != word {
			if strings.ContainsAny(name, " \t\n|&;()<>'\"`\\$/") {
				return shell.Faultf("`%s': invalid alias name", name)
			}
			c.Aliases.Set(name, text)
			return nil
		}
		text, ok := c.Aliases.Get(word)
		line := word + "=" + quote.Verbatim(text) + "\n"
		switch {
		case !ok:
			return shell.Faultf("%s: not found", word)
		case c.Options.Has(shell.Posix) && !given.has('p'):
			return c.Print(line)
		case strings.HasPrefix(word, "-"):
			return c.Print("alias -- " + line)
		}
		return c.Print("alias " + line)
	})
}

func unalias(c *shell.Invocation) error {
	given, err := takeOptions(c, "a")
	switch {
	case err != nil:
		return err
	case given.has('a'):
		c.Aliases.Clear()
		return nil
	case len(c.Args) == 0:
		return usage(c, "[-a] name [name ...]")
	}
	return eachArgument(c, func(name string) error {
		if _, ok := c.Aliases.Get(name); !ok {
			return shell.Faultf("%s: not found", name)
		}
		c.Aliases.Delete(name)
		return nil
	})
}
