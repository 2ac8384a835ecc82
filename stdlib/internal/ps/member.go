package ps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (m *Member) takes(count int) bool {
	return m.Run != nil && count >= m.Least && (m.Most < 0 || count <= m.Most)
}

func isProperty(m *Member) bool { return m.Get != nil }

// Lookup reads a property that v itself has.
func Lookup(c *Context, v Value, name string) (x Value, found bool, err error) {
	if IsNull(v) {
		return nil, false, nil
	}
	if m := addedMember(v, name); m != nil && m.Get != nil {
		x, err = m.Get(c, v)
		return x, true, err
	}
	switch v := v.(type) {
	case *Table:
		x, found = v.Get(name)
	case Dynamic:
		x, found = v.Get(name)
	}
	if found {
		return x, true, nil
	}
	if m := TypeOf(v).findMember(name, false, isProperty); m != nil {
		x, err = m.Get(c, v)
		return x, true, err
	}
	return lookupAbsent(c, v, name)
}

// Get is v.name. A collection that lacks the property gives those of its items.
func Get(c *Context, v Value, name string) (Value, error) {
	x, found, err := lookupAll(c, v, name, 0)
	if found || err != nil {
		return x, err
	}
	isCount := strings.EqualFold(name, "Count") || strings.EqualFold(name, "Length")
	if c.isStrict(2) && (!isCount || TypeOf(v) != CustomObjectType) {
		return nil, noProperty(name)
	}
	switch {
	case isCount && IsNull(v):
		return 0, nil
	case isCount:
		return 1, nil
	}
	return methodAsValue(v, name), nil
}

// GetBy is v.$name. For a table, the name is a key of any type.
func GetBy(c *Context, v, name Value) (Value, error) {
	if table, ok := v.(*Table); ok {
		if x, found := table.Get(name); found {
			return x, nil
		}
	}
	text, err := Text(c, name)
	if err != nil {
		return nil, err
	}
	return Get(c, v, text)
}

// SetBy is v.$name = x.
func SetBy(c *Context, v, name, x Value) error {
	if table, ok := v.(*Table); ok && !IsNull(name) && TypeOf(name) != StringType {
		return table.Store(c, name, x)
	}
	text, err := Text(c, name)
	if err != nil {
		return err
	}
	return Set(c, v, text, x)
}

func noProperty(name string) error {
	return failure(automation+"PropertyNotFoundException", "PropertyNotFoundStrict", "NotSpecified", nil,
		"The property '%s' cannot be found on this object. Verify that the property exists.", name)
}

// maxNesting is how deeply member enumeration looks into collections, which may hold themselves.
const maxNesting = 200

func tooDeep() error {
	return failure(automation+"ScriptCallDepthException", "CallDepthOverflow", "InvalidOperation", nil, "The script failed due to call depth overflow.")
}

func lookupAll(c *Context, v Value, name string, depth int) (Value, bool, error) {
	x, found, err := Lookup(c, v, name)
	list, isList := v.(Enumerable)
	switch {
	case found || !isList:
		return x, found, err
	case strings.EqualFold(name, "Count"):
		return len(Items(v)), true, nil
	case depth > maxNesting:
		return nil, false, tooDeep()
	}
	var all []Value
	collect := Collector(c, &all)
	err = list.Each(func(item Value) error {
		x, has, err := lookupAll(c, item, name, depth+1)
		switch found = found || has; {
		case err != nil:
			return err
		case !has && TypeOf(item) != CustomObjectType:
			return c.step(1)
		case !has && c.isStrict(2):
			return noProperty(name)
		}
		return cmp.Or(Each(x, collect), c.step(1))
	})
	return OrNull(Collapse(all)), found || len(all) > 0, err
}

// Set is v.name = x.
func Set(c *Context, v Value, name string, x Value) error {
	m := addedMember(v, name)
	if table, ok := v.(*Table); ok && m == nil {
		return table.Store(c, name, x)
	}
	if m == nil && !IsNull(v) {
		m = TypeOf(v).findMember(name, false, func(m *Member) bool { return m.Get != nil || m.Set != nil })
	}
	if m != nil && m.Set != nil {
		return setMember(c, m, v, x)
	}
	if TypeOf(v).Is(ExceptionType) && (strings.EqualFold(name, "Message") || strings.EqualFold(name, "InnerException")) {
		return readOnly(name)
	}
	if dynamic, ok := v.(Dynamic); ok {
		if done, err := dynamic.Set(c, name, x); done || err != nil {
			return err
		}
	}
	switch {
	case m != nil:
		return readOnly(m.Name)
	case TypeOf(v) == CustomObjectType:
		return failure(automation+"SetValueInvocationException", "ExceptionWhenSetting", "NotSpecified", nil,
			`Exception setting "%s": "The property '%[1]s' cannot be found on this object. Verify that the property exists and can be set."`, name)
	}
	id := "PropertyAssignmentException"
	if IsNull(v) {
		id = "PropertyNotFound"
	}
	return runtimeError(id, "The property '%s' cannot be found on this object. Verify that the property exists and can be set.", name)
}

