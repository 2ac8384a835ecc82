package builtins

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// A typesetting is what the options of typeset or one of its other names ask for.
type typesetting struct {
	*shell.Invocation
	shell.Typing
	given options
	where shell.Where
}

func typeset(c *shell.Invocation) error {
	given, err := takeOptions(c, "+AE%F%HL%R%TUZ%afghi%klmp%rtuxz")
	switch {
	case err != nil:
		return err
	case given.has('f') && c.Command == "export":
		return shell.Faultf("invalid option(s)")
	case given.has('f') || given.has('f'|plus):
		return forZshFunctions(c, given)
	}
	t := &typesetting{Invocation: c, given: given, where: shell.Local}
	if err := t.readOptions(); err != nil {
		return err
	}
	switch {
	case len(c.Args) == 0:
		return t.list(c.VariableNames())
	case given.has('m') || given.has('m'|plus):
		return t.forPatterns()
	case given.has('p'):
		return eachArgument(c, t.show)
	case t.On.Has(shell.Tied):
		return t.tie()
	}
	for i := range c.Args {
		if err := t.declare(t.operand(i)); err != nil {
			return err
		}
	}
	return nil
}

func (t *typesetting) readOptions() error {
	for _, a := range shell.ZshAttributes() {
		text, on := t.given[a.Letter]
		if t.given.has(a.Letter | plus) {
			t.Off |= a.Attrs
		} else if on {
			t.On |= a.Attrs
		}
		if text == "" {
			continue
		}
		switch n, err := strconv.ParseInt(text, 10, 32); {
		case err != nil && a.Has(shell.Aligned):
			return shell.Faultf("bad width value: %s", text)
		case err != nil:
			return shell.Faultf("bad base value: %s", text)
		case a.Attrs == shell.Integer && (n < 2 || n > 36):
			return shell.Faultf("invalid base (must be 2 to 36 inclusive): %d", n)
		default:
			if err := t.Host.Budget().Reserve(int(n)); err != nil {
				return err
			}
			if a.Has(shell.Aligned) {
				t.Width = int(n)
			} else {
				t.Base = int(n)
			}
		}
	}
	switch t.Command {
	case "export":
		t.On |= shell.Exported &^ t.Off
	case "readonly":
		t.On |= shell.ReadOnly &^ t.Off
	case "integer":
		t.On |= shell.Integer
	case "float":
		if !t.On.Has(shell.Float) {
			t.On |= shell.Scientific
		}
	case "private":
		t.On |= shell.Private
	}
	exports := (t.On | t.Off).Has(shell.Exported) && t.Options.Has(shell.GlobalExport) && t.Command != "local" && t.Command != "private"
	isPosixReadonly := t.Command == "readonly" && t.Options.Has(shell.PosixBuiltins)
	if (t.given.hasAny("gm") || t.Command == "export" || exports || isPosixReadonly) && !t.given.has('g'|plus) {
		t.where = shell.Nearest
	}
	return nil
}

func (t *typesetting) operand(i int) operand {
	o := parseOperand(t.Args[i])
	o.elements, o.isList = t.ArrayAt(i)
	return o
}

// existing gives the variable that a declaration would change, or nil if it would make one.
func (t *typesetting) existing(name string) *shell.Variable {
	if t.where == shell.Local && t.InFunction() && !t.IsOwn(name) {
		return nil
	}
	if v := t.Attributed(name); v.TypeName() != "" {
		return v
	}
	return nil
}

func (t *typesetting) checkName(o operand) error {
	switch {
	case o.appends:
		return t.Abort(shell.Faultf("not valid in this context: %s+", o.target))
	case o.name == "" && cnumber.CountDigits(o.target, 10) > 0:
		return t.Abort(shell.Faultf("not an identifier: %s", o.target))
	case o.name == "":
		return t.Abort(shell.Faultf("not valid in this context: %s", o.target))
	}
	return nil
}

func (t *typesetting) declare(o operand) error {
	if err := t.checkName(o); err != nil {
		return err
	}
	old, typing := t.existing(o.name), t.Typing
	staysArray := old.Is(anyArray&^t.Off) && !t.On.Has(shell.Numeric)
	switch {
	case o.subscript != "" && old == nil && t.where == shell.Local && t.InFunction():
		return t.Abort(shell.Faultf("%s: can't create local array elements", o.target))
	case o.subscript != "" && t.On.Has(shell.ReadOnly):
		return t.Abort(shell.Faultf("%s: can't create readonly array elements", o.target))
	case o.subscript != "":
		return t.Abandon(t.assign(o))
	case o.isList && t.On.Has(shell.Numeric), o.assigns && !o.isList && (staysArray || t.On.Has(anyArray)):
		return t.Abort(shell.Faultf("%s: inconsistent type for assignment", o.name))
	case o.isList && !staysArray && !t.On.Has(anyArray):
		typing.On |= shell.Indexed
	case old != nil && !o.assigns && t.On|t.Off == 0:
		if t.given.has('g') || t.Options.Has(shell.TypesetSilent) {
			return nil
		}
		return t.Print(t.ZshAssignment(o.name, false) + "\n")
	}
	if t.where == shell.Nearest {
		t.Keep(o.name)
	}
	typing.On &^= shell.ReadOnly
	typing.Unset = !o.assigns && t.Options.Has(shell.TypesetToUnset)
	err := t.Typeset(o.name, t.where, typing)
	if err == nil {
		err = t.assign(o)
	}
	if err == nil {
		err = t.protect(o.name)
	}
	return t.Abandon(err)
}

