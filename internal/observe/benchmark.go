package observe

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/ish-lang/ish/internal/tokens"
)

type score struct{ raw, shown, facts, lost int }

func (s score) saved() float64 { return 100 - 100*float64(s.shown)/float64(max(s.raw, 1)) }

// Benchmark replays the captures. It gives a table of the tokens saved and the facts lost, and how many of those there were.
func Benchmark() (table string, lost int, err error) {
	all, err := Captures()
	if err != nil {
		return "", 0, err
	}
	var total score
	rows := "capture\traw tokens\tshown\tsaved\tfacts\tlost\n"
	for _, c := range all {
		shown, missing := c.Replay()
		s := score{tokens.Count(c.Output), tokens.Count(shown), len(c.MustKeep), len(missing)}
		total = score{total.raw + s.raw, total.shown + s.shown, total.facts + s.facts, total.lost + s.lost}
		rows += fmt.Sprintf("%s\t%d\t%d\t%.1f%%\t%d\t%d\n", c.Name, s.raw, s.shown, s.saved(), s.facts, s.lost)
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if _, err = fmt.Fprint(columns, rows); err == nil {
		err = columns.Flush()
	}
	return fmt.Sprintf("%s%d captures: %.1f%% of %d tokens saved, %d of %d facts lost",
		&text, len(all), total.saved(), total.raw, total.lost, total.facts), total.lost, err
}
