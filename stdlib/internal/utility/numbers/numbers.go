// Package numbers has the utilities that count and calculate: seq, expr, numfmt and bc.
package numbers

import (
	"github.com/ish-lang/ish/stdlib/internal/utility"
	"github.com/ish-lang/ish/stdlib/internal/utility/numbers/bc"
)

// All gives the family.
func All() []*utility.Utility { return []*utility.Utility{seq(), expr(), numfmt(), bc.Utility()} }
