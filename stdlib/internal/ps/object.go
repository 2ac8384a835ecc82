package ps

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// Extended holds what a script adds to one value. Embed it in a type that is used through a pointer.
type Extended struct{ added *additions }

type additions struct {
	members   []*Member
	typeNames *Array
}

type extensible interface{ extension() *Extended }

func (e *Extended) extension() *Extended { return e }

// IsExtended reports whether a script has added members or type names to v.
func IsExtended(v Value) bool {
	e := extensionOf(v)
	return e != nil && e.added != nil
}

// extensionOf gives where v keeps additions, or nil if it cannot.
func extensionOf(v Value) *Extended {
	switch v := v.(type) {
	case extensible:
		return v.extension()
	case string:
		return notesOf(v)
	}
	return nil
}

// CanAddMembers reports whether [AddMember] takes v.
func CanAddMembers(v Value) bool { return extensionOf(v) != nil || TypeOf(v) == StringType }

func (e *Extended) additions() *additions {
	if e.added == nil {
		e.added = &additions{}
	}
	return e.added
}

// AddedMembers lists the members that were added to v, other than an Object's plain properties.
func AddedMembers(v Value) []*Member {
	if e := extensionOf(v); e != nil && e.added != nil {
		return e.added.members
	}
	return nil
}

func addedMember(v Value, name string) *Member {
	for _, m := range AddedMembers(v) {
		if strings.EqualFold(m.Name, name) {
			return m
		}
	}
	return nil
}

// Note makes a property that just holds a value.
func Note(name string, v Value) *Member {
	return &Member{
		Name: name, Kind: "NoteProperty",
		Get: func(*Context, Value) (Value, error) { return v, nil },
		Set: func(_ *Context, _, x Value) error { v = x; return nil },
	}
}

// AddMember gives v a member, in place of any that was added with the same name. It returns the value that has it.
func AddMember(v Value, m *Member) (Value, error) {
	if text, ok := v.(string); ok {
		v = withNotes(text)
	}
	e := extensionOf(v)
	if e == nil {
		return nil, Unsupported("adding a member to a value of type [%s]", TypeOf(v))
	}
	removeMember(v, m.Name)
	if o, ok := v.(*Object); ok && m.Kind == "NoteProperty" && o.Type() == CustomObjectType {
		x, err := m.Get(nil, v)
		o.Put(m.Name, x)
		return v, err
	}
	if o, ok := v.(*Object); ok && m.Get != nil && !m.Hidden && o.Type() == CustomObjectType {
		o.Put(m.Name, nil) // it keeps its place among the notes
	}
	added := e.additions()
	added.members = append(added.members, m)
	return v, nil
}

// removeMember removes a member that was added, or a custom object's property.
func removeMember(v Value, name string) {
	if m := addedMember(v, name); m != nil {
		added := extensionOf(v).added
		added.members = slices.DeleteFunc(slices.Clone(added.members), func(other *Member) bool { return other == m })
	}
	if o, ok := v.(*Object); ok && o.Type() == CustomObjectType {
		o.Remove(name)
	}
}

// TypeNames gives PSTypeNames: a list that may be changed, if v can hold additions.
func TypeNames(v Value) *Array {
	e, canKeep := v.(extensible)
	if canKeep && e.extension().added != nil && e.extension().added.typeNames != nil {
		return e.extension().added.typeNames
	}
	names := &Array{Of: Instance(ListType, StringType)}
	for t := TypeOf(v); t != nil; t = t.Parent() {
		names.Items = append(names.Items, t.Name)
	}
	if canKeep {
		e.extension().additions().typeNames = names
	}
	return names
}

// An Object is a pscustomobject, an instance of a class, or any other plain bag of properties.
type Object struct {
	Extended
	Of *Type // nil is pscustomobject

	names  []string
	values []Value
	places map[string]int // by folded name, once there are too many to search
}

