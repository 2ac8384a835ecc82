package check

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/internal/diag"
)

// A Finding is one mistake. Its Error has the code, message, hint, source and range.
type Finding struct {
	*diag.Error
	Severity    Severity
	Unnecessary bool // the code in the range has no effect, so an editor may fade it
	Fixes       []Fix
}

// A Severity says whether the code fails or is only suspect.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the code fails whenever it is reached
	Warning Severity = "warning" // the code runs, but not as it seems to
)

// The codes of warnings. An error has the code that running would raise.
const (
	Unused          diag.Code = "W_UNUSED"
	Discarded       diag.Code = "W_DISCARDED"
	Unreachable     diag.Code = "W_UNREACHABLE"
	NotInterpolated diag.Code = "W_NOT_INTERPOLATED"
	NullCommand     diag.Code = "W_NULL_COMMAND"
)

// A Fix is one way to mend a Finding, by edits to its source that do not overlap.
type Fix struct {
	Title string
	Edits []Edit
}

// An Edit replaces a range of bytes.
type Edit struct {
	Range diag.Range
	Text  string
}

func (f *Finding) fix(title string, edits ...Edit) {
	f.Fixes = append(f.Fixes, Fix{title, edits})
}

// Sort orders findings by file and place, and drops any that repeat.
func Sort(findings []*Finding) []*Finding {
	order := func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(a.file(), b.file()), a.Range.Start-b.Range.Start, a.Range.End-b.Range.End,
			cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(findings, order)
	return slices.CompactFunc(findings, func(a, b *Finding) bool { return order(a, b) == 0 })
}

func (f *Finding) file() string {
	if f.Source == nil {
		return ""
	}
	return f.Source.Name
}
