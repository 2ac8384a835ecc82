package cmdlet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const constructorEffects = effect.ReadLocal | effect.WriteLocal

func newObject() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "New-Object", Effects: constructorEffects,
		Narrow: func(literals []string) effect.Set {
			if len(literals) == 0 {
				return constructorEffects
			}
			effects := effect.Pure // that of a script's own class
			for _, name := range literals {
				if t, err := ps.FindType(nil, name); err == nil {
					effects |= t.Effects
				}
			}
			return effects
		},
		Summary: "Makes an instance of a type or a class, and sets its properties.",
		Params:  "TypeName string 0 required\nArgumentList object[] 1 alias=Args\nProperty IDictionary",
		Process: func(c *engine.Call) error {
			name := c.String("TypeName")
			t, err := ps.FindType(c.Context, name)
			if err != nil {
				return engine.Failure(badArgument, "TypeNotFound", "InvalidType",
					"Cannot find type [%s]: verify that the assembly containing this type is loaded.", name)
			}
			made, err := ps.New(c.Context, t, c.Items("ArgumentList")...)
			if r := ps.RecordOf(err); r != nil && !r.Thrown {
				r.ID = "ConstructorInvokedThrowException"
			} else if err == nil {
				err = setProperties(c, made)
			}
			if err != nil {
				return err
			}
			return c.Write(made)
		},
	}
}

