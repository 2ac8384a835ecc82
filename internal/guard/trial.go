package guard

import (
	"path/filepath"
	"slices"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/policy"
)

// TrialEnv tells the ish that runs a trial where its scratch folder is, and the copy of the workspace if it has one.
func TrialEnv(scratch, workspace, copied string) []string {
	return []string{prefix + "TRIAL=" + scratch, prefix + "TRIAL_OF=" + workspace, prefix + "TRIAL_COPY=" + copied, prefix + "JOURNAL=off"}
}

// TrialOf gives the workspace that this ish is running a trial in, or "".
func (s *Settings) TrialOf() string { return s.get("TRIAL_OF") }

func rebase(path, from, to string) string {
	if relative, inside := vfs.Within(from, path); inside && from != "" && to != "" {
		return filepath.Join(to, relative)
	}
	return path
}

// inCopy gives where a real path is during a trial in a copy.
func (s *Settings) inCopy(path string) string { return rebase(path, s.TrialOf(), s.get("TRIAL_COPY")) }

// decide puts a request to the policy, whose rules name the real paths.
func (g *Guard) decide(r policy.Request) policy.Verdict {
	if copied := g.get("TRIAL_COPY"); copied != "" {
		r.Paths = slices.Clone(r.Paths)
		for i, p := range r.Paths {
			r.Paths[i].Name = rebase(p.Name, copied, g.TrialOf())
		}
	}
	return g.policy.Decide(r, g.Principal())
}

// enterCopy moves the session into the copy, once the policy has been found from the real workspace.
func (g *Guard) enterCopy() error {
	if g.get("TRIAL_COPY") != "" {
		g.Workspace, g.Dir = g.inCopy(g.Workspace), g.inCopy(resolve(g.Dir, false))
		g.Env = override(slices.Clone(g.Env), "PWD="+g.Dir)
	}
	return nil
}