func readOnly(name string) error {
	return runtimeError("PropertyAssignmentException", "'%s' is a ReadOnly property.", name)
}

func setMember(c *Context, m *Member, self, x Value) error {
	err := unforeseen(c, m.Set(c, self, x), m.Name, m.Effects|m.SetEffects)
	if r := RecordOf(err); r != nil && r.Exception.Type().ShortName() != "SetValueInvocationException" {
		return failure(automation+"SetValueInvocationException", "ExceptionWhenSetting", "NotSpecified", r.cause(), `Exception setting "%s": "%s"`, m.Name, r.Message())
	}
	return err
}

// Call is v.name(args). A collection that lacks the method calls it on its items.
func Call(c *Context, v Value, name string, args ...Value) (Value, error) {
	return call(c, v, name, args, 0)
}

func call(c *Context, v Value, name string, args []Value, depth int) (Value, error) {
	if m := addedMember(v, name); m != nil && m.Run != nil {
		return m.Run(c, v, args)
	}
	t := TypeOf(v)
	if !IsNull(v) {
		if m := t.findMember(name, false, func(m *Member) bool { return m.takes(len(args)) }); m != nil {
			return invoke(c, m, v, args)
		}
	}
	list, isList := v.(Enumerable)
	switch {
	case len(args) > 0 && strings.EqualFold(name, "ForEach"):
		return forEach(c, v, args)
	case len(args) > 0 && strings.EqualFold(name, "Where"):
		return where(c, v, args)
	case IsNull(v):
		return nil, runtimeError("InvokeMethodOnNull", "You cannot call a method on a null-valued expression.")
	case t.findMember(name, false, func(m *Member) bool { return m.Run != nil }) != nil:
		return nil, NoOverload(name, len(args))
	case len(args) == 0 && strings.HasPrefix(name, "get_"):
		if m := t.findMember(name[len("get_"):], false, isProperty); m != nil {
			return m.Get(c, v)
		}
	case depth > maxNesting:
		return nil, tooDeep()
	case isList && len(Items(v)) > 0:
		var all []Value
		err := list.Each(func(item Value) error {
			x, err := call(c, item, name, args, depth+1)
			if err != nil {
				return err
			}
			return Each(x, Collector(c, &all))
		})
		return Collapse(all), err
	}
	return nil, noMethod(t, name)
}

// invoke runs a method, and wraps .NET's exceptions as PowerShell does. A script's own errors pass.
func invoke(c *Context, m *Member, self Value, args []Value) (Value, error) {
	result, err := m.Run(c, self, args)
	if err == nil {
		return result, nil
	}
	r := RecordOf(err)
	switch {
	case r == nil:
		return nil, unforeseen(c, err, m.Name, m.Effects)
	case r.Thrown || r.At.Source != nil || strings.HasPrefix(m.Kind, "Script"):
		return nil, err
	case r.cause().Type().ShortName() == "PSInvalidCastException":
		what := fmt.Sprintf(`an argument for "%s"`, m.Name)
		if of := TypeOf(self).Args; len(of) == 1 && len(args) == 1 && slices.Contains([]string{"Add", "Push", "Enqueue", "Contains", "Remove"}, m.Name) {
			what = fmt.Sprintf(`argument "item", with value: "%s", for "%s" to type "%s"`, plainText(args[0]), m.Name, of[0].Name)
		}
		return nil, failure(automation+"MethodException", "MethodArgumentConversionInvalidCastArgument", "NotSpecified", r.cause(),
			`Cannot convert %s: "%s"`, what, r.Message())
	case r.Exception.Type().Is(exceptionType(runtimeException)):
		return nil, err
	}
	return nil, failure(automation+"MethodInvocationException", r.Exception.Type().ShortName(), "NotSpecified", r.Exception,
		`Exception calling "%s" with "%d" argument(s): "%s"`, m.Name, len(args), r.Message())
}

func noMethod(t *Type, name string) error {
	return runtimeError("MethodNotFound", "Method invocation failed because [%s] does not contain a method named '%s'.", t.Name, name)
}

// NoOverload makes the error for a call whose arguments fit no method of that name.
func NoOverload(name string, count int) error {
	return failure(automation+"MethodException", "MethodCountCouldNotFindBest", "NotSpecified", nil,
		`Cannot find an overload for "%s" and the argument count: "%d".`, name, count)
}

// PropertyNames lists the properties of v that are not hidden, in order.
func PropertyNames(v Value) []string {
	if IsNull(v) {
		return nil
	}
	var names []string
	t := TypeOf(v)
	if dynamic, ok := v.(Dynamic); ok {
		names = slices.Clip(dynamic.Names())
	}
	members := AddedMembers(v)
	if t != CustomObjectType {
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			m := t.Member(name, false)
			return m != nil && m.Hidden
		})
		members = append(t.Members(), members...)
	}
	for _, m := range members {
		if m.Get != nil && !m.Hidden && !m.Static && !slices.Contains(names, m.Name) {
			names = append(names, m.Name)
		}
	}
	return names
}
