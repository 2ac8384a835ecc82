package builtins

import (
	"errors"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const anyArray = shell.Indexed | shell.Associative

// A declaration is what the options of declare, local, export or readonly ask for.
type declaration struct {
	*shell.Invocation
	on, off shell.Attrs
	where   shell.Where

	print, functions, namesOnly, inherit bool
}

// An operand is name, name=value, name+=value or one of those with a subscript or with elements in parentheses.
type operand struct {
	word, target, name, subscript string
	assigns, appends, isList      bool
	value                         string
	elements                      []shell.Element
}

func declare(c *shell.Invocation) error {
	d := &declaration{Invocation: c, where: shell.Local}
	if err := d.takeOptions(); err != nil {
		return err
	}
	switch {
	case d.functions:
		return d.forFunctions()
	case len(c.Args) > 0 && d.print:
		return eachArgument(c, d.show)
	case len(c.Args) > 0:
		return d.eachOperand(d.declare)
	case d.on == 0 && !d.print:
		return listEverything(c)
	}
	return d.list(c.VariableNames())
}

func local(c *shell.Invocation) error {
	if !c.InFunction() {
		return shell.Faultf("can only be used in a function")
	}
	d := &declaration{Invocation: c, where: shell.Local}
	if err := d.takeOptions(); err != nil {
		return err
	}
	switch {
	case len(c.Args) == 0:
		return d.list(c.LocalNames())
	case d.functions:
		return d.forFunctions()
	case d.print:
		return eachArgument(c, func(name string) error {
			if !slices.Contains(c.LocalNames(), name) {
				return shell.Faultf("%s: not found", name)
			}
			return d.show(name)
		})
	}
	return d.eachOperand(func(o operand) error {
		if o.word == "-" {
			c.LocalizeOptions()
			return nil
		}
		return d.declare(o)
	})
}

func export(c *shell.Invocation) error   { return mark(c, shell.Exported) }
func readonly(c *shell.Invocation) error { return mark(c, shell.ReadOnly) }

// mark gives an attribute to variables wherever they are.
func mark(c *shell.Invocation, attr shell.Attrs) error {
	given, err := takeOptions(c, "aAfnp")
	if err != nil {
		return err
	}
	d := &declaration{Invocation: c, on: attr, where: shell.Nearest}
	if given.has('n') && len(c.Args) > 0 {
		d.on, d.off = 0, attr&shell.Exported
	}
	var kind shell.Attrs
	if given.has('A') {
		kind = shell.Associative
	} else if given.has('a') {
		kind = shell.Indexed
	}
	switch {
	case given.has('f') && len(c.Args) == 0:
		return d.forFunctions()
	case given.has('f'):
		return eachArgument(c, func(name string) error {
			if !d.markFunction(name) {
				return shell.Faultf("%s: not a function", name)
			}
			return nil
		})
	case len(c.Args) == 0:
		d.on |= kind
		return d.list(c.VariableNames())
	}
	return d.eachOperand(func(o operand) error {
		if o.subscript != "" {
			return notIdentifier(o.target)
		}
		d := *d
		if o.assigns {
			d.on |= kind
		}
		return d.declare(o)
	})
}

func notIdentifier(word string) error { return shell.Faultf("`%s': not a valid identifier", word) }

// takeOptions removes the leading options, which a plus sign reverses.
func (d *declaration) takeOptions() error {
	for len(d.Args) > 0 && len(d.Args[0]) > 1 && (d.Args[0][0] == '-' || d.Args[0][0] == '+') {
		cluster := d.Args[0]
		if d.Args = d.Args[1:]; cluster == "--" {
			break
		}
		minus := cluster[0] == '-'
		for _, letter := range []byte(cluster[1:]) {
			switch i := strings.IndexByte(shell.AttrLetters, letter); {
			case i >= 0 && minus:
				d.on |= 1 << i
			case i >= 0:
				d.off |= 1 << i
			case letter == 'p':
				d.print = true
			case letter == 'f', letter == 'F':
				d.functions, d.namesOnly = minus, d.namesOnly || letter == 'F'
			case letter == 'I':
				d.inherit = true
			case letter != 'g':
				return shell.Misuse("%c%c: invalid option", cluster[0], letter)
			case minus:
				d.where = shell.Global
			}
		}
	}
	const cases = shell.Capitalized | shell.Lower | shell.Upper
	for _, one := range [...]shell.Attrs{shell.Capitalized, shell.Lower, shell.Upper} {
		if d.on.Has(one) {
			d.off |= cases &^ one
		}
	}
	return nil
}

func (d *declaration) eachOperand(do func(operand) error) error {
	i := -1
	return eachArgument(d.Invocation, func(word string) error {
		i++
		o := parseOperand(word)
		o.elements, o.isList = d.ArrayAt(i)
		return do(o)
	})
}

// parseOperand leaves the name empty if the word is malformed.
func parseOperand(word string) operand {
	o := operand{word: word, target: word}
	for i, depth := 0, 0; i < len(word) && !o.assigns; i++ {
		switch {
		case word[i] == '[':
			depth++
		case word[i] == ']':
			depth--
		case word[i] == '=' && depth == 0:
			o.target, o.appends = strings.CutSuffix(word[:i], "+")
			o.value, o.assigns = word[i+1:], true
		}
	}
	if name, subscript, ok := shell.SplitReference(o.target); ok {
		o.name, o.subscript = name, subscript
	}
	return o
}

func (d *declaration) declare(o operand) error {
	if o.name == "" {
		return notIdentifier(o.word)
	}
	if d.on.Has(shell.NameRef) && !o.isList {
		return d.declareReference(o)
	}
	if d.off.Has(shell.NameRef) && d.own(o.name).Is(shell.NameRef) {
		return d.dropReference(o)
	}
	if err := d.follow(&o); err != nil {
		return err
	}
	on := d.on &^ shell.NameRef
	if d.where == shell.Nearest || on.Has(shell.Exported|shell.ReadOnly) && !d.InFunction() {
		d.Keep(o.name)
	}
	if on == 0 && d.where == shell.Nearest && !o.assigns && d.Declared(o.name) == nil {
		return nil
	}
	ref := d.Named(o.name, d.where)
	v, err := d.variable(o)
	if err != nil {
		return err
	}
	if err := d.shape(v, o); err != nil {
		return err
	}
	v.Attrs = (v.Attrs | on&^(anyArray|shell.ReadOnly)) &^ d.off
	if o.assigns {
		if err := d.assign(ref, o); err != nil {
			return err
		}
		if v, err = d.Declare(o.name, d.where); err != nil { // a subscript may have run anything
			return err
		}
	}
	v.Attrs |= on & shell.ReadOnly &^ d.off
	return nil
}

// own gives the variable that is being declared, if it is there already.
func (d *declaration) own(name string) *shell.Variable {
	if d.where == shell.Local && d.InFunction() && !d.IsOwn(name) {
		return nil
	}
	return d.Named(name, d.where).Variable()
}

// follow turns an operand that names a reference into one for what that refers to.
func (d *declaration) follow(o *operand) error {
	if !d.own(o.name).Is(shell.NameRef) {
		return nil
	}
	ref, err := d.Whole(o.name)
	if err != nil {
		return err
	}
	if o.name = ref.Name; o.subscript == "" {
		_, o.subscript, _ = shell.SplitReference(ref.String())
	}
	return nil
}

// variable makes the variable if need be, and checks that it may change as the operand asks.
func (d *declaration) variable(o operand) (*shell.Variable, error) {
	if d.inherit && !d.Options.Has(shell.LocalVarInherit) {
		d.Options.Turn(shell.LocalVarInherit, true)
		defer d.Options.Turn(shell.LocalVarInherit, false)
	}
	v, err := d.Declare(o.name, d.where)
	if err == nil && v.Is(shell.ReadOnly) && (o.assigns || d.off.Has(shell.ReadOnly)) {
		if err = shell.Faultf("%s: readonly variable", o.name); o.isList {
			err = d.Abandon(err)
		}
	}
	return v, err
}

// shape makes a variable the kind of array that is asked for, if any is.
func (d *declaration) shape(v *shell.Variable, o operand) error {
	switch {
	case v.Is(d.off & anyArray):
		return shell.Faultf("%s: cannot destroy array variables in this way", o.name)
	case d.on.Has(shell.Associative) && v.Is(shell.Indexed):
		return shell.Faultf("%s: cannot convert indexed to associative array", o.name)
	case d.on.Has(shell.Associative):
		v.MakeArray(shell.Associative)
	case d.on.Has(shell.Indexed) && v.Is(shell.Associative):
		return shell.Faultf("%s: cannot convert associative to indexed array", o.name)
	case d.on.Has(shell.Indexed), o.subscript != "":
		v.MakeArray(shell.Indexed)
	}
	return nil
}

func (d *declaration) assign(ref shell.Ref, o operand) (err error) {
	isArray := d.on.Has(anyArray) || d.where != shell.Nearest && o.subscript == "" && ref.Variable().Is(anyArray)
	if !o.isList && isArray && strings.HasPrefix(o.value, "(") && strings.HasSuffix(o.value, ")") {
		if o.elements, err = d.ExpandArray(o.value[1 : len(o.value)-1]); err != nil {
			return d.Abandon(err)
		}
		o.isList, o.subscript = true, ""
	}
	if o.subscript != "" {
		ref, err = ref.Subscript(o.subscript)
	}
	switch {
	case err != nil:
	case o.isList:
		return d.Abandon(ref.SetArray(o.elements, o.appends))
	case o.appends:
		err = ref.Append(o.value)
	default:
		err = ref.Set(o.value)
	}
	return abandonArithmetic(d.Invocation, err)
}

// abandonArithmetic lets bad arithmetic in an assignment or a subscript skip the rest of the line, as it does in Bash.
func abandonArithmetic(c *shell.Invocation, err error) error {
	if _, ok := errors.AsType[*shell.Fault](err); ok {
		return err
	}
	return c.Abandon(err)
}

func (d *declaration) declareReference(o operand) error {
	old := d.own(o.name)
	text, isSet := old.Text()
	if o.assigns {
		if isSet = true; !o.appends {
			text = ""
		}
		text += o.value
	}
	target, _, valid := shell.SplitReference(text)
	switch {
	case o.subscript != "" || old.Is(anyArray):
		return shell.Faultf("%s: reference variable cannot be an array", o.target)
	case isSet && text == "" && o.assigns:
		return notIdentifier(text)
	case isSet && !valid:
		return shell.Faultf("`%s': invalid variable name for name reference", text)
	case target == o.name && !d.InFunction():
		return shell.Faultf("%s: nameref variable self references not allowed", o.name)
	case target == o.name:
		d.Complain(shell.Faultf("warning: %s: circular name reference", o.name))
	}
	v, err := d.variable(o)
	if err != nil {
		return err
	}
	v.Attrs &^= shell.Integer | shell.Capitalized | shell.Lower | shell.Upper
	if o.assigns {
		err = d.Named(o.name, d.where).Set(text)
	}
	v.Attrs = (v.Attrs | d.on&^anyArray) &^ d.off
	return err
}

// dropReference makes a name reference an ordinary variable, after any assignment has gone through it.
func (d *declaration) dropReference(o operand) error {
	if d.own(o.name).Is(shell.ReadOnly) {
		return shell.Faultf("%s: readonly variable", o.name)
	}
	through := *d
	if through.off &^= shell.NameRef; o.assigns || through.on|through.off != 0 {
		if err := through.declare(o); err != nil {
			return err
		}
	}
	v, err := d.Declare(o.name, d.where)
	if err == nil {
		v.Attrs &^= shell.NameRef
	}
	return err
}
