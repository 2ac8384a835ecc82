package secret

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// noise gives letters and digits, so that no secret is written in this file.
func noise(n int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	random, b := rand.New(rand.NewPCG(uint64(n), 1)), make([]byte, n)
	for i := range b {
		b[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(b)
}

func armor(word string) string { return "-----" + word + " RSA PRIVATE" + " KEY-----" }

func known() []string {
	return []string{"plum tree 42", `a"b&c\d-99`, "tree 42 and more", "night-owl-7", "first line 1\nsecond line 2", "true", "postgres", "12345678", "/tmp/agent.1"}
}

// examples are texts in which what must be hidden is between ‹ and ›.
func examples() []string {
	return []string{
		"‹ghp_" + noise(36) + "›", "a ‹github_pat_" + noise(22) + "_" + noise(59) + "›.", "‹sk-ant-api03-" + noise(90) + "›", "(‹sk-" + noise(48) + "›)",
		"‹AKIA" + strings.ToUpper(noise(16)) + "›", "‹AIza" + noise(35) + "›", "‹xoxb-123-" + noise(24) + "›", "‹sk_live_" + noise(24) + "›",
		"\x1b[1;31m‹hf_" + noise(34) + "›\x1b[0m", `a\n‹glpat-` + noise(20) + "›", "\x00‹npm_" + noise(36) + "›\xff",
		"‹eyJ" + noise(30) + ".eyJ" + noise(700) + "." + noise(43) + "›. Next",
		armor("BEGIN") + "\n‹" + noise(64) + "›\n‹+/" + noise(62) + "›\n‹" + noise(6) + "==›\n" + armor("END") + "\n" + noise(64),
		armor("BEGIN") + "\r\nProc-Type: 4,ENCRYPTED\r\n\r\n  3\t‹" + noise(64) + "›\r\ndone\r\n",
		`{"k":"` + armor("BEGIN") + `\n‹` + noise(64) + `\n` + noise(9) + `\/` + noise(54) + `\nAQ==›\n` + armor("END") + `\n"}`,
		"postgres://me:‹p@ss1›@db:5432/x", "redis://:‹word›@db", "https://‹ghp_" + noise(36) + "›:‹x-oauth›@host",
		"> Authorization: Basic ‹" + noise(12) + "›\r", `{"authorization": "Bearer ‹` + noise(9) + `›"}`, "use Bearer ‹" + noise(40) + "›",
		"DB_PASSWORD=‹swordfish›", `DB_PASSWORD=‹ab\c&d1›; next`,
		`"\"` + armor("BEGIN") + `\\n‹` + noise(64) + `\\n` + noise(64) + `›\\n\u003e‹` + noise(64) + `›\""`,
		"export API_KEY='‹" + noise(20) + "›'", "password: ‹hunter2›", `password = "‹swordfish›"`, "?api_key=‹" + noise(20) + "›&x=1",
		"aws_secret_access_key = ‹" + noise(19) + "/" + noise(20) + "›", "--token=‹" + noise(24) + "›", "//host/:_authToken=‹" + noise(24) + "›",
		`{"password": "‹a\"b1\\›", "n": 1}`, `{"body": "{\"clientSecret\":\"‹x1\\\"` + noise(20) + `›\"}"}`, `["DB_PASS=‹abc123›","x"]`, `'passphrase' => '‹four odd small words›'`,
		"a‹plum tree 42›b", "‹plum tree 42 and more›", `"‹a\"b\u0026c\\d-99›"`, "‹plum+tree+42›", "‹second line 2›", `"\n‹ight-owl-7›"`,

		`{"max_tokens": 4096, "input_tokens": 123456789, "password": 12345678, "secret": null}`, `{"token": "apv_` + noise(26) + `"}`,
		"API_KEY=" + Placeholder("API_KEY"), "TOKEN=$GITHUB_TOKEN", `token: "${{ secrets.X1 }}"`, "API_KEY=<your key>", "API_KEY=your_key_123",
		"commit " + strings.Repeat("3fa9c01b7e", 4), `"token": "123e4567-e89b-12d3-a456-426614174000"`, `"next_page_token": "` + noise(30) + `"`,
		"password = read_password()", "password := args.password2", "f(password=password)", "password: string", "secret = sha256.Sum256(x)", "if token == other1234 {",
		`"password": "Enter your password"`, `"password": "Password"`, "PASSWORD_FILE=/run/secrets/db1", `"cache_key": "` + noise(30) + `"`, `["password=",1234567,"x"]`,
		"http://localhost:8080/a@b", "http://h:80?to=a@b", "https://me:${PASS}@host", "git@host:a/b", "task-" + noise(30), "sk-learn-is-a-library-for-python-3",
		"Authorization: Bearer $TOKEN", "authorization: failed because of", "/etc/passwd:root1:x", `const header = "` + armor("BEGIN") + `"`,
		"true postgres 12345678 /tmp/agent.1", "tokens: 1200", "",
	}
}

func split(example string) (text, want string) {
	for {
		before, rest, found := strings.Cut(example, "‹")
		text, want = text+before, want+before
		if !found {
			return text, want
		}
		hidden, after, _ := strings.Cut(rest, "›")
		text, want, example = text+hidden, want+marker, after
	}
}

func TestRedact(t *testing.T) {
	r := NewRedactor(known())
	for _, example := range examples() {
		text, want := split(example)
		if got := r.Redact(text); got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
		if again := r.Redact(want); again != want {
			t.Errorf("%q changed again, to %q", want, again)
		}
	}
}

func stream(r *Redactor, text string, size func() int) string {
	var out strings.Builder
	w := r.Writer(&out)
	for text != "" {
		n := min(size(), len(text))
		_, _ = w.Write([]byte(text[:n]))
		text = text[n:]
	}
	_ = w.Flush()
	return out.String()
}

// jumble joins examples and scraps of them.
func jumble(random *rand.Rand, all []string) (text string) {
	for range 1 + random.IntN(8) {
		part, _ := split(all[random.IntN(len(all))])
		if cut := random.IntN(3*len(part) + 1); cut < len(part) {
			part = []string{part[:cut], part[cut:]}[random.IntN(2)]
		}
		text += part + []string{"", " ", "\n", `"`, `\`, "'"}[random.IntN(6)]
	}
	return text
}

func TestWritesMayBeCutAnywhere(t *testing.T) {
	r, all, random := NewRedactor(known()), examples(), rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text, most := jumble(random, all), 1<<random.IntN(9)
		if got, want := stream(r, text, func() int { return 1 + random.IntN(most) }), r.Redact(text); got != want {
			t.Fatalf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestJSONStaysValid(t *testing.T) {
	r, all, random := NewRedactor(known()), examples(), rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		text, _ := json.Marshal(map[string]any{jumble(random, all): 1234567, "password": jumble(random, all), "z": []any{jumble(random, all), 1234567, "'"}})
		if random.IntN(2) == 0 {
			text, _ = json.MarshalIndent([]string{string(text), "x"}, "", " ")
		}
		if got := r.Redact(string(text)); !json.Valid([]byte(got)) {
			t.Fatalf("%s\nbecame\n%s", text, got)
		}
	}
}

func TestWriterHoldsBackLittle(t *testing.T) {
	for text, held := range map[string]string{
		"Password: ": "", "Continue? [y/N] ": "", "\r 42% ....": "", "TOKEN=\n": "", armor("BEGIN") + "\n": "",
		"see ghp_abc": "ghp_abc", "a plum tr": "plum tr", "TOKEN=ab": "ab", strings.Repeat("z", 1<<20): "",
	} {
		var out strings.Builder
		w := NewRedactor(known()).Writer(&out)
		_, _ = w.Write([]byte(text))
		if got := text[out.Len():]; got != held || len(w.scanner.text) > 3*lookBehind {
			t.Errorf("%.40q: held %.40q and kept %d bytes", text, got, len(w.scanner.text))
		}
	}
	w := NewRedactor(nil).Writer(io.Discard)
	if _, _ = w.Write([]byte("TOKEN=" + noise(1<<20))); len(w.scanner.text) > 2*maxSecret {
		t.Errorf("kept %d bytes of an endless value", len(w.scanner.text))
	}
}

func TestBinaryDataPasses(t *testing.T) {
	data := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	if stream(NewRedactor(known()), string(data), func() int { return 4093 }) != string(data) {
		t.Error("the data changed")
	}
}

func TestConcurrentWrites(t *testing.T) {
	var out bytes.Buffer
	var writers sync.WaitGroup
	w := NewRedactor(known()).Writer(&out)
	for range 100 {
		writers.Go(func() { fmt.Fprintln(w, "a plum tree 42") })
	}
	writers.Wait()
	if out.String() != strings.Repeat("a [REDACTED]\n", 100) {
		t.Error(out.String())
	}
}

// goSources gives the Go files under GOROOT/src, down to three folders deep, without the tests, which hold keys.
func goSources(t testing.TB) (sources []string) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	for _, pattern := range []string{"*/*.go", "*/*/*.go", "*/*/*/*.go"} {
		names, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "src", pattern))
		for _, name := range names {
			if data, err := os.ReadFile(name); err == nil && !strings.HasSuffix(name, "_test.go") {
				sources = append(sources, string(data))
			}
		}
	}
	if err != nil || sources == nil {
		t.Skip("needs go and its sources")
	}
	return sources
}

func TestFalseAlarmsInGoSources(t *testing.T) {
	r, size, alarms := NewRedactor(nil), 0, 0
	for _, source := range goSources(t) {
		size += len(source)
		for line := range strings.Lines(r.Redact(source)) {
			if strings.Contains(line, marker) && !strings.Contains(source, line) {
				alarms++
				t.Log(strings.TrimSpace(line))
			}
		}
	}
	t.Logf("%d lines changed in %d MB", alarms, size/1e6)
	if alarms > size/2e6 {
		t.Error("more than one line in 2 MB changed")
	}
}

func BenchmarkWriter(b *testing.B) {
	for name, text := range map[string]string{
		"source":  strings.Join(goSources(b), "")[:8<<20],
		"log":     strings.Repeat("2026-01-02T10:11:12Z level=info msg=\"request served\" path=/v1/items status=200 took=12ms\n", 1<<14),
		"json":    strings.Repeat(`{"id":1234,"name":"widget","url":"https://site.test/a","description":"a thing","max_tokens":4096}`+"\n", 1<<14),
		"hostile": strings.Repeat("token=", 1<<16),
	} {
		b.Run(name, func(b *testing.B) {
			w, data := NewRedactor(known()).Writer(io.Discard), []byte(text)
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				_, _ = w.Write(data)
			}
		})
	}
}
