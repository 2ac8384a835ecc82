package policy

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// A permission is some classes, or the builtins that a glob matches, or for *:* both.
type permission struct {
	classes  effect.Set
	builtins word
}

// A grant is a permission that a principal holds.
type grant struct {
	permission
	reason string
}

type access struct {
	mu     sync.RWMutex
	roles  map[string][]permission
	grants map[string][]grant // by principal
}

func (p *Policy) parsePermission(text string) (permission, *diag.Error) {
	const every = effect.Pure | effect.All
	switch kind, name, _ := strings.Cut(text, ":"); {
	case text == "*:*":
		return permission{every, "*"}, nil
	case text == "effect:*":
		return permission{classes: every}, nil
	case kind == "effect":
		class, err := parseClass(name)
		return permission{classes: class}, err
	case kind == "builtin" && name != "":
		builtins, err := p.parseBuiltin(name)
		return permission{builtins: builtins}, err
	}
	return permission{}, invalid("%q is not a permission", text).WithHint("write effect:CLASS, builtin:NAME or *:*")
}

// Grant gives a principal a permission, such as "effect:destructive", "builtin:rm" or "*:*".
func (p *Policy) Grant(principal, permission string) (changed bool, err error) {
	parsed, bad := p.parsePermission(permission)
	if principal == "" {
		bad = invalid("a grant needs the name of a principal")
	}
	if bad != nil {
		return false, badArgument(bad)
	}
	p.access.mu.Lock()
	defer p.access.mu.Unlock()
	if slices.ContainsFunc(p.access.grants[principal], func(g grant) bool { return g.permission == parsed }) {
		return false, nil
	}
	p.access.add(principal, grant{parsed, "grant " + permission})
	return true, nil
}

// Can reports whether a principal holds a permission, directly or by a role.
func (p *Policy) Can(principal, permission string) (bool, error) {
	want, bad := p.parsePermission(permission)
	if bad != nil {
		return false, badArgument(bad)
	}
	p.access.mu.RLock()
	defer p.access.mu.RUnlock()
	for _, g := range p.access.grants[principal] {
		want.classes &^= g.classes
		if g.builtins == want.builtins || g.builtins == "*" || want.builtins.isLiteral() && g.builtins.matches(string(want.builtins)) {
			want.builtins = ""
		}
	}
	return want.classes == 0 && want.builtins == "", nil
}

func badArgument(err *diag.Error) *diag.Error {
	arg := diag.New(diag.BadArg, "%s", err.Message)
	arg.Hint, arg.DidYouMean = err.Hint, err.DidYouMean
	return arg
}

func (a *access) add(principal string, grants ...grant) {
	if a.grants == nil {
		a.grants = map[string][]grant{}
	}
	a.grants[principal] = append(a.grants[principal], grants...)
}

// allowed gives the classes that a principal's grants allow to a request from the given builtin.
func (a *access) allowed(principal, builtin string) (allowed allowance) {
	a.mu.RLock()
	defer a.mu.RUnlock()
	for _, g := range a.grants[principal] {
		allowed.add(g.classes, g.reason)
		if builtin != "" && g.builtins.matches(builtin) {
			allowed.add(unprivileged, g.reason)
		}
	}
	return allowed
}

// AddRoles adds the roles and principals of a TOML or YAML file, or on an error nothing.
func (p *Policy) AddRoles(source *diag.Source) error {
	var read func(*diag.Source) (*reader, *node)
	switch strings.ToLower(filepath.Ext(source.Name)) {
	case ".toml":
		read = readTOML
	case ".yaml", ".yml":
		read = readYAML
	default:
		return invalid("cannot tell the format of %s", source.Name).WithHint("a file of roles ends in .toml, .yaml or .yml")
	}
	r, root := read(source)
	r.version(root, "1")
	keys := r.fields(root, "version", "roles", "principals")
	p.readRoles(r, keys["roles"], keys["principals"])
	return r.result()
}

func (p *Policy) readRoles(r *reader, roleTable, principalTable *node) {
	p.access.mu.Lock()
	defer p.access.mu.Unlock()
	roles := map[string][]permission{}
	maps.Copy(roles, p.access.roles)
	for name, list := range r.pairs(roleTable) {
		if _, taken := roles[name.text]; taken {
			r.fail(name, invalid("the role %q is already defined in the policy", name.text))
		} else if strings.Contains(name.text, ":") {
			r.fail(name, invalid("the name of a role cannot have a colon"))
		}
		roles[name.text] = each(r, list, p.parsePermission)
	}
	var added access
	for name, list := range r.pairs(principalTable) {
		held := each(r, list, func(text string) ([]grant, *diag.Error) { return p.parseHolding(text, roles) })
		added.add(name.text, slices.Concat(held...)...)
	}
	if r.err != nil {
		return
	}
	p.access.roles = roles
	for principal, grants := range added.grants {
		p.access.add(principal, grants...)
	}
}

// parseHolding reads a role's name or a permission.
func (p *Policy) parseHolding(text string, roles map[string][]permission) ([]grant, *diag.Error) {
	if strings.Contains(text, ":") {
		parsed, err := p.parsePermission(text)
		return []grant{{parsed, "grant " + text}}, err
	}
	permissions, ok := roles[text]
	if !ok {
		return nil, unknown("role", text, slices.Sorted(maps.Keys(roles)))
	}
	grants := make([]grant, len(permissions))
	for i, held := range permissions {
		grants[i] = grant{held, "role " + text}
	}
	return grants, nil
}
