package engine

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A method is one overload of a method or a constructor of a class.
type method struct {
	owner      *class
	name       string
	static     bool
	params     []*Parameter
	result     Parameter   // for its type, which is none for a void method
	body, base value.Value // base gives a constructor's arguments for that of the base class
}

func (k *class) addMethod(spec value.Value) error {
	text := func(key string) string { return k.r.text(ps.FromIsh(builtin.Option(spec, key))) }
	m := &method{
		owner: k, name: text("name"), static: builtin.Option(spec, "static").IsTrue(), result: Parameter{typeName: text("returns")},
		body: builtin.Option(spec, "body"), base: builtin.Option(spec, "base"),
	}
	if !m.body.IsFunction() || !m.base.IsNull() && !m.base.IsFunction() {
		return ps.Unsupported("the body of a method of the class %s must be a Function", k.Name)
	}
	if params := builtin.Option(spec, "params"); !params.IsNull() {
		var s signature
		if err := k.r.describeParameters(&s, params); err != nil {
			return err
		}
		m.params = s.params
	}
	switch {
	case m.name == "" && m.static:
		k.setup = m
	case m.name == "":
		k.constructors = append(k.constructors, m)
	default:
		k.methods = append(k.methods, m)
		overloads := sync.OnceValue(func() []*method { return k.overloads(m.name, m.static) })
		k.Add(&ps.Member{
			Definition: func() string { return definitions(overloads()) },
			Name:       m.name, Static: m.static, Hidden: builtin.Option(spec, "hidden").IsTrue(), Least: len(m.params), Most: len(m.params),
			Run: func(c *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
				return callMethod(c, m.name, overloads(), self, args)
			},
		})
	}
	return nil
}

func definitions(overloads []*method) string {
	texts := make([]string, len(overloads))
	for i, m := range overloads {
		texts[i] = m.definition()
	}
	return strings.Join(texts, ", ")
}

func (m *method) definition() string {
	spell := func(p *Parameter) string {
		if t, err := p.Type(m.owner.r.own); err == nil {
			return t.String()
		}
		return p.typeName
	}
	result, params := "void", make([]string, len(m.params))
	if m.result.typeName != "" && !strings.EqualFold(m.result.typeName, result) {
		result = spell(&m.result)
	}
	for i, p := range m.params {
		params[i] = spell(p) + " " + p.Name
	}
	return result + " " + m.name + "(" + strings.Join(params, ", ") + ")"
}

// overloads lists the methods with a name, each before any that it overrides.
func (k *class) overloads(name string, static bool) (all []*method) {
	for ; k != nil; k = k.base {
		for _, m := range k.methods {
			if m.static == static && strings.EqualFold(m.name, name) {
				all = append(all, m)
			}
		}
	}
	return all
}

// CallBase calls a method as one of the object's base types has it.
func (r *Runspace) CallBase(self ps.Value, typeName, name string, args []ps.Value) (ps.Value, error) {
	t, err := ps.FindType(r.own, typeName)
	if err == nil {
		self, err = ps.Convert(r.own, self, t)
	}
	if err != nil {
		return nil, err
	}
	if overloads := r.definitions[t].overloads(name, false); len(overloads) > 0 {
		return callMethod(r.own, name, overloads, self, args)
	}
	if m := t.Member(name, false); m != nil && m.Run != nil && len(args) == m.Least && !ps.IsNull(self) {
		return m.Run(r.own, self, args)
	}
	return ps.Call(r.own, self, name, args...)
}

func callMethod(c *ps.Context, name string, overloads []*method, self ps.Value, args []ps.Value) (ps.Value, error) {
	m, args, err := chooseMethod(c, name, overloads, args)
	if err != nil {
		return nil, err
	}
	if m.static {
		self = nil
	}
	if err := m.owner.setUp(); err != nil {
		return nil, err
	}
	result, err := m.owner.run(m.body, self, m.params, args)
	if err != nil || m.result.typeName == "" {
		return ps.Void, err
	}
	return m.result.convert(c, ps.OrNull(result))
}

// chooseMethod gives the overload that fits the arguments best, and those converted for it.
func chooseMethod(c *ps.Context, name string, overloads []*method, args []ps.Value) (*method, []ps.Value, error) {
	var best *method
	for _, m := range overloads {
		if len(m.params) == len(args) && (best == nil || m.fit(c, args) > best.fit(c, args)) {
			best = m
		}
	}
	if best == nil {
		return nil, nil, ps.NoOverload(name, len(args))
	}
	converted := make([]ps.Value, len(args))
	for i, p := range best.params {
		var err error
		converted[i], err = p.convert(c, ps.OrNull(args[i]))
		if cause := ps.RecordOf(err); cause != nil && p.known != nil {
			err = causedBy(cause, Failure(automation+"MethodException", "MethodArgumentConversionInvalidCastArgument", "NotSpecified",
				`Cannot convert argument "%s", with value: "%s", for "%s" to type "%s": "%s"`,
				p.Name, runspaceOf(c).text(args[i]), cmp.Or(best.name, ".ctor"), p.known.Name, cause.Message()))
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return best, converted, nil
}

// fit is the greater, the less the arguments must change.
func (m *method) fit(c *ps.Context, args []ps.Value) (total int) {
	const impossible, narrowed, widened, anything, exact = -1000, 1, 1, 20, 100
	for i, p := range m.params {
		t, err := p.Type(c)
		if err != nil {
			return impossible
		}
		switch own := ps.TypeOf(args[i]); {
		case t == ps.ObjectType:
			total += anything
		case own.Is(t):
			total += exact
			for ; own != nil && own != t; own = own.Parent() {
				total--
			}
		case ps.IsNumber(args[i]) && ps.IsNumber(ps.Default(t)):
			if total += narrowed; width(t) > width(own) {
				total += widened + len(widths) - width(t)
			}
		default:
			if _, err := ps.Convert(c, args[i], t); err != nil {
				return impossible
			}
		}
	}
	return total
}

var widths = [...]string{"SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Single", "Double", "Decimal"}

func width(t *ps.Type) int { return slices.Index(widths[:], t.ShortName()) }

// run calls a Function of the class in a scope of its own. What it writes is dropped, and any error ends it.
func (k *class) run(fn value.Value, self ps.Value, params []*Parameter, args []ps.Value) (result ps.Value, err error) {
	r := k.r
	f := *r.frame
	f.out, f.terminal, f.this, f.args, f.tries = discard, false, self, nil, f.tries+1
	if err := r.enter(&f, k.home, false); err != nil {
		return nil, err
	}
	for i, p := range params {
		f.scope.Define(&Variable{Name: p.Name, Value: args[i], rules: p})
	}
	err = r.within(&f, func() error {
		returned, err := r.callBack(fn, r.bodyArguments(params, fn)...)
		result = ps.FromIsh(returned)
		return err
	})
	if j := jumpOf(err); j != nil && j.kind == Return {
		return j.result, nil
	}
	return result, err
}