// protect makes a variable read-only if that was asked for, now that it has its value.
func (t *typesetting) protect(name string) error {
	if !t.On.Has(shell.ReadOnly) {
		return nil
	}
	return t.Typeset(name, t.where, shell.Typing{On: shell.ReadOnly})
}

func (t *typesetting) assign(o operand) error {
	if !o.assigns {
		return nil
	}
	ref, err := t.Locate(o.target)
	switch {
	case err != nil:
		return err
	case o.isList:
		return ref.SetArray(o.elements, false)
	}
	return ref.Set(o.value)
}

func (t *typesetting) tie() error {
	if len(t.Args) < 2 {
		return shell.Faultf("-T requires names of scalar and array")
	} else if len(t.Args) > 3 {
		return shell.Faultf("too many arguments for -T")
	}
	joined, split, separator := t.operand(0), t.operand(1), ":"
	if len(t.Args) == 3 {
		separator = (t.Args[2] + "\x00")[:1]
	}
	switch {
	case joined.isList:
		return shell.Faultf("first argument of tie must be scalar: %s", joined.name)
	case split.assigns && !split.isList:
		return shell.Faultf("second argument of tie must be array: %s", split.name)
	case joined.assigns && split.assigns:
		return shell.Faultf("only one tied parameter can have value: %s", joined.name)
	}
	for _, o := range [...]operand{joined, split} {
		if err := t.checkName(o); err != nil {
			return err
		}
	}
	if err := t.Tie(joined.name, split.name, separator, t.where); err != nil {
		return err
	}
	typing := t.Typing
	typing.On &^= shell.ReadOnly | anyArray
	err := t.Typeset(joined.name, t.where, typing)
	if typing.On &^= shell.Exported; err == nil {
		err = t.Typeset(split.name, t.where, typing)
	}
	for _, step := range [...]func(operand) error{t.assign, func(o operand) error { return t.protect(o.name) }} {
		for _, o := range [...]operand{joined, split} {
			if err == nil {
				err = step(o)
			}
		}
	}
	return t.Abandon(err)
}

// forPatterns lists or changes the variables whose names match.
func (t *typesetting) forPatterns() error {
	return eachArgument(t.Invocation, func(word string) error {
		pattern, text, assigns := strings.Cut(word, "=")
		names, err := matching(t.Invocation, pattern, t.VariableNames())
		if err != nil {
			return err
		}
		if t.given.has('m'|plus) || t.given.has('p') || !assigns && t.On|t.Off == 0 {
			return t.list(names)
		}
		for _, name := range names {
			if err := t.declare(operand{target: name, name: name, value: text, assigns: assigns}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *typesetting) show(name string) error {
	if t.Attributed(name).TypeName() == "" {
		return shell.Faultf("no such variable: %s", name)
	}
	return t.list([]string{name})
}

// list shows those of the variables that have any of the attributes given.
func (t *typesetting) list(names []string) error {
	var lines []string
	wanted, namesOnly := t.On|t.Off, t.Off != 0 || t.given.has('+') || t.given.has('m'|plus)
	if t.given.has('p') && len(t.Args) > 0 {
		wanted = 0
	}
	for _, name := range names {
		v, line := t.Attributed(name), name
		switch {
		case v.TypeName() == "", wanted != 0 && !v.Is(wanted), t.given.has('p') && v.Is(shell.Special) && v.Is(shell.ReadOnly):
			continue
		case t.given.has('p'):
			lines = append(lines, t.ZshDeclaration(name, t.given['p'] == "1"))
			continue
		case !namesOnly && !v.Is(shell.HidesValue):
			line = t.ZshAssignment(name, false)
		}
		if wanted == 0 && !t.given.has('m') {
			line = v.AttributeWords() + line
		}
		lines = append(lines, line)
	}
	return printLines(t.Invocation, lines)
}

// zshListVariables is set with no arguments.
func zshListVariables(c *shell.Invocation) error {
	return (&typesetting{Invocation: c, given: options{'m': ""}}).list(c.VariableNames())
}
