package ps

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/effect"
)

// A Type is a .NET type, or a script's class or enum. Declare it as a bare package variable, and
// give it members in a function that runs once.
type Type struct {
	Name       string   // in full: "System.IO.FileInfo", "System.Collections.Generic.List`1"
	Aliases    []string // its accelerators
	Base       *Type    // nil stands for [ObjectType]
	Interfaces []*Type
	Args       []*Type // of a generic type; an array has its element type here
	Rank       int     // of an array with several dimensions
	Generic    *Type   // what [Instance] made it from; it has that one's members, From and New

	// From is a cast. It gives nil and no error for a value that it has no rule for.
	From    func(c *Context, to *Type, v Value) (Value, error)
	New     func(c *Context, t *Type, args []Value) (Value, error)
	Effects effect.Set // of New and From

	// Key, if a class has one, gives the same for instances that its own Equals holds equal.
	Key func(o *Object) any

	Flags  bool    // an enum's values combine
	Labels []Label // an enum's names, in order of their numbers

	members           []*Member
	instance, statics map[string]*Member // by folded name
}

// A Member is a property or a method.
type Member struct {
	Name string
	Kind string // as Get-Member shows it, if it is not "Property" or "Method": "NoteProperty", "ScriptMethod"

	Get func(c *Context, self Value) (Value, error)
	Set func(c *Context, self, v Value) error

	Run         func(c *Context, self Value, args []Value) (Value, error)
	Least, Most int // arguments; a negative Most allows any number

	Effects        effect.Set
	SetEffects     effect.Set // those that only Set has; [EffectsOf] knows them by the name with set_ before it
	Hidden, Static bool
	Of             *Type // of a property's value, if it is declared

	Definition func() string // as Get-Member shows it, if more is known than its name

	overload *Member // the next one with the same name
}

// Add gives the type a member. Methods of one name are told apart by their number of arguments.
func (t *Type) Add(m *Member) *Member {
	table := &t.instance
	if m.Static {
		table = &t.statics
	}
	if *table == nil {
		*table = map[string]*Member{}
	}
	key := fold(m.Name)
	m.overload, (*table)[key] = (*table)[key], m
	t.members = append(t.members, m)
	return m
}

// Order lists the named members first, and in the order given.
func (t *Type) Order(names string) {
	order := strings.Fields(names)
	slices.Reverse(order) // so that one that is not named, at -1, comes last
	slices.SortStableFunc(t.members, func(a, b *Member) int { return slices.Index(order, b.Name) - slices.Index(order, a.Name) })
}

// Property adds a property.
func (t *Type) Property(name string, get func(c *Context, self Value) (Value, error)) *Member {
	return t.Add(&Member{Name: name, Get: get})
}

// Method adds a method.
func (t *Type) Method(name string, least, most int, run func(c *Context, self Value, args []Value) (Value, error)) *Member {
	return t.Add(&Member{Name: name, Least: least, Most: most, Run: run})
}

// StaticProperty adds a property of the type itself, which is then self.
func (t *Type) StaticProperty(name string, get func(c *Context, self Value) (Value, error)) *Member {
	return t.Add(&Member{Name: name, Get: get, Static: true})
}

// StaticMethod adds a method of the type itself, which is then self.
func (t *Type) StaticMethod(name string, least, most int, run func(c *Context, self Value, args []Value) (Value, error)) *Member {
	return t.Add(&Member{Name: name, Least: least, Most: most, Run: run, Static: true})
}

// Constant adds a static property that never changes.
func (t *Type) Constant(name string, v Value) {
	t.StaticProperty(name, func(*Context, Value) (Value, error) { return v, nil })
}

// Parent gives the base type, which only [ObjectType] lacks.
func (t *Type) Parent() *Type {
	if t.Base == nil && t != ObjectType {
		return ObjectType
	}
	return t.Base
}

// definition gives the type that declares t's members.
func (t *Type) definition() *Type {
	if t.Generic != nil {
		return t.Generic
	}
	return t
}

// Member finds a member, be it inherited, or gives nil.
func (t *Type) Member(name string, static bool) *Member {
	return t.findMember(name, static, func(*Member) bool { return true })
}

func (t *Type) findMember(name string, static bool, fits func(*Member) bool) *Member {
	define()
	var buffer [40]byte
	key := appendFolded(buffer[:0], name)
	for ; t != nil; t = t.Parent() {
		for owner := t; owner != nil; owner = owner.Generic {
			table := owner.instance
			if static {
				table = owner.statics
			}
			for m := table[string(key)]; m != nil; m = m.overload {
				if fits(m) {
					return m
				}
			}
		}
	}
	return nil
}

