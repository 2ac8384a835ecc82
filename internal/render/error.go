package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// errorText reports a failure to a person:
//
//	error[E_UNKNOWN_FIELD]: the Record has no field szie
//	 --> report.ish:2:20
//	2 | fn big(f) { return f.szie > 1k }
//	  |                    ^^^^^^
//	  = did you mean size?
//	  = in big, called at report.ish:7:1
func (s Screen) errorText(e *diag.Error) string { return s.Report("error", e) }

// Report shows e as an error is shown, under the label "error" or a milder one such as "warning".
func (s Screen) Report(label string, e *diag.Error) string {
	colour := yellow
	if label == "error" {
		colour = red
	}
	lines := []string{s.paint(colour, label+"["+Visible(string(e.Code))+"]") + ": " + s.paint(bold, prose(e.Message, "  "))}
	margin := " "
	if e.Source != nil {
		first, _ := e.Source.Position(e.Range.Start)
		last, _ := e.Source.Position(lastByte(e.Location))
		margin = strings.Repeat(" ", len(strconv.Itoa(last)))
		lines = append(lines, margin+s.paint(blue, "--> ")+Visible(fmt.Sprint(e.Location)))
		lines = append(lines, s.excerpt(e.Location, first, last, len(margin), colour)...)
	}
	for _, note := range notes(e) {
		lines = append(lines, margin+s.paint(blue, " = ")+prose(note, margin+"   "))
	}
	return strings.Join(lines, "\n")
}

// prose makes text safe to show, but keeps its lines.
func prose(text, indent string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, sourceText(strings.TrimRight(line, "\r\n")))
	}
	return strings.Join(lines, "\n"+indent)
}

func notes(e *diag.Error) []string {
	var notes []string
	if n := len(e.DidYouMean); n > 0 {
		choices := e.DidYouMean[n-1]
		if n > 1 {
			choices = strings.Join(e.DidYouMean[:n-1], ", ") + " or " + choices
		}
		notes = append(notes, fmt.Sprintf("did you mean %s?", choices))
	}
	if e.Hint != "" {
		notes = append(notes, "hint: "+e.Hint)
	}
	notes = append(notes, calls(e.Stack)...)
	for _, detail := range e.Details {
		if trace, ok := detail.Value.(string); ok && detail.Name == "trace" {
			notes = append(notes, trace) // of a bug in ish, for the report of it
		}
	}
	return notes
}
