package policy

import (
	"fmt"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// ParseShield reads a shield.yaml, as a Policy whose base is Contained.
func ParseShield(source *diag.Source, at Places) (*Policy, error) {
	r, root := readYAML(source)
	r.version(root, "1.0", "1")
	keys := r.fields(root, "version", "sandbox", "paths", "invariants", "auto_heal")
	sandbox := r.fields(keys["sandbox"], "workspace_dir", "allow_network", "allowed_domains", "max_memory_mb", "cpu_timeout_ms", "overlay_enabled")
	p := &Policy{
		Base:      Contained,
		HasBase:   true,
		Workspace: one(r, sandbox["workspace_dir"], at.parsePlace),
		Memory:    r.count(sandbox["max_memory_mb"], 1<<20),
		Timeout:   time.Duration(r.count(sandbox["cpu_timeout_ms"], int64(time.Millisecond))),
	}
	if p.Workspace != "" {
		at.Workspace = p.Workspace
	}
	p.readShieldNetwork(r, sandbox)

	paths := r.fields(keys["paths"], "blocked_read_globs", "blocked_write_globs")
	closed := []string{"**/.env", "**/.env.*", "**/id_rsa", "**/credentials.json"}
	if at.Home != "" {
		closed = append(closed, "~/.ssh/**", "~/.aws/**")
	}
	p.block(r, at, paths, "blocked_read_globs", effect.ReadLocal, closed...)
	p.block(r, at, paths, "blocked_write_globs", effect.WriteLocal, "**/.git/**", "**/node_modules/**")

	if r.flag(sandbox["overlay_enabled"]) {
		p.note("sandbox.overlay_enabled", "commands change the workspace itself, not a copy")
	}
	p.readShieldLoop(r, keys)
	if r.err != nil {
		return nil, r.err
	}
	return p, nil
}

func (p *Policy) note(key, why string) { p.Notes = append(p.Notes, key+" has no effect: "+why) }

func (p *Policy) readShieldNetwork(r *reader, sandbox map[string]*node) {
	hosts := each(r, sandbox["allowed_domains"], parseHost)
	switch {
	case !r.flag(sandbox["allow_network"]):
		p.deny = append(p.deny, rule{label: "sandbox.allow_network: false", classes: effect.Network})
		if hosts != nil {
			p.note("sandbox.allowed_domains", "sandbox.allow_network is false")
		}
	case hosts == nil:
		p.allow = append(p.allow, rule{label: "sandbox.allow_network: true", hosts: []hostPattern{{name: anyHost}}})
	default:
		p.allowOnly("sandbox.allowed_domains", hosts)
	}
}

// block denies a class on each glob under a key, or on the defaults if the key is left out.
func (p *Policy) block(r *reader, at Places, paths map[string]*node, key string, class effect.Set, defaults ...string) {
	globs := paths[key]
	if globs == nil {
		globs = &node{kind: list}
		for _, glob := range defaults {
			globs.items = append(globs.items, &node{kind: text, text: glob})
		}
	}
	p.deny = append(p.deny, each(r, globs, func(glob string) (rule, *diag.Error) {
		pattern, err := at.parsePath(glob)
		patterns := []pathPattern{pattern}
		if strings.HasPrefix(glob, "**/") && class == effect.ReadLocal { // reading is not confined to the workspace
			patterns = append(patterns, pathPattern{root: "/", glob: pattern.glob})
		}
		return rule{label: fmt.Sprintf("paths.%s: %q", key, glob), classes: class, paths: patterns}, err
	})...)
}

// readShieldLoop checks the keys that are about reviewing an agent's work, not about what it may do.
func (p *Policy) readShieldLoop(r *reader, keys map[string]*node) {
	invariants := r.fields(keys["invariants"], "ledger", "routing")
	ledger := r.fields(invariants["ledger"], "enabled", "min_balance")
	r.is(ledger["min_balance"], number)
	if r.flag(ledger["enabled"]) {
		p.note("invariants.ledger", "the gate checks effects, not balances")
	}
	routing := r.fields(invariants["routing"], "enabled", "allow_sensitive_public")
	r.is(routing["allow_sensitive_public"], boolean)
	if r.flag(routing["enabled"]) {
		p.note("invariants.routing", "the gate checks effects, not routes")
	}
	heal := r.fields(keys["auto_heal"], "max_retry_cycles", "model")
	r.count(heal["max_retry_cycles"], 1)
	r.is(heal["model"], text)
	if len(heal) > 0 {
		p.note("auto_heal", "the gate retries nothing")
	}
}
