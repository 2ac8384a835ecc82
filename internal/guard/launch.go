package guard

import (
	"cmp"
	"net"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ish-lang/ish/internal/confine"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/netgate"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/secret"
)

// A confiner has the kernel's jail and the proxy, each from when the first program needs it.
type confiner struct {
	once sync.Once
	jail *confine.Jail
	err  error

	proxyOnce sync.Once
	proxy     atomic.Pointer[netgate.Proxy]
	proxyErr  error
}

// problem gives why programs cannot be confined, or nil.
func (c *confiner) problem(g *Guard) error {
	c.once.Do(func() {
		rules := confine.Rules{Writable: g.writable, OpenNetwork: !g.restricts(), NoTerminal: g.Agent, Reach: g.reaches}
		for _, path := range g.closed {
			if !g.isWritable(path) {
				rules.Unreadable = append(rules.Unreadable, path)
			}
		}
		c.jail, c.err = newJail(rules)
	})
	return c.err
}

// newJail is a variable so that a test can stand on a system that has no way to confine.
var newJail = confine.New

func (c *confiner) close() {
	c.once.Do(func() { c.err = diag.New(diag.BadState, "the session is closed") })
	if c.jail != nil {
		c.jail.Close()
	}
	if proxy := c.proxy.Swap(nil); proxy != nil {
		proxy.Close()
	}
}

// reaches reports whether a program may connect to a port of loopback that none of them listens on.
func (g *Guard) reaches(port int) bool {
	if proxy := g.confiner.proxy.Load(); proxy != nil && proxy.Port() == port {
		return true
	}
	return slices.ContainsFunc([]string{"localhost", "127.0.0.1"}, func(name string) bool {
		return g.policy.ListsHost(name, port) && g.decideHost(policy.Request{}, name, port).Decision == policy.Allow
	})
}

// Launch implements [host.Guard].
func (g *Guard) Launch(h *host.Handle, a host.Action) (host.Launch, error) {
	r := g.resolveLaunch(a)
	decided, err := g.admit(h, r)
	if err != nil || !g.Holds() {
		return host.Launch{Env: a.Env, InProcess: r.InProcess}, err
	}
	if r.InProcess {
		return host.Launch{Env: g.programEnv(a.Env), InProcess: true}, nil
	}
	g.watchControls()
	launch := host.Launch{Env: g.programEnv(a.Env)}
	if g.Workspace == "" && g.restricts() {
		g.notice("programs_unconfined", "", "without a workspace, programs are not held to "+prefix+"NET_ALLOW; name one with --workspace")
	}
	if !r.Confined || decided.Unconfined {
		return launch, nil
	}
	g.explainRepository(r)
	launch.Around, launch.Env = g.confiner.jail.Run, override(launch.Env, g.cacheEnv(a.Env)...)
	wantsNetwork := r.Classes&effect.Network != 0 || g.policy.AllowsSomeHosts() ||
		g.decide(policy.Request{Classes: effect.Network}).Decision == policy.Allow
	if !g.restricts() || !wantsNetwork {
		return launch, nil
	}
	c := g.confiner
	c.proxyOnce.Do(func() {
		proxy, err := g.network.StartProxy()
		c.proxy.Store(proxy)
		c.proxyErr = err
	})
	if c.proxyErr != nil {
		return launch, diag.New(diag.IO, "cannot start the proxy through which programs reach the network: %w", c.proxyErr)
	}
	env, revoke := c.proxy.Load().Admit(func(name string, port int) error { return g.admitHost(h, r, decided, name, port) })
	launch.Env, launch.Done = override(launch.Env, env...), revoke
	return launch, nil
}

func (g *Guard) decideHost(by policy.Request, name string, port int) policy.Verdict {
	by.Classes, by.Paths, by.Hosts = effect.Network, nil, []string{hostOf(name, strconv.Itoa(port), "")}
	return g.decide(by)
}

