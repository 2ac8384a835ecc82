package render

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
)

// Journal gives the lines of ish journal for the result of journal().
func Journal(result value.Value) (lines []string) {
	for _, entry := range slices.Backward(items(result, "entries")) {
		lines = append(lines, describeStep(entry)...)
	}
	if len(lines) == 0 {
		return []string{"the journal is empty"}
	}
	return lines
}

// Reversal is [Journal] for "undo" or "redo".
func Reversal(verb string) func(result value.Value) []string {
	return func(result value.Value) (lines []string) {
		for _, step := range items(result, "steps") {
			lines = append(lines, fmt.Sprintf("%sid step %d: %s", strings.TrimSuffix(verb, "o"), field(step, "id").Int(), field(step, "what").Str()))
		}
		lines = append(lines, fmt.Sprintf("%d restored, %d removed", field(result, "restored").Int(), field(result, "removed").Int()))
		return append(lines, irreversible(result, "not reversed: ")...)
	}
}

var field = builtin.Option

func items(record value.Value, name string) []value.Value { return field(record, name).Items() }

func irreversible(record value.Value, label string) (lines []string) {
	for _, loss := range items(record, "irreversible") {
		lines = append(lines, fmt.Sprintf("%s%s (%s)", label, field(loss, "what").Str(), field(loss, "why").Str()))
	}
	return lines
}

func describeStep(entry value.Value) []string {
	kind := field(entry, "kind").Str()
	if reversed := field(entry, "reverses"); !reversed.IsNull() {
		kind += fmt.Sprint(" of ", reversed.Int())
	}
	if field(entry, "undone").IsTrue() {
		kind += ", undone"
	}
	when := time.Unix(field(entry, "time").Int(), 0).Format(time.DateTime)
	lines := []string{fmt.Sprintf("%d  %s  %s: %s", field(entry, "id").Int(), when, kind, field(entry, "what").Str())}
	if diff := field(entry, "diff"); diff.IsString() {
		for line := range strings.Lines(diff.Str()) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	} else {
		const shown = 5
		changes := items(entry, "changes")
		for _, c := range changes[:min(len(changes), shown)] {
			lines = append(lines, fmt.Sprintf("    %-7s %s", field(c, "change").Str(), field(c, "path").Str()))
		}
		if more := field(entry, "changed").Int() - shown; more > 0 {
			lines = append(lines, fmt.Sprintf("    and %d more", more))
		}
	}
	return append(lines, irreversible(entry, "    cannot be reversed: ")...)
}

// MakeVisible keeps the text of files from drawing anything but itself on a terminal.
func MakeVisible(lines []string) {
	for i := range lines {
		lines[i] = Visible(strings.ReplaceAll(lines[i], "\t", "    "))
	}
}
