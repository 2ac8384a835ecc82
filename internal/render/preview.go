package render

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/handles"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/summary"
	"github.com/ish-lang/ish/internal/value"
)

const (
	previewItems = 3
	previewLines = 10
	// fewFields is the most that a Record can have and show them all, as the outcome of a command should.
	fewFields    = 8
	previewBytes = 1024
)

// preview stands for a value that is not shown. If unkept is not nil, it says why there is no handle.
func (a *Agent) preview(v value.Value, info handles.Info, unkept error, budget *host.Budget) (Shown, error) {
	name := fmt.Sprintf("handle(%q)", info.ID)
	var body, hint string
	var err error
	switch {
	case v.IsString():
		var cursor int
		body, cursor = headAndTail(v.Str(), min(a.HandleBytes, previewBytes)/2)
		hint = fmt.Sprintf(`%s | budget(1000, %d) reads on; or | grep("…")`, name, cursor)
	case v.IsArray():
		body, err = firstItems(v, budget)
		hint = name + " | where(…) | take(5); or | budget(1000) for a page"
	default:
		body, err = firstItems(v, budget)
		hint = name + ".FIELD; or | keys, or | budget(1000) for a page"
	}
	first := "@handle " + info.ID
	if unkept != nil {
		first, hint = "@unkept "+Visible(diag.From(unkept).Message), "no handle has the rest: ask for less, or write it to a file and read parts"
	}
	text := fmt.Sprintf("%s\n@shape %s\n@items %d\n@bytes %d\n%s\n@hint %s", first, info.Shape, info.Items, info.Bytes, body, hint)
	return Shown{Text: text, Handle: info.ID}, err
}

// itemCount counts items, fields or lines.
func itemCount(v value.Value) int {
	if v.IsString() {
		return strings.Count(strings.TrimSuffix(v.Str(), "\n"), "\n") + 1
	}
	_, _, items := parts(v)
	return len(items)
}

// firstItems shows the start of an Array or a Record, and cuts those items short if they are large.
func firstItems(v value.Value, budget *host.Budget) (string, error) {
	_, keys, items := parts(v)
	n := min(len(items), previewItems)
	if v.IsRecord() && len(items) <= fewFields {
		n = len(items)
	}
	encode := func(items []value.Value) (string, error) {
		if v.IsArray() {
			return summary.Text(value.ArrayOf(items...), budget)
		}
		return summary.Text(value.NewShape(keys[:n]...).New(items...), budget)
	}
	text, err := encode(items[:n])
	if len(text) > previewBytes {
		samples := make([]value.Value, n)
		for i := range samples {
			samples[i] = summary.Sample(items[i])
		}
		text, err = encode(samples)
	}
	if len(text) > previewBytes {
		text = head(text, previewBytes) + ellipsis
	}
	if n < len(items) {
		text += fmt.Sprintf("\n@omitted %d", len(items)-n)
	}
	return text, err
}

// headAndTail shows the lines at each end of text that fit in room bytes, or else part of a line.
// It also gives how many characters the head has.
func headAndTail(text string, room int) (shown string, cursor int) {
	start, from := head(text, room), len(text)-room
	for from < len(text) && !utf8.RuneStart(text[from]) {
		from++
	}
	end := text[from:]
	if lines := strings.SplitAfter(start, "\n"); len(lines) > 1 {
		start = strings.Join(lines[:min(len(lines)-1, previewLines)], "")
	}
	if lines := strings.Split(strings.TrimSuffix(end, "\n"), "\n"); len(lines) > 1 {
		end = end[len(strings.Join(lines[:max(len(lines)-previewLines, 1)], "\n"))+1:]
	}
	middle := text[len(start) : len(text)-len(end)]
	return fmt.Sprintf("%s\n@omitted %d lines, %d bytes\n%s",
		strings.TrimSuffix(start, "\n"), strings.Count(middle, "\n"), len(middle), strings.TrimSuffix(end, "\n"),
	), utf8.RuneCountInString(start)
}
