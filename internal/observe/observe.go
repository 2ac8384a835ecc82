// Package observe turns a command's output into a Report that keeps what is needed to fix a failure.
//
// Output is recognised by its content. Each line is offered to the parsers until one claims it, so that
// several may be live in one output, as when make runs a compiler and then tests. A line that none claims
// goes to the generic pass. Memory is bounded for any input.
package observe

import (
	"bytes"
	"slices"
)

// A parser is a state machine for one tool's output.
type parser interface {
	// line reports whether the parser claims text, which has no line ending or control sequences.
	// A parser that claimed a line is the first to be offered the next, so it sees where its block ends.
	// Otherwise it sees only the lines that those before it declined.
	line(r *Report, text string) bool
	// end adds to r whatever the parser still holds.
	end(r *Report)
}

// A Command is what is known of the source of some output. Any of it may be missing.
type Command struct {
	Args []string // only a hint
	Dir  string   // the working directory, which is dropped from the front of paths
}

// An Observer is an io.Writer that reads output as it comes.
type Observer struct {
	report  Report
	parsers []parser
	last    parser // the one that claimed the line before
	partial []byte // a line that has not ended yet
	excess  int    // its bytes past maxLine
}

// New returns an Observer for the output of c.
func New(c Command) *Observer {
	o := &Observer{report: Report{Command: c}}
	o.parsers = slices.Concat(diffParsers(), testParsers(), buildParsers())
	return o
}

// Text reports on output that is already whole.
func Text(c Command, output string, status int) *Report {
	o := New(c)
	_, _ = o.Write([]byte(output))
	return o.End(status)
}

// Write never fails.
func (o *Observer) Write(p []byte) (int, error) {
	o.report.Bytes += len(p)
	for piece := range bytes.Lines(p) {
		piece, ended := bytes.CutSuffix(piece, []byte("\n"))
		room := min(len(piece), maxLine-len(o.partial))
		o.partial = append(o.partial, piece[:room]...)
		o.excess += len(piece) - room
		if ended {
			o.endLine()
		}
	}
	return len(p), nil
}

// End gives the report on a command that exited with status.
func (o *Observer) End(status int) *Report {
	if len(o.partial) > 0 {
		o.endLine()
	}
	r := &o.report
	r.Status = status
	for _, p := range o.parsers {
		p.end(r)
	}
	r.generic.end(r)
	return r
}

func (o *Observer) endLine() {
	r := &o.report
	text := clean(o.partial, o.excess)
	o.partial, o.excess = o.partial[:0], 0
	r.Lines++
	if o.last != nil && o.last.line(r, text) {
		return
	}
	for _, p := range o.parsers {
		if p != o.last && p.line(r, text) {
			o.last = p
			return
		}
	}
	o.last = nil
	r.generic.line(r, text)
}
