package pwsh

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

func (t *translator) class(c *psparse.Class) {
	defer func(guarded bool) { t.guarded = guarded }(t.guarded)
	for _, a := range c.Attributes {
		if !isAdvice(a.Type.Name) && fold(a.Type.Name) != "norunspaceaffinity" {
			t.lack(a, unsupported("the attribute ["+a.Type.Name+"] on a class"), fatal)
		}
	}
	var members []field
	if len(c.Bases) > 0 {
		members = append(members, field{"bases", t.array(mapped(c.Bases, func(base *psparse.TypeName) ast.Expr { return t.str(t.typeName(base)) })...)})
	}
	t.guarded = true
	if len(c.Properties) > 0 {
		members = append(members, field{"properties", t.record(mapped(c.Properties, func(p *psparse.Property) field {
			return field{p.Name, t.record(append(t.parameter(&p.Param), t.modifiers(p.Static, p.Hidden)...)...)}
		})...)})
	}
	var constructors, methods []ast.Expr
	for _, m := range c.Methods {
		if strings.EqualFold(m.Name, c.Name) {
			constructors = append(constructors, t.record(t.describeMethod(m)...))
		} else {
			methods = append(methods, t.record(append([]field{{"name", t.str(m.Name)}}, t.describeMethod(m)...)...))
		}
	}
	if len(constructors) > 0 {
		members = append(members, field{"constructors", t.array(constructors...)})
	}
	if len(methods) > 0 {
		members = append(members, field{"methods", t.array(methods...)})
	}
	t.do(t.call("class", t.str(c.Name), t.record(members...)))
}

func (t *translator) modifiers(static, hidden bool) (fields []field) {
	if static {
		fields = append(fields, field{"static", t.bool(true)})
	}
	if hidden {
		fields = append(fields, field{"hidden", t.bool(true)})
	}
	return fields
}

func (t *translator) describeMethod(m *psparse.Method) []field {
	defer t.enter(m)()
	fields := t.modifiers(m.Static, m.Hidden)
	if len(m.Body.Params) > 0 {
		fields = append(fields, field{"params", t.parameters(m.Body.Params)})
	}
	if m.Returns != nil {
		fields = append(fields, field{"returns", t.str(t.typeName(m.Returns))})
	}
	if m.CallsBase {
		fields = append(fields, field{"base", &ast.Func{Range: t.at, Body: t.array(mapped(m.BaseArgs, t.expr)...)}})
	}
	if m.Body.HasNamedBlocks {
		t.lack(m.Body, unsupported("a named block in a method"), fatal)
		return fields
	}
	return append(fields, field{"body", t.body(m.Body.End, m.Body.Params, givesResult)})
}

func (t *translator) enum(e *psparse.Enum) {
	var options []field
	if slices.ContainsFunc(e.Attributes, func(a *psparse.Attribute) bool { return strings.Contains(fold(a.Type.Name), "flags") }) {
		options = append(options, field{"flags", t.bool(true)})
	}
	members := mapped(e.Members, func(m psparse.NamedArg) field {
		if m.Value == nil {
			return field{m.Name, t.null()}
		}
		return field{m.Name, t.expr(m.Value)}
	})
	t.do(t.call("enum", t.str(e.Name), t.record(members...), t.optionalRecord(options)))
}

func typeDefinedBy(s psparse.Stmt) string {
	switch s := s.(type) {
	case *psparse.Class:
		return fold(s.Name)
	case *psparse.Enum:
		return fold(s.Name)
	}
	return ""
}

// needsTypesEarly reports whether a block's types may be needed before their definitions are reached.
func needsTypesEarly(b *psparse.Block) bool {
	later := map[string]bool{}
	for _, s := range b.Stmts {
		if name := typeDefinedBy(s); name != "" {
			later[name] = true
		}
	}
	for _, s := range b.Stmts {
		if delete(later, typeDefinedBy(s)); len(later) > 0 && contains(s, func(n psparse.Node) bool {
			text, _ := constantText(n)
			if name, ok := n.(*psparse.TypeName); ok {
				text = name.Name
			}
			return slices.ContainsFunc(typeWords(fold(text)), func(word string) bool { return later[word] })
		}) {
			return true
		}
	}
	return false
}
