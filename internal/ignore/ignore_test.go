package ignore

import "testing"

func TestPOSIXClasses(t *testing.T) {
	for _, c := range []struct{ line, ignored, kept string }{
		{"[[:digit:]]*", "1x", "x1"},
		{"[![:alpha:]]", "1", "a"},
		{"[_[:upper:][:digit:]].o", "Q.o", "q.o"},
		{"[[:punct:]]", "{", "a"},
		{"[[:graph:]]", "!", " "},
		{"[:digit:]", "d", "1"},
	} {
		r, ok := parseRule(c.line)
		if rules := (Rules{r}); !ok || !rules.Match(c.ignored, false) || rules.Match(c.kept, false) {
			t.Errorf("%s should ignore %q and keep %q", c.line, c.ignored, c.kept)
		}
	}
}
