package observe

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestBuildOutput(t *testing.T) {
	for _, c := range []struct {
		name, output     string
		errors, warnings int
		keep, drop       []string
	}{
		{
			name:   "lld",
			output: "ld.lld: error: undefined symbol: ship\n>>> referenced by main.c:2\nclang: error: linker command failed with exit code 1\n",
			errors: 1, keep: []string{"undefined symbol: ship", "main.c:2"},
		},
		{
			name:   "Apple's linker",
			output: "Undefined symbols for architecture arm64:\n  \"_ship\", referenced from:\n      _main in main.o\nld: symbol(s) not found for architecture arm64\n",
			errors: 1, keep: []string{`"_ship"`, "_main in main.o"},
		},
		{
			name:   "make's own errors",
			output: "Makefile:3: *** missing separator.  Stop.\nmake: *** No rule to make target 'tax.h', needed by 'a.o'.  Stop.\n",
			errors: 2, keep: []string{"Makefile:3", "missing separator", "'tax.h', needed by 'a.o'"},
		},
		{
			name:   "a line where source would be",
			output: "a.c:1:2: error: first\nthe disk is full\na.c:2:2: error: second\nint x\n    ^\n",
			errors: 2, keep: []string{"the disk is full"}, drop: []string{"int x"},
		},
		{
			name:   "a system header's note that names the type",
			output: "a.c:3:9: error: bad argument\n/usr/include/string.h:407:35: note: expected 'const char *' but argument is of type 'int'\n",
			errors: 1, keep: []string{"expected 'const char *'"},
		},
		{
			name:   "a package that fails to link",
			output: "# example.com/shop\nruntime.main_main·f: function main is undeclared in the main package\n",
			keep:   []string{"example.com/shop", "function main is undeclared"},
		},
		{
			name:   "tsc's options",
			output: "error TS5023: Unknown compiler option 'strct'.\n",
			errors: 1, keep: []string{"'strct'"},
		},
		{
			name:   "an older npm",
			output: "npm WARN deprecated a@1.0.0: use b\nnpm WARN deprecated c@1.0.0: use d\nnpm ERR! code ETARGET\nnpm ERR! notarget No matching version found for e@9.\n",
			errors: 1, warnings: 2, keep: []string{"ETARGET", "e@9"},
		},
		{
			name:   "an error after curl's meter",
			output: "  0     0    0     0    0     0      0      0 --:--:-- --:--:-- --:--:--     0curl: (52) Empty reply from server\n",
			errors: 1, keep: []string{"(52) Empty reply"}, drop: []string{"--:--"},
		},
		{
			name:   "a body that looks like a trace",
			output: "HTTP/2 200\n\n* first point\n> a quotation\n",
			keep:   []string{"first point", "a quotation"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := Text(Command{}, c.output, 1)
			summary := r.Summary("h1")
			if r.Errors != c.errors || r.Warnings != c.warnings {
				t.Errorf("%d errors and %d warnings, want %d and %d", r.Errors, r.Warnings, c.errors, c.warnings)
			}
			wantFacts(t, summary, summary, c.keep...)
			for _, noise := range c.drop {
				if strings.Contains(summary, noise) {
					t.Errorf("kept %q in\n%s", noise, summary)
				}
			}
		})
	}
}

func TestDiffFiles(t *testing.T) {
	for patch, want := range map[string]FileChange{
		"diff --git src/a b.c src/a b.c\n@@ -1 +1 @@\n-x\n+y\n":                     {Status: "M", Path: "src/a b.c", Added: 1, Removed: 1},
		"diff --git i/a w/a\n@@ -1,2 +1,3 @@\n\n+diff --git a/x b/x\n z\n-- \n":     {Status: "M", Path: "a", Added: 1},
		"diff --git a/a b/copy\ncopy from a\ncopy to copy\n":                        {Status: "C", Path: "copy", OldPath: "a"},
		"diff --git a/old/a b/newer/a\n@@ -1 +0,0 @@\n-x\n":                         {Status: "M", Path: "newer/a", Removed: 1},
		"diff --git a/p b/p\nGIT binary patch\nliteral 2\nJcmZQz0000\n\n":           {Status: "M", Path: "p", Binary: true},
		"diff --cc a\n@@@ -1,2 -1,2 +1,2 @@@\n- ours\n -theirs\n++both\n  shared\n": {Status: "U", Path: "a", Added: 1, Removed: 2},
	} {
		if got := Text(Command{}, patch, 0).Files; !slices.Equal(got, []FileChange{want}) {
			t.Errorf("%q gives %v, want %v", patch, got, want)
		}
	}
}

func TestDiffTotalsPastTheBound(t *testing.T) {
	const n = maxDiffFiles + 5
	patch := strings.Repeat("diff --git a/f b/f\n@@ -0,0 +1 @@\n+x\n", n)
	wantFacts(t, "many files", Text(Command{}, patch, 0).Summary("h1"), fmt.Sprintf("%d files +%d -0", n, n))
}

func TestJSONShape(t *testing.T) {
	items := strings.Repeat(`{"state": "ok"},`, 100)
	for text, want := range map[string]string{
		`[` + items + `{"state": "failed"}]200`: `[{"state": "ok"},{"state": "failed"},… 101 items in all]200`,
		`{"jobs": [` + items + `{"sta`:          `{"jobs": [{"state": "ok"},{"sta … 100+ items`,
		strings.Repeat("[", 1000):               strings.Repeat("[", maxShapeDepth+1) + "…",
	} {
		if got := jsonShape(text, 0); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
