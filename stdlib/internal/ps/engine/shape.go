package engine

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// An attribute is one of those in the Record that describes a block or a parameter.
type attribute struct {
	name  string // in lower case, without a namespace, a suffix or a number
	args  []ps.Value
	named map[string]ps.Value
}

func (r *Runspace) readAttribute(key string, v value.Value) attribute {
	name := strings.TrimRight(fold(key[strings.LastIndex(key, ".")+1:]), "0123456789")
	a := attribute{name: strings.TrimSuffix(name, "attribute")}
	if v.IsRecord() {
		fields := v.Record()
		for key, field := range fields.All() {
			put(&a.named, fold(key), r.FromArgument(field))
		}
		if v, _ = fields.Get("args"); v.IsNull() {
			return a
		}
	}
	a.args = ps.Items(r.FromArgument(v))
	return a
}

func (a attribute) flag(name string) bool { return ps.Truth(a.named[name]) }

func (r *Runspace) texts(values []ps.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = r.text(v)
	}
	return texts
}

// NewBlock makes a script block of Functions and Records, as pwsh.block takes them.
func (r *Runspace) NewBlock(parts ...value.Value) (*Block, error) {
	b := &Block{signature: new(signature), root: r.scope.root, file: r.file}
	positional := true
	for _, part := range parts {
		if part.Freeze(); part.IsFunction() {
			b.end = part
			continue
		}
		for key, field := range part.Record().All() {
			if err := r.describeBlock(b, key, field, &positional); err != nil {
				return nil, err
			}
		}
	}
	if positional && len(b.signature.sets) <= 1 {
		b.signature.numberPositions()
	}
	return b, nil
}

func (r *Runspace) describeBlock(b *Block, key string, field value.Value, positional *bool) error {
	s := b.signature
	switch key {
	case "begin":
		b.begin = field
	case "process":
		b.process = field
	case "end":
		b.end = field
	case "clean":
		b.clean = field
	case "text":
		b.text = r.text(ps.FromIsh(field))
	case "source":
		b.source = r.text(ps.FromIsh(field))
	case "params":
		return r.describeParameters(s, field)
	default:
		switch a := r.readAttribute(key, field); a.name {
		case "cmdletbinding":
			s.advanced, s.changes, s.defaultSet = true, a.flag("supportsshouldprocess"), r.text(a.named["defaultparametersetname"])
			s.set(s.defaultSet)
			b.impact = r.text(a.named["confirmimpact"])
			if _, given := a.named["positionalbinding"]; given {
				*positional = a.flag("positionalbinding")
			}
		case "alias":
			b.aliases = r.texts(a.args)
		default:
			return checkRemark(key, a)
		}
	}
	return nil
}

// checkRemark lets through the attributes that only editors and linters read.
func checkRemark(key string, a attribute) error {
	switch a.name {
	case "outputtype", "suppressmessage", "supportswildcards", "argumentcompleter", "argumentcompletions", "psdefaultvalue",
		"debuggerhidden", "debuggerstepthrough", "credential":
		return nil
	}
	return ps.Unsupported("the attribute [%s] is not supported", key)
}

func (r *Runspace) describeParameters(s *signature, params value.Value) error {
	if !params.IsRecord() {
		return ps.Unsupported("params must be a Record, not %s", value.Describe(params))
	}
	for name, spec := range params.Record().All() {
		p := &Parameter{Name: name}
		if err := r.describeParameter(s, p, spec); err != nil {
			return err
		}
		s.params = append(s.params, p)
	}
	return nil
}

func (r *Runspace) describeParameter(s *signature, p *Parameter, spec value.Value) error {
	if !spec.IsRecord() {
		return ps.Unsupported("the parameter %s must be described by a Record, not %s", p.Name, value.Describe(spec))
	}
	for key, field := range spec.Record().All() {
		switch key {
		case "type":
			p.typeName = r.text(ps.FromIsh(field))
		case "default":
			p.fallback = field
		case "static", "hidden": // of a class's property
		default:
			if err := r.addAttribute(s, p, key, r.readAttribute(key, field)); err != nil {
				return err
			}
		}
	}
	if p.uses == nil {
		p.uses = []use{{sets: allSets, position: noPosition}}
	}
	return nil
}

func (r *Runspace) addAttribute(s *signature, p *Parameter, key string, a attribute) (err error) {
	switch a.name {
	case "parameter":
		u := use{
			sets: s.set(r.text(a.named["parametersetname"])), position: noPosition, required: a.flag("mandatory"),
			pipe: a.flag("valuefrompipeline"), byName: a.flag("valuefrompipelinebypropertyname"), rest: a.flag("valuefromremainingarguments"),
		}
		if position, given := a.named["position"]; given {
			u.position, err = ps.ToInt(r.own, position)
		}
		s.advanced, p.uses = true, append(p.uses, u)
	case "alias":
		p.Aliases = append(p.Aliases, r.texts(a.args)...)
	case "allownull":
		p.allowsNull = true
	case "allowemptystring":
		p.allowsEmptyString = true
	case "allowemptycollection":
		p.allowsEmptyCollection = true
	default:
		validation := r.validation(a)
		if validation == nil {
			return checkRemark(key, a)
		}
		if p.checks = append(p.checks, validation); a.name == "validateset" {
			p.choices = r.texts(a.args)
		}
	}
	return err
}

// numberPositions makes parameters positional in their order, unless one has a position already.
func (s *signature) numberPositions() {
	if slices.ContainsFunc(s.params, func(p *Parameter) bool { return p.where(func(u use) bool { return u.position != noPosition }) != 0 }) {
		return
	}
	for position, p := range s.params {
		for i := range p.uses {
			if !p.isSwitch() && !p.uses[i].rest {
				p.uses[i].position = position
			}
		}
	}
}
