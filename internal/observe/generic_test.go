package observe

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// genericReport runs the generic pass alone.
func genericReport(status int, lines ...string) *Report {
	r := &Report{Status: status, Lines: len(lines)}
	for _, line := range lines {
		r.generic.line(r, line)
	}
	r.generic.end(r)
	return r
}

// numberedLines fills format with a number and with a word that no other line has.
func numberedLines(n int, format string) []string {
	lines := make([]string, n)
	for i := range lines {
		word := strings.Map(func(c rune) rune { return c - '0' + 'k' }, strconv.Itoa(i))
		lines[i] = strings.NewReplacer("NUM", strconv.Itoa(i), "WORD", word).Replace(format)
	}
	return lines
}

func TestLogLevels(t *testing.T) {
	for want, lines := range map[logLevel][]string{
		levelInfo: {
			`level=info msg=done error=null timeout=30s`,
			`{"level":30,"msg":"ok","failed":0}`,
			`I0710 12:00:00.000001 1 sync.go:4] synced`,
			`  ✓ rejects invalid input`,
		},
		levelPlain: {
			`12 passed, 0 failed`,
			`Unpacking libgpg-error0`,
			`cc -Werror -c error.c`,
			`10.0.0.1 - - [10/Jul/2026:12:00:00 +0000] "GET /error HTTP/1.1" 200 512`,
		},
		levelWarning: {
			`2026-07-10T12:00:00Z  WARN 1 --- [main] retry failed`,
			`10.0.0.1 - - [10/Jul/2026:12:00:00 +0000] "GET /a HTTP/1.1" 404 12`,
		},
		levelSuspect: {
			`Jul 10 12:00:00 web kernel: Out of memory: Killed process 812 (java)`,
			`api-1 exited with code 137`,
			`INFO payment failed`,
			`app.py:3:1: F401 'os' imported but unused`,
		},
		levelError: {
			`{"time":1,"level":50,"msg":"no"}`,
			`{"msg":"INFO was asked for", "severity": "ERROR"}`,
			`2026/07/10 12:00:00 [error] 7#7: *1 upstream closed`,
			`[pod/api-x/api] E0710 12:00:00.000001 1 sync.go:9] no lease`,
			`INFO:     10.0.0.1:4 - "POST /pay HTTP/1.1" 503 Service Unavailable`,
			`#8 1.204 error: no input files`,
		},
		levelFatal: {
			`db-1  | 2026-07-10 12:00:00.000 UTC [7] FATAL:  role "app" does not exist`,
			`2026-07-10T12:00:00.1Z stderr F panic: boom`,
		},
	} {
		for _, line := range lines {
			if got := readLogLine(line, func(string) bool { return false }).level; got != want {
				t.Errorf("%s is %v, want %v", line, got, want)
			}
		}
	}
}

func TestLogRepeats(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"req=0f17a300 took 18ms from 10.0.0.1:443", "req=deadbeef took 2.5s from 10.2.0.19:443", true},
		{"job 123e4567-e89b-12d3-a456-426614174000", "job 00000000-abcd-4fff-beef-aaaaaaaaaaaa", true},
		{"GET /a/1 502 3ms", "GET /a/1 503 3ms", false},
		{"exit code 1", "exit code 137", false},
		{"at f (pool.js:88:1)", "at f (pool.js:90:1)", false},
		{`File "a.py", line 2`, `File "a.py", line 3`, false},
		{"found E1101", "found E1102", false},
	} {
		if same := slices.Equal(logShape(c.a), logShape(c.b)); same != c.same {
			t.Errorf("%q and %q are repeats: %v, want %v", c.a, c.b, same, c.same)
		}
	}
}

func TestLogTracesStayWithTheirService(t *testing.T) {
	var lines []string
	for i := range 6 {
		api := fmt.Sprintf("api-%d | ", i%2+1)
		lines = append(lines,
			fmt.Sprintf("%s12:00:0%d ERROR order %d lost", api, i, i),
			`db-1  | 12:00:00 UTC [7] ERROR:  duplicate key`,
			api+"while saving the basket",
			`db-1  | 12:00:00 UTC [7] DETAIL:  Key (id)=(4) already exists.`,
			api+"    at save (src/order.js:4:2)",
			api+"    at next (node_modules/router/index.js:9:1)")
	}
	r := genericReport(0, lines...)
	want := []Event{
		{"error", 6, []string{"api-1", "api-2"}, []string{lines[0], "while saving the basket", "    at save (src/order.js:4:2)"}},
		{"error", 6, []string{"db-1"}, []string{lines[1], "[7] DETAIL:  Key (id)=(4) already exists."}},
	}
	if got := fmt.Sprint(r.Events); got != fmt.Sprint(want) || r.Errors != 12 {
		t.Errorf("%d errors in %s, want 12 in %v", r.Errors, got, want)
	}
}

