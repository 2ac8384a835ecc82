package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// typeVariables hold what each letter of a signature stands for in one call.
// A builtin can give only values that it was given, so a letter is the union of those.
type typeVariables [26]*Type

func (vs *typeVariables) slot(name string) **Type { return &vs[(name[0]|' ')-'a'] }

func (vs *typeVariables) widen(name string, t *Type) {
	slot := vs.slot(name)
	*slot = union(cmp.Or(*slot, never), t)
}

func choices(t *builtin.Type) []*builtin.Type {
	if t.Choices != nil {
		return t.Choices
	}
	return []*builtin.Type{t}
}

// gathered gives the kinds that a program sees, to which no stream belongs.
func gathered(t *builtin.Type) value.Kinds { return t.Kinds & value.AnyKind }

// learn widens the variables in a declared type by the value that is given for it.
func (vs *typeVariables) learn(declared *builtin.Type, t *Type) {
	others := value.AnyKind // a bare variable takes what no other choice does
	for _, choice := range choices(declared) {
		if choice.Variable == "" && choice.Result == nil {
			others &^= choice.Kinds
		}
	}
	for _, choice := range choices(declared) {
		switch {
		case choice.Variable != "":
			vs.widen(choice.Variable, t.only(others))
		case choice.Item != nil:
			vs.learn(choice.Item, union(t.items(), t.only(declared.Kinds&texts))) // a String's items are Strings
		}
	}
}

// instance gives the type for a declared one. With no variables, each is Any.
func (c *checker) instance(declared *builtin.Type, vs *typeVariables) *Type {
	t, _ := c.substitute(declared, vs)
	return t
}

func (c *checker) substitute(declared *builtin.Type, vs *typeVariables) (t *Type, generic bool) {
	if declared.Variable != "" {
		if vs == nil {
			return anything, true
		}
		return cmp.Or(*vs.slot(declared.Variable), anything), true
	}
	if known := c.declared[declared]; known != nil {
		return known, false
	}
	inner := func(declared *builtin.Type) *Type {
		t, hasVariable := c.substitute(declared, vs)
		generic = generic || hasVariable
		return t
	}
	switch {
	case declared.Choices != nil:
		t = never
		for _, choice := range declared.Choices {
			t = union(t, inner(choice))
		}
	case declared.Item != nil:
		t = arrayOf(inner(declared.Item))
	case declared.Fields != nil:
		t = &Type{kinds: records, closed: !declared.Open, fixed: true}
		for _, field := range declared.Fields {
			fieldType := inner(field.Type)
			if field.Optional {
				fieldType = union(fieldType, nullType)
			}
			t.fields = append(t.fields, Field{field.Name, fieldType})
		}
		t = t.bounded()
	case declared.Opaque != "":
		t = &Type{kinds: opaques, opaque: declared.Opaque}
	default:
		t = ofKinds(gathered(declared))
	}
	if !generic {
		c.declared[declared] = t
	}
	return t, generic
}

// builtinValue gives the type of a builtin's name.
func (c *checker) builtinValue(decl *builtin.Decl) *Type {
	s := decl.Parsed()
	t := c.instance(s.Result, nil)
	if !s.Constant {
		f := &function{name: decl.FunctionName(), required: s.Required, rest: s.Rest != nil, result: t}
		f.pure = onlyComputes(decl) && !slices.ContainsFunc(s.Params, func(p builtin.Param) bool { return p.Type.NamesFunction() })
		for _, p := range s.Params {
			f.params = append(f.params, parameter{p.Name, gathered(p.Type)})
		}
		t = &Type{kinds: functions, fn: f}
	}
	return t
}

// onlyComputes is false for a builtin that acts, prints or asserts.
func onlyComputes(decl *builtin.Decl) bool {
	switch decl.FunctionName() {
	case "debug", "trace", "type_assert", "each":
		return false
	}
	runsAnything := slices.ContainsFunc(decl.Parsed().Params, func(p builtin.Param) bool {
		return p.Type.NamesFunction() && functionChoice(p.Type) == nil
	})
	return decl.Effects.IsPure() && decl.Parsed().Result.Kinds != nulls && !runsAnything
}

// misfit says where and why an argument cannot fit a declared type. expr is nil if it is not written out.
func misfit(declared *builtin.Type, t *Type, expr ast.Expr, name string) (ast.Node, *diag.Error) {
	if t.cannot(gathered(declared)) {
		return expr, mismatch(name, declared.Plain(), t)
	}
	if text, ok := expr.(*ast.String); ok {
		if err := declared.Check(value.String(text.Value), name); err != nil {
			return expr, diag.From(err).Suggest(text.Value, literals(declared))
		}
	}
	choice := onlyChoice(declared, t)
	if choice == nil {
		return nil, nil
	}
	if choice.Item != nil && t.items().cannot(gathered(choice.Item)) {
		return expr, mismatch(name, declared.Plain(), t)
	}
	if record, ok := expr.(*ast.Record); ok && choice.Fields != nil {
		return misfitField(choice, t, record, name)
	}
	return nil, nil
}

// onlyChoice gives the choice that any value of the type must be held to, or nil.
func onlyChoice(declared *builtin.Type, t *Type) (only *builtin.Type) {
	for _, choice := range choices(declared) {
		if t.may(choice.Kinds) {
			if only != nil {
				return nil
			}
			only = choice
		}
	}
	return only
}

func literals(declared *builtin.Type) (all []string) {
	for _, choice := range choices(declared) {
		if choice.Literal != nil {
			all = append(all, *choice.Literal)
		}
	}
	return all
}

func misfitField(declared *builtin.Type, t *Type, record *ast.Record, name string) (ast.Node, *diag.Error) {
	var known []string
	for _, field := range declared.Fields {
		known = append(known, field.Name)
	}
	for _, entry := range record.Entries {
		key, named := entry.Key.(*ast.String)
		if !named {
			return nil, nil
		}
		i, given := slices.Index(known, key.Value), t.field(key.Value)
		switch {
		case i < 0 && !declared.Open:
			return key, diag.New(diag.BadArg, "%s cannot have the field %s", name, value.Key(key.Value)).
				Suggest(key.Value, known).WithHint("it may have %s", strings.Join(known, ", "))
		case i < 0, declared.Fields[i].Optional && given.may(nulls):
		default:
			if at, err := misfit(declared.Fields[i].Type, given, entry.Value, name+"."+key.Value); err != nil {
				return at, err
			}
		}
	}
	return nil, nil
}
