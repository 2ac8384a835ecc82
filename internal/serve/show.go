package serve

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/value"
)

// Show gives a result as a model reads it: what was printed, the value, standard error, and then how it failed.
func (c *Conversation) Show(r Result) (text string, failed bool) {
	var parts []string
	var unshown error
	add := func(label string, shown render.Shown, err error) {
		if unshown = cmp.Or(unshown, err); shown.Text != "" && err == nil {
			parts = append(parts, label+strings.TrimSuffix(shown.Text, "\n"))
		}
	}
	shown, err := c.agent.Text(r.Stdout)
	add("", shown, err)
	shown, err = c.agent.Value(value.Value(r.Value))
	add("", shown, err)
	shown, err = c.agent.Text(r.Stderr)
	add("[stderr]\n", shown, err)
	switch {
	case r.Err != nil:
		parts = append(parts, ErrorLine(r.Err, c.redact))
	case unshown != nil:
		parts = append(parts, ErrorLine(unshown, c.redact))
	case r.Exited:
		parts = append(parts, fmt.Sprintf("[exit status %d; the shell has ended, and the next call gets a new one]", r.Status))
	case r.Status != 0:
		parts = append(parts, fmt.Sprintf("[exit status %d]", r.Status))
	}
	return strings.Join(parts, "\n"), r.Failed() || unshown != nil
}

// ErrorLine gives a failure as agent mode reports it. redact may be nil.
func ErrorLine(err error, redact func(string) string) string {
	var line strings.Builder
	(&render.Printer{Stderr: &line, JSON: true, Redact: redact}).Error(err)
	return strings.TrimSuffix(line.String(), "\n")
}
