package observe

// An Event is a group of alike log entries.
type Event struct {
	Level    string
	Count    int
	Services []string
	Lines    []string // of the first, with its stack trace
}

// generic reads the lines that no parser claims. Its zero value is ready for use.
type generic struct{ lines []string }

func (g *generic) line(_ *Report, text string) {
	if text != "" && len(g.lines) < maxNotes {
		g.lines = append(g.lines, text)
	}
}

// end is called after the parsers'. It fills in Events and Rest.
func (g *generic) end(r *Report) { r.Rest = g.lines }
