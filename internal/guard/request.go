package guard

import (
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/policy/profile"
	"github.com/ish-lang/ish/internal/secret"
	"github.com/ish-lang/ish/internal/shell/quote"
)

const changes = effect.WriteLocal | effect.Destructive

// opRestore puts back what the journal holds. It shows nothing, and can itself be taken back.
const opRestore = "restore"

// maxTargets bounds the paths that are shown of a batch.
const maxTargets = 50

// A request is an action with its facts resolved.
type request struct {
	policy.Request
	op      string
	name    string // of what is acted on, where that is no path, host or program
	dir     string // where a program runs, if that is not the workspace
	isBatch bool
	isDue   bool     // it is about to be done, and is no forecast
	steered []string // the variables that steer it and differ from those at the start

	isDeclined bool // a person was asked, and did not say yes
}

func (g *Guard) resolveAction(a host.Action) *request {
	r := &request{op: a.Op, name: a.Name, Request: policy.Request{Classes: a.Classes, Builtin: a.Builtin}}
	if a.Argv != nil && a.Classes.Covers(effect.Exec) {
		g.resolveCommand(r, a)
		return r
	}
	if a.Source != "" {
		// Under a new name, content could be read that the old one closed.
		r.addPath(a.Source, a.Entry, effect.ReadLocal|a.Classes&effect.Destructive)
		if a.Op == "link" { // and through a hard link it could be changed
			r.Paths[0].Classes |= effect.WriteLocal
		}
		a.Classes = effect.WriteLocal | a.Classes&effect.Destructive
	}
	if a.Path != "" {
		r.addPath(a.Path, a.Entry, a.Classes)
	}
	for _, target := range a.Batch {
		r.addPath(target.Path, a.Op == opRestore || target.Classes&effect.Destructive != 0, target.Classes)
	}
	if r.isBatch = a.Batch != nil; r.isBatch { // what a person must not overlook comes first
		mild := func(p policy.Path) int {
			if p.Classes&effect.Destructive != 0 || isControl(strings.ToLower(filepath.ToSlash(p.Name))+"/") {
				return 0
			}
			return 1
		}
		slices.SortStableFunc(r.Paths, func(a, b policy.Path) int { return mild(a) - mild(b) })
	}
	if a.URL != nil {
		r.Hosts = []string{hostOf(a.URL.Hostname(), a.URL.Port(), a.URL.Scheme)}
	}
	r.Confined = g.Workspace != "" && len(r.Paths) > 0
	return r
}

func hostOf(name, port, scheme string) string {
	if port == "" {
		port = map[string]string{"http": "80", "https": "443"}[scheme]
	}
	if name = strings.TrimSuffix(strings.ToLower(name), "."); port == "" {
		return name
	}
	return net.JoinHostPort(name, port)
}

func (r *request) addPath(path string, entry bool, classes effect.Set) {
	if !vfs.IsSink(path) && path != vfs.Terminal {
		r.Paths = append(r.Paths, policy.Path{Name: resolve(path, entry), Classes: classes & effect.All})
	}
}

func (g *Guard) resolveCommand(r *request, a host.Action) {
	r.Argv, r.Program, r.dir = a.Argv, resolve(a.Program, false), resolve(a.Dir, false)
	if r.dir == g.Workspace {
		r.dir = ""
	}
	r.steered = g.steered(a.Env)
	r.Plain = len(r.steered) == 0 && g.isOnPath(a) && (g.Workspace == "" || !g.isWritable(r.Program))
	r.Confined = g.Workspace != "" && g.confiner.problem(g) == nil
	// What it is called is the caller's to choose, so go by the file.
	known := profile.Of(append([]string{a.Program}, a.Argv[1:]...))
	r.Classes, r.Hosts, r.Inner = r.Classes|known.Classes, known.Hosts, known.Inner
	for _, p := range known.Paths {
		r.addNamed(a.Dir, p.Name, p.Classes)
	}
	r.Hosts = slices.DeleteFunc(slices.Clone(r.Hosts), func(name string) bool { return strings.Contains(name, profile.Unknown) })
	// A server on loopback is reached without the network, if the jail's own programs started it.
	if len(r.Hosts) > 0 && len(r.Hosts) == len(known.Hosts) && r.Confined && g.restricts() && !slices.ContainsFunc(r.Hosts, isRemote) {
		r.Classes, r.Hosts = r.Classes&^effect.Network, nil
	}
}

