package engine

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func isCollection(v ps.Value) bool {
	_, is := v.(ps.Enumerable)
	return is
}

// fits reports whether a parameter takes a value with no conversion, but perhaps as an array of one.
func (b *binder) fits(p *Parameter, v ps.Value) bool {
	t, err := p.Type(b.context)
	if err != nil || t == ps.ObjectType || ps.IsNull(v) || p.takesAnything() {
		return true
	}
	own := ps.TypeOf(v)
	return own.Is(t) || t.Is(ps.ArrayType) && (len(t.Args) == 0 || own.Is(t.Args[0]))
}

func (p *Parameter) takesAnything() bool {
	switch fold(p.typeName) {
	case "", "object", "psobject", "object[]", "psobject[]", "pscustomobject", "pscustomobject[]":
		return true
	}
	return false
}

// delays reports whether a script block for the parameter is to be run for each input.
func (b *binder) delays(p *Parameter) bool {
	if !b.piped || p.takesAnything() || hasPrefixFold(p.typeName, "scriptblock") {
		return false
	}
	return p.where(takesInput) != 0 || b.builtIn && hasPrefixFold(p.typeName, "string")
}

// bind gives a parameter its value, and leaves valid only those of the sets that have the parameter.
func (b *binder) bind(p *Parameter, arg argument, sets setMask) error {
	if _, isBlock := arg.value.(ps.Block); isBlock && b.delays(p) {
		b.delayed = append(b.delayed, binding{p, arg.value})
	} else {
		v := arg.value
		if arg.word != "" && (hasPrefixFold(p.typeName, "string") || strings.HasSuffix(fold(p.typeName), "version")) {
			v = wordValue(arg.word, false) // 007 is a number only where a number will do
		}
		v, err := b.accept(p, v)
		if err != nil {
			return err
		}
		b.bound = append(b.bound, binding{p, v})
	}
	b.valid &= sets & p.where(anyUse)
	return nil
}

// accept converts and validates a value.
func (b *binder) accept(p *Parameter, given ps.Value) (ps.Value, error) {
	v, err := b.check(p, ps.OrNull(given))
	if record := ps.RecordOf(err); record != nil {
		record.Exception.Put("ParameterName", p.Name)
	}
	return v, err
}

func (b *binder) check(p *Parameter, given ps.Value) (ps.Value, error) {
	v, err := b.coerce(p, given)
	if cause := ps.RecordOf(err); cause != nil && b.builtIn {
		return nil, bindingFailure("CannotConvertArgumentNoMessage", "Cannot bind parameter '%s'. %s", p.Name, cause.Message())
	} else if cause != nil {
		return nil, causedBy(cause, Failure(automation+"ParameterBindingArgumentTransformationException", "ParameterArgumentTransformationError",
			"InvalidData", "Cannot process argument transformation on parameter '%s'. %s", p.Name, cause.Message()))
	} else if err != nil {
		return nil, err
	}
	err = p.validate(b.context, v)
	if cause := ps.RecordOf(err); cause != nil {
		return nil, causedBy(cause, rejection("", "Cannot validate argument on parameter '%s'. %s", p.Name, cause.Message()))
	} else if err != nil {
		return nil, err
	}
	switch {
	case b.builtIn && given == nil:
		return v, p.checkPresent(nil)
	case p.where(isRequired)&b.valid != 0:
		return v, p.checkPresent(v)
	}
	return v, nil
}

func (b *binder) coerce(p *Parameter, v ps.Value) (ps.Value, error) {
	t, err := p.Type(b.context)
	if err != nil {
		return nil, err
	}
	_, isText := v.(string)
	switch {
	case t == ps.StringType && isCollection(v) && b.advanced:
		if items := ps.Items(v); b.builtIn && len(items) == 1 {
			return p.convert(b.context, items[0])
		}
		return nil, ps.Fail(automation+"PSInvalidCastException", "Cannot convert value to type System.String.")
	case t == ps.BoolType && (isText || v == nil):
		from := ""
		if isText {
			from = "System.String"
		}
		return nil, ps.Fail(automation+"PSInvalidCastException", "Cannot convert value \"%s\" to type \"System.Boolean\". "+
			"Boolean parameters accept only Boolean values and numbers, such as $True, $False, 1 or 0.", from)
	case t == ps.SwitchType:
		return ps.Switch(ps.Truth(v)), nil
	}
	return p.convert(b.context, v)
}

