package ps

import (
	"hash/maphash"
	"slices"
	"strings"
)

// getter makes a property that cannot fail.
func getter[T any](get func(self T) Value) func(*Context, Value) (Value, error) {
	return func(_ *Context, self Value) (Value, error) { return get(self.(T)), nil }
}

// defineObject gives every value the members that it has in PowerShell.
func defineObject() {
	ObjectType.New = func(_ *Context, t *Type, _ []Value) (Value, error) { return NewObject(t), nil }
	PSObjectType.New = func(_ *Context, _ *Type, args []Value) (Value, error) {
		if len(args) == 1 {
			return args[0], nil
		}
		return NewObject(nil), nil
	}
	ObjectType.Method("GetType", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) { return TypeOf(self), nil })
	ObjectType.Method("ToString", 0, 2, func(c *Context, self Value, args []Value) (Value, error) {
		if len(args) == 0 || TypeOf(args[0]) != StringType {
			return plainText(self), nil
		}
		if formattable, ok := self.(Formattable); ok {
			return formattable.Format(args[0].(string))
		}
		if !IsNumber(self) {
			return nil, NoOverload("ToString", len(args))
		}
		return Operate(c, "f", "{0:"+args[0].(string)+"}", self)
	})
	ObjectType.Method("Equals", 1, 1, func(_ *Context, self Value, args []Value) (Value, error) {
		return Key(self, true) == Key(args[0], true), nil
	})
	ObjectType.StaticMethod("Equals", 2, 2, sameValue)
	ObjectType.StaticMethod("ReferenceEquals", 2, 2, func(c *Context, self Value, args []Value) (Value, error) {
		if o, ok := args[0].(*Object); ok {
			return args[1] == o, nil
		}
		return sameValue(c, self, args)
	})
	seed := maphash.MakeSeed()
	ObjectType.Method("GetHashCode", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) {
		if n, ok := self.(int); ok {
			return n, nil
		}
		return int(int32(maphash.Comparable(seed, Key(self, true)))), nil
	})
	ValueTypeType.Method("CompareTo", 1, 1, func(c *Context, self Value, args []Value) (Value, error) { return Compare(c, self, args[0], true) })

	for _, t := range []*Type{SwitchType, RefType} {
		t.New = func(c *Context, t *Type, args []Value) (Value, error) { return Convert(c, OrNull(Collapse(args)), t) }
	}
	SwitchType.Property("IsPresent", getter(func(s Switch) Value { return bool(s) }))
	SwitchType.Method("ToBool", 0, 0, func(_ *Context, self Value, _ []Value) (Value, error) { return Truth(self), nil })
	RefType.Property("Value", getter(func(r *Ref) Value { return r.Get() })).Set = func(_ *Context, self, v Value) error { return self.(*Ref).Set(v) }
	methodType.Property("Name", getter(func(m *boundMethod) Value { return m.member.Name }))
	methodType.Method("Invoke", 0, -1, func(c *Context, self Value, args []Value) (Value, error) { return self.(*boundMethod).call(c, args) })
	defineReflection()
}

func sameValue(_ *Context, _ Value, args []Value) (Value, error) {
	return Key(OrNull(args[0]), true) == Key(OrNull(args[1]), true), nil
}

var methodType = &Type{Name: automation + "PSMethod"}

// A boundMethod is a method that was named and not called.
type boundMethod struct {
	self   Value
	member *Member
}

func (*boundMethod) Type() *Type { return methodType }

func (m *boundMethod) call(c *Context, args []Value) (Value, error) {
	if m.member.Static {
		return CallStatic(c, m.self.(*Type), m.member.Name, args...)
	}
	return Call(c, m.self, m.member.Name, args...)
}

func methodAsValue(v Value, name string) Value {
	m := addedMember(v, name)
	if m == nil && !IsNull(v) {
		m = TypeOf(v).Member(name, false)
	}
	if m == nil {
		return nil
	}
	return &boundMethod{v, m}
}

func results() *Array { return &Array{Of: Instance(ResultsType, PSObjectType)} }

// forEach is .ForEach(): with a block, a type to convert to, or the name of a member.
func forEach(c *Context, v Value, args []Value) (Value, error) {
	out := results()
	collect, rest := Collector(c, &out.Items), args[1:]
	if IsNull(args[0]) {
		return nil, Fail("System.ArgumentNullException", "Value cannot be null. (Parameter 'expression')")
	}
	if v == nil {
		return out, nil
	}
	return out, Each(v, func(item Value) error {
		var x Value
		var err error
		switch how := args[0].(type) {
		case Block:
			return how.Invoke(c, Invocation{Item: item, HasItem: true, Args: rest}, collect)
		case *Type:
			x, err = Convert(c, item, how)
		default:
			x, err = useMember(c, item, plainText(how), rest)
		}
		if err != nil || x == Void {
			return err
		}
		return collect(x)
	})
}

func useMember(c *Context, v Value, name string, args []Value) (Value, error) {
	x, err := Get(c, v, name)
	if method, ok := x.(*boundMethod); ok {
		return method.call(c, args)
	}
	if len(args) > 0 && err == nil {
		return Void, Set(c, v, name, Collapse(args))
	}
	return x, err
}

var whereModeType = &Type{Name: automation + "WhereOperatorSelectionMode", Base: EnumType, Labels: []Label{
	{"Default", 0}, {"First", 1}, {"Last", 2}, {"SkipUntil", 3}, {"Until", 4}, {"Split", 5},
}}

// where is .Where(block, mode, count).
func where(c *Context, v Value, args []Value) (Value, error) {
	test, ok := args[0].(Block)
	if !ok && !IsNull(args[0]) || len(args) > 3 {
		return nil, NoOverload("Where", len(args))
	}
	args = slices.Concat(args, []Value{0, 0})
	chosen, err := Convert(c, args[1], whereModeType)
	if err != nil {
		return nil, err
	}
	limit, err := ToInt(c, args[2])
	if err != nil {
		return nil, err
	}
	if limit < 0 {
		return nil, Fail("System.ArgumentOutOfRangeException", "The 'numberToReturn' value provided to the third argument of the Where() operator must be greater than zero.")
	}
	mode := strings.ToLower(plainText(chosen))
	if limit == 0 && (mode == "first" || mode == "last") {
		limit = 1
	}
	var items []Value
	if v != nil {
		items = Items(v)
	}
	passed, failed := results(), results()
	for _, item := range items {
		full := limit > 0 && len(passed.Items) == limit && mode != "last"
		var verdict Value = !full
		if !full && test != nil && (mode != "skipuntil" || len(passed.Items) == 0) {
			if verdict, err = Evaluate(c, test, item); err != nil {
				return nil, err
			}
		}
		if full && mode != "split" || mode == "until" && Truth(verdict) {
			break
		}
		into := failed
		if Truth(verdict) || mode == "until" {
			into = passed
		}
		into.Items = append(into.Items, item)
	}
	if mode == "split" {
		return NewArray(passed, failed), nil
	}
	if mode == "last" {
		passed.Items = passed.Items[max(0, len(passed.Items)-limit):]
	}
	return passed, nil
}
