package system

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// statusOwnFailure is that of a utility that runs a command, when it fails before it can.
const statusOwnFailure = 125

func envUtility() *utility.Utility {
	return &utility.Utility{
		Name: "env", Effects: effect.ReadLocal | effect.WriteLocal | effect.Exec, InOrder: true, Trouble: statusOwnFailure,
		Flags: "i|ignore-environment 0|null u|unset= C|chdir=", Rewrite: splitString, Run: runEnv,
	}
}

// splitString is -S, by which a #! line gives several words.
func splitString(args []string) []string {
	if len(args) == 0 || !strings.HasPrefix(args[0], "-S") {
		return args
	}
	text, rest := args[0][2:], args[1:]
	if text == "" && len(rest) > 0 {
		text, rest = rest[0], rest[1:]
	}
	words, _ := splitWords(text, true) // an open quotation ends the words
	return append(words, rest...)
}

func runEnv(c *utility.Call) error {
	env, err := c.Host.Environ()
	if err != nil {
		return err
	}
	argv := c.Operands
	if len(argv) > 0 && argv[0] == "-" {
		env, argv = nil, argv[1:]
	} else if c.Has("i") {
		env = nil
	}
	for _, name := range c.Values("u") {
		if name == "" || strings.Contains(name, "=") {
			return fmt.Errorf("cannot unset %s: Invalid argument", c.QuoteValue(name))
		}
		env = slices.DeleteFunc(env, setting(name))
	}
	for ; len(argv) > 0 && strings.Contains(argv[0], "="); argv = argv[1:] {
		name, _, _ := strings.Cut(argv[0], "=")
		if i := slices.IndexFunc(env, setting(name)); i >= 0 {
			env[i] = argv[0]
		} else {
			env = append(env, argv[0])
		}
	}
	switch {
	case len(argv) == 0 && c.Has("C"):
		return utility.Usage("must specify command with --chdir (-C)")
	case len(argv) == 0:
		printAll(c, env)
		return nil
	case c.Has("0"):
		return utility.Usage("cannot specify --null (-0) with command")
	case c.Has("C"):
		if err := c.Host.Chdir(c.Value("C")); err != nil {
			return fmt.Errorf("cannot change directory to %s: %w", c.Quote(c.Value("C")), err)
		}
	}
	exit, err := c.Run(argv, func(command *host.Command) { command.Env, command.OnlyEnv = env, true })
	if c.Status = exit.Code; err != nil {
		c.Warn("%s: %v", c.QuoteValue(argv[0]), err)
		c.Status = utility.StartStatus(err)
	}
	return nil
}

func setting(name string) func(entry string) bool {
	return func(entry string) bool { return strings.HasPrefix(entry, name+"=") }
}

func printAll(c *utility.Call, lines []string) {
	end := '\n'
	if c.Has("0") {
		end = 0
	}
	for _, line := range lines {
		c.Printf("%s%c", line, end)
	}
}

func printenvUtility() *utility.Utility {
	return &utility.Utility{
		Name: "printenv", Effects: effect.ReadLocal, Flags: "0|null", InOrder: true, Trouble: 2, Run: runPrintenv,
	}
}

func runPrintenv(c *utility.Call) error {
	if len(c.Operands) == 0 {
		env, err := c.Host.Environ()
		printAll(c, env)
		return err
	}
	for _, name := range c.Operands {
		if value, ok := c.LookupEnv(name); ok {
			printAll(c, []string{value})
		} else {
			c.Status = 1
		}
	}
	return nil
}

func envsubstUtility() *utility.Utility {
	return &utility.Utility{Name: "envsubst", Effects: effect.ReadLocal, Flags: "v|variables", Run: runEnvsubst}
}

func runEnvsubst(c *utility.Call) error {
	if err := atMost(c, 1); err != nil {
		return err
	}
	reference := regexp.MustCompile(`\$[A-Za-z_]\w*|\$\{[A-Za-z_]\w*\}`)
	var only []string
	for _, found := range reference.FindAllString(strings.Join(c.Operands, ""), -1) {
		only = append(only, strings.Trim(found, "${}"))
	}
	if c.Has("v") && len(c.Operands) == 0 {
		return utility.Usage("missing arguments")
	} else if c.Has("v") {
		printAll(c, only)
		return nil
	}
	lines := c.Lines(c.Stdin, '\n')
	for lines.Scan() {
		line, done := lines.Bytes(), 0
		for _, at := range reference.FindAllIndex(line, -1) {
			if name := string(bytes.Trim(line[at[0]:at[1]], "${}")); len(c.Operands) == 0 || slices.Contains(only, name) {
				c.Printf("%s%s", line[done:at[0]], c.Env(name))
				done = at[1]
			}
		}
		if c.Printf("%s", line[done:]); lines.Terminated() {
			c.Printf("\n")
		}
	}
	return lines.Err()
}
