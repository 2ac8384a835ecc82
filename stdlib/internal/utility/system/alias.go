package system

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// aliases gives the utilities that come down to another command.
func aliases() []*utility.Utility {
	return []*utility.Utility{
		alias("arch", "", func(c *utility.Call) ([]string, error) { return []string{"uname", "-m"}, atMost(c, 0) }),
		alias("shasum", "a|algorithm= b|binary c|check s|status q|quiet strict ignore-missing", shasumCommand),
		// Utilities have no priority and no terminal to lose, and flush their output whenever they would wait.
		alias("nice", "n|adjustment=", ownCommand),
		alias("stdbuf", "i|input= o|output= e|error=", ownCommand),
		alias("nohup", "", ownCommand),
	}
}

func alias(name, flags string, command func(*utility.Call) ([]string, error)) *utility.Utility {
	return &utility.Utility{Name: name, Effects: effect.Exec, Flags: flags, InOrder: true, Run: func(c *utility.Call) error {
		argv, err := command(c)
		if err != nil {
			return err
		}
		p, err := c.Start(host.Command{Argv: argv})
		if err != nil {
			c.Warn("%s: %v", c.QuoteValue(argv[0]), err)
			c.Status = utility.StartStatus(err)
			return nil
		}
		exit, err := c.Host.Wait(p)
		c.Status = exit.Code
		return err
	}}
}

func ownCommand(c *utility.Call) ([]string, error) {
	if len(c.Operands) == 0 {
		return nil, utility.Usage("missing operand")
	}
	return c.Operands, nil
}

func shasumCommand(c *utility.Call) ([]string, error) {
	bits := cmp.Or(c.Value("a"), "1")
	if !slices.Contains([]string{"1", "224", "256", "384", "512"}, bits) {
		return nil, errors.New("unrecognized algorithm")
	}
	argv := []string{"sha" + bits + "sum"}
	for _, flag := range []string{"binary", "check", "status", "quiet", "strict", "ignore-missing"} {
		if c.Has(flag) {
			argv = append(argv, "--"+flag)
		}
	}
	return append(argv, c.Operands...), nil
}
