package builtins

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// conditions lists what can be trapped: EXIT, the signals under their numbers, and then the shell's own events.
func conditions() []string {
	names := []string{"EXIT"}
	for signal := host.Signal(1); signal <= highestSignal; signal++ {
		names = append(names, host.SignalName(signal))
	}
	return append(names, "DEBUG", "ERR", "RETURN")
}

const highestSignal = 64

// findCondition gives the place among the conditions of a number, or of a name in any case.
func findCondition(names []string, spec string) (int, error) {
	i, isNumber := decimal(spec)
	if upper := strings.ToUpper(spec); !isNumber {
		i = slices.IndexFunc(names, func(name string) bool { return name == upper || name == "SIG"+upper })
	}
	if i < 0 || isNumber && i > highestSignal || names[i] == "" {
		return 0, shell.Faultf("%s: invalid signal specification", spec)
	}
	return i, nil
}

func trap(c *shell.Invocation) error {
	given, err := takeOptions(c, "lp")
	names := conditions()
	switch {
	case err != nil:
		return err
	case given.has('l'):
		return listSignals(c, names)
	case len(c.Args) == 0:
		c.Args = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
		fallthrough
	case given.has('p'):
		return eachCondition(c, names, func(name string) error {
			if action, ok := c.Traps()[name]; ok {
				return c.Print("trap -- " + quote.Verbatim(action) + " " + name + "\n")
			}
			return nil
		})
	}
	action := c.Args[0]
	switch _, err := findCondition(names, action); {
	case err == nil && (len(c.Args) == 1 || strings.Trim(action, "0123456789") == ""):
		action = "-"
	case len(c.Args) == 1:
		return usage(c, "[-lp] [[arg] signal_spec ...]")
	default:
		c.Args = c.Args[1:]
	}
	return eachCondition(c, names, func(name string) error {
		c.SetTrap(name, action, action != "-")
		return nil
	})
}

func eachCondition(c *shell.Invocation, names []string, do func(name string) error) error {
	return eachArgument(c, func(spec string) error {
		i, err := findCondition(names, spec)
		if err != nil {
			c.Complain(err)
			return shell.Status(1)
		}
		return do(names[i])
	})
}

func listSignals(c *shell.Invocation, names []string) error {
	var cells []string
	for number := 1; number <= highestSignal; number++ {
		if names[number] != "" {
			cells = append(cells, fmt.Sprintf("%2d) %s", number, names[number]))
		}
	}
	const columns = 5
	var out strings.Builder
	for row := range slices.Chunk(cells, columns) {
		if len(row) < columns {
			row = append(row, "")
		}
		out.WriteString(strings.Join(row, "\t") + "\n")
	}
	return c.Print(out.String())
}

func kill(c *shell.Invocation) error {
	spec, lists, err := takeSignal(c)
	names := conditions()[:highestSignal+1]
	switch {
	case err != nil:
		return err
	case lists && len(c.Args) == 0:
		return listSignals(c, names)
	case lists:
		return eachArgument(c, func(arg string) error { return translateSignal(c, names, arg) })
	}
	number, err := findCondition(names, spec)
	switch {
	case err != nil:
		return err
	case len(c.Args) == 0:
		return usage(c, "[-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]")
	}
	return anyArgument(c, func(target string) error {
		pid, isNumber := decimal(target)
		if !isNumber {
			if !strings.HasPrefix(target, "%") {
				return shell.Faultf("%s: arguments must be process or job IDs", target)
			}
			job, err := findJob(c, target)
			if err != nil {
				return err
			}
			pid = job.PID
		}
		return c.Kill(pid, host.Signal(number))
	})
}

// takeSignal removes the options of kill. Once one has named the signal, a negative number is a process group.
func takeSignal(c *shell.Invocation) (spec string, lists bool, err error) {
	spec = "TERM"
	for named := false; len(c.Args) > 0 && len(c.Args[0]) > 1 && c.Args[0][0] == '-'; c.Args = c.Args[1:] {
		switch option := c.Args[0]; {
		case option == "--":
			c.Args = c.Args[1:]
			return spec, lists, nil
		case option == "-l", option == "-L":
			lists = true
		case named:
			return spec, lists, nil
		case option != "-s" && option != "-n":
			spec, named = option[1:], true
			if (spec[0] == 's' || spec[0] == 'n') && len(spec) > 1 && spec[1] <= 'Z' { // as in -sTERM and -n9
				spec = spec[1:]
			}
		case len(c.Args) == 1:
			return "", false, shell.Faultf("%s: option requires an argument", option)
		default:
			spec, named, c.Args = c.Args[1], true, c.Args[1:]
		}
	}
	return spec, lists, nil
}

// translateSignal prints the number for a name, and the name for a number or for the status that the signal causes.
func translateSignal(c *shell.Invocation, names []string, spec string) error {
	n, isNumber := decimal(spec)
	if n > 128 && n <= 128+highestSignal {
		spec = strconv.Itoa(n - 128)
	}
	i, err := findCondition(names, spec)
	switch {
	case err != nil:
		return err
	case isNumber:
		return c.Print(strings.TrimPrefix(names[i], "SIG") + "\n")
	}
	return c.Print(strconv.Itoa(i) + "\n")
}
