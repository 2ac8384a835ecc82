package ish_test

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/ish-lang/ish"
)

// The limits are smaller than the defaults only to keep the test quick. Time is not among them.
func TestASandboxOutlivesItsBombs(t *testing.T) {
	var stdout strings.Builder
	session := newSession(t, ish.Options{
		Sandbox: &ish.Sandbox{MaxFileSize: 1 << 20, MaxFiles: 200}, Stdout: &stdout,
		Limits: ish.Limits{Steps: 2_000_000, Memory: smallMemory, Output: 1 << 20},
	})
	for _, bomb := range []struct{ language, source, says string }{
		{"ish", `while true { }`, "steps"},
		{"ish", `while true { try { throw "x" } catch { } }`, "steps"},
		{"pwsh", `while ($true) { }`, "steps"},
		{"", `cat /dev/zero >/dev/null`, "steps"},
		{"", `:(){ :|:& };:`, "1000 subshells"},
		{"zsh", `f() { f|f& }; f; wait`, "1000 subshells"},
		{"", `f() { f; }; f`, "nested"},
		{"", `s=x; while :; do s=$s$s; done`, "memory"},
		{"", `echo {1..999999999}`, "memory"},
		{"", `echo {1..999}{1..999}{1..999}`, "braces"},
		{"", `eval 'echo {1..999999999..2}'`, "braces"},
		{"", `yes`, "wrote more"},
		{"", `yes > f`, "file"},
		{"", `while :; do : > $((i++)); done`, "files"},
	} {
		_, err := session.Run(t.Context(), ish.Script{Language: cmp.Or(bomb.language, "bash"), Source: bomb.source})
		if e, ok := errors.AsType[*ish.Error](err); !ok || e.Code != "E_BUDGET_EXCEEDED" || !strings.Contains(e.Message, bomb.says) {
			t.Errorf("%s: got %v, want E_BUDGET_EXCEEDED with %q", bomb.source, err, bomb.says)
		}
		stdout.Reset()
		if _, err := session.Run(t.Context(), ish.Script{Language: "bash", Source: "echo hi | tr a-z A-Z"}); err != nil || stdout.String() != "HI\n" {
			t.Fatalf("after %s: got %q, %v", bomb.source, stdout.String(), err)
		}
	}
}

func TestStepsWeighWhatUtilitiesDo(t *testing.T) {
	const numbers = `sqlite3 :memory: 'with recursive c(x) as (select 1 union all select x+1 from c limit `
	for source, fits := range map[string]bool{
		numbers + `100000) select count(*) from c'`:       false,
		numbers + `5000) select x from c'`:                true,
		`yes 'select 1;' | head -1000 | sqlite3 :memory:`: true,
		`: > f; tar cf a $(yes f | head -1000); tar tf a`: true,
		`: > f; tar cf a $(yes f | head -1000); tar xf a`: false,
		`jq -n '0 | until(. > 1e6; . + 1)'`:               false,
	} {
		session := newSession(t, ish.Options{Sandbox: &ish.Sandbox{}, Limits: ish.Limits{Steps: 800_000}})
		_, err := session.Run(t.Context(), ish.Script{Language: "bash", Source: source})
		if e, failed := errors.AsType[*ish.Error](err); failed == fits || failed && e.Code != "E_BUDGET_EXCEEDED" {
			t.Errorf("%s: got %v, and should fit: %t", source, err, fits)
		}
	}
}