func TestLogKeepsOwnFrames(t *testing.T) {
	own := []string{"panic: boom", "goroutine 1 [running]:", "main.get(0x0)", "\t/go/src/shop/cache.go:9 +0x1"}
	r := genericReport(2, slices.Insert(slices.Clone(own), 2, "panic({0x6f, 0xc0})", "\t/usr/local/go/src/runtime/panic.go:770 +0x132")...)
	if !slices.Equal(r.Rest, own) {
		t.Errorf("got %q, want %q", r.Rest, own)
	}
}

func TestLogFloodHidesNothingRare(t *testing.T) {
	rare := []string{"12:00:00 ERROR disk is read-only", "switching to the standby", "12:00:00 INFO config reloaded"}
	for _, flood := range []string{"12:00:00 INFO user WORD came", "12:00:00 WARN WORD is slow", "12:00:00 ERROR user WORD is unknown"} {
		lines := numberedLines(4000, flood)
		lines = append(slices.Insert(lines, 1500, rare...), "panic: the end")
		r := genericReport(0, lines...)
		shown := strings.Join(r.Rest, "\n")
		wantFacts(t, flood, shown, append(rare, "panic: the end")...)
		if len(shown) > 2*errorRoom {
			t.Errorf("%s: %d bytes are shown", flood, len(shown))
		}
		for level, table := range r.generic.tables {
			if len(table.groups) == 4000 || table.size > maxTableBytes {
				t.Errorf("%s: the %v table holds %d groups in %d bytes", flood, logLevel(level), len(table.groups), table.size)
			}
		}
	}
}

func TestLogEndlessTraceKeepsBothEnds(t *testing.T) {
	r := genericReport(1, slices.Concat([]string{"Traceback (most recent call last):"},
		numberedLines(1000, `  File "a.py", line NUM, in f`), []string{"RecursionError: too deep"})...)
	wantFacts(t, "a long trace", strings.Join(r.Rest, "\n"), "line 0,", "… 801 lines", "line 999,", "RecursionError")
}

func TestLogAccountsForEveryLine(t *testing.T) {
	kinds := []string{"12:00:00 INFO job NUM", "12:00:00 INFO WORD", "12:00:00 WARN slow NUM", "12:00:00 ERROR WORD", "12:00:00 ERROR no NUM",
		"    at f (a.js:1:1)", "    at g (node_modules/b.js:1:1)", "Traceback (most recent call last):", "KeyError: NUM", "plain", ""}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		lines := make([]string, 100+random.IntN(200))
		for i := range lines {
			lines[i] = fmt.Sprintf("api-%d | %s", random.IntN(3), numberedLines(8, kinds[random.IntN(len(kinds))])[random.IntN(8)])
		}
		rest := genericReport(0, lines...).Rest
		account, total := rest[len(rest)-1], 0
		for word := range strings.FieldsSeq(account) {
			n, _ := strconv.Atoi(word)
			total += max(n, 0)
		}
		if total != len(lines) || !strings.HasPrefix(account, fmt.Sprintf("lines: %d shown", len(rest)-1)) {
			t.Fatalf("%q, for %d lines of which %d are shown", account, len(lines), len(rest)-1)
		}
	}
}

func TestUnknownOutput(t *testing.T) {
	steps := numberedLines(100, "step NUM")
	got := strings.Join(genericReport(1, slices.Insert(steps, 50, "cp: cannot stat 'a'")...).Rest, ";")
	want := "step 0;step 1;step 2;step 3;step 4;… 43 lines;step 48;step 49;cp: cannot stat 'a';step 50;step 51;step 52;… 37 lines;" +
		"step 90;step 91;step 92;step 93;step 94;step 95;step 96;step 97;step 98;step 99"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestUnknownOutputKeepsEachPlace(t *testing.T) {
	var lines []string
	files := numberedLines(40, "src/WORD.js")
	for _, file := range files {
		lines = append(lines, file, "  1:10  error  'x' is not defined  no-undef", "")
	}
	shown := strings.Join(genericReport(1, lines...).Rest, "\n")
	for _, file := range files {
		wantFacts(t, "a linter's report", shown, file+"\n  1:10  error")
	}
}

func BenchmarkLog(b *testing.B) {
	log := strings.Join(numberedLines(10000, "api-1  | 2026-07-10T12:00:00.207Z INFO req=a6a3NUM GET /carts/NUM 200 70ms"), "\n")
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		Text(Command{}, log, 0)
	}
}
