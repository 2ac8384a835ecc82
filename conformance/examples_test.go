package conformance

import (
	"os"
	"path/filepath"
	"testing"
)

// exampleRuns say how to run each script in examples/ on the sample project, and what it prints.
var exampleRuns = map[string]struct{ before, args, needs, stdout string }{
	"largest-files.ish": {
		args:   ". .py 1",
		stdout: `[{size: 69, folder: "src", name: "main.py"}]`,
	},
	"log-errors.ish": {
		args:   "app.log",
		stdout: `[{message: "db timeout", count: 2}, {message: "api bad request", count: 1}]`,
	},
	"csv-summary.ish": {
		args:   "people.csv team age",
		stdout: `[{team: "core", count: 2, min: 36, mean: 40.5, max: 45}, {team: "kernel", count: 1, min: 28, mean: 28.0, max: 28}]`,
	},
	"bump-version.ish": {args: "minor", stdout: "1.2.0 -> 1.3.0"},
	"git-hotspots.ish": {
		before: "`git init -q`; for n in [1, 2] { file.append(\"notes.txt\", \"more\\n\"); `git add .`; " +
			"`git -c user.name=test -c user.email=test@example.com commit -qm ${n}` }\n",
		args:   "1",
		needs:  "git",
		stdout: `[{file: "notes.txt", commits: 2, lines: 5}]`,
	},
}

func TestExampleScripts(t *testing.T) {
	paths, _ := filepath.Glob("../examples/*.ish")
	if len(paths) != len(exampleRuns) {
		t.Errorf("there are %d examples, but runs for %d", len(paths), len(exampleRuns))
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		run := exampleRuns[filepath.Base(path)]
		c := &testCase{
			script: run.before + string(source), where: path, snippet: true,
			sections: map[string]string{"args": run.args, "needs": run.needs, "stdout": run.stdout + "\n"},
		}
		t.Run(filepath.Base(path), c.run)
	}
}
