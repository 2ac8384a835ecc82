package sandbox

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/confine"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/netgate"
)

// systemFiles are what a real program may read beside the mounts, since none starts without them.
var systemFiles = [...]string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64",
	"/etc/ld.so.cache", "/etc/alternatives", "/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/etc/pki/tls/certs", "/etc/pki/ca-trust",
}

// programs are the real ones that a sandbox may start. The kernel holds them to its real mounts.
type programs struct {
	sandbox *Sandbox
	paths   map[string]string // by name

	once  sync.Once // the rest is made for the first that starts
	err   error
	temp  string
	jail  *confine.Jail
	proxy *netgate.Proxy // nil without a network
}

// findPrograms looks for each as a shell on the real machine would.
func findPrograms(s *Sandbox, names []string, dir string, env []string) (*programs, error) {
	if support := confine.Probe(); !support.Files || !support.Network {
		return nil, misconfigured("a sandbox cannot run real programs where they cannot be confined: %s", strings.Join(support.Missing, "; "))
	}
	machine, err := host.New(host.Config{Dir: dir, Env: env})
	if err != nil {
		return nil, err
	}
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	p := &programs{sandbox: s, paths: map[string]string{}}
	for _, name := range names {
		if p.paths[filepath.Base(name)], err = machine.Handle(budget, effect.ReadLocal).LookPath(name); err != nil {
			return nil, misconfigured("%s", diag.From(err).Message)
		}
	}
	return p, nil
}

// among adds the programs' names to those of the utilities, and has each take the place of a utility of its name.
func (p *programs) among(names func() []string, utilities func(string) *host.Utility) (func() []string, func(string) *host.Utility) {
	all := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(names()), maps.Keys(p.paths)))))
	return func() []string { return all }, func(name string) *host.Utility {
		if p.paths[name] != "" {
			return nil
		}
		return utilities(name)
	}
}

func (p *programs) launch(name, dir string, env []string) (program, realDir string, launch host.Launch, err error) {
	if program = p.paths[name]; program == "" {
		return "", "", launch, fs.ErrNotExist
	}
	if realDir = p.sandbox.realPlace(dir); realDir == "" {
		return "", "", launch, diag.New(diag.ToolFailed, "cannot run %s in %s, which is not on the real disk", name, dir).
			WithHint("a real program can start only in a read-only or read-write mount")
	}
	if p.once.Do(func() { p.err = p.prepare() }); p.err != nil {
		return "", "", launch, p.err
	}
	own := []string{"PWD=" + realDir, "HOME=" + p.temp, "TMPDIR=" + p.temp}
	if p.proxy != nil {
		var proxied []string
		proxied, launch.Done = p.proxy.Admit(p.sandbox.network.admit)
		own = append(own, proxied...)
	}
	launch.Around, launch.Env = p.jail.Run, append(slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.ContainsFunc(own, func(set string) bool { return strings.HasPrefix(set, name+"=") })
	}), own...)
	return program, realDir, launch, nil
}

func (p *programs) prepare() (err error) {
	rules := confine.Rules{Readable: slices.AppendSeq(systemFiles[:], maps.Values(p.paths)), NoTerminal: true, Reach: p.reaches}
	for _, m := range p.sandbox.mounts {
		switch m.Mode {
		case ReadWrite:
			rules.Writable = append(rules.Writable, m.Dir)
		case ReadOnly:
			rules.Readable = append(rules.Readable, m.Dir)
		}
	}
	for _, m := range p.sandbox.mounts {
		if m.Mode != ReadWrite && slices.ContainsFunc(rules.Writable, func(dir string) bool { _, ok := vfs.Within(dir, m.Dir); return ok }) {
			return diag.New(diag.PolicyDeny, "cannot keep a real program from changing %s, as it lies in a read-write mount", m.Dir)
		}
	}
	if p.temp, err = os.MkdirTemp("", "ish-sandbox-"); err != nil {
		return err
	}
	if gate := p.sandbox.network.gate; gate != nil {
		p.proxy, err = gate.StartProxy()
	}
	rules.Writable = append(rules.Writable, p.temp)
	jail, jailErr := confine.New(rules)
	p.jail = jail
	return cmp.Or(err, jailErr)
}

// reaches reports whether a program may connect to a port of loopback that none of them listens on.
func (p *programs) reaches(port int) bool {
	hosts := p.sandbox.network.hosts
	return p.proxy != nil && p.proxy.Port() == port || hosts.Names("localhost", port) || hosts.Names("127.0.0.1", port)
}

func (p *programs) close() {
	if p == nil {
		return
	}
	p.once.Do(func() { p.err = diag.New(diag.BadState, "the session is closed") })
	if p.jail != nil {
		p.jail.Close()
	}
	if p.proxy != nil {
		p.proxy.Close()
	}
	if p.temp != "" {
		_ = os.RemoveAll(p.temp) // what stays is in the system's folder for such things
	}
}
