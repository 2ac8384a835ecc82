package guard

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy"
)

// A ruling is the verdict on a request, and the code to refuse it with.
type ruling struct {
	policy.Verdict
	code   diag.Code
	target string // the path that decided, if one did
}

// judge decides on a request by the jail first, and then by the policy. It changes nothing.
func (g *Guard) judge(asked *request) ruling {
	r, target := asked.withMerged(), ""
	verdict := g.decide(r.Request)
	if r.InProcess { // each thing that it does is judged in its turn
		return ruling{verdict, codeFor(verdict), ""}
	}
	if r.Argv == nil && r.Classes&effect.Privileged != 0 && g.Holds() {
		verdict = policy.Verdict{Decision: policy.Deny, Rule: "nothing under the gate can grant"}
	}
	if verdict.Decision != policy.Allow || !verdict.Unconfined {
		verdict.Unconfined = false
		if refused, ok := g.judgePlaces(r); ok {
			return refused
		}
	}
	if below, path := g.judgeBelow(asked); below.Decision > verdict.Decision {
		verdict, target = below, path
	}
	if verdict.Decision == policy.Allow && !verdict.Unconfined && g.Workspace != "" {
		if control := g.controlIn(r); control != "" && g.policy.Base != policy.Permissive {
			return ruling{policy.Verdict{Decision: policy.Ask, Rule: "control file"}, diag.NeedsApproval, control}
		}
		if path := g.destroysForGood(r); path != "" {
			return ruling{policy.Verdict{Decision: policy.Ask, Rule: "could not be undone"}, diag.NeedsApproval, path}
		}
		if r.Argv != nil && !r.Confined {
			verdict = policy.Verdict{Decision: policy.Ask}
		}
	}
	if r.Argv != nil && g.Workspace != "" && !r.Confined && verdict.Decision == policy.Ask {
		verdict.Rule = "cannot confine programs: " + diag.From(g.confiner.problem(g)).Message
	}
	return ruling{verdict, codeFor(verdict), target}
}

func codeFor(verdict policy.Verdict) diag.Code {
	return [...]diag.Code{policy.Ask: diag.NeedsApproval, policy.Deny: diag.PolicyDeny}[verdict.Decision]
}

// withMerged adds each file that copying a tree into an existing one would write, wherever the links in that one lead.
func (r *request) withMerged() *request {
	if r.op != "copy" || len(r.Paths) != 2 || !isFolder(r.Paths[0].Name) || !isFolder(r.Paths[1].Name) {
		return r
	}
	from, to, whole := r.Paths[0].Name, r.Paths[1].Name, *r
	whole.Paths = slices.Clone(r.Paths)
	_ = filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error { // what cannot be listed is not copied
		if err == nil && !entry.IsDir() {
			whole.addPath(filepath.Join(to, path[len(from):]), entry.Type()&fs.ModeSymlink != 0, effect.WriteLocal)
		}
		return nil
	})
	return &whole
}

// runs reports whether the program, or one that it is known to start, has one of these names.
func (r *request) runs(names ...string) bool {
	isNamed := func(argv []string) bool { return len(argv) > 0 && slices.Contains(names, filepath.Base(argv[0])) }
	return isNamed(r.Argv) || isNamed([]string{r.Program}) || slices.ContainsFunc(r.Inner, isNamed)
}

// isLeftToKernel reports whether a program's path is only a folder to write in, which it may never do or do in a writable part.
// The kernel does not guard a folder's own mode, owner or times.
func (r *request) isLeftToKernel(p policy.Path) bool {
	return r.Argv != nil && p.Classes&effect.Destructive == 0 && isFolder(p.Name) && !r.runs("chmod", "chown", "chgrp", "touch")
}

// judgePlaces applies what no rule, role or approval can lift.
func (g *Guard) judgePlaces(r *request) (ruling, bool) {
	for _, p := range r.Paths {
		changed := p.Classes&changes != 0
		switch rule := g.closedBy(p.Name); {
		case changed && !g.isWritable(p.Name) && !r.isLeftToKernel(p):
			return ruling{policy.Verdict{Decision: policy.Deny, Rule: "workspace"}, diag.OutsideWorkspace, p.Name}, true
		case rule == "secret file" && r.op == opRestore:
		case rule != "" && (p.Classes&effect.ReadLocal != 0 || rule != "secret file" || exists(p.Name)):
			return ruling{policy.Verdict{Decision: policy.Deny, Rule: rule}, diag.PolicyDeny, p.Name}, true
		}
	}
	return ruling{}, false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// judgeBelow gives the strictest verdict on what is inside a folder that is removed, moved or copied whole, and its path.
func (g *Guard) judgeBelow(r *request) (strictest policy.Verdict, at string) {
	if !g.policy.HasPathRules() || len(r.Paths) == 0 || r.isBatch || r.Classes&effect.Destructive == 0 && (r.Argv != nil || len(r.Paths) == 1) {
		return strictest, ""
	}
	for i, root := range r.Paths {
		if !isFolder(root.Name) || r.Argv == nil && i > 0 || r.Argv != nil && root.Classes&effect.Destructive == 0 {
			continue
		}
		// What cannot be listed cannot be removed or copied either.
		_ = filepath.WalkDir(root.Name, func(path string, _ fs.DirEntry, _ error) error {
			inner := r.Request
			inner.Paths = []policy.Path{{Name: path, Classes: root.Classes}}
			if r.Argv == nil && len(r.Paths) == 2 {
				inner.Paths = append(inner.Paths, policy.Path{Name: r.Paths[1].Name + path[len(root.Name):], Classes: r.Paths[1].Classes})
			}
			if verdict := g.decide(inner); verdict.Decision > strictest.Decision {
				strictest, at = verdict, path
			}
			if strictest.Decision == policy.Deny {
				return fs.SkipAll
			}
			return nil
		})
	}
	return strictest, at
}
