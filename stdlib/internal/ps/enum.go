package ps

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// An Enum is a value of an enum type.
type Enum struct {
	Of     *Type
	Number int64
}

// A Label is a name that an enum gives to a number.
type Label struct {
	Name   string
	Number int64
}

// NewEnum makes an enum type from names. A name may be followed by its number, which is otherwise one more than the last.
func NewEnum(name string, flags bool, namesAndNumbers ...any) *Type {
	t := &Type{Name: name, Base: EnumType, Flags: flags}
	next := int64(0)
	for _, item := range namesAndNumbers {
		if name, ok := item.(string); ok {
			t.Labels = append(t.Labels, Label{name, next})
		} else {
			next = longOf(item)
			t.Labels[len(t.Labels)-1].Number = next
		}
		next++
	}
	slices.SortStableFunc(t.Labels, func(a, b Label) int { return cmp.Compare(uint64(a.Number), uint64(b.Number)) })
	for _, label := range t.Labels {
		t.Constant(label.Name, Enum{t, label.Number})
	}
	return t
}

// Type implements [Typed].
func (e Enum) Type() *Type { return e.Of }

// Compare implements [Ordered].
func (e Enum) Compare(other Value) int { return cmp.Compare(e.Number, other.(Enum).Number) }

// arithmetic keeps the type for as long as the result is whole.
func (e Enum) arithmetic(c *Context, op byte, right Value) (_ Value, err error) {
	if _, isText := right.(string); isText {
		if right, err = toEnum(c, right, e.Of); err != nil {
			return nil, err
		}
	}
	n, err := Arithmetic(c, op, e.Number, right)
	if whole, ok := n.(int64); ok {
		return Enum{e.Of, whole}, nil
	}
	return n, err
}

func (e Enum) String() string {
	if name, ok := e.name(e.Of.Flags); ok {
		return name
	}
	return strconv.FormatInt(e.Number, 10)
}

func (e Enum) name(combine bool) (string, bool) {
	for _, label := range e.Of.Labels {
		if label.Number == e.Number {
			return label.Name, true
		}
	}
	var names []string
	rest := e.Number
	for _, label := range slices.Backward(e.Of.Labels) {
		if combine && label.Number != 0 && rest&label.Number == label.Number {
			names, rest = append(names, label.Name), rest&^label.Number
		}
	}
	slices.Reverse(names)
	return strings.Join(names, ", "), rest == 0 && len(names) > 0
}

// Format implements [Formattable].
func (e Enum) Format(format string) (string, error) {
	switch strings.ToUpper(format) {
	case "", "G":
		return e.String(), nil
	case "F":
		if name, ok := e.name(true); ok {
			return name, nil
		}
		fallthrough
	case "D":
		return strconv.FormatInt(e.Number, 10), nil
	case "X":
		return strings.ToUpper(strconv.FormatUint(1<<32|uint64(uint32(e.Number)), 16)[1:]), nil
	}
	return "", Fail("System.FormatException", `Format string can be only "G", "g", "X", "x", "F", "f", "D" or "d".`)
}

func (t *Type) labelNames() []string {
	names := make([]string, len(t.Labels))
	for i, label := range t.Labels {
		names[i] = label.Name
	}
	return names
}

func toEnum(c *Context, v Value, to *Type) (Value, error) {
	if n, ok := numberIn(v); ok {
		number, err := ToLong(c, n)
		e := Enum{to, number}
		if _, named := e.name(to.Flags); err == nil && !named && (!to.Flags || number != 0) {
			return nil, castError("UndefinedIntegerToEnum", nil, `Cannot convert value "%d" to type "%s" due to enumeration values that are not valid. `+
				`Specify one of the following enumeration values and try again. The possible enumeration values are "%s".`,
				number, to.Name, strings.Join(to.labelNames(), ","))
		}
		return e, err
	}
	if IsNull(v) {
		return nil, castError("nullToEnumInvalidCast", nil, `Cannot convert null to type "%s" due to enumeration values that are not valid. `+
			`Specify one of the following enumeration values and try again. The possible enumeration values are "%s".`,
			to.Name, strings.Join(to.labelNames(), ","))
	}
	text, err := Join(c, Items(v), ",")
	if err != nil {
		return nil, err
	}
	if n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
		return toEnum(c, n, to)
	}
	e := Enum{Of: to}
	for name := range strings.SplitSeq(text, ",") {
		n, ok := to.numberOf(strings.TrimSpace(name))
		if !ok {
			return nil, badValue(text, to, Fail(automation+"PSArgumentException",
				"Unable to match the identifier name %s to a valid enumerator name. Specify one of the following enumerator names and try again:\n%s",
				text, strings.Join(to.labelNames(), ", ")))
		}
		e.Number |= n
	}
	return e, nil
}