// addNamed adds a path as a command names it.
func (r *request) addNamed(dir, name string, classes effect.Set) {
	if strings.Contains(name, profile.Unknown) || name == "" || isProgramsOwn(name) {
		return
	}
	if !vfs.IsAbs(name) {
		name = vfs.Join(dir, name)
	}
	r.addPath(name, classes&effect.Destructive != 0, classes)
}

// isProgramsOwn reports whether a path means something else to each process, or is a device.
func isProgramsOwn(path string) bool {
	return strings.HasPrefix(path, "/dev/") && !strings.Contains(path, "..") || strings.HasPrefix(path, "/proc/self/")
}

func isRemote(address string) bool {
	if name, _, err := net.SplitHostPort(address); err == nil {
		address = name
	}
	ip := net.ParseIP(strings.Trim(address, "[]"))
	return address != "localhost" && !ip.IsLoopback()
}

// steered lists the variables that could make a program into another, where they are not as ish was started with.
func (g *Guard) steered(env []string) (changed []string) {
	for _, entry := range env {
		if name, text, _ := strings.Cut(entry, "="); secret.Steers(name) && text != lookup(g.startEnv, name) {
			changed = append(changed, entry)
		}
	}
	for _, entry := range g.startEnv {
		if name, text, _ := strings.Cut(entry, "="); text != "" && secret.Steers(name) && lookup(env, name) == "" {
			changed = append(changed, name+"=")
		}
	}
	slices.Sort(changed)
	return slices.Compact(changed)
}

// isOnPath reports whether the file that will run is one that its name stands for.
func (g *Guard) isOnPath(a host.Action) bool {
	dir, base := filepath.Split(a.Program)
	if strings.TrimSuffix(base, ".exe") != strings.TrimSuffix(filepath.Base(a.Argv[0]), ".exe") {
		return false
	}
	if filepath.IsAbs(a.Argv[0]) {
		return a.Argv[0] == a.Program
	}
	return slices.ContainsFunc(filepath.SplitList(lookup(g.startEnv, "PATH")), func(folder string) bool {
		return filepath.IsAbs(folder) && filepath.Clean(folder) == filepath.Clean(dir) && (g.Workspace == "" || !g.isWritable(resolve(folder, false)))
	})
}

// targets gives what the request acts on.
func (r *request) targets() (all []string) {
	if r.Argv != nil {
		words := make([]string, len(r.Argv))
		for i, word := range r.Argv {
			words[i] = quote.IfNeeded(word)
		}
		return []string{strings.Join(words, " ")}
	}
	for _, p := range r.Paths[:min(len(r.Paths), maxTargets)] {
		if r.isBatch && p.Classes&effect.Destructive != 0 {
			p.Name += " (removed or replaced)"
		}
		all = append(all, p.Name)
	}
	if len(r.Paths) > maxTargets {
		all = append(all, fmt.Sprintf("%d more", len(r.Paths)-maxTargets))
	}
	if all = append(all, r.Hosts...); len(all) == 0 && r.name != "" {
		all = []string{r.name}
	}
	return all
}

func (r *request) target() string {
	if r.isBatch {
		return strings.TrimPrefix(r.name+": "+strings.Join(r.targets(), ", "), ": ")
	}
	return strings.Join(r.targets(), " to ")
}

// what says in words all that a person would be agreeing to.
func (r *request) what() string {
	what := strings.TrimSpace(r.op + " " + r.target())
	if r.Argv != nil && !r.Plain {
		what += " (the file " + r.Program + ")"
	}
	if r.dir != "" {
		what += " from " + r.dir
	}
	if len(r.steered) > 0 {
		what += " with " + strings.Join(r.steered, " ")
	}
	return what
}
