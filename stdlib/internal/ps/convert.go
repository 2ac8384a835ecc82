package ps

import (
	"slices"
	"strings"
)

// Constrain is [Convert] for what is assigned to a variable with a type, which fails with another exception.
func Constrain(c *Context, v Value, to *Type) (Value, error) {
	v, err := Convert(c, v, to)
	if r := RecordOf(err); r != nil && !r.Thrown {
		return nil, failure(automation+"ArgumentTransformationMetadataException", "RuntimeException", "MetadataError", r.cause(), "%s", r.Message())
	}
	return v, err
}

// Convert is a cast.
func Convert(c *Context, v Value, to *Type) (Value, error) {
	switch {
	case to == ObjectType:
		return v, nil
	case to == StringType:
		return Text(c, v)
	case to == BoolType:
		return Truth(v), nil
	case to == SwitchType:
		return Switch(Truth(v)), nil
	case to == voidType:
		return Void, nil
	case to == PSObjectType:
		return v, nil
	case to == RefType:
		return toRef(v), nil
	case to.Generic == nullableType && !IsNull(v):
		return Convert(c, v, to.Args[0])
	case isNumeric(to):
		return toNumeric(v, to)
	case IsNull(v) && !to.IsValueType():
		return nil, nil
	case TypeOf(v).Is(to) && (to.Generic != ArrayType || TypeOf(v) == to || to == objectArrayType):
		return v, nil
	case to == CharType:
		return toChar(v)
	case to.Base == EnumType:
		return toEnum(c, v, to)
	case to == abstractTypeType:
		return toType(c, v)
	case to.Rank > 1:
		return nil, noConversion(v, to)
	case to == ArrayType:
		return toList(c, v, objectArrayType)
	case to.Generic == ArrayType, to.Generic == ListType, to.Generic == ResultsType:
		return toList(c, v, to)
	case slices.Contains(listInterfaces, to.Generic):
		return toList(c, v, ArrayOf(to.Element()))
	}
	return toOther(c, v, to)
}

// toOther tries the type's own cast, and then its constructors.
func toOther(c *Context, v Value, to *Type) (Value, error) {
	if from := to.definition().From; from != nil {
		converted, err := from(c, to, OrNull(v))
		if err != nil {
			return nil, badValue(v, to, err)
		}
		if converted != nil {
			return converted, nil
		}
	}
	table, isTable := v.(*Table)
	_, isList := v.(Enumerable)
	switch {
	case IsNull(v):
		return nil, castError("nullToObjectInvalidCast", nil, `Cannot convert null to type "%s".`, to.Name)
	case isList && to == ArrayListType:
		return toList(c, v, to)
	case isTable && table.Of.Generic == nil && to == CustomObjectType:
		return ObjectOf(c, table)
	case to == CustomObjectType:
		return v, nil
	case isTable && (to == HashtableType || to == OrderedType):
		clone := table.Clone()
		clone.Of = to
		return clone, nil
	case to.constructor() == nil || to.Is(CollectionType):
	case isTable || TypeOf(v) == CustomObjectType:
		return fromProperties(c, v, to)
	default:
		made, err := to.constructor()(c, to, []Value{v})
		if r := RecordOf(err); r == nil || !r.Exception.Type().Is(exceptionType(automation+"MethodException")) {
			return made, badValue(v, to, unforeseen(c, err, to.Name, to.Effects))
		}
	}
	return nil, noConversion(v, to)
}

func fromProperties(c *Context, v Value, to *Type) (Value, error) {
	made, err := to.constructor()(c, to, nil)
	if err != nil {
		return nil, badValue(v, to, err)
	}
	if table, ok := v.(*Table); ok {
		if v, err = ObjectOf(c, table); err != nil {
			return nil, err
		}
	}
	for _, name := range PropertyNames(v) {
		x, err := Get(c, v, name)
		if err == nil {
			err = Set(c, made, name, x)
		}
		if r := RecordOf(err); r != nil {
			return nil, castError("ObjectCreationError", r.Exception, `Cannot create object of type "%s". %s`, to.Name, r.Message())
		} else if err != nil {
			return nil, err
		}
	}
	return made, nil
}

func toRef(v Value) *Ref {
	if ref, ok := v.(*Ref); ok {
		return ref
	}
	return &Ref{Get: func() Value { return v }, Set: func(x Value) error { v = x; return nil }}
}

