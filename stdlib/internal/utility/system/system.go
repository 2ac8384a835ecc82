// Package system has the utilities that start other programs, or tell of the time, the user and the machine.
package system

import (
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// All gives the family.
func All() []*utility.Utility {
	return slices.Concat(shells(), aliases(), []*utility.Utility{
		xargsUtility(), teeUtility(), envUtility(), printenvUtility(), envsubstUtility(), timeoutUtility(), sleepUtility(),
		dateUtility(), yesUtility(), whichUtility(), idUtility(), unameUtility(), getoptUtility(),
		{Name: "whoami", Effects: effect.ReadLocal, Run: runWhoami},
		{Name: "hostname", Effects: effect.ReadLocal, Flags: "s|short f|fqdn|long", Run: runHostname},
		{Name: "nproc", Effects: effect.ReadLocal, Flags: "all ignore=", Run: runNproc},
	})
}

// atMost refuses the operands past a number.
func atMost(c *utility.Call, n int) error {
	if len(c.Operands) > n {
		return utility.Usage("extra operand %s", c.QuoteValue(c.Operands[n]))
	}
	return nil
}
