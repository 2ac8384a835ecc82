package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/internal/value"
)

func newJournalCommand(s *settings) *cobra.Command {
	var diff bool
	var last int
	command := &cobra.Command{
		Use:   "journal",
		Short: "List what runs have changed in the workspace, newest first",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.callJournal(command, fmt.Sprintf("journal({last: %d, diff: %t})", last, diff), func(result value.Value) (lines []string) {
				for _, entry := range slices.Backward(items(result, "entries")) {
					lines = append(lines, describeStep(entry)...)
				}
				if len(lines) == 0 {
					return []string{"the journal is empty"}
				}
				return lines
			})
		},
	}
	command.Flags().BoolVar(&diff, "diff", false, "show what each step changed, line by line")
	command.Flags().IntVarP(&last, "last", "n", 20, "list only this `MANY` steps")
	s.addJournalFlags(command)
	return command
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
