package ish_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ish-lang/ish"
)

func giving(signature string, effects ish.Effects, result any, err error) ish.Builtin {
	return ish.Builtin{Signature: signature, Summary: "Serves a test.", Effects: effects, Run: func(*ish.Call, []ish.Value) (any, error) { return result, err }}
}

// shown gives what a model would be told of some code.
func shown(t *testing.T, tool *ish.Tool, language, code string) string {
	t.Helper()
	arguments, _ := json.Marshal(map[string]string{"language": language, "code": code})
	text, _ := tool.Call(t.Context(), arguments)
	return text
}

func newTool(t *testing.T, options ish.Options) *ish.Tool {
	t.Helper()
	tool, err := ish.NewTool(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tool.Session.Close() })
	return tool
}

func TestBuiltins(t *testing.T) {
	tool := newTool(t, ish.Options{Limits: ish.Limits{Time: time.Minute}, Builtins: []ish.Builtin{
		giving("shop.order() -> Record", ish.Pure, struct{ Z, A any }{1, []float64{1.5}}, nil),
		giving("shop.price() -> Float", ish.Pure, 2.0, nil),
		giving("raw() -> String", ish.Pure, []byte{0xff, 0}, nil),
		giving("liar() -> Int", ish.Pure, "one", nil),
		giving("channel() -> Any", ish.Pure, make(chan int), nil),
		giving("fails() -> Null", ish.Pure, nil, errors.New("no stock")),
		giving("coded() -> Null", ish.Pure, nil, fmt.Errorf("wrapped: %w", &ish.Error{Code: "E_NOT_FOUND", Message: "no order", Hint: "list them"})),
		{Signature: "panics() -> Null", Effects: ish.Pure, Run: func(*ish.Call, []ish.Value) (any, error) { panic("boom") }},
		{Signature: `given(a: Any, b: Int = 7, ...more: String) -> Array`, Effects: ish.Pure, Run: func(_ *ish.Call, args []ish.Value) (any, error) {
			return args, nil
		}},
		{Signature: "same(x: Any) -> Any", Effects: ish.Pure, Run: func(_ *ish.Call, args []ish.Value) (any, error) { return args[0], nil }},
		{Signature: "peek() -> String", Effects: ish.Pure, Run: func(c *ish.Call, _ []ish.Value) (any, error) { return c.ReadFile("go.mod") }},
	}})
	for code, want := range map[string]string{
		`shop.order()`:                     `{Z: 1, A: [1.5]}`,
		`shop.price()`:                     `2.0`,
		`raw() | base64_encode`:            `/wA=`,
		`[given(null), 1 | given(2, "x")]`: `[[null, 7], [1, 2, "x"]]`,
		`range(3) | par_map(same) | same`:  `[0, 1, 2]`,
		`let mut a = [1]; a[0] = 2; let b = same(a); a[0] = 3; b`: `[2]`,
		`given(1, "two")`:                      `E_BAD_ARG`,
		`same(fn() => 1)`:                      `E_BAD_VALUE`,
		`liar()`:                               `liar is declared to give Int`,
		`channel()`:                            `E_BAD_VALUE`,
		`try { fails() } catch e { e.code }`:   `E_TOOL_FAILED`,
		`coded()`:                              `E_NOT_FOUND: no order; hint: list them`,
		`panics()`:                             `panics panicked: boom`,
		`peek()`:                               `E_POLICY_DENY`,
		`help("shop.order")`:                   `Serves a test.`,
		`help() | where(.name == "raw") | len`: `1`,
		`shop.ordre()`:                         `shop has no member ordre`,
	} {
		if got := shown(t, tool, "ish", code); !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", code, got, want)
		}
	}
	if got := shown(t, newTool(t, ish.Options{}), "ish", "raw()"); !strings.Contains(got, "E_UNKNOWN_BUILTIN") {
		t.Errorf("another session has the builtin: %s", got)
	}
}

func TestBadDeclarationsAreRefused(t *testing.T) {
	run := func(*ish.Call, []string) error { return nil }
	bad := []ish.Options{
		{Builtins: []ish.Builtin{giving("f() -> Int", 0, 1, nil)}},
		{Builtins: []ish.Builtin{{Signature: "f() -> Int", Effects: ish.Pure}}},
		{Builtins: []ish.Builtin{giving("f() -> Int", ish.Pure, 1, nil), giving("f() -> Int", ish.Pure, 1, nil)}},
		{Commands: []ish.Command{{Name: "a/b", Effects: ish.Pure, Run: run}}},
		{Commands: []ish.Command{{Name: "a", Run: run}}},
		{Commands: []ish.Command{{Name: "a", Effects: ish.Pure}}},
		{Commands: []ish.Command{{Name: "a", Effects: ish.Pure, Run: run}, {Name: "a", Effects: ish.Pure, Run: run}}},
	}
	for _, signature := range []string{
		"", "f", "f(", "f() ->", "f(x) -> Int", "a b() -> Int", "a.b.c() -> Int", "len() -> Int", "file.mine() -> Int", "bash.mine() -> Int",
		"f(x: int) -> Int", "f(x: Stream<Int>) -> Int", "f(...x: fn() -> Int) -> Int",
	} {
		bad = append(bad, ish.Options{Builtins: []ish.Builtin{giving(signature, ish.Pure, 1, nil)}})
	}
	for _, options := range bad {
		if _, err := ish.NewSession(options); codeOf(err) != "E_BAD_ARG" {
			t.Errorf("%+v %+v gave %v", options.Builtins, options.Commands, err)
		}
	}
}

