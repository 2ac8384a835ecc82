package shell

// localize gives a new local what it keeps of the variable that it hides.
func (p *Proc) localize(v *Variable) {
	if hidden := v.outer; hidden.Is(Special) && !hidden.Is(Hiding) {
		v.Attrs, v.Layout, v.compute = hidden.Attrs&^(Unique|Exported), hidden.Layout, hidden.compute
	}
}

// hidePrivate takes the running function's private variables out of sight, until [Proc.showPrivate].
func (p *Proc) hidePrivate() (hidden map[string]*Variable) {
	own := p.functionScope()
	if own == 0 || !p.scopes[own-1].hasPrivate {
		return nil
	}
	hidden = map[string]*Variable{}
	for _, name := range p.scopes[own-1].names {
		if v := p.vars.entries[name]; v.Is(Private) && v.scope == own {
			hidden[name] = p.edit(name, own)
			p.reveal(name, hidden[name])
		}
	}
	return hidden
}

func (p *Proc) showPrivate(hidden map[string]*Variable) {
	for name, v := range hidden {
		v = v.clone()
		v.outer, v.epoch = p.vars.entries[name], p.epoch
		p.vars.Set(name, v)
	}
}
