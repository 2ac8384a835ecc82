// Package ps holds PowerShell's values and what its language does with them: types, conversion,
// operators, members and errors. It knows nothing of scopes or commands.
//
// Simple values are Go's own. Any other value names its [Type], which lists its members, and takes
// part in the language through the small interfaces in this file.
package ps

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A Value is nil ($null), [Void], a bool, a string, a [Char], an int (which is an Int32), another
// of Go's sized numbers, a [Decimal], or a [Typed].
type Value = any

type void struct{}

// Void is the lack of output: what a void method or an empty pipeline gives. It reads as $null.
var Void Value = void{}

// A Char is one UTF-16 unit.
type Char uint16

// A Switch is the value of a switch parameter.
type Switch bool

// A Ref is what [ref] makes: a way to read and write a variable.
type Ref struct {
	Get func() Value
	Set func(Value) error
}

// Typed is any value that is not simple.
type Typed interface{ Type() *Type }

// An Enumerable is unrolled by pipelines. A [Table] is not one.
type Enumerable interface {
	Each(f func(Value) error) error
}

// An Indexed value has x[key].
type Indexed interface {
	Index(c *Context, key Value) (Value, error)
	SetIndex(c *Context, key, v Value) error
}

// An Ordered value compares with another of the same Type.
type Ordered interface{ Compare(other Value) int }

// An Operand is on the left of + - * / or %. It says whether it has that operator for the right value.
type Operand interface {
	Operate(c *Context, op byte, right Value) (v Value, ok bool, err error)
}

// A Formattable has ToString(format). Its plain text is that of [fmt.Stringer].
type Formattable interface {
	Format(format string) (string, error)
}

// A Dynamic value has properties that its Type does not list.
type Dynamic interface {
	Names() []string
	Get(name string) (Value, bool)
	Set(c *Context, name string, v Value) (bool, error)
}

// A Context is what an operation may use.
type Context struct {
	*builtin.Context
	Runspace Runspace
}

// A Runspace is what values need of the engine.
type Runspace interface {
	Variable(name string) Value
	SetVariable(name string, v Value) error
	// Class gives the script's own class or enum with that name, or nil.
	Class(name string) *Type
	// Strictness is the version that Set-StrictMode gave, or 0.
	Strictness() int
	Places() *Places
	// CallFunction runs a plain ish Function as a script block.
	CallFunction(c *Context, fn value.Value, how Invocation, out func(Value) error) error
}

func (c *Context) isStrict(version int) bool {
	return c != nil && c.Runspace != nil && c.Runspace.Strictness() >= version
}

// reserve asks the budget for a number of items of a size.
func (c *Context) reserve(count, size int) error {
	if c == nil || c.Context == nil {
		return nil
	}
	return c.Budget.Reserve(value.Product(int64(count), int64(size)))
}

func (c *Context) step(n int) error {
	if c == nil || c.Context == nil {
		return nil
	}
	return c.Budget.Step(n)
}

// EndIfSpent gives err back. If that is a spent budget it also ends the run, since some errors have no way out,
// such as that of a ToString which was called for a message.
func (c *Context) EndIfSpent(err error) error {
	if err != nil && diag.Is(err, diag.BudgetExceeded) {
		c.Budget.Abort(err)
	}
	return err
}

// A Block is a script block.
type Block interface {
	Typed
	Invoke(c *Context, how Invocation, out func(Value) error) error
}

// An Invocation says how a Block is run.
type Invocation struct {
	Item, This Value // $_ and $this
	HasItem    bool
	Args       []Value
	NewScope   bool
}

// A Function is a plain ish Function, which serves as a Block with no parameters of its own.
type Function struct{ Fn value.Value }

// Type implements [Typed].
func (Function) Type() *Type { return BlockType }

// Invoke implements [Block].
func (f Function) Invoke(c *Context, how Invocation, out func(Value) error) error {
	return c.Runspace.CallFunction(c, f.Fn, how, out)
}

// Evaluate gives the output of a block as a value. It runs in the caller's scope, with $_ set to item.
func Evaluate(c *Context, b Block, item Value) (Value, error) {
	return Output(c, b, Invocation{Item: item, HasItem: true})
}

// Output gives the output of a block as a value.
func Output(c *Context, b Block, how Invocation) (Value, error) {
	var items []Value
	err := b.Invoke(c, how, Collector(c, &items))
	return Collapse(items), err
}

// Collector gives a function that appends to items, within the budget.
func Collector(c *Context, items *[]Value) func(Value) error {
	return func(v Value) error {
		if len(*items) == cap(*items) {
			if err := c.reserve(len(*items), 2*valueSize); err != nil {
				return err
			}
		}
		*items = append(*items, v)
		return nil
	}
}

const valueSize = 16

// IsNull reports whether v is $null or [Void].
func IsNull(v Value) bool {
	_, isVoid := v.(void)
	return v == nil || isVoid
}

// OrNull turns [Void] into $null, as storing it in a collection does.
func OrNull(v Value) Value {
	if IsNull(v) {
		return nil
	}
	return v
}

// TextOrNull gives $null for an empty string.
func TextOrNull(text string) Value {
	if text == "" {
		return nil
	}
	return text
}

// Truth reads v as a condition.
func Truth(v Value) bool {
	switch v := v.(type) {
	case nil, void:
		return false
	case bool:
		return v
	case string:
		return v != ""
	case Switch:
		return bool(v)
	case *Array:
		if len(v.Items) != 1 {
			return len(v.Items) > 1
		}
		if inner, ok := v.Items[0].(*Array); ok {
			return len(inner.Items) > 0
		}
		return Truth(v.Items[0])
	}
	if n, ok := numberIn(v); ok {
		return floatOf(n) != 0
	}
	return true
}

// Each calls f for what a pipeline would get from v: its items, or nothing for [Void], or else v itself.
func Each(v Value, f func(Value) error) error {
	switch v := v.(type) {
	case void:
		return nil
	case Enumerable:
		return v.Each(f)
	}
	return f(v)
}

// Items lists what [Each] visits. Do not change the slice.
func Items(v Value) []Value {
	if array, ok := v.(*Array); ok {
		return array.Items[:len(array.Items):len(array.Items)]
	}
	var items []Value
	_ = Each(v, Collector(nil, &items)) // a collection that fails gives what it had so far
	return items
}

// Collapse makes a value of output: [Void], the only item, or an array that keeps items.
func Collapse(items []Value) Value {
	switch len(items) {
	case 0:
		return Void
	case 1:
		return items[0]
	}
	return NewArray(items...)
}

// Type implements [Typed].
func (Switch) Type() *Type { return SwitchType }

// Type implements [Typed].
func (*Ref) Type() *Type { return RefType }
