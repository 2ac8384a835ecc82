package observe

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// numbered gives a line for each number below n.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i)
	}
	return b.String()
}

func TestFactsAmongNoise(t *testing.T) {
	const pytestStart = "=== test session starts ===\n=== FAILURES ===\n___ test_a ___\nE   assert 0\n--- Captured stdout call ---\n"
	const pytestEnd = "=== short test summary info ===\nFAILED t.py::test_a - assert 0\n=== 1 failed in 0.1s ===\n"
	steps := numbered("    a_test.go:4: step %d", 600)
	refused := numbered("2026-01-02T10:00:00Z ERROR connect ECONNREFUSED 10.0.0.%d:5432", 50)
	for _, c := range []struct{ name, output, want, noise string }{
		{"an error among a test's logs", "--- FAIL: TestA (0.00s)\n" + steps + "    a_test.go:5: sum = 9, want 10\n" + steps, "sum = 9, want 10", "step 300"},
		{"an error in captured output", pytestStart + numbered("row %d", 300) + "ERROR: db down\n" + numbered("row %d", 300) + pytestEnd, "ERROR: db down", "row 50"},
		{"a change in a long diff", "FAIL a.test.js\n  ● a\n\n" + numbered("        %d,", 300) + "    -   7,\n" + numbered("        %d,", 300), "-   7,", " 150,"},
		{"output like pytest's own", pytestStart + "___ x ___\n9 failed in 2s\n" + pytestEnd, "exit 1, 1 failed\nFAIL t.py::test_a\n", "FAIL x"},
		{"pytest within pytest", pytestStart + pytestStart + pytestEnd + pytestEnd, "exit 1, 1 failed\nFAIL t.py::test_a\n", "alike"},
		{"a doctest's name", "=== FAILURES ===\n___ [doctest] m.f ___\nGot 4\n=== short test summary info ===\nFAILED m.py::m.f\n", "FAIL m.py::m.f\nGot 4", "[doctest]"},
		{"a table in a diff", "FAIL a.test.js\n  ● a\n\n      1 | tea\n    - 2 | jam\n\n      6 | setUp()\n    > 7 | check()\n        | ^\n      8 | done()\n", "1 | tea\n- 2 | jam\nat", "()"},
		{"a project's internal folder", "FAIL a.test.js\n  ● a\n\n    boom\n      at f (internal/u.js:1:2)\n      at g (node:internal/x:1:2)\n", "internal/u.js:1:2", "node:"},
		{"recursion", "FAIL a.test.js\n  ● a\n\n    boom\n" + strings.Repeat("      at f (a.js:1:2)\n", 50) + "      at g (a.js:5:2)\n", "a.js:5:2", strings.Repeat("at f (a.js:1:2)\n", 4)},
		{"a sanitizer's stacks", numbered("a %d", 40) + "freed by thread T0 here:\n    #0 0x7f in free ../src/libsanitizer/asan/a.cpp:52\n    #1 0x55 in drop a.c:3\n    #2 0x7f in start ../csu/libc-start.c:360\n" + numbered("b %d", 40), "drop a.c:3", "csu"},
		{"another port", refused + "2026-01-02T10:00:00Z ERROR connect ECONNREFUSED 10.0.0.7:6379\n" + refused, "10.0.0.7:6379", "10.0.0.20:"},
		{"npm's manual", "npm error code EUSAGE\nnpm error no lock file\nnpm error Options:\nnpm error [--no-fund]\n", "no lock file", "--no-fund"},
	} {
		summary := Text(Command{}, c.output, 1).Summary("h1")
		if !strings.Contains(summary, c.want) || strings.Contains(summary, c.noise) {
			t.Errorf("%s: want %q without %q:\n%s", c.name, c.want, c.noise, summary)
		}
	}
}

func TestThinAccountsForEveryLine(t *testing.T) {
	const total = 3000
	var f Failure
	for i := range total {
		f.show([]string{"row ", "+ ", "error ", "line "}[i%4] + strconv.Itoa(i))
	}
	lines, accounted := weigh(f.shown()), 0
	for _, l := range lines {
		accounted += max(l.gap, 1)
	}
	if accounted != total || len(lines) > maxFailureLines {
		t.Errorf("%d lines stand for %d, want at most %d for %d", len(lines), accounted, maxFailureLines, total)
	}
}
