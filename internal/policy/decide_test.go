package policy

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// The workspace has glob characters in its name, which must mean nothing.
var places = Places{Workspace: "/w[1]", Home: "/home/me"}

func isBuiltin(name string) bool { return slices.Contains([]string{"rm", "file.write", "sh"}, name) }

func parse(t rapid.TB, text string) *Policy {
	t.Helper()
	p, err := Parse(&diag.Source{Name: "policy.yaml", Text: "version: 1\n" + text}, places, isBuiltin)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return p
}

func run(line string, more ...effect.Set) Request {
	r := Request{Classes: effect.Exec, Argv: strings.Fields(line), Plain: true}
	for _, class := range more {
		r.Classes |= class
	}
	return r
}

func touch(class effect.Set, names ...string) Request {
	r := Request{Classes: class}
	for _, name := range names {
		r = r.on(class, name)
	}
	return r
}

func reach(hosts ...string) Request { return Request{Classes: effect.Network, Hosts: hosts} }

func (r Request) on(class effect.Set, name string) Request {
	if !strings.HasPrefix(name, "/") {
		name = places.Workspace + "/" + name
	}
	r.Classes, r.Paths = r.Classes|class, append(slices.Clip(r.Paths), Path{filepath.FromSlash(name), class})
	return r
}

func (r Request) by(builtin string) Request   { r.Builtin = builtin; return r }
func (r Request) at(hosts ...string) Request  { r.Hosts = hosts; return r }
func (r Request) from(program string) Request { r.Program = program; return r }
func (r Request) confined() Request           { r.Confined = true; return r }
func (r Request) steered() Request            { r.Plain = false; return r }
func (r Request) starting(line string) Request {
	r.Inner = append(slices.Clip(r.Inner), strings.Fields(line))
	return r
}

func expect(t *testing.T, p *Policy, want Decision, requests ...Request) {
	t.Helper()
	for _, r := range requests {
		if got := p.Decide(r, "ci"); got.Decision != want {
			t.Errorf("%+v: got %v by %s, want %v", r, got.Decision, got.Rule, want)
		}
	}
}

func expectVerdict(t *testing.T, p *Policy, r Request, want Verdict) {
	t.Helper()
	if got := p.Decide(r, "ci"); got != want {
		t.Errorf("%+v: got %+v, want %+v", r, got, want)
	}
}

func TestBases(t *testing.T) {
	for _, c := range []struct {
		base     Base
		confined bool
		want     string // for each class, mildest first
	}{
		{Strict, false, "allow allow allow ask ask ask ask deny"},
		{Strict, true, "allow allow allow ask ask ask ask deny"},
		{Contained, false, "allow allow allow ask ask ask ask deny"},
		{Contained, true, "allow allow allow allow allow ask allow deny"},
		{Permissive, false, "allow allow allow allow allow allow allow allow"},
	} {
		for i, want := range strings.Fields(c.want) {
			r := Request{Classes: 1 << i, Confined: c.confined}
			if got := (&Policy{Base: c.base}).Decide(r, ""); got.Decision.String() != want || got.Rule != c.base.String() {
				t.Errorf("%v, %+v: got %+v, want %s", c.base, r, got, want)
			}
		}
	}
}

func TestContainedNetwork(t *testing.T) {
	install := run("npm install", effect.Network)
	p := parse(t, "base: contained\nallow: [{host: example.com}]")
	expect(t, p, Allow, install.confined(), install.confined().at("example.com"))
	expect(t, p, Ask, install, install.confined().at("example.org"), reach().confined())
	expect(t, parse(t, "base: contained"), Ask, install.confined())
}

func TestDenyThenAskThenAllow(t *testing.T) {
	p := parse(t, "allow: [{command: git}]\nask: [{command: git push}]\ndeny: [{builtin: rm}, {command: git push --force}]")
	expectVerdict(t, p, run("git log"), Verdict{Allow, `allow[1]: command "git"`, false})
	expectVerdict(t, p, run("git push"), Verdict{Ask, `ask[1]: command "git push"`, false})
	expectVerdict(t, p, run("git push --force"), Verdict{Deny, `deny[2]: command "git push --force"`, false})
}

