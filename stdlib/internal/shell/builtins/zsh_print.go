package builtins

import (
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func zshEcho(c *shell.Invocation) error {
	c.Options.Turn(shell.XpgEcho, true)
	return echo(c)
}

func zshPrint(c *shell.Invocation) error {
	given, err := takeOptions(c, "rnl")
	if err != nil {
		return err
	}
	if len(c.Args) > 0 && c.Args[0] == "-" {
		c.Args = c.Args[1:]
	}
	between, end := " ", "\n"
	if given.has('l') {
		between = "\n"
	}
	if given.has('n') {
		end = ""
	}
	text := strings.Join(c.Args, between)
	if !given.has('r') {
		out, _ := quote.AppendDecoded(nil, text, quote.Argument)
		text = string(out)
	}
	return c.Print(text + end)
}
