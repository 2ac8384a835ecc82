package system

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func getoptUtility() *utility.Utility {
	return &utility.Utility{
		Name: "getopt", Effects: effect.Pure, InOrder: true, Trouble: 2, Run: runGetopt,
		Flags: "o|options= l|longoptions= n|name= q|quiet u|unquoted T|test",
	}
}

func runGetopt(c *utility.Call) error {
	const statusEnhanced = 4
	letters, args := c.Value("o"), c.Operands
	switch {
	case c.Has("T"):
		c.Status = statusEnhanced
		return nil
	case !c.Has("o") && len(args) == 0:
		return utility.Usage("missing optstring argument")
	case !c.Has("o"):
		letters, args = args[0], args[1:]
	}
	quote := func(word string) string {
		if c.Has("u") || len(c.Flags) == 0 {
			return " " + word
		}
		return " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	declared := regexp.MustCompile(`[^-+:]:*`).FindAllString(letters, -1)
	for _, list := range c.Values("l") {
		declared = append(declared, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
	}
	grammar := utility.Utility{
		Flags: strings.NewReplacer("::", "[=]", ":", "=").Replace(strings.Join(declared, " ")), InOrder: strings.HasPrefix(letters, "+"),
	}
	parsed, err := grammar.Parse(append([]string{c.Name}, args...))
	if err != nil {
		if c.Status = 1; !c.Has("q") && !strings.HasPrefix(letters, ":") {
			fmt.Fprintf(c.Stderr, "%s: %v\n", cmp.Or(c.Value("n"), c.Name), err)
		}
	}
	for _, f := range parsed.Flags {
		c.Printf(" %s%s", "--"[:min(len(f.Name), 2)], f.Name)
		if f.HasValue || slices.Contains(declared, f.Name+"::") {
			c.Printf("%s", quote(f.Value))
		}
	}
	c.Printf(" --")
	for _, operand := range parsed.Operands {
		c.Printf("%s", quote(operand))
	}
	c.Printf("\n")
	return nil
}
