package awk

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
)

// An outcome is one way that two values can compare, or a set of them.
type outcome uint8

const (
	less outcome = 1 << iota
	equal
	greater
	unordered // one is not a number
)

func comparisonMembers() []*builtin.Decl {
	return []*builtin.Decl{
		comparison("eq", "==", equal, "false"),
		comparison("ne", "!=", ^equal, "true"),
		comparison("lt", "<", less, "true"),
		comparison("le", "<=", less|equal, "true"),
		comparison("gt", ">", greater, "false"),
		comparison("ge", ">=", greater|equal, "false"),
	}
}

func comparison(name, op string, holds outcome, result string) *builtin.Decl {
	return hot(name+"(x: Any, y: Any) -> Bool", func(p *process, args []value.Value) value.Value {
		o, decided := compareNumbers(args[0], args[1])
		if !decided {
			o = [...]outcome{less, equal, greater}[1+p.compareTexts(p.text(args[0]), p.text(args[1]))]
		}
		return value.Bool(o&holds != 0)
	}, "Is "+op+", between numbers if both values count as numbers, and otherwise between texts.", "awk."+name+`("10", 9.0)  #=> `+result)
}

func compareNumbers(a, b value.Value) (o outcome, bothAre bool) {
	y, isNumeric := asNumeric(b) // the side that is more often a literal
	if !isNumeric {
		return 0, false
	}
	switch x, isNumeric := asNumeric(a); {
	case x < y:
		return less, isNumeric
	case x > y:
		return greater, isNumeric
	case x == y:
		return equal, isNumeric
	default:
		return unordered, isNumeric
	}
}

func (p *process) compareTexts(a, b string) int { return strings.Compare(p.folded(a), p.folded(b)) }

func (p *process) folded(text string) string {
	if p.foldsCase {
		return p.toLower(text)
	}
	return text
}
