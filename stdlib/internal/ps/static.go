package ps

import "strings"

// GetStatic is [t]::name.
func GetStatic(c *Context, t *Type, name string) (Value, error) {
	m := t.Member(name, true)
	switch {
	case m != nil && m.Get != nil:
		return m.Get(c, t)
	case m != nil:
		return &boundMethod{t, m}, nil
	case c.isStrict(2):
		return nil, noProperty(name)
	}
	return nil, nil
}

// SetStatic is [t]::name = x.
func SetStatic(c *Context, t *Type, name string, x Value) error {
	m := t.Member(name, true)
	switch {
	case m == nil:
		return Set(c, nil, name, x)
	case m.Set == nil:
		return readOnly(m.Name)
	}
	return setMember(c, m, t, x)
}

// CallStatic is [t]::name(args).
func CallStatic(c *Context, t *Type, name string, args ...Value) (Value, error) {
	if m := t.findMember(name, true, func(m *Member) bool { return m.takes(len(args)) }); m != nil {
		return invoke(c, m, t, args)
	}
	switch {
	case strings.EqualFold(name, "new"):
		return New(c, t, args...)
	case t.Member(name, true) != nil:
		return nil, NoOverload(name, len(args))
	}
	return nil, noMethod(t, name)
}

func (t *Type) constructor() func(c *Context, t *Type, args []Value) (Value, error) {
	define()
	if t.Generic == ArrayType {
		return newArray
	}
	return t.definition().New
}

// New is [t]::new(args).
func New(c *Context, t *Type, args ...Value) (Value, error) {
	construct := t.constructor()
	if construct == nil {
		if zero := Default(t); zero != nil && len(args) == 0 {
			return zero, nil
		}
		return nil, NoOverload("new", len(args))
	}
	return invoke(c, &Member{Name: ".ctor", Effects: t.Effects, Run: func(c *Context, _ Value, args []Value) (Value, error) { return construct(c, t, args) }}, t, args)
}
