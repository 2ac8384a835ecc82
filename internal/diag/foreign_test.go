package diag_test

import (
	"regexp"
	"testing"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/stdlib"
)

func TestSpellingsCallRealBuiltins(t *testing.T) {
	call := regexp.MustCompile(`([\w.]+)\(`)
	for _, spelling := range diag.ForeignSpellings() {
		for _, match := range call.FindAllStringSubmatch(spelling, -1) {
			if name := match[1]; name != "fn" && stdlib.Library().Lookup(name) == nil {
				t.Errorf("%q calls %s, which is no builtin", spelling, name)
			}
		}
	}
}