// admitHost decides on a connection that a running program asks of the proxy. It is too late to stop the script, so the program fails.
func (g *Guard) admitHost(h *host.Handle, program *request, decided ruling, name string, port int) error {
	var by policy.Request
	usesNetwork := program.Classes&effect.Network != 0
	if usesNetwork { // only then was a rule on the command meant to cover the network
		by = program.Request
	}
	r := &request{op: "connect to", Request: policy.Request{Classes: effect.Network, Hosts: []string{hostOf(name, strconv.Itoa(port), "")}}}
	if err := g.count(r); err != nil {
		h.Budget().Abort(err)
		return err
	}
	verdict := g.decideHost(by, name, port)
	named := len(program.Hosts) == 0 || slices.ContainsFunc(program.Hosts, func(known string) bool {
		alone, _, _ := net.SplitHostPort(r.Hosts[0])
		return known == r.Hosts[0] || known == alone
	})
	switch {
	case verdict.Decision == policy.Allow:
		return cmp.Or(g.record(r, "allow", verdict.Rule), g.connecting(r))
	case verdict.Decision == policy.Ask && decided.Decision == policy.Ask && usesNetwork && named:
		return cmp.Or(g.record(r, "approved", decided.Rule), g.connecting(r))
	}
	message := program.Argv[0] + " was kept from " + r.Hosts[0] + "; the operator can list the host in the policy or in " + prefix + "NET_ALLOW"
	g.notice("network_refused", r.Hosts[0], message)
	return cmp.Or(g.record(r, "deny", verdict.Rule), error(diag.New(diag.PolicyDeny, "%s", message)))
}

// programEnv takes the placeholders out of an environment, but for the secrets that the operator lets programs keep.
func (g *Guard) programEnv(env []string) []string {
	kept := make([]string, 0, len(env)+16)
	for _, entry := range env {
		name, text, _ := strings.Cut(entry, "=")
		switch actual, isSecret := g.secrets[name]; {
		case isOperators(name):
		case !isSecret || text != secret.Placeholder(name):
			kept = append(kept, entry)
		case slices.Contains(g.list("CHILD_ENV_KEEP"), name):
			kept = append(kept, name+"="+actual)
		}
	}
	if kept = override(kept, gatedVariable+"=1"); !g.Agent {
		return kept
	}
	return override(kept, "PAGER=cat", "GIT_PAGER=cat", "MANPAGER=cat", "GIT_TERMINAL_PROMPT=0", "DEBIAN_FRONTEND=noninteractive",
		"GIT_EDITOR="+cmp.Or(g.setByScript(env, "GIT_EDITOR"), "false"), "EDITOR="+cmp.Or(g.setByScript(env, "EDITOR"), "false"), "VISUAL=")
}

func (g *Guard) setByScript(env []string, name string) string {
	if text := lookup(env, name); text != lookup(g.startEnv, name) {
		return text
	}
	return ""
}

// cacheEnv points tools at caches of the workspace's own, unless theirs have been granted.
// A shared cache would let a program leave code for builds that run outside the gate.
func (g *Guard) cacheEnv(env []string) (set []string) {
	cache := cmp.Or(lookup(env, "XDG_CACHE_HOME"), filepath.Join(g.home(), ".cache"))
	for _, usual := range [][2]string{
		{"XDG_CACHE_HOME", cache}, {"GOCACHE", filepath.Join(cache, "go-build")}, {"PIP_CACHE_DIR", filepath.Join(cache, "pip")},
		{"npm_config_cache", filepath.Join(g.home(), ".npm")}, {prefix + "STATE_DIR", string(g.state)},
	} {
		name := usual[0]
		path := cmp.Or(lookup(env, name), usual[1])
		if !filepath.IsAbs(path) || !g.isWritable(resolve(path, false)) {
			path = filepath.Join(g.temp, "cache", strings.ToLower(name))
		}
		set = append(set, name+"="+path)
	}
	return set
}

// override gives env with entries in the place of any that have their names. An empty one only removes.
func override(env []string, entries ...string) []string {
	for _, entry := range entries {
		name := entry[:strings.IndexByte(entry, '=')+1]
		if env = slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name) }); entry != name {
			env = append(env, entry)
		}
	}
	return env
}
