package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// largeScript has 5,000 lines, in functions that each call the one before.
func largeScript() string {
	var script strings.Builder
	for i := range 500 {
		fmt.Fprintf(&script, `# Step %[1]d of the report.
fn step%[1]d(folder, limit = %[1]d) {
  let files = ls(folder) | where(.size > limit) | sort_by("size", "desc")
  let mut total = 0
  for f in files {
    if f.ext == ".log" { total += f.size } else { print("${f.name}: ${f.size}") }
  }
  {total, names: files | .name, before: if limit > 0 { step%[2]d(folder, limit - 1).total } else { 0 }}
}

`, i, max(i-1, 0))
	}
	return script.String()
}

// BenchmarkKeystroke times from sending an edit to having read the answer. An edit
// at the top moves every statement, and one at the bottom depends on the most.
func BenchmarkKeystroke(b *testing.B) {
	diagnostics := func(c *client) { c.notice("textDocument/publishDiagnostics", "") }
	completion := func(want string) func(*client) {
		return func(c *client) {
			if !slices.Contains(c.completions(), want) {
				c.Fatal("no completion ", want)
			}
		}
	}
	for _, test := range []struct {
		name, typed string
		await       func(*client)
	}{
		{"diagnostics", "print(files)", diagnostics},
		{"diagnostics_half_typed", "print(files | where(.s", diagnostics},
		{"complete_name", "step", completion("step250")},
		{"complete_field_half_typed", "files | where(.s", completion("size")},
	} {
		for _, step := range []int{0, 499} {
			b.Run(fmt.Sprintf("%s/line_%d", test.name, 10*step+4), func(b *testing.B) {
				script := largeScript()
				at := strings.Index(script, fmt.Sprintf("fn step%d(", step))
				at += strings.Index(script[at:], "  let mut")
				c := editing(b, script[:at]+"  "+test.typed+cursorMark+"\n"+script[at:])
				diagnostics(c)
				c.keystrokes(b, test.await)
			})
		}
	}
}

// keystrokes types and deletes a space at the cursor, by turns.
func (c *client) keystrokes(b *testing.B, await func(*client)) {
	start := c.cursor["position"].(protocol.Position)
	end := protocol.Position{Line: start.Line, Character: start.Character + 1}
	changes := []object{{"range": protocol.Range{Start: start, End: start}, "text": " "}, {"range": protocol.Range{Start: start, End: end}}}
	var times []time.Duration
	for b.Loop() {
		sent, requests := time.Now(), c.requests
		c.notify("textDocument/didChange", object{"textDocument": c.cursor["textDocument"], "contentChanges": changes[len(times)%2:][:1]})
		await(c)
		times = append(times, time.Since(sent))

		b.StopTimer() // a typist leaves the server time to catch up
		if c.requests > requests {
			c.notice("textDocument/publishDiagnostics", "")
		}
		b.StartTimer()
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}
