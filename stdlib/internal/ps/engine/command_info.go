package engine

import (
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	commandInfoType = &ps.Type{Name: automation + "CommandInfo"}
	commandKindType = &ps.Type{Name: automation + "CommandTypes", Base: ps.EnumType, Flags: true, Labels: []ps.Label{
		{Name: "Alias", Number: 1}, {Name: "Function", Number: 2}, {Name: "Filter", Number: 4}, {Name: "Cmdlet", Number: 8},
		{Name: "ExternalScript", Number: 16}, {Name: "Application", Number: 32}, {Name: "Script", Number: 64}, {Name: "All", Number: 383},
	}}
	commandTypes = [...]*ps.Type{
		aliasKind:       {Name: automation + "AliasInfo", Base: commandInfoType},
		functionKind:    {Name: automation + "FunctionInfo", Base: commandInfoType},
		filterKind:      {Name: automation + "FilterInfo", Base: commandInfoType},
		cmdletKind:      {Name: automation + "CmdletInfo", Base: commandInfoType},
		scriptFileKind:  {Name: automation + "ExternalScriptInfo", Base: commandInfoType},
		applicationKind: {Name: automation + "ApplicationInfo", Base: commandInfoType},
		blockKind:       {Name: automation + "ScriptInfo", Base: commandInfoType},
	}
	parameterType          = &ps.Type{Name: automation + "ParameterMetadata"}
	parameterAttributeType = &ps.Type{Name: automation + "ParameterAttribute", Aliases: []string{"Parameter"}}
	validateSetType        = &ps.Type{Name: automation + "ValidateSetAttribute", Aliases: []string{"ValidateSet"}}
)

// The kinds of command, numbered as the bits of CommandTypes are.
const (
	aliasKind = iota
	functionKind
	filterKind
	cmdletKind
	scriptFileKind
	applicationKind
	blockKind
)

func (c *Command) kind() int {
	switch {
	case c.Alias != nil:
		return aliasKind
	case c.Cmdlet != nil:
		return cmdletKind
	case c.Path != "" && (c.Function != nil || isScript(c.Path)):
		return scriptFileKind
	case c.Path != "":
		return applicationKind
	case c.Name == "":
		return blockKind
	}
	return functionKind
}

// Type implements [ps.Typed].
func (c *Command) Type() *ps.Type { return commandTypes[c.kind()] }

// Kind gives its CommandType.
func (c *Command) Kind() ps.Enum { return ps.Enum{Of: commandKindType, Number: 1 << c.kind()} }

func defineCommandInfo() {
	ps.Register(commandTypes[:]...)
	ps.Register(commandInfoType, commandKindType, parameterAttributeType, validateSetType)
	has := func(t *ps.Type, name string, get func(c *Command) ps.Value) {
		property(t, name, func(_ *Runspace, c *Command) ps.Value { return get(c) })
	}
	t, alias := commandInfoType, commandTypes[aliasKind]
	has(t, "CommandType", func(c *Command) ps.Value { return c.Kind() })
	has(t, "Name", func(c *Command) ps.Value { return c.Name })
	property(t, "Source", func(r *Runspace, c *Command) ps.Value { return c.Path + r.ModuleName(c) })
	has(t, "Definition", (*Command).definition)
	for _, kind := range [...]int{scriptFileKind, applicationKind} {
		has(commandTypes[kind], "Path", func(c *Command) ps.Value { return c.Path })
	}
	for _, kind := range [...]int{functionKind, blockKind} {
		has(commandTypes[kind], "ScriptBlock", func(c *Command) ps.Value { return c.Function })
		has(commandTypes[kind], "CmdletBinding", func(c *Command) ps.Value { return c.Function.signature.advanced })
	}
	property(t, "Verb", func(_ *Runspace, c *Command) ps.Value { return c.Name[:max(strings.IndexByte(c.Name, '-'), 0)] })
	property(t, "Noun", func(_ *Runspace, c *Command) ps.Value {
		_, noun, _ := strings.Cut(c.Name, "-")
		return noun
	})
	property(t, "ModuleName", func(r *Runspace, c *Command) ps.Value { return r.ModuleName(c) })
	has(t, "Module", func(c *Command) ps.Value {
		if m := c.module(); m != nil {
			return m
		}
		return nil
	})
	t.Property("Version", func(c *ps.Context, self ps.Value) (ps.Value, error) {
		if m := self.(*Command).module(); m != nil {
			return ps.Get(c, m, "Version")
		}
		return nil, nil
	})
	property(t, "Parameters", (*Runspace).parameterTable)
	property(alias, "ResolvedCommand", func(r *Runspace, c *Command) ps.Value {
		if resolved, err := r.resolve(c); err == nil {
			return resolved
		}
		return nil
	})
	property(alias, "ReferencedCommand", func(r *Runspace, c *Command) ps.Value {
		if target := r.FindAlias(c.Alias.Target); target != nil {
			return &Command{Name: target.Name, Alias: target}
		}
		resolved, _ := ps.Get(r.own, c, "ResolvedCommand") // which does not fail
		return resolved
	})
	has(alias, "ResolvedCommandName", (*Command).definition)
	has(alias, "Description", func(c *Command) ps.Value { return c.Alias.Description })
	has(alias, "DisplayName", func(c *Command) ps.Value { return c.Name + " -> " + c.Alias.Target })
}

func (c *Command) definition() ps.Value {
	switch {
	case c.Alias != nil:
		return c.Alias.Target
	case c.Path != "":
		return c.Path
	case c.Function != nil:
		return c.Function.text
	}
	return c.Name
}

func (r *Runspace) parameterTable(c *Command) ps.Value {
	var s *signature
	switch c, err := r.resolve(c); {
	case err != nil:
		return nil
	case c.Cmdlet != nil:
		s = c.Cmdlet.signature()
	case c.Function != nil:
		s = c.Function.signature
	default:
		return nil
	}
	table := &ps.Table{Of: ps.Instance(ps.DictionaryType, ps.StringType, ps.ObjectType)}
	for _, group := range [...][]*Parameter{s.params, s.commonParameters()} {
		for _, p := range group {
			var declared ps.Value
			if t, err := p.Type(r.own); err == nil {
				declared = t
			}
			table.Set(p.Name, ps.NewObject(parameterType, "Name", p.Name, "ParameterType", declared, "Aliases", ps.Strings(p.Aliases),
				"SwitchParameter", p.isSwitch(), "Attributes", p.attributes()))
		}
	}
	return table
}

// attributes gives the Parameter and ValidateSet attributes.
func (p *Parameter) attributes() *ps.Array {
	all := ps.NewArray()
	for _, u := range p.uses {
		all.Items = append(all.Items, ps.NewObject(parameterAttributeType, "Mandatory", u.required, "Position", u.position, "ValueFromPipeline", u.pipe,
			"ValueFromPipelineByPropertyName", u.byName, "ValueFromRemainingArguments", u.rest))
	}
	if p.choices != nil {
		all.Items = append(all.Items, ps.NewObject(validateSetType, "ValidValues", ps.Strings(p.choices)))
	}
	return all
}