func TestDeniedCommandIsNotDodged(t *testing.T) {
	p := parse(t, "base: permissive\ndeny: [{command: [git push, rm -rf, python3, /usr/bin/curl, cargo publish, /opt/x/*, 'npm * --force', find -delete]}]")
	for _, line := range []string{
		"git push", "git push origin", "/usr/bin/git push", "./git push", "git.exe push", "/usr/lib/git-core/git-push",
		"git -C x push", "git -C push push", "git -c a=b --no-pager --git-dir=x push", "cargo +nightly publish",
		"rm -rf x", "rm -fr x", "rm -r -f x", "rm x -vfr", "python3.12 x", "curl x", "/opt/y/../x/tool",
		"npm install a/b --force", "npm --force=true install", "find . -name x -delete",
	} {
		expect(t, p, Deny, run(line), run(line).steered(), run("env "+line).starting(line))
	}
	expect(t, p, Deny, run("g push").from("/usr/bin/git"), run("tool").from("/opt/x/tool"))
	for _, line := range []string{
		"git", "git pull", "git commit -m push", "git log push", "git --git-dir=x log push", "git -C x log push", "gitk push", "echo git push",
		"rm -r x", "rm --force-r x", "python3.sh", "npm install", "/opt/xy/tool", "find . -type d -ls -depth",
	} {
		expect(t, p, Allow, run(line))
	}
}

func TestAllowedCommandIsExact(t *testing.T) {
	p := parse(t, "allow: [{command: [git status, xargs, 'go test ./*']}, {command: rm, class: exec}]")
	expect(t, p, Allow, run("git status -s", effect.Network), run("go test ./a/b"), run("xargs git status").starting("git status"))
	expect(t, p, Ask, run("git"), run("git status").steered(), run("./git status"), run("git -c a=b status"), run("git statusx"),
		run("go test /a"), run("g status").from("/usr/bin/git"), run("xargs sh").starting("sh"), run("env git status").starting("git status"),
		run("xargs").starting("git status").starting("sh"), run("xargs").starting(""), run("xargs rm", effect.Destructive).starting("rm"))
}

func TestUnconfined(t *testing.T) {
	p := parse(t, `base: contained
allow: [{command: env}, {command: [git push, nice], unconfined: true}, {command: ssh, class: network, unconfined: true}]`)
	expectVerdict(t, p, run("git push").confined(), Verdict{Allow, `allow[2]: command "git push" or "nice"`, true})
	for _, r := range []Request{run("git push").steered(), run("env git push").starting("git push"), run("nice sh").starting("sh"), run("nice env").starting("env")} {
		expectVerdict(t, p, r.confined(), Verdict{Allow, "contained", false})
	}
	// What leaves the confinement cannot also be allowed for being inside it.
	expect(t, p, Ask, run("ssh", effect.Network).confined())
}

func TestPrivilegedMustBeNamed(t *testing.T) {
	sudo := run("sudo id", effect.Privileged).by("sh")
	for _, rules := range []string{"allow: [{command: sudo}]", "allow: [{builtin: sh}]", "ask: [{command: sudo}]", "ask: [{class: exec}]", "principals: {ci: 'builtin:sh'}"} {
		expect(t, parse(t, rules), Deny, sudo)
	}
	expect(t, parse(t, "ask: [{class: privileged}]"), Ask, sudo)
	expect(t, parse(t, "allow: [{command: sudo, class: [exec, privileged]}]"), Allow, sudo)
	expect(t, parse(t, "principals: {ci: '*:*'}"), Allow, sudo)
}

func TestStoppedPaths(t *testing.T) {
	const read, write, remove = effect.ReadLocal, effect.WriteLocal, effect.Destructive
	p := parse(t, `base: permissive
deny:
  - path: [secrets, "**/*.pem", ~/private/**, "../{a,b}/c", 'x\*']
  - {path: docs/gen/, class: write_local}
  - {path: drafts, class: network}`)
	expect(t, p, Deny, touch(read, "secrets"), touch(read, "ok", "secrets/a/b"), touch(read, "a.pem"), touch(read, "a/.b/c.pem/d"),
		touch(read, "/home/me/private"), touch(read, "/b/c/d"), touch(read, "x*"), touch(write, "docs/gen/a"), touch(remove, "docs/gen/a"),
		touch(remove, "docs"), touch(remove, "/"), run("curl", effect.Network).on(read, "drafts/a"))
	expect(t, p, Allow, touch(read, "secrets2"), touch(read, "/w1/secrets"), touch(read, "/other/a.pem"), touch(read, "/w[1]"), touch(read, "xy"),
		touch(read, "docs/gen/a").on(write, "copy"), touch(write, "docs/a"), touch(remove, "doc"), touch(read, "drafts/a"), run("ls"))
}

