package engine

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A class is one that a script defines. Its instances are ps.Objects.
type class struct {
	*ps.Type
	r            *Runspace
	base         *class // nil unless that is a script's too
	fields       []*field
	constructors []*method
	methods      []*method
	setup        *method // the static constructor
	isSetUp      bool
	keys         map[int][]*ps.Object // by their hash codes
	home         *Block               // says where its code was written
}

// A field is a property of a class.
type field struct {
	Parameter
	static bool
	value  ps.Value // if it is static
}

// DefineClass defines a class from the Record that pwsh.class takes.
func (r *Runspace) DefineClass(name string, members value.Value) error {
	members.Freeze()
	k := &class{Type: &ps.Type{Name: name}, r: r, keys: map[int][]*ps.Object{}, home: r.plainBlock(value.Null())}
	k.New, k.From = k.instantiate, k.cast
	put(&r.classes, fold(name), k.Type) // first, as an interface may have the class for its argument
	for _, base := range itemsOf(builtin.Option(members, "bases")) {
		if err := k.inherit(base.Str()); err != nil {
			delete(r.classes, fold(name))
			return err
		}
	}
	put(&r.definitions, k.Type, k)
	if properties := builtin.Option(members, "properties"); properties.IsRecord() {
		for name, spec := range properties.Record().All() {
			if err := k.addField(name, spec); err != nil {
				return err
			}
		}
	}
	for _, spec := range slices.Concat(itemsOf(builtin.Option(members, "constructors")), itemsOf(builtin.Option(members, "methods"))) {
		if err := k.addMethod(spec); err != nil {
			return err
		}
	}
	k.Add(&ps.Member{Name: "MemberwiseClone", Hidden: true, Run: func(_ *ps.Context, self ps.Value, _ []ps.Value) (ps.Value, error) {
		return self.(*ps.Object).Clone(), nil
	}})
	if len(k.overloads("Equals", false)) > 0 && len(k.overloads("GetHashCode", false)) > 0 {
		k.Key = k.representative
	}
	return nil
}

func itemsOf(array value.Value) []value.Value {
	if array.IsNull() {
		return nil
	}
	return array.Items()
}

// DefineEnum defines an enumeration from a Record of names and numbers.
func (r *Runspace) DefineEnum(name string, members value.Value, flags bool) error {
	var labels []any
	for label, given := range members.Record().All() {
		if labels = append(labels, label); given.IsNull() {
			continue
		}
		number, err := ps.ToLong(r.own, ps.FromIsh(given))
		if err != nil {
			return err
		}
		labels = append(labels, number)
	}
	put(&r.classes, fold(name), ps.NewEnum(name, flags, labels...))
	return nil
}

func (k *class) inherit(name string) error {
	t, err := ps.FindType(k.r.own, name)
	if err != nil {
		return err
	}
	switch short, base := t.ShortName(), k.r.definitions[t]; {
	case base != nil || t == ps.ObjectType || t.Is(ps.ExceptionType):
		k.base, k.Base = base, t
	case ps.Like(short, "I*") && short[1:2] == strings.ToUpper(short[1:2]) && !ps.Like(short, "IEnumera*") && t.New == nil:
		k.Interfaces = append(k.Interfaces, t)
	default:
		return ps.Unsupported("a class that derives from [%s] is not supported", name)
	}
	return nil
}

func (k *class) addField(name string, spec value.Value) error {
	f := &field{Parameter: Parameter{Name: name}, static: builtin.Option(spec, "static").IsTrue()}
	if err := k.r.describeParameter(new(signature), &f.Parameter, spec); err != nil {
		return err
	}
	m := &ps.Member{Name: name, Static: f.static, Hidden: builtin.Option(spec, "hidden").IsTrue()}
	m.Of, _ = f.Type(k.r.own) // it may be defined later
	m.Get = func(_ *ps.Context, self ps.Value) (ps.Value, error) {
		if f.static {
			err := k.setUp()
			return f.value, err
		}
		v, _ := self.(*ps.Object).Get(name)
		return v, nil
	}
	m.Set = func(_ *ps.Context, self, v ps.Value) error {
		if err := k.setUp(); err != nil {
			return err
		}
		return k.store(f, self, v)
	}
	k.fields = append(k.fields, f)
	k.Add(m)
	return nil
}

