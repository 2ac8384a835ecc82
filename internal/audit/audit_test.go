package audit

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/diag"
)

func filesIn(dir string) Files {
	return Files{Log: filepath.Join(dir, "work", "audit.log"), Head: filepath.Join(dir, "state", "head"), Key: filepath.Join(dir, "state", "key")}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, f Files) *Log {
	t.Helper()
	l, err := Open(f, true)
	must(t, err)
	t.Cleanup(func() { l.Close() })
	return l
}

// add appends n entries, as a new process would.
func add(t *testing.T, f Files, n int) Files {
	t.Helper()
	l := open(t, f)
	for range n {
		must(t, l.Append(Entry{Action: "write", Target: "/a", Decision: "allow"}))
	}
	must(t, l.Close())
	return f
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	must(t, os.WriteFile(path, data, 0o600))
}

func linesOf(t *testing.T, path string) []string {
	t.Helper()
	return slices.Collect(strings.Lines(string(read(t, path))))
}

func verifies(t *testing.T, f Files, want int64) {
	t.Helper()
	if got, err := Verify(f); got != want || err != nil {
		t.Fatalf("got %d entries and %v, want %d", got, err, want)
	}
}

func fails(t *testing.T, f Files, want string) {
	t.Helper()
	if _, err := Verify(f); !diag.Is(err, diag.BadValue) || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want a fault with %q", err, want)
	}
}

func TestEntriesSurvive(t *testing.T) {
	f := filesIn(t.TempDir())
	want := Entry{
		Run: "r", Principal: "ci", Builtin: "rm", Action: "remove", Target: "a\xff\xfe\n\"<é\x00", Classes: []string{"destructive"},
		Decision: "ask", Rule: "strict", Meta: map[string]any{"n": json.Number("9007199254740993"), "mac": strings.Repeat("x", 200_000)},
	}
	must(t, open(t, f).Append(want))
	var got []Entry
	must(t, Read(f, func(e Entry) error { got = append(got, e); return nil }))
	if want.Seq, want.Time = 1, got[0].Time; want.Time.IsZero() || !reflect.DeepEqual(got, []Entry{want}) {
		t.Errorf("got %.300v", got)
	}
}

func TestFormatIsAsDocumented(t *testing.T) {
	f := add(t, filesIn(t.TempDir()), 2)
	prev := strings.Repeat("0", 64)
	for i, line := range linesOf(t, f.Log) {
		var got struct {
			V, Seq    int
			Prev, Mac string
		}
		must(t, json.Unmarshal([]byte(line), &got))
		mac := hmac.New(sha256.New, bytes.TrimSpace(read(t, f.Key)))
		mac.Write([]byte(line[:strings.LastIndex(line, `,"mac":`)]))
		if got.V != 1 || got.Seq != i+1 || got.Prev != prev || got.Mac != fmt.Sprintf("%x", mac.Sum(nil)) {
			t.Errorf("unexpected line %s", line)
		}
		prev = got.Mac
	}
}

func TestTamperingIsNamedAndNotLaundered(t *testing.T) {
	other := add(t, filesIn(t.TempDir()), 4)
	for _, c := range []struct{ lines, want string }{
		{"1 edit 3 4", "entry 2 was edited"},
		{"1 2 3 edit", "entry 4 was edited"},
		{"crlf 2 3 4", "CRLF"},
		{"1 3 4", "entry 2 was removed"},
		{"3 4", "entries 1 to 2 were removed"},
		{"1 3 2 4", "entry 2 is out of order"},
		{"1 2 2 3 4", "line 3 was inserted"},
		{"1 junk 2 3 4", "line 2 was inserted"},
		{"1 2 3 4 junk", "line 5 was inserted"},
		{"1 2 3 4 4", "line 5 was inserted"},
		{"1 foreign 3 4", "entry 2 belongs to another log"},
		{"swapped", "entry 4 belongs to another log"},
		{"1 2 3", "entry 4 was cut off"},
		{"1 half", "entries 2 to 4 were cut off"},
		{"", "entries 1 to 4 were cut off"},
		{"1 2 3 padding", "entry 4 was cut off"},
	} {
		t.Run(c.lines, func(t *testing.T) {
			f := filesIn(t.TempDir())
			f.Key = other.Key
			own := linesOf(t, add(t, f, 4).Log)
			pieces := map[string]string{
				"1": own[0], "2": own[1], "3": own[2], "4": own[3], "junk": "{}\n", "half": own[1][:50], "padding": strings.Repeat(" ", len(own[3])),
				"edit": strings.Replace(own[1], "allow", "deny!", 1), "crlf": strings.Replace(own[0], "\n", "\r\n", 1),
				"foreign": linesOf(t, other.Log)[1], "swapped": string(read(t, other.Log)),
			}
			var text []byte
			for _, name := range strings.Fields(c.lines) {
				text = append(text, pieces[name]...)
			}
			write(t, f.Log, text)
			fails(t, f, c.want)
			fails(t, add(t, f, 6), "does not verify")
		})
	}
}

func TestEveryChangedByteAndEveryCutShows(t *testing.T) {
	f := add(t, filesIn(t.TempDir()), 2)
	log := read(t, f.Log)
	for i := range log {
		changed := slices.Clone(log)
		changed[i] ^= 0x20
		for _, text := range [][]byte{changed, log[:i]} {
			write(t, f.Log, text)
			fails(t, f, "does not verify")
		}
	}
}

