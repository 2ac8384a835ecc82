package observe

import (
	"strings"
	"testing"
)

// With -v this shows each summary.
func TestCaptures(t *testing.T) {
	all, err := Captures()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range all {
		t.Run(c.Name, func(t *testing.T) {
			summary := Text(Command{Args: c.Command}, c.Output, c.Status).Summary("h1")
			t.Logf("%d bytes of %d:\n%s", len(summary), len(c.Output), summary)
			if header, _, _ := strings.Cut(summary, "\n"); c.Header != "" && header != c.Header {
				t.Errorf("the header is %q, want %q", header, c.Header)
			}
			wantFacts(t, "as captured", summary, c.MustKeep...)
			dressed := "\uFEFF" + strings.ReplaceAll(c.Output, "\n", "\x1b[0m\r\n")
			wantFacts(t, "with colour and CRLF, and no command", Text(Command{}, dressed, c.Status).Summary("h1"), c.MustKeep...)
		})
	}
}

func wantFacts(t *testing.T, when, summary string, facts ...string) {
	t.Helper()
	for _, fact := range facts {
		if !strings.Contains(summary, fact) {
			t.Errorf("%s: lost %q", when, fact)
		}
	}
}
