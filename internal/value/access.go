package value

import (
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
)

// Len counts the elements of an Array, the fields of a Record or the code points of a String.
func Len(v Value, runes *Runes) (int, bool) {
	switch v.Kind() {
	case ArrayKind:
		return len(v.Items()), true
	case RecordKind:
		return v.Record().Len(), true
	case StringKind:
		return runes.Count(v.Str()), true
	default:
		return 0, false
	}
}

// Field is v.name.
func Field(v Value, name string) (Value, error) {
	if v.IsRecord() {
		if field, ok := v.Record().Get(name); ok {
			return field, nil
		}
	}
	return Null(), NoField(v, name)
}

// NoField makes the error for a field that v does not have.
func NoField(v Value, name string) *diag.Error {
	if !v.IsRecord() {
		err := diag.New(diag.BadArg, "cannot read the field %s of %s", Key(name), Describe(v))
		switch {
		case v.IsNull():
			return err.WithHint("write x?.%s if x may be null", name)
		case v.IsArray():
			return err.WithHint("for the field of each item, write xs | .%s", name)
		case v.IsString():
			return err.WithHint("text has no fields: parse it first, with from_json, or read the file with open(path)")
		}
		return err
	}
	const maxListed = 12
	keys := v.Record().Keys()
	err := diag.New(diag.UnknownField, "the Record has no field %s", Key(name)).Suggest(name, keys)
	if len(err.DidYouMean) > 0 {
		return err
	}
	if len(keys) == 0 || len(keys) > maxListed {
		return err.WithHint("if it may be missing, give a default with ??")
	}
	return err.WithHint("it has %s; if the field may be missing, give a default with ??", strings.Join(keys, ", "))
}

// Lookup is v[key], but tells a missing index or field from other failures.
func Lookup(v, key Value, runes *Runes) (item Value, found bool, err error) {
	switch {
	case v.IsArray() && key.IsInt():
		if i, ok := Position(key.Int(), len(v.Items())); ok {
			return v.Items()[i], true, nil
		}
	case v.IsRecord() && key.IsString():
		item, found = v.Record().Get(key.Str())
		return item, found, nil
	case v.IsString() && key.IsInt():
		s, i := v.Str(), key.Int()
		if i < 0 {
			i += int64(runes.Count(s))
		}
		if i >= 0 && i < int64(len(s)) {
			rest := s[runes.Offset(s, int(i)):]
			_, size := utf8.DecodeRuneInString(rest)
			return String(rest[:size]), size > 0, nil
		}
	default:
		return Null(), false, BadIndex(v, key)
	}
	return Null(), false, nil
}

// Position resolves an index that counts from the end if it is negative.
func Position(index int64, length int) (int, bool) {
	if index < 0 {
		index += int64(length)
	}
	return int(index), index >= 0 && index < int64(length)
}

// Missing makes the error for a key that [Lookup] did not find.
func Missing(v, key Value, runes *Runes) *diag.Error {
	if v.IsRecord() {
		return NoField(v, key.Str())
	}
	length, _ := Len(v, runes)
	return diag.New(diag.BadArg, "index %d is out of range: the %s has length %d", key.Int(), v.Kind(), length).Final()
}

// BadIndex makes the error for a key of the wrong type, or for a value that has no keys.
func BadIndex(v, key Value) *diag.Error {
	err := diag.New(diag.BadArg, "cannot index %s with %s", Describe(v), Describe(key))
	switch {
	case v.IsRecord():
		return err.WithHint(`a Record's keys are Strings: write r["${key}"]`)
	case key.IsFloat():
		return err.WithHint("an index is an Int: divide with //, or use int(x)")
	}
	return err
}

// Slice is v[from:to] on an Array or a String. A null bound is the start or the end,
// a negative one counts from the end, and one past either end stops there.
func Slice(v, from, to Value, runes *Runes) (Value, error) {
	start, end, err := Bounds(v, from, to, runes)
	switch {
	case err != nil:
		return Null(), err
	case v.IsArray():
		return v.SubArray(start, end), nil
	}
	return String(v.Str()[start:end]), nil
}

// Bounds resolves the bounds of a [Slice] to indexes of an Array or offsets in a String.
func Bounds(v, from, to Value, runes *Runes) (start, end int, err error) {
	var size int
	switch {
	case v.IsArray():
		size = len(v.Items())
	case v.IsString():
		size = len(v.Str())
	default:
		return 0, 0, diag.New(diag.BadArg, "cannot slice %s", Describe(v))
	}
	bounds := [2]int{0, size}
	for i, bound := range [2]Value{from, to} {
		if bound.IsNull() {
			continue
		}
		if !bound.IsInt() {
			return 0, 0, BadIndex(v, bound)
		}
		index := bound.Int()
		if index < 0 {
			length, _ := Len(v, runes)
			index += int64(length)
		}
		bounds[i] = int(min(max(index, 0), int64(size)))
		if v.IsString() {
			bounds[i] = runes.Offset(v.Str(), bounds[i])
		}
	}
	return bounds[0], max(bounds[0], bounds[1]), nil
}
