package engine

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// An argument is one that a command was given: a value, a parameter's name, or both.
type argument struct {
	name     string // without its dash
	value    ps.Value
	hasValue bool
	word     string // as it was written, if that was without quotes
	unquoted bool   // a program gets the files that it matches
	splatted bool
}

func positional(v ps.Value) argument { return argument{value: v, hasValue: true} }

func named(name string, v ps.Value) argument { return argument{name: name, value: v, hasValue: true} }

// A binding is a parameter and its value.
type binding struct {
	*Parameter
	value ps.Value
}

// A binder matches the arguments and the input of one call with its parameters.
type binder struct {
	*signature
	context *ps.Context
	command string
	piped   bool

	bound            []binding    // those of the current input come last
	fixed            int          // how many came from arguments
	delayed          []binding    // script blocks that give a value for each input
	extra            *ps.Array    // $args
	unbound          []argument   // that it was made of
	required, inputs []*Parameter // those that each item of input concerns
	valid            setMask
	before           setMask // what was valid before any input
}

func bindingFailure(id, format string, args ...any) error {
	return Failure(automation+"ParameterBindingException", id, "InvalidArgument", format, args...)
}

func (b *binder) lookup(name string) (ps.Value, bool) {
	for _, bound := range b.bound {
		if len(bound.Name) == len(name) && strings.EqualFold(bound.Name, name) {
			return bound.value, true
		}
	}
	return nil, false
}

func (b *binder) isBound(p *Parameter) bool {
	is := func(bound binding) bool { return bound.Parameter == p }
	return slices.ContainsFunc(b.bound, is) || slices.ContainsFunc(b.delayed, is)
}

// bindArguments binds all but the input. defaults are those of $PSDefaultParameterValues.
func (b *binder) bindArguments(args, defaults []argument) error {
	if b.valid = allSets; len(b.sets) > 0 {
		b.valid = 1<<len(b.sets) - 1
	}
	left, err := b.bindNamed(args)
	if err == nil {
		left, err = b.bindPositional(left)
	}
	if err == nil {
		err = b.bindRest(left)
	}
	if err != nil {
		return err
	}
	for _, arg := range defaults {
		if p, _ := b.find(arg.name); p != nil && !b.isBound(p) && p.where(anyUse)&b.valid != 0 {
			if err := b.bind(p, arg, allSets); err != nil && ps.RecordOf(err) == nil {
				return err
			}
		}
	}
	b.fixed, b.before = len(b.bound), b.valid
	for _, p := range b.params {
		if p.Mandatory() {
			b.required = append(b.required, p)
		}
		if b.piped && p.where(takesInput) != 0 {
			b.inputs = append(b.inputs, p)
		}
	}
	return b.settle(b.piped)
}

// bindNamed gives the arguments that are left: values, and names that no parameter has.
func (b *binder) bindNamed(args []argument) (left []argument, err error) {
	var splatted []binding
	for i := 0; i < len(args); i++ {
		arg := args[i]
		var p *Parameter
		if arg.name != "" {
			if p, err = b.find(arg.name); err != nil {
				return nil, err
			}
		}
		switch {
		case p == nil:
			left = append(left, arg)
			continue
		case arg.splatted:
			splatted = append(splatted, binding{p, arg.value})
			continue
		case b.isBound(p):
			return nil, bindingFailure("ParameterAlreadyBound", "Cannot bind parameter because parameter '%s' is specified more than once. "+
				"To provide multiple values to parameters that can accept multiple values, use the array syntax. "+
				"For example, \"-parameter value1,value2,value3\".", p.Name)
		case arg.hasValue:
		case p.isSwitch():
			arg = positional(true)
		default:
			i++
			if arg, err = b.valueAfter(p, args[i:]); err != nil {
				return nil, err
			}
		}
		if err := b.bind(p, arg, allSets); err != nil {
			return nil, err
		}
	}
	for _, s := range splatted { // one that is also written out gives way
		if !b.isBound(s.Parameter) {
			if err := b.bind(s.Parameter, positional(s.value), allSets); err != nil {
				return nil, err
			}
		}
	}
	return left, nil
}

