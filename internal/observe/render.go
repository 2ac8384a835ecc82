package observe

import (
	"fmt"
	"slices"
	"strings"
)

// Summary is the report as text. whole says how to get the raw output.
func (r *Report) Summary(whole string) string {
	lines := slices.Concat([]string{r.header()}, r.failureLines(), r.Notes)
	if r.lostNotes > 0 {
		lines = append(lines, fmt.Sprintf("… %d more lines", r.lostNotes))
	}
	lines = append(lines, r.Rest...)
	return r.relative(strings.Join(lines, "\n")) + "\n" + r.footer(whole) + "\n"
}

func (r *Report) header() string {
	header := fmt.Sprintf("exit %d", r.Status)
	for _, count := range []struct {
		n    int
		noun string
	}{{r.Failed, "failed"}, {r.Passed, "passed"}, {r.Skipped, "skipped"}, {r.Errors, "errors"}, {r.Warnings, "warnings"}} {
		if count.n == 1 {
			count.noun = strings.TrimSuffix(count.noun, "s")
		}
		if count.n > 0 {
			header += fmt.Sprintf(", %d %s", count.n, count.noun)
		}
	}
	return header
}

func (r *Report) footer(whole string) string {
	footer := fmt.Sprintf("all %d lines: %s", r.Lines, whole)
	if len(r.omitted) > 0 {
		return "omitted " + strings.Join(r.omitted, ", ") + "; " + footer
	}
	return footer
}

// relative drops the working directory from the front of the paths in text.
func (r *Report) relative(text string) string {
	if len(r.Dir) < 2 {
		return text
	}
	return strings.NewReplacer("file://"+r.Dir+"/", "", r.Dir+"/", "").Replace(text)
}

func (r *Report) failureLines() (lines []string) {
	for _, f := range r.Failures {
		lines = append(lines, f.Lines...)
	}
	return lines
}