func codeOf(err error) string {
	if e, ok := errors.AsType[*ish.Error](err); ok {
		return e.Code
	}
	return ""
}

func testCommands() []ish.Command {
	return []ish.Command{
		{Name: "shout", Effects: ish.Pure, Run: func(c *ish.Call, args []string) error {
			for lines := bufio.NewScanner(c.Stdin); lines.Scan(); {
				if _, err := fmt.Fprintln(c.Stdout, strings.ToUpper(lines.Text())+strings.Join(args, "")); err != nil {
					return err
				}
			}
			return nil
		}},
		{Name: "endless", Effects: ish.Pure, Run: func(c *ish.Call, _ []string) (err error) {
			for err == nil {
				_, err = io.WriteString(c.Stdout, "y\n")
			}
			return err
		}},
		{Name: "note", Effects: ish.ReadLocal | ish.WriteLocal, Run: func(c *ish.Call, args []string) error {
			text, err := c.Getenv("NOTE")
			return errors.Join(err, c.WriteFile(args[0], []byte(text)))
		}},
		{Name: "fails", Effects: ish.Pure, Run: func(*ish.Call, []string) error { return errors.New("no stock") }},
		{Name: "three", Effects: ish.Pure, Run: func(*ish.Call, []string) error { return &ish.Error{Status: 3} }},
		{Name: "panics", Effects: ish.Pure, Run: func(*ish.Call, []string) error { panic("boom") }},
		{Name: "waits", Effects: ish.Pure, Run: func(c *ish.Call, _ []string) error { <-c.Context().Done(); return c.Context().Err() }},
	}
}

func TestCommands(t *testing.T) {
	for name, options := range map[string]ish.Options{"real": {Dir: t.TempDir()}, "sandbox": {Sandbox: &ish.Sandbox{}}} {
		options.Commands, options.Limits.Time = testCommands(), 10*time.Second
		tool := newTool(t, options)
		for _, c := range [][3]string{
			{"bash", `echo hi | shout ! | shout`, "HI!"},
			{"zsh", `shout <<< hi`, "HI"},
			{"pwsh", `"hi" | shout`, "HI"},
			{"ish", "\"hi\" | `shout ?`", "HI?"},
			{"bash", `endless | { read -r line; echo $line; }; echo ${PIPESTATUS[0]}`, "y\n141"},
			{"bash", `(cd . && NOTE=kept note out); echo $(<out)`, "kept"},
			{"bash", `fails; echo $?`, "1\n[stderr]\nfails: no stock"},
			{"bash", `three`, "[exit status 3]"},
			{"bash", `panics 2>&1 || echo on`, "panics: panics panicked: boom\non"},
			{"bash", `waits & kill $!; wait $! 2>/dev/null; echo $?`, "143"},
			{"bash", `command -v shout`, "/usr/bin/shout"},
		} {
			if got := shown(t, tool, c[0], c[1]); got != c[2] {
				t.Errorf("%s: %s gave %q, want %q", name, c[1], got, c[2])
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		if _, err := tool.Session.Run(ctx, ish.Script{Language: "bash", Source: "waits"}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: a cancelled command gave %v", name, err)
		}
		cancel()
	}
}

func TestPolicyJudgesDeclaredEffects(t *testing.T) {
	home := t.TempDir()
	workspace := filepath.Join(home, "work")
	if err := os.Mkdir(workspace, 0o700); err != nil {
		t.Fatal(err)
	}
	for effects, allowed := range map[ish.Effects]bool{ish.Pure: true, ish.ReadLocal: true, ish.Network: false, ish.Destructive: false} {
		calls := 0
		session := newTool(t, ish.Options{
			Policy: "strict", Dir: workspace, Env: []string{"HOME=" + home, "IRONSHELL_STATE_DIR=" + t.TempDir()},
			Builtins: []ish.Builtin{{Signature: "act() -> Null", Effects: effects, Run: func(*ish.Call, []ish.Value) (any, error) { calls++; return ish.Value{}, nil }}},
			Commands: []ish.Command{{Name: "act", Effects: effects, Run: func(*ish.Call, []string) error { calls++; return nil }}},
		}).Session
		for _, script := range []ish.Script{{Source: "act()"}, {Source: "act", Language: "bash"}} {
			calls = 0
			plan, err := session.Explain(t.Context(), script)
			if err != nil || (plan.Verdict == "allow") != allowed {
				t.Errorf("%s with %v is explained as %v, %v", script.Source, effects, plan.Record, err)
			}
			if _, err := session.Run(t.Context(), script); (err == nil) != allowed || (calls == 1) != allowed {
				t.Errorf("%s with %v was called %d times, and gave %v", script.Source, effects, calls, err)
			}
		}
	}
}