func TestRemovedLogShows(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed")
	}
	f := add(t, filesIn(t.TempDir()), 2)
	l := open(t, f)
	must(t, os.RemoveAll(filepath.Dir(f.Log)))
	fails(t, f, "entries 1 to 2 were cut off")
	must(t, l.Append(Entry{}))
	fails(t, f, "entries 1 to 2 were removed")
	var seen []int64
	if err := Read(f, func(e Entry) error { seen = append(seen, e.Seq); return nil }); err == nil || !slices.Equal(seen, []int64{3}) {
		t.Errorf("read %v, with %v", seen, err)
	}
}

func TestLostOrForgedHeadShows(t *testing.T) {
	f := add(t, filesIn(t.TempDir()), 3)
	write(t, f.Log, []byte(linesOf(t, f.Log)[0]))
	for _, forged := range [][]byte{bytes.Replace(read(t, f.Head), []byte(`"seq":3`), []byte(`"seq":1`), 1), read(t, f.Log)} {
		write(t, f.Head, forged)
		fails(t, f, "was edited")
		if _, err := Open(f, false); !diag.Is(err, diag.BadValue) {
			t.Errorf("opening gave %v", err)
		}
	}
	must(t, os.Remove(f.Head))
	fails(t, f, "was lost")
	fails(t, add(t, f, 0), "was lost")
	fails(t, add(t, f, 3), "new chain")
}

func TestCrashAtEveryByte(t *testing.T) {
	for _, before := range []int{0, 2} {
		f := add(t, filesIn(t.TempDir()), before)
		head, start := read(t, f.Head), len(read(t, f.Log))
		log := read(t, add(t, f, 1).Log)
		for end := start; end <= len(log); end++ {
			write(t, f.Head, head)
			write(t, f.Log, log[:end])
			whole := int64(bytes.Count(log[:end], []byte("\n")))
			verifies(t, f, whole)
			verifies(t, add(t, f, 1), whole+1)
		}
		// The entry that the crash left unanchored is now as safe as any.
		write(t, f.Log, log[:start])
		fails(t, f, "cut off")
	}
}

func TestKeys(t *testing.T) {
	f := filesIn(t.TempDir())
	if _, err := Open(f, false); !diag.Is(err, diag.NotFound) {
		t.Errorf("no key gave %v", err)
	}
	key := string(bytes.TrimSpace(read(t, add(t, f, 1).Key)))
	write(t, f.Key, []byte("\ufeff"+key+"\r\n"))
	verifies(t, f, 1)
	write(t, f.Key, []byte(key[:31]+"\n"))
	fails(t, f, "has 31 bytes")
	write(t, f.Key, []byte("\xff"+key[:30]+"\n"))
	fails(t, f, "another key")
}

func TestFilesArePrivateAndLinksRefused(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	f := add(t, filesIn(t.TempDir()), 1)
	for _, path := range []string{f.Log, f.Head, f.Key, filepath.Dir(f.Key)} {
		info, err := os.Stat(path)
		if must(t, err); info.Mode()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
	l, elsewhere := open(t, f), filepath.Join(t.TempDir(), "elsewhere")
	must(t, os.Remove(f.Log))
	must(t, os.Symlink(elsewhere, f.Log))
	if err := l.Append(Entry{}); !diag.Is(err, diag.IO) || !strings.Contains(err.Error(), "is a symbolic link") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(elsewhere); err == nil {
		t.Error("the link was followed")
	}
}

func TestRefusedEntriesLeaveNoTrace(t *testing.T) {
	f := filesIn(t.TempDir())
	if _, err := Verify(f); !diag.Is(err, diag.NotFound) {
		t.Errorf("no log gave %v", err)
	}
	l := open(t, f)
	var deep any
	for range 10_001 {
		deep = []any{deep}
	}
	for _, e := range []Entry{{Target: strings.Repeat("x", maxLine)}, {Meta: map[string]any{"a": func() {}}}, {Meta: map[string]any{"a": deep}}} {
		if err := l.Append(e); !diag.Is(err, diag.BadValue) {
			t.Errorf("got %v", err)
		}
	}
	must(t, l.Close())
	if err := l.Append(Entry{}); !diag.Is(err, diag.IO) {
		t.Errorf("a closed log gave %v", err)
	}
	verifies(t, f, 0)
}

func TestLaterVersion(t *testing.T) {
	f := add(t, filesIn(t.TempDir()), 0)
	s, err := loadKey(f.Key, false)
	must(t, err)
	for _, c := range [][2]string{{f.Log, entryDomain}, {f.Head, headDomain}} {
		line, _ := s.seal(c[1], []byte(`{"v":2,"seq":"new"}`))
		write(t, c[0], append(line, '\n'))
		if _, err := Verify(f); !diag.Is(err, diag.Unimplemented) || !strings.Contains(err.Error(), c[0]) {
			t.Errorf("got %v", err)
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	l := open(b, filesIn(b.TempDir()))
	for b.Loop() {
		must(b, l.Append(Entry{Run: "1a2b3c", Builtin: "file.write", Action: "write", Target: "/src/main.go", Classes: []string{"write_local"}, Decision: "allow", Rule: "strict"}))
	}
}