func toList(c *Context, v Value, to *Type) (Value, error) {
	if text, ok := v.(string); ok && to.Element() == CharType {
		chars := &Array{Of: to}
		for _, unit := range Units(text) {
			chars.Items = append(chars.Items, Char(unit))
		}
		return chars, c.reserve(len(text), valueSize)
	}
	items := Items(v)
	if err := c.reserve(len(items), valueSize); err != nil {
		return nil, err
	}
	list := &Array{Items: make([]Value, len(items)), Of: to}
	for i, item := range items {
		var err error
		if list.Items[i], err = Convert(c, item, to.Element()); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func toChar(v Value) (Value, error) {
	if text, ok := v.(string); ok {
		if len(text) == 1 {
			return Char(text[0]), nil
		}
		if units := Units(text); len(units) == 1 {
			return Char(units[0]), nil
		}
		return nil, badValue(v, CharType, Fail("System.FormatException", "String must be exactly one character long."))
	}
	n, ok := numberIn(v)
	switch {
	case IsNull(v):
		return Char(0), nil
	case !ok && TypeOf(v) != BoolType:
		return nil, noConversion(v, CharType)
	case !ok || rankOf(n) >= doubleRank:
		return nil, badValue(v, CharType, Fail("System.InvalidCastException", "Invalid cast from '%s' to 'Char'.", TypeOf(v).ShortName()))
	}
	if unit, ok := fitNumber(n, UShortType); ok {
		return Char(unit.(uint16)), nil
	}
	return nil, badValue(v, CharType, outOfRange(CharType))
}

func toNumeric(v Value, to *Type) (Value, error) {
	if TypeOf(v) == to {
		return v, nil
	}
	n, ok := asNumber(v)
	if text, isText := v.(string); isText {
		// Text without groups is read as a literal is, and so may become a decimal by way of a double.
		if to == DecimalType && strings.Contains(text, ",") {
			n, ok = ParseDecimal(withoutGroups(strings.TrimSpace(text)))
		}
		if !ok {
			return nil, badValue(v, to, Fail("System.FormatException", "The input string '%s' was not in a correct format.", strings.TrimSpace(text)))
		}
	}
	if !ok {
		return nil, noConversion(v, to)
	}
	if fitted, ok := fitNumber(n, to); ok {
		return fitted, nil
	}
	return nil, badValue(v, to, outOfRange(to))
}

func asNumber(v Value) (Value, bool) {
	switch v := v.(type) {
	case nil, void, bool, Switch:
		if Truth(v) {
			return 1, true
		}
		return 0, true
	case string:
		return ParseNumber(v)
	}
	return numberIn(v)
}

// ToNumber converts v to whichever number it stands for.
func ToNumber(_ *Context, v Value) (Value, error) {
	if n, ok := asNumber(v); ok {
		return n, nil
	}
	return toNumeric(v, IntType)
}

// ToInt is [int]v.
func ToInt(_ *Context, v Value) (int, error) { return numberAs[int](v, IntType) }

// ToLong is [long]v.
func ToLong(_ *Context, v Value) (int64, error) { return numberAs[int64](v, LongType) }

// ToDouble is [double]v.
func ToDouble(_ *Context, v Value) (float64, error) { return numberAs[float64](v, DoubleType) }

func numberAs[N int | int64 | float64](v Value, to *Type) (N, error) {
	if n, ok := v.(N); ok {
		return n, nil
	}
	converted, err := toNumeric(v, to)
	n, _ := converted.(N)
	return n, err
}

// toType is [type]v.
func toType(c *Context, v Value) (*Type, error) {
	switch v := v.(type) {
	case *Type:
		return v, nil
	case string:
		if t := findType(c, v, 0); t != nil {
			return t, nil
		}
	}
	return nil, noConversion(v, abstractTypeType)
}

// Default gives what a variable of the type holds until it is set: zero, false or $null.
func Default(t *Type) Value {
	if t.Base == EnumType {
		return Enum{Of: t}
	}
	if !t.IsValueType() {
		return nil
	}
	zero, _ := Convert(nil, 0, t) // a struct that no number converts to is left $null
	return zero
}

func outOfRange(t *Type) error {
	name := "a " + t.ShortName()
	switch t {
	case ShortType, IntType, LongType:
		name = "an " + t.ShortName()
	case ByteType:
		name = "an unsigned byte"
	case SByteType:
		name = "a signed byte"
	case CharType:
		name = "a character"
	}
	return Fail("System.OverflowException", "Value was either too large or too small for %s.", name)
}

func noConversion(v Value, to *Type) error {
	text := plainText(v)
	if TypeOf(v) == CustomObjectType {
		text, _ = Text(nil, v) // without a Context nothing fails
	}
	return castError("ConvertToFinalInvalidCastException", nil, `Cannot convert the "%s" value of type "%s" to type "%s".`, text, TypeOf(v).Name, to.Name)
}

// badValue reports .NET's reason for refusing a value as a failed cast. Other errors pass.
func badValue(v Value, to *Type, reason error) error {
	r := RecordOf(reason)
	if r == nil || r.Exception.Type().Is(exceptionType(automation+"PSInvalidCastException")) {
		return reason
	}
	id := "InvalidCastIConvertible"
	switch _, isText := v.(string); {
	case !isText:
	case to == DoubleType, to == FloatType:
		id = "InvalidCastFromStringToDoubleOrSingle"
	case to == DecimalType:
		id = "InvalidCastFromStringToDecimal"
	case isNumeric(to):
		id = "InvalidCastFromStringToInteger"
	case to.Base == EnumType:
		id = "SubstringDisambiguationEnumParseThrewAnException"
	default:
		id = "InvalidCastParseTargetInvocation"
	}
	text, _ := itemText(nil, v) // without a Context nothing fails
	return castError(id, r.Exception, `Cannot convert value "%s" to type "%s". Error: "%s"`, text, to.Name, r.Message())
}