// Overloads lists every member that the type itself declares.
func (t *Type) Overloads() []*Member { return slices.Clip(t.members) }

// Members lists one member for each name, the type's own before those that it inherits.
func (t *Type) Members() []*Member {
	var all []*Member
	for owner := t; owner != nil; owner = owner.Parent() {
		members := owner.members
		if owner.Generic != nil && owner.Generic != owner.Base {
			members = slices.Concat(members, owner.Generic.members)
		}
		for _, m := range members {
			if t.Member(m.Name, m.Static) == m {
				all = append(all, m)
			}
		}
	}
	return all
}

// Is reports whether a value of type t is also one of the other type.
func (t *Type) Is(other *Type) bool {
	if t.Generic == ArrayType && other.Generic == ArrayType && !t.Args[0].IsValueType() {
		return t.Rank == other.Rank && t.Args[0].Is(other.Args[0])
	}
	for ; t != nil; t = t.Parent() {
		if t == other || t.Generic == other {
			return true
		}
		for _, face := range t.definition().Interfaces {
			if face.Is(other) || face == other.Generic && slices.Equal(t.Args, other.Args) {
				return true
			}
		}
	}
	return false
}

// IsValueType reports whether t is a number, a struct or an enum, and so cannot be $null.
func (t *Type) IsValueType() bool { return t.Base == ValueTypeType || t.Base == EnumType }

// Element gives the type that a collection's items, or a dictionary's values, are converted to.
func (t *Type) Element() *Type {
	if len(t.Args) == 0 {
		return ObjectType
	}
	return t.Args[len(t.Args)-1]
}

// Type implements [Typed].
func (*Type) Type() *Type { return typeType }

// ShortName gives the name without its namespace or type arguments.
func (t *Type) ShortName() string {
	if t.Generic == ArrayType {
		return t.Args[0].ShortName() + brackets(t.Rank)
	}
	name := t.definition().Name
	return name[strings.LastIndexAny(name, ".+")+1:]
}

// String gives the name as PowerShell shows it, with accelerators.
func (t *Type) String() string {
	switch {
	case t.Generic == ArrayType:
		return t.Args[0].String() + brackets(t.Rank)
	case t.Generic != nil:
		name, _, _ := strings.Cut(t.Generic.Name, "`")
		return name + typeList(t.Args, (*Type).String)
	case len(t.Aliases) > 0 && t != ObjectType && t != CustomObjectType && t != voidType:
		return t.Aliases[0]
	}
	return t.Name
}

func brackets(rank int) string { return "[" + strings.Repeat(",", max(rank-1, 0)) + "]" }

func typeList(types []*Type, spell func(*Type) string) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = spell(t)
	}
	return "[" + strings.Join(names, ",") + "]"
}

type instanceKey struct {
	generic *Type
	args    [maxTypeArgs]*Type
	rank    int
}

const maxTypeArgs = 8

var instances sync.Map // instanceKey to *Type

// Instance gives a generic type with its arguments: the same one each time.
func Instance(generic *Type, args ...*Type) *Type { return instance(generic, 0, args...) }

func instance(generic *Type, rank int, args ...*Type) *Type {
	key := instanceKey{generic: generic, rank: rank}
	copy(key.args[:], args)
	if t, ok := instances.Load(key); ok {
		return t.(*Type)
	}
	t := &Type{Base: generic.Base, Generic: generic, Args: slices.Clone(args), Rank: rank, Effects: generic.Effects}
	if generic == ArrayType {
		t.Name, t.Base = args[0].Name+brackets(rank), ArrayType
	} else {
		name, _, _ := strings.Cut(generic.Name, "`")
		t.Name = name + "`" + strconv.Itoa(len(args)) + typeList(args, func(t *Type) string { return t.Name })
	}
	stored, _ := instances.LoadOrStore(key, t)
	return stored.(*Type)
}

// ArrayOf gives the type of an array with that element type.
func ArrayOf(element *Type) *Type {
	if element == ObjectType {
		return objectArrayType
	}
	return Instance(ArrayType, element)
}

// fold gives the form in which names and keys that ignore case are compared.
func fold(s string) string { return strings.ToLower(s) }

func appendFolded(dst []byte, s string) []byte {
	for i := range len(s) {
		switch b := s[i]; {
		case b >= 0x80:
			return append(dst, fold(s[i:])...)
		case 'A' <= b && b <= 'Z':
			dst = append(dst, b+'a'-'A')
		default:
			dst = append(dst, b)
		}
	}
	return dst
}