// NewObject makes an object from names, each followed by its value.
func NewObject(of *Type, namesAndValues ...Value) *Object {
	n := len(namesAndValues) / 2
	o := &Object{Of: of, names: make([]string, 0, n), values: make([]Value, 0, n)}
	for pair := range slices.Chunk(namesAndValues, 2) {
		o.Put(pair[0].(string), pair[1])
	}
	return o
}

// Type implements [Typed].
func (o *Object) Type() *Type {
	if o.Of == nil {
		return CustomObjectType
	}
	return o.Of
}

func (o *Object) find(name string) int {
	if len(o.names) <= 4*smallTable {
		return slices.IndexFunc(o.names, func(other string) bool { return len(other) == len(name) && strings.EqualFold(other, name) })
	}
	if o.places == nil {
		o.places = make(map[string]int, len(o.names))
		for i, name := range o.names {
			o.places[fold(name)] = i
		}
	}
	if i, ok := o.places[fold(name)]; ok {
		return i
	}
	return -1
}

// Names lists the properties in order. Do not change the slice.
func (o *Object) Names() []string { return slices.Clip(o.names) }

// Get gives the value of a property.
func (o *Object) Get(name string) (Value, bool) {
	if i := o.find(name); i >= 0 {
		return o.values[i], true
	}
	return nil, false
}

// Spelling gives the name of a property in its own case.
func (o *Object) Spelling(name string) (string, bool) {
	if i := o.find(name); i >= 0 {
		return o.names[i], true
	}
	return "", false
}

// Set implements [Dynamic]: it only changes a property that is there.
func (o *Object) Set(_ *Context, name string, v Value) (bool, error) {
	i := o.find(name)
	if i >= 0 {
		o.values[i] = v
	}
	return i >= 0, nil
}

// Put sets a property, and adds it if it is new.
func (o *Object) Put(name string, v Value) {
	if i := o.find(name); i >= 0 {
		o.values[i] = v
		return
	}
	if o.places != nil {
		o.places[fold(name)] = len(o.names)
	}
	o.names, o.values = append(o.names, name), append(o.values, v)
}

// Remove removes a property, and reports whether it was there.
func (o *Object) Remove(name string) bool {
	i := o.find(name)
	if i >= 0 {
		o.names, o.values, o.places = slices.Concat(o.names[:i], o.names[i+1:]), slices.Delete(o.values, i, i+1), nil
	}
	return i >= 0
}

// Clone makes a shallow copy.
func (o *Object) Clone() *Object {
	clone := &Object{Of: o.Of, names: slices.Clone(o.names), values: slices.Clone(o.values)}
	if o.added != nil {
		names := *TypeNames(o)
		names.Items = slices.Clone(names.Items)
		clone.added = &additions{slices.Clone(o.added.members), &names}
	}
	return clone
}

// ObjectOf makes a custom object of a table's entries, as [pscustomobject] does.
func ObjectOf(c *Context, t *Table) (*Object, error) {
	o := &Object{names: make([]string, 0, t.Len()), values: make([]Value, 0, t.Len())}
	for key, v := range t.All() {
		name, err := Text(c, key)
		if err != nil {
			return nil, err
		}
		if typeName, ok := v.(string); ok && strings.EqualFold(name, "PSTypeName") {
			names := TypeNames(o)
			names.Items = slices.Insert(names.Items, 0, Value(typeName))
			continue
		}
		o.Put(name, v)
	}
	return o, nil
}

// ObjectOfRecord is [ObjectOf] for the common literal, whose names it shares. It gives nil for one that needs more.
func ObjectOfRecord(r *value.Record) *Object {
	o := &Object{names: slices.Clip(r.Keys()), values: make([]Value, 0, len(r.Keys()))}
	for name, field := range r.All() {
		if len(o.names) > 4*smallTable || strings.EqualFold(name, "PSTypeName") || o.find(name) != len(o.values) {
			return nil
		}
		o.values = append(o.values, FromIsh(field))
	}
	return o
}