func TestAllowedPaths(t *testing.T) {
	const remove = effect.Destructive
	p := parse(t, "allow: [{path: [build, 'tmp/*.o']}]")
	expect(t, p, Allow, touch(remove, "build"), touch(remove, "build/a", "tmp/b.o"))
	expect(t, p, Ask, touch(remove), touch(remove, "build/a", "src"), touch(remove, "builder"), touch(remove, "tmp"), touch(remove, "/w[1]"),
		run("sh build/x").on(effect.ReadLocal, "build/x"))
}

func TestFollowLinks(t *testing.T) {
	p := parse(t, "allow: [{path: build}]\ndeny: [{path: keys}]")
	p.FollowLinks(func(path string) string { return filepath.Join("/real", filepath.Base(path)) })
	expect(t, p, Deny, touch(effect.ReadLocal, "keys/a"), touch(effect.ReadLocal, "/real/keys/a"))
	expect(t, p, Ask, touch(effect.Destructive, "/real/build"))
}

func TestClosedPaths(t *testing.T) {
	p := parse(t, `ask: [{path: a}]
deny: [{path: [b/**, "c/*.d"]}, {path: ~/e, class: read_local}, {path: f, class: write_local}, {path: g, command: cat}, {path: b}]`)
	if got, want := p.ClosedPaths(), []string{filepath.FromSlash("/home/me/e"), filepath.FromSlash("/w[1]/b")}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !p.HasPathRules() || !p.HasRules() || p.AllowsSomeHosts() || new(Policy).HasRules() || parse(t, "deny: [{class: exec}]").HasPathRules() {
		t.Error("a policy misdescribes its rules")
	}
}

func TestHosts(t *testing.T) {
	const hosts = `[{host: [Example.com, "*.example.org", "example.net:443", 192.0.2.0/25, "[2001:db8::1]:80"]}]`
	allow, deny := parse(t, "allow: "+hosts), parse(t, "base: permissive\ndeny: "+hosts)
	for _, host := range []string{"example.com", "example.com.:8", "a.b.example.org", "example.net:443", "192.0.2.9:1", "[::ffff:192.0.2.9]:1", "[2001:db8:0::1%x]:80"} {
		expect(t, allow, Allow, reach(host))
		expect(t, allow, Ask, reach(host, "other.test"), run("curl", effect.Network).at(host))
		expect(t, deny, Deny, reach("other.test", host))
	}
	for _, host := range []string{"a.example.com", "example.org", "badexample.org", "example.com.test", "example.net:80", "192.0.2.200", "[2001:db8::1]:81"} {
		expect(t, allow, Ask, reach(host))
		expect(t, deny, Allow, reach(host))
	}
	for _, doubtful := range []string{"example.net", "ｅxample.com", "3221225993", "0xc0000209", "192.0.2.011", "x/.example.org"} {
		expect(t, allow, Ask, reach(doubtful))
		expect(t, deny, Deny, reach(doubtful))
	}
}

func TestAllowOnlyHosts(t *testing.T) {
	p := parse(t, "base: permissive\nallow: [{class: network}]\ndeny: [{host: bad.example.com}]\nprincipals: {ci: '*:*'}")
	if err := p.AllowOnlyHosts([]string{"*.example.com", " localhost:8080"}); err != nil {
		t.Fatal(err)
	}
	expect(t, p, Allow, reach("a.example.com:443", "localhost:8080"), run("ls"))
	expect(t, p, Deny, reach("bad.example.com"), reach("a.example.com", "example.org"), reach("localhost:22"))
	if err := p.AllowOnlyHosts([]string{"https://example.com"}); !diag.Is(err, diag.BadValue) {
		t.Errorf("a URL gave %v", err)
	}
}

func TestListsHost(t *testing.T) {
	p := parse(t, `allow: [{host: ["*", "*:22", "localhost:8080", "::1", 10.0.0.0/8]}]`+"\nask: [{host: db}]")
	for host, want := range map[string]bool{"localhost": true, "::1": true, "10.1.2.3": true, "127.0.0.1": false, "db": false} {
		if got := p.ListsHost(host, 8080); got != want {
			t.Errorf("%s: got %v", host, got)
		}
	}
	if p.ListsHost("localhost", 22) {
		t.Error("*:22 lists a host")
	}
}

func TestGrantSkipsAskingButNotDenial(t *testing.T) {
	p := parse(t, `ask: [{class: destructive}, {command: git push}]
deny: [{path: keep}]
roles: {builder: [effect:exec, builtin:rm]}
principals: {ci: builder}`)
	expectVerdict(t, p, run("make"), Verdict{Allow, "role builder", false})
	expect(t, p, Allow, touch(effect.Destructive, "a").by("rm"))
	expect(t, p, Deny, touch(effect.Destructive, "keep").by("rm"))
	expect(t, p, Ask, touch(effect.Destructive, "a"), run("git push", effect.Network))
	if got := p.Decide(run("make"), "other"); got.Decision != Ask {
		t.Errorf("another principal got %+v", got)
	}
}

