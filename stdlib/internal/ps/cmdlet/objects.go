package cmdlet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func objectCmdlets() []*engine.Cmdlet {
	return []*engine.Cmdlet{
		forEachObject(), whereObject(), selectObject(), sortObject(), groupObject(), measureObject(), compareObject(),
		getUnique(), teeObject(), outNull(), joinString(), newObject(), addMember(), getMember(), getRandom(), newGUID(),
	}
}

const (
	badArgument  = "System.Management.Automation.PSArgumentException"
	badOperation = "System.Management.Automation.PSInvalidOperationException"
)

// A sink takes the items that a part of a command gives.
type sink = func(ps.Value) error

// eachInput makes a Process that gives InputObject to f, if there is one.
func eachInput(c *engine.Call, f sink) func() error {
	return func() error {
		if !c.Has("InputObject") {
			return nil
		}
		return f(c.Arg("InputObject"))
	}
}

// skippingNull keeps $null from f.
func skippingNull(f sink) sink {
	return func(item ps.Value) error {
		if ps.IsNull(item) {
			return nil
		}
		return f(item)
	}
}

func writeAll[T any](items []T, write sink) error {
	for _, item := range items {
		if err := write(item); err != nil {
			return err
		}
	}
	return nil
}

// passThru writes v if the switch of that name is on.
func passThru(c *engine.Call, v ps.Value) error {
	if !c.Switch("PassThru") {
		return nil
	}
	return c.Write(v)
}

// atLeast refuses any of the named arguments that is below a number.
func atLeast(c *engine.Call, least int, names ...string) error {
	for _, name := range names {
		if c.Has(name) && c.Int(name) < least {
			return engine.Failure("System.Management.Automation.ParameterBindingValidationException", "ParameterArgumentValidationError", "InvalidData",
				"Cannot validate argument on parameter '%s'. The %d argument is less than the minimum allowed range of %d. "+
					"Supply an argument that is greater than or equal to %[3]d and then try the command again.", name, c.Int(name), least)
		}
	}
	return nil
}

func nullArgument(name string) error {
	return engine.Failure("System.Management.Automation.ParameterBindingValidationException", "ParameterArgumentValidationErrorNullNotAllowed",
		"InvalidData", "Cannot bind argument to parameter '%s' because it is null.", name)
}

// comparedAs gives what stands for v among items. PowerShell finds all custom objects alike, whatever is in them.
func comparedAs(v ps.Value) ps.Value {
	if ps.TypeOf(v) == ps.CustomObjectType {
		return ""
	}
	return v
}

// identity gives a text that two items share if they count as duplicates.
func identity(c *engine.Call, item ps.Value, matchCase bool) (string, error) {
	if _, ok := item.(ps.Ordered); ok && !ps.IsNumber(item) && ps.TypeOf(item).Base != ps.EnumType {
		return fmt.Sprint(ps.Key(item, matchCase)), nil // its text may be less exact
	}
	text, err := ps.Text(c.Context, comparedAs(item))
	if !matchCase {
		text = strings.ToLower(text)
	}
	return text, err
}

// callStatic is [typeName]::name(args), for a cmdlet that is a face of a member.
func callStatic(c *engine.Call, typeName, name string, args ...ps.Value) (ps.Value, error) {
	t, err := ps.FindType(nil, typeName)
	if err != nil {
		return nil, err
	}
	return ps.CallStatic(c.Context, t, name, args...)
}

// messageText is for where a failure to convert does not matter.
func messageText(c *engine.Call, v ps.Value) string {
	text, _ := ps.Text(c.Context, v)
	return text
}

func insertTypeName(v ps.Value, name string) {
	names := ps.TypeNames(v)
	names.Items = slices.Insert(names.Own(), 0, ps.Value(name))
}

// addNote leaves a number or the like as it is.
func addNote(to ps.Value, name string, v ps.Value) (ps.Value, error) {
	if !ps.CanAddMembers(to) {
		return to, nil
	}
	return ps.AddMember(to, ps.Note(name, v))
}
