package stdlib

import (
	"maps"
	"slices"
	"sync"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
	"github.com/ish-lang/ish/stdlib/internal/utility/archive"
	"github.com/ish-lang/ish/stdlib/internal/utility/awk"
	"github.com/ish-lang/ish/stdlib/internal/utility/bytes"
	"github.com/ish-lang/ish/stdlib/internal/utility/compare"
	"github.com/ish-lang/ish/stdlib/internal/utility/files"
	"github.com/ish-lang/ish/stdlib/internal/utility/jq"
	"github.com/ish-lang/ish/stdlib/internal/utility/numbers"
	"github.com/ish-lang/ish/stdlib/internal/utility/search"
	"github.com/ish-lang/ish/stdlib/internal/utility/sed"
	"github.com/ish-lang/ish/stdlib/internal/utility/sqlite"
	"github.com/ish-lang/ish/stdlib/internal/utility/system"
	"github.com/ish-lang/ish/stdlib/internal/utility/text"
	"github.com/ish-lang/ish/stdlib/internal/utility/web"
)

var utilities = sync.OnceValue(func() map[string]*utility.Utility {
	byName := map[string]*utility.Utility{}
	for _, family := range [][]*utility.Utility{
		jq.All(),
		compare.All(),
		sed.All(),
		search.All(),
		files.All(),
		text.All(),
		numbers.All(),
		system.All(),
		bytes.All(),
		awk.All(Library),
		archive.All(),
		web.All(),
		sqlite.All(),
	} {
		for _, u := range family {
			byName[u.Name] = u
		}
	}
	return byName
})

// Utility gives the program of a name that can run inside this process, or nil.
func Utility(name string) *host.Utility {
	if u := utilities()[name]; u != nil {
		return u.Program()
	}
	return nil
}

// UtilityNames lists the names that [Utility] knows, sorted. Do not change the list.
func UtilityNames() []string { return utilityNames() }

var utilityNames = sync.OnceValue(func() []string { return slices.Clip(slices.Sorted(maps.Keys(utilities()))) })
