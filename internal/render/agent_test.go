package render_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/internal/value"
)

// A client is a session in agent mode, with the Agent that shows its results.
type client struct {
	*testing.T
	*render.Agent
	session *ish.Session
}

func agentOptions(t *testing.T, env ...string) ish.Options {
	return ish.Options{Agent: true, Dir: t.TempDir(), Env: append(env, "IRONSHELL_STATE_DIR="+t.TempDir(), "TMPDIR="+t.TempDir())}
}

func newClient(t *testing.T, options ish.Options) client {
	session, err := ish.NewSession(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	agent, err := render.NewAgent(guard.Settings{Agent: options.Agent, Dir: options.Dir, Env: options.Env}, options.Limits.Memory, options.Deterministic)
	if err != nil {
		t.Fatal(err)
	}
	return client{t, agent, session}
}

func (c client) shows(code string) render.Shown {
	c.Helper()
	result, err := c.session.Run(c.Context(), ish.Script{Source: code})
	if err != nil {
		c.Fatal(err)
	}
	shown, err := c.Value(value.Value(result))
	if err != nil {
		c.Fatal(err)
	}
	return shown
}

func (c client) holds(code string) {
	c.Helper()
	if got := c.shows(code).Text; got != "true" {
		c.Errorf("%s gave %s", code, got)
	}
}

func TestAHandleIsSmallAndExact(t *testing.T) {
	c := newClient(t, agentOptions(t))
	for _, code := range []string{
		`range(3000) | map(fn(i) => {id: i * i, odd: [1.0, "1", null][i % 3]})`,
		`range(5) | map(fn(i) => {text: str(i) * 9000, nested: [[[range(900)]]]})`,
		`range(1000) | reduce(fn(all, i) => merge(all, {"key ${i * i}": i}), {})`,
		`{stdout: "line\n" * 9000, exit_code: 3}`,
		`{"${"k" * 9000}": 1}`, `"世" * 9000`, `"\n" * 9000`, `"a\xff\r\n" * 9000`, `"12" * 9000`,
	} {
		shown := c.shows(code)
		if shown.Whole || !strings.HasPrefix(shown.Text, "@handle "+shown.Handle+"\n") || len(shown.Text) > c.HandleBytes {
			t.Errorf("%s is shown as\n%s", code, shown.Text)
		}
		c.holds(`str([handle("` + shown.Handle + `")]) == str([` + code + `])`)
	}
}

func TestSecretsAreNeitherShownNorKept(t *testing.T) {
	c := newClient(t, agentOptions(t, "MY_TOKEN=known-Secret-12345"))
	for _, code := range []string{
		`range(9) | map(fn(i) => {id: i, password: "Secret-word${i}"})`,
		`range(9) | map(fn(i) => {text: "known-Secret-1234${i}"}) | slice(5, 6)`,
		`{bytes: "\xff", f: len, inner: [{password: "Secret-word1"}, "known-Secret-12345"]}`,
	} {
		if text := c.shows(code).Text; strings.Contains(text, "Secret") || !strings.Contains(text, "[REDACTED]") {
			t.Errorf("%s is shown as\n%s", code, text)
		}
	}
	c.shows(`range(900) | map(fn(i) => {id: str(i * i), password: "Secret-word${i}"})`)
	c.holds(`handle("h1") | all(.password == "[REDACTED]")`)
}

func TestClientsApartShareNoHandles(t *testing.T) {
	options := agentOptions(t, "IRONSHELL_SESSION=shared")
	apart := func() client {
		options.Env = render.Apart(options.Env)
		return newClient(t, options)
	}
	one, other := apart(), apart()
	if shown, err := one.Text(strings.Repeat("line\n", 1000)); err != nil || shown.Handle != "h1" {
		t.Fatalf("got %v, %v", shown, err)
	}
	one.holds(`len(handles()) == 1`)
	other.holds(`handles() == []`)
	if err := one.Forget(); err != nil {
		t.Fatal(err)
	}
	one.holds(`handles() == []`)
}

func TestWithNowhereToKeepAResult(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	c := newClient(t, agentOptions(t, "IRONSHELL_SESSION_DIR="+file))
	if shown := c.shows(`"x" * 5000`); !shown.Whole || len(shown.Text) != 5000 {
		t.Errorf("got %v, want all of it", shown)
	}
	if shown := c.shows(`"x" * 50000`); shown.Whole || !strings.HasPrefix(shown.Text, "@unkept cannot use") || strings.Contains(shown.Text, "handle(") {
		t.Errorf("got %v, want the reason and no promise", shown)
	}
}

func TestFollowingPagesKeepsToTheBudget(t *testing.T) {
	c := newClient(t, agentOptions(t, "IRONSHELL_TOKEN_BUDGET=150"))
	for _, code := range []string{`range(5000) | map(fn(i) => {id: i * i, name: "n${i}"})`, `"some words\n" * 9000`, `{all: range(2000)}`} {
		first := c.shows(code).Text
		_, next, _ := strings.Cut(first, "\tnext=")
		for _, page := range []string{first, c.shows(next).Text} {
			if n := tokens.Count(page); n > 150 || n < 75 || !strings.Contains(page, "\n@page elided") {
				t.Errorf("%s has a page of %d tokens:\n%s", code, n, page)
			}
		}
	}
	if text := c.shows(`["word " * 9000, "b"]`).Text; !strings.HasPrefix(text, "@handle") {
		t.Errorf("an item over the budget is shown as\n%s", text)
	}
}
