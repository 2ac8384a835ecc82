package ps

import (
	"cmp"
	"strings"
)

var (
	memberSetType = &Type{Name: automation + "PSMemberInfoIntegratingCollection`1"}
	memberType    = &Type{Name: automation + "PSMemberInfo"}
	noteType      = &Type{Name: automation + "PSNoteProperty", Aliases: []string{"psnoteproperty"}, Base: memberType}
	propertyType  = &Type{Name: automation + "PSProperty", Base: memberType}
)

// A view is x.psobject.
type view struct{ of Value }

var viewType = &Type{Name: PSObjectType.Name, Base: PSObjectType}

func (view) Type() *Type { return viewType }

// A memberSet is the Properties, Methods or Members of a view.
type memberSet struct {
	of                  Value
	properties, methods bool
}

func (*memberSet) Type() *Type { return memberSetType }

func (s *memberSet) Each(f func(Value) error) error {
	var infos []Value
	if s.properties {
		for _, name := range PropertyNames(s.of) {
			infos = append(infos, &memberInfo{s.of, name})
		}
	}
	if s.methods {
		for _, m := range append(TypeOf(s.of).Members(), AddedMembers(s.of)...) {
			if m.Run != nil && !m.Static && !m.Hidden {
				infos = append(infos, &boundMethod{s.of, m})
			}
		}
	}
	return NewArray(infos...).Each(f)
}

func (s *memberSet) Index(c *Context, key Value) (Value, error) {
	for _, info := range Items(s) {
		if name, err := Get(c, info, "Name"); err != nil || strings.EqualFold(plainText(name), plainText(key)) {
			return info, err
		}
	}
	return nil, nil
}

func (s *memberSet) SetIndex(*Context, Value, Value) error {
	return runtimeError("CannotIndex", "Unable to index into an object of type %s.", memberSetType.Name)
}

// A memberInfo describes one property of a value.
type memberInfo struct {
	of   Value
	name string
}

func (m *memberInfo) Type() *Type {
	if m.kind() == "NoteProperty" {
		return noteType
	}
	return propertyType
}

func (m *memberInfo) String() string {
	o, ok := m.of.(*Object)
	if !ok {
		return m.name
	}
	v, _ := o.Get(m.name)
	return TypeOf(v).String() + " " + m.name + "=" + plainText(v)
}

func (m *memberInfo) kind() string {
	if added := addedMember(m.of, m.name); added != nil {
		return cmp.Or(added.Kind, "NoteProperty")
	}
	if TypeOf(m.of) == CustomObjectType {
		return "NoteProperty"
	}
	return "Property"
}

func defineReflection() {
	Register(memberType, noteType, propertyType, whereModeType)
	ObjectType.Property("psobject", getter(func(v Value) Value { return view{v} })).Hidden = true
	ObjectType.Property("psbase", getter(func(v Value) Value { return base{v} })).Hidden = true
	ObjectType.Property("pstypenames", getter(func(v Value) Value { return TypeNames(v) })).Hidden = true

	viewType.Property("BaseObject", getter(func(v view) Value { return v.of }))
	viewType.Property("Members", getter(func(v view) Value { return &memberSet{v.of, true, true} }))
	viewType.Property("Properties", getter(func(v view) Value { return &memberSet{of: v.of, properties: true} }))
	viewType.Property("Methods", getter(func(v view) Value { return &memberSet{of: v.of, methods: true} }))
	viewType.Property("ImmediateBaseObject", getter(func(v view) Value { return v.of }))
	viewType.Property("TypeNames", getter(func(v view) Value { return TypeNames(v.of) }))
	viewType.Method("Copy", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) {
		switch v := self.(view).of.(type) {
		case *Object:
			return v.Clone(), nil
		case *Table:
			return v.Clone(), nil
		default:
			return v, nil
		}
	})
	defineMemberInfo()
	defineType()
}

// A base is x.psbase: the value with only the properties of its type.
type base struct{ of Value }

func (base) Type() *Type       { return ObjectType }
func (b base) Names() []string { return PropertyNames(b.of) }

func (b base) Get(name string) (Value, bool) {
	if m := TypeOf(b.of).findMember(name, false, isProperty); m != nil && m.Effects.IsPure() {
		v, err := m.Get(&Context{}, b.of)
		return v, err == nil
	}
	return nil, false
}

func (b base) Set(c *Context, name string, v Value) (bool, error) { return true, Set(c, b.of, name, v) }

func defineMemberInfo() {
	memberSetType.Method("Remove", 1, 1, func(_ *Context, self Value, args []Value) (Value, error) {
		removeMember(self.(*memberSet).of, plainText(args[0]))
		return Void, nil
	})
	memberSetType.Method("Add", 1, 2, func(c *Context, self Value, args []Value) (Value, error) {
		info, ok := args[0].(*memberInfo)
		if !ok {
			return nil, NoOverload("Add", len(args))
		}
		v, err := Get(c, info.of, info.name)
		if err == nil {
			_, err = AddMember(self.(*memberSet).of, Note(info.name, v))
		}
		return Void, err
	})
	memberSetType.Method("Item", 1, 1, func(c *Context, self Value, args []Value) (Value, error) { return self.(*memberSet).Index(c, args[0]) })
	memberSetType.Method("Match", 1, 2, func(c *Context, self Value, args []Value) (Value, error) {
		return Filter(c, self, func(info Value) (bool, error) {
			name, err := Get(c, info, "Name")
			if err == nil {
				name, err = Operate(c, "like", name, args[0])
			}
			return Truth(name), err
		})
	})

	propertySetType := &Type{Name: automation + "PSPropertySet", New: func(_ *Context, t *Type, args []Value) (Value, error) {
		if len(args) != 2 {
			return nil, NoOverload("new", len(args))
		}
		return NewObject(t, "Name", args[0], "ReferencedPropertyNames", args[1]), nil
	}}
	propertySetType.Interfaces = []*Type{memberType} // it is one, but without the members that describe a property
	Register(propertySetType)
	noteType.New = func(_ *Context, _ *Type, args []Value) (Value, error) {
		if len(args) != 2 {
			return nil, NoOverload("new", len(args))
		}
		return &memberInfo{NewObject(nil, plainText(args[0]), args[1]), plainText(args[0])}, nil
	}
	read := func(c *Context, self Value) (Value, error) {
		return Get(c, self.(*memberInfo).of, self.(*memberInfo).name)
	}
	memberType.Property("Value", read).Set = func(c *Context, self, v Value) error {
		return Set(c, self.(*memberInfo).of, self.(*memberInfo).name, v)
	}
	memberType.Property("MemberType", getter(func(m *memberInfo) Value { return m.kind() }))
	memberType.Property("IsSettable", getter(func(m *memberInfo) Value {
		declared := cmp.Or(addedMember(m.of, m.name), TypeOf(m.of).Member(m.name, false))
		return declared == nil || declared.Set != nil
	}))
	memberType.Property("IsGettable", getter(func(*memberInfo) Value { return true }))
	memberType.Property("TypeNameOfValue", func(c *Context, self Value) (Value, error) {
		m := self.(*memberInfo)
		if declared := TypeOf(m.of).Member(m.name, false); declared != nil && declared.Of != nil {
			return declared.Of.Name, nil
		}
		v, err := read(c, self)
		return TypeOf(v).Name, err
	})
	memberType.Property("Name", getter(func(m *memberInfo) Value { return m.name }))
	memberType.Property("IsInstance", getter(func(*memberInfo) Value { return true }))
}