// numberOf finds a label by its name, or by a start of it that no other has.
func (t *Type) numberOf(name string) (int64, bool) {
	var started []Label
	for _, label := range t.Labels {
		if strings.EqualFold(label.Name, name) {
			return label.Number, true
		}
		if name != "" && strings.HasPrefix(fold(label.Name), fold(name)) {
			started = append(started, label)
		}
	}
	if len(started) != 1 {
		return 0, false
	}
	return started[0].Number, true
}

func defineEnum() {
	EnumType.Property("value__", func(_ *Context, self Value) (Value, error) { return Integer(self.(Enum).Number), nil })
	EnumType.Method("HasFlag", 1, 1, func(c *Context, self Value, args []Value) (Value, error) {
		e := self.(Enum)
		flag, err := Convert(c, args[0], e.Of)
		if err != nil {
			return nil, err
		}
		return e.Number&flag.(Enum).Number == flag.(Enum).Number, nil
	})
	// Each of these is both [enum]::GetNames($type) and $type.GetEnumNames().
	for _, m := range []struct {
		static, ofType string
		args           int
		run            func(c *Context, t *Type, args []Value) (Value, error)
	}{
		{"GetNames", "GetEnumNames", 0, func(_ *Context, t *Type, _ []Value) (Value, error) { return Strings(t.labelNames()), nil }},
		{"GetValues", "GetEnumValues", 0, enumValues},
		{"GetName", "GetEnumName", 1, enumName},
		{"IsDefined", "IsEnumDefined", 1, enumIsDefined},
		{"GetUnderlyingType", "GetEnumUnderlyingType", 0, func(*Context, *Type, []Value) (Value, error) { return IntType, nil }},
	} {
		EnumType.StaticMethod(m.static, m.args+1, m.args+1, onEnumType(m.run))
		typeType.Method(m.ofType, m.args, m.args, func(c *Context, self Value, args []Value) (Value, error) {
			return onEnumType(m.run)(c, nil, append([]Value{self}, args...))
		})
	}
	EnumType.StaticMethod("Parse", 2, 3, onEnumType(enumParse))
	EnumType.StaticMethod("TryParse", 3, 4, onEnumType(func(c *Context, t *Type, args []Value) (Value, error) {
		ref, ok := args[len(args)-1].(*Ref)
		e, err := enumParse(c, t, args[:len(args)-1])
		if err != nil || !ok {
			return false, nil //nolint:nilerr // failure is the answer
		}
		return true, ref.Set(e)
	}))
	EnumType.StaticMethod("ToObject", 2, 2, onEnumType(func(c *Context, t *Type, args []Value) (Value, error) {
		n, err := ToLong(c, args[0])
		return Enum{t, n}, err
	}))
}

func onEnumType(run func(c *Context, t *Type, args []Value) (Value, error)) func(*Context, Value, []Value) (Value, error) {
	return func(c *Context, _ Value, args []Value) (Value, error) {
		t, err := toType(c, args[0])
		if err != nil {
			return nil, err
		}
		if t.Base != EnumType {
			return nil, Fail("System.ArgumentException", "Type provided must be an Enum. (Parameter 'enumType')")
		}
		return run(c, t, args[1:])
	}
}

func enumValues(_ *Context, t *Type, _ []Value) (Value, error) {
	values := &Array{Of: ArrayOf(t)}
	for _, label := range t.Labels {
		values.Items = append(values.Items, Enum{t, label.Number})
	}
	return values, nil
}

func enumName(c *Context, t *Type, args []Value) (Value, error) {
	n, err := ToLong(c, args[0])
	if name, ok := (Enum{t, n}).name(false); ok {
		return name, err
	}
	return nil, err
}

func enumIsDefined(c *Context, t *Type, args []Value) (Value, error) {
	if name, ok := args[0].(string); ok {
		return slices.Contains(t.labelNames(), name), nil
	}
	name, err := enumName(c, t, args)
	return name != nil, err
}

func enumParse(c *Context, t *Type, args []Value) (Value, error) {
	text, err := Text(c, args[0])
	if err != nil {
		return nil, err
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Enum{t, n}, nil
	}
	e, ignoreCase := Enum{Of: t}, len(args) > 1 && Truth(args[1])
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		i := slices.IndexFunc(t.Labels, func(l Label) bool { return l.Name == name || ignoreCase && strings.EqualFold(l.Name, name) })
		if i < 0 {
			return nil, Fail("System.ArgumentException", "Requested value '%s' was not found.", text)
		}
		e.Number |= t.Labels[i].Number
	}
	return e, nil
}
