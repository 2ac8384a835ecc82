package guard

import (
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/policy"
)

// resolveLaunch gives the request for a command, and decides whether a utility runs it.
func (g *Guard) resolveLaunch(a host.Action) *request {
	r := g.resolveAction(a)
	if a.Utility == host.NoUtility {
		return r
	}
	inProcess := *r
	inProcess.InProcess, inProcess.Paths = true, slices.Clone(r.Paths)
	for _, target := range a.Touches {
		inProcess.Classes |= target.Classes & effect.All
		inProcess.addNamed(a.Dir, target.Path, target.Classes)
	}
	if a.Utility == host.UtilityOnly || g.suitsUtility(r, &inProcess) {
		return &inProcess
	}
	return r
}

// suitsUtility reports whether all that a command is known to do would be allowed of a utility with no question.
// If not, it is left to the program, so that one decision covers the whole command and nothing stops half-way.
func (g *Guard) suitsUtility(program, utility *request) bool {
	if !g.Holds() {
		return true
	}
	if len(utility.Inner) > 0 || g.judge(utility).Decision != policy.Allow {
		return false
	}
	changesTree := utility.Classes&changes != 0 && slices.ContainsFunc(utility.Paths, func(p policy.Path) bool {
		return (p.Classes != effect.WriteLocal || utility.runs("chmod")) && isFolder(p.Name)
	})
	if changesTree && g.judge(program).Decision == policy.Allow { // it may meet a file that only a program may touch
		return false
	}
	own := *utility // as its own actions, for which no rule on a command or a builtin speaks
	own.Argv, own.Builtin, own.InProcess, own.Classes, own.Confined = nil, "", false, own.Classes&^effect.Exec, g.Workspace != ""
	if own.Paths = nil; g.judge(&own).Decision != policy.Allow {
		return false
	}
	return !slices.ContainsFunc(utility.Paths, func(p policy.Path) bool {
		own.Paths, own.Classes, own.op = []policy.Path{p}, p.Classes, "write"
		if p.Classes == effect.WriteLocal && utility.runs("touch", "chmod", "mkdir") {
			own.op = "make the folder" // nothing is overwritten
		}
		return g.judge(&own).Decision != policy.Allow
	})
}

// passesOver reports whether a utility that stands in came upon a file that it may not read. It is told so as the
// kernel tells a confined program, and goes on: du must not end the run for meeting ~/.ssh.
func (g *Guard) passesOver(a host.Action, r *request) (bool, error) {
	if !a.StandsIn || r.Classes != effect.ReadLocal {
		return false, nil
	}
	decided := g.judge(r)
	if decided.Decision != policy.Deny {
		return false, nil
	}
	g.notice("skipped", r.target(), "a utility was kept from "+r.target()+", which is protected")
	return true, g.record(r, "deny", decided.Rule)
}
