package engine

import (
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// cast prefers a constructor that takes v as it is to setting properties from v.
func (k *class) cast(c *ps.Context, _ *ps.Type, v ps.Value) (ps.Value, error) {
	for _, m := range k.constructors {
		if len(m.params) != 1 || v == nil {
			continue
		}
		if t, err := m.params[0].Type(c); err == nil && (ps.TypeOf(v).Is(t) || t == ps.PSObjectType && ps.TypeOf(v) == ps.CustomObjectType) {
			return k.instantiate(c, k.Type, []ps.Value{v})
		}
	}
	return nil, nil
}

// representative gives the first instance that was used as a key and that the class holds equal to o.
func (k *class) representative(o *ps.Object) any {
	hash, _ := ps.Call(k.r.own, o, "GetHashCode") // if either method fails, o is only equal to itself
	code, _ := hash.(int)
	for _, other := range k.keys[code] {
		if same, _ := ps.Call(k.r.own, other, "Equals", o); other == o || ps.Truth(same) {
			return other
		}
	}
	k.keys[code] = append(k.keys[code], o)
	return o
}

// defineInterfaces adds those that only a script's classes implement.
func defineInterfaces() {
	for _, name := range []string{"System.ICloneable", automation + "IValidateSetValuesGenerator"} {
		ps.Register(&ps.Type{Name: name})
	}
}

// generatedSet is the check of [ValidateSet([Class])], which asks an instance of the class for the choices.
func generatedSet(t *ps.Type, matchCase bool) check {
	return func(c *ps.Context, v ps.Value) error {
		generator, err := ps.New(c, t)
		if err != nil {
			return err
		}
		choices, err := ps.Call(c, generator, "GetValidValues")
		if err != nil {
			return err
		}
		return oneOf(runspaceOf(c).texts(ps.Items(choices)), matchCase)(c, v)
	}
}
