package system

import (
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// shells gives ish's languages, and the builtins of Bash that are programs too.
func shells() (all []*utility.Utility) {
	add := func(name string, argv ...string) {
		all = append(all, &utility.Utility{Name: name, Effects: effect.All, Raw: true, Run: func(c *utility.Call) (err error) {
			c.Status, err = c.Host.Interpret(slices.Concat(argv, c.Args))
			return err
		}})
	}
	for _, name := range []string{"bash", "sh", "zsh", "pwsh", "ish"} {
		add(name, name)
	}
	for name, command := range map[string]string{"echo": "echo", "printf": "printf", "test": "test", "[": "[", "pwd": "pwd -P"} {
		add(name, "bash", "--posix", "-c", "builtin "+command+` "$@"`, name) // in that mode it reads no start-up file
	}
	for status, name := range []string{"true", "false"} {
		all = append(all, &utility.Utility{Name: name, Effects: effect.Pure, Raw: true, Run: func(c *utility.Call) error {
			c.Status = status
			return nil
		}})
	}
	return all
}