func rejection(kind, format string, args ...any) error {
	return Failure(automation+"ParameterBindingValidationException", "ParameterArgumentValidationError"+kind, "InvalidData", format, args...)
}

// checkPresent refuses what is null or empty for a mandatory parameter.
func (p *Parameter) checkPresent(v ps.Value) error {
	const because = "Cannot bind argument to parameter '%s' because it is %s."
	items := []ps.Value{v}
	if array, ok := v.(*ps.Array); ok && !slices.Contains([]string{"", "object", "psobject"}, fold(p.typeName)) {
		if items = array.Items; len(items) == 0 && !p.allowsEmptyCollection {
			what := "an empty collection"
			if array.Type().Is(ps.ArrayType) {
				what = "an empty array"
			}
			return rejection("EmptyArrayNotAllowed", because, p.Name, what)
		}
	}
	for _, item := range items {
		switch {
		case ps.IsNull(item) && !p.allowsNull:
			return rejection("NullNotAllowed", because, p.Name, "null")
		case item == "" && !p.allowsEmptyString && hasPrefixFold(p.typeName, "string"):
			return rejection("EmptyStringNotAllowed", because, p.Name, "an empty string")
		}
	}
	return nil
}

// bindInput binds one item of input, in place of the one before.
func (b *binder) bindInput(item ps.Value) error {
	b.bound, b.valid = b.bound[:b.fixed], b.before
	for _, delayed := range b.delayed {
		v, err := ps.Evaluate(b.context, delayed.value.(ps.Block), item)
		if err == nil {
			v, err = b.accept(delayed.Parameter, v)
		}
		if err != nil {
			return err
		}
		b.bound = append(b.bound, binding{delayed.Parameter, v})
	}
	for _, converting := range [...]bool{false, true} {
		for _, byName := range [...]bool{false, true} {
			if err := b.offer(item, byName, converting); err != nil {
				return err
			}
		}
	}
	if len(b.bound) == b.fixed {
		return bindingFailure("InputObjectNotBound", "The input object cannot be bound to any parameters for the command "+
			"either because the command does not take pipeline input or the input and its properties "+
			"do not match any of the parameters that take pipeline input.")
	}
	if b.settle(false) != nil {
		return bindingFailure("InputObjectMissingMandatory", "The input object cannot be bound because it did not contain "+
			"the information required to bind all mandatory parameters: %s", b.missing())
	}
	return nil
}

func (b *binder) missing() (names string) {
	for _, p := range b.params {
		if p.where(isRequired)&b.valid != 0 && !b.isBound(p) {
			names += " " + p.Name
		}
	}
	return names
}

// offer is one of the four passes over the parameters that take input.
func (b *binder) offer(item ps.Value, byName, converting bool) error {
	test := takesValue
	if byName {
		test = takesByName
	}
	for _, p := range b.inputs {
		sets := p.where(test) & b.valid
		if sets == 0 || b.isBound(p) {
			continue
		}
		v, found := item, true
		if byName {
			var err error
			if v, found, err = b.propertyFor(p, item); err != nil {
				return err
			}
		}
		if !found || !converting && !b.fits(p, v) {
			continue
		}
		if converting {
			if _, err := p.convert(b.context, v); ps.RecordOf(err) != nil && !byName {
				continue
			}
		}
		v, err := b.accept(p, v)
		if err != nil {
			return err
		}
		b.bound, b.valid = append(b.bound, binding{p, v}), b.valid&sets
	}
	return nil
}

func (b *binder) propertyFor(p *Parameter, item ps.Value) (v ps.Value, found bool, err error) {
	if _, isTable := item.(*ps.Table); isTable || ps.IsNull(item) { // keys are not properties
		return nil, false, nil
	}
	_, isText := item.(string)
	p.answersTo(func(name string) bool {
		if !isText || !hasPrefixFold(name, "PS") { // a line's PSPath is not the path that it holds
			v, found, err = ps.Lookup(b.context, item, name)
		}
		return found || err != nil
	})
	return v, found, err
}
