package ps

import (
	"cmp"
	"strings"
)

func defineType() {
	defineTypeLookup()
	typeType.Property("Name", getter(func(t *Type) Value { return t.ShortName() }))
	typeType.Property("FullName", getter(func(t *Type) Value { return t.Name }))
	typeType.Property("Namespace", getter(func(t *Type) Value {
		name, _, _ := strings.Cut(t.Name, "[")
		if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
			return name[:dot]
		}
		return nil
	}))
	typeType.Property("BaseType", getter(func(t *Type) Value {
		if t == ObjectType {
			return nil
		}
		return t.Parent()
	}))
	typeType.Property("IsArray", getter(func(t *Type) Value { return t.Generic == ArrayType }))
	typeType.Property("IsEnum", getter(func(t *Type) Value { return t.Base == EnumType }))
	typeType.Property("IsValueType", getter(func(t *Type) Value { return t.IsValueType() }))
	typeType.Property("IsClass", getter(func(t *Type) Value { return !t.IsValueType() }))
	typeType.Property("IsSerializable", getter(func(t *Type) Value {
		return t.IsValueType() || t.Is(EnumerableType) || t.Is(ExceptionType) || t == ObjectType
	}))
	typeType.Property("IsPublic", getter(func(*Type) Value { return true }))
	typeType.Property("IsPrimitive", getter(func(t *Type) Value { return isNumeric(t) && t != DecimalType || t == BoolType || t == CharType }))
	typeType.Property("IsGenericType", getter(func(t *Type) Value { return t.Generic != nil && t.Generic != ArrayType }))
	typeType.Property("GenericTypeArguments", getter(func(t *Type) Value { return typedArray(abstractTypeType, t.Args) }))
	typeType.Method("GetGenericArguments", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) {
		return typedArray(abstractTypeType, self.(*Type).Args), nil
	})
	typeType.Method("GetProperties", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) {
		all := NewArray()
		for _, m := range self.(*Type).Members() {
			if m.Get != nil && ObjectType.Member(m.Name, false) != m {
				all.Items = append(all.Items, NewObject(nil, "Name", m.Name, "PropertyType", cmp.Or(m.Of, ObjectType), "CanWrite", m.Set != nil))
			}
		}
		return all, nil
	})
	typeType.Method("GetElementType", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) {
		if t := self.(*Type); t.Generic == ArrayType {
			return t.Element(), nil
		}
		return nil, nil
	})
	typeType.Method("IsInstanceOfType", 1, 1, func(c *Context, self Value, args []Value) (Value, error) {
		return typeOperator(c, "is", args[0], self)
	})
	relation := func(name string, related func(t, other *Type) bool) {
		typeType.Method(name, 1, 1, func(c *Context, self Value, args []Value) (Value, error) {
			other, err := toType(c, args[0])
			return err == nil && related(self.(*Type), other), err
		})
	}
	relation("IsSubclassOf", func(t, other *Type) bool { return t != other && t.Is(other) })
	relation("IsAssignableFrom", func(t, other *Type) bool { return other.Is(t) })
	relation("IsAssignableTo", (*Type).Is)
}

// defineTypeLookup adds the ways in which scripts ask whether there is a type.
func defineTypeLookup() {
	find := func(c *Context, name Value) Value {
		if t := findType(c, plainText(name), 0); t != nil {
			return t
		}
		return nil
	}
	abstractTypeType.StaticMethod("GetType", 1, 1, func(c *Context, _ Value, args []Value) (Value, error) { return find(c, args[0]), nil })
	Register(&Type{Name: automation + "PSTypeName", New: func(c *Context, t *Type, args []Value) (Value, error) {
		if len(args) != 1 {
			return nil, NoOverload("new", len(args))
		}
		return NewObject(t, "Name", args[0], "Type", find(c, args[0])), nil
	}})
}
