package observe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/tokens"
)

// UnknownStatus is the status of output that did not come with one.
const UnknownStatus = -1

// Summary is the report as text. whole says how to get the raw output.
func (r *Report) Summary(whole string) string {
	lines := slices.Concat([]string{r.header()}, r.failureLines(), r.noteLines(), r.Rest, []string{r.footer(whole)})
	return r.relative(strings.TrimPrefix(strings.Join(lines, "\n"), "\n")) + "\n"
}

// Shortest gives the summary of raw, or raw without its colours if that costs no more.
// It calls keep, which stores raw and says how to get it, only if a summary is worth showing.
func (r *Report) Shortest(raw string, keep func() string) (text string, summarised bool) {
	raw = withoutEscapes(raw)
	if isCheaper(r.Summary(Recall("h1")), raw) {
		if summary := r.Summary(keep()); isCheaper(summary, raw) {
			return summary, true
		}
	}
	return raw, false
}

// isCheaper counts tokens only when it is close, as their vocabulary is slow to load.
func isCheaper(summary, raw string) bool {
	return len(summary) < len(raw) && (2*len(summary) < len(raw) || tokens.Count(summary) < tokens.Count(raw))
}

// Recall gives the command that prints a handle.
func Recall(id string) string { return fmt.Sprintf(`ish -c 'print(handle(%q))'`, id) }

var footerLine = pattern(`\n(?:omitted [^\n]*; )?all \d+ lines: [^\n]+\n?$`)

// IsSummary reports whether text is what [Report.Summary] gave, and so is not to be shortened again.
func IsSummary(text string) bool {
	const longest = 256 << 10
	return len(text) <= longest && strings.HasPrefix(text, "exit ") && footerLine().MatchString(text)
}

// IsTelling reports whether anything failed or was recognised, so that a summary says more than the two ends of the output.
func (r *Report) IsTelling() bool {
	isProblem := func(e Event) bool { return e.Level != levelSuspect.String() }
	return r.Status > 0 || len(r.Parsers) > 0 || slices.ContainsFunc(r.Events, isProblem)
}

func (r *Report) header() string {
	var parts []string
	if r.Status != UnknownStatus {
		parts = append(parts, fmt.Sprintf("exit %d", r.Status))
	}
	if r.TimedOut {
		parts = append(parts, "timed out")
	}
	for _, count := range []struct {
		n    int
		noun string
	}{{r.Failed, "failed"}, {r.Passed, "passed"}, {r.Skipped, "skipped"}, {r.Errors, "errors"}, {r.Warnings, "warnings"}} {
		if count.n == 1 {
			count.noun = strings.TrimSuffix(count.noun, "s")
		}
		if count.n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count.n, count.noun))
		}
	}
	return strings.Join(parts, ", ")
}

func (r *Report) noteLines() []string {
	p := page{room: notesRoom}
	lost := r.lostNotes
	for _, note := range r.Notes {
		if !p.add(note) {
			lost++
		}
	}
	if lost > 0 {
		return append(p.lines, fmt.Sprintf("… %d more lines", lost))
	}
	return p.lines
}

func (r *Report) footer(whole string) string {
	footer := fmt.Sprintf("all %d lines: %s", r.Lines, whole)
	if len(r.omitted) > 0 {
		return "omitted " + strings.Join(r.omitted, ", ") + "; " + footer
	}
	return footer
}

var sourcePlace = pattern(`(?:^|[\s("'\[=])(?:file://)?/[^\s:"'()]+(?::\d|\(\d|", line \d)`)

// relative drops the working directory from the places in text. Any other path may be a value that a test compared.
func (r *Report) relative(text string) string {
	dir := strings.TrimSuffix(r.Dir, "/") + "/"
	if dir == "/" || !strings.Contains(text, dir) {
		return text
	}
	return sourcePlace().ReplaceAllStringFunc(text, func(place string) string {
		before, path, _ := strings.Cut(strings.Replace(place, "file://", "", 1), "/")
		if inside, ok := strings.CutPrefix("/"+path, dir); ok {
			return before + inside
		}
		return place
	})
}
