// Package repo holds the builtins that give a short account of a project: its layout, files, matches and changes.
package repo

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Repositories",
	Summary: "These are behind ish tree, view, search, status, diff and inspect. Lists are capped, but totals count everything. " +
		"The option limit moves the cap, and 0 lifts it.",
	Builtins: []*builtin.Decl{treeDecl, viewDecl, searchDecl, statusDecl, diffDecl, inspectDecl},
}

const unlimited = math.MaxInt

func limitOf(options value.Value, usual int) (int, error) {
	switch limit := builtin.Option(options, "limit"); {
	case limit.IsNull():
		return usual, nil
	case limit.Int() < 0:
		return 0, diag.New(diag.BadArg, "limit must not be negative, but is %d", limit.Int())
	case limit.Int() == 0:
		return unlimited, nil
	default:
		return int(min(limit.Int(), unlimited)), nil
	}
}

// pathsAndOptions sorts rest arguments into Strings and one Record.
func pathsAndOptions(args []value.Value) (paths []string, options value.Value) {
	var merged value.RecordBuilder
	for _, arg := range args {
		if arg.IsRecord() {
			merged.Merge(arg.Record())
		} else {
			paths = append(paths, arg.Str())
		}
	}
	return paths, merged.Build()
}

func capped[T any](items []T, limit int) []T { return items[:min(len(items), limit)] }

// excerpt gives about width bytes of a line, around an offset, and says how many it left out at each end.
// It cuts between words where it can, as half of a secret would escape redaction.
func excerpt(line []byte, around, width int) string {
	if len(line) <= width {
		return string(line)
	}
	const slack = 200
	boundary := func(at, step int) int {
		for i := at; i != at+step*slack; i += step {
			if i <= 0 || i >= len(line) || strings.IndexByte(" \t,;(){}<>", line[i]) >= 0 {
				return i
			}
		}
		for first := max(0, at-utf8.UTFMax); at > first && !utf8.RuneStart(line[at]); {
			at--
		}
		return at
	}
	start := max(0, around-width/4)
	end := boundary(min(len(line), start+width), 1)
	start = boundary(start, -1)
	gap := func(bytes int) string {
		if bytes == 0 {
			return ""
		}
		return "[…" + strconv.Itoa(bytes) + " bytes]"
	}
	return gap(start) + string(line[start:end]) + gap(len(line)-end)
}
