// Package golden holds the translators' tests to files of expected text.
package golden

import (
	"flag"
	"os" //nolint:depguard // only tests use this package
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Samples gives the scripts that fit a pattern, by their paths.
func Samples(t testing.TB, pattern string) map[string]string {
	paths, err := filepath.Glob(pattern) //nolint:forbidigo // only tests use this package
	if len(paths) == 0 {
		t.Fatalf("there are no scripts: %v", err)
	}
	scripts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		scripts[path] = string(text)
	}
	return scripts
}

// Check compares text with the golden file beside a script.
func Check(t *testing.T, script, got string) {
	t.Helper()
	path := strings.TrimSuffix(script, filepath.Ext(script)) + ".golden"
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("%v (-want +got):\n%s", err, cmp.Diff(string(want), got))
	}
}
