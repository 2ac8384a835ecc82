package cmdlet

import (
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// An attributeTest is one of the alternatives of -Attributes, such as !Directory+Hidden.
type attributeTest struct{ with, without int64 }

func (t attributeTest) passes(bits int64) bool { return bits&t.with == t.with && bits&t.without == 0 }

func parseAttributes(c *engine.Call) (tests []attributeTest, err error) {
	for alternative := range strings.FieldsFuncSeq(strings.Join(c.Strings("Attributes"), ","), func(r rune) bool { return r == ',' }) {
		var test attributeTest
		for term := range strings.SplitSeq(alternative, "+") {
			name, isNegated := strings.CutPrefix(strings.TrimSpace(term), "!")
			if i := indexFold([]string{"D", "R", "S"}, name); i >= 0 {
				name = [...]string{"Directory", "ReadOnly", "System"}[i]
			}
			bit, err := dotnet.AttributeNamed(name)
			switch {
			case err != nil:
				return nil, err
			case isNegated:
				test.without |= bit
			default:
				test.with |= bit
			}
		}
		tests = append(tests, test)
	}
	return tests, nil
}
