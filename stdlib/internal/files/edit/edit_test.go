package edit

import (
	"math/rand/v2"
	"strings"
	"testing"
)

type unlimited struct{}

func (unlimited) Reserve(int) error { return nil }

func randomText(r *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range r.IntN(most + 1) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

func edited(t *testing.T, content string, change func(*Document) error) string {
	t.Helper()
	d, err := Parse("f", content, unlimited{})
	if err == nil {
		err = change(d)
	}
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	result, err := d.Content()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestReplaceIsTheSameWithEitherLineEnd(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		find, with := "a"+randomText(r, 2, "a", "b", "\n"), randomText(r, 4, "c", "\n")
		text := randomText(r, 10, "a", "b", "\n") + "\n" + find + randomText(r, 10, "a", "b", "\n")
		for _, end := range []string{"\n", "\r\n"} {
			got := edited(t, strings.ReplaceAll(text, "\n", end), func(d *Document) error {
				_, err := d.Replace(Replacement{Find: find, With: with})
				return err
			})
			if want := strings.ReplaceAll(strings.ReplaceAll(text, find, with), "\n", end); got != want {
				t.Fatalf("%q for %q in %q: got %q, want %q", with, find, text, got, want)
			}
		}
	}
}

func TestDeletingAnInsertedLineRestoresTheFile(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		content := randomText(r, 1, "\xef\xbb\xbf") + randomText(r, 10, "a", "\xff", "\n\rb\n", "\n", "\r\n")
		line := 0
		longer := edited(t, content, func(d *Document) error {
			line = 1 + r.IntN(d.Lines()+1)
			return d.Change(Change{Line: line, Text: "new\n"})
		})
		if got := edited(t, longer, func(d *Document) error { return d.Change(Change{Line: line, Removed: 1}) }); got != content {
			t.Fatalf("line %d of %q: got %q by way of %q", line, content, got, longer)
		}
	}
}
