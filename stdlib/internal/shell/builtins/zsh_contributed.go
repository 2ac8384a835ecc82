package builtins

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// These are the small functions that come with Zsh, for autoload to name.

// isAtLeast is is-at-least needed [present].
func isAtLeast(c *shell.Invocation) error {
	const digits = "0123456789"
	split := func(version string) []string {
		return strings.FieldsFunc(version, func(r rune) bool { return r == '.' || r == '-' })
	}
	args := append(slices.Clone(c.Args), "", "")
	needed, present := split(args[0]), append(split(cmp.Or(args[1], c.Value("ZSH_VERSION"))), "0")
	numbers := slices.DeleteFunc(slices.Clone(needed), func(part string) bool { return strings.Trim(part, digits) != "" })
	for i, part := range present {
		number := part[len(strings.TrimRight(part, digits)):]
		order := 0
		if i < len(needed) && strings.ContainsAny(strings.TrimSuffix(part, number), digits) { // such as 2b or 1rc3
			order = shell.CompareNumbered(part, needed[i])
		}
		if order == 0 && number != "" && len(numbers) > 0 {
			have, _ := decimal(number)
			want, _ := decimal(numbers[0])
			order, numbers = cmp.Compare(have, want), numbers[1:]
		}
		if order != 0 {
			return statusOf(order > 0)
		}
	}
	return nil
}

// colors defines the tables of escape sequences, such as $fg, and $color, which has their numbers.
func colors(c *shell.Invocation) error {
	tables := map[string][]string{}
	add := func(table, key, value string) { tables[table] = append(tables[table], key, value) }
	for name, n := range map[string]int{
		"none": 0, "bold": 1, "faint": 2, "italic": 3, "underline": 4, "blink": 5, "reverse": 7, "conceal": 8,
		"normal": 22, "no-italic": 23, "no-underline": 24, "no-blink": 25, "no-reverse": 27, "no-conceal": 28,
	} {
		add("color", name, fmt.Sprintf("%02d", n))
		add("color", fmt.Sprintf("%02d", n), name)
	}
	for i, name := range strings.Fields("grey gray black red green yellow blue magenta cyan white default") {
		digit := "00012345679"[i : i+1]
		for ground, code := range map[string]string{"fg": "3" + digit, "bg": "4" + digit} {
			plain := strings.TrimPrefix(ground+"-"+name, "fg-")
			add("color", ground+"-"+name, code)
			add("color", plain, code)
			add("color", code, plain)
			add(ground, name, "\x1b["+code+"m")
			add(ground+"_bold", name, "\x1b[01;"+code+"m")
			add(ground+"_no_bold", name, "\x1b[22;"+code+"m")
		}
	}
	tables["colour"] = tables["color"]
	for name, pairs := range tables {
		if err := setAssociation(c, name, pairs, false); err != nil {
			return err
		}
	}
	return cmp.Or(c.Set("reset_color", "\x1b[00m"), c.Set("bold_color", "\x1b[01m"))
}

func addZshHook(c *shell.Invocation) error {
	hooks := strings.Fields("chpwd precmd preexec periodic zshaddhistory zshexit zsh_directory_name")
	given, err := takeOptionsInZsh(c, "dDLUzk")
	switch {
	case err != nil:
		return err
	case given.has('L'):
		for _, hook := range hooks {
			if v := c.Declared(hook + "_functions"); v.IsSet() && (len(c.Args) == 0 || c.Args[0] == hook) {
				err = cmp.Or(err, c.Print("typeset -g -a "+hook+"_functions=( "+quotedWords(v.Values()...)+" )\n"))
			}
		}
		return err
	case len(c.Args) != 2 || !slices.Contains(hooks, c.Args[0]):
		return shell.Faultf("usage: add-zsh-hook hook function, where a hook is one of: %s", strings.Join(hooks, " "))
	}
	array, function := c.Args[0]+"_functions", c.Args[1]
	functions := slices.Clone(c.Declared(array).Values())
	switch {
	case given.has('d'):
		functions = slices.DeleteFunc(functions, func(name string) bool { return name == function })
	case given.has('D'):
		pattern, err := c.ZshPattern(function)
		if err != nil {
			return err
		}
		functions = slices.DeleteFunc(functions, pattern.Match)
	default:
		functions = shell.Distinct(append(functions, function))
		if err := c.Dispatch([]string{"autoload", function}, shell.NoFunction); err != nil {
			return err
		}
	}
	if len(functions) == 0 {
		return c.Undeclare(array)
	}
	return c.SetValues(array, functions...)
}

// zmathfunc gives arithmetic min, max and sum.
func zmathfunc(c *shell.Invocation) error {
	extreme := func(wanted int) shell.MathFunction {
		return shell.MathFunction{Least: 1, Most: -1, Combine: func(a, b arith.Number) arith.Number {
			if cmp.Or(cmp.Compare(b.Float(), a.Float()), cmp.Compare(b.Int(), a.Int())) == wanted {
				return b
			}
			return a
		}}
	}
	c.MathFunctions.Set("min", extreme(-1))
	c.MathFunctions.Set("max", extreme(1))
	c.MathFunctions.Set("sum", shell.MathFunction{Most: -1, Combine: func(a, b arith.Number) arith.Number {
		if a.IsFloat() || b.IsFloat() {
			return arith.Float(a.Float() + b.Float())
		}
		return arith.Int(a.Int() + b.Int())
	}})
	return nil
}

func throw(c *shell.Invocation) error {
	return cmp.Or(c.Set("EXCEPTION", append(c.Args, "")[0]), c.Throw())
}

// catch calls off the error, in an always block, if the exception matches a pattern.
func catch(c *shell.Invocation) error {
	exception := c.Value("EXCEPTION")
	matches, err := c.MatchZsh(exception, append(c.Args, "")[0])
	if failed, _ := decimal(c.Value("TRY_BLOCK_ERROR")); err != nil || !matches || failed <= 0 {
		return cmp.Or(err, statusOf(false))
	}
	return cmp.Or(c.Set("TRY_BLOCK_ERROR", "0"), c.Set("CAUGHT", exception), c.Undeclare("EXCEPTION"))
}
