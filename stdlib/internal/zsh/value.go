package zsh

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const eachDetail = "An Array is changed item by item."

// valueOf reads a String, a number or an Array of them. Null is what is unset.
func valueOf(v value.Value) (shell.Value, error) {
	switch {
	case v.IsNull():
		return shell.Value{}, nil
	case v.IsArray():
		texts, err := textsOf(v)
		return shell.ArrayValue(texts), err
	}
	text, err := shell.Text(v)
	return shell.ScalarValue(text), err
}

// given is the inverse of valueOf, but that what is unset is empty.
func given(p *shell.Proc, v shell.Value) (value.Value, error) {
	if !v.IsArray {
		return value.String(v.Text), nil
	}
	if err := p.Host.Budget().Reserve(len(v.Items) * value.Size); err != nil {
		return value.Null(), err
	}
	return value.Strings(v.Items), nil
}

// onValue makes a member of a function of its first argument and the rest.
func onValue(change func(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error)) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		v, err := valueOf(args[0])
		if err == nil {
			v, err = change(p, v, args[1:])
		}
		if err != nil {
			return value.Null(), err
		}
		return given(p, v)
	})
}

// onItems is onValue for a member that leaves a String as it is. The items are its own to change.
func onItems(change func(p *shell.Proc, items []string, args []value.Value) []string) builtin.Func {
	return onValue(func(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
		if v.IsArray {
			v.Items = change(p, v.Items, args)
		}
		return v, nil
	})
}

// onEach is onValue for a member that changes a text, or every item of an Array.
func onEach(change func(p *shell.Proc, text string, args []value.Value) (string, error)) builtin.Func {
	return onValue(func(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
		return each(v, func(text string) (string, error) { return change(p, text, args) })
	})
}

// mapping is onEach for a change that depends on nothing else.
func mapping(change func(string) string) builtin.Func {
	return onEach(func(_ *shell.Proc, text string, _ []value.Value) (string, error) { return change(text), nil })
}

// each changes a value that [valueOf] has made.
func each(v shell.Value, change func(string) (string, error)) (_ shell.Value, err error) {
	if !v.IsArray {
		v.Text, err = change(v.Text)
	}
	for i := 0; i < len(v.Items) && err == nil; i++ {
		v.Items[i], err = change(v.Items[i])
	}
	return v, err
}

func unlessNull(run builtin.Func) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		if args[0].IsNull() {
			return args[0], nil
		}
		return run(c, args)
	}
}
