package observe

import (
	"slices"
	"strings"
	"testing"
)

func runnerCapture(t *testing.T, name string) string {
	t.Helper()
	c, err := readCapture("captures/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return c.Output
}

func TestFailedTestFields(t *testing.T) {
	for _, c := range []struct{ capture, name, location, message, expected, actual string }{
		{"go-test-a", "TestTotal/ten_percent", "total_test.go:12", "Total(2000, 10) = 1980, want 1800", "1800", "1980"},
		{"go-test-a", "TestCancelAfterShip", "state_test.go:9", `state = "cancelled", want "shipped"`, `"shipped"`, `"cancelled"`},
		{"go-test-panic", "TestFatal", "c_test.go:6", "open: got 3, want 4", "4", "3"},
		{"go-test-panic", "TestHang", "example.com/depot/slow/s_test.go:3", "panic: test timed out after 1s", "", ""},
		{"pytest-a", "tests/test_cart.py::test_ten_percent_discount", "tests/test_cart.py:54", "assert 1980 == 1800", "1800", "1980"},
		{"pytest-errors", "tests/test_a.py::TestConf::test_load", "shop/core.py:6", "RuntimeError: bad config: {x", "", ""},
		{"unittest-subtests", "test_sub (ut.test_u.T.test_sub) (n=3)", `ut/test_u.py", line 10`, "AssertionError: 1 != 0", "0", "1"},
		{"node-test-a", "cart > applies a ten percent discount", "test/cart.test.js:79:12", "AssertionError: Expected values to be strictly equal:", "1800", "1980"},
		{"node-test-hooks", "till > waits", "nt/a.test.js:6:3", "test timed out after 20ms", "", ""},
		{"jest-a", "invoice › shows the upgraded plan", "test/invoice.test.js:77:28", "expect(received).toEqual(expected) // deep equality", `"plan": "premium",`, `"plan": "trial",`},
		{"vitest-a", "test/cart.test.mjs > cart > applies a ten percent discount", "test/cart.test.mjs:78:34", "AssertionError: expected 1980 to be 1800 // Object.is equality", "1800", "1980"},
		{"cargo-test-a", "cart::ten_percent_discount", "src/cart.rs:77:5", "assertion `left == right` failed", "1800", "1980"},
	} {
		failures := Text(Command{}, runnerCapture(t, c.capture), 1).Failures
		i := slices.IndexFunc(failures, func(f Failure) bool { return f.Name == c.name })
		if i < 0 {
			t.Errorf("%s: no failure is named %q", c.capture, c.name)
			continue
		}
		f := failures[i]
		got := []string{strings.TrimPrefix(f.Location, "/home/dev/app/"), f.Message, f.Expected, f.Actual}
		if want := []string{c.location, c.message, c.expected, c.actual}; !slices.Equal(got, want) {
			t.Errorf("%s: %s has %q, want %q", c.capture, c.name, got, want)
		}
	}
}

// A run that is killed never prints its closing report.
func TestRunCutShort(t *testing.T) {
	for _, c := range []struct{ capture, before, fact string }{
		{"go-test-a", "--- FAIL: TestTotal ", "= 1980, want 1800"},
		{"go-test-parallel", "panic: test timed out", "FAIL TestHang"},
		{"pytest-a", "tests/test_coupon.py", "tests/test_cart.py ............F"},
		{"unittest-a", "\n=====", "test_zone_for_pickup"},
		{"node-test-a", "# tests", "3 failed, 120 passed"},
		{"node-test-spec", "ℹ tests", "RangeError [Error]: limit 50"},
		{"jest-a", "Test Suites:", "3 failed, 120 passed"},
		{"vitest-a", "⎯", "expected 1980 to be 1800"},
		{"cargo-test-a", "failures:", "stock::quantity_in_words"},
	} {
		output, _, _ := strings.Cut(runnerCapture(t, c.capture), c.before)
		wantFacts(t, c.capture, Text(Command{}, output, 124).Summary("h1"), c.fact)
	}
}

func TestRunnersInOneOutput(t *testing.T) {
	var output string
	for _, name := range []string{"go-test", "pytest", "unittest", "node-test", "vitest", "jest", "cargo-test"} {
		output += runnerCapture(t, name+"-a")
	}
	r := Text(Command{}, output+output, 1)
	if r.Failed != 2*20 || r.Passed != 2*(146+6*120) {
		t.Errorf("%d failed and %d passed:\n%s", r.Failed, r.Passed, r.Summary("h1"))
	}
}

func TestRunnerModes(t *testing.T) {
	for _, c := range []struct{ name, output, want string }{
		{"a race", `==================
WARNING: DATA RACE
Write at 0x00c000012345 by goroutine 8:
  shop/cart.(*Cart).Add()
      /app/cart/cart.go:9 +0x44
  testing.tRunner()
      /usr/local/go/src/testing/testing.go:1690 +0x226
==================
--- FAIL: TestAdd (0.00s)
    testing.go:1399: race detected during execution of test
`, "by goroutine 8:\nat cart.(*Cart).Add /app/cart/cart.go:9\nFAIL TestAdd\n"},
		{"a parent that fails after its subtest", `--- FAIL: TestA (0.00s)
    --- FAIL: TestA/b (0.00s)
        a_test.go:5: inner
    a_test.go:7: outer
`, "FAIL TestA/b\na_test.go:5: inner\nFAIL TestA\na_test.go:7: outer\n"},
		{"a test that exits", "=== RUN   TestA\nno config\nFAIL\tshop\t0.1s\n", "FAIL TestA\nno config\n"},
		{"packages that pass", "ok  \tshop/a\t0.1s\nok  \tshop/b\t(cached)\n?   \tshop/c\t[no test files]\n", "exit 1\npackages ok: 2\n"},
		{"pytest with no tracebacks", `F.   [100%]
=== short test summary info ===
FAILED t.py::test_a[x - y] - KeyError: 1
1 failed, 1 passed in 0.1s
`, "1 failed, 1 passed\nFAIL t.py::test_a[x - y]\nKeyError: 1\n"},
		{"a doctest's indented values", "=== FAILURES ===\n___ [doctest] m.f ___\nExpected:\n    3\nGot:\n    4\n\nm.py:4: DocTestFailure\n",
			"Expected:\n    3\nGot:\n    4\n"},
		{"coverage after warnings", "=== test session starts ===\n=== warnings summary ===\n-- Docs: x\nFAIL Required test coverage of 90% not reached\n",
			"coverage of 90% not reached"},
		{"Jest repeating itself", "FAIL a.test.js\n  ● a\n\n    boom\n\nSummary of all failing tests\nFAIL a.test.js\n  ● a\n\n    boom\n\nTests:       1 failed, 1 total\n",
			"exit 1, 1 failed\nFAIL a\nboom\nat a.test.js\nall"},
		{"Vitest's shared errors", "⎯⎯ Failed Tests 2 ⎯⎯\n FAIL  a.ts > one\n FAIL  a.ts > two\nError: boom\n", "FAIL a.ts > one\nError: boom\n"},
	} {
		wantFacts(t, c.name, Text(Command{}, c.output, 1).Summary("h1"), c.want)
	}
}
