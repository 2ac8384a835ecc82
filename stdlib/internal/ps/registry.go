package ps

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

const (
	automation  = "System.Management.Automation."
	collections = "System.Collections."
	generic     = "System.Collections.Generic."
)

func simple(name string, aliases ...string) *Type {
	return &Type{Name: name, Aliases: aliases, Base: ValueTypeType, Interfaces: []*Type{ComparableType}}
}

// The types that the language itself knows.
var (
	ObjectType    = &Type{Name: "System.Object"}
	ValueTypeType = &Type{Name: "System.ValueType"}
	voidType      = &Type{Name: "System.Void", Aliases: []string{"void"}}
	StringType    = &Type{Name: "System.String", Aliases: []string{"string"}, Interfaces: []*Type{ComparableType, EnumerableType}}
	CharType      = simple("System.Char", "char")
	BoolType      = simple("System.Boolean", "bool")
	ByteType      = simple("System.Byte", "byte")
	SByteType     = simple("System.SByte", "sbyte")
	ShortType     = simple("System.Int16", "short")
	UShortType    = simple("System.UInt16", "ushort")
	IntType       = simple("System.Int32", "int")
	UIntType      = simple("System.UInt32", "uint")
	LongType      = simple("System.Int64", "long")
	ULongType     = simple("System.UInt64", "ulong")
	FloatType     = simple("System.Single", "float")
	DoubleType    = simple("System.Double", "double")
	DecimalType   = simple("System.Decimal", "decimal")
	EnumType      = &Type{Name: "System.Enum", Base: ValueTypeType, Interfaces: []*Type{ComparableType}}
	nullableType  = &Type{Name: "System.Nullable`1"}
	typeType      = &Type{Name: "System.RuntimeType", Base: abstractTypeType}

	ComparableType          = &Type{Name: "System.IComparable"}
	DisposableType          = &Type{Name: "System.IDisposable"}
	EnumerableType          = &Type{Name: collections + "IEnumerable"}
	CollectionType          = &Type{Name: collections + "ICollection", Interfaces: []*Type{EnumerableType}}
	IListType               = &Type{Name: collections + "IList", Interfaces: []*Type{CollectionType}}
	dictionaryInterfaceType = &Type{Name: collections + "IDictionary", Interfaces: []*Type{CollectionType}}

	ArrayType      = &Type{Name: "System.Array", Aliases: []string{"array"}, Interfaces: listInterfaces}
	ArrayListType  = &Type{Name: collections + "ArrayList", Interfaces: []*Type{IListType}}
	ListType       = &Type{Name: generic + "List`1", Interfaces: listInterfaces}
	ResultsType    = &Type{Name: collections + "ObjectModel.Collection`1", Interfaces: listInterfaces}
	HashtableType  = &Type{Name: collections + "Hashtable", Aliases: []string{"hashtable"}, Interfaces: []*Type{dictionaryInterfaceType}}
	OrderedType    = &Type{Name: collections + "Specialized.OrderedDictionary", Aliases: []string{"ordered"}, Interfaces: []*Type{dictionaryInterfaceType}}
	DictionaryType = &Type{Name: generic + "Dictionary`2", Interfaces: []*Type{dictionaryInterfaceType, genericDictionaryType}}

	PSObjectType     = &Type{Name: automation + "PSObject", Aliases: []string{"psobject", "pscustomobject"}}
	CustomObjectType = &Type{Name: automation + "PSCustomObject"}
	BlockType        = &Type{Name: automation + "ScriptBlock", Aliases: []string{"scriptblock"}}
	SwitchType       = &Type{Name: automation + "SwitchParameter", Aliases: []string{"switch"}, Base: ValueTypeType}
	RefType          = &Type{Name: automation + "PSReference", Aliases: []string{"ref"}}
	errorRecordType  = &Type{Name: automation + "ErrorRecord"}
	ExceptionType    = &Type{Name: "System.Exception"}

	abstractTypeType      = &Type{Name: "System.Type", Aliases: []string{"type"}}
	objectArrayType       = &Type{Name: "System.Object[]", Base: ArrayType, Generic: ArrayType, Args: []*Type{ObjectType}}
	genericDictionaryType = &Type{Name: generic + "IDictionary`2"}
	listInterfaces        = []*Type{
		IListType, {Name: generic + "IEnumerable`1"}, {Name: generic + "ICollection`1"}, {Name: generic + "IList`1"},
		{Name: generic + "IReadOnlyList`1"}, {Name: generic + "IReadOnlyCollection`1"},
	}
)

