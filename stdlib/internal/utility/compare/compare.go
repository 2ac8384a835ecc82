// Package compare has diff, cmp and patch.
package compare

import (
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	statusDiffer  = 1
	statusTrouble = 2
)

// All gives the family.
func All() []*utility.Utility { return []*utility.Utility{diff(), compareBytes(), patch()} }

// usage is [utility.Usage] as diffutils words it, with its name before the advice too.
func usage(c *utility.Call, format string, args ...any) error {
	c.Fail(format, args...)
	c.Fail("Try '%s --help' for more information.", c.Name)
	return nil
}