func TestGrantAndCan(t *testing.T) {
	var p Policy
	var group sync.WaitGroup
	changes := make(chan bool, 8)
	for range cap(changes) {
		group.Go(func() {
			if changed, _ := p.Grant("ci", "builtin:file.*"); changed {
				changes <- true
			}
			expect(t, &p, Allow, touch(effect.Destructive, "a").by("file.remove"))
		})
	}
	if group.Wait(); len(changes) != 1 {
		t.Errorf("%d grants changed something", len(changes))
	}
	_, _ = p.Grant("ci", "effect:exec")
	_, _ = p.Grant("root", "*:*")
	for permission, want := range map[string]bool{"effect:exec": true, "builtin:file.write": true, "effect:network": false, "builtin:rm": false, "builtin:*": false, "*:*": false} {
		got, err := p.Can("ci", permission)
		if root, _ := p.Can("root", permission); got != want || err != nil || !root {
			t.Errorf("%s: got %v, %v, and %v for root", permission, got, err, root)
		}
	}
	for _, bad := range [][2]string{{"ci", "exec"}, {"ci", "effect:exce"}, {"ci", "builtin:"}, {"", "*:*"}} {
		if _, err := p.Grant(bad[0], bad[1]); !diag.Is(err, diag.BadArg) {
			t.Errorf("%q gave %v", bad, err)
		}
	}
}

func TestTightenTakesOnlyRestrictions(t *testing.T) {
	p := parse(t, "limits: {timeout: 1s}")
	p.Tighten(parse(t, `base: permissive
allow: [{class: exec}]
ask: [{class: privileged}, {class: write_local}]
deny: [{host: example.com}]
writable: /etc
unreadable: /x
limits: {timeout: 1h, memory: 1MB}
principals: {ci: "*:*"}`))
	expect(t, p, Ask, run("ls"), touch(effect.WriteLocal, "a"))
	expect(t, p, Deny, reach("example.com"), run("sudo", effect.Privileged))
	if p.Writable != nil || len(p.Unreadable) != 1 || p.Timeout != time.Second || p.Memory != 1<<20 {
		t.Errorf("got %+v", p)
	}
}

func TestTightenNeverLoosens(t *testing.T) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")
	rules := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{
		"{class: exec}", "{class: privileged}", "{class: [network, destructive]}", "{command: git}", "{command: git push}",
		"{builtin: rm}", "{path: a}", "{path: a/b, class: write_local}", "{host: example.com}", "{host: '*'}",
	}), 0, 3, rapid.ID)
	policies := rapid.Custom(func(t *rapid.T) *Policy {
		text := fmt.Sprintf("base: %v\nprincipals: {ci: %q}\n", Base(rapid.IntRange(0, 2).Draw(t, "base")),
			rapid.SampledFrom([]string{"effect:exec", "builtin:rm", "effect:pure"}).Draw(t, "grant"))
		for _, key := range []string{"allow", "ask", "deny"} {
			text += fmt.Sprintf("%s: [%s]\n", key, strings.Join(rules.Draw(t, key), ", "))
		}
		return parse(t, text)
	})
	rapid.Check(t, func(t *rapid.T) {
		p := policies.Draw(t, "trusted")
		r := rapid.SampledFrom([]Request{run("git push"), run("git log").confined(), reach("example.com"), touch(effect.Destructive, "a/b").by("rm")}).Draw(t, "request")
		r.Classes |= effect.Set(rapid.Byte().Draw(t, "classes"))
		before := p.Decide(r, "ci")
		p.Tighten(policies.Draw(t, "untrusted"))
		if after := p.Decide(r, "ci"); after.Decision < before.Decision {
			t.Fatalf("%+v became %+v", before, after)
		}
	})
}

func BenchmarkDecide(b *testing.B) {
	p := parse(b, `base: contained
allow: [{command: [git, go, make]}, {host: "*.example.com"}]
ask: [{command: [git push, npm publish]}]
deny: [{path: [secrets, "**/*.pem"]}, {command: rm -rf}, {host: 10.0.0.0/8}]`)
	r := run("git -C x commit -m message").from("/usr/bin/git").on(effect.WriteLocal, "src/a/b.go").confined()
	for b.Loop() {
		p.Decide(r, "ci")
	}
}
