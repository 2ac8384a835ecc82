package files

import (
	"cmp"
	"path"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func basename() *utility.Utility {
	return &utility.Utility{
		Name: "basename", Effects: effect.Pure, Flags: "a|multiple s|suffix= z|zero", InOrder: true, Exact: utility.Always,
		Run: func(c *utility.Call) error {
			suffix := c.Value("s")
			if !c.Has("a", "s") && len(c.Operands) > 2 {
				return utility.Usage("extra operand %s", c.QuoteValue(c.Operands[2]))
			} else if !c.Has("a", "s") && len(c.Operands) == 2 {
				suffix, c.Operands = c.Operands[1], c.Operands[:1]
			}
			return eachOperand(c, func(name string) error {
				c.Printf("%s%s", cmp.Or(strings.TrimSuffix(baseOf(name), suffix), baseOf(name)), lineEnd(c))
				return nil
			})
		},
	}
}

func dirname() *utility.Utility {
	return &utility.Utility{
		Name: "dirname", Effects: effect.Pure, Flags: "z|zero", Exact: utility.Always,
		Run: func(c *utility.Call) error {
			return eachOperand(c, func(name string) error {
				c.Printf("%s%s", dirOf(name), lineEnd(c))
				return nil
			})
		},
	}
}

// Unlike those of package path, these functions clean nothing: names are shown as they were written.

func baseOf(name string) string { return choose(name == "", "", path.Base(name)) }

func dirOf(name string) string {
	dir, _ := path.Split(trimSlashes(name))
	return cmp.Or(trimSlashes(dir), ".")
}

// trimSlashes removes those at the end, but leaves the root.
func trimSlashes(name string) string {
	return cmp.Or(strings.TrimRight(name, "/"), name[:min(len(name), 1)])
}

func join(dir, name string) string {
	if strings.HasSuffix(dir, "/") {
		return dir + name
	}
	return dir + "/" + name
}

// ancestors gives the folders that a name leads through, outermost first.
func ancestors(name string) (dirs []string) {
	name = trimSlashes(name)
	for i := 1; i < len(name); i++ {
		if name[i] == '/' && name[i-1] != '/' {
			dirs = append(dirs, name[:i])
		}
	}
	return dirs
}