func (k *class) store(f *field, self, v ps.Value) error {
	v, err := f.convert(k.r.own, ps.OrNull(v))
	if err == nil {
		err = f.validate(k.r.own, v)
	}
	if err != nil {
		return err
	}
	if f.static {
		f.value = v
	} else {
		self.(*ps.Object).Put(f.Name, v)
	}
	return nil
}

// zero gives what a field holds until it is set.
func (k *class) zero(f *field) (ps.Value, error) {
	t, err := f.Type(k.r.own)
	if err != nil {
		return nil, err
	}
	return ps.Default(t), nil
}

// initialize gives the static fields, or those of an instance, the values that they are declared with.
func (k *class) initialize(self ps.Value) error {
	for _, f := range k.fields {
		isRedeclared := self != nil && ps.TypeOf(self).Member(f.Name, false) != k.Member(f.Name, false)
		if f.static != (self == nil) || f.fallback.IsNull() || isRedeclared {
			continue
		}
		v, err := k.r.FromArgument(f.fallback), error(nil)
		if f.fallback.IsFunction() {
			v, err = k.run(f.fallback, self, nil, nil)
		}
		if err == nil {
			err = k.store(f, self, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// setUp readies the static fields when the class is first used, by when all the types that they need are defined.
func (k *class) setUp() (err error) {
	if k.isSetUp {
		return nil
	}
	k.isSetUp = true
	for _, f := range k.fields {
		if f.value, err = k.zero(f); err != nil {
			return err
		}
	}
	if err = k.initialize(nil); err == nil && k.setup != nil {
		_, err = k.run(k.setup.body, nil, nil, nil)
	}
	return err
}

func (k *class) instantiate(c *ps.Context, _ *ps.Type, args []ps.Value) (ps.Value, error) {
	o := ps.NewObject(k.Type)
	for owner := k; owner != nil; owner = owner.base {
		if err := owner.setUp(); err != nil {
			return nil, err
		}
		for _, f := range owner.fields {
			if !f.static {
				o.Put(f.Name, f.value)
			}
		}
	}
	return o, k.construct(c, o, args)
}

// construct runs the class's initializers, then its base's constructor, and then its own.
func (k *class) construct(c *ps.Context, o *ps.Object, args []ps.Value) error {
	m := &method{}
	var err error
	if len(k.constructors) > 0 || len(args) > 0 {
		if m, args, err = chooseMethod(c, "new", k.constructors, args); err != nil {
			return err
		}
	}
	if err := k.initialize(o); err != nil {
		return err
	}
	var baseArgs []ps.Value
	if !m.base.IsNull() {
		list, err := k.run(m.base, o, m.params, args)
		if err != nil {
			return err
		}
		baseArgs = ps.Items(list)
	}
	if err = k.constructBase(c, o, baseArgs); err == nil && !m.body.IsNull() {
		_, err = k.run(m.body, o, m.params, args)
	}
	return err
}

func (k *class) constructBase(c *ps.Context, o *ps.Object, args []ps.Value) error {
	if k.base != nil {
		return k.base.construct(c, o, args)
	}
	if !k.Is(ps.ExceptionType) {
		return nil
	}
	made, err := k.Base.New(c, o.Type(), args)
	if exception, ok := made.(*ps.Object); ok {
		for _, name := range exception.Names() {
			if _, own := o.Get(name); !own {
				v, _ := exception.Get(name)
				o.Put(name, v)
			}
		}
	}
	return err
}
