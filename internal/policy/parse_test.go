package policy

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// load reads text as the kind of file that name is.
func load(name, text string) (*Policy, error) {
	source := &diag.Source{Name: name, Text: text}
	switch name {
	case "policy.yaml":
		return Parse(source, places, isBuiltin)
	case "shield.yaml":
		return ParseShield(source, places)
	}
	p := new(Policy)
	return p, p.AddRoles(source)
}

func mustLoad(t *testing.T, name, text string) *Policy {
	t.Helper()
	p, err := load(name, text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// asSaved gives text as different editors would save it.
func asSaved(text string) []string {
	return []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")}
}

func TestMistakes(t *testing.T) {
	const v = "version: 1\n"
	for name, cases := range map[string][][3]string{
		"policy.yaml": {
			{"", "1:1", "has no version"},
			{"base: strict", "1:1", "has no version"},
			{"future: 1\nversion: 2", "2:10", "newer ish"},
			{"- a", "1:1", "expected keys and values, found a list"},
			{v + "alow: []", "2:1", "[allow]"},
			{v + "base: contianed", "2:7", "[contained]"},
			{v + "base:", "2:6", "found nothing"},
			{v + "deny: []\ndeny: []", "3:1", "line 2"},
			{v + "deny: rm", "2:7", "expected a list"},
			{v + "deny:\n  - rm", "3:5", "- command: rm"},
			{v + "deny:\n  - {}", "3:5", "rule is empty"},
			{v + "allow:\n  -\n", "3:4", "rule is empty"},
			{v + "allow: [{unconfined: true}]", "2:9", "rule is empty"},
			{v + "allow: [{class: exec, command: []}]", "2:32", "command is empty"},
			{v + "allow:\n  - class: exec\n    command:\n", "4:13", "command is empty"},
			{v + "allow: [{command: ' '}]", "2:19", "string is empty"},
			{v + "allow: [{command: true}]", "2:19", "put true in quotes"},
			{v + "allow: [{command: [[a]]}]", "2:20", "found a list"},
			{v + "deny: [{path: é, comand: a}]", "2:18", "[command]"},
			{v + "deny: [{class: [exec, netork]}]", "2:23", "[network]"},
			{v + "deny: [{class: files}]", "2:16", "one of pure, read_local"},
			{v + "deny: [{class: pure}]", "2:16", "always allowed"},
			{v + "deny: [{class: [exec, exec]}]", "2:23", "listed twice"},
			{v + "deny: [{class: exec}, {class: exec}]", "2:23", "repeats deny[1]"},
			{v + "deny: [{builtin: git}]", "2:18", "no builtin"},
			{v + "deny: [{command: 'a [b'}]", "2:18", "not a valid glob"},
			{v + "deny: [{command: 'curl | sh'}]", "2:18", "shell syntax"},
			{v + "deny: [{command: [rm, -rf]}]", "2:23", "one string"},
			{v + "deny: [{path: 'a/{b'}]", "2:15", "not a valid glob"},
			{v + "deny: [{path: '" + strings.Repeat("{,}", 40) + "'}]", "2:15", "more than 1024 alternatives"},
			{v + "deny: [{path: '*/../a'}]", "2:15", "after a wildcard"},
			{v + "deny: [{path: $HOME/a}]", "2:15", "not expanded"},
			{v + "deny: [{path: ~}]", "2:15", "put ~ in quotes"},
			{v + "deny: [{host: 'https://a.test/'}]", "2:15", "no scheme"},
			{v + "deny: [{host: 'a.test:70000'}]", "2:15", "not a host"},
			{v + "deny: [{host: 'a.*.test'}]", "2:15", "not a host"},
			{v + "deny: [{host: 10.0.0.0/33}]", "2:15", "not a host"},
			{v + "deny:\n  - host: *.test\n", "3:1", "in quotes"},
			{v + "deny: [{command: a, unconfined: true}]", "2:33", "only in an allow rule"},
			{v + "allow: [{class: exec, unconfined: true}]", "2:35", "only in an allow rule"},
			{v + "allow: [{command: a, unconfined: yes}]", "2:34", "true or false"},
			{v + "deny: &a []\nask: *a", "3:6", "aliases"},
			{v + "deny: [{path: !a b}]", "2:15", "tags"},
			{v + "writable: ['a/*']", "2:12", "has a wildcard"},
			{v + "limits: {timeout: 30}", "2:19", "with a unit"},
			{v + "limits: {memory: 512}", "2:18", "with a unit"},
			{v + "limits: {memory: 9999999999TB}", "2:18", "amount of memory"},
			{v + "roles: {a: [exec]}", "2:13", "effect:CLASS"},
			{v + "roles: {builder: []}\nprincipals: {ci: buidler}", "3:18", "[builder]"},
			{v + "---\n" + v, "2:1", "second document"},
			{v + "# a\u2028base: permissive", "2:4", "neither LF nor CRLF"},
			{v + "# a\u00a0b\ndeny: [{path: a\u00a0}]", "3:16", "no-break space"},
			{v + "deny:\n\t- path: a", "3:1", "not tabs"},
			{v + "\xff", "?", "not UTF-8"},
			{v + strings.Repeat("#", maxFile), "?", "larger than"},
		},
		"shield.yaml": {
			{"version: '2.0'", "1:10", "unknown version"},
			{"sandbox:\n  allow_netork: true", "2:3", "[allow_network]"},
			{"sandbox: {allow_network: 'false'}", "1:26", "true or false"},
			{"sandbox: {max_memory_mb: -1}", "1:26", "whole number"},
			{"invariants: {ledger: {enable: true}}", "1:23", "[enabled]"},
			{"paths: {blocked_read_globs: ['[']}", "1:30", "not a valid glob"},
		},
		"roles.toml": {
			{"version = 2", "1:11", "unknown version"},
			{"[role]\na = []", "1:2", "[roles]"},
			{"[[roles]]\nname = 'a'", "1:3", "found a list"},
			{"[roles]\na = ['effect:exec', 'effect:exce']", "2:21", "[exec]"},
			{"[roles]\na = [1]", "2:6", "found a number"},
			{"[roles]\na = \n", "2:5", "malformed TOML"},
		},
		"roles.json": {{"{}", "?", ".toml, .yaml or .yml"}},
	} {
		for _, c := range cases {
			for _, text := range asSaved(c[0]) {
				_, err := load(name, text)
				if !diag.Is(err, diag.BadValue) {
					t.Errorf("%.80q: got %v", text, err)
					continue
				}
				e := diag.From(err)
				place, said := strings.TrimPrefix(e.String(), name+":"), fmt.Sprint(e.Message, "; ", e.Hint, e.DidYouMean)
				if place != c[1] || !strings.Contains(said, c[2]) {
					t.Errorf("%.80q: got %s: %s; want %s: %s", text, place, said, c[1], c[2])
				}
			}
		}
	}
}

func TestSettings(t *testing.T) {
	for _, text := range asSaved("version: 1\nbase: strict\ndeny:\nwritable: [~/.cache/x/**, out]\nunreadable: /srv/\nlimits:\n  timeout: 1m30s\n  memory: 1.5 GiB\n") {
		p := mustLoad(t, "policy.yaml", text)
		got := filepath.ToSlash(fmt.Sprint(p.HasBase, p.HasRules(), p.Writable, p.Unreadable, p.Timeout, p.Memory>>20))
		if want := "true false [/home/me/.cache/x /w[1]/out] [/srv] 1m30s 1536"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if parse(t, "").HasBase {
		t.Error("a policy with no base has one")
	}
}

func TestRolesFiles(t *testing.T) {
	for name, text := range map[string]string{
		"tables.toml": "version = 1\n[principals]\nci = ['builder', 'effect:network']\n[roles]\nbuilder = ['effect:exec']\n",
		"dotted.TOML": "roles.builder = 'effect:exec'\nroles.other = []\nprincipals = {ci = ['builder', 'effect:network']}\n",
		"roles.yml":   "roles:\n  builder: effect:exec\nprincipals:\n  ci: [builder, effect:network]\n",
	} {
		for _, text := range asSaved(text) {
			p := mustLoad(t, name, text)
			expectVerdict(t, p, run("curl", effect.Network), Verdict{Allow, "role builder", false})
			expect(t, p, Ask, touch(effect.Destructive, "a"))
		}
	}
	p := parse(t, "roles: {builder: effect:exec}")
	if err := p.AddRoles(&diag.Source{Name: "r.yaml", Text: "principals: {ci: builder, x: nobody}"}); err == nil {
		t.Error("an unknown role was taken")
	}
	expect(t, p, Ask, run("make"))
	if err := p.AddRoles(&diag.Source{Name: "r.yaml", Text: "principals: {ci: builder}"}); err != nil {
		t.Error(err)
	}
	expect(t, p, Allow, run("make"))
}

func TestShield(t *testing.T) {
	p := mustLoad(t, "shield.yaml", "")
	expect(t, p, Allow, run("git commit", effect.WriteLocal).confined(), touch(effect.ReadLocal, ".git/HEAD"), touch(effect.WriteLocal, "a"))
	expect(t, p, Deny, reach("example.com"), touch(effect.WriteLocal, ".git/config"), touch(effect.Destructive, "a/.git"),
		touch(effect.ReadLocal, "a/.env.local"), touch(effect.ReadLocal, "/srv/id_rsa"), touch(effect.ReadLocal, "/home/me/.ssh/config"))
	if p.Timeout != 0 || p.Memory != 0 || p.Workspace != "" || p.Notes != nil || len(p.ClosedPaths()) != 2 {
		t.Errorf("got %+v", p)
	}

	p = mustLoad(t, "shield.yaml", `version: "1.0"
sandbox: {workspace_dir: app, allow_network: true, allowed_domains: [example.com], max_memory_mb: 256, cpu_timeout_ms: 500, overlay_enabled: true}
invariants: {ledger: {enabled: true, min_balance: 0}, routing: {enabled: false, allow_sensitive_public: false}}
auto_heal: {max_retry_cycles: 5, model: any}
paths: {blocked_read_globs: [private], blocked_write_globs: []}`)
	expect(t, p, Allow, reach("example.com:443"), touch(effect.WriteLocal, "app/.git/x"), touch(effect.ReadLocal, "app/.env"))
	expect(t, p, Deny, reach("example.org"), touch(effect.ReadLocal, "app/private/a"))
	if p.Timeout != 500*time.Millisecond || p.Memory != 256<<20 || filepath.ToSlash(p.Workspace) != "/w[1]/app" || len(p.Notes) != 3 {
		t.Errorf("got %+v", p)
	}

	p = mustLoad(t, "shield.yaml", "sandbox: {allow_network: true}")
	if expect(t, p, Allow, reach("example.org")); p.ListsHost("localhost", 80) {
		t.Error("allow_network opens internal addresses")
	}
	p = mustLoad(t, "shield.yaml", "sandbox: {allowed_domains: [example.com]}")
	if expect(t, p, Deny, reach("example.com")); len(p.Notes) != 1 {
		t.Errorf("got notes %q", p.Notes)
	}
}

// Each example in the manual starts with a comment that names its file.
func TestManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/policy.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, example := range regexp.MustCompile("(?s)```(?:yaml|toml)\n# (\\S+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		names = append(names, filepath.Base(example[1]))
		mustLoad(t, filepath.Base(example[1]), example[2])
	}
	if want := []string{"policy.yaml", "roles.toml", "shield.yaml"}; !slices.Equal(names, want) {
		t.Errorf("found examples of %q, want %q", names, want)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("version: 1\ndeny: [{command: rm -rf, path: ['~/**', 'a/{b,c}'], host: '*.a:1'}]\nlimits: {memory: 1G}")
	f.Add("sandbox: {allow_network: true, allowed_domains: [a]}\npaths: {blocked_read_globs: '**/a'}")
	f.Add("[roles]\na = ['*:*', {b = 1}]\n[[principals.c]]\nd = 2")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"policy.yaml", "shield.yaml", "roles.toml"} {
			if p, err := load(name, text); err == nil {
				p.Decide(run("rm -rf a").on(effect.Destructive, "a").at("b.a:1"), "ci")
			} else if !diag.Is(err, diag.BadValue) || err.Error() == "" {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}
