package aish_test

import (
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/aish"
	"github.com/ish-lang/ish/internal/diag"
)

func TestTranslate(t *testing.T) {
	for given, want := range map[string]string{
		"diff --staged a":              "diff --staged a",
		"test -- go test --timeout 1":  "test --timeout 120 -- go test --timeout 1",
		"build make -j -- all":         "build --timeout 120 -- make -j -- all",
		"test --timeout=600 -- make":   "test --timeout 600 -- make",
		"run -- tree -L 1":             "observe --timeout 30 -- tree -L 1",
		"run --timeout 0.1 -- -odd":    "observe --timeout 0.1 -- -odd",
		"run --timeout 3600 -- a -- b": "observe --timeout 3600 -- a -- b",
		"docker compose logs --help":   "observe --timeout 30 -- docker compose logs --help",
		"undo":                         "observe --timeout 30 -- undo",
	} {
		got, err := aish.Translate(strings.Fields(given))
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s gives %q, %v; want %s", given, got, err, want)
		}
	}
}

func TestBadUsage(t *testing.T) {
	for _, given := range []string{
		"", "--agent ls", "-- ls", "test", "build --", "run ls", "run ls -- a", "run --json -- ls", "run --timeout",
		"run --timeout 0.09 -- ls", "run --timeout 3601 -- ls", "run --timeout NaN -- ls", "run --timeout soon -- ls",
	} {
		if got, err := aish.Translate(strings.Fields(given)); err == nil || diag.From(err).Status != 2 {
			t.Errorf("%s gives %q, %v", given, got, err)
		}
	}
}
