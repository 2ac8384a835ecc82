package repl

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/ish-lang/ish"
)

func newSession(t *testing.T) *ish.Session {
	if runtime.GOOS == "windows" {
		t.Skip("the names of these files need Unix")
	}
	dir := t.TempDir()
	for name, mode := range map[string]os.FileMode{
		"data/a b.txt": 0o600, "data/it's $x": 0o600, "data/.hidden": 0o600, "data/esc\x1b[2J": 0o600,
		"bin/deploy": 0o700, "bin/depends.txt": 0o600,
	} {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, name), nil, mode))
	}
	session, err := ish.NewSession(ish.Options{Dir: dir, Env: []string{"HOME=" + dir, "PATH=" + filepath.Join(dir, "bin")}})
	check(t, err)
	t.Cleanup(func() { check(t, session.Close()) })
	_, err = session.Eval(t.Context(), ish.Script{Source: `
		let config = {server: {port: 1, "two words": 2}, hosts: [{name: "a"}]}
		let rows = [{name: "a", owner: {id: 1}}, {name: "b", note: ""}]
		let größe = 1
		fn my_helper() {}`})
	check(t, err)
	return session
}

func TestCompletion(t *testing.T) {
	session := newSession(t)
	for text, want := range map[string][]string{
		"sort_b":           {"sort_by"},
		"1 + my_h":         {"my_helper"},
		"grö":              {"größe"},
		"fina":             {"finally"},
		"[...conf":         {"config"},
		"math.sq":          {"sqrt"},
		"1 # conf":         nil,
		"1 # \"\nconf":     {"config"},
		`"${conf`:          {"config"},
		"`echo ${config.s": {"server"},
		"[\n":              {"  "},

		"config.":           {"hosts", "server"},
		"config?.server.":   {"port"},
		"[config.hosts[0].": {"name"},
		"config.absent.":    nil,
		"rows | first().":   nil,
		"1.":                nil,

		"rows | .":                              {"name", "note", "owner"},
		"let x = rows | take(1) | where(.no":    {"note"},
		"rows | where(.name == \"|\" || .ow":    {"owner"},
		"rows |\n map({id: .owner.":             {"id"},
		"print(config.hosts | where(contains(.": {"name"},
		"ls(\".\") | where(.is_d":               {"is_dir"},
		"rows | count_by(.name) | where(.":      {"count", "key"},
		"rows | len; where(.":                   nil,

		`open("da`:        {"data/"},
		`open("data/`:     {"a b.txt", `it's \$x`},
		`open('data/`:     {"a b.txt"},
		`open("data/.`:    {".hidden"},
		"`cat data/":      {`a\ b.txt`, `it\'s\ \$x`},
		"`cat data/a\\ ":  {`a\ b.txt`},
		"`cat \"data/a ":  {"a b.txt"},
		"`cat ~/bin/dep":  {"depends.txt", "deploy"},
		"`dep":            {"deploy"},
		"`ls | A=1 dep":   {"deploy"},
		"`./bin/dep":      {"deploy"},
		"`sort <da":       {"data/"},
		"`ls` | sort_b":   {"sort_by"},
		`open("nowhere/a`: nil,
	} {
		split := strings.LastIndexByte(text, '\n') + 1
		line := text[split:]
		head, got, tail := completer{session: session, earlier: text[:split]}.complete(line+")", utf8.RuneCountInString(line))
		if strings.Join(got, "\n") != strings.Join(want, "\n") || tail != ")" {
			t.Errorf("%q: got %q before %q, want %q", text, got, tail, want)
		} else if len(got) > 0 && !strings.HasPrefix(head+got[0], line) {
			t.Errorf("%q became %q", text, head+got[0])
		}
	}
}

func TestCompletedPathsNameTheirFiles(t *testing.T) {
	session := newSession(t)
	for opening, closing := range map[string]string{`is_file("data/`: `")`, `is_file('data/`: `')`, "!!`/bin/test -f data/": "`"} {
		head, choices, _ := completer{session: session}.complete(opening, len(opening))
		for _, choice := range choices {
			if got, err := session.Run(t.Context(), ish.Script{Source: head + choice + closing}); got.String() != "true" {
				t.Errorf("%s gives %v, %v", head+choice+closing, got, err)
			}
		}
	}
}

func TestCompletionKeepsWhatWasTyped(t *testing.T) {
	session := newSession(t)
	pieces := append(strings.Split("\"'`\\#|.,;()[]{}?~/é 0"+newlineMark, ""), "${", "rows", "config", "data", "ls", "||")
	rapid.Check(t, func(t *rapid.T) {
		line := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "line"), "")
		head, choices, _ := completer{session: session}.complete(line, utf8.RuneCountInString(line))
		for _, choice := range choices {
			if !strings.HasPrefix(head+choice, line) {
				t.Fatalf("%q became %q", line, head+choice)
			}
		}
	})
}

func TestKeywordsAreTheLexers(t *testing.T) {
	lexer, err := os.ReadFile("../../grammar/IshLexer.g4")
	check(t, err)
	var want []string
	for _, match := range regexp.MustCompile(`(?m)^[A-Z]+ *: '([a-z]+)';`).FindAllSubmatch(lexer, -1) {
		want = append(want, string(match[1]))
	}
	if diff := cmp.Diff(want, strings.Fields(keywords)); diff != "" {
		t.Error(diff)
	}
}