// TypeOf gives the type of v, and [ObjectType] for $null.
func TypeOf(v Value) *Type {
	switch v := v.(type) {
	case string:
		return StringType
	case int:
		return IntType
	case Typed:
		return v.Type()
	case bool:
		return BoolType
	case float64:
		return DoubleType
	case int64:
		return LongType
	case Char:
		return CharType
	case uint8:
		return ByteType
	case int8:
		return SByteType
	case int16:
		return ShortType
	case uint16:
		return UShortType
	case uint32:
		return UIntType
	case uint64:
		return ULongType
	case float32:
		return FloatType
	}
	return ObjectType
}

var (
	defined  sync.Once
	registry struct {
		sync.RWMutex
		all    []*Type
		byName map[string]*Type
	}
)

// define gives this package's types their members, on first use.
func define() {
	defined.Do(func() {
		Register(listInterfaces...)
		Register(ObjectType, ValueTypeType, voidType, StringType, CharType, BoolType, ByteType, SByteType, ShortType, UShortType,
			IntType, UIntType, LongType, ULongType, FloatType, DoubleType, DecimalType, EnumType, nullableType, typeType,
			ComparableType, DisposableType, EnumerableType, CollectionType, dictionaryInterfaceType, ArrayType, ArrayListType, ListType,
			ResultsType, HashtableType, OrderedType, DictionaryType, PSObjectType, CustomObjectType, BlockType, SwitchType, RefType,
			errorRecordType, ExceptionType, abstractTypeType, genericDictionaryType)
		defineObject()
		defineEnum()
		defineBigInt()
		defineErrors()
		defineAbsent()
	})
}

// Register lets scripts name the types: in full, by an accelerator, or by any end of the full name,
// as `using namespace` would allow.
func Register(types ...*Type) {
	registry.Lock()
	defer registry.Unlock()
	if registry.byName == nil {
		registry.byName = make(map[string]*Type, 1024)
	}
	for _, t := range types {
		registry.all = append(registry.all, t)
		for _, alias := range t.Aliases {
			registry.byName[fold(alias)] = t
		}
		name, _, _ := strings.Cut(fold(t.Name), "`")
		registry.byName[name] = t
		for more := true; more; {
			if _, name, more = strings.Cut(name, "."); more && registry.byName[name] == nil {
				registry.byName[name] = t
			}
		}
	}
}

// Types lists those that are registered.
func Types() []*Type {
	define()
	registry.RLock()
	defer registry.RUnlock()
	return slices.Clip(registry.all)
}

// FindType gives the type with a name such as "int[]" or "List[string]". c may be nil.
func FindType(c *Context, name string) (*Type, error) {
	if t := findType(c, name, 0); t != nil {
		return t, nil
	}
	return nil, runtimeError("TypeNotFound", "Unable to find type [%s].", name)
}

const maxTypeDepth = 32

func findType(c *Context, name string, depth int) *Type {
	name = strings.TrimSpace(name)
	open := strings.IndexByte(name, '[')
	switch {
	case depth > maxTypeDepth:
		return nil
	case open < 0:
		return findNamed(c, name)
	case !strings.HasSuffix(name, "]"):
		return nil
	case strings.HasSuffix(strings.TrimRight(name[:len(name)-1], ", "), "["):
		last := strings.LastIndexByte(name, '[')
		element, commas := findType(c, name[:last], depth+1), strings.Count(name[last:], ",")
		if element == nil || commas >= maxTypeDepth {
			return nil
		}
		if commas > 0 {
			return instance(ArrayType, commas+1, element)
		}
		return ArrayOf(element)
	case open == 0:
		return findType(c, name[1:len(name)-1], depth+1)
	}
	var args []*Type
	for _, text := range splitTypeArgs(name[open+1 : len(name)-1]) {
		args = append(args, findType(c, text, depth+1))
	}
	base := findGeneric(name[:open])
	if base == nil || slices.Contains(args, nil) || len(args) > maxTypeArgs {
		return nil
	}
	if _, count, _ := strings.Cut(base.Name, "`"); strings.HasPrefix(base.Name, generic) && count != strconv.Itoa(len(args)) {
		return nil
	}
	return Instance(base, args...)
}

func findNamed(c *Context, name string) *Type {
	if c != nil && c.Runspace != nil {
		if t := c.Runspace.Class(name); t != nil {
			return t
		}
	}
	define()
	name, _, _ = strings.Cut(name, "`")
	var buffer [64]byte
	registry.RLock()
	defer registry.RUnlock()
	return registry.byName[string(appendFolded(buffer[:0], name))]
}

// findGeneric prefers the generic type where two share a name, as Queue and IList do.
func findGeneric(name string) *Type {
	if t := findNamed(nil, generic+name); t != nil {
		return t
	}
	return findNamed(nil, name)
}

func splitTypeArgs(text string) []string {
	var parts []string
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case r == '[':
			depth++
		case r == ']':
			depth--
		case r == ',' && depth == 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}
