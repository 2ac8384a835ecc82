package guard

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/state"
)

// Operator gives the state folder for changing who may do what. It refuses under the gate.
func (s *Settings) Operator() (state.Dir, error) {
	if s.Agent || s.IsGated() {
		return "", diag.New(diag.PolicyDeny, "nothing that runs under the gate or in agent mode can grant or trust anything").
			With("rule", "nothing under the gate can grant").WithHint("ask the operator to do it in a terminal of their own")
	}
	return s.State()
}

// FindPolicy gives the policy file with a name, or else that of the workspace.
func (s *Settings) FindPolicy(name string) string {
	if name != "" {
		return policyPath(s.abs(name))
	}
	root := resolve(s.abs(cmp.Or(s.Workspace, s.Dir)), false)
	for dir := root; ; dir = filepath.Dir(dir) {
		for _, name := range policyNames() {
			if exists(filepath.Join(dir, name)) {
				return filepath.Join(dir, name)
			}
		}
		if dir == filepath.Dir(dir) {
			return filepath.Join(root, policyNames()[0])
		}
	}
}

// Trust checks a policy file and keeps the copy that will be enforced. It gives that text and the one that it replaces.
func (s *Settings) Trust(path string) (before, after []byte, notes []string, err error) {
	dir, err := s.Operator()
	if err != nil {
		return nil, nil, nil, err
	}
	if after, err = readPolicy(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil, diag.New(diag.NotFound, "there is no policy at %s", path)
	} else if err != nil {
		return nil, nil, nil, diag.New(diag.IO, "cannot read the policy: %w", err)
	}
	parsed, err := s.parsePolicy(path, after, s.Dir)
	if err != nil {
		return nil, nil, nil, err
	}
	if before, _, err = dir.Trusted(path); err == nil {
		err = dir.Trust(path, after)
	}
	return before, after, parsed.Notes, err
}

// Permit gives a principal a permission in later sessions, or takes it away, and reports whether that changed anything.
func (s *Settings) Permit(principal, permission string, permitted bool) (bool, error) {
	dir, err := s.Operator()
	if err == nil {
		_, err = new(policy.Policy).Grant(principal, permission)
	}
	switch {
	case err != nil:
		return false, err
	case permitted:
		return dir.Permit(principal, permission)
	}
	return dir.Revoke(principal, permission)
}
