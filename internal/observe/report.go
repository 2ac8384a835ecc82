package observe

import "slices"

// The bounds on what a Report holds. What is past them is counted.
const (
	maxFailureLines = 200
	maxFailureBytes = 4 << 20 // for all failures, and as much again for all warnings
	maxNotes        = 2000
)

// A Report is what was seen in a command's output.
type Report struct {
	Command
	Status       int // known only once the parsers are ended
	TimedOut     bool
	Lines, Bytes int // of the raw output; while it is read, Lines is the number of the current line

	Parsers                 []string // those that recognised something, in order
	Passed, Failed, Skipped int      // tests, and not suites; a parser adds its own to them
	Errors, Warnings        int      // diagnostics and log events, with their repeats

	Failures []Failure
	Notes    []string // lines shown after the failures
	Events   []Event
	Files    []FileChange // of a git diff
	Rest     []string     // what the generic pass shows, last

	omitted                []string
	lostFailures           int
	lostNotes              int
	failureSize, warnsSize int
	generic                generic
}

// A Failure is a failed test or a diagnostic. Only Lines is shown; the other fields are for scripts.
// Failures whose Lines differ only by Name and Location are shown once, with each name and place,
// so those two are spelled as they are in Lines.
type Failure struct {
	Name, Location, Message string
	Expected, Actual        string
	Frames                  []string // those in the project's own code
	Lines                   []string
	Warning                 bool // shown after the others, and more briefly

	thinned bool // Lines has gaps
}

// show adds a line. Lines are thinned in batches, which keeps the cost of each constant.
func (f *Failure) show(line string) {
	if len(f.Lines) >= 2*maxFailureLines {
		f.Lines, f.thinned = thin(f.Lines), true
	}
	f.Lines = append(f.Lines, line)
}

// frame records one of the project's own stack frames. It does not show it.
func (f *Failure) frame(place string) {
	if len(f.Frames) < maxFailureLines {
		f.Frames = append(f.Frames, place)
	}
}

func (f *Failure) size() int {
	const overhead = 16 // of a string
	size := 12*overhead + len(f.Name) + len(f.Location) + len(f.Message) + len(f.Expected) + len(f.Actual)
	for _, line := range slices.Concat(f.Lines, f.Frames) {
		size += overhead + len(line)
	}
	return size
}

// recognise says that the output is in part the named tool's.
func (r *Report) recognise(name string) {
	if !slices.Contains(r.Parsers, name) {
		r.Parsers = append(r.Parsers, name)
	}
}

// add keeps a finished failure. The parser does the counting.
func (r *Report) add(f Failure) {
	size := &r.failureSize
	if f.Warning {
		size = &r.warnsSize
	}
	if *size > maxFailureBytes {
		r.lostFailures++
		return
	}
	*size += f.size()
	r.Failures = append(r.Failures, f)
}

// note shows a line that belongs to no failure.
func (r *Report) note(line string) {
	if len(r.Notes) == maxNotes {
		r.lostNotes++
		return
	}
	r.Notes = append(r.Notes, line)
}

// omit names, in a word, a kind of thing that was left out, such as "passes", "source" or "hunks".
func (r *Report) omit(kind string) {
	if !slices.Contains(r.omitted, kind) {
		r.omitted = append(r.omitted, kind)
	}
}

// release gives the generic pass a line that a parser claimed and then found was not its own.
func (r *Report) release(line string) { r.generic.line(r, line) }