func setProperties(c *engine.Call, made ps.Value) error {
	table, ok := c.Arg("Property").(*ps.Table)
	if !ok {
		return nil
	}
	if o, ok := made.(*ps.Object); ok && o.Type() == ps.CustomObjectType {
		filled, err := ps.ObjectOf(c.Context, table)
		if err == nil {
			*o = *filled
		}
		return err
	}
	for key, v := range table.All() {
		name, err := ps.Text(c.Context, key)
		if err == nil {
			err = ps.Set(c.Context, made, name, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const addableKinds = "NoteProperty,AliasProperty,ScriptProperty,ScriptMethod,MemberSet"

func addMember() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Add-Member", Effects: effect.Pure,
		Summary: "Adds properties, methods or a type name to an object.",
		// The first position is a MemberType, the name of a note, or a table of notes.
		Params: `MemberType object 0 alias=Type
			Name object 1
			Value object 2
			SecondValue object 3
			NotePropertyName string
			NotePropertyValue object
			NotePropertyMembers IDictionary
			TypeName string
			InputObject object required pipe
			Force switch
			PassThru switch`,
		Process: func(c *engine.Call) error {
			item := c.Arg("InputObject")
			if ps.IsNull(item) {
				return c.Report(nullArgument("InputObject"))
			}
			members, err := requestedMembers(c)
			if err != nil {
				return err
			}
			for _, m := range members {
				if hasOwnMember(item, m.Name) && !c.Switch("Force") {
					return c.Report(engine.Failure("System.InvalidOperationException", "MemberAlreadyExists", "InvalidOperation",
						"Cannot add a member with the name \"%s\" because a member with that name already exists. "+
							"To overwrite the member anyway, add the Force parameter to your command.", m.Name))
				}
				if item, err = ps.AddMember(item, m); err != nil {
					return err
				}
			}
			if c.Has("TypeName") {
				insertTypeName(item, c.String("TypeName"))
			}
			return passThru(c, item)
		},
	}
}

func hasOwnMember(item ps.Value, name string) bool {
	if o, ok := item.(*ps.Object); ok {
		if _, found := o.Get(name); found {
			return true
		}
	}
	return slices.ContainsFunc(ps.AddedMembers(item), func(m *ps.Member) bool { return strings.EqualFold(m.Name, name) })
}

func requestedMembers(c *engine.Call) (members []*ps.Member, err error) {
	if table, ok := cmp.Or(c.Arg("NotePropertyMembers"), c.Arg("MemberType")).(*ps.Table); ok {
		for key, v := range table.All() {
			name, _ := ps.Text(nil, key) // without a context nothing fails
			members = append(members, ps.Note(name, v))
		}
		return members, nil
	}
	kinds, first := strings.Split(addableKinds, ","), c.String("MemberType")
	switch kind := indexFold(kinds, first); {
	case c.Has("NotePropertyName"):
		return []*ps.Member{ps.Note(c.String("NotePropertyName"), firstGiven(c, "NotePropertyValue", "MemberType"))}, nil
	case kind >= 0 && c.String("Name") != "":
		m, err := newMember(c, kinds[kind], c.String("Name"), c.Arg("Value"))
		return []*ps.Member{m}, err
	case kind < 0 && first != "" && !c.Has("Value") && (c.Has("Name") || c.Has("NotePropertyValue")):
		return []*ps.Member{ps.Note(first, firstGiven(c, "NotePropertyValue", "Name"))}, nil
	case first == "" && c.Has("TypeName"):
		return nil, nil
	}
	return nil, ps.Fail(badArgument, "Add-Member needs the name and the value of a note, or a name and a MemberType that is one of %s.", addableKinds)
}

func firstGiven(c *engine.Call, name, otherwise string) ps.Value {
	if c.Has(name) {
		return c.Arg(name)
	}
	return c.Arg(otherwise)
}

func newMember(c *engine.Call, kind, name string, v ps.Value) (*ps.Member, error) {
	m := &ps.Member{Name: name, Kind: kind}
	switch kind {
	case "NoteProperty":
		return ps.Note(name, v), nil
	case "MemberSet":
		return memberSet(c, name, ps.Items(v))
	case "AliasProperty":
		aliasProperty(m, c.String("Value"), c.Arg("SecondValue"))
		return m, nil
	}
	block, ok := v.(ps.Block)
	if !ok {
		return nil, ps.Fail(badArgument, "The Value of a %s must be a script block.", kind)
	}
	if kind == "ScriptMethod" {
		m.Most, m.Run = -1, scriptMethod(name, block)
		m.Definition = func() string { return "System.Object " + name + "();" }
		return m, nil
	}
	accessors := "get=" + c.String("Value") + ";"
	m.Definition = func() string { return "System.Object " + name + " {" + accessors + "}" }
	m.Get = func(c *ps.Context, self ps.Value) (ps.Value, error) {
		v, err := ps.Output(c, block, ps.Invocation{This: self, NewScope: true})
		if ps.RecordOf(err) != nil {
			return nil, nil //nolint:nilerr // a property that fails reads as $null
		}
		return ps.OrNull(v), err
	}
	if setter, ok := c.Arg("SecondValue").(ps.Block); ok {
		accessors += "set=" + c.String("SecondValue") + ";"
		m.Set = func(c *ps.Context, self, v ps.Value) error {
			_, err := ps.Output(c, setter, ps.Invocation{This: self, Args: []ps.Value{v}, NewScope: true})
			return err
		}
	}
	return m, nil
}

// memberSet makes a member such as PSStandardMembers, which has each of the given ones under its name.
func memberSet(c *engine.Call, name string, members []ps.Value) (*ps.Member, error) {
	set := ps.NewObject(nil)
	for _, member := range members {
		own, err := ps.Get(c.Context, member, "Name")
		if err != nil {
			return nil, err
		}
		set.Put(messageText(c, own), member)
	}
	m := ps.Note(name, set)
	m.Kind, m.Hidden = "MemberSet", true
	return m, nil
}

func scriptMethod(name string, block ps.Block) func(*ps.Context, ps.Value, []ps.Value) (ps.Value, error) {
	return func(c *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
		result, err := ps.Output(c, block, ps.Invocation{This: self, Args: args, NewScope: true})
		if cause := ps.RecordOf(err); cause != nil {
			err = engine.Failure("System.Management.Automation.MethodInvocationException", "ScriptMethodRuntimeException", "NotSpecified",
				`Exception calling "%s" with "%d" argument(s): "%s"`, name, len(args), cause.Message())
			ps.RecordOf(err).Exception.Put("InnerException", cause.Exception)
		}
		return result, err
	}
}

// aliasProperty has m stand for another property, converted if a type is given.
func aliasProperty(m *ps.Member, target string, as ps.Value) {
	m.Definition = func() string { return m.Name + " = " + target }
	following := false
	follow := func(use func() error) error {
		if following {
			return ps.Fail(badOperation, "The alias \"%s\" contains a cycle.", m.Name)
		}
		following = true
		defer func() { following = false }()
		return use()
	}
	m.Get = func(c *ps.Context, self ps.Value) (v ps.Value, err error) {
		err = follow(func() (err error) {
			if v, err = ps.Get(c, self, target); err == nil && as != nil {
				v, err = ps.Operate(c, "as", v, as)
			}
			return err
		})
		return v, err
	}
	m.Set = func(c *ps.Context, self, v ps.Value) error {
		return follow(func() error { return ps.Set(c, self, target, v) })
	}
}
