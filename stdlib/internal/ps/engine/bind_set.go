package engine

import (
	"math/bits"
	"strings"
)

func ambiguousSet() error {
	return bindingFailure("AmbiguousParameterSet", "Parameter set cannot be resolved using the specified named parameters. "+
		"One or more parameters issued cannot be used together or an insufficient number of parameters were provided.")
}

// settle narrows the sets to one that lacks nothing, or to all that may yet if input is to come.
func (b *binder) settle(inputToCome bool) error {
	lacking := func(p *Parameter) setMask {
		sets := p.where(isRequired)
		if sets == 0 || b.isBound(p) {
			return 0
		}
		if inputToCome {
			sets &^= p.where(takesInput)
		}
		return sets
	}
	complete := b.valid
	for _, p := range b.required {
		complete &^= lacking(p)
	}
	preferred := b.preferred() & b.valid
	switch several := len(b.sets) > 1; {
	case b.valid == 0:
		return ambiguousSet()
	case complete != 0 && (inputToCome || !several):
		b.valid = complete
		return nil
	case complete&preferred != 0:
		b.valid = preferred
		return nil
	case complete != 0 && (b.builtIn || complete&(complete-1) == 0):
		b.valid = complete & -complete
		return nil
	case preferred != 0:
		b.valid = preferred
	case several && b.valid&(b.valid-1) != 0:
		return ambiguousSet()
	}
	var missing []string
	for _, p := range b.required {
		if lacking(p)&b.valid != 0 {
			missing = append(missing, p.Name)
		}
	}
	return bindingFailure("MissingMandatoryParameter",
		"Cannot process command because of one or more missing mandatory parameters: %s.", strings.Join(missing, " "))
}

// ParameterSet gives the name of the set that the arguments have chosen.
func (b *binder) ParameterSet() string {
	switch {
	case b.preferred()&b.valid != 0:
		return b.defaultSet
	case len(b.sets) == 0 || b.valid == 0:
		return "__AllParameterSets"
	}
	return b.sets[bits.TrailingZeros64(uint64(b.valid))]
}
