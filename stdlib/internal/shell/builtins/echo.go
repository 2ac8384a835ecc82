package builtins

import (
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func echo(c *shell.Invocation) error {
	args, end, decodes := c.Args, "\n", c.Options.Has(shell.XpgEcho)
	takesOptions := !decodes || !c.Options.Has(shell.Posix)
	for ; takesOptions && len(args) > 0 && isEchoOption(args[0]); args = args[1:] {
		for _, letter := range args[0][1:] {
			if letter == 'n' {
				end = ""
			} else {
				decodes = letter == 'e'
			}
		}
	}
	if !decodes {
		return c.Print(strings.Join(args, " ") + end)
	}
	var out []byte
	for i, arg := range args {
		if i > 0 {
			out = append(out, ' ')
		}
		var stop bool
		if out, stop = quote.AppendDecoded(out, arg, quote.Echo); stop {
			return c.Print(string(out))
		}
	}
	return c.Print(string(out) + end)
}

func isEchoOption(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && strings.Trim(arg[1:], "neE") == ""
}
