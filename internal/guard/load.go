package guard

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/policy"
)

const (
	shieldName = "shield.yaml"
	maxPolicy  = 1 << 20
)

func policyNames() []string { return []string{filepath.Join(".ish", "policy.yaml"), shieldName} }

// loadPolicy puts together the base, the policy file, the roles and the allowed hosts.
func (g *Guard) loadPolicy() (err error) {
	base, isBase := policy.ParseBase(g.Policy)
	g.policy = &policy.Policy{}
	switch {
	case g.Policy != "" && !isBase:
		err = g.loadNamed(g.abs(g.Policy))
	case g.Workspace != "":
		err = g.loadFound()
	}
	if err != nil {
		return err
	}
	switch {
	case isBase:
		g.policy.Base = base
	case !g.policy.HasBase && !g.Agent && g.Policy == "":
		g.policy.Base = policy.Permissive
	}
	g.policy.FollowLinks(func(path string) string { return resolve(path, false) })
	if folder := g.policy.Workspace; folder != "" && g.Workspace == resolve(g.Dir, false) && isWithin(g.Workspace, resolve(folder, false)) {
		g.Workspace = resolve(folder, false)
	}
	if hosts := g.list("NET_ALLOW"); len(hosts) > 0 {
		if err := g.policy.AllowOnlyHosts(hosts); err != nil {
			return misconfigured("%sNET_ALLOW: %s", prefix, diag.From(err).Message)
		}
	}
	return g.loadRoles(g.policy, g.Principal())
}

// loadRoles adds the operator's roles, and what a principal has been granted.
func (s *Settings) loadRoles(to *policy.Policy, principal string) error {
	if path := s.abs(s.get("RBAC_CONFIG")); path != "" {
		text, err := readPolicy(path)
		if err != nil {
			return misconfigured("cannot read the roles: %w", err)
		}
		if err := to.AddRoles(&diag.Source{Name: path, Text: string(text)}); err != nil {
			return err
		}
	}
	if principal == "" {
		return nil
	}
	dir, err := s.State()
	if err != nil {
		return err
	}
	granted, err := dir.Permissions(principal)
	for i := 0; i < len(granted) && err == nil; i++ {
		_, err = to.Grant(principal, granted[i])
	}
	return err
}

// readPolicy does not wait for a FIFO or swallow a device that has been put in a policy's place.
func readPolicy(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > maxPolicy {
		return nil, fmt.Errorf("%s is not a plain file of at most 1 MB", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxPolicy))
}

// parsePolicy reads a policy. Its relative paths start at the project that the file is in, or else at root.
func (s *Settings) parsePolicy(path string, text []byte, root string) (*policy.Policy, error) {
	source, dir := &diag.Source{Name: path, Text: string(text)}, filepath.Dir(path)
	at := policy.Places{Workspace: root, Home: resolve(s.home(), false)}
	switch {
	case filepath.Base(path) == shieldName:
		at.Workspace = dir
		return policy.ParseShield(source, at)
	case filepath.Base(dir) == ".ish":
		at.Workspace = filepath.Dir(dir)
	}
	return policy.Parse(source, at, func(name string) bool { // the gate sees only those with effects, by their main names
		decl := s.Library().Lookup(name)
		return decl != nil && !decl.Effects.IsPure() && decl.FunctionName() == name
	})
}

// policyPath names a policy file by where it stands, so that a link put in its place does not lead to another's trust.
func policyPath(path string) string {
	if dir := filepath.Dir(path); filepath.Base(dir) == ".ish" {
		return filepath.Join(resolve(dir, true), filepath.Base(path))
	}
	return resolve(path, true)
}

// loadNamed takes a file that the operator has named. One that a script could have written must be trusted.
func (g *Guard) loadNamed(written string) error {
	path := policyPath(written)
	if found, err := g.loadTrusted(path); found || err != nil {
		return err
	}
	text, err := readPolicy(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return misconfigured("there is no policy %q", g.Policy).WithHint("name strict, contained, permissive or a file").
			Suggest(g.Policy, []string{"strict", "contained", "permissive"})
	case err != nil:
		return misconfigured("cannot read the policy: %w", err)
	}
	if g.policy, err = g.parsePolicy(path, text, g.Workspace); err != nil {
		return err
	}
	for _, folder := range append([]string{g.Workspace}, g.policy.Writable...) {
		if isWithin(folder, filepath.Clean(written)) || isWithin(folder, path) || isWithin(folder, resolve(path, false)) {
			return diag.New(diag.PolicyDeny, "the policy %s is where a script could have written it, and nobody has trusted it", g.Policy).
				With("rule", "trust").With("target", path).WithHint("ask the operator to read it and run `ish trust %s`", g.Policy)
		}
	}
	g.sources = append(g.sources, path)
	return nil
}

// loadFound takes the nearest trusted policy at or above the workspace. One that is not trusted can only tighten.
func (g *Guard) loadFound() error {
	var untrusted []*policy.Policy
	defer func() {
		for _, p := range untrusted {
			g.policy.Tighten(p)
		}
	}()
	for dir := g.Workspace; ; dir = filepath.Dir(dir) {
		for _, name := range policyNames() {
			path := filepath.Join(dir, name)
			if found, err := g.loadTrusted(path); found || err != nil {
				return err
			}
			text, err := readPolicy(path)
			if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) && dir != g.Workspace {
				continue
			} else if err != nil {
				return misconfigured("cannot read the policy: %w", err)
			}
			p, err := g.parsePolicy(path, text, dir)
			if err != nil {
				return err
			}
			untrusted, g.sources = append(untrusted, p), append(g.sources, path+" (not trusted)")
			g.notice("policy_untrusted", path, path+" is not trusted, so only what it forbids applies; the operator can run `ish trust`")
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
	}
}

func (g *Guard) loadTrusted(path string) (found bool, err error) {
	text, found, err := g.state.Trusted(path)
	if !found {
		return false, err
	}
	if now, _ := readPolicy(path); !bytes.Equal(now, text) {
		g.notice("policy_changed", path, path+" differs from the trusted copy, which is what applies; the operator can run `ish trust`")
	}
	g.sources = append(g.sources, path)
	parsed, err := g.parsePolicy(path, text, g.Workspace)
	g.policy = cmp.Or(parsed, g.policy)
	return true, err
}
