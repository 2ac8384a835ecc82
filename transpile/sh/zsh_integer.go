package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// integerDeclaration lowers integer or typeset -i so that its variables may be lifted, and reports whether it was that plain.
// Their type cannot show if all that is assigned to them is an Int; otherwise planning leaves them to the shell.
func (t *translator) integerDeclaration(c *syntax.DeclClause, live bool) bool {
	options, assigns := t.integerArguments(c)
	if len(assigns) == 0 || !t.planning && !slices.ContainsFunc(assigns, func(a *syntax.Assign) bool { return t.variable(a.Name.Value).mode == lifted }) {
		return false
	}
	for _, assign := range assigns {
		v := t.variable(assign.Name.Value)
		if !t.planning && v.mode != lifted {
			t.simple(nil, t.declarationWords(c.Variant, append(slices.Clip(options), assign)), nil)
			continue
		}
		value := t.number(0)
		if assign.Value != nil {
			value = t.truncated(t.numberIn(t.assignedPieces(assign.Value)))
		}
		if t.planning {
			t.planInteger(v, assign)
		}
		t.assignTo(v, "zsh.store", value)
	}
	if live {
		t.ok()
	}
	return true
}

// integerArguments gives no assignments unless the declaration only makes integers, of values that name no variable and no base.
func (t *translator) integerArguments(c *syntax.DeclClause) (options, assigns []*syntax.Assign) {
	switch variant := c.Variant.Value; {
	case !t.options.Zsh || len(c.Assigns) > 0 || t.facts.functions[variant] != nil:
	case variant == "integer":
		assigns = c.Args
	case slices.Contains([]string{"local", "typeset", "declare"}, variant) && len(c.Args) > 0 && c.Args[0].Name == nil && c.Args[0].Value.Lit() == "-i":
		options, assigns = c.Args[:1], c.Args[1:]
	}
	earlier := map[string]bool{}
	for _, a := range assigns {
		if a.Name == nil || a.Index != nil || a.Append || a.Array != nil {
			return nil, nil
		}
		if earlier[a.Name.Value] = true; a.Value == nil {
			continue
		}
		if written := outline(a.Value.Parts); namesIn(written) != nil || strings.Contains(written, "#") || t.maySeeEarlier(&syntax.Assign{Value: a.Value}, earlier, "") {
			return nil, nil
		}
	}
	return options, assigns
}

func (t *translator) planInteger(v *variable, assign *syntax.Assign) {
	isNew := v.writes == 0 && len(t.loops) == 0
	if assign.Naked && !isNew { // it would keep its value
		t.pinVariable(v.name, assign, "is declared again")
	}
	if t.function != nil {
		t.do(t.occurs(t.null(), v, declaring, 0))
	}
	t.typed = append(t.typed, v)
	t.integers[v] = t.integers[v] || v.writes == 0 && (t.function != nil || !t.nested)
}
