package conformance

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryTestThatTheDocsNameExists(t *testing.T) {
	var docs, tests strings.Builder
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		to := &tests
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git", entry.Name() == "node_modules":
			return fs.SkipDir
		case filepath.Base(filepath.Dir(path)) == "docs" && !entry.IsDir():
			to = &docs
		case !strings.HasSuffix(path, "_test.go"):
			return nil
		}
		text, err := os.ReadFile(path)
		to.Write(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile("`((?:Test|Benchmark)[A-Z]\\w*)`").FindAllStringSubmatch(docs.String(), -1) {
		if !strings.Contains(tests.String(), "\nfunc "+match[1]+"(") {
			t.Errorf("the docs name %s, which is not there", match[1])
		}
	}
}
