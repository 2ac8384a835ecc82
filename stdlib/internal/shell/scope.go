package shell

import "slices"

// Variables are bound shallowly: the table has the innermost of each name, which links to those that it hides.

// A scope has the variables of one call of a function, or those set for one command.
type scope struct {
	names      []string
	temporary  bool
	hasPrivate bool
	options    *Options // to put back, after local -
}

// A Where says which scope a declaration is for.
type Where uint8

// The scopes that a declaration can name.
const (
	Nearest Where = iota // wherever the name is visible, and otherwise global
	Local                // the running function's, and otherwise global
	Global
)

// Declared gives the visible variable of a name, or nil. It follows no name reference. Do not change it.
func (p *Proc) Declared(name string) *Variable {
	v := p.vars.entries[name]
	if v != nil && v.compute != nil {
		computed := v.compute(p)
		computed.Attrs |= v.Attrs
		return computed
	}
	return v
}

// Attributed is [Proc.Declared] for a caller that wants no value, and so computes none.
func (p *Proc) Attributed(name string) *Variable { return p.vars.entries[name] }

// Value gives what $name expands to, or "" if it is unset.
func (p *Proc) Value(name string) string {
	text, _ := p.Lookup(name)
	return text
}

// Lookup gives what $name expands to, and whether it is set.
func (p *Proc) Lookup(name string) (string, bool) {
	v := p.Declared(name)
	if p.zsh && v.IsSet() && !v.Is(Indexed|Associative) {
		return p.Shown(v, v.text), true
	}
	if !v.Is(NameRef) {
		return v.Text()
	}
	ref, err := p.Whole(name)
	if err != nil {
		return "", false
	}
	return ref.Lookup()
}

// VariableNames lists the declared names, sorted.
func (p *Proc) VariableNames() []string { return p.vars.Names() }

// LocalNames lists the names that the running function has declared, sorted.
func (p *Proc) LocalNames() []string {
	own := p.functionScope()
	return slices.DeleteFunc(p.vars.Names(), func(name string) bool { return own == 0 || p.vars.entries[name].scope != own })
}

// IsOwn reports whether the running function has declared a name.
func (p *Proc) IsOwn(name string) bool {
	v := p.vars.entries[name]
	return v.IsLocal() && v.scope == p.functionScope()
}

// LocalizeOptions has the options of set put back as they are now when the running function returns.
func (p *Proc) LocalizeOptions() {
	if s := &p.scopes[p.functionScope()-1]; s.options == nil {
		s.options = new(p.Options)
	}
}

// Keep makes an assignment that stands before the running builtin outlast it.
func (p *Proc) Keep(name string) {
	v := p.vars.entries[name]
	if !v.IsLocal() || v.scope != len(p.scopes) || !p.scopes[v.scope-1].temporary {
		return
	}
	p.reveal(name, v)
	if kept, err := p.writable(name); err == nil && !kept.Is(Indexed|Associative) {
		kept.Attrs, kept.text, kept.isSet = kept.Attrs|Exported, v.text, v.isSet
	}
}

// InFunction reports whether a function is running.
func (p *Proc) InFunction() bool { return p.functionScope() > 0 }

func (p *Proc) functionScope() int {
	n := len(p.scopes)
	for n > 0 && p.scopes[n-1].temporary {
		n--
	}
	return n
}

// Declare gives a variable whose attributes may be changed, making it if need be. It follows no name reference.
func (p *Proc) Declare(name string, where Where) (*Variable, error) {
	visible, scope := p.vars.entries[name], 0
	switch {
	case where == Nearest && visible != nil:
		scope = visible.scope
	case where == Local:
		scope = p.functionScope()
	}
	if scope == 0 || visible != nil && visible.scope == scope {
		return p.edit(name, scope), nil
	}
	if visible.Is(ReadOnly) && visible.scope == 0 && !p.zsh {
		return nil, readOnly(name)
	}
	if visible != nil && visible.scope > scope { // it was set for this very command, and becomes the local
		p.reveal(name, visible)
		v, err := p.Declare(name, where)
		if err == nil && !v.Is(Indexed|Associative|ReadOnly) {
			v.Attrs, v.text, v.isSet = v.Attrs|Exported, visible.text, visible.isSet
		}
		return v, err
	}
	if name == "OPTIND" {
		p.OptionChar = 0 // the function has a scan of its own
	}
	v := p.edit(name, scope)
	if hidden := v.outer; p.zsh {
		p.localize(v)
	} else if hidden != nil {
		v.Attrs |= hidden.Attrs & Exported
		if hidden.scope > 0 && p.scopes[hidden.scope-1].temporary || p.Options.Has(LocalVarInherit) {
			*v = *hidden.clone()
			v.Attrs, v.scope, v.outer, v.epoch, v.compute = v.Attrs&^NameRef, scope, hidden, p.epoch, nil
		}
	}
	return v, nil
}