func (b *binder) valueAfter(p *Parameter, rest []argument) (argument, error) {
	if len(rest) > 0 && rest[0].name == "" {
		return rest[0], nil
	}
	if len(rest) > 0 && !rest[0].hasValue {
		if other, err := b.find(rest[0].name); other == nil && err == nil {
			return positional("-" + rest[0].name), nil
		}
	}
	t, err := p.Type(b.context)
	if err != nil {
		return argument{}, err
	}
	return argument{}, bindingFailure("MissingArgument",
		"Missing an argument for parameter '%s'. Specify a parameter of type '%s' and try again.", p.Name, t.Name)
}

func (b *binder) bindPositional(args []argument) (left []argument, err error) {
	position := noPosition
	for i, arg := range args {
		// What follows a name that no parameter has is taken to belong to it.
		if arg.name != "" || i > 0 && args[i-1].name != "" && !args[i-1].hasValue {
			left = append(left, arg)
			continue
		}
		if position = b.nextPosition(position); position == math.MaxInt {
			return append(left, args[i:]...), nil
		}
		p, sets := b.choose(arg.value, func(u use) bool { return u.position == position })
		if p.where(takesRest) != 0 && i+1 < len(args) && b.nextPosition(position) == math.MaxInt {
			return append(left, args[i:]...), nil
		}
		if err := b.bind(p, arg, sets); err != nil {
			return nil, err
		}
	}
	return left, nil
}

func (b *binder) nextPosition(after int) int {
	next := math.MaxInt
	for _, p := range b.params {
		for _, u := range p.uses {
			if u.position > after && u.position < next && u.sets&b.valid != 0 && !b.isBound(p) {
				next = u.position
			}
		}
	}
	return next
}

// choose picks among the unbound parameters with some use: best one that takes v as it is, and then one of the default set.
func (b *binder) choose(v ps.Value, test func(use) bool) (best *Parameter, sets setMask) {
	rank := func(p *Parameter) (rank int) {
		if b.fits(p, v) {
			rank = 4
		} else if _, err := p.convert(b.context, v); err == nil {
			rank = 2
		}
		if p.where(test)&b.preferred() != 0 {
			rank++
		}
		return rank
	}
	for _, p := range b.params {
		if in := p.where(test) & b.valid; in != 0 && !b.isBound(p) && (best == nil || rank(p) > rank(best)) {
			best, sets = p, in
		}
	}
	return best, sets
}

func (b *binder) preferred() setMask {
	if b.defaultSet == "" {
		return 0
	}
	return b.set(b.defaultSet)
}

func (b *binder) keepUnbound(args []argument) {
	if len(args) > 0 {
		b.unbound, b.extra = args, ps.NewArray(valuesOf(args)...)
	}
}

func valuesOf(args []argument) (values []ps.Value) {
	for _, arg := range args {
		switch {
		case arg.name == "":
			values = append(values, arg.value)
		case arg.hasValue:
			values = append(values, "-"+arg.name+":", arg.value)
		default:
			values = append(values, cmp.Or(arg.word, "-"+arg.name))
		}
	}
	return values
}

func (b *binder) bindRest(args []argument) error {
	if !b.advanced || len(args) == 0 {
		b.keepUnbound(args)
		return nil
	}
	values := valuesOf(args)
	p, sets := b.choose(nil, takesRest)
	unknown := slices.IndexFunc(args, func(arg argument) bool { return arg.name != "" })
	switch {
	case p != nil && len(values) == 1 && (b.builtIn || isCollection(values[0])):
		return b.bind(p, positional(values[0]), sets)
	case p != nil:
		return b.bind(p, positional(ps.NewArray(values...)), sets)
	case unknown >= 0:
		return b.lacks(b.command, args[unknown].name)
	case len(b.sets) > 1 && b.defaultSet == "" && bits.OnesCount64(uint64(b.valid)) > 1:
		return ambiguousSet()
	}
	shown, err := ps.Text(b.context, values[0])
	if err != nil {
		return err
	}
	if ps.IsNull(values[0]) {
		shown = "$null"
	}
	return bindingFailure("PositionalParameterNotFound", "A positional parameter cannot be found that accepts argument '%s'.", shown)
}
