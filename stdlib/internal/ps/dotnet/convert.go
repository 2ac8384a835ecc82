package dotnet

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineConvert() {
	t := staticClass("System.Convert")
	targets := []*ps.Type{ps.BoolType, ps.CharType, ps.StringType, ps.DoubleType, ps.FloatType, ps.DecimalType}
	for _, k := range integerKinds() {
		targets = append(targets, k.of)
	}
	for _, to := range targets {
		static(t, "To"+to.ShortName()+"(object, object?)", func(c *ps.Context, a arguments) (ps.Value, error) {
			if ps.IsNull(a[1]) || ps.TypeOf(a[1]).Is(formatProviderType) {
				return changeType(c, a[0], to)
			}
			return changeBase(c, a[0], a[1], to)
		})
	}
	static(t, "ToDateTime(datetime, IFormatProvider?)", func(_ *ps.Context, a arguments) (ps.Value, error) { return a[0], nil })
	static(t, "ChangeType(object, type, IFormatProvider?)", func(c *ps.Context, a arguments) (ps.Value, error) { return changeType(c, a[0], a[1].(*ps.Type)) })
	enumeration("System.Base64FormattingOptions", true, "None", "InsertLineBreaks")
	static(t, "ToBase64String(byte[], int?, int?, Base64FormattingOptions?)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		const bytesInLine = 57
		data, err := a.byteRange()
		if a.enum(3) == 0 {
			return base64.StdEncoding.EncodeToString(data), err
		}
		var lines []string
		for chunk := range slices.Chunk(data, bytesInLine) {
			lines = append(lines, base64.StdEncoding.EncodeToString(chunk))
		}
		return strings.Join(lines, "\r\n"), err
	})
	static(t, "FromBase64String(string)", func(c *ps.Context, a arguments) (ps.Value, error) {
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(a.text(0)), ""))
		if err != nil {
			return nil, badFormat("The input is not a valid Base-64 string as it contains a non-base 64 character, " +
				"more than two padding characters, or an illegal character among the padding characters.")
		}
		return newBytes(c, data)
	})
	for name, verb := range map[string]string{"ToHexString": "%X", "ToHexStringLower": "%x"} {
		static(t, name+"(byte[], int?, int?)", func(_ *ps.Context, a arguments) (ps.Value, error) {
			data, err := a.byteRange()
			return fmt.Sprintf(verb, data), err
		})
	}
	static(t, "FromHexString(string)", func(c *ps.Context, a arguments) (ps.Value, error) {
		data, err := hex.DecodeString(a.text(0))
		switch {
		case len(a.text(0))%2 != 0:
			return nil, badFormat("The input is not a valid hex string as its length is not a multiple of 2.")
		case err != nil:
			return nil, badFormat("The input is not a valid hex string as it contains a non-hex character.")
		}
		return newBytes(c, data)
	})
	missing := staticClass("System.DBNull")
	missing.Constant("Value", singleton{of: missing})
	defineLanguagePrimitives()
}

// changeType converts by .NET's rules, which are stricter with strings than a cast.
func changeType(c *ps.Context, v ps.Value, to *ps.Type) (ps.Value, error) {
	text, isText := v.(string)
	switch {
	case to == ps.StringType:
		return ps.ToString(c, v)
	case isText && to == ps.BoolType:
		return parseBool(text)
	case !to.IsValueType() || !ps.IsNumber(ps.Default(to)):
		return ps.Convert(c, v, to)
	case isText:
		return parseNumber(to, text, defaultStyle(to))
	}
	return narrow(v, to)
}

func changeBase(c *ps.Context, v, radix ps.Value, to *ps.Type) (ps.Value, error) {
	base, err := ps.ToInt(c, radix)
	switch {
	case err != nil:
		return nil, err
	case base == 10:
		return changeType(c, v, to)
	case base != 2 && base != 8 && base != 16:
		return nil, ps.Fail("System.ArgumentException", "Invalid Base.")
	}
	for _, k := range integerKinds() {
		if k.of == to {
			text, err := ps.Text(c, v)
			if err != nil {
				return nil, err
			}
			return parseInBase(k, text, base)
		}
	}
	if to != ps.StringType {
		return nil, ps.NoOverload("To"+to.ShortName(), 2)
	}
	if !slices.ContainsFunc(integerKinds(), func(k integerKind) bool { return k.of == ps.TypeOf(v) }) {
		v, err = ps.ToLong(c, v)
	}
	return strconv.FormatUint(ps.Bits(v), base), err
}

func parseInBase(k integerKind, text string, base int) (ps.Value, error) {
	if text = strings.ToLower(text); base == 16 {
		text = strings.TrimPrefix(text, "0x")
	}
	switch rest := strings.TrimLeft(text, hexDigits[:base]); rest {
	case text:
		return nil, badFormat("Could not find any recognizable digits.")
	case "":
		return k.parseBits(text, base)
	}
	return nil, badFormat("Additional non-parsable characters are at the end of the string.")
}

func defineLanguagePrimitives() {
	t := staticClass(automation + "LanguagePrimitives")
	function(t, "IsTrue(object)", func(a arguments) bool { return ps.Truth(a[0]) })
	static(t, "ConvertTo(object, type)", func(c *ps.Context, a arguments) (ps.Value, error) { return ps.Convert(c, a[0], a[1].(*ps.Type)) })
	static(t, "TryConvertTo(object, type, ref)", func(c *ps.Context, a arguments) (ps.Value, error) {
		v, err := ps.Convert(c, a[0], a[1].(*ps.Type))
		if err != nil && ps.RecordOf(err) == nil {
			return nil, err
		}
		return attempt(a[2], ps.ObjectType, v, err == nil)
	})
}

func defineBitConverter() {
	t := staticClass("System.BitConverter")
	t.Constant("IsLittleEndian", true)
	static(t, "ToString(byte[], int?, int?)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		data, err := a.byteRange()
		return strings.ReplaceAll(fmt.Sprintf("% X", data), " ", "-"), err
	})
	static(t, "GetBytes(object)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		if n, ok := a[0].(int); ok {
			a[0] = int32(n)
		}
		if _, isObject := a[0].(ps.Typed); isObject || a[0] == nil || binary.Size(a[0]) < 0 {
			return nil, ps.NoOverload("GetBytes", 1)
		}
		data, err := binary.Append(nil, binary.LittleEndian, a[0])
		return ps.Bytes(data), err
	})
	reader := func(of *ps.Type, bits int, value func(uint64) ps.Value) {
		static(t, "To"+of.ShortName()+"(byte[], int?)", func(_ *ps.Context, a arguments) (ps.Value, error) {
			data, err := arguments{a[0], a[1], bits / 8}.byteRange()
			var word [8]byte
			copy(word[:], data)
			return value(binary.LittleEndian.Uint64(word[:])), err
		})
	}
	for _, k := range integerKinds()[2:] {
		reader(k.of, k.bits, k.fromBits)
	}
	reader(ps.BoolType, 8, func(n uint64) ps.Value { return n != 0 })
	reader(ps.CharType, 16, func(n uint64) ps.Value { return ps.Char(n) })
	reader(ps.FloatType, 32, func(n uint64) ps.Value { return math.Float32frombits(uint32(n)) })
	reader(ps.DoubleType, 64, func(n uint64) ps.Value { return math.Float64frombits(n) })
	function(t, "DoubleToInt64Bits(double)", func(a arguments) int64 { return int64(math.Float64bits(a.double(0))) })
	function(t, "Int64BitsToDouble(long)", func(a arguments) float64 { return math.Float64frombits(ps.Bits(a[0])) })
}
