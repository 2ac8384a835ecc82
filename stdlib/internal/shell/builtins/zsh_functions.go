package builtins

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func functions(c *shell.Invocation) error {
	if isForMath(c) {
		return mathFunctions(c)
	}
	given, err := takeOptions(c, "+ckmtTuUWx:z")
	if err != nil {
		return err
	}
	if given.has('c') {
		return copyFunction(c)
	}
	return forZshFunctions(c, given)
}

func copyFunction(c *shell.Invocation) error {
	if len(c.Args) != 2 {
		return shell.Faultf("-c: requires two arguments")
	}
	f, ok := c.Functions.Get(c.Args[0])
	if !ok {
		return shell.Faultf("no such function: %s", c.Args[0])
	}
	if f.Undefined {
		if err := c.Load(f); err != nil {
			return err
		}
		f, _ = c.Functions.Get(f.Name)
	}
	copied := *f
	copied.Name = c.Args[1]
	c.Functions.Set(copied.Name, &copied)
	return nil
}

// forZshFunctions is functions and typeset -f, which list functions or mark them.
func forZshFunctions(c *shell.Invocation, given options) error {
	traces, untraces, loads := given.hasAny("tT"), given.hasAnyPlus("tT"), given.hasAny("uU")
	marks := len(c.Args) > 0 && (traces || untraces)
	switch {
	case len(c.Args) == 0:
		c.Args = slices.DeleteFunc(c.Functions.Names(), func(name string) bool {
			f, _ := c.Functions.Get(name)
			return (traces || untraces) && !f.Attrs.Has(shell.Traced) || (loads || given.has('u'|plus)) && !f.Undefined
		})
	case loads:
		if given.has('U') {
			c.Args = append([]string{"-U"}, c.Args...)
		}
		return autoload(c)
	default:
		if err := expandPatterns(c, given, c.Functions.Names); err != nil {
			return err
		}
	}
	namesOnly := untraces || given.has('+') || given.hasAnyPlus("fmu")
	return eachArgument(c, func(name string) error {
		f, ok := c.Functions.Get(name)
		switch {
		case !ok:
			return shell.Status(1)
		case marks:
			marked := *f
			if marked.Attrs &^= shell.Traced; traces {
				marked.Attrs |= shell.Traced
			}
			c.Functions.Set(name, &marked)
			return nil
		case namesOnly:
			return c.Print(name + "\n")
		}
		return printZshFunction(c, f, given)
	})
}

// printZshFunction shows a definition, indented by tabs unless -x gives a number of spaces.
func printZshFunction(c *shell.Invocation, f *shell.Function, given options) error {
	body, err := c.FunctionBody(f)
	if f.Undefined {
		body = "{\n\t# undefined\n\t" + f.LoadingCommand() + "\n}"
	} else if err != nil {
		return err
	}
	if f.Attrs.Has(shell.Traced) {
		body = "{\n\t# traced" + body[1:]
	}
	if text, ok := given['x']; ok {
		width, err := strconv.ParseUint(text, 10, 8)
		if err != nil {
			return shell.Faultf("number expected after -x")
		}
		var out strings.Builder
		for line := range strings.Lines(body) {
			rest := strings.TrimLeft(line, "\t")
			out.WriteString(strings.Repeat(" ", int(width)*(len(line)-len(rest))) + rest)
		}
		body = out.String()
	}
	return c.Print(quote.ZshListed(f.Name) + " () " + body + "\n")
}
