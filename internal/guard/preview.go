package guard

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/forecast"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// Preview gives the verdict on something that a script is going to do, if it does so in the starting folder
// and environment. Whatever is computed is left out of the question, and is decided when the script runs.
func (g *Guard) Preview(h *host.Handle, item forecast.Item) policy.Verdict {
	r, _ := g.predict(h, item, g.Dir)
	return g.judge(r).Verdict
}

// foreseen gives the approvals that the running script is known to need, now that it has come to a request.
// Programs that follow a change of folder are taken to run where that request's does.
func (g *Guard) foreseen(h *host.Handle, now *request) (needed []approval) {
	g.mu.Lock()
	program := g.run.program
	g.mu.Unlock()
	if program == nil {
		return nil
	}
	for _, item := range (forecast.Reader{Library: g.Library()}).Read(program).Items {
		dir := g.Dir
		if item.Moved && len(item.Argv) > 0 {
			if dir = cmp.Or(now.dir, g.Workspace); now.Argv == nil || dir == resolve(g.Dir, false) {
				continue
			}
		}
		if r, exact := g.predict(h, item, dir); exact {
			if decided := g.judge(r); decided.Decision == policy.Ask {
				needed = append(needed, approval{r, decided.Rule})
			}
		}
	}
	return needed
}

func isUnknown(text string) bool { return strings.Contains(text, profile.Unknown) }

// predict gives the request that an item will make, and whether that is certain in every detail.
func (g *Guard) predict(h *host.Handle, item forecast.Item, dir string) (r *request, exact bool) {
	item = item.From(g.home())
	exact = item.Unknown == "" && !slices.ContainsFunc(slices.Concat(item.Argv, item.Hosts), isUnknown) &&
		!slices.ContainsFunc(item.Paths, func(p profile.Path) bool { return isUnknown(p.Name) })
	if len(item.Argv) > 0 && item.Classes&effect.Exec != 0 {
		program, found := g.findProgram(item.Argv[0])
		a := host.Action{Classes: effect.Exec, Builtin: item.Builtin, Op: "run", Argv: item.Argv, Program: program, Dir: dir, Env: g.startEnv}
		a.Utility, a.Touches = foreseeUtility(h, item.Argv)
		r = g.resolveLaunch(a)
		r.Plain = r.Plain || !found && !isUnknown(item.Argv[0])
		return r, exact && found
	}
	a := host.Action{Classes: item.Classes & effect.All, Builtin: item.Builtin, Op: "read", Entry: item.Classes&effect.Destructive != 0}
	paths := slices.DeleteFunc(slices.Clone(item.Paths), func(p profile.Path) bool { return isUnknown(p.Name) })
	switch {
	case exact && len(item.Hosts) == 1 && len(paths) == 0:
		a.Classes, a.Op, a.URL = effect.Network, "request", &url.URL{Scheme: "https", Host: item.Hosts[0]}
		_, _, err := net.SplitHostPort(item.Hosts[0])
		return g.resolveAction(a), err == nil || !strings.Contains(item.Hosts[0], ":")
	case exact && len(paths) == 1 && len(item.Hosts) == 0 && paths[0].Classes&changes != 0:
		a.Classes, a.Op, a.Path = effect.WriteLocal, "write", g.abs(paths[0].Name)
		if a.Entry {
			a.Classes, a.Op = effect.Destructive, "remove"
		}
		return g.resolveAction(a), true
	case exact && len(paths) == 2 && a.Entry:
		a.Classes, a.Op, a.Source, a.Path = effect.Destructive, "move", g.abs(paths[0].Name), g.abs(paths[1].Name)
		return g.resolveAction(a), true
	}
	r = g.resolveAction(a)
	for _, p := range paths {
		r.addPath(g.abs(p.Name), p.Classes&effect.Destructive != 0, p.Classes)
	}
	r.Hosts = slices.DeleteFunc(slices.Clone(item.Hosts), isUnknown)
	r.Confined = g.Workspace != "" && (a.Classes&effect.Exec != 0 && g.confiner.problem(g) == nil || a.Classes&(effect.Exec|effect.Process) == 0)
	return r, false
}

// foreseeUtility takes whatever is computed for a word that any utility can make sense of, as a number, a pattern or a file.
func foreseeUtility(h *host.Handle, argv []string) (host.UtilityUse, []host.Target) {
	plain := make([]string, len(argv))
	for i, word := range argv {
		plain[i] = strings.ReplaceAll(word, profile.Unknown, "1")
	}
	use, touches := h.Foresee(plain)
	if !slices.Equal(plain, argv) {
		touches = nil
	}
	return use, touches
}

func (g *Guard) findProgram(name string) (path string, found bool) {
	folders := filepath.SplitList(lookup(g.startEnv, "PATH"))
	if filepath.Base(name) != name {
		folders = []string{""}
	}
	for _, folder := range folders {
		path = g.abs(vfs.Join(folder, name))
		if info, err := os.Stat(path); err == nil && !info.IsDir() && (vfs.Real{}).Access(path, vfs.Execute) == nil {
			return path, true
		}
	}
	return filepath.Join(string(filepath.Separator), name), false
}
