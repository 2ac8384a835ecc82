package builtins

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// isForMath reports whether functions has been given -M or +M.
func isForMath(c *shell.Invocation) bool {
	return len(c.Args) > 0 && strings.IndexAny(c.Args[0], "-+") == 0 && strings.Contains(c.Args[0], "M") ||
		len(c.Args) > 1 && c.Args[0] == "-s" && c.Args[1] == "-M"
}

// mathFunctions is functions -M, which lets arithmetic call a function, and +M, which undoes that.
func mathFunctions(c *shell.Invocation) error {
	removes, defined := c.Args[0][0] == '+', shell.MathFunction{Most: -1}
	for ; len(c.Args) > 0 && slices.Contains([]string{"-M", "+M", "-s", "-Ms", "-sM", "--"}, c.Args[0]); c.Args = c.Args[1:] {
		if strings.Contains(c.Args[0], "s") {
			defined = shell.MathFunction{Least: 1, Most: 1, TakesText: true}
		}
	}
	switch {
	case removes:
		for _, name := range c.Args {
			c.MathFunctions.Delete(name)
		}
		return nil
	case len(c.Args) == 0:
		return listMathFunctions(c)
	case len(c.Args) > 4:
		return shell.Faultf("-M: too many arguments")
	case !shell.IsName(c.Args[0]):
		return shell.Faultf("-M %s: bad math function name", c.Args[0])
	}
	var ok bool
	if len(c.Args) > 1 {
		if defined.Least, ok = decimal(c.Args[1]); !ok || defined.Least < 0 {
			return shell.Faultf("-M: invalid min number of arguments: %s", c.Args[1])
		}
		defined.Most = defined.Least
	}
	if len(c.Args) > 2 {
		if defined.Most, ok = decimal(c.Args[2]); !ok || defined.Most != -1 && defined.Most < defined.Least {
			return shell.Faultf("-M: invalid max number of arguments: %s", c.Args[2])
		}
	}
	if defined.Function = c.Args[0]; len(c.Args) > 3 {
		defined.Function = c.Args[3]
	}
	c.MathFunctions.Set(c.Args[0], defined)
	return nil
}

func listMathFunctions(c *shell.Invocation) error {
	var out strings.Builder
	for _, name := range c.MathFunctions.Names() {
		f, _ := c.MathFunctions.Get(name)
		flag := "-M"
		if f.TakesText {
			flag = "-Ms"
		}
		switch fmt.Fprintf(&out, "functions %s %s", flag, name); {
		case f.Function != name && f.Function != "":
			fmt.Fprintf(&out, " %d %d %s", f.Least, f.Most, f.Function)
		case f.Least > 0 && f.Least == f.Most:
			fmt.Fprintf(&out, " %d", f.Least)
		case f.Least > 0 || f.Most >= 0:
			fmt.Fprintf(&out, " %d %d", f.Least, f.Most)
		}
		out.WriteByte('\n')
	}
	return c.Print(out.String())
}
