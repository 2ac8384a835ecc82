package outline

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// samples gives pairs of files: a source, and then its outline.
func samples(t *testing.T) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/samples.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func TestSamples(t *testing.T) {
	files := samples(t)
	for i := 0; i < len(files); i += 2 {
		name, text := files[i].Name, string(files[i].Data)
		first, _, _ := strings.Cut(text, "\n")
		var got strings.Builder
		for _, s := range Of(Language(name, first), text) {
			fmt.Fprintf(&got, "%s%s %s %d-%d\n", strings.Repeat(" ", s.Depth), s.Kind, s.Name, s.Start, s.End)
		}
		if diff := cmp.Diff(string(files[i+1].Data), got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestDamagedSourceGivesRangesWithinIt(t *testing.T) {
	files, random := samples(t), rand.New(rand.NewPCG(1, 2))
	for i := 0; i < len(files); i += 2 {
		whole := string(files[i].Data)
		for range 60 {
			text := whole[:random.IntN(len(whole))] + whole[random.IntN(len(whole)):]
			for _, s := range Of(Language(files[i].Name, whole), text) {
				if s.Start < 1 || s.End < s.Start || s.End > strings.Count(text, "\n") {
					t.Fatalf("%+v in:\n%s", s, text)
				}
			}
		}
	}
}
