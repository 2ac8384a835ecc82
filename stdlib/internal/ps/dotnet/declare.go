package dotnet

import (
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const (
	automation    = "System.Management.Automation."
	collections   = "System.Collections."
	generic       = "System.Collections.Generic."
	globalization = "System.Globalization."
)

// receiver gives self as the Go value that a member works on. An instance of a script's class that derives from the type is not one.
func receiver[T any](self ps.Value, member string) (T, error) {
	v, ok := self.(T)
	if !ok {
		return v, ps.Unsupported("the inherited member %s of [%s]", member, ps.TypeOf(self))
	}
	return v, nil
}

// method adds a method with a [signature].
func method[T any](t *ps.Type, text string, run func(c *ps.Context, self T, a arguments) (ps.Value, error)) *ps.Member {
	s := newSignature(text)
	return t.Method(s.name, s.least, s.most, func(c *ps.Context, self ps.Value, given []ps.Value) (ps.Value, error) {
		v, err := receiver[T](self, s.name)
		if err != nil {
			return nil, err
		}
		a, err := s.bind(c, given)
		if err != nil {
			return nil, err
		}
		return run(c, v, a)
	})
}

// query adds a method that needs no context and cannot fail.
func query[T, R any](t *ps.Type, text string, run func(self T, a arguments) R) {
	method(t, text, func(_ *ps.Context, self T, a arguments) (ps.Value, error) { return run(self, a), nil })
}

// action adds a method that takes nothing and gives nothing.
func action[T any](t *ps.Type, name string, run func(self T)) {
	query(t, name+"()", func(self T, _ arguments) ps.Value {
		run(self)
		return ps.Void
	})
}

// static adds a static method with a [signature].
func static(t *ps.Type, text string, run func(c *ps.Context, a arguments) (ps.Value, error)) *ps.Member {
	s := newSignature(text)
	return t.StaticMethod(s.name, s.least, s.most, func(c *ps.Context, _ ps.Value, given []ps.Value) (ps.Value, error) {
		a, err := s.bind(c, given)
		if err != nil {
			return nil, err
		}
		return run(c, a)
	})
}

// function adds a static method that needs no context and cannot fail.
func function[R any](t *ps.Type, text string, run func(a arguments) R) {
	static(t, text, func(_ *ps.Context, a arguments) (ps.Value, error) { return run(a), nil })
}

// constructor gives a type its constructor. The function is told the type with its arguments.
func constructor(t *ps.Type, text string, run func(c *ps.Context, t *ps.Type, a arguments) (ps.Value, error)) {
	s := newSignature(text)
	t.New = func(c *ps.Context, t *ps.Type, given []ps.Value) (ps.Value, error) {
		if len(given) < s.least || s.most >= 0 && len(given) > s.most {
			return nil, ps.NoOverload("new", len(given))
		}
		a, err := s.bind(c, given)
		if err != nil {
			return nil, err
		}
		return run(c, t, a)
	}
}

// property adds a property that needs no context and cannot fail.
func property[T, R any](t *ps.Type, name string, get func(self T) R) *ps.Member {
	return t.Property(name, func(_ *ps.Context, self ps.Value) (ps.Value, error) {
		v, err := receiver[T](self, name)
		if err != nil {
			return nil, err
		}
		return get(v), nil
	})
}

// parser lets a type be read from a string: by a cast, Parse and TryParse.
func parser(t *ps.Type, parse func(text string) (ps.Value, error)) {
	t.From = func(_ *ps.Context, _ *ps.Type, v ps.Value) (ps.Value, error) {
		if text, ok := v.(string); ok {
			return parse(text)
		}
		return nil, nil
	}
	static(t, "Parse(string)", func(_ *ps.Context, a arguments) (ps.Value, error) { return parse(a.text(0)) })
	static(t, "TryParse(string, ref)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		v, err := parse(a.text(0))
		return attempt(a[1], t, v, err == nil)
	})
}

// attempt ends a Try method: it stores the value, or else the type's default, and gives whether there was one.
func attempt(ref ps.Value, t *ps.Type, v ps.Value, ok bool) (ps.Value, error) {
	if !ok {
		v = ps.Default(t)
	}
	return ok, ref.(*ps.Ref).Set(v)
}

// staticClass registers a type that has only static members.
func staticClass(name string, aliases ...string) *ps.Type {
	t := &ps.Type{Name: name, Aliases: aliases}
	ps.Register(t)
	return t
}

func enumeration(name string, flags bool, namesAndNumbers ...any) *ps.Type {
	t := ps.NewEnum(name, flags, namesAndNumbers...)
	ps.Register(t)
	return t
}

func outOfRange(parameter, message string) error {
	return ps.Fail("System.ArgumentOutOfRangeException", "%s (Parameter '%s')", message, parameter)
}

func badIndex() error {
	return outOfRange("index", "Index was out of range. Must be non-negative and less than the size of the collection.")
}

func negative(parameter string, n int) error {
	return ps.Fail("System.ArgumentOutOfRangeException", "%s ('%d') must be a non-negative value. (Parameter '%[1]s')\nActual value was %[2]d.", parameter, n)
}

func badFormat(format string, args ...any) error {
	return ps.Fail("System.FormatException", format, args...)
}

func badNumber(text string) error {
	return badFormat("The input string '%s' was not in a correct format.", text)
}

func invalidOperation(message string) error {
	return ps.Fail("System.InvalidOperationException", "%s", message)
}