func readOnly(name string) error { return Faultf("%s: readonly variable", name) }

// edit gives the variable of a name in one scope, as ours alone to change. It makes one if there is none.
func (p *Proc) edit(name string, scope int) *Variable {
	head := p.vars.entries[name]
	if head != nil && head.scope == scope && head.epoch == p.epoch {
		return head
	}
	link := &head
	for ; *link != nil && (*link).scope >= scope; link = &(*link).outer {
		if (*link).epoch != p.epoch {
			*link = (*link).clone()
			(*link).epoch = p.epoch
		}
		if (*link).scope == scope {
			break
		}
	}
	if *link == nil || (*link).scope != scope {
		*link = &Variable{scope: scope, outer: *link, epoch: p.epoch}
		if scope > 0 {
			p.scopes[scope-1].names = append(p.scopes[scope-1].names, name)
		}
	}
	p.vars.Set(name, head)
	return *link
}

// writable gives the visible variable, or a new global one, for an assignment.
func (p *Proc) writable(name string) (*Variable, error) {
	v := p.vars.entries[name]
	switch {
	case v == nil:
		v = p.edit(name, 0)
	case v.Attrs.Has(ReadOnly):
		return nil, readOnly(name)
	case v.epoch != p.epoch:
		v = p.edit(name, v.scope)
	}
	return v, nil
}

// Undeclare removes the visible variable of a name. It follows no name reference.
func (p *Proc) Undeclare(name string) error {
	v := p.vars.entries[name]
	switch {
	case v == nil:
	case v.Is(ReadOnly):
		return Faultf("%s: cannot unset: readonly variable", name)
	case v.scope > 0 && !p.scopes[v.scope-1].temporary && (v.scope == p.functionScope() || p.zsh || p.Options.Has(LocalVarUnset)):
		p.vars.Set(name, &Variable{scope: v.scope, outer: v.outer, epoch: p.epoch}) // it stays local
	case v.outer.IsLocal() && v.outer.scope == v.scope-1 && p.scopes[v.outer.scope-1].temporary && !p.scopes[v.scope-1].temporary:
		p.reveal(name, v.outer) // a local and the assignment before its function's name are one variable
	default:
		p.reveal(name, v)
	}
	p.changed(name)
	return nil
}

func (p *Proc) reveal(name string, v *Variable) {
	if v.outer == nil {
		p.vars.Delete(name)
	} else {
		p.vars.Set(name, v.outer)
	}
}

func (p *Proc) pushScope(temporary bool) {
	n := len(p.scopes)
	p.scopes = slices.Grow(p.scopes, 1)[:n+1]
	p.scopes[n] = scope{names: p.scopes[n].names[:0], temporary: temporary}
}

func (p *Proc) popScope() {
	n := len(p.scopes)
	for _, name := range p.scopes[n-1].names {
		if v := p.vars.entries[name]; v != nil && v.scope == n {
			p.reveal(name, v)
			p.changed(name)
		}
	}
	if saved := p.scopes[n-1].options; saved != nil {
		for _, s := range setSwitches {
			p.Options.Turn(s.Option, saved.Has(s.Option))
		}
	}
	p.scopes = p.scopes[:n-1]
}

// Environment gives the exported variables and functions as a program gets them.
func (p *Proc) Environment() ([]string, error) {
	env := make([]string, 0, len(p.sessionEnv)+4)
	for name, v := range p.vars.entries {
		for v != nil && !v.isSet && v.compute == nil { // a local with no value hides nothing from programs
			v = v.outer
		}
		if v.Is(Exported) && !v.Is(Indexed|Associative) && (!v.Is(unassigned) || v.text != "") {
			if v.compute != nil {
				v = v.compute(p)
			}
			if p.zsh {
				v = scalar(p.Shown(v, v.text))
			}
			env = append(env, name+"="+v.text)
		}
	}
	for name, f := range p.Functions.entries {
		if f.Attrs.Has(Exported) {
			body, err := p.FunctionBody(f)
			if err != nil {
				return nil, err
			}
			env = append(env, functionPrefix+name+functionSuffix+"=() "+body)
		}
	}
	slices.Sort(env)
	return append(env, p.foreign...), nil
}
